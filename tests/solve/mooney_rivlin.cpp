// Mooney-Rivlin rubber against Rivlin's closed forms for an incompressible block.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

constexpr double c10 = 0.4;
constexpr double c01 = 0.15;
const std::string rubber =
    "model.kinematics = 'auto'\n"
    "material = {law = 'mooney_rivlin', c10 = 0.4, c01 = 0.15, bulk = 1e7, density = 1}\n";

/// Cauchy's stress along a principal stretch, if there is none along the stretch `free`.
double stress(double stretch, double free) {
  return 2 * c10 * (stretch * stretch - free * free) -
         2 * c01 * (1 / (stretch * stretch) - 1 / (free * free));
}

/// Doubles the height of a block on rollers. `side` is what holds its face at the greatest x.
Record pull(Specimen& model, const std::string& side) {
  model.add_box("pad", {2, 1, 1}, {0, 0}, {1, 1});
  return model.solve(rubber + fmt::format(R"(
    support = [{{on = 'pad_xmin', x = 0}}, {{on = 'pad_ymin', y = 0}}`, {{on = 'pad_zmin', z = 0}}`,
               {{name = 'top', on = 'pad_ymax', y = 1}}{}]
    step = [{{increments = 5}}])",
                                          side));
}

const Specimens free_in_z{
    {"3d", Shape::hex8}, {"3d", Shape::tet10}, {"plane_stress", Shape::quad4}};

}  // namespace

BOOST_AUTO_TEST_SUITE(mooney_rivlin)

BOOST_AUTO_TEST_CASE(tension, *label("parallel")) {
  Specimens specimens = free_in_z;
  specimens.emplace_back("axisymmetric", Shape::quad4);
  for_each(specimens, [](Specimen& model) {
    const Record record = pull(model, "");
    const double along = stress(2, std::sqrt(0.5));
    BOOST_CHECK(is_close(record["top.fy"], model.area(0, 1) * along / 2, 1e-5));
    BOOST_CHECK(is_near(record.last().stress_error({0, along, 0, 0, 0, 0}), 0, 1e-5 * along));
  });
}

BOOST_AUTO_TEST_CASE(equibiaxial_tension) {
  for_each(free_in_z, [](Specimen& model) {
    const double along = stress(2, 0.25);
    const Record record = pull(model, ", {on = 'pad_xmax', x = 1}");
    BOOST_CHECK(is_near(record.last().stress_error({along, along, 0, 0, 0, 0}), 0, 1e-5 * along));
  });
}

BOOST_AUTO_TEST_CASE(pure_shear) {
  for_each({{"plane_strain", Shape::quad4}, {"plane_strain", Shape::tri6}}, [](Specimen& model) {
    const Symmetric expected{0, stress(2, 0.5), stress(1, 0.5), 0, 0, 0};
    BOOST_CHECK(is_near(pull(model, "").last().stress_error(expected), 0, 1e-5 * expected[1]));
  });
}

BOOST_AUTO_TEST_CASE(survives_stops, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("pad", {3, 2, 1}, {0, 0}, {2, 1});
    check_relay(model, {R"(model.kinematics = 'auto'
      material = {law = 'mooney_rivlin', c10 = 0.4, c01 = 0.15, bulk = 50, density = 1}
      support = [{name = 'top', on = 'pad_ymax', x = 0, y = -0.2`, z = 0`}]
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['pad_ymin', 'floor'], friction = 0.3}]
      step = [{increments = 3},
              {kind = 'dynamic', duration = 1, increments = 3, ramp = true, set.top.x = 0.1}])"});
  });
}

BOOST_AUTO_TEST_CASE(bad_constants_are_refused) {
  Specimen model("plane_strain", Shape::quad4);
  const auto refusal = [&](const std::string& keys) {
    return model.refusal("material = {law = 'mooney_rivlin', c10 = 1, " + keys + "}");
  };
  BOOST_CHECK(mentions(refusal("c01 = -1, bulk = 9"), "half the shear modulus"));
  BOOST_CHECK(mentions(refusal("c01 = 0"), "\"bulk\" is missing"));
  BOOST_CHECK(mentions(refusal("c01 = 0, bulk = 9, young = 3"), "belongs to law"));
}

// All but incompressible, the nominal stress is 2 (λ - 1 / λ²) (c10 + c01 / λ).
BOOST_AUTO_TEST_CASE(inexact_solves_need_no_cutback) {
  for_each({{"3d", Shape::tet10}}, [](Specimen& model) {
    model.add_box("block", {3, 3, 3}, {0, 0}, {2, 2});
    const Record record = model.on_path("condensed").solve(R"(
      model.kinematics = 'finite'
      material = [{law = 'mooney_rivlin', c10 = 0.4, c01 = 0.1, bulk = 1000}]
      rigid = [{name = 'platen', shape = 'plane', at = [0, 2, 0], normal = [0, -1, 0], y = -0.6}]
      contact = [{between = ['block_ymax', 'platen']}]
      support = [{on = 'block_xmin', x = 0}, {on = 'block_ymin', y = 0}, {on = 'block_zmin', z = 0}]
      step = [{increments = 3}])");
    const double stress = 2 * (0.7 - 1 / 0.49) * (0.4 + 0.1 / 0.7);
    BOOST_CHECK(is_close(record["platen.fy"], stress * model.area(0, 2), 1e-3));
    BOOST_CHECK_EQUAL(record.outcome.cutbacks, 0);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
