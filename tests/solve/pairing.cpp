// Whatever comes to touch is paired, at any distance and with any gap.

#include <algorithm>

#include "meshed_cases.h"
#include "relay.h"

namespace stickslip::testing {
namespace {

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

/// A block 4 by 1 on a floor, and a roof as wide as the block 30 above it. Both are 1 thick.
void make_shaft(Specimen& model) {
  model.add_box("floor", {5, 1, 1}, {0, -1}, {4, 0});
  model.add_box("block", {6, 1, 2}, {0, 0}, {4, 1});
  model.add_box("roof", {3, 1, 1}, {0, 31}, {4, 32});
}

/// A pad whose sole is the parabola y = lift + x² / 2R, for x from 0 to 2, graded towards x = 0.
void add_pad(Specimen& model, double radius, double lift) {
  model.add_prism("pad", {24, 8, 1}, [=](const Vec3& unit) {
    const double x = unit[0] + std::pow(unit[0], 4);
    const double sole = x * x / (2 * radius);
    return Vec3{x, lift + sole + (3 - sole) * std::pow(unit[1], 3), 0};
  });
}

void add_flat(Specimen& model) {
  model.add_prism("flat", {20, 8, 1}, [](const Vec3& unit) {
    return Vec3{unit[0] + 2 * std::pow(unit[0], 4), -3 * std::pow(1 - unit[1], 3), 0};
  });
}

/// Hertz's peak pressure on the half of a line contact that carries `force`.
double hertz_pressure(double force, double modulus, double radius) {
  return std::sqrt(2 * force / depth * modulus / (pi * radius));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pairing)

BOOST_AUTO_TEST_CASE(a_far_wall_stops_a_block, *boost::unit_test::label("parallel")) {
  for (const std::string kinematics : {"small", "finite"}) {
    for_each(first_order, [&](Specimen& model) {
      BOOST_TEST_INFO_SCOPE(kinematics);
      make_shaft(model);
      const std::string text = "model.kinematics = '" + kinematics + R"('
        contact = [{between = ['block', ['floor', 'roof']]}]
        support = [{on = 'floor_ymin', x = 0, y = 0`, z = 0`}, {name = 'lid', on = 'roof_ymax', x = 0, y = 0`, z = 0`}]
        )";
      const double force = steel_modulus * 1e-3 / 2 * model.area(0, 4);
      const Record moved = model.solve(text + "rigid = [{on = 'block_ymin', y = 30.001}]");
      BOOST_CHECK(is_near(moved["lid.fy"], -force, 2e-3 * force));
      const Record pushed =
          model.solve(text + "rigid = [{name = 'grip', on = 'block_ymin', fy = 1000}]");
      BOOST_CHECK(is_near(pushed["lid.fy"], -1000, 1e-6));
      BOOST_CHECK(is_near(pushed["grip.y"], 30 + 1e-3 * 1000 / force, 1e-5));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_block_bounces_between_far_walls) {
  Specimen model("plane_strain", Shape::quad4);
  make_shaft(model);
  const Record record = model.run(R"(
    contact = [{between = ['block', ['floor', 'roof']]}]
    support = [{on = ['floor_ymin', 'roof_ymax'], x = 0, y = 0}]
    initial = [{on = 'block', velocity = [0, 1]}]
    probe = [{name = 'p', at = [2, 0.5]}]
    step = [{kind = 'dynamic', duration = 40, increments = 40}])");
  BOOST_REQUIRE(record.outcome.status == Status::converged);
  for (const HistoryRow& row : record.rows) BOOST_TEST(row["p.uy"] < 30.001);
  BOOST_TEST(record.rows[29]["p.uy"] > 29.9);
}

// Nothing of the step lies opposite the block as it is meshed.
BOOST_AUTO_TEST_CASE(a_block_is_set_down_elsewhere, *boost::unit_test::label("parallel")) {
  for (const std::string side : {"block_ymin", "tops"}) {
    for_each(first_order, [&](Specimen& model) {
      BOOST_TEST_INFO_SCOPE(side);
      model.add_box("floor", {5, 1, 1}, {0, -1}, {4, 0});
      model.add_box("step", {3, 1, 1}, {10, 1}, {14, 2});
      model.add_box("block", {6, 1, 2}, {0, 0}, {4, 1});
      const Record record = check_relay(model, {R"(
        group = [{name = 'tops', of = ['floor', 'step'], where = 'abs(abs(y - 1) - 1) < 0.01'}]
        contact = [{name = 'c', between = ['block_ymin', 'tops'], friction = 0.1, points_on = ')" +
                                                side + R"('}]
        support = [{name = 'old', on = 'floor_ymin', x = 0, y = 0`, z = 0`}, {name = 'new', on = 'step_ymin', x = 0, y = 0`, z = 0`}]
        rigid = [{name = 'grip', on = 'block_ymax', y = -1e-3, x = 0.01}]
        step = [{increments = 1}, {increments = 1, set.grip.y = 5}, {increments = 1, set.grip.x = 10},
                {increments = 1, set.grip.y = 1.999, set.c.friction = 0}, {increments = 2, set.grip.y = 1.998},
                {increments = 1, set.grip.y = 5}, {increments = 1, set.grip.x = 0},
                {increments = 1, set.grip.y = -1e-3}])"});
      const double force = steel_modulus * 1e-3 / 2 * model.area(0, 4);
      BOOST_CHECK(is_near(record.stages[3]["new.fy"], force, 1e-8 * force));
      BOOST_CHECK(is_near(record.stages[3]["old.fy"], 0, 1e-8 * force));
      BOOST_CHECK(is_near(record.stages[4]["c.max_pressure"], 2 * force / model.area(0, 4), 1e-5));
      BOOST_CHECK(is_near(record["old.fy"], force, 1e-8 * force));
      BOOST_TEST(record.stages[0]["c.dissipation"] > 0);
      for (const Stage& stage : record.stages)
        BOOST_CHECK(is_near(stage["c.dissipation"], stage["energy.friction"], 1e-10));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_block_falls_past_the_end_of_its_floor) {
  for_each(first_order, [](Specimen& model) {
    make_shaft(model);
    const Record record = model.run(R"(
      contact = [{name = 'c', between = ['block', 'floor']}]
      support = [{on = ['floor_ymin', 'roof'], x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'grip', on = 'block_ymax', y = 1}]
      step = [{}, {set.grip.x = 6}, {set.grip.y = -0.5}])");
    BOOST_CHECK(is_near(record["grip.y"], -0.5, 1e-12));
    BOOST_CHECK(is_near(record["grip.fy"], 0, 1e-6));
  });
}

// Paired as meshed, the ledge would crush the block in the one increment.
BOOST_AUTO_TEST_CASE(a_block_clears_a_ledge_in_one_increment) {
  for (const std::string steps : {"{set.s.x = 6}, {set.s.y = -33.001, increments = 1}",
                                  "{set.s.x = 60, set.s.y = -33.001, increments = 1}"}) {
    for_each(first_order, [&](Specimen& model) {
      BOOST_TEST_INFO_SCOPE(steps);
      model.add_box("block", {6, 1, 2}, {0, 3}, {4, 4});
      model.add_box("ledge", {3, 1, 1}, {0, -1}, {4, 0});
      model.add_box("floor", {7, 1, 1}, {0, -31}, {70, -30});
      const Record record = model.solve(R"(
        contact = [{name = 'c', between = ['block', ['ledge', 'floor']], friction = 0.3}]
        support = [{on = ['ledge', 'floor'], x = 0, y = 0`, z = 0`},
                   {name = 's', on = 'block_ymax', x = 0, y = 0`, z = 0`}]
        step = [)" + steps + "]");
      const double force = steel_modulus * 1e-3 * model.area(0, 4);
      BOOST_CHECK(is_near(record["c.fy"], force, 0.02 * force));
    });
  }
}

// The edges of the sole lie within faces of the flat.
BOOST_AUTO_TEST_CASE(a_chamfer_makes_no_overlap) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("flat", {11, 1, 1}, {-3, -1}, {3, 0});
    model.add_prism("pad", {4, 1, 1}, [](const Vec3& unit) {
      const double x = 4 * unit[0] - 2;
      return Vec3{x, 0.001 + std::max(0.0, std::abs(x) - 1) * (1 - unit[1]) + 2 * unit[1], 0};
    });
    const Record record = model.run(R"(
      contact = [{name = 'c', between = ['pad', 'flat'], points_on = 'flat'}]
      support = [{on = ['flat_ymin', 'pad_ymax'], x = 0, y = 0`, z = 0`}])");
    BOOST_CHECK(is_near(record.overview.contacts[0].least_gap, 0.001, 1e-9));
    BOOST_CHECK_EQUAL(record["c.fy"], 0);
  });
}

// The guide is at 45 degrees, so that no face of the one lies opposite a face of the other.
BOOST_AUTO_TEST_CASE(a_force_drives_a_block_to_a_stop_that_it_does_not_face) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("block", {4, 1, 1}, {0, 0}, {2, 1});
  model.add_box("stop", {4, 1, 1}, {9, 11}, {13, 12});
  model.add_prism("rail", {1, 1, 1}, [](const Vec3& unit) {
    return Vec3{-3 + unit[0] - unit[1], -3 + unit[0] + unit[1], 0};
  });
  const Record record = model.solve(R"(
    contact = [{between = ['block', 'stop']}, {between = ['rail_ymax', 'guide']}]
    support = [{name = 'lid', on = 'stop_ymax', x = 0, y = 0}]
    rigid = [{name = 'grip', on = ['block_ymin', 'rail_ymin'], fx = -100, fy = 500},
             {name = 'guide', shape = 'plane', at = [-4, -2], normal = [1, -1]}])");
  BOOST_CHECK(is_near(record["lid.fy"], -400, 1e-6));
  BOOST_CHECK(is_near(record["grip.x"], 10, 1e-2));
}

BOOST_AUTO_TEST_CASE(a_pad_that_comes_from_afar_gives_hertz_pressure,
                     *boost::unit_test::label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    add_pad(model, 20, 15);
    add_flat(model);
    const Record record = model.solve(R"(
      contact = [{name = 'c', between = ['pad', 'flat'], points_on = 'pad'}]
      support = [{on = 'flat_ymin', x = 0, y = 0`, z = 0`}, {on = ['flat_xmin', 'pad_xmin'], x = 0}]
      rigid = [{on = 'pad_ymax', fy = -1000}])");
    const double peak = hertz_pressure(1000, steel_modulus / 2, 20);
    BOOST_CHECK(is_near(record["c.max_pressure"], peak, 0.02 * peak));
  });
}

BOOST_AUTO_TEST_CASE(a_rigid_cylinder_from_afar_keeps_its_radius) {
  for_each(first_order, [](Specimen& model) {
    add_flat(model);
    const Record record = model.solve(R"(
      contact = [{name = 'c', between = ['flat_ymax', 'tool']}]
      support = [{on = 'flat_ymin', x = 0, y = 0`, z = 0`}, {on = 'flat_xmin', x = 0}]
      rigid = [{name = 'tool', shape = 'cylinder', at = [0, 50`, 0`], `axis = [0, 0, 1], `radius = 20, fy = -2000}])");
    const double peak = hertz_pressure(2000, steel_modulus, 20);
    BOOST_CHECK(is_near(record["c.max_pressure"], peak, 0.02 * peak));
  });
}

// A pin of radius 5 starts in the middle of a bore of radius 10, which makes a relative radius
// of 10.
BOOST_AUTO_TEST_CASE(a_pin_in_a_wide_bore_gives_hertz_pressure) {
  Specimen model("plane_strain", Shape::quad8);
  const auto add_arc = [&](const std::string& name, int cells, double face, double back) {
    model.add_prism(name, {cells, 7, 1}, [=](const Vec3& unit) {
      const double angle = (0.6 * unit[0] + 2 * std::pow(unit[0], 4)) / face;
      return (face + (back - face) * std::pow(unit[1], 2) * (0.3 + 0.7 * unit[1])) *
             Vec3{std::sin(angle), -std::cos(angle), 0};
    });
  };
  add_arc("pin", 14, 5, 2.5);
  add_arc("bore", 12, 10, 13);
  const Record record = model.solve(R"(
    contact = [{name = 'c', between = ['pin_ymin', 'bore_ymin']}]
    support = [{on = 'bore_ymax', x = 0, y = 0}, {on = ['bore_xmin', 'pin_xmin'], x = 0}]
    rigid = [{on = 'pin_ymax', fy = -400}])");
  const double peak = hertz_pressure(400, steel_modulus / 2, 10);
  BOOST_CHECK(is_near(record["c.max_pressure"], peak, 0.03 * peak));
}

BOOST_AUTO_TEST_CASE(a_gap_between_whole_bodies_acts_on_the_whole_contact,
                     *boost::unit_test::label("parallel")) {
  for (const std::string kinematics : {"small", "finite"}) {
    Specimen model("plane_strain", Shape::quad4);
    add_pad(model, 5, 0);
    add_flat(model);
    const Record record = model.solve("model.kinematics = '" + kinematics + R"('
      contact = [{name = 'c', between = ['pad', 'flat'], gap = 'x^2 / 400'}]
      support = [{on = 'flat_ymin', x = 0, y = 0}, {on = ['flat_xmin', 'pad_xmin'], x = 0}]
      rigid = [{on = 'pad_ymax', fy = -200}]
      step = [{increments = 1}])");
    const double peak = hertz_pressure(200, steel_modulus / 2, 200);
    BOOST_CHECK(is_near(record["c.max_pressure"], peak, 0.03 * peak));
  }
}

BOOST_AUTO_TEST_CASE(a_gap_leaves_far_faces_as_they_are_meshed) {
  for_each(first_order, [](Specimen& model) {
    make_shaft(model);
    const Record record = model.solve(R"(
      contact = [{between = ['block', ['floor', 'roof']], gap = -1e-3}]
      support = [{name = 'base', on = 'floor_ymin', x = 0, y = 0`, z = 0`}, {name = 'lid', on = 'roof_ymax', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'grip', on = 'block', y = 0}]
      step = [{}, {set.grip.y = 30.002}])");
    const double force = steel_modulus * 1e-3 * model.area(0, 4);
    BOOST_CHECK(is_near(record.stages[0]["base.fy"], force, 1e-8 * force));
    BOOST_CHECK(is_near(record.stages[0]["lid.fy"], 0, 1e-8 * force));
    BOOST_CHECK(is_near(record["lid.fy"], -2 * force, 1e-8 * force));
  });
}

// The block's middle face is half over each level.
BOOST_AUTO_TEST_CASE(no_pressure_lies_over_a_hole_or_a_step, *boost::unit_test::label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("high", {7, 1, 3}, {0, -2}, {2.6, 0});
    model.add_box("low", {2, 1, 1}, {2.6, -3}, {6, -2});
    model.add_box("block", {5, 1, 2}, {0, 0}, {5, 1});
    const Record record = model.solve(R"(
      contact = [{name = 'c', between = ['block', ['high', 'low']], points_on = 'block'}]
      support = [{on = ['high_ymin', 'low_ymin'], x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'grip', on = 'block', y = -1e-3}])");
    const double pressure = steel_modulus * 1e-3 / 2;
    BOOST_CHECK(is_near(record["c.normal_force"], pressure * model.area(0, 2.6), 1e-6));
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_near(point.pressure, point.position[0] < 2.6 ? pressure : 0, 1e-6 * pressure));
  });
}

BOOST_AUTO_TEST_CASE(a_model_with_pore_fluid_stops_rather_than_miss_a_touch) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("step", {3, 1, 1}, {10, -1}, {14, 0});
  model.add_box("block", {6, 1, 2}, {0, 1}, {4, 2});
  const Record record = model.run(R"(
    material = [{young = 1000, poisson = 0, biot = 1}]
    contact = [{between = ['block', 'step']}]
    support = [{on = 'step_ymin', x = 0, y = 0}]
    rigid = [{name = 'grip', on = 'block_ymax', x = 10}]
    step = [{}, {set.grip.y = -1.1}])");
  BOOST_CHECK(record.outcome.status == Status::not_converged);
  BOOST_CHECK(mentions(record.outcome.message, "Mesh the bodies where they meet"));
}

