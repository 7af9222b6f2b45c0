// What the results say of loads, probes and the two sides of a contact.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "specimen.h"

namespace stickslip::testing {

BOOST_AUTO_TEST_SUITE(readings)

// The lower block is stretched along the frictionless joint, and the upper one is not.
BOOST_AUTO_TEST_CASE(each_side_of_a_contact_has_its_own_stress,
                     *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& specimen) {
    specimen.add_box("low", {3, 1, 1}, {0, 0}, {2, 1});
    specimen.add_box("high", {2, 1, 2}, {0, 1}, {2, 2});
    for (const char* side : {"low_ymax", "high_ymin"}) {
      const Record record = specimen.solve(fmt::format(R"(
contact = [{{ between = ["low_ymax", "high_ymin"], points_on = "{}" }}]
support = [{{ on = "low_ymin", y = 0 }}, {{ on = ["low_xmin", "high_xmin"], x = 0 }}
           `, {{ on = ["low_zmin", "high_zmin"], z = 0 }}`]
load = [{{ on = "high_ymax", pressure = 3 }}, {{ on = "low_xmax", pressure = -5 }}]
probe = [{{ name = "p", at = [1, 1`, 1`], in = "high" }}]
)",
                                                       side));
      BOOST_TEST(record.overview.probes.at(0).body == "high");
      for (const PointResult& point : record.last().points()) {
        BOOST_CHECK_SMALL(point.stress[0] - 5, 1e-7);
        BOOST_CHECK_SMALL(point.stress_b[0], 1e-7);
        BOOST_CHECK_SMALL(point.stress_b[1] + 3, 1e-7);
      }
    }
  });
}

// The floor's stress grows along it, and the rider slides to where it is greater.
BOOST_AUTO_TEST_CASE(the_other_side_is_read_where_a_point_has_slid_to) {
  Specimen specimen("plane_strain", Shape::quad4);
  specimen.add_box("floor", {8, 1, 1}, {0, 0}, {8, 1});
  specimen.add_box("rider", {1, 1, 1}, {1.5, 1}, {2.5, 2});
  const Record record = specimen.run(R"(
model.kinematics = "finite"
contact = [{ between = ["floor_ymax", "rider_ymin"], points_on = "rider_ymin" }]
support = [{ on = "floor", x = "1e-6 * x^2 / 2", y = 0 }, { on = "rider_ymax", x = 3, y = -1e-4 }]
)");
  BOOST_TEST_REQUIRE(record.last().points().size() == 2U);
  for (const PointResult& point : record.last().points())
    BOOST_TEST(is_close(point.stress[0], 1e-6 * steel_modulus * (point.position[0] + 3), 1e-3));
}

BOOST_AUTO_TEST_CASE(each_load_has_its_resultant, *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& specimen) {
    specimen.add_box("block", {3, 2, 1}, {0, 0}, {3, 1});
    const Record record = specimen.solve(R"(
support = [{ on = "block_ymin", x = 0, y = 0`, z = 0` }]
load = [{ name = "wind", on = "block_ymax", pressure = "x" },
        { name = "pull", on = "block_xmax", force = [4, 1`, 0`] },
        { name = "weight", gravity = [0, -10`, 0`] }]
step = [{ name = "first", increments = 2 }, { name = "then", set.pull.force = ["3 * t", 0`, 0`] }]
)");
    BOOST_TEST(is_close(record.rows[0]["wind.fy"], -4.5 * depth / 2, 1e-12));
    BOOST_TEST(is_close(record["weight.fy"], -10 * 2 * 3 * depth, 1e-12));
    BOOST_TEST(is_close(record["pull.fx"], 6, 1e-12));
    const std::vector<LoadSummary>& loads = record.overview.loads;
    BOOST_TEST_REQUIRE(loads.size() == 4U);
    BOOST_CHECK_SMALL(norm(loads[0].force - Vec3{0, -4.5 * depth, 0}), 1e-12);
    BOOST_CHECK_SMALL(norm(loads[1].force - Vec3{4, 1, 0}), 1e-12);
    BOOST_TEST(loads[3].step == "then");
    BOOST_CHECK_SMALL(norm(loads[3].force - Vec3{6, 0, 0}), 1e-12);
  });
}

BOOST_AUTO_TEST_CASE(a_load_may_end_within_a_face, *boost::unit_test::label("parallel")) {
  for_each(every_shape(), [](Specimen& specimen) {
    if (specimen.kind == "axisymmetric") return;
    specimen.add_box("block", {2, 1, 2}, {0, 0}, {2, 1});
    const Record record = specimen.solve(R"(
support = [{ on = "block_ymin", x = 0, y = 0`, z = 0` }]
load = [{ name = "spot", on = "block_ymax", pressure = "(x - 0.9)^2` + (z - 1.1)^2` < 0.16 ? 1 : 0" },
        { name = "drag", on = "block_ymax", force = ["x < 0.6 ? 10 : 0", 0`, 0`] }]
)");
    BOOST_TEST(is_close(-record["spot.fy"], specimen.is_3d() ? 0.16 * pi : 0.8 * depth, 2e-3));
    BOOST_TEST(is_close(record["drag.fx"], 3, specimen.is_3d() ? 1e-2 : 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(the_resultant_of_a_pressure_turns_with_its_face,
                     *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& specimen) {
    specimen.add_box("block", {2, 1, 1}, {0, 0}, {3, 1});
    const Record record = specimen.run(R"(
model.kinematics = "finite"
rigid = [{ name = "table", on = "block", rz = 0.5 }]
load = [{ name = "wind", on = "block_ymax", pressure = 2 }]
)");
    BOOST_TEST(is_close(record["wind.fx"], 6 * depth * std::sin(0.5), 1e-9));
    BOOST_TEST(is_close(record["wind.fy"], -6 * depth * std::cos(0.5), 1e-9));
  });
}

BOOST_AUTO_TEST_CASE(many_probes_read_what_one_does, *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& specimen) {
    specimen.add_box("beam", {4, 2, 1}, {0, 0}, {4, 1});
    std::string text = R"(
support = [{ on = "beam_xmin", x = 0, y = 0.01`, z = 0` }]
load = [{ on = "beam_ymax", pressure = 2 }]
)";
    const auto add_probe = [&](int k) {
      text += fmt::format("[[probe]]\nname = \"p{}\"\nat = [{}, 0.8`, 1`]\n", k, 1 + 0.1 * k);
    };
    add_probe(3);
    const Record one = specimen.solve(text);
    for (int k = 4; k < 30; ++k) add_probe(k);
    const Record many = specimen.solve(text);
    for (const char* column : {"p3.ux", "p3.uy", "p3.sxx", "p3.sxy"})
      BOOST_TEST(is_close(many[column], one[column], 1e-8), column);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
