// The constants of a deck's laws, as a case has them.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "material_cards.h"

namespace stickslip {
namespace {

using Values = MaterialCards::Values;
using Curve = std::vector<std::pair<double, double>>;

/// The bulk modulus over the shear modulus, where a deck asks for none. Abaqus then keeps the
/// volume, and CalculiX takes a Poisson's ratio of 0.475.
constexpr double incompressible_in_abaqus = 1e4;
constexpr double incompressible_in_calculix = 59.0 / 3;

std::string toml_numbers(const Values& values, int first, int size) {
  std::vector<std::string> entries(size);
  for (int i = 0; i < size; ++i) entries[i] = toml_number(values[first + i]);
  return toml_list(entries);
}

/// A stress that is a function of the plastic strain, in steps that grow by a fifth up to `reach`.
template <class Stress>
Curve tabulated(const Stress& stress, double reach) {
  Curve curve{{stress(0), 0}};
  for (int i = -50; i <= 0; ++i)
    curve.emplace_back(stress(reach * std::pow(1.2, i)), reach * std::pow(1.2, i));
  return curve;
}

class LawReader {
 public:
  explicit LawReader(const MaterialCards& material)
      : material_(material), importer_(material.importer) {}

  ImportedLaw read(bool is_oriented) && {
    const Card* expansion = material_.take("EXPANSION");
    const bool is_directed = expansion != nullptr && expansion->choice("TYPE") == "ORTHOTROPIC";
    if (const Card* rubber = material_.take("HYPERELASTIC")) {
      read_rubber(*rubber);
    } else if (const Card* elastic = material_.take("ELASTIC")) {
      read_elasticity(*elastic, is_directed && is_oriented);
      if (!law_.has_axes) read_plasticity();
    }
    if (const Card* density = material_.take("DENSITY"))
      law_.density = material_.constants(*density, 1)[0];
    if (expansion != nullptr && material_.coldest < material_.hottest) {
      const Values values = material_.constants(*expansion, is_directed ? 3 : 1);
      law_.expands = std::count(values.begin(), values.end(), 0) < count(values);
      if (law_.expands)
        law_.keys.emplace_back("expansion",
                               is_directed ? toml_numbers(values, 0, 3) : toml_number(values[0]));
    }
    return law_;
  }

 private:
  void add(const std::string& key, double value) {
    law_.keys.emplace_back(key, toml_number(value));
  }

  /// E1, E2, E3, n12, n13, n23, G12, G13 and G23.
  Values engineering_constants(const Card& card) const {
    const std::string type = card.choice("TYPE");
    if (type == "ENGINEERINGCONSTANTS") return material_.constants(card, 9);
    if (type == "LAMINA") {
      if (importer_.kind != "plane_stress")
        importer_.leave_out(card, "TYPE=LAMINA", "it needs plane stress");
      const Values c = material_.constants(card, 6);
      return {c[0], c[1], c[1], c[2], 0, 0, c[3], c[3], c[3]};
    }
    if (type == "ORTHOTROPIC") {
      const Values d = material_.constants(card, 9);
      const Mat3 s =
          inverse(Mat3{{Vec3{d[0], d[1], d[3]}, Vec3{d[1], d[2], d[4]}, Vec3{d[3], d[4], d[5]}}});
      return {1 / s[0][0],
              1 / s[1][1],
              1 / s[2][2],
              -s[0][1] / s[0][0],
              -s[0][2] / s[0][0],
              -s[1][2] / s[1][1],
              d[6],
              d[7],
              d[8]};
    }
    const Values c = material_.constants(card, 2);
    const double shear = c[0] / (2 + 2 * c[1]);
    return {c[0], c[0], c[0], c[1], c[1], c[1], shear, shear, shear};
  }

  void read_elasticity(const Card& card, bool needs_axes) {
    const Values constants = engineering_constants(card);
    law_.young = constants[0];
    law_.has_axes = needs_axes || (card.has("TYPE") && card.choice("TYPE") != "ISOTROPIC");
    if (law_.has_axes) {
      law_.keys = {{"young", toml_numbers(constants, 0, 3)},
                   {"poisson", toml_numbers(constants, 3, 3)},
                   {"shear", toml_numbers(constants, 6, 3)}};
    } else {
      add("young", constants[0]);
      add("poisson", constants[3]);
    }
  }

