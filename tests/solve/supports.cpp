// Supports, and the grips that move a group as one.

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// Leaves the list of supports open.
const std::string rollers = R"(
  support = [{name = 'base', on = 'bar_ymin', y = 0}, {on = 'bar_xmin', x = 0},
             `{on = 'bar_zmin', z = 0},`)";

const std::string clamped = "support = [{name = 'base', on = 'bar_ymin', x = 0, y = 0`, z = 0`}]\n";

/// A bar 4 wide and 10 high. Returns its axial stiffness.
double make_bar(Specimen& model) {
  model.add_box("bar", {2, 4, 2}, {0, 0}, {4, 10});
  return model.modulus() * model.area(0, 4) / 10;
}

constexpr double bending_stiffness = steel_modulus * depth * 4 * 4 * 4 / 12;

}  // namespace

BOOST_AUTO_TEST_SUITE(supports)

BOOST_AUTO_TEST_CASE(motions_are_totals_and_free_ramps_the_reaction_to_zero, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.parameters["poisson"] = 0.3;
    const double stiffness = make_bar(model);
    const Record record = model.solve(rollers + R"({name = 'top', on = 'bar_ymax', y = 0.01}]
      probe = [{name = 'tip', at = [1, 10`, 1`]}]
      step = [{increments = 1}, {increments = 2, set.top.y = 0.04},
              {increments = 4, set.top.y = 'free'}])");
    const std::vector<double> stretches{0.01, 0.025, 0.04, 0.03, 0.02, 0.01, 0};
    BOOST_REQUIRE_EQUAL(record.rows.size(), stretches.size());
    for (int i = 0; i < count(stretches); ++i) {
      BOOST_CHECK(is_near(record.rows[i]["tip.uy"], stretches[i], 1e-12));
      BOOST_CHECK(is_near(record.rows[i]["top.fy"] / stiffness, stretches[i], 1e-12));
      BOOST_CHECK(is_near(record.rows[i]["base.fy"] / stiffness, -stretches[i], 1e-12));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_later_support_holds_or_starts_from_where_the_body_is, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    make_bar(model);
    const double force = 10 * model.area(0, 4);
    const Record record = model.solve(rollers + R"({name = 'top', on = 'bar_ymax'}]
      load = [{name = 'press', on = 'bar_ymax', pressure = 10}]
      step = [{increments = 1}, {increments = 2, set.top.y = 'hold', set.press.pressure = 0},
              {increments = 1, set.top.y = 'free', set.press.pressure = 10},
              {increments = 2, set.top.y = 0}])");
    const std::vector<std::pair<double, double>> shares{{0, 1}, {-0.5, 1},  {-1, 1},
                                                        {0, 1}, {0.5, 0.5}, {1, 0}};
    BOOST_REQUIRE_EQUAL(record.rows.size(), shares.size());
    for (int i = 0; i < count(shares); ++i) {
      BOOST_CHECK(is_near(record.rows[i]["top.fy"] / force, shares[i].first, 1e-9));
      BOOST_CHECK(is_near(record.rows[i]["base.fy"] / force, shares[i].second, 1e-9));
    }
  });
}

BOOST_AUTO_TEST_CASE(motions_may_vary_with_position_and_time) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_bar(model);
    const Record record = model.solve(R"(
      support = [{on = ['bar_xmin', 'bar_xmax', 'bar_ymin', 'bar_ymax'], x = '1e-3 * y * t^2', y = 0`, z = 0`}]
      step = [{increments = 1, duration = 2}, {increments = 1}])");
    BOOST_CHECK(is_near(record.stages[0].stress_error({0, 0, 0, 420, 0, 0}), 0, 1e-7));
    BOOST_CHECK(is_near(record.stages[1].stress_error({0, 0, 0, 945, 0, 0}), 0, 1e-7));
  });
}

