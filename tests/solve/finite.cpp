// Static steps in finite kinematics.

#include <fmt/format.h>

#include <algorithm>

#include "specimen.h"
#include "support/hookean_bar.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string finite = "model.kinematics = 'finite'\n";
const std::string rubber =
    finite + "material = [{law = 'neo_hookean', young = 3, poisson = 'poisson'}]\n";

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

}  // namespace

BOOST_AUTO_TEST_SUITE(finite_kinematics)

BOOST_AUTO_TEST_CASE(rubber_is_squeezed_to_half_its_height, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    if (model.kind == "plane_stress") return;
    model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
    model.parameters["poisson"] = 0.499999;
    const Record record = model.solve(rubber + R"(
      support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}`, {on = 'pad_zmin', z = 0}`]
      rigid = [{name = 'lid', shape = 'plane', at = [0, 1`, 0`], normal = [0, -1`, 0`], y = -0.5}]
      contact = [{between = ['pad_ymax', 'lid']}]
      step = [{increments = 4}])");
    const double widening = model.kind == "plane_strain" ? 4 : 2;  // the square of the stretch
    BOOST_CHECK(is_near(record.last().pressure_error(widening - 0.25), 0, 1e-4));
  });
}

BOOST_AUTO_TEST_CASE(pressure_follows_a_face_that_turns, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("arm", {2, 1, 1}, {0, 0}, {2, 1});
    const Record record = model.solve(finite + R"(
      rigid = [{name = 'hub', on = 'arm_xmin', at = [0, 0`, 0`], rz = 'pi / 2'}]
      load = [{on = 'arm_xmax', pressure = 0.01}])");
    BOOST_CHECK(is_close(record["hub.fy"], 0.01 * depth, 1e-6));
    BOOST_CHECK(is_near(record["hub.fx"], 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(the_patch_test_holds_between_unlike_meshes, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("low", {3, 1, 1}, {0, -2}, {6, 0});
    model.add_box("top", {4, 1, 2}, {0, 0}, {6, 2});
    model.parameters["young"] = 100;
    const Record record = model.solve(finite + R"(
      support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'top_ymax', pressure = 10}]
      contact = [{between = ['top_ymin', 'low_ymax'], friction = 0.3}]
      step = [{increments = 1}])");
    BOOST_CHECK(is_near(record.last().pressure_error(10), 0, 1e-6));
  });
}

BOOST_AUTO_TEST_CASE(sliding_does_not_outrun_the_search, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("slab", {300, 1, 1}, {0, -5}, {30, 0});
    model.add_box("block", {5, 1, 1}, {2, 0}, {12, 2});
    const Record record = model.solve(finite + R"(
      support = [{on = 'slab_ymin', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'pull', on = 'block_ymax', fy = '-100 * depth'}]
      contact = [{name = 'seat', between = ['block_ymin', 'slab_ymax'], friction = 0.3}]
      step = [{increments = 1}, {increments = 1, set.pull.x = 15}])");
    BOOST_CHECK(is_close(record["seat.fy"], 100 * depth));
    BOOST_CHECK(is_close(record["seat.fx"], -30 * depth, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(friction_goes_on_over_an_edge, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("slab", {7, 1, 1}, {0, -2}, {10, 0});
    model.add_box("block", {5, 1, 2}, {3, 0}, {9, 1});
    const Record record = model.solve(finite + R"(
      support = [{on = 'slab_ymin', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'pull', on = 'block_ymax', fy = -10}]
      contact = [{name = 'seat', between = ['block_ymin', 'slab_ymax'], friction = 0.3}]
      step = [{increments = 1}, {increments = 6, set.pull.x = 5}])");
    BOOST_CHECK(is_close(record["seat.area"], 2 * depth, 1e-3));
    BOOST_CHECK(is_close(record["pull.fx"], 3, 1e-3));
    BOOST_CHECK(is_close(record["seat.dissipation"], 15, 0.01));
  });
}

BOOST_AUTO_TEST_CASE(the_axis_is_no_contact_surface, *label("parallel")) {
  for_each({{"axisymmetric", Shape::quad4}, {"axisymmetric", Shape::tri6}}, [](Specimen& model) {
    model.add_box("pad", {3, 2, 1}, {0, 0}, {1, 1});
    const auto text = [](const std::string& side) {
      return fmt::format(R"({}
        rigid = [{{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}}]
        support = [{{on = 'pad_ymax', y = -0.1}}]
        contact = [{{between = ['{}', 'floor']}}])",
                         finite, side);
    };
    const Record record = model.solve(text("pad"));
    for (const PointResult& point : record.last().points()) {
      if (point.position[1] > 1e-9) continue;
      BOOST_CHECK(is_close(point.pressure, -steel_modulus * hookean_force(0.9), 1e-7));
    }
    BOOST_CHECK(mentions(model.refusal(text("pad_xmin")), "lies on the axis"));
  });
}

