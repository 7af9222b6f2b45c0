// Where the sides of a wet contact stand apart, its fluid acts as a pressure load does.

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

constexpr double half_width = 5;

/// Half a blister between two strips, or above a plane. At the higher pressures its walls leave the
/// rim at right angles.
struct Blister {
  Blister(const char* kind, Shape shape, double load, const std::string& more = "")
      : model(kind, shape), pressure(load) {
    model.add_box("top", {7, 1, 1}, {0, 0}, {half_width, 0.8});
    model.add_box("low", {5, 1, 1}, {0, -0.8}, {half_width, 0});
    text = more + R"(
      model.kinematics = 'finite'
      material = [{law = 'neo_hookean', young = 100, poisson = 0.4}]
      support = [{name = 'upper', on = 'top_xmax', x = 0, y = 0}, {name = 'lower', on = 'low_xmax', x = 0, y = 0},
                 {on = ['top_xmin', 'low_xmin'], x = 0}`, {on = ['top_zmin', 'top_zmax', 'low_zmin', 'low_zmax'], z = 0}`]
      probe = [{name = 'a', at = [0, 0.8`, 0`]}, {name = 'b', at = [0, -0.8`, 0`]}]
      step = [{increments = 8}]
    )";
  }

  /// With a contact between `sides`, against a load on `faces`.
  Record compare(const std::string& sides, const std::string& faces) const {
    const Record loaded =
        model.solve(text + fmt::format("load = [{{on = {}, pressure = {}}}]", faces, pressure));
    Record wet = model.solve(
        text + fmt::format("contact = [{{name = 'c', between = [{}], pore_pressure = {}}}]", sides,
                           pressure));
    BOOST_CHECK_GT(wet["a.uy"], 1);
    for (const char* column : {"a.uy", "b.uy"})
      BOOST_CHECK(is_near(wet[column], loaded[column], 1e-6));
    BOOST_CHECK(is_close(-wet["upper.fy"], force(), 1e-6));
    // So the tangent is complete.
    BOOST_CHECK_LE(wet.outcome.newton_iterations, loaded.outcome.newton_iterations + 8);
    return wet;
  }

  double force() const { return pressure * model.area(0, half_width); }

  Specimen model;
  double pressure;
  std::string text;
};

const std::string both_walls = "['top_ymin', 'low_ymax']";

void for_each_blister(const std::string& more, const std::function<void(const Blister&)>& test) {
  for (const auto& [kind, shape, load] : {std::tuple("plane_strain", Shape::quad8, 8.0),
                                          {"axisymmetric", Shape::tri6, 5.0},
                                          {"3d", Shape::hex8, 1.5}}) {
    BOOST_TEST_INFO_SCOPE(kind);
    test(Blister(kind, shape, load, more));
  }
}

/// The upper half lies `offset` from where it closes the lens.
void make_lens(Specimen& model, double height, const Vec3& offset = {}) {
  const auto wall = [&](double x) { return height * (1 - x * x / 25); };
  model.add_prism("top", {7, 1, 1}, [&](const Vec3& unit) {
    return Vec3{5 * unit[0], (1 - unit[1]) * wall(5 * unit[0]) + 4 * unit[1], 0} + offset;
  });
  model.add_prism("low", {5, 1, 1}, [&](const Vec3& unit) {
    return Vec3{5 * unit[0], -unit[1] * wall(5 * unit[0]) - 4 * (1 - unit[1]), 0};
  });
}

constexpr double rim = 50 * pi / 180;

/// A ball of radius 2 at the origin closes it, at the angle `rim` from its lowest point.
void make_cup(Specimen& model) {
  model.add_prism("cup", {12, 1, 1}, [](const Vec3& unit) {
    const double radius = 4 - unit[1] * (1 + unit[0] * unit[0]);
    return radius * Vec3{std::sin(rim * unit[0]), -std::cos(rim * unit[0]), 0};
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cavities, *label("parallel"))

BOOST_AUTO_TEST_CASE(a_blister_swells_as_under_two_pressure_loads) {
  for_each_blister("", [](const Blister& blister) {
    const Record wet = blister.compare("'top_ymin', 'low_ymax'", both_walls);
    for (const char* column : {"lower.fy", "c.fy"})
      BOOST_CHECK(is_close(wet[column], blister.force(), 1e-6));
  });
}

BOOST_AUTO_TEST_CASE(so_does_one_that_crosses_a_periodic_face) {
  const Blister blister("3d", Shape::hex8, 1.5, R"(
    periodic = [{between = [['top_zmin', 'low_zmin'], ['top_zmax', 'low_zmax']], shift = [0, 0, 'depth']}])");
  BOOST_CHECK(is_close(blister.compare("'top_ymin', 'low_ymax'", both_walls)["c.fy"],
                       blister.force(), 1e-6));
}

BOOST_AUTO_TEST_CASE(a_narrow_gap_is_pressed_on_its_stretched_faces) {
  Specimen model("3d", Shape::hex8);
  model.add_box("top", {3, 1, 1}, {0, 1e-3}, {1, 1});
  model.add_box("low", {2, 1, 2}, {0, -1}, {1, 0});
  const Record record = model.solve(R"(
    model.kinematics = 'finite'
    material = [{law = 'neo_hookean', young = 1e5, poisson = 0}]
    periodic = [{between = [['top_zmin', 'low_zmin'], ['top_zmax', 'low_zmax']], shift = [0, 0, 'depth']}]
    support = [{name = 'upper', on = 'top_ymax', y = 0, z = 0}, {on = 'low_ymin', y = 0, z = 0},
               {on = ['top_xmin', 'low_xmin'], x = 0}, {on = ['top_xmax', 'low_xmax'], x = 0.2}]
    contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], pore_pressure = 3}])");
  BOOST_CHECK(is_close(-record["upper.fy"], 3 * model.area(0, 1.2), 1e-5));
  BOOST_CHECK(is_close(record["c.fy"], 3 * model.area(0, 1.2), 1e-5));
}

