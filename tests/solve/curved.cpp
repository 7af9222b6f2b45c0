// Contact between curved bodies, where facets and symmetry planes must not show in the answer.

#include <algorithm>

#include "specimen.h"

namespace stickslip::testing {
namespace {

/// A whole ring, once it is welded.
void add_ring(Specimen& model, const std::string& name, int cells, double inner, double outer) {
  model.add_prism(name, {2, cells, 1}, [=](const Vec3& unit) {
    const double angle = 2 * pi * unit[1];
    return (inner + (outer - inner) * unit[0]) * Vec3{std::cos(angle), std::sin(angle), 0};
  });
}

/// A shaft of radius 10 in a hub. The hub is turned a little, so that welding leaves them apart.
void make_bearing(Specimen& model, double bore) {
  add_ring(model, "hub", 25, bore, 20);
  const Mat3 turn = frame_from(normalized({1, 0.1, 0}));
  model.transform([&](const Vec3& point) { return turn * point; });
  add_ring(model, "shaft", 32, 5, 10);
  model.weld();
}

const std::string housing = "support = [{name = 'case', on = 'hub_xmax', x = 0, y = 0`, z = 0`}]\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(curved_sides)

BOOST_AUTO_TEST_CASE(fitted_shaft_slips_at_the_friction_torque,
                     *boost::unit_test::label("parallel")) {
  for (const double friction : {0.0, 0.2}) {
    BOOST_TEST_INFO_SCOPE("friction " << friction);
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_bearing(model, 10);
      model.parameters["mu"] = friction;
      const Record record = model.solve(housing + R"(
        rigid = [{name = 'key', on = 'shaft_xmin'}]
        contact = [{name = 'fit', between = ['shaft', 'hub'], gap = -0.01, friction = 'mu'}]
        step = [{increments = 1}, {increments = 2, set.key.rz = 0.01}])");
      const double force = record.stages[0]["fit.normal_force"];
      BOOST_CHECK(is_close(record["fit.normal_force"], force, 2e-3));
      BOOST_CHECK(
          is_near(record["key.mz"], friction * force * 10, 2e-3 * force * (1 + 50 * friction)));
      BOOST_CHECK(is_near(record["case.mz"], -record["key.mz"], 0.02 * force));
      BOOST_CHECK(is_near(record.last().pressure_error(force / record["fit.area"]), 0,
                          0.05 * force / record["fit.area"]));
      BOOST_CHECK_EQUAL(record.warnings(), "");
    });
  }
}

BOOST_AUTO_TEST_CASE(loose_pin_settles_in_its_hole) {
  for (const double friction : {0.0, 0.2}) {
    BOOST_TEST_INFO_SCOPE("friction " << friction);
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_bearing(model, 10);
      model.parameters["mu"] = friction;
      const Record record = model.solve(housing + R"(
        load = [{on = 'shaft', force = [3e3, -4e3`, 0`]}]
        contact = [{name = 'fit', between = ['shaft', 'hub'], gap = 0.01, friction = 'mu'}]
        step = [{increments = 2}])");
      BOOST_CHECK(is_close(record["case.fx"], -3e3, 1e-6));
      BOOST_CHECK(is_close(record["case.fy"], 4e3, 1e-6));
      for (const PointResult& point : record.last().points()) {
        const double along = dot(point.position, {0.06, -0.08, 0});
        if (along < 0) BOOST_CHECK_EQUAL(point.pressure, 0);
        if (along > 0.95) BOOST_CHECK_GT(point.pressure, 100);
      }
    });
  }
}

// Hertz, with ν = 0: two like bodies of radius R touch over (3 P R / 4 E)^(1/3) if they are
// spheres, and (4 P R / π E)^(1/2) if cylinders. The loads make that 1.
BOOST_AUTO_TEST_CASE(two_round_bodies_give_the_hertz_pressure) {
  Specimens specimens = every_kind();
  specimens.erase(specimens.begin() + 3);  // too large in quadratic tetrahedra
  for_each(specimens, [](Specimen& model) {
    const auto graded = [](double unit) { return 2 * unit + 18 * std::pow(unit, 6); };
    for (const int sign : {1, -1}) {
      model.add_prism(sign > 0 ? "top" : "low", {24 + 3 * sign, 12, 1}, [&](const Vec3& unit) {
        const double x = graded(unit[0]);
        return Vec3{x, sign * (x * x / 2000 + graded(unit[1])), 0};
      });
    }
    const bool spheres = model.kind == "axisymmetric";
    model.parameters["force"] = steel_modulus / 1000 * (spheres ? 4.0 / 3 : pi / 4 * depth / 2);
    const Record record = model.solve(R"(
      support = [{on = 'low_ymax', y = 0`, z = 0`}, {on = ['low_xmin', 'top_xmin'], x = 0}]
      rigid = [{on = 'top_ymax', fy = '-force'}]
      contact = [{name = 'tip', between = ['top', 'low']}])");
    const double peak = steel_modulus / 1000 * (spheres ? 2 / pi : 0.5);
    for (const PointResult& point : record.last().points()) {
      const double x = point.position[0];
      if (std::abs(x - 1) < 0.2) continue;
      BOOST_CHECK(is_near(point.pressure, peak * std::sqrt(std::max(0.0, 1 - x * x)), 0.05 * peak));
    }
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

BOOST_AUTO_TEST_CASE(ball_in_a_groove_is_held_by_both_flanks) {
  for_each(plane_and_3d(), [](Specimen& model) {
    add_ring(model, "ball", 24, 5, 10);
    model.weld();
    model.add_prism("groove", {8, 1, 1}, [](const Vec3& unit) {
      const double x = 24 * unit[0] - 12;
      return Vec3{x, -20 + unit[1] * (20 + std::abs(x) - std::sqrt(200) - 0.1), 0};
    });
    const Record record = model.solve(R"(
      support = [{name = 'base', on = 'groove_ymin', x = 0, y = 0`, z = 0`}]
      rigid = [{on = 'ball_xmin', fx = 30, fy = -100}]
      contact = [{name = 'seat', between = ['ball', 'groove']}])");
    BOOST_CHECK(is_close(record["base.fx"], -30));
    BOOST_CHECK(is_close(record["seat.normal_force"], 100 * std::sqrt(2)));
  });
}

// Lamé's rings of one material, in plane stress or with no contraction.
BOOST_AUTO_TEST_CASE(a_drawn_interference_has_its_true_pressure_on_any_mesh,
                     *boost::unit_test::label("parallel")) {
  const double pressure = steel_modulus * 0.002 / 10 / (500.0 / 300 + 125.0 / 75);
  for_each(plane_and_3d(), [&](Specimen& model) {
    const int cells = info(model.shape).order == 1 ? 3 : 1;
    model.add_quarter_ring("shaft", {2 * cells, 4 * cells + 1, 1}, 5, 10.002);
    model.add_quarter_ring("hub", {3 * cells, 4 * cells, 1}, 10, 20);
    for (const std::string side : {"shaft", "hub"}) {
      BOOST_TEST_INFO_SCOPE(side);
      const Record record = model.solve(R"(
        support = [{on = ['shaft_ymin', 'hub_ymin'], y = 0}, {on = ['shaft_ymax', 'hub_ymax'], x = 0}`,
                   {on = ['shaft_zmin', 'hub_zmin'], z = 0}`]
        contact = [{between = ['shaft', 'hub'], points_on = ')" +
                                        side + "'}]");
      BOOST_CHECK(is_near(record.last().pressure_error(pressure), 0, 0.07 * pressure));
      BOOST_CHECK_EQUAL(record.warnings(), "");
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