BOOST_AUTO_TEST_CASE(no_shear_crosses_a_plane_of_symmetry, *label("parallel")) {
  for_each({{"3d", Shape::hex8}, {"3d", Shape::tet4}}, [](Specimen& model) {
    model.add_box("slab", {4, 1, 2}, {-2, -1}, {3, 0});
    model.add_box("block", {3, 1, 3}, {-0.7, 0}, {1.5, 1});
    model.parameters["poisson"] = 0.3;
    const auto check = [&](const std::string& floor, const std::string& more_rigids) {
      const Record record = model.solve(fmt::format(R"({}
        support = [{{on = 'slab_ymin', x = 0, y = 0, z = 0}}, {{on = 'slab_zmin', z = 0}},
                   {{on = 'block_zmin', z = 0}}]
        rigid = [{{name = 'pull', on = 'block_ymax', y = -0.1}}{}]
        contact = [{{between = ['block_ymin', '{}'], friction = 0.6}}]
        step = [{{increments = 2}}, {{increments = 2, set.pull.x = 0.1}}])",
                                                    rubber, more_rigids, floor));
      int seen = 0;
      for (const PointResult& point : record.last().points()) {
        if (point.position[2] > 1e-9 || point.pressure == 0) continue;
        ++seen;
        BOOST_CHECK(is_near(point.shear[2] / point.pressure, 0, 1e-6));
      }
      BOOST_CHECK_GE(seen, 3);
    };
    check("slab_ymax", "");
    check("floor", ", {name = 'floor', shape = 'plane', at = [0, 0, 0], normal = [0, 1, 0]}");
  });
}

// With a linear rate of even 0.1, five more digits would take five more iterations.
BOOST_AUTO_TEST_CASE(twice_the_digits_take_one_more_iteration) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("slab", {5, 2, 1}, {-2, -1}, {4, 0});
    model.add_box("block", {3, 2, 2}, {-0.7, 0}, {1.5, 1});
    model.parameters["poisson"] = 0.4;
    const auto iterations = [&](const std::string& tolerance) {
      const Record record = model.run(rubber + "solver.tolerance = " + tolerance + R"(
        support = [{on = 'slab_ymin', x = 0, y = 0`, z = 0`}]
        rigid = [{name = 'pull', on = 'block_ymax', y = -0.2, mz = 0}]
        load = [{on = 'block_xmax', pressure = 0.1}]
        contact = [{between = ['block_ymin', 'slab_ymax'], friction = 0.2}]
        step = [{increments = 2}, {increments = 6, set.pull.x = 0.9}])");
      BOOST_REQUIRE(record.outcome.status == Status::converged);
      return record.outcome.newton_iterations;
    };
    BOOST_CHECK_LE(iterations("1e-12"), iterations("1e-6") + 8 + 2);
  });
}

