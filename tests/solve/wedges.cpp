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