BOOST_AUTO_TEST_CASE(the_seismic_moment_takes_both_moduli_in_any_kinematics) {
  for (const std::string kinematics : {"small", "finite"}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("floor", {3, 1, 1}, {-1, -1}, {5, 0});
    model.add_box("block", {6, 1, 1}, {0, 0}, {4, 1});
    const Record record = model.solve("model.kinematics = '" + kinematics + R"('
      material = [{on = 'floor', young = 6000, poisson = 0}, {on = 'block', young = 2000, poisson = 0}]
      contact = [{name = 'c', between = ['block_ymin', 'floor_ymax']}]
      support = [{on = 'floor_ymin', x = 0, y = 0}]
      rigid = [{name = 'grip', on = 'block_ymax', fy = -0.01}]
      step = [{increments = 1}, {increments = 1, set.grip.x = 0.1}])");
    BOOST_CHECK(is_near(record["c.seismic_moment"], 1500 * model.area(0, 4) * 0.1, 1));
  }
}

// Two bodies touch beside a lens, and nothing loads them.
BOOST_AUTO_TEST_CASE(a_crease_makes_no_overlap) {
  const std::string lens = R"geo(
    SetFactory("OpenCASCADE");
    DefineConstant[depth = 6];
    For k In {0:1}
      Rectangle(1 + 2*k) = {0, -5*k, 0, 9, 5};
      Disk(2 + 2*k) = {0, (2*k - 1) * depth, 0, Hypot(5, depth)};
      BooleanDifference(5 + k) = {Surface{1 + 2*k}; Delete;}{Surface{2 + 2*k}; Delete;};
      MeshSize{PointsOf{Surface{5 + k};}} = 0.7 + 0.3*k;
    EndFor
    Physical Surface("top") = {5};
    Physical Surface("low") = {6};)geo";
  for (const std::string depth : {"6", "7"}) {
    const Record record = run_meshed("lens.geo", lens, R"(
      model.kind = 'plane_strain'
      material = [{young = 1000, poisson = 0.3}]
      group = [{name = 'ends', where = 'abs(y) > 4.99'}]
      support = [{on = 'ends', x = 0, y = 0}]
      contact = [{name = 'c', between = ['top', 'low']}])",
                                     {"mesh.parameters.depth=" + depth});
    BOOST_CHECK(is_near(record.rows.back()["c.normal_force"], 0, 1e-8));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
