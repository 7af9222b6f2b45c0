#include "models.h"
#include "stickslip/mesh/read_mesh.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

Vec3 area_of(const Model& model, const Region& region) {
  std::vector<Vec3> points;
  points.reserve(model.shared_nodes);
  for (int node = 0; node < model.shared_nodes; ++node)
    points.push_back(model.nodes[node].position);
  Vec3 sum;
  for (int face = 0; face < region.faces.size(); ++face)
    sum += area_vector(points, region.faces.shapes[face], region.faces.nodes(face));
  return sum;
}

/// Over all ranks, without ghosts.
double count_own(const Model& model, const std::vector<int>& cells) {
  return Comm::world().sum(std::count_if(cells.begin(), cells.end(),
                                         [&](int cell) { return cell < model.owned_cells; }));
}

void check_refused(const std::string& tables, const std::string& expected,
                   const Mesh& mesh = stack(Shape::quad4), const std::string& kind = "") {
  std::string message = "nothing";
  try {
    model_of(mesh, tables + '\n' + steel, kind);
  } catch (const InputError& error) {
    message = error.what();
  }
  BOOST_TEST(message.find(expected) != std::string::npos,
             "expected '" << expected << "', got: " << message);
}

/// The inner surface y = 1 of the lower block, as far as x = `reach`.
std::string cut(const std::string& reach = "4") {
  return "[[group]]\nname = 'upper'\nkind = 'body'\nof = 'low'\nwhere = 'y > 0.99'\n"
         "[[group]]\nname = 'cut'\nof = 'upper'\nwhere = 'y < 1.01 && x <= " +
         reach + "'\n";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(binding, *boost::unit_test::label("parallel"))

BOOST_AUTO_TEST_CASE(bodies_have_names_sizes_and_anchors) {
  for (const Shape shape : {Shape::tri3, Shape::hex20}) {
    const Model model = model_of(stack(shape), steel);
    const bool solid = model.dimension == 3;
    BOOST_TEST_REQUIRE(model.bodies.size() == 2);
    const Body& top = model.bodies[1];
    BOOST_TEST(top.name == "top");
    BOOST_CHECK_SMALL(norm(top.centre - Vec3{2, 2.5, solid ? 1.5 : 0}), 1e-12);
    BOOST_CHECK_CLOSE(top.size, std::sqrt(solid ? 26 : 17), 1e-10);
    BOOST_CHECK_CLOSE(top.thickness, solid ? 24.0 / 38 : 0.8, 1e-10);
    BOOST_TEST_REQUIRE(count(top.anchors) == model.dimension + 1);
    Mat3 edges = Mat3::identity();
    for (int i = 0; i < model.dimension; ++i)
      edges[i] = model.nodes[top.anchors[i + 1]].position - model.nodes[top.anchors[0]].position;
    BOOST_TEST(std::abs(determinant(edges)) > (solid ? 11.9 : 3.9));
    for (const int anchor : top.anchors)
      BOOST_TEST((anchor < model.shared_nodes && model.nodes[anchor].body == 1));
  }
}

BOOST_AUTO_TEST_CASE(regions_hold_outward_faces_and_the_right_nodes) {
  const Model model = model_of(stack(Shape::hex8), std::string(steel) + R"(density = 1
[[material]]
on = "top"
young = 1
poisson = 0
[[group]]
name = "corner"
kind = "points"
where = "x + y + z < 1e-9"
[[group]]
name = "roof"
where = "y > 2.99"
[[support]]
on = ["corner", 8]
x = 0
[[load]]
on = "roof"
pressure = 1
[[load]]
on = "low"
gravity = [0, -1, 0]
[[load]]
on = "top"
force = [1, 0, 0]
[[contact]]
between = ["top", "low_ymax"]
[[probe]]
name = "p"
at = [0.4, 2, 0.5]
in = "top"
)");
  BOOST_TEST(model.group_names.back() == "roof");
  BOOST_TEST(model.supports[0].nodes.size() == 6 * 3 * 3 + 1);
  BOOST_TEST(model.supports[0].dimension == 3);
  BOOST_CHECK_SMALL(norm(area_of(model, model.loads[0]) - Vec3{0, 12, 0}), 1e-12);
  BOOST_TEST(model.loads[0].face_materials == std::vector<int>(10, 1));
  BOOST_TEST((model.loads[1].nodes.empty() && model.loads[2].dimension == -1));
  BOOST_TEST(count_own(model, model.load_cells[1]) == 48);
  BOOST_TEST(count_own(model, model.load_cells[2]) == 20);
  BOOST_TEST(model.contacts[0][0].nodes.size() == 6 * 3 * 3 - 4);
  BOOST_CHECK_SMALL(norm(area_of(model, model.contacts[0][0])), 1e-12);
  BOOST_TEST(model.contacts[0][1].faces.size() == 12);
  BOOST_TEST(Comm::world().sum(count(model.probe_cells[0])) == 1);
  BOOST_TEST(model.warnings.empty());
}

BOOST_AUTO_TEST_CASE(a_bolt_section_faces_along_its_axis) {
  for (const Shape shape : {Shape::tet10, Shape::hex8, Shape::pyramid5}) {
    for (const int sign : {1, -1}) {
      const Model model =
          model_of(stack(shape), cut() + steel + "[[bolt]]\non = 'cut'\nforce = 1\naxis = [0, " +
                                     std::to_string(sign) + ", 0]");
      BOOST_CHECK_SMALL(norm(area_of(model, model.bolts[0]) - Vec3{0, 12.0 * sign, 0}), 1e-12);
      std::vector<int> expected;
      for (int cell = 0; cell < model.cells.size(); ++cell) {
        double lowest = 9;
        for (const int node : model.cells.nodes(cell))
          lowest = std::min(lowest, sign * (model.nodes[node].position[1] - 1));
        if (lowest == 0) expected.push_back(cell);
      }
      BOOST_TEST(model.bolt_cells[0] == expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_number_in_two_dimensions_goes_by_the_table) {
  Mesh mesh = stack(Shape::quad4);
  mesh.groups[1].number = 1;
  const Model model =
      model_of(mesh, std::string(steel) + "on = [1, 'top']\n[[load]]\non = 1\npressure = 1");
  BOOST_CHECK_SMALL(norm(area_of(model, model.loads[0]) - Vec3{-2, 0, 0}), 1e-12);
  check_refused("[[support]]\non = 1\nx = 0", "is ambiguous", mesh);
}

BOOST_AUTO_TEST_CASE(wrong_selections_are_refused_on_all_ranks) {
  check_refused("[[support]]\non = 'low_ymni'\nx = 0",
                "no group \"low_ymni\". Did you mean \"low_ymin\"?");
  check_refused("[[group]]\nname = 'g'\nwhere = 'y > 5'", "reaches from (0, 0) to (4, 3)");
  check_refused("[[group]]\nname = 'low'", "already has a group \"low\"");
  check_refused("[[probe]]\nname = 'p'\nat = [1, 1]\nin = 'top'", "is outside \"top\"");
  check_refused("[[rigid]]\nname = 'a'\non = 'low_xmin'\n[[rigid]]\non = 'low_ymin'",
                "shares node 1 at (0, 0) with rigid \"a\"");
  check_refused("[[load]]\non = ['low', 'top_xmin']\nforce = [1, 0]", "differ in dimension");
  check_refused("[[contact]]\nbetween = ['low', 'low_ymax']", "in common");
  check_refused(
      "[[group]]\nname = 'g'\nkind = 'points'\n[[support]]\nname = 's'\non = 'g'\nx = "
      "0\n[[step]]\nname = 'a'\n[[step]]\nname = 'b'\nset.s.normal = 0",
      "\"normal\" needs a curve or a body");
  check_refused(cut() + "[[contact]]\nbetween = ['cut', 'top']", "Mesh the bodies apart");
  check_refused(cut() + "[[load]]\non = 'cut'\npressure = 1", "has an inner face at (0.5, 1)");
  check_refused(cut("2") + "[[bolt]]\non = 'cut'\nforce = 1\naxis = [0, 1]",
                "does not cut right through");
  check_refused(cut() + "[[bolt]]\non = 'cut'\nforce = 1\naxis = [1, 0]", "lies in the plane");
  check_refused("[[bolt]]\non = 'low_ymax'\nforce = 1\naxis = [0, 1]", "on the boundary");
}

BOOST_AUTO_TEST_CASE(wrong_materials_and_kinds_are_refused) {
  const std::string on = std::string(steel) + "on = ";
  check_refused(on + "'low_xmin'", "is a curve, but a material needs a body");
  check_refused(on + "'low'\n" + on + "['top', 'low']", "already has the material on line 5");
  check_refused(on + "'low'\ndensity = 1\n[[load]]\ngravity = [0, -1]", "has no density");
  check_refused("", "the mesh is 2D", stack(Shape::quad4), "3d");
  Mesh shifted = stack(Shape::quad4);
  for (Vec3& point : shifted.points) point[0] -= 1;
  check_refused("", "node 1 is at (-1, 0)", shifted, "axisymmetric");
  BOOST_CHECK_EXCEPTION(model_of(shifted, on + "'low'"), InputError, [](const InputError& error) {
    return std::string(error.what()).find("body \"top\" has no material") != std::string::npos;
  });
}

BOOST_AUTO_TEST_CASE(a_group_that_lies_partly_off_the_cells_is_refused) {
  const Scratch scratch;
  const Mesh mesh = read_mesh(
      scratch.write("a.msh",
                    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
                    "$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 1 0\n$EndNodes\n"
                    "$Elements\n3\n1 2 2 1 1 1 2 3\n2 1 2 7 1 1 2\n3 1 2 7 1 2 4\n$EndElements\n"));
  BOOST_CHECK_EXCEPTION(model_of(mesh, std::string(steel) + "[[load]]\non = 7\npressure = 1"),
                        InputError, [](const InputError& error) {
                          return std::string(error.what()).find("on no cell") != std::string::npos;
                        });
}

BOOST_AUTO_TEST_CASE(cells_that_lock_get_a_warning) {
  const std::string rubber = "[[material]]\nyoung = 1\npoisson = 0.495\n";
  BOOST_TEST(model_of(stack(Shape::tri3), rubber).warnings.size() == 1);
  BOOST_TEST(model_of(stack(Shape::tri3), rubber, "plane_stress").warnings.empty());
  BOOST_TEST(model_of(stack(Shape::tri6), rubber).warnings.empty());
  BOOST_TEST(model_of(stack(Shape::quad4), rubber).warnings.empty());
}

BOOST_AUTO_TEST_SUITE_END()
