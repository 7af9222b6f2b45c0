// `adjust`, `active`, `separation`, rough contact, and contacts that give in shear.

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// Per unit of approach of the two blocks.
constexpr double stiffness = steel_modulus * 4 * depth / 2;

/// Calls `check` for a block that is `gap` above a base, in both kinematics. It gets the tables of
/// a support and of a grip.
void on_blocks(double gap, const std::function<void(const Specimen&, const std::string&)>& check) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [&](Specimen& model) {
    model.add_box("base", {2, 1, 1}, {0, -1}, {4, 0});
    model.add_box("block", {3, 1, 2}, {0, gap}, {4, 1 + gap});
    for (const std::string kinematics : {"small", "finite"}) {
      BOOST_TEST_INFO_SCOPE(kinematics);
      check(model, "model.kinematics = '" + kinematics + R"('
        support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}]
        rigid = [{name = 'g', on = 'block_ymax', y = -2e-4}]
      )");
    }
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(contact_options)

BOOST_AUTO_TEST_CASE(adjust_takes_a_small_gap_or_overlap_for_none, *label("parallel")) {
  for (const double gap : {0.003, -0.003, 0.005}) {
    on_blocks(gap, [&](const Specimen& model, const std::string& tables) {
      const Record record = model.solve(tables + R"(step = [{increments = 1}]
        contact = [{between = ['block', 'base'], adjust = 0.004}])");
      BOOST_CHECK(is_near(record["g.fy"], gap < 0.004 ? -2e-4 * stiffness : 0, 1e-7 * stiffness));
    });
  }
}