BOOST_AUTO_TEST_CASE(normal_supports_work_on_skew_faces, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.parameters["poisson"] = 0.3;
    const double stiffness = make_bar(model);
    const Mat3 axes = frame_from(normalized({4, 3, model.is_3d() ? 2.0 : 0.0}));
    model.transform([&](const Vec3& point) { return point * axes; });
    const Record record = model.solve(R"(
      support = [{on = ['bar_ymin', 'bar_xmin'`, 'bar_zmin'`], normal = 0},
                 {name = 'top', on = 'bar_ymax', normal = 0.01}]
      step = [{increments = 1}, {increments = 2, set.top.normal = 'free'}])");
    for (int row = 0; row < 3; ++row) {
      const HistoryRow& at = record.rows[row];
      const Vec3 force{at["top.fx"], at["top.fy"], at["top.fz"]};
      BOOST_CHECK(is_near(norm(force / stiffness - 0.005 * (2 - row) * axes[1]), 0, 1e-11));
    }
  });
}

// Lamé, with ν = 0: a bore of radius a widened by u gives the outside 2 a b u / (a² + b²).
BOOST_AUTO_TEST_CASE(normal_supports_work_on_curved_faces) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_quarter_ring("ring", {4, 12, 1}, 10, 15);
    const Record record = model.solve(R"(
      support = [{on = 'ring_xmin', normal = -0.01}, {on = 'ring_ymin', y = 0},
                 {on = 'ring_ymax', normal = 0}`, {on = 'ring_zmin', z = 0}`]
      probe = [{name = 'east', at = [15, 0`, 0`]}, {name = 'north', at = [0, 15`, 2`]}])");
    BOOST_CHECK(is_close(record["east.ux"], 3.0 / 325, 2e-3));
    BOOST_CHECK(is_close(record["north.uy"], 3.0 / 325, 2e-3));
  });
}

// Facets, however uneven, must not lock the rotation of a hub on its shaft.
BOOST_AUTO_TEST_CASE(normal_support_on_a_bore_lets_the_body_turn) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_prism("ring", {2, 24, 1}, [](const Vec3& unit) {
      const double angle = 2 * pi * unit[1] + 0.3 * std::sin(2 * pi * unit[1]);
      return (10 + 5 * unit[0]) * Vec3{std::cos(angle), std::sin(angle), 0};
    });
    model.weld();
    const Record record = model.solve(R"(
      support = [{on = 'ring_xmin', normal = 0},
                 {on = 'ring_xmax', x = '-1e-3 * y', y = '1e-3 * x'`, z = 0`}])");
    BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(faceted_normal_yields_to_a_support_that_agrees_with_the_curve) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_quarter_ring("ring", {2, 8, 1}, 10, 15);
    const std::string tables = R"(
      probe = [{name = 'end', at = [10, 0`, 0`]}]
      support = [{on = 'ring_xmin', normal = 0}, {on = 'ring_ymin', y = 0.01`, z = 0`, x = )";
    const Record record = model.solve(tables + "0}]");
    BOOST_CHECK(is_near(record["end.ux"], 0, 1e-14));
    BOOST_CHECK(is_close(record["end.uy"], 0.01));
    BOOST_CHECK(mentions(model.refusal(tables + "0.01}]"), "disagrees"));
  });
}

