// Profiles, and meshed surfaces without a body.

#include <fmt/format.h>

#include "meshed_cases.h"
#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// A block whose cells are finest at the origin, and a group "roller": an arc of radius 10 on it.
const std::string block_and_arc = R"(
  Point(1) = {0, 0, 0, 0.04}; Point(2) = {10, 0, 0, 1.5}; Point(3) = {10, -10, 0, 2};
  Point(4) = {-10, -10, 0, 2}; Point(5) = {-10, 0, 0, 1.5};
  Line(1) = {2, 1}; Line(2) = {1, 5}; Line(3) = {5, 4}; Line(4) = {4, 3}; Line(5) = {3, 2};
  Curve Loop(1) = {1:5}; Plane Surface(1) = {1};
  Point(6) = {0, 10, 0}; Point(7) = {-6, 2, 0, 0.5}; Point(8) = {0, 0, 0, 0.2}; Point(9) = {6, 2, 0, 0.5};
  Circle(6) = {7, 6, 8}; Circle(7) = {9, 6, 8};
  Physical Surface("block") = {1}; Physical Curve("top") = {1, 2}; Physical Curve("base") = {4};
  Physical Curve("roller") = {6, 7};
)";

Record indented(const std::string& kinematics, const std::string& rigid,
                const std::string& between) {
  return run_meshed("a.geo", "Geometry.AutoCoherence = 0;" + block_and_arc,
                    "model = {kind = 'plane_strain', kinematics = '" + kinematics + R"('}
    material = [{young = 200e3, poisson = 0.3}]
    support = [{on = 'base', x = 0, y = 0}]
    rigid = [{name = 'tool', fy = -4000, )" +
                        rigid + R"(}]
    contact = [{name = 'c', between = )" +
                        between + R"(}]
    step = [{increments = 2}])");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rigid_surfaces)

BOOST_AUTO_TEST_CASE(an_arc_gives_the_peak_of_hertz, *label("parallel")) {
  const double peak = std::sqrt(4000 * 200e3 / (1 - 0.09) / (pi * 10));
  for (const std::string kinematics : {"small", "finite"}) {
    for (const auto& [rigid, between] : std::vector<std::pair<std::string, std::string>>{
             {"shape = 'profile', points = [[-6, 2], [6, 2, 10]]", "['top', 'tool']"},
             {"shape = 'profile', at = [0, 10], points = [[10, 0], [-10, 0, -10]]", "'all'"},
             {"on = 'roller'", "['roller', 'block']"}}) {
      BOOST_TEST_INFO_SCOPE(kinematics << ", " << rigid);
      const Record record = indented(kinematics, rigid, between);
      BOOST_CHECK(is_close(record.rows.back()["c.normal_force"], 4000, 1e-3));
      BOOST_CHECK(is_close(record.rows.back()["c.max_pressure"], peak, 0.02));
    }
  }
}

// The block has no Poisson's ratio, so its stress is uniform.
BOOST_AUTO_TEST_CASE(a_flat_profile_presses_and_drags_as_a_plane_does, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::tet10}}, [](Specimen& model) {
    model.add_box("block", {3, 1, 2}, {0, -1}, {4, 0});
    for (const std::string kinematics : {"small", "finite"}) {
      for (const std::string shape : {"at = [-2, 0`, -1`], points = [[9, 0], [0, 0]]",
                                      "points = [[-9, 0], [9, 0]]`, extrude = [0, 0, 1]`"}) {
        BOOST_TEST_INFO_SCOPE(kinematics << ", " << shape);
        std::string text = fmt::format(
            "model.kinematics = '{}'\nrigid = [{{name = 'lid', shape = 'profile', y = -2e-4, {}}}]",
            kinematics, shape);
        text += R"(
          support = [{on = 'block_ymin', x = 0, y = 0`, z = 0`}]
          contact = [{between = ['block', 'lid'], friction = 0.2}]
          step = [{increments = 1}, {increments = 2, set.lid.x = 1e-3}])";
        const Record record = check_relay(model, {text});
        BOOST_CHECK(
            is_close(record.stages[0]["lid.fy"], -2e-4 * steel_modulus * model.area(0, 4), 1e-3));
        BOOST_CHECK(is_close(record["lid.fx"], -0.2 * record["lid.fy"], 1e-3));
      }
    }
  });
}

// Sneddon (1965): P = 2 E* d^2 tan(half-angle) / pi.
BOOST_AUTO_TEST_CASE(a_cone_needs_the_force_of_sneddon) {
  const std::string block = R"(
    Point(1) = {0, 0, 0, 0.05}; Point(2) = {200, 0, 0, 40}; Point(3) = {200, -200, 0, 60};
    Point(4) = {0, -200, 0, 40}; Point(5) = {1.5, 0, 0, 0.05};
    Line(1) = {2, 5}; Line(2) = {5, 1}; Line(3) = {1, 4}; Line(4) = {4, 3}; Line(5) = {3, 2};
    Curve Loop(1) = {1:5}; Plane Surface(1) = {1};
    Physical Surface("block") = {1}; Physical Curve("base") = {4};)";
  const Record record = run_meshed("a.geo", block, R"(
    model.kind = 'axisymmetric'
    material = [{young = 1000, poisson = 0.3}]
    support = [{on = 'base', x = 0, y = 0}]
    rigid = [{name = 'cone', shape = 'profile', points = [[0, 0], [100, 1]], y = -0.016}]
    contact = [{between = ['block', 'cone']}])");
  BOOST_CHECK(
      is_close(-record.rows.back()["cone.fy"], 2 * 1000 / 0.91 * 0.016 * 0.016 * 100 / pi, 0.02));
}