  /// Outside plane stress Abaqus asks for hybrid elements, and those tell a deck's program.
  bool is_nearly_incompressible(const Card& card) const {
    return importer_.kind == "plane_stress" ? importer_.follows_calculix(card, "D1 = 0")
                                            : importer_.dialect != Dialect::abaqus;
  }

  /// The constants of the shape come first, and then one compressibility for each order.
  void read_rubber(const Card& card) {
    const bool is_ogden = card.has("OGDEN");
    const bool is_reduced =
        card.has("NEOHOOKE") || card.has("YEOH") || card.has("REDUCEDPOLYNOMIAL");
    const double given = card.has("YEOH") ? 3
                         : card.has("N")  ? importer_.deck.number(card, "N")
                                          : 1;
    if (given < 1 || given > (is_ogden ? 6 : is_reduced ? 3 : 1))
      return importer_.leave_out(card, "N=" + card.option("N"));
    const int order = static_cast<int>(given);
    const int shape = is_reduced ? order : 2 * order;
    const Values c = material_.constants(card, shape + order);
    double shear = 2 * (c[0] + (is_reduced ? 0 : c[1]));
    if (is_ogden) {
      std::array<Values, 2> terms;
      for (int i = 0; i < shape; ++i) terms[i % 2].push_back(c[i]);
      shear = std::accumulate(terms[0].begin(), terms[0].end(), 0.0);
      law_.keys = {{"law", "\"ogden\""},
                   {"mu", toml_numbers(terms[0], 0, order)},
                   {"alpha", toml_numbers(terms[1], 0, order)}};
    } else {
      law_.keys = {{"law", is_reduced ? "\"yeoh\"" : "\"mooney_rivlin\""}};
      for (int i = 0; i < shape; ++i)
        add(is_reduced || i == 0 ? fmt::format("c{}0", i + 1) : "c01", c[i]);
    }
    // Up to a change of volume of 5 %, such a term adds under 1 % to the pressure.
    for (int i = 1; i < order; ++i) {
      if (c[shape + i] != 0 && c[shape + i] < c[shape] * std::pow(0.01, i - 1))
        importer_.leave_out(card, fmt::format("D{}", i + 1),
                            "the pressure is linear in the change of volume");
    }
    add("bulk", c[shape] != 0
                    ? 2 / c[shape]
                    : shear * (is_nearly_incompressible(card) ? incompressible_in_calculix
                                                              : incompressible_in_abaqus));
    law_.young = 3 * shear;
    law_.is_rubber = true;
  }

  void read_plasticity() {
    if (const Card* metal = material_.take("PLASTIC")) {
      read_metal(*metal);
    } else if (const Card* soil = material_.take("DRUCKERPRAGER")) {
      read_soil(*soil);
    }
  }

  void add_yield(const Card& card, const Curve& curve) {
    if (curve.front().second != 0)
      importer_.deck.fail(card.line, "the first plastic strain must be zero. Correct it.");
    if (!std::is_sorted(curve.begin(), curve.end()))
      importer_.leave_out(card, "a yield stress that falls", "the answer would depend on the mesh");
    std::vector<std::string> points;
    for (const auto& [stress, strain] : curve)
      points.push_back(toml_numbers({stress, strain}, 0, 2));
    law_.keys.emplace_back("yield",
                           curve.size() == 1 ? toml_number(curve[0].first) : toml_list(points));
  }

  /// The size of the elastic range beside a backstress.
  void add_elastic_range(const Card& card, double first) {
    const Card* cyclic =
        card.choice("HARDENING") == "COMBINED" ? material_.take("CYCLICHARDENING") : nullptr;
    if (cyclic == nullptr) return add_yield(card, {{first, 0}});
    if (!cyclic->has("PARAMETERS")) return add_yield(*cyclic, material_.curve(*cyclic));
    const Values c = material_.constants(*cyclic, 3);
    if (c[2] <= 0) return add_yield(*cyclic, {{c[0], 0}});
    add_yield(*cyclic,
              tabulated([&](double strain) { return c[0] - c[1] * std::expm1(-c[2] * strain); },
                        10 / c[2]));
  }

