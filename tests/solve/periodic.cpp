// Equations, and faces at which a model repeats.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// Without a match, the nodes of the two ends lie at other heights and depths.
void add_layers(Specimen& model, bool matches, int fineness = 1) {
  model.add_box("pad", {3 * fineness, 2, 2}, {0, 0}, {1, 1});
  model.add_box("base", {2 * fineness, 2, 2}, {0, -1}, {1, 0});
  if (matches) return;
  model.transform([](const Vec3& at) {
    const auto hat = [](double along) { return 1 - std::abs(2 * along - 1); };
    return at + (at[0] == 1 ? 0.15 : 0) * Vec3{0, hat(std::abs(at[1])), hat(at[2] / depth)};
  });
  // Curved tetrahedra would miss the patch test by themselves.
  const ShapeInfo& about = info(model.shape);
  for (int cell = 0; cell < model.mesh.cells.size(); ++cell) {
    const Span<int> nodes = model.mesh.cells.nodes(cell);
    for (int i = about.corners; i < about.nodes; ++i)
      model.mesh.points[nodes[i]] = (model.mesh.points[nodes[about.parents[i][0]]] +
                                     model.mesh.points[nodes[about.parents[i][1]]]) /
                                    2;
  }
}

const std::string layers = R"(
  periodic = [{between = [['pad_xmin', 'base_xmin'], ['pad_xmax', 'base_xmax']], shift = [1, 0`, 0`]}]
  support = [{name = 'ground', on = 'base_ymin', x = 0, y = 0`, z = 0`}]
  contact = [{between = ['pad_ymin', 'base_ymax'], friction = 0.3}]
  load = [{name = 'top', on = 'pad_ymax', traction = [0.2, -1`, 0`]}]
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(periodic)

BOOST_AUTO_TEST_CASE(a_lever_shares_the_load, *label("parallel")) {
  for (const std::string kinematics : {"small", "finite"}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      model.add_box("a", {2, 2, 1}, {0, 0}, {1, 1});
      model.add_box("b", {3, 2, 2}, {2, 0}, {3, 1});
      const Record record = model.solve("model.kinematics = '" + kinematics + R"('
        support = [{name = 'left', on = 'a_ymin', x = 0, y = 0`, z = 0`}, {name = 'right', on = 'b_ymin', x = 0, y = 0`, z = 0`}]
        equation = [{name = 'lever', terms = [{on = 'a_ymax', y = 1}, {on = 'b_ymax', y = -2}], value = 0}]
        load = [{on = 'a_ymax', force = [0, 1`, 0`]}]
        step = [{}, {set.lever.value = 1e-6}])");
      BOOST_CHECK(is_close(record.stages[0]["left.fy"], -0.8, 1e-5));
      BOOST_CHECK(is_close(record.stages[0]["right.fy"], -0.4, 1e-5));
      BOOST_CHECK(is_close(record["left.fy"], -0.8 - 1e-6 * steel_modulus * depth / 5, 1e-5));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_support_bears_what_an_equation_passes_on) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("a", {2, 2, 1}, {0, 0}, {1, 1});
    model.add_box("b", {2, 2, 1}, {2, 0}, {3, 1});
    const Record record = model.solve(R"(
      support = [{on = 'a_ymin', x = 0, y = 0`, z = 0`}, {name = 'drive', on = 'b', x = 0, y = 1e-3`, z = 0`}]
      equation = [{terms = [{on = 'a_ymax', y = 1}, {on = 'b_ymax', y = -3}]}])");
    BOOST_CHECK(is_close(record["drive.fy"], 9e-3 * steel_modulus * depth, 1e-9));
  });
}

// Uniform shear and pressure need the tractions of a cut, and the supports and the contact cross
// it.
BOOST_AUTO_TEST_CASE(a_layer_is_sheared_across_faces_that_match_or_not, *label("parallel")) {
  for (const bool matches : {true, false}) {
    for (const std::string kinematics : {"small", "finite"}) {
      BOOST_TEST_INFO_SCOPE(kinematics << ", matching: " << matches);
      for_each({{"plane_strain", Shape::quad4},
                {"plane_strain", Shape::tri6},
                {"3d", Shape::hex8},
                {"3d", Shape::tet10}},
               [&](Specimen& model) {
                 add_layers(model, matches);
                 const Record record = model.solve(fmt::format(
                     "model.kinematics = '{}'{}step = [{{increments = 1}}]", kinematics, layers));
                 const double error = kinematics == "small" ? 1e-8 : 1e-4;
                 BOOST_CHECK(is_near(record.last().stress_error({0, -1, 0, 0.2}), 0, error));
                 BOOST_CHECK(is_near(record.last().pressure_error(1), 0, error));
                 BOOST_CHECK(is_close(record["ground.fx"], -0.2 * model.area(0, 1), error));
               });
    }
  }
}