BOOST_AUTO_TEST_CASE(a_blister_in_a_self_contact_swells_alike) {
  for_each_blister("", [](const Blister& blister) {
    blister.compare(both_walls + ", " + both_walls, both_walls);
  });
}

BOOST_AUTO_TEST_CASE(so_does_one_on_a_rigid_plane) {
  const std::string floor =
      "rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]\n";
  for_each_blister(floor, [](const Blister& blister) {
    const Record wet = blister.compare("'top_ymin', 'floor'", "'top_ymin'");
    for (const char* column : {"floor.fy", "c.fy"})
      BOOST_CHECK(is_close(wet[column], blister.force(), 1e-6));
  });
}

// No face has another straight before it.
BOOST_AUTO_TEST_CASE(half_a_hole_in_self_contact_is_pressed_all_round) {
  for_each({{"plane_strain", Shape::quad8}, {"3d", Shape::hex20}}, [](Specimen& model) {
    model.add_prism("ring", {4, 16, 1}, [](const Vec3& unit) {
      return (1 + unit[0]) * Vec3{std::sin(pi * unit[1]), -std::cos(pi * unit[1]), 0};
    });
    const Record record = model.solve(R"(
      model.kinematics = 'finite'
      support = [{name = 'cut', on = ['ring_ymin', 'ring_ymax'], x = 0}, {on = 'ring_xmax', y = 0`, z = 0`}]
      contact = [{between = ['ring_xmin', 'ring_xmin'], pore_pressure = 1e-2}])");
    BOOST_CHECK(is_close(-record["cut.fx"], 1e-2 * model.area(-1, 1), 1e-6));
  });
}

// The jaws of a clamp are 6 and 10 long, and its throat is round.
BOOST_AUTO_TEST_CASE(a_jaw_in_self_contact_is_dry_beyond_the_other) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex20}}, [](Specimen& model) {
    model.add_prism("throat", {8, 1, 1}, [](const Vec3& unit) {
      return (1 + unit[1]) * Vec3{-std::sin(pi * unit[0]), -std::cos(pi * unit[0]), 0};
    });
    model.add_box("upper", {6, 1, 1}, {0, 1}, {6, 2});
    model.add_box("lower", {10, 1, 1}, {0, -2}, {10, -1});
    model.weld();
    const Record record = model.solve(R"(
      model.kinematics = 'finite'
      support = [{name = 'back', on = 'throat_ymax', x = 0, y = 0`, z = 0`}]
      contact = [{between = [['upper_ymin', 'throat_ymin', 'lower_ymax'], ['upper_ymin', 'throat_ymin', 'lower_ymax']], pore_pressure = 1e-3}])");
    const double force = 1e-3 * model.area(-1, 1);
    BOOST_CHECK(is_close(record["back.fx"], force, 1e-3));
    BOOST_CHECK(is_near(record["back.fy"], 0, 1e-3 * force));
  });
}

// Half of a half-round cavity, whose wall stands upright on a wider base.
BOOST_AUTO_TEST_CASE(the_floor_below_a_steep_wall_is_wet) {
  for (const char* side : {"['vault_xmin', 'vault_ymin']", "'base_ymax'"}) {
    for_each({{"plane_strain", Shape::tri3}, {"axisymmetric", Shape::quad8}, {"3d", Shape::hex8}},
             [&](Specimen& model) {
               model.add_quarter_ring("vault", {3, 9, 1}, 3, 6);
               model.add_box("base", {20, 1, 1}, {0, -1}, {10, 0});
               const Record record = model.solve(fmt::format(R"(
        support = [{{name = 'upper', on = 'vault_xmax', x = 0, y = 0`, z = 0`}}, {{name = 'lower', on = 'base_ymin', x = 0, y = 0`, z = 0`}}]
        contact = [{{between = [['vault_xmin', 'vault_ymin'], 'base_ymax'], points_on = {}, pore_pressure = 3}}])",
                                                             side));
               BOOST_CHECK(is_close(-record["upper.fy"], 3 * model.area(0, 6), 1e-6));
               BOOST_CHECK(is_close(record["lower.fy"], 3 * model.area(0, 6), 1e-6));
             });
  }
}

