// Rigid shapes, ties, gaps and the forms that a contact's sides may take.

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string clamped = "support = [{name = 'base', on = 'low_ymin', x = 0, y = 0`, z = 0`}]\n";

void make_stack(Specimen& model, double gap = 0) {
  model.add_box("low", {3, 2, 1}, {0, -5}, {10, 0});
  model.add_box("top", {4, 2, 2}, {0, gap}, {10, 5 + gap});
}

/// Lamé's pressure between two rings of radii 5, 10 and 20, of one material with ν = 0.
double fit_pressure(double interference) {
  return steel_modulus * interference / 10 * (400 - 100) * (100 - 25) / (2 * 100 * (400 - 25));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rigid_shapes)

BOOST_AUTO_TEST_CASE(plane_under_force_finds_the_body, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("low", {3, 2, 2}, {0, -5}, {10, 0});
    model.parameters["force"] = 10 * model.area(0, 10);
    const Record record = model.solve(clamped + R"(
      rigid = [{name = 'lid', shape = 'plane', at = [0, 0.3`, 0`], normal = [0, -2`, 0`], fy = '-force'}]
      contact = [{name = 'seat', between = ['lid', 'low'], friction = 0.2}]
      step = [{increments = 2}, {increments = 1, set.lid.y = 'hold'}, {increments = 1, set.lid.y = 0}])");
    for (const Stage& stage : {record.stages[0], record.stages[1]}) {
      BOOST_CHECK(is_near(stage.pressure_error(10), 0, 1e-7));
      BOOST_CHECK(is_close(stage["lid.y"], -0.3 - 50 / steel_modulus));
      BOOST_CHECK(is_close(stage["lid.fy"], -10 * model.area(0, 10)));
      BOOST_CHECK(is_close(stage["seat.fy"], 10 * model.area(0, 10)));
    }
    BOOST_CHECK(is_near(record["lid.fy"], 0, 1e-8));
    BOOST_CHECK(is_close(record.last().points().front().gap, 0.3));
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

BOOST_AUTO_TEST_CASE(plane_that_may_tilt_passes_its_force_through_its_reference_point) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {6, 2, 1}, {0, -5}, {10, 0});
    const Record record = model.solve(clamped + R"(
      rigid = [{name = 'lid', shape = 'plane', at = [8, 0`, 1`], normal = [0, -1`, 0`], fy = -100, mz = 0}]
      contact = [{name = 'seat', between = ['low_ymax', 'lid']}])");
    BOOST_CHECK(is_close(record["base.mz"], 800));
    BOOST_CHECK(is_close(record["seat.mz"], -800));
    BOOST_CHECK_LT(record["lid.rz"], 0);
    BOOST_CHECK_LT(record["seat.area"], 10 * depth);
  });
}

// Hertz, with ν = 0: a = (3 P R / 4 E)^(1/3) under a sphere, and (4 P R / π E)^(1/2) under a
// cylinder. The loads make it 1.
BOOST_AUTO_TEST_CASE(round_indenters_under_force_give_the_hertz_pressure, *label("parallel")) {
  const Specimens specimens{{"plane_strain", Shape::quad4},
                            {"plane_stress", Shape::tri6},
                            {"axisymmetric", Shape::quad4},
                            {"axisymmetric", Shape::quad9},
                            {"3d", Shape::hex8}};
  for_each(specimens, [](Specimen& model) {
    const auto graded = [](double unit) { return 2 * unit + 18 * std::pow(unit, 6); };
    model.add_prism("low", {24, 14, 1}, [&](const Vec3& unit) {
      return Vec3{graded(unit[0]), -graded(1 - unit[1]), 0};
    });
    const bool sphere = model.kind == "axisymmetric";
    const double force = steel_modulus / 100 * (sphere ? 4.0 / 3 : pi / 4 * depth / 2);
    model.parameters["force"] = force;
    const Record record = model.solve(fmt::format(R"(
      support = [{{name = 'base', on = 'low_ymin', y = 0`, z = 0`}}, {{on = 'low_xmin', x = 0}}]
      contact = [{{name = 'tip', between = ['low_ymax', 'tool']}}]
      [[rigid]]
      name = 'tool'
      shape = '{}'
      at = [0, 100.1`, 0`]
      `axis = [0, 0, 1]`
      radius = 100
      fy = '-force')",
                                                  sphere ? "sphere" : "cylinder"));
    BOOST_CHECK(is_close(record["base.fy"], force));
    BOOST_CHECK(
        is_close(record["tip.max_pressure"], steel_modulus / 100 * (sphere ? 2 / pi : 0.5), 0.03));
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

BOOST_AUTO_TEST_CASE(sphere_is_dragged_with_the_friction_force) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {4, 2, 4}, {-1, -1}, {1, 0});
    const Record record = model.solve(clamped + R"(
      rigid = [{name = 'ball', shape = 'sphere', at = [0, 1e3`, 1`], radius = 999.99, fy = -300}]
      contact = [{name = 'tip', between = ['ball', 'low'], friction = 0.2}]
      step = [{increments = 2}, {increments = 4, set.ball.x = 0.02}])");
    BOOST_CHECK(is_close(record["base.fy"], 300));
    BOOST_CHECK(is_close(record["ball.fx"], -record["base.fx"]));
    BOOST_CHECK(is_close(record["ball.fx"], 60, 2e-3));  // the normals tilt by up to 1e-3
    BOOST_CHECK(is_close(record["ball.mz"], 60 * 1e3, 2e-3));
  });
}

