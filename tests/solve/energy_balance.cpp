// `energy.numerical` is what the other accounts leave over, so the sum with it proves nothing about
// a law. These tests leave it out: the work of the loads must be what is stored and dissipated.

#include <algorithm>

#include "specimen.h"
#include "stickslip/laws/interface_law.h"

namespace stickslip::testing {
namespace {

/// What automatic increments may leave of the dissipation unexplained.
constexpr double closed = 5e-3;

/// A faulty law reports this part of what it dissipates.
constexpr double reported = 0.9;

/// Lets a test change a law while it lives.
class Tampering {
 public:
  explicit Tampering(const std::string& table_or_name) : law(find(table_or_name)) { honest = law; }
  Tampering(const Tampering&) = delete;
  Tampering& operator=(const Tampering&) = delete;
  ~Tampering() { law = honest; }

  InterfaceLaw& law;
  static inline InterfaceLaw honest;

 private:
  static InterfaceLaw& find(const std::string& name) {
    auto& laws = const_cast<std::vector<InterfaceLaw>&>(interface_laws());
    return *std::find_if(laws.begin(), laws.end(), [&](const InterfaceLaw& each) {
      return (each.doc != nullptr && each.table == name) || each.name() == name;
    });
  }
};

/// Over the work that is not stored.
double imbalance(const std::string& contact, const std::string& steps) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("low", {2, 1, 1}, {0, -1}, {2, 0});
  model.add_box("top", {3, 1, 1}, {0, 0}, {2, 0.5});
  const Record record = model.solve(
      "model.kinematics = 'small'\n"
      "support = [{on = 'low_ymin', x = 0, y = 0}]\n"
      "rigid = [{name = 'grip', on = 'top_ymax'}]\n"
      "contact = [{between = ['top_ymin', 'low_ymax'], " +
      contact + "}]\nstep = " + steps);
  double dissipated = 0;
  for (const auto& [name, value] : record.last().row.values) {
    if (name == "energy.friction" || name == "energy.fracture" || name == "energy.damping")
      dissipated += value;
  }
  return 1 - dissipated / (record["energy.external"] - record["energy.elastic"]);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(energy_balance)

BOOST_AUTO_TEST_CASE(a_wrong_heat_of_friction_breaks_it) {
  const auto slide = [] {
    return imbalance("friction = {static = 0.5, pressure_exponent = -0.3, reference_pressure = 5}",
                     "[{set.grip.y = -1e-4}, {set.grip.x = 0.01}]");
  };
  BOOST_CHECK(is_near(slide(), 0, closed));
  const Tampering faulty("pressure_exponent");
  faulty.law.mean_coefficient = [](const Number& friction, const Rubbing& rubbing,
                                   const double* values) {
    return reported * Tampering::honest.coefficient(friction, rubbing, values);
  };
  BOOST_CHECK(is_near(slide(), 1 - reported, closed));
}

BOOST_AUTO_TEST_CASE(a_wrong_energy_of_fracture_breaks_it) {
  const auto tear = [] {
    return imbalance(
        "bond = {normal_strength = 10, shear_strength = 10, normal_toughness = 0.05, "
        "shear_toughness = 0.05}",
        "[{set.grip.y = 0.012}]");
  };
  BOOST_CHECK(is_near(tear(), 0, closed));
  const Tampering faulty("bond");
  faulty.law.respond = [](const PointTrial& trial, const LawData& own) {
    Response response = Tampering::honest.respond(trial, own);
    response.fracture *= reported;
    return response;
  };
  BOOST_CHECK(is_near(tear(), 1 - reported, closed));
}

BOOST_AUTO_TEST_CASE(a_wrong_damping_of_a_layer_breaks_it) {
  const auto squeeze = [] {
    return imbalance("compliance = {stiffness = 1000, damping = 100}",
                     "[{increments = 400, set.grip.y = -0.01}]");
  };
  BOOST_CHECK(is_near(squeeze(), 0, closed));
  const Tampering faulty("compliance");
  faulty.law.indent = [](const PointTrial& trial, const Number& predicted, const LawData& own) {
    Indentation layer = Tampering::honest.indent(trial, predicted, own);
    layer.damped *= reported;
    return layer;
  };
  BOOST_CHECK(is_near(squeeze(), 1 - reported, closed));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
