// The number of iterations does not grow with the length of a lift-off, the number of redundant
// contacts or the slenderness of what slides.

#include <fmt/format.h>

#include <algorithm>

#include "meshed_cases.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

constexpr double radius = 10;

/// Half a turn round the origin, with a straight end of about 6 that hangs from each side.
Vec3 on_belt(const Vec3& at) {
  const double angle = (1.375 * at[1] - 0.1875) * pi;
  const double wrapped = std::clamp(angle, 0.0, pi);
  const double distance = radius + 0.1 * at[0];
  return {distance * std::cos(wrapped),
          distance * std::sin(wrapped) - radius * std::abs(angle - wrapped), 0};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(contact_sets)

BOOST_AUTO_TEST_CASE(a_strip_lifts_off_whatever_its_length) {
  Vector areas;
  for (const int length : {100, 1000}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("strip", {length, 2, 1}, {0, 0}, {1.0 * length, 2});
    model.add_box("base", {length / 10, 2, 1}, {0, -2}, {1.0 * length, 0});
    model.parameters["poisson"] = 0.3;
    const Record record = model.solve(R"(model.kinematics = 'auto'
      group = [{name = 'pad', where = 'y > 1.99 && x < 30.01'}]
      contact = [{name = 'c', between = ['strip_ymin', 'base_ymax'], friction = 0.3}]
      support = [{name = 's', on = 'base_ymin', x = 0, y = 0}]
      load = [{on = 'pad', pressure = 1}])");
    BOOST_CHECK(is_close(record["s.fy"], 30 * depth, 1e-8));
    BOOST_CHECK_LT(record.outcome.newton_iterations, 100);
    areas.push_back(record["c.area"]);
  }
  BOOST_CHECK(is_close(areas[1], areas[0], 1e-8));
}

BOOST_AUTO_TEST_CASE(a_proportional_load_takes_the_rest_of_its_step_at_once, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("block", {8, 4, 1}, {0, 0}, {2, 1});
  model.parameters["poisson"] = 0.3;
  const Record record = model.solve(R"(
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}]
    contact = [{name = 'c', between = ['block_ymin', 'floor'], friction = 0.2}]
    load = [{name = 'p', on = 'block_ymax', pressure = 1}, {name = 'q', on = 'block_xmin', pressure = 0}]
    step = [{name = 'press'}, {name = 'push', set.q.pressure = 0.38}])");
  const auto rows_of = [&](const std::string& step) {
    return std::count_if(record.rows.begin(), record.rows.end(),
                         [&](const HistoryRow& row) { return row.step == step; });
  };
  BOOST_CHECK_EQUAL(rows_of("press"), 2);
  BOOST_CHECK_GT(rows_of("push"), 8);
  BOOST_CHECK(is_close(record["c.normal_force"], 2 * depth, 1e-9));
}

BOOST_AUTO_TEST_CASE(piles_of_discs_settle) {
  for (const auto& [rows, friction] :
       {std::pair(4, 0.02), {4, 0.2}, {4, 0.6}, {6, 0.05}, {6, 0.6}, {10, 0.3}}) {
    BOOST_TEST_INFO_SCOPE(rows << " rows, friction " << friction);
    const Record record = run_example(
        "disc_pile", {fmt::format("rows={}", rows), fmt::format("friction={}", friction)});
    const HistoryRow& last = record.rows.back();
    const double carried = last["pile.floor.fy"] + last["pile.left.fy"] + last["pile.right.fy"];
    BOOST_CHECK(is_close(carried, 0.1 * pi * rows * (rows + 1) / 2, 1e-4));
    if (rows == 4) BOOST_CHECK_LT(record.outcome.newton_iterations, 300);
  }
}

BOOST_AUTO_TEST_CASE(a_wall_of_bricks_takes_a_side_load, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  for (int row = 0; row < 5; ++row) {
    for (int x = -(row % 2); x < 8; x += 2) {
      const double from = std::max(x, 0);
      const double to = std::min(x + 2, 8);
      model.add_box(fmt::format("b{}_{}", row, x + 1), {to - from > 1 ? 4 : 2, 2, 1},
                    {from, 1.0 * row}, {to, row + 1.0});
    }
  }
  model.parameters["poisson"] = 0.2;
  const Record record = model.solve(R"(
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}]
    contact = [{name = 'c', between = 'all', friction = 0.6}]
    load = [{name = 'w', gravity = [0, -1]}]
    step = [{name = 'weight'}, {set.w.gravity = [0.1, -1]}])");
  BOOST_CHECK(is_close(record["c.floor.fx"], -0.1 * 2 * 40 * depth, 1e-7));
  BOOST_CHECK_LT(record.outcome.newton_iterations, 300);
}

// Euler and Eytelwein's formula. The belt is thin, so its bending takes little.
BOOST_AUTO_TEST_CASE(a_belt_is_hauled_round_a_drum) {
  Specimen model("plane_stress", Shape::quad9);
  model.add_prism("belt", {1, 88, 1}, on_belt);
  model.add_prism("drum", {1, 15, 1}, [](const Vec3& at) {
    const double angle = (1.25 * at[1] - 0.125) * pi;
    return (radius - 3 + 3 * at[0]) * Vec3{std::cos(angle), std::sin(angle), 0};
  });
  const Record record = model.solve(R"(model.kinematics = 'finite'
    material = [{on = 'belt', young = 200, poisson = 0.3}, {on = 'drum', young = 'young', poisson = 0.3}]
    contact = [{between = ['belt_xmin', 'drum_xmax'], friction = 0.3}]
    support = [{on = 'drum_xmin', x = 0, y = 0}]
    rigid = [{name = 'slack', on = 'belt_ymax', fy = -0.2}, {name = 'tight', on = 'belt_ymin', y = 0}]
    step = [{name = 'tension'}, {set.tight.y = -3}])");
  for (const HistoryRow& row : record.rows) {
    if (row["tight.y"] < -1)
      BOOST_CHECK(is_close(row["tight.fy"], -0.2 * std::exp(0.3 * pi), 0.01));
  }
  BOOST_CHECK_LT(record.outcome.newton_iterations, 600);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
