// A fluid in a contact presses on each side along that side's own normal.

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

constexpr double pressure = 3;
constexpr double length = 2;

Specimens few_kinds() {
  return {{"plane_strain", Shape::quad4},
          {"plane_strain", Shape::tri6},
          {"3d", Shape::hex8},
          {"3d", Shape::tet10}};
}

/// The lid's underside rises by `angle` from `gap` above the origin.
void make_lid(Specimen& model, double angle, double gap = 0) {
  model.parameters["young"] = 1e9;
  model.add_box("base", {9, 1, 1}, {-1.1, -1}, {3.4, 0});
  model.add_prism("lid", {5, 1, 1}, [=](const Vec3& unit) {
    return Vec3{length * unit[0] * std::cos(angle),
                length * unit[0] * std::sin(angle) + unit[1] + gap, 0};
  });
}

/// The grip holds the lid against the pressure on its underside.
void check_lid(const Record& record, const Specimen& model, double angle, double tolerance) {
  const double force = pressure * model.area(0, length);
  BOOST_CHECK(is_near(record["grip.fx"], force * std::sin(angle), tolerance * force));
  BOOST_CHECK(is_near(record["grip.fy"], -force * std::cos(angle), tolerance * force));
  BOOST_CHECK(is_near(record["c.fx"], -force * std::sin(angle), tolerance * force));
  BOOST_CHECK(is_near(record["c.fy"], force * std::cos(angle), tolerance * force));
}

const std::string gripped = R"(
  material = [{young = 'young', poisson = 0.3}]
  support = [{name = 'foot', on = 'base_ymin', x = 0, y = 0`, z = 0`}]
  rigid = [{name = 'grip', on = 'lid_ymax', at = [0, 0`, 0`], x = 0, y = 1e-6, rz = 0`, z = 0, rx = 0, ry = 0`},
           {name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
)";

std::string contact(const std::string& other, const std::string& side, const std::string& keys) {
  return fmt::format(
      "contact = [{{name = 'c', between = ['lid_ymin', '{}'], points_on = '{}'{}}}]\n", other, side,
      keys);
}

const std::array<std::array<std::string, 2>, 3> pairs{
    {{"base_ymax", "lid_ymin"}, {"base_ymax", "base_ymax"}, {"floor", "lid_ymin"}}};

}  // namespace

BOOST_AUTO_TEST_SUITE(wedges, *label("parallel"))

BOOST_AUTO_TEST_CASE(a_meshed_wedge_is_pushed_along_each_face) {
  for (const auto& [other, side] : pairs) {
    for (const char* kinematics : {"small", "finite"}) {
      BOOST_TEST_INFO_SCOPE(other << ", points on " << side << ", " << kinematics);
      for_each(few_kinds(), [&, other = other, side = side](Specimen& model) {
        make_lid(model, 0.3);
        const Record record = model.solve(fmt::format("model.kinematics = '{}'\n", kinematics) +
                                          gripped + contact(other, side, ", pore_pressure = 3"));
        check_lid(record, model, 0.3, 1e-6);
        BOOST_CHECK(is_near(record[other == "floor" ? "floor.fx" : "foot.fx"], 0, 1e-6));
        if (other == "floor") BOOST_CHECK(is_close(record["floor.fy"], -record["grip.fy"], 1e-6));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_lid_that_swings_open_is_pushed_along_its_own_normal) {
  for (const auto& [other, side] : pairs) {
    BOOST_TEST_INFO_SCOPE(other << ", points on " << side);
    for_each(few_kinds(), [other = other, side = side](Specimen& model) {
      make_lid(model, 0);
      const Record record = model.run(
          "model.kinematics = 'finite'\n" + gripped + contact(other, side, ", pore_pressure = 3") +
          "step = [{increments = 1}, {increments = 3, set.grip.rz = 0.5}]");
      BOOST_REQUIRE(record.outcome.status == Status::converged);
      check_lid(record, model, 0.5, 1e-6);
      BOOST_CHECK(is_near(record[other == "floor" ? "floor.fx" : "foot.fx"], 0, 1e-6));
    });
  }
}

// With a `pore` on it, a contact keeps the partners of the mesh.
BOOST_AUTO_TEST_CASE(so_is_one_that_keeps_its_partners) {
  for (const char* side : {"lid_ymin", "base_ymax"}) {
    BOOST_TEST_INFO_SCOPE("points on " << side);
    for_each(few_kinds(), [&](Specimen& model) {
      make_lid(model, 0);
      const std::string text =
          "model.kinematics = 'finite'\n" + gripped + contact("base_ymax", side, "") + R"(
        fluid.viscosity = 1
        pore = [{on = 'c', pressure = 3}]
        step = [{increments = 1}, {increments = 3, set.grip.rz = 0.2}])";
      const Record record = model.run(text);
      BOOST_REQUIRE(record.outcome.status == Status::converged);
      // Beside the hinge, nodes mix a pair's forces with a pressure load's. The two differ by the
      // square of the angle.
      check_lid(record, model, 0.2, 5e-4);
      BOOST_CHECK(
          is_close(record["grip.mz"], -pressure * model.area(0, length) * length / 2, 5e-4));
      BOOST_CHECK(is_near(record["foot.fx"], 0, 1e-6));
      model.parameters["young"] = 1e4;
      if (!model.is_3d()) check_relay(model, {text});
    });
  }
}

// A wedge that moves sideways displaces fluid, though its gap along the normal stays. A metal
// is solved in corrections, even where it stays elastic.
BOOST_AUTO_TEST_CASE(a_sealed_wedge_keeps_its_volume) {
  for (const char* law : {"", ", yield = 1e3"}) {
    for_each(few_kinds(), [&](Specimen& model) {
      make_lid(model, 0.3, 0.05);
      const Record record =
          model.run(fmt::format("material = [{{young = 'young', poisson = 0.3{}}}]\n", law) +
                    contact("base_ymax", "lid_ymin", ", aperture = 0.1") + R"(
        support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}]
        rigid = [{name = 'grip', on = 'lid_ymax', x = 0, fy = -1, rz = 0`, z = 0, rx = 0, ry = 0`}]
        fluid.viscosity = 1e-6
        step = [{kind = 'consolidation', increments = 2, set.grip.x = -1e-3}])");
      BOOST_REQUIRE(record.outcome.status == Status::converged);
      BOOST_CHECK(is_close(record["grip.y"], -1e-3 * std::tan(0.3), 1e-5));
      BOOST_CHECK(is_close(record["grip.fx"], std::tan(0.3), 1e-5));
    });
  }
}

// Half a blister between two strips. At the higher pressure its walls leave the rim at right
// angles.
BOOST_AUTO_TEST_CASE(a_blister_swells_as_under_two_pressure_loads) {
  for (const auto& [kind, shape, load] : {std::tuple("plane_strain", Shape::quad8, 5.0),
                                          {"axisymmetric", Shape::tri6, 5.0},
                                          {"3d", Shape::hex8, 1.5}}) {
    BOOST_TEST_INFO_SCOPE(kind);
    Specimen model(kind, shape);
    model.add_box("top", {7, 1, 1}, {0, 0}, {5, 0.8});
    model.add_box("low", {5, 1, 1}, {0, -0.8}, {5, 0});
    const std::string text = R"(
      model.kinematics = 'finite'
      material = [{law = 'neo_hookean', young = 100, poisson = 0.4}]
      support = [{name = 'upper', on = 'top_xmax', x = 0, y = 0}, {name = 'lower', on = 'low_xmax', x = 0, y = 0},
                 {on = ['top_xmin', 'low_xmin'], x = 0}`, {on = ['top_zmin', 'top_zmax', 'low_zmin', 'low_zmax'], z = 0}`]
      probe = [{name = 'a', at = [0, 0.8`, 0`]}, {name = 'b', at = [0, -0.8`, 0`]}]
      step = [{increments = 8}]
    )";
    const Record loaded = model.solve(
        text + fmt::format("load = [{{on = ['top_ymin', 'low_ymax'], pressure = {}}}]", load));
    const Record wet = model.solve(
        text +
        fmt::format(
            "contact = [{{name = 'c', between = ['top_ymin', 'low_ymax'], pore_pressure = {}}}]",
            load));
    BOOST_CHECK_GT(wet["a.uy"], 1);
    for (const char* column : {"a.uy", "b.uy"})
      BOOST_CHECK(is_close(wet[column], loaded[column], 1e-6));
    for (const auto& [column, sign] : {std::pair("upper.fy", -1), {"lower.fy", 1}, {"c.fy", 1}})
      BOOST_CHECK(is_close(sign * wet[column], load * model.area(0, 5), 1e-6));
    // So the tangent is complete.
    BOOST_CHECK_LE(wet.outcome.newton_iterations, loaded.outcome.newton_iterations + 8);
  }
}