BOOST_AUTO_TEST_CASE(a_folded_strip_presses_on_itself, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("fold", {1, 3, 1}, {-1, -1.5}, {0, 1.5});
    model.add_box("low", {8, 1, 1}, {0, -1.5}, {16, -0.5});
    model.add_box("top", {7, 1, 1}, {0, 0.5}, {12, 1.5});
    model.weld();
    const Record record = model.solve(finite + R"(
      group = [{name = 'skin'}]
      support = [{name = 'base', on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'top_ymax', traction = [0, -30`, 0`]}]
      contact = [{name = 'self', between = ['skin', 'skin'], friction = 0.1}]
      probe = [{name = 'tip', at = [12, 0.5`, 1`]}]
      step = [{increments = 4}])");
    BOOST_CHECK(is_close(record["tip.uy"], -1, 0.02));
    BOOST_CHECK_GT(record["self.normal_force"], 0.1 * record["base.fy"]);
  });
}

BOOST_AUTO_TEST_CASE(a_cell_that_inverts_is_named, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 1});
    const Record record = model.run(finite + R"(
      support = [{on = 'pad_ymin', x = 0, y = 0`, z = 0`},
                 {on = 'pad_ymax', x = 0, y = -1.5`, z = 0`}])");
    BOOST_CHECK(record.outcome.status == Status::not_converged);
    BOOST_CHECK_GT(record.outcome.cutbacks, 0);
    BOOST_CHECK(mentions(record.outcome.message, "inverts"));
    BOOST_CHECK(mentions(record.outcome.message, "\"pad\""));
  });
}

BOOST_AUTO_TEST_CASE(an_overloaded_block_slides_away) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("block", {3, 1, 1}, {0, 0}, {6, 1});
    const Record record = model.run(finite + R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
               {name = 'pull', on = 'block_ymax', fx = 0, fy = -10}]
      contact = [{between = ['block_ymin', 'floor'], friction = 0.3}]
      step = [{}, {set.pull.fx = 4}])");
    BOOST_REQUIRE(record.outcome.limit);
    BOOST_CHECK(is_close(record.outcome.limit->fraction, 0.75, 0.005));
  });
}

// It dents the floor, so that sliding is not quite free either.
BOOST_AUTO_TEST_CASE(a_soft_block_slides_off_its_dent) {
  for (const char* path : {"direct", "condensed"}) {
    Specimen model("plane_strain", Shape::tri6);
    model.add_box("base", {13, 2, 1}, {-2, -1}, {4, 0});
    model.add_box("block", {4, 6, 1}, {0, 0}, {1, 2});
    const Record record = model.on_path(path).run(finite + R"(
      material = [{on = 'block', young = 100, poisson = 0.3, density = 1}, {on = 'base', young = 1e5, poisson = 0.3, density = 0}]
      support = [{on = 'base_ymin', x = 0, y = 0}]
      contact = [{between = ['block_ymin', 'base_ymax'], friction = 0.05}]
      load = [{on = 'block', gravity = [0, -1]}, {name = 'push', on = 'block_xmin', force = [0, 0]}]
      step = [{increments = 1}, {set.push.force = [1.5, 0]}])");
    BOOST_REQUIRE(record.outcome.limit);
    BOOST_CHECK(mentions(record.outcome.message, "slides in +x"));
    BOOST_CHECK(is_close(1.5 * record.outcome.limit->fraction, 0.05 * 2 * model.area(0, 1), 0.005));
  }
}

// Its edge bends, so that no motion is quite free of it.
BOOST_AUTO_TEST_CASE(a_soft_block_tips_over_its_edge, *label("parallel")) {
  Specimen model("3d", Shape::hex8);
  model.add_box("base", {3, 1, 2}, {-3, -1}, {3, 0});
  model.add_box("block", {3, 2, 3}, {-2, 0}, {2, 2});
  const Record record = model.run(finite + R"(
    material = [{young = 5000, poisson = 0.3}]
    support = [{on = 'base_ymin', x = 0, y = 0, z = 0}]
    contact = [{between = ['block_ymin', 'base_ymax'], friction = 2}]
    load = [{name = 'push', on = 'block_ymax', traction = [0, -1, 0]}]
    step = [{increments = 1}, {increments = 2, set.push.traction = [1.6, -1, 0]}])");
  BOOST_REQUIRE(record.outcome.limit);
  BOOST_CHECK(mentions(record.outcome.message, "tips about -z"));
  BOOST_CHECK(is_close(record.outcome.limit->fraction, 1 / 1.6, 0.005));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
