// Von Mises plasticity with isotropic hardening Y(p) and Chaboche's backstresses α:
//
//     von_mises(s - Σ α) ≤ Y(p)        dα = 2/3 C dεp - γ α dp
//
// The flow has the direction of the increment's end. Along that, α is integrated exactly.

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/span.h"
#include "stickslip/materials/law.h"
#include "stickslip/materials/plastic.h"

namespace stickslip {
namespace {

/// The yield stress by the plastic strain: linear between its points, and level beyond them.
class Hardening {
 public:
  explicit Hardening(const MaterialTable& table) {
    if (!table.is_list("yield")) {
      points_.push_back({table.number("yield"), 0, 0});
      return;
    }
    for (const Vector& row : table.rows("yield")) add(table, row);
  }

  struct Point {
    double stress;
    double strain;
    double work;  ///< the area under the curve so far
    double slope = 0;
  };

  Point at(double strain) const {
    const Point& last = *(
        std::upper_bound(points_.begin() + 1, points_.end(), strain,
                         [](double sought, const Point& point) { return sought < point.strain; }) -
        1);
    const double way = strain - last.strain;
    return {last.stress + last.slope * way, strain,
            last.work + (last.stress + last.slope * way / 2) * way, last.slope};
  }

 private:
  void add(const MaterialTable& table, const Vector& row) {
    const auto refuse = [&](const std::string& reason) {
      table.refuse_item("yield", count(points_), reason);
    };
    if (row.size() != 2) refuse("must be a stress, or a list of [stress, plastic strain] pairs.");
    const double stress = row[0];
    const double strain = row[1];
    if (points_.empty()) {
      if (strain != 0 || stress <= 0)
        refuse(
            fmt::format("starts with [{}, {}]. Start with [yield stress, 0]: each pair is a stress "
                        "and then a plastic strain.",
                        stress, strain));
      return points_.push_back({stress, 0, 0});
    }
    Point& last = points_.back();
    if (strain <= last.strain)
      refuse(fmt::format("is out of order: the plastic strain {} follows {}. Let the strains rise.",
                         strain, last.strain));
    if (stress < last.stress)
      refuse(
          fmt::format("falls from {} to {}, and the answer would depend on the mesh. Give true "
                      "stresses, which do not fall as a specimen necks.",
                      last.stress, stress));
    last.slope = (stress - last.stress) / (strain - last.strain);
    points_.push_back(at(strain));
    points_.back().slope = 0;
  }

  std::vector<Point> points_;
};

struct Backstress {
  double modulus;
  double recall;

  /// What is left of it after a plastic strain, and what it has gained.
  template <class Number>
  Number decay(const Number& flow) const {
    return exp(-recall * flow);
  }
  template <class Number>
  Number gain(const Number& flow) const {
    const double value = recall > 0 ? -std::expm1(-recall * flow.value) / recall : flow.value;
    return modulus * Number::chain(value, decay(flow).value, flow);
  }
};

struct ReturnMapping {
  std::optional<PlasticFlow> operator()(const TrialStress& trial) const {
    const Hardening::Point start = hardening.at(trial.equivalent_strain);
    const std::optional<Real> solved = solve(trial, start.stress);
    if (!solved) return std::nullopt;
    const Real& flow = *solved;
    const Tensor relative{relative_stress(trial.deviator.entries, trial.state, flow)};
    const Tensor direction = 1 / von_mises(relative) * relative;
    PlasticFlow found{1.5 * flow * direction, 0,
                      hardening.at(trial.equivalent_strain + flow.value).work - start.work};
    for (int k = 0; k < count(backstresses); ++k) {
      const Tensor old = Tensor::load(trial.state + 6 * k);
      const Tensor next =
          backstresses[k].decay(flow) * old + backstresses[k].gain(flow) * direction;
      found.work += contract(old + next, found.distortion).value / 2;
      next.store(trial.state + 6 * k);
    }
    return found;
  }

  /// The trial stress less what is left of the old backstresses. The flow is along this.
  template <class Number>
  std::array<Number, 6> relative_stress(std::array<Number, 6> stress, const double* state,
                                        const Number& flow) const {
    for (const Backstress& backstress : backstresses) {
      const Number decay = backstress.decay(flow);
      for (Number& entry : stress) entry = entry - *state++ * decay;
    }
    return stress;
  }

  /// Of the von Mises stress over the yield stress, after so much plastic strain.
  template <class Number>
  Number excess(const std::array<Number, 6>& stress, const TrialStress& trial,
                const Number& flow) const {
    const Hardening::Point strength = hardening.at(trial.equivalent_strain + flow.value);
    const std::array<Number, 6> relative = relative_stress(stress, trial.state, flow);
    Number square;
    for (int i = 0; i < 6; ++i) square += (i < 3 ? 1.5 : 3) * relative[i] * relative[i];
    Number rest =
        sqrt(square) - 3 * shear * flow - Number::chain(strength.stress, strength.slope, flow);
    for (const Backstress& backstress : backstresses) rest = rest - backstress.gain(flow);
    return rest;
  }

  /// Newton's method, which bisects where a kink of the curve would take it out of its bracket. It
  /// needs only the derivative by the flow, and those by the strain follow from its last step.
  std::optional<Real> solve(const TrialStress& trial, double strength) const {
    std::array<Dual<1>, 6> stress;
    for (int i = 0; i < 6; ++i) stress[i] = trial.deviator[i].value;
    Dual<1> rest = excess(stress, trial, Dual<1>::variable(0, 0));
    if (!(rest.value > yield_tolerance * strength)) return std::nullopt;
    const double rounding = 1e-14 * (rest.value + strength);
    double low = 0;
    double high = HUGE_VAL;
    double flow = 0;
    constexpr int most_iterations = 60;
    for (int iteration = 0; iteration < most_iterations && std::abs(rest.value) > rounding;
         ++iteration) {
      (rest.value > 0 ? low : high) = flow;
      flow -= rest.value / rest.slopes[0];
      if (flow <= low || flow >= high) flow = (low + high) / 2;
      rest = excess(stress, trial, Dual<1>::variable(flow, 0));
    }
    return Real::chain(flow, -1 / rest.slopes[0],
                       excess(trial.deviator.entries, trial, Real(flow)));
  }

  double shear;
  Hardening hardening;
  std::vector<Backstress> backstresses;
};

}  // namespace

MaterialLaw von_mises_material() {
  using Type = MaterialKey::Type;
  MaterialLaw law{"von_mises",
                  {young_key,
                   poisson_key,
                   {"yield", "The yield stress, or its rise as `[[stress, plastic strain], ...]`.",
                    0, true, Type::curve, true},
                   {"backstress", "Kinematic hardening: a list of tables of the keys below.",
                    -HUGE_VAL, false, Type::tables, true}}};
  law.make = [](const MaterialTable& table) {
    const ElasticConstants constants = read_isotropy(table);
    ReturnMapping mapping{constants.shear_modulus(), Hardening(table), {}};
    PlasticLaw made;
    for (const Vector& row :
         table.has("backstress") ? table.rows("backstress") : std::vector<Vector>()) {
      mapping.backstresses.push_back({row[0], row[1]});
      made.variables.push_back(
          {fmt::format("backstress_{}", count(mapping.backstresses)), 6, 0, false});
    }
    made.use = [strength = mapping.hardening.at(0).stress](double stress, double) {
      return stress / strength;
    };
    made.flow = std::move(mapping);
    return plastic(constants, std::move(made));
  };
  return law;
}

}  // namespace stickslip