BOOST_AUTO_TEST_CASE(supports_that_share_nodes_count_each_force_once) {
  for_each(every_kind(), [](Specimen& model) {
    make_bar(model);
    const Record record = model.solve(R"(
      group = [{name = 'inner', where = 'y < 0.01 && x < 2.01'}]
      support = [{name = 'a', on = 'inner', x = 0, y = 0`, z = 0`},
                 {name = 'b', on = 'bar_ymin', normal = 0}]
      load = [{on = 'bar_ymax', pressure = 10}]
      step = [{increments = 1}, {increments = 2, set.a.y = 'free'}])");
    for (const HistoryRow& row : record.rows)
      BOOST_CHECK(is_close(row["a.fy"] + row["b.fy"], 10 * model.area(0, 4)));
    BOOST_CHECK(is_near(record["a.fy"], 0, 1e-8));
    BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(-10)), 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(supports_that_disagree_are_refused, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_bar(model);
    for (const char* rival : {"{on = 'bar_xmax', y = 0.1}]", "{on = 'bar_ymin', normal = 1e-9}]",
                              "{name = 'side', on = 'bar_xmax'}]\nstep = [{}, {set.side.y = 0.1}]",
                              "{on = 'bar_xmax', y = '0.1 * sin(pi * t)'}]"}) {
      BOOST_TEST_INFO_SCOPE(rival);
      BOOST_CHECK(mentions(model.refusal(rollers + rival), "disagrees with support \"base\""));
    }
    for (const char* grip : {"x = 0.1", "fx = 5", "mz = 0, at = [0, 0`, 0`]"}) {
      BOOST_CHECK(mentions(
          model.refusal(rollers + "]\nrigid = [{name = 'grip', on = 'bar_ymax', " + grip + "}]"),
          "disagrees with rigid \"grip\""));
    }
  });
  Specimen model("axisymmetric", Shape::quad4);
  make_bar(model);
  BOOST_CHECK(mentions(model.refusal("support = [{on = 'bar_ymin', x = 0.1}]"), "the axis"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(grips)

BOOST_AUTO_TEST_CASE(grip_switches_between_force_and_motion, *label("parallel")) {
  for (const char* flexible : {"false", "true"}) {
    for_each(every_kind(), [&](Specimen& model) {
      const double stiffness = model.parameters["k"] = make_bar(model);
      const Record record = model.solve(rollers + R"(]
        rigid = [{name = 'grip', on = 'bar_ymax', fy = '0.01 * k', flexible = )" +
                                        flexible + R"(}]
        step = [{increments = 1}, {increments = 2, set.grip.y = 0.03},
                {increments = 2, set.grip.fy = '-0.01 * k'}, {increments = 1, set.grip.y = 'hold'},
                {increments = 2, set.grip.y = 'free'}])");
      const std::vector<double> stretches{0.01, 0.02, 0.03, 0.01, -0.01, -0.01, -0.005, 0};
      BOOST_REQUIRE_EQUAL(record.rows.size(), stretches.size());
      for (int i = 0; i < count(stretches); ++i) {
        BOOST_CHECK(is_near(record.rows[i]["grip.y"], stretches[i], 1e-11));
        BOOST_CHECK(is_near(record.rows[i]["grip.fy"] / stiffness, stretches[i], 1e-11));
        BOOST_CHECK(is_near(record.rows[i]["base.fy"] / stiffness, -stretches[i], 1e-11));
      }
      BOOST_CHECK_EQUAL(record.warnings(), "");
    });
  }
}

BOOST_AUTO_TEST_CASE(moment_or_rotation_of_a_grip_gives_pure_bending) {
  for (const char* flexible : {"false", "true"}) {
    for_each(second_order(), [&](Specimen& model) {
      make_bar(model);
      model.parameters["turn"] = 2 * 800 * 10 / bending_stiffness;
      const Record record = model.solve(clamped + R"(
        rigid = [{name = 'grip', on = 'bar_ymax', fx = 0, mz = 800, flexible = )" +
                                        flexible + R"(}]
        step = [{}, {set.grip.rz = 'turn'}])");
      BOOST_CHECK(is_close(record.stages[0]["grip.rz"], 800 * 10 / bending_stiffness));
      BOOST_CHECK(is_close(record.stages[0]["grip.x"], -800 * 50 / bending_stiffness));
      BOOST_CHECK(is_close(record["grip.mz"], 1600));
      const auto bending = [&](const Vec3& at) {
        return model.uniaxial(1600 * steel_modulus / bending_stiffness * (at[0] - 2));
      };
      BOOST_CHECK(is_near(record.last().stress_error(bending), 0, 1e-6));
    });
  }
}

BOOST_AUTO_TEST_CASE(grip_loads_act_at_the_reference_point) {
  for (const char* flexible : {"false", "true"}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_bar(model);
      const Record record = model.solve(clamped + R"(
        [[rigid]]
        on = 'bar_ymax'
        at = [7, 12`, -3`]
        fx = 3
        fy = -5
        mz = 11
        `fz = 2
        mx = 0
        my = 13`
        flexible = )" + flexible);
      const Vec3 moment = cross({7, 12, -3}, {3, -5, 2}) + Vec3{0, 13, 11};
      BOOST_CHECK(is_close(record["base.fx"], -3));
      BOOST_CHECK(is_close(record["base.mz"], -moment[2]));
      BOOST_CHECK(is_near(record["base.mx"], model.is_3d() ? -moment[0] : 0, 1e-7));
      BOOST_CHECK(is_near(record["base.my"], model.is_3d() ? -moment[1] : 0, 1e-7));
    });
  }
}

BOOST_AUTO_TEST_CASE(flexible_grips_let_their_faces_widen, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.parameters["poisson"] = 0.3;
    const double stiffness = make_bar(model);
    const Record record = model.solve(R"(
      rigid = [{name = 'foot', on = 'bar_ymin', flexible = true},
               {name = 'head', on = 'bar_ymax', flexible = true, y = 0.01}])");
    BOOST_CHECK(is_close(record["head.fy"], 0.01 * stiffness));
    BOOST_CHECK(is_close(record["foot.fy"], -0.01 * stiffness));
    BOOST_CHECK(
        is_near(record.last().stress_error(model.uniaxial(model.modulus() / 1e3)), 0, 1e-6));
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

BOOST_AUTO_TEST_CASE(one_node_is_a_hinge) {
  for (const std::string option : {"", ", mz = 0", ", flexible = true"}) {
    BOOST_TEST_INFO_SCOPE(option);
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_bar(model);
      const Record record = model.solve(R"(
        group = [{name = 'pin', kind = 'points', where = 'x + y + abs(z`-1`) < 0.01'},
                 {name = 'prop', kind = 'points', where = 'x > 3.99 && y < 0.01'}]
        support = [{name = 'prop', on = 'prop', y = 0`, z = 0`}]
        load = [{on = 'bar_ymax', force = [2, -30`, 0`]}]
        rigid = [{name = 'hinge', on = 'pin')" +
                                        option + "}]");
      BOOST_CHECK(is_close(record["prop.fy"], 20));
      BOOST_CHECK(is_close(record["hinge.fy"], 10));
      BOOST_CHECK(is_close(record["hinge.fx"], -2));
      BOOST_CHECK(is_near(record["hinge.mz"], 0, 1e-8));
      if (option == ", mz = 0") {
        BOOST_CHECK(mentions(record.warnings(), "\"hinge\""));
      } else {
        BOOST_CHECK_EQUAL(record.warnings(), "");
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(a_rigid_body_turns_about_its_centroid) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_prism("bar", {2, 2, 1}, [](const Vec3& unit) {
      return Vec3{6 * unit[0], unit[1] * (3 + 3 * unit[0]), 0};
    });
    const Record record = model.solve(R"(
      rigid = [{name = 'all', on = 'bar', rz = 1e-3}]
      load = [{gravity = [0, -1`, 0`]}])");
    const auto lift = [](const Vec3& at) { return 1e-3 * (at[0] - 10.0 / 3); };
    BOOST_CHECK(is_near(record.last().displacement_error(1, lift), 0, 1e-14));
    BOOST_CHECK(is_close(record["all.fy"], 2 * 27 * depth));
    BOOST_CHECK(is_near(record["all.mz"], 0, 1e-8));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