BOOST_AUTO_TEST_CASE(survives_stops, *label("parallel")) {
  for_each({{"plane_strain", Shape::tri6}, {"3d", Shape::hex8}}, [](Specimen& model) {
    add_layers(model, !model.is_3d());
    check_relay(model, {layers + R"toml(
      step = [{increments = 2}, {increments = 2, set.top.traction = ['0.25', '-1 - 0.9 * sin(2 * pi * x)'`, 0`]},
              {kind = 'dynamic', duration = 0.01, increments = 3, ramp = true, set.top.traction = [0, -1`, 0`]}])toml"});
  });
}

BOOST_AUTO_TEST_CASE(a_sector_on_a_rigid_hub_is_twisted, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad9}, {"3d", Shape::hex27}}, [](Specimen& model) {
    model.add_quarter_ring("ring", {4, 6, 1}, 1, 2);
    const Record record = model.solve(R"(
      periodic = [{between = ['ring_ymin', 'ring_ymax'], angle = 90`, axis = [0, 0, 1]`}]
      support = [{on = 'ring_xmax', x = 0, y = 0`, z = 0`}]
      rigid = [{name = 'hub', on = 'ring_xmin', at = [0, 0`, 0`], mz = 1}])");
    BOOST_CHECK(is_close(record["hub.rz"], 4 / depth / (2 * pi * steel_modulus) * 0.75, 1e-3));
  });
}

// A normal that leans at the cut would wedge the hub, which then bears any torque.
BOOST_AUTO_TEST_CASE(an_unmatched_sector_of_a_fit_slips_at_its_limit, *label("parallel")) {
  for_each({{"plane_strain", Shape::tri6}, {"3d", Shape::tet10}, {"3d", Shape::hex8}},
           [](Specimen& model) {
             add_layers(model, false, 2);
             model.transform([](const Vec3& at) {
               return Vec3{(2 + at[1]) * std::sin(at[0] * pi / 6),
                           (2 + at[1]) * std::cos(at[0] * pi / 6), at[2]};
             });
             const Record record = model.run(R"(model.kinematics = 'auto'
      material = {young = 1000, poisson = 0}
      periodic = [{between = [['pad_xmin', 'base_xmin'], ['pad_xmax', 'base_xmax']], angle = 30`, axis = [0, 0, 1]`}]
      support = [{name = 'axle', on = 'base_ymin', x = 0, y = 0`, z = 0`}]
      contact = [{name = 'fit', between = ['pad_ymin', 'base_ymax'], friction = 0.2, gap = -1e-3}]
      load = [{name = 'drive', on = 'pad_ymax', traction = [0, 0`, 0`]}]
      step = [{}, {set.drive.traction = ['-0.01 * y', '0.01 * x'`, 0`]}])");
             BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::no_equilibrium,
                                   record.outcome.message);
             BOOST_CHECK(is_close(-record["axle.mz"], 0.2 * 2 * record["fit.normal_force"], 0.01));
           });
}

BOOST_AUTO_TEST_CASE(what_cannot_repeat_is_refused) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("a", {2, 2, 1}, {0, 0}, {1, 1});
  model.add_box("b", {4, 2, 1}, {0.5, 1}, {1.5, 2});
  const auto refusal = [&](const std::string& shift, const std::string& more) {
    return model.refusal("periodic = [{between = ['a_xmin', 'a_xmax'], shift = " + shift + "}]\n" +
                         more);
  };
  BOOST_CHECK(mentions(refusal("[0.8, 0]", ""),
                       ": periodic \"periodic1\": its faces do not map on each other"));
  BOOST_CHECK(mentions(refusal("[1, 0.3]", ""), "do not map on each other"));
  BOOST_CHECK(
      mentions(refusal("[1, 0]", "support = [{name = 'end', on = 'a_ymin', x = '0.1 * x'}]"),
               "contradicts support \"end\""));
  BOOST_CHECK(mentions(refusal("[1, 0]", "rigid = [{on = 'a_ymin', mz = 1}]"), "free motion rz"));
  BOOST_CHECK(mentions(refusal("[1, 0]", "rigid = [{on = 'a_ymin', flexible = true}]"),
                       "flexible grip that crosses"));
  BOOST_CHECK(mentions(refusal("[1, 0]", "contact = [{between = ['a_ymax', 'b_ymin']}]"),
                       "the next period"));
  BOOST_CHECK(mentions(
      refusal("[1, 0]",
              "material = {young = 1, poisson = 0, permeability = 1}\nfluid.viscosity = 1"),
      "flow across periodic faces"));
}

BOOST_AUTO_TEST_CASE(contradicting_equations_are_refused) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("a", {2, 2, 1}, {0, 0}, {1, 1});
  BOOST_CHECK(mentions(model.refusal(R"(equation = [{terms = [{on = 'a_ymin', y = 1}], value = 0.1}]
    support = [{name = 'base', on = 'a_ymin', y = 0}])"),
                       ": equation \"equation1\": it contradicts support \"base\""));
  BOOST_CHECK(mentions(
      model.refusal(
          R"(equation = [{terms = [{on = 'a_ymin', y = 1}], value = 0.1}, {terms = [{on = 'a_ymin', y = 2}], value = 0.1}])"),
      "contradicts other equations"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