BOOST_AUTO_TEST_CASE(plane_along_the_axis_is_a_rigid_shaft) {
  for_each({{"axisymmetric", Shape::quad4}, {"axisymmetric", Shape::tri6}}, [](Specimen& model) {
    model.add_box("ring", {10, 2, 1}, {10, 0}, {15, 1});
    const Record record = model.solve(R"(
      support = [{on = 'ring_ymin', y = 0}]
      rigid = [{name = 'pin', shape = 'plane', at = [0, 0], normal = [1, 0]}]
      contact = [{name = 'fit', between = ['ring', 'pin'], gap = -0.01}])");
    const double pressure = steel_modulus * 1e-3 * (225 - 100) / (225 + 100);
    BOOST_CHECK(is_close(record["fit.normal_force"], pressure * 20 * pi, 2e-3));
  });
}

BOOST_AUTO_TEST_CASE(rigid_pin_widens_a_ring) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_quarter_ring("ring", {6, 12, 1}, 10, 15);
    const Record record = model.solve(R"(
      support = [{on = ['ring_ymin', 'ring_ymax'`, 'ring_zmin'`], normal = 0}]
      rigid = [{name = 'pin', shape = 'cylinder', at = [0, 0`, 7`], radius = 10.01`, axis = [0, 0, -1]`}]
      contact = [{name = 'fit', between = ['ring', 'pin']}])");
    const double pressure = steel_modulus * 1e-3 * (225 - 100) / (225 + 100);
    BOOST_CHECK(is_close(record["fit.normal_force"], pressure * 5 * pi * depth, 5e-3));
    BOOST_CHECK(is_near(record.last().pressure_error(pressure), 0, 0.025 * pressure));
    BOOST_CHECK_EQUAL(record.warnings(), "");
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(ties_and_gaps)

BOOST_AUTO_TEST_CASE(tie_carries_tension_even_across_a_small_gap, *label("parallel")) {
  for (const double gap : {0.0, 0.01, -0.01}) {
    for_each(every_kind(), [&](Specimen& model) {
      make_stack(model, gap);
      model.parameters["poisson"] = 0.3;
      const Record record = model.solve(R"(
        support = [{on = 'low_ymin', y = 0}, {on = ['low_xmin', 'top_xmin'], x = 0}
                   `, {on = ['low_zmin', 'top_zmin'], z = 0}`]
        load = [{on = 'top_ymax', pressure = -10}]
        contact = [{name = 'glue', between = ['top', 'low'], tied = true}])");
      BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(10)), 0, 1e-7));
      BOOST_CHECK(is_near(record.last().pressure_error(-10), 0, 1e-7));
      BOOST_CHECK(is_near(record["glue.max_slip"], 0, 1e-12));
      BOOST_CHECK_EQUAL(record.warnings(), "");
    });
  }
}

BOOST_AUTO_TEST_CASE(tie_carries_shear_and_moment) {
  for (const double gap : {0.0, 0.1}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_stack(model, gap);
      const Record record = model.solve(clamped + R"(
        load = [{on = 'top_ymax', force = [7, 3`, 2`]}]
        contact = [{name = 'glue', between = ['low_ymax', 'top_ymin'], tied = true}])");
      BOOST_CHECK(is_close(record["glue.fx"], 7));
      BOOST_CHECK(is_close(record["glue.fy"], 3));
      BOOST_CHECK(is_close(record["glue.mz"], 15 - 7 * (5 + gap)));
      // Both sides take the same force, so across a gap the moment misses that lever.
      BOOST_CHECK(is_near(record["base.mz"], -record["glue.mz"], 7 * gap + 1e-7));
    });
  }
}