// The block's cells are larger than the roundings, and none has a node under a tip or along an
// edge.
BOOST_AUTO_TEST_CASE(tips_edges_and_roundings_slide_level_on_a_coarse_block) {
  const std::string solid = R"(SetFactory("OpenCASCADE"); Box(1) = {-3, -2, -3, 6, 2, 6};
    Physical Volume("block") = {1}; Physical Surface("base") = {3}; Mesh.MeshSizeMax = 1.7;)";
  const std::string plane = R"(SetFactory("OpenCASCADE"); Rectangle(1) = {-7, -2, 0, 14, 2};
    Physical Surface("block") = {1}; Physical Curve("base") = {1}; Mesh.MeshSizeMax = 0.7;)";
  for (const std::string shape :
       {"at = [0.2, 0, 0.3], points = [[0, 0], [3, 3]]",
        "at = [0.2, 0, 0], points = [[-3, 3], [0, 0], [3, 3]], extrude = [0, 0, 1]",
        "points = [[-5, 3], [-5, 1], [-4, 0, 1], [4, 0], [5, 1, 1], [5, 3]]"}) {
    for (const std::string kinematics : {"small", "finite"}) {
      BOOST_TEST_INFO_SCOPE(kinematics << ", " << shape);
      const bool is_solid = shape.front() == 'a';
      const Record record = run_meshed(
          "a.geo", is_solid ? solid : plane,
          fmt::format(R"(
        model = {{kind = '{}', kinematics = '{}'}}
        material = [{{young = 200e3, poisson = 0.3}}]
        support = [{{on = 'base', x = 0, y = 0{}}}]
        rigid = [{{name = 'tool', shape = 'profile', fy = -500, {}}}]
        contact = [{{between = ['tool', 'block'], friction = 0.2}}]
        step = [{{increments = 1}}, {{increments = 3, set.tool.x = {}}}])",
                      is_solid ? "3d" : "plane_strain", kinematics, is_solid ? ", z = 0" : "",
                      shape, kinematics == "small" ? 0.03 : 0.6));
      for (const HistoryRow& row : record.rows) {
        BOOST_CHECK(row["tool.y"] < 0 && row["tool.y"] > -0.01);  // only by its elastic dent
        if (row["tool.x"] > 0) BOOST_CHECK(is_close(row["tool.fx"], 100, 0.02));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_thrown_profile_has_only_its_own_mass) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("block", {2, 1, 1}, {0, -1}, {4, 0});
  const Record record = model.solve(R"(
    support = [{on = 'block_ymin', x = 0, y = 0}]
    rigid = [{name = 'lid', shape = 'profile', points = [[0, 1], [4, 1]], mass = 2, fx = 4}]
    contact = [{between = ['block', 'lid']}]
    initial = [{on = 'lid', velocity = [3, 0]}]
    step = [{kind = 'dynamic', duration = 0.5, increments = 4}])");
  BOOST_CHECK(is_close(record["lid.x"], 3 * 0.5 + 0.5 * 0.5, 1e-6));
}

BOOST_AUTO_TEST_CASE(faulty_surfaces_are_refused) {
  for (const auto& [rigid, between, words] : std::vector<std::array<std::string, 3>>{
           {"on = 'roller'", "['top', 'base']", "needs a [[rigid]] on it, and a contact"},
           {"on = 'roller', flexible = true", "['top', 'roller']", "no body that could deform"},
           {"shape = 'profile', points = [[0, 1], [1, 1]]", "['top', 'base']", "is in no contact"},
           {"shape = 'profile', points = [[0, -20], [0, 20]]", "['block', 'tool']",
            "on both its sides"},
           {"shape = 'profile', points = [[0, 1], [1, 1], [0, 1]]", "['top', 'tool']",
            "the surface"},
           {"shape = 'profile', points = [[0, 1], [4, 1, 1]]", "['top', 'tool']",
            "an arc of radius 1"},
           {"shape = 'profile', points = [[0, 1], [2, 3], [2, 1], [0, 3]]", "['top', 'tool']",
            "crosses itself"},
           {"shape = 'profile', points = [[0, 1], [0, 1]]", "['top', 'tool']", "twice in a row"},
           {"shape = 'profile', points = [[0, 1], [1, 1]]", "['roller', 'tool']",
            "both its sides are rigid"}}) {
    BOOST_TEST_INFO_SCOPE(rigid);
    const std::string& wanted = words;
    BOOST_CHECK_EXCEPTION(indented("small", rigid, between), InputError,
                          [&](const InputError& error) {
                            return std::string(error.what()).find(wanted) != std::string::npos;
                          });
  }
}

BOOST_AUTO_TEST_CASE(a_flat_profile_presses_a_dome_as_a_plane_does) {
  Specimen model("axisymmetric", Shape::quad4);
  model.add_prism("dome", {12, 4, 1}, [](const Vec3& at) {
    return Vec3{12 * at[0], (1 - at[1]) * 144 * at[0] * at[0] / 30 + 10 * at[1], 0};
  });
  const auto pressed = [&](const std::string& shape) {
    return model.solve("model.kinematics = 'finite'\nrigid = [{name = 'r', y = 0.4, at = [0, 0], " +
                       shape + R"(}]
      support = [{on = 'dome_ymax', y = 0}]
      contact = [{between = ['dome_ymin', 'r'], friction = 0.8}])");
  };
  const Record plane = pressed("shape = 'plane', normal = [0, 1]");
  const Record profile = pressed("shape = 'profile', points = [[0, 0], [13, 0]]");
  BOOST_CHECK(is_close(profile["r.fy"], plane["r.fy"], 1e-4));
  BOOST_TEST(profile.outcome.cutbacks == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