// Each half of a closed cavity bears the pressure on its plan, whatever its shape.
BOOST_AUTO_TEST_CASE(a_meshed_lens_pushes_its_halves_alike) {
  for (const double height : {1.0, 2.5}) {
    for_each({{"plane_strain", Shape::quad4}, {"axisymmetric", Shape::tri6}, {"3d", Shape::tet10}},
             [&](Specimen& model) {
               const auto wall = [&](double x) { return height * (1 - x * x / 25); };
               model.add_prism("top", {7, 1, 1}, [&](const Vec3& unit) {
                 return Vec3{5 * unit[0], (1 - unit[1]) * wall(5 * unit[0]) + 4 * unit[1], 0};
               });
               model.add_prism("low", {5, 1, 1}, [&](const Vec3& unit) {
                 return Vec3{5 * unit[0], -unit[1] * wall(5 * unit[0]) - 4 * (1 - unit[1]), 0};
               });
               const Record record = model.solve(R"(
        support = [{name = 'upper', on = 'top_ymax', x = 0, y = 0`, z = 0`}, {name = 'lower', on = 'low_ymin', x = 0, y = 0`, z = 0`}]
        contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], pore_pressure = 3}])");
               for (const auto& [column, sign] :
                    {std::pair("upper.fy", -1), {"lower.fy", 1}, {"c.fy", 1}})
                 BOOST_CHECK(is_close(sign * record[column], pressure * model.area(0, 5), 1e-9));
             });
  }
}

// The pressure rises across the lid, whose moment about its edge it equals at 79.13 %.
BOOST_AUTO_TEST_CASE(a_soft_lid_tips_when_statics_says) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("base", {20, 2, 1}, {-15, -5}, {15, 0});
  model.add_box("lid", {32, 2, 1}, {-10, 0}, {10, 5});
  const Record record = model.run(R"case(
    model.kinematics = 'auto'
    material = [{young = 3000, poisson = 0.3}]
    support = [{on = 'base_ymin', x = 0, y = 0}]
    load = [{on = 'lid_ymax', pressure = 1}]
    contact = [{name = 'c', between = ['lid_ymin', 'base_ymax'], friction = 0.3, pore_pressure = 0}]
    step = [{increments = 1}, {set.c.pore_pressure = '(t - 1) * (1 + (t - 1) * x / 10)'}])case");
  BOOST_CHECK(mentions(record.outcome.message, "tips"));
  BOOST_CHECK(is_close(record.rows.back().time - 1, (std::sqrt(21.0) - 3) / 2, 0.002));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
