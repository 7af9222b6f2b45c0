// The multigrid path on whole models.
#include <boost/test/unit_test.hpp>

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// For the ten decades by which an increment's residual falls. It is 40 for eight.
constexpr int most_cycles = 50;

/// Checks the tractions on a joint at 30 degrees in a bar 10 wide, and returns the V-cycles.
int solve_scarf(Specimen& model, std::array<int, 3> cells, double thickness = depth) {
  const auto half = [thickness](double end) {
    return [end, thickness](const Vec3& unit) {
      const double cut = 10 * (unit[0] - 0.5) / std::sqrt(3);
      return Vec3{10 * unit[0], cut + unit[1] * (end - cut), thickness * unit[2]};
    };
  };
  add_block(model.mesh, "low", model.shape, cells, half(-10));
  ++cells[0];
  add_block(model.mesh, "top", model.shape, cells, half(10));
  const Record record = model.solve(R"(
    solver.linear = 'multigrid'
    support = [{on = 'low_ymax', x = 0, y = 0`, z = 0`}]
    load = [{on = 'top_ymax', pressure = 10}]
    contact = [{between = ['top_ymin', 'low_ymin'], friction = 0.7}]
    step = [{increments = 1}])");
  BOOST_CHECK_EQUAL(record.outcome.linear_solver, "multigrid");
  BOOST_CHECK(is_near(record.last().pressure_error(7.5), 0, 1e-6));
  for (const PointResult& point : record.last().points())
    BOOST_CHECK(is_near(norm(point.shear), 2.5 * std::sqrt(3), 1e-6));
  return static_cast<int>(record.outcome.linear_iterations);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(multigrid)

// The upper half is held by contact alone.
BOOST_AUTO_TEST_CASE(scarf_sticks_at_any_cell_size, *label("parallel")) {
  for (const int cells : {10, 40, 160}) {
    BOOST_TEST_INFO_SCOPE(cells << " cells across");
    for_each({{"plane_strain", Shape::quad4}}, [&](Specimen& model) {
      BOOST_CHECK_LE(solve_scarf(model, {cells, cells, 1}), most_cycles);
    });
  }
}

BOOST_AUTO_TEST_CASE(stretched_and_second_order_cells_take_no_more_cycles, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    BOOST_CHECK_LE(solve_scarf(model, {8, 160, 1}), most_cycles);
  });
  for_each({{"plane_strain", Shape::tri6}, {"3d", Shape::tet10}}, [](Specimen& model) {
    BOOST_CHECK_LE(solve_scarf(model, {8, 8, 4}, 10), most_cycles);
  });
}

// The coarse levels do not carry rotations, so bending takes more cycles. It must not fall back.
BOOST_AUTO_TEST_CASE(thin_part_that_bends_is_solved, *label("parallel")) {
  for_each({{"3d", Shape::tet10}}, [](Specimen& model) { solve_scarf(model, {8, 8, 1}); });
}

BOOST_AUTO_TEST_CASE(a_free_grip_on_second_order_cells_takes_no_more_cycles, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad9}, {"3d", Shape::tet10}}, [](Specimen& model) {
    model.add_box("bar", {6, 12, 3}, {0, 0}, {4, 8});
    const Record record = model.on_path("multigrid").solve(R"(
      support = [{on = 'bar_ymin', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'grip', on = 'bar_ymax', fx = 0, fy = 80, mz = 0}]
      step = [{increments = 1}])");
    BOOST_CHECK_EQUAL(record.outcome.linear_solver, "multigrid");
    BOOST_CHECK_LE(record.outcome.linear_iterations, most_cycles);
    BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(10)), 0, 1e-6));
  });
}

// The middle of the block sticks, so it has one place.
BOOST_AUTO_TEST_CASE(a_loose_body_follows_a_proportional_load_at_once, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    const int across = model.is_3d() ? 6 : 24;
    model.add_box("base", {2 * across + 2, across, 3}, {-1, -2}, {3, 0});
    model.add_box("block", {across, across, 4}, {0, 0}, {2, 1});
    model.parameters["poisson"] = 0.3;
    const Record record = model.on_path("multigrid").solve(R"(
      support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}]
      contact = [{name = 'c', between = ['block_ymin', 'base_ymax'], friction = 0.05}]
      load = [{on = 'block_ymax', pressure = 10}]
      step = [{increments = 4}])");
    BOOST_CHECK(is_close(record["c.normal_force"], 10 * model.area(0, 2), 1e-8));
    for (int row = count(record.rows) - 3; row < count(record.rows); ++row)
      BOOST_CHECK_EQUAL(record.rows[row].iterations, 1);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