BOOST_AUTO_TEST_CASE(so_are_the_upright_walls_of_a_groove) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex20}}, [](Specimen& model) {
    model.add_box("roof", {3, 1, 1}, {0, 2}, {3, 3});
    model.add_box("corner", {2, 1, 1}, {3, 2}, {5, 3});
    model.add_box("wall", {2, 4, 1}, {3, 0}, {5, 2});
    model.weld();
    const Record record = model.solve(R"(
      support = [{name = 'back', on = ['roof_ymax', 'corner_ymax'], x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'floor', shape = 'plane', at = [0, -0.5`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = [['roof_ymin', 'wall_xmin', 'wall_ymin'], 'floor'], pore_pressure = 3}])");
    BOOST_CHECK(is_close(-record["back.fx"], 3 * model.area(0, 2), 1e-9));
    BOOST_CHECK(is_close(-record["back.fy"], 3 * model.area(0, 5), 1e-9));
  });
}

// Each half of a closed cavity bears the pressure on its plan, whatever its shape.
BOOST_AUTO_TEST_CASE(a_meshed_lens_pushes_its_halves_alike) {
  for (const double height : {1.0, 2.5}) {
    for_each({{"plane_strain", Shape::quad4}, {"axisymmetric", Shape::tri6}, {"3d", Shape::tet10}},
             [&](Specimen& model) {
               make_lens(model, height);
               const Record record = model.solve(R"(
        support = [{name = 'upper', on = 'top_ymax', x = 0, y = 0`, z = 0`}, {name = 'lower', on = 'low_ymin', x = 0, y = 0`, z = 0`}]
        contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], pore_pressure = 3}])");
               for (const auto& [column, sign] :
                    {std::pair("upper.fy", -1), {"lower.fy", 1}, {"c.fy", 1}})
                 BOOST_CHECK(is_close(sign * record[column], 3 * model.area(0, 5), 1e-9));
             });
  }
}

BOOST_AUTO_TEST_CASE(also_when_they_are_paired_anew) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::tet10}}, [](Specimen& model) {
    make_lens(model, 2, {3, 1, 0});
    const Record record = model.run(R"(
      model.kinematics = 'small'
      support = [{name = 'upper', on = 'top_ymax', x = 0, y = 0`, z = 0`}, {name = 'lower', on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      contact = [{name = 'c', between = ['top_ymin', 'low_ymax']}]
      step = [{set.upper.x = -3, set.upper.y = -1.00001}, {set.upper.y = -0.999, set.c.pore_pressure = 3}])");
    BOOST_REQUIRE(record.outcome.status == Status::converged);
    for (const auto& [column, sign] : {std::pair("upper.fy", -1), {"lower.fy", 1}, {"c.fy", 1}})
      BOOST_CHECK(is_close(sign * record[column], 3 * model.area(0, 5), 1e-6));
  });
}

BOOST_AUTO_TEST_CASE(a_ball_in_a_cup_bears_the_pressure_on_its_plan) {
  for (const char* kinematics : {"small", "finite"}) {
    BOOST_TEST_INFO_SCOPE(kinematics);
    for_each(
        {{"plane_strain", Shape::quad8}, {"axisymmetric", Shape::quad4}, {"3d", Shape::hex8}},
        [&](Specimen& model) {
          make_cup(model);
          model.parameters["young"] = 1e9;
          const Record record = model.solve(
              fmt::format("model.kinematics = '{}'\n", kinematics) +
              fmt::format("rigid = [{{name = 'ball', shape = {}, radius = 2, at = [0, 0`, 0`]}}]",
                          model.is_3d() ? "'cylinder', axis = [0, 0, 1]" : "'sphere'") +
              R"(
        material = [{young = 'young', poisson = 0.3}]
        support = [{name = 'foot', on = 'cup_ymin', x = 0, y = 0`, z = 0`}]
        contact = [{name = 'c', between = ['cup_ymax', 'ball'], pore_pressure = 3}])");
          const double force = 3 * model.area(0, 2 * std::sin(rim));
          BOOST_CHECK(is_close(record["foot.fy"], force, 1e-6));
          BOOST_CHECK(is_close(-record["ball.fy"], force, 1e-4));
        });
  }
}

BOOST_AUTO_TEST_CASE(and_is_blown_off_by_that) {
  Specimen model("axisymmetric", Shape::quad4);
  make_cup(model);
  const Record record = model.run(R"(
    model.kinematics = 'finite'
    support = [{on = 'cup_ymin', x = 0, y = 0}]
    rigid = [{name = 'ball', shape = 'sphere', radius = 2, at = [0, 0], fy = -40}]
    contact = [{between = ['cup_ymax', 'ball'], pore_pressure = 3}]
    step = [{increments = 1}, {set.ball.fy = 0}])");
  BOOST_REQUIRE(record.outcome.status == Status::no_equilibrium);
  BOOST_CHECK(is_close(-record["ball.fy"], 3 * model.area(0, 2 * std::sin(rim)), 0.01));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