BOOST_AUTO_TEST_CASE(an_overlap_need_not_be_an_interference, *label("parallel")) {
  for (const double gap : {1e-4, -0.003}) {
    on_blocks(gap, [&](const Specimen& model, const std::string& tables) {
      const Record record =
          model.solve(tables + "contact = [{between = ['block', 'base'], interference = false}]");
      BOOST_CHECK(is_close(record["g.fy"], (std::max(gap, 0.0) - 2e-4) * stiffness, 1e-3));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_tie_with_a_compliance_is_an_elastic_layer, *label("parallel")) {
  on_blocks(0, [](const Specimen& model, const std::string& tables) {
    const std::string tie = tables +
                            "contact = [{between = ['block', 'base'], tied = true, "
                            "compliance.stiffness = 'young / 2'}]\n";
    const Record record =
        check_relay(model, {tie + "step = [{increments = 2}, {increments = 2, set.g.y = 2e-4}]"});
    BOOST_CHECK(is_close(record.stages[0]["g.fy"], -1e-4 * stiffness, 1e-3));
    BOOST_CHECK(is_close(record["g.fy"], 1e-4 * stiffness, 1e-3));
    BOOST_CHECK(mentions(model.refusal(tie + "step = [{kind = 'dynamic'}]"),
                         "takes no \"compliance\" in a tie"));
  });
}

BOOST_AUTO_TEST_CASE(a_point_slips_elastically_before_it_slides, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("block", {2, 1, 2}, {0, 0}, {4, 1});
    for (const std::string kinematics : {"small", "finite"}) {
      // The limit of 0.5 × 10 is reached at a slip of 0.005.
      const Record record = check_relay(model, {"model.kinematics = '" + kinematics + R"('
        rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
        support = [{on = 'block', x = 0`, z = 0`}]
        load = [{on = 'block_ymax', pressure = 10}]
        contact = [{name = 'c', between = ['block_ymin', 'floor'], friction = 0.5, compliance.shear_stiffness = 1000}]
        step = [{increments = 1}, {increments = 2, set.floor.x = 0.004}, {increments = 4, set.floor.x = 0.008},
                {increments = 2, set.floor.x = 0.002}])"});
      const double area = model.area(0, 4);
      BOOST_CHECK(is_close(record.stages[1]["c.fx"], 4 * area, 1e-6));
      BOOST_CHECK(is_close(record.stages[2]["c.fx"], 5 * area, 1e-6));
      BOOST_CHECK(is_close(record["c.fx"], -area, 1e-6));
      BOOST_CHECK(is_close(record["energy.friction"], 5 * 0.003 * area, 1e-6));
      BOOST_CHECK(is_near(record["energy.numerical"], 0, 1e-6));
    }
  });
}

BOOST_AUTO_TEST_CASE(steps_switch_a_contact_off_and_on, *label("parallel")) {
  on_blocks(0, [](const Specimen& model, const std::string& tables) {
    const Record record = check_relay(model, {tables + R"(
      contact = [{name = 'c', between = ['block', 'base'], active = false}]
      step = [{increments = 1}, {name = 'on', increments = 2, set.c.active = true},
              {name = 'off', increments = 2, set.c.active = false, set.g.y = -4e-4},
              {repeat = {steps = ['on', 'off'], times = 1}}])"});
    const Vector approaches{0, 2e-4, 2e-4, 0, 0, 4e-4, 4e-4, 0, 0};
    BOOST_REQUIRE(record.rows.size() == approaches.size());
    for (int row = 0; row < count(approaches); ++row)
      BOOST_CHECK(
          is_near(record.rows[row]["g.fy"], -approaches[row] * stiffness, 2e-7 * stiffness));
  });
}

BOOST_AUTO_TEST_CASE(sides_that_have_touched_do_not_part, *label("parallel")) {
  on_blocks(1e-4, [](const Specimen& model, const std::string& tables) {
    const Record record = check_relay(model, {tables + R"(
      contact = [{name = 'c', between = ['block', 'base'], separation = false, friction = 0.3}]
      step = [{increments = 1, set.g.y = 1e-4}, {increments = 1, set.g.y = -2e-4},
              {increments = 2, set.g.y = 1e-4}, {increments = 1, set.g.x = 1e-3}])"});
    BOOST_CHECK(is_near(record.rows[0]["g.fy"], 0, 1e-9 * stiffness));
    BOOST_CHECK(is_close(record.rows[1]["g.fy"], -1e-4 * stiffness, 1e-3));
    BOOST_CHECK(is_close(record.rows.back()["g.fy"], 2e-4 * stiffness, 1e-3));
    BOOST_CHECK(is_near(record.rows.back()["g.fx"], 0, 1e-6 * stiffness));
    BOOST_CHECK(is_near(record.rows.back()["c.dissipation"], 0, 1e-9));
  });
}

// A shear of three times the pressure also lifts one end.
BOOST_AUTO_TEST_CASE(a_rough_contact_opens_but_does_not_slip, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("base", {8, 2, 1}, {0, -1}, {8, 0});
    model.add_box("block", {11, 2, 1}, {0, 0}, {8, 1});
    const Record record = model.solve(R"(
      support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}]
      load = [{name = 'f', on = 'block_ymax', force = [0, -100`, 0`]}]
      contact = [{name = 'c', between = ['block', 'base'], friction = 'Rough'}]
      step = [{name = 'press'}, {set.f.force = [300, -100`, 0`]}])");
    BOOST_CHECK(is_close(record["c.fx"], -300, 1e-8));
    BOOST_CHECK_LT(record["c.area"], 0.9 * 8 * depth);
    for (const PointResult& point : record.last().points()) {
      if (point.pressure > 0.01 * record["c.max_pressure"]) BOOST_CHECK_EQUAL(point.status, 1);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_pulled_contact_stays_closed_as_the_kinematics_become_finite) {
  Specimen model("plane_strain", Shape::tri6);
  model.add_box("base", {7, 2, 1}, {-2, -2}, {8, 0});
  model.add_box("block", {4, 1, 1}, {0, 0}, {4, 1});
  const Record record = model.solve(R"(model.kinematics = 'auto'
    support = [{on = 'base_ymin', x = 0, y = 0}]
    rigid = [{name = 'g', on = 'block_ymax', fy = -100}]
    contact = [{name = 'c', between = ['block_ymin', 'base_ymax'], separation = false, points_on = 'block_ymin'}]
    step = [{}, {set.g.fy = 100}, {set.g.x = 1.2}])");
  BOOST_CHECK(is_close(record["c.area"], model.area(0, 4), 1e-3));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