BOOST_AUTO_TEST_CASE(tie_to_a_rigid_plane_is_a_clamp) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("top", {3, 2, 2}, {0, 0}, {10, 5});
    const Record record = model.solve(R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      load = [{on = 'top_ymax', pressure = -10}]
      contact = [{between = ['top', 'floor'], tied = true}])");
    BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(10)), 0, 1e-7));
    BOOST_CHECK(is_close(record["floor.fy"], -10 * model.area(0, 10)));
  });
}

BOOST_AUTO_TEST_CASE(gap_replaces_the_meshed_one, *label("parallel")) {
  for (const double meshed : {0.0, 0.2, -0.1}) {
    for_each(every_kind(), [&](Specimen& model) {
      make_stack(model, meshed);
      const Record record = model.solve(R"(
        support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`},
                   {name = 'lid', on = 'top_ymax', x = 0, y = -0.01`, z = 0`}]
        contact = [{name = 'fit', between = ['top', 'low'], gap = 0.03}]
        step = [{}, {set.lid.y = -0.04}, {increments = 2, set.lid.y = 0, set.fit.gap = -0.02}])");
      BOOST_CHECK(is_close(record.stages[0].points().front().gap, 0.02));
      BOOST_CHECK_EQUAL(record.stages[0]["fit.area"], 0);
      BOOST_CHECK(is_near(record.stages[1].pressure_error(210), 0, 1e-6));
      BOOST_CHECK(is_near(record.stages[2].pressure_error(420), 0, 1e-6));
    });
  }
}

// A wedge of interference tilts a block that is free to turn, and strains nothing.
BOOST_AUTO_TEST_CASE(gap_may_vary_with_position) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_stack(model);
    const Record record = model.solve(clamped + R"(
      load = [{on = 'top_ymax', pressure = 10}]
      contact = [{between = ['top_ymin', 'low_ymax'], gap = '-1e-3 * x'}]
      probe = [{name = 'left', at = [0, 0`, 1`], in = 'top'}, {name = 'right', at = [10, 0`, 1`], in = 'top'},
               {name = 'below', at = [10, 0`, 1`], in = 'low'}])");
    BOOST_CHECK(is_near(record.last().pressure_error(10), 0, 1e-7));
    BOOST_CHECK(is_close(record["right.uy"] - record["left.uy"], 0.01));
    BOOST_CHECK(is_close(record["right.uy"] - record["below.uy"], 0.01));
  });
}

BOOST_AUTO_TEST_CASE(friction_may_vary_with_position_and_change_between_steps) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("top", {4, 1, 1}, {0, 0}, {10, 1});
    const std::string tables = R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
               {name = 'grip', on = 'top_ymax', fy = -100}]
      contact = [{name = 'seat', between = ['top_ymin', 'floor'], friction = 0.1}]
      step = [{increments = 1}, {increments = 3, set.grip.x = 0.1},
              {increments = 3, set.grip.x = 0.2, set.seat.friction = 0.4},
              {increments = 3, set.grip.x = 0.3, set.seat.friction = )";
    const Record record = model.solve(tables + "'0.05 * x'}]");
    BOOST_CHECK(is_close(record.rows[3]["grip.fx"], 10, 1e-6));
    BOOST_CHECK(is_close(record.rows[4]["grip.fx"], 40, 1e-6));
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_near(norm(point.shear), 0.05 * point.position[0] * point.pressure, 1e-8));
    BOOST_CHECK(mentions(model.refusal(tables + "'0.3 - 0.05 * x'}]"), "cannot be negative"));
  });
}

BOOST_AUTO_TEST_CASE(shrink_fit_of_two_rings_has_lames_pressure) {
  const auto check = [](Specimen& model, double overlap, const std::string& option) {
    model.add_quarter_ring("shaft", {4, 21, 1}, 5, 10 + overlap);
    model.add_quarter_ring("hub", {5, 17, 1}, 10, 20);
    const Record record = model.solve(R"(
      support = [{on = ['shaft_ymin', 'hub_ymin'], y = 0}, {on = ['shaft_ymax', 'hub_ymax'], x = 0}
                 `, {on = ['shaft_zmin', 'hub_zmin', 'shaft_zmax', 'hub_zmax'], z = 0}`]
      step = [{increments = 1}]
      contact = [{name = 'fit', between = ['shaft', 'hub'])" +
                                      option + "}]");
    BOOST_CHECK(
        is_close(record["fit.normal_force"] / record["fit.area"], fit_pressure(0.02), 0.01));
    BOOST_CHECK(
        is_near(record.last().pressure_error(fit_pressure(0.02)), 0, 0.025 * fit_pressure(0.02)));
    BOOST_CHECK_EQUAL(record.warnings(), "");
  };
  for_each(plane_and_3d(), [&](Specimen& model) { check(model, 0, ", gap = -0.02"); });
  for_each(second_order(), [&](Specimen& model) { check(model, 0.02, ""); });
}

BOOST_AUTO_TEST_CASE(axisymmetric_shrink_fit_holds_up_to_its_friction) {
  for_each({{"axisymmetric", Shape::quad4}, {"axisymmetric", Shape::tri6}}, [](Specimen& model) {
    model.add_box("shaft", {8, 4, 1}, {5, 0}, {10.02, 1});
    model.add_box("hub", {12, 3, 1}, {10, 0}, {20, 1});
    const Record record = model.solve(R"(
      support = [{on = 'hub_ymin', y = 0}, {name = 'ram', on = 'shaft_ymin', y = 0}]
      contact = [{name = 'fit', between = ['shaft_xmax', 'hub_xmin'], friction = 0.1}]
      step = [{increments = 1}, {increments = 2, set.ram.y = 0.02}])");
    BOOST_CHECK(
        is_near(record.stages[0].pressure_error(fit_pressure(0.02)), 0, 0.01 * fit_pressure(0.02)));
    BOOST_CHECK(is_close(record["ram.fy"], 0.1 * record["fit.normal_force"]));
    BOOST_CHECK(is_close(record["ram.fy"], 0.1 * fit_pressure(0.02) * 20 * pi, 0.01));
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(sides)

BOOST_AUTO_TEST_CASE(thin_sheets_touch_only_with_their_near_faces, *label("parallel")) {
  for (const double gap : {0.0, 0.2, -0.01}) {
    for (const std::string contacts :
         {"{between = ['a', 'b']}, {between = ['b', 'c']}", "{between = [['a', 'c'], 'b']}",
          "{between = ['a', 'b']}, {between = ['b', 'c']}, {between = ['a', 'floor']}"}) {
      BOOST_TEST_INFO_SCOPE("gap " << gap << ", " << contacts);
      for_each(every_kind(), [&](Specimen& model) {
        for (int i = 0; i < 3; ++i) {
          const double bottom = i * (0.05 + gap);
          model.add_box({"abc"[i]}, {3 + i, 1, 1}, {0, bottom}, {4, bottom + 0.05});
        }
        const Record record = model.solve(R"(
          rigid = [{name = 'floor', shape = 'plane', at = [0, -1`, 0`], normal = [0, 1`, 0`]}]
          support = [{on = 'a_ymin', y = 0}, {on = ['a_xmin', 'b_xmin', 'c_xmin'], x = 0`, z = 0`}]
          load = [{on = 'c_ymax', pressure = 10}]
          contact = [)" + contacts + "]");
        BOOST_CHECK(is_near(record.last().stress_error(model.uniaxial(-10)), 0, 1e-5));
        BOOST_CHECK(is_near(record.last().pressure_error(10), 0, 1e-5));
      });
    }
  }
}

// The leaves bear at their tips, and bend as so many beams. Friction there adds a moment of μ t
// times the force to each face: against the load as that rises, and with it as it falls.
BOOST_AUTO_TEST_CASE(thin_leaves_bend_and_come_back_in_few_iterations, *label("parallel")) {
  for_each({{"3d", Shape::hex8}}, [](Specimen& model) {
    constexpr int leaves = 6;
    std::string contacts;
    for (int i = 0; i < leaves; ++i) {
      const std::string name = "s" + std::to_string(i);
      model.add_box(name, {20 + i % 3, 1, 2 + i % 2}, {0, 0.2 * i}, {50, 0.2 * (i + 1)});
      if (i > 0)
        contacts += "{between = ['s" + std::to_string(i - 1) + "_ymax', '" + name +
                    "_ymin'], friction = 0.3},";
    }
    const Record record = model.solve(R"(
      group = [{name = 'root', where = 'x < 1e-6'}]
      support = [{on = 'root', x = 0, y = 0, z = 0}]
      load = [{name = 'tip', on = 's5_xmax', force = [0, -0.01, 0]}]
      probe = [{name = 'end', at = [50, 1.1, 1]}]
      step = [{name = 'bend'}, {name = 'back', set.tip.force = [0, -0.001, 0]}]
      contact = [)" + contacts + "]");
    const double compliance = 4 * std::pow(50 / 0.2, 3) / (steel_modulus * depth * leaves);
    const double by_friction = 1.5 * 0.3 * 0.2 * (leaves - 1) / 2 / 50;
    BOOST_CHECK(is_close(record.stages[0]["end.uy"], -0.01 * compliance * (1 - by_friction), 3e-3));
    BOOST_CHECK(is_close(record["end.uy"], -0.001 * compliance * (1 + by_friction), 3e-3));
    BOOST_CHECK_LE(record.outcome.newton_iterations, 300);
  });
}

BOOST_AUTO_TEST_CASE(sharp_punch_loads_only_what_it_covers) {
  for (const std::string side : {"punch", "low"}) {
    BOOST_TEST_INFO_SCOPE("points on " << side);
    for_each(every_kind(), [&](Specimen& model) {
      model.add_box("low", {12, 3, 1}, {0, -5}, {10, 0});
      model.add_box("punch", {3, 2, 1}, {0, 0}, {3.6, 3});
      const Record record = model.solve(R"(
        material = [{on = 'low', young = 1e3, poisson = 0.3}, {on = 'punch', young = 1e6, poisson = 0.3}]
        support = [{name = 'base', on = 'low_ymin', y = 0}, {on = ['low_xmin', 'punch_xmin'], x = 0}
                   `, {on = ['low_zmin', 'punch_zmin'], z = 0}`]
        rigid = [{on = 'punch_ymax', fy = -100}]
        step = [{increments = 2}]
        contact = [{name = 'tip', between = ['punch', 'low'], friction = 0.2, points_on = ')" +
                                        side + "'}]");
      BOOST_CHECK(is_close(record["base.fy"], 100));
      BOOST_CHECK(is_close(record["tip.normal_force"], 100));
      BOOST_CHECK(is_close(record["tip.area"], model.area(0, 3.6)));
      for (const PointResult& point : record.last().points()) {
        BOOST_CHECK(is_close(point.normal[1], 1));
        if (point.pressure == record["tip.max_pressure"]) BOOST_CHECK_GT(point.position[0], 2.9);
      }
      BOOST_CHECK_EQUAL(record.warnings(), "");
    });
  }
}

BOOST_AUTO_TEST_CASE(fine_stiff_side_does_not_lock_a_coarse_soft_one) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {3, 2, 1}, {0, -5}, {10, 0});
    model.add_box("top", {14, 2, 2}, {0, 0}, {10, 5});
    const Record record = model.solve(clamped + R"(
      material = [{on = 'low', young = 1e2, poisson = 0}, {on = 'top', young = 1e6, poisson = 0}]
      load = [{on = 'top_ymax', pressure = '1 + 0.1 * x'}]
      contact = [{name = 'seat', between = ['top', 'low']}])");
    BOOST_CHECK_EQUAL(record.overview.contacts[0].points_on, "low");
    BOOST_CHECK(is_close(record["seat.area"], 10 * depth));
  });
}

// A turned block cuts slivers of all sizes out of the faces below it.
BOOST_AUTO_TEST_CASE(slivers_carry_no_wild_pressure) {
  for (const double angle : {1e-7, 1e-3, 0.3, pi / 4}) {
    for (const char* side : {"top", "low"}) {
      BOOST_TEST_INFO_SCOPE("angle " << angle << ", points on " << side);
      for_each(
          {{"3d", Shape::hex8}, {"3d", Shape::tet10}, {"3d", Shape::hex20}}, [&](Specimen& model) {
            add_block(model.mesh, "low", model.shape, {4, 1, 4}, box_map({-2, -1, -2}, {2, 0, 2}));
            add_block(model.mesh, "top", model.shape, {2, 1, 2}, [&](const Vec3& unit) {
              const Vec3 along{std::cos(angle), 0, std::sin(angle)};
              const Vec3 up = Vec3::axis(1);
              return (2 * unit[0] - 1) * along + unit[1] * up +
                     (2 * unit[2] - 1) * cross(along, up);
            });
            const Record record = model.solve(clamped + R"(
          load = [{on = 'top_ymax', pressure = 10}]
          contact = [{name = 'seat', between = ['top', 'low'], points_on = ')" +
                                              side + "'}]");
            BOOST_CHECK(is_close(record["base.fy"], 40));
            BOOST_CHECK(is_near(record["base.mz"], 0, 1e-6));
            BOOST_CHECK_LT(record["seat.max_pressure"], 50);
          });
    }
  }
}

BOOST_AUTO_TEST_CASE(cube_stands_on_its_corner) {
  for_each({{"3d", Shape::hex8}, {"3d", Shape::tet10}}, [](Specimen& model) {
    add_block(model.mesh, "low", model.shape, {5, 1, 5}, box_map({-0.7, -1, -0.8}, {1, 0, 1}));
    const Mat3 axes = frame_from(normalized({1, 1, 1}));
    add_block(model.mesh, "cube", model.shape, {2, 2, 2}, [&](const Vec3& unit) {
      const Vec3 turned = axes * (2 * unit);
      return Vec3{turned[2], turned[0] + 0.01, turned[1]};
    });
    const Record record = model.solve(clamped + R"(
      rigid = [{name = 'grip', on = 'cube_ymax', fy = -10}]
      contact = [{name = 'tip', between = ['low', 'cube'], friction = 0.1}]
      step = [{increments = 1}, {increments = 2, set.grip.x = 0.05}])");
    BOOST_CHECK(is_near(record["grip.y"], -0.011, 0.001));
    BOOST_CHECK(is_close(record["grip.fx"], 1, 1e-6));
    BOOST_CHECK(is_close(record["tip.normal_force"], 10));
  });
}

// The tip lies between two nodes of the flat, and must neither sink in nor be pushed sideways.
BOOST_AUTO_TEST_CASE(wedge_stands_on_its_tip) {
  for (const double slope : {0.4, 1.0, 3.0, 10.0}) {
    for (const int cells : {2, 9}) {
      BOOST_TEST_INFO_SCOPE("slope " << slope << ", " << cells << " cells on the flat");
      for_each(plane_and_3d(), [&](Specimen& model) {
        model.add_box("low", {cells, 2, 1}, {-1.3, -1}, {1.7, 0});
        model.add_prism("wedge", {4, 2, 1}, [&](const Vec3& unit) {
          const double x = 2 * unit[0] - 1;
          return Vec3{x, 0.01 + slope * std::abs(x) + (1 + slope) * unit[1], 0};
        });
        for (const char* flat : {"low", "floor"}) {
          const Record record = model.solve(clamped + R"(
            rigid = [{name = 'grip', on = 'wedge_ymax', fy = -10},
                     {name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
            contact = [{name = 'tip', between = ['wedge', ')" +
                                            flat + "']}]");
          BOOST_CHECK(is_close(record["tip.fy"], 10));
          BOOST_CHECK(is_near(record["grip.fx"], 0, 1e-6));
          BOOST_CHECK(is_near(record["tip.mz"], 0, 1e-4));
          BOOST_CHECK(is_near(record["grip.y"], -0.0105, 0.0005));
        }
      });
    }
  }
}

// Half a wedge, or a cone, whose side is larger and coarser than the flat's.
BOOST_AUTO_TEST_CASE(tip_on_a_symmetry_plane_is_pushed_straight_back) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("low", {8, 2, 1}, {0, -1}, {1, 0});
    model.add_prism("wedge", {3, 2, 1}, [](const Vec3& unit) {
      return Vec3{2 * unit[0], 2 * unit[0] + 3 * unit[1], 0};
    });
    const Record record = model.solve(R"(
      support = [{on = 'low_ymin', y = 0`, z = 0`}, {on = ['low_xmin', 'wedge_xmin'], x = 0}]
      rigid = [{on = 'wedge_ymax', fy = -10}]
      contact = [{name = 'tip', between = ['low_ymax', 'wedge_ymin']}])");
    BOOST_CHECK_EQUAL(record.overview.contacts[0].points_on, "wedge_ymin");
    BOOST_CHECK(is_close(record["tip.normal_force"], 10));
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_close(point.normal[1], -1));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