  void read_metal(const Card& card) {
    const std::string hardening = card.choice("HARDENING");
    if (hardening.empty() || hardening == "ISOTROPIC")
      return add_yield(card, material_.curve(card));
    if (hardening == "JOHNSONCOOK") return read_johnson_cook(card);
    std::vector<std::string> backstresses;
    if (card.has("DATATYPE")) {
      constexpr double most = 10;
      const int number = card.has("NUMBERBACKSTRESSES")
                             ? static_cast<int>(std::clamp(
                                   importer_.deck.number(card, "NUMBERBACKSTRESSES"), 1.0, most))
                             : 1;
      const Values c = material_.constants(card, 1 + 2 * number);
      add_elastic_range(card, c[0]);
      for (int i = 1; i < count(c); i += 2)
        backstresses.push_back(fmt::format("{{ modulus = {}, recall = {} }}", toml_number(c[i]),
                                           toml_number(c[i + 1])));
    } else {
      const Curve curve = material_.curve(card);
      if (curve.size() > 2 ||
          (hardening == "COMBINED" &&
           !importer_.follows_calculix(card, "HARDENING=COMBINED", Evidence::habit)))
        importer_.leave_out(card, "a backstress that is fitted to a curve",
                            "give DATA TYPE=PARAMETERS, or two points of KINEMATIC");
      add_elastic_range(card, curve[0].first);
      if (curve.size() > 1)
        backstresses.push_back(
            fmt::format("{{ modulus = {} }}",
                        toml_number((curve[1].first - curve[0].first) / curve[1].second)));
    }
    if (!backstresses.empty()) law_.keys.emplace_back("backstress", toml_list(backstresses));
  }

  /// A, B, n and m, and the temperatures at which softening ends and starts.
  void read_johnson_cook(const Card& card) {
    constexpr double greatest_strain = 4;
    const Values c = material_.constants(card, 6);
    if (c[4] > c[5] && material_.hottest > c[5])
      importer_.leave_out(card, "softening with the temperature");
    add_yield(card, tabulated([&](double strain) { return c[0] + c[1] * std::pow(strain, c[2]); },
                              greatest_strain));
  }

  /// The deck's cone is q = d + p tan(beta). docs/plasticity.md has the case's, which is solved for
  /// its angles here.
  void read_soil(const Card& card) {
    const Card* hardening = material_.take("DRUCKERPRAGERHARDENING");
    if (hardening == nullptr) return importer_.leave_out(card, "without *DRUCKER PRAGER HARDENING");
    const Values c = material_.constants(card, 3);
    if (c[1] != 0 && c[1] != 1)
      importer_.leave_out(card, "a flow stress ratio other than 1", "the cone is round");
    const Curve curve = material_.curve(*hardening);
    if (std::any_of(curve.begin(), curve.end(),
                    [&](const auto& point) { return point.first != curve[0].first; }))
      importer_.leave_out(*hardening, "a yield stress that changes", "soil does not harden");
    const double slope = std::tan(c[0] * pi / 180);
    const std::string type = hardening->choice("TYPE");
    const double strength = curve[0].first *
                            (type == "SHEAR"     ? 1
                             : type == "TENSION" ? 1 + slope / 3
                                                 : 1 - slope / 3) /
                            std::sqrt(3);
    const double friction = slope / std::sqrt(3);
    const double dilation = std::tan(c[2] * pi / 180) / std::sqrt(3);
    const double root = std::sqrt(1 - dilation * dilation / 3);
    const double sine = friction * root / (1 - friction * dilation / 3);
    if (!(sine >= 0 && sine < 1 && dilation <= friction))
      return importer_.leave_out(card, "angles that no Mohr-Coulomb soil has");
    add("cohesion", strength * (root + dilation * sine / 3) / std::sqrt(1 - sine * sine));
    add("friction_angle", std::asin(sine) * 180 / pi);
    add("dilation_angle", std::asin(std::min(sine, dilation / root)) * 180 / pi);
  }

  const MaterialCards& material_;
  Importer& importer_;
  ImportedLaw law_;
};

}  // namespace

ImportedLaw import_law(const MaterialCards& material, bool is_oriented) {
  return LawReader(material).read(is_oriented);
}

}  // namespace stickslip
