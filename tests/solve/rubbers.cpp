// Yeoh's and Ogden's rubber against the closed forms for an incompressible block.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

struct Rubber {
  std::string keys;
  /// Cauchy's stress along a stretch, apart from a pressure.
  double (*stress)(double stretch, double first_invariant);
};

const std::vector<Rubber> all_rubbers{
    {"law = 'yeoh', c10 = 0.5, c20 = -0.01, c30 = 0.001",
     [](double stretch, double i1) {
       return 2 * stretch * stretch * (0.5 - 0.02 * (i1 - 3) + 0.003 * std::pow(i1 - 3, 2));
     }},
    {"law = 'ogden', mu = [0.4095, 0.003, 0.01], alpha = [1.3, 5, -2]", [](double stretch, double) {
       return 2 * (0.4095 / 1.3 * std::pow(stretch, 1.3) + 0.003 / 5 * std::pow(stretch, 5) -
                   0.01 / 2 * std::pow(stretch, -2));
     }}};

/// Triples the height of a block on rollers, which `side` and its free face in z leave these
/// stretches.
void check_rubbers(const std::string& side, double across, double free) {
  for (const Rubber& rubber : all_rubbers) {
    BOOST_TEST_INFO_SCOPE(rubber.keys);
    for_each({{"3d", Shape::hex8}, {"plane_stress", Shape::tri6}}, [&](Specimen& model) {
      model.add_box("pad", {2, 1, 1}, {0, 0}, {1, 1});
      const Record record = model.solve(fmt::format(R"(model.kinematics = 'auto'
        material = {{{}, bulk = 1e7}}
        support = [{{on = 'pad_xmin', x = 0}}, {{on = 'pad_ymin', y = 0}}`, {{on = 'pad_zmin', z = 0}}`,
                   {{name = 'top', on = 'pad_ymax', y = 2}}{}]
        step = [{{increments = 10}}])",
                                                    rubber.keys, side));
      const double i1 = 9 + across * across + free * free;
      const auto stress = [&](double stretch) {
        return rubber.stress(stretch, i1) - rubber.stress(free, i1);
      };
      BOOST_CHECK(is_near(record.last().stress_error({stress(across), stress(3), 0, 0, 0, 0}), 0,
                          1e-4 * stress(3)));
    });
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rubbers)

BOOST_AUTO_TEST_CASE(tension, *label("parallel")) {
  check_rubbers("", std::sqrt(1 / 3.0), std::sqrt(1 / 3.0));
}

BOOST_AUTO_TEST_CASE(equibiaxial_tension) {
  check_rubbers(", {on = 'pad_xmax', x = 2}", 3, 1 / 9.0);
}

BOOST_AUTO_TEST_CASE(pure_shear) {
  check_rubbers(", {on = 'pad_xmax', x = 0}", 1, 1 / 3.0);
}

BOOST_AUTO_TEST_CASE(bad_constants_are_refused) {
  Specimen model("plane_strain", Shape::quad4);
  const auto refusal = [&](const std::string& keys) {
    return model.refusal("material = {law = 'ogden', bulk = 9, " + keys + "}");
  };
  BOOST_CHECK(mentions(refusal("mu = [1, 2], alpha = 2"), "Give each term both"));
  BOOST_CHECK(mentions(refusal("mu = 20, alpha = 2"), "D1"));
  BOOST_CHECK(mentions(refusal("mu = 1, alpha = 0"), "not 0"));
  BOOST_CHECK(mentions(refusal("mu = [1, -2], alpha = [2, 3]"), "greater than 0"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
