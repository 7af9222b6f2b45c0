// Each format's order of nodes and sides, as that format's own library or manual has it.
#include <fmt/format.h>
#include <gmsh.h>
#include <vtkGenericCell.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLUnstructuredGridWriter.h>
#include <vtk_exodusII.h>

#include <numeric>
#include <set>

#include "checks.h"
#include "savers.h"
#include "stickslip/mesh/blocks.h"
#include "stickslip/mesh/write_msh.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

/// In straight cells and facets, each further node lies at the mean of its parents.
void check_straight(const Mesh& mesh) {
  double worst = 0;
  for (const Elements* elements : {&mesh.cells, &mesh.facets}) {
    for (int element = 0; element < elements->size(); ++element) {
      const Span<int> nodes = elements->nodes(element);
      for (int i = 0; i < nodes.size(); ++i) {
        std::vector<int> parents = info(elements->shapes[element]).parents[i];
        for (int& parent : parents) parent = nodes[parent];
        worst = std::max(worst, norm(mesh.points[nodes[i]] - mean_position(mesh.points, parents)));
      }
    }
  }
  BOOST_TEST(worst < 1e-6);
}

/// The numbers of the nodes of a group of facets.
std::set<long> numbers_in(const Mesh& mesh, const std::string& name) {
  std::set<long> numbers;
  for (const Group& group : mesh.groups) {
    if (group.name != name) continue;
    for (const int facet : group.members) {
      for (const int node : mesh.facets.nodes(facet)) numbers.insert(mesh.node_numbers[node]);
    }
  }
  return numbers;
}

/// Saves one element with a side set for each side, and returns the library's nodes of each. Those
/// lists also place the nodes: a side's corners come first, then its edges, then its middle.
std::vector<std::vector<int>> save_element(const std::filesystem::path& file, const char* type,
                                           const ShapeInfo& shape) {
  const int exodus = create_exodus(file);
  ex_put_init(exodus, "", shape.dimension, shape.nodes, 1, 1, 0, count(shape.sides));
  ex_put_block(exodus, EX_ELEM_BLOCK, 7, type, 1, shape.nodes, 0, 0, 0);
  std::vector<int> nodes(shape.nodes);
  std::iota(nodes.begin(), nodes.end(), 1);
  ex_put_conn(exodus, EX_ELEM_BLOCK, 7, nodes.data(), nullptr, nullptr);
  std::vector<Vec3> points(shape.positions.begin(), shape.positions.begin() + shape.corners);
  points.resize(shape.nodes, shape.positions.back());
  std::vector<std::vector<int>> sides;
  for (int side = 1; side <= count(shape.sides); ++side) {
    const int element = 1;
    ex_put_set_param(exodus, EX_SIDE_SET, side, 1, 0);
    ex_put_set(exodus, EX_SIDE_SET, side, &element, &side);
  }
  for (int side = 1; side <= count(shape.sides); ++side) {
    int size = 0;
    std::vector<int>& list = sides.emplace_back(max_face_nodes);
    BOOST_REQUIRE(ex_get_side_set_node_list(exodus, side, &size, list.data()) == 0);
    list.resize(size);
    std::vector<int> corners;
    for (const int node : list) {
      if (node <= shape.corners) corners.push_back(node - 1);
    }
    const int n = count(corners);
    for (int i = 0; n + i < size; ++i) {
      points[list[n + i] - 1] =
          mean_position(points, i == n ? corners : std::vector{corners[i], corners[(i + 1) % n]});
    }
  }
  put_coordinates(exodus, points);
  ex_close(exodus);
  return sides;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(node_orders)

BOOST_AUTO_TEST_CASE(decks_that_gmsh_exports) {
  for (const Shape shape :
       {Shape::tri3, Shape::tri6, Shape::quad4, Shape::quad8, Shape::quad9, Shape::tet4,
        Shape::tet10, Shape::hex8, Shape::hex20, Shape::hex27, Shape::wedge6, Shape::wedge15}) {
    BOOST_TEST_CONTEXT(info(shape).name) {
      const Scratch scratch;
      Mesh block;
      add_block(block, "b", shape, {2, 1, 1}, box_map({0, 0, 0}, {2, 3, 1}));
      write_msh(block, scratch.path() / "a.msh");
      gmsh::initialize(0, nullptr, false);
      gmsh::option::setNumber("General.Terminal", 0);
      gmsh::option::setNumber("Mesh.SaveGroupsOfNodes", 1);
      gmsh::open(scratch.path() / "a.msh");
      gmsh::write(scratch.path() / "a.inp");
      gmsh::finalize();
      const Mesh mesh = read_mesh(scratch.path() / "a.inp");
      BOOST_TEST((mesh.cells.shapes == block.cells.shapes));
      check_straight(mesh);
      BOOST_CHECK_CLOSE(measure_of(mesh, "b"), 6, 1e-10);
      BOOST_CHECK_CLOSE(measure_of(mesh, "b_xmax"), 3, 1e-10);
    }
  }
}

BOOST_AUTO_TEST_CASE(faces_of_the_abaqus_manual) {
  const std::vector<std::tuple<const char*, Shape, std::vector<std::set<long>>>> manual{
      {"CPS3", Shape::tri3, {{1, 2}, {2, 3}, {3, 1}}},
      {"CAX4R", Shape::quad4, {{1, 2}, {2, 3}, {3, 4}, {4, 1}}},
      {"C3D4", Shape::tet4, {{1, 2, 3}, {1, 4, 2}, {2, 4, 3}, {3, 4, 1}}},
      {"C3D5", Shape::pyramid5, {{1, 2, 3, 4}, {1, 5, 2}, {2, 5, 3}, {3, 5, 4}, {4, 5, 1}}},
      {"C3D6", Shape::wedge6, {{1, 2, 3}, {4, 6, 5}, {1, 4, 5, 2}, {2, 5, 6, 3}, {3, 6, 4, 1}}},
      {"C3D8I",
       Shape::hex8,
       {{1, 2, 3, 4}, {5, 8, 7, 6}, {1, 5, 6, 2}, {2, 6, 7, 3}, {3, 7, 8, 4}, {4, 8, 5, 1}}}};
  for (const auto& [type, shape, faces] : manual) {
    // Mending a mirrored cell must leave its faces where they are.
    for (const double x : {1, -1}) {
      std::string text = "*NODE\n";
      std::string element = "1";
      for (int i = 0; i < info(shape).nodes; ++i) {
        const Vec3& p = info(shape).positions[i];
        text += fmt::format("{}, {}, {}, {}\n", i + 1, x * p[0], p[1], p[2]);
        element += fmt::format(", {}", i + 1);
      }
      text += fmt::format("*ELEMENT, TYPE={}\n{}\n", type, element);
      for (int face = 1; face <= count(faces); ++face)
        text += fmt::format("*SURFACE, NAME={0}\n1, S{0}\n", face);
      const Mesh mesh = read_text("a.inp", text);
      for (int face = 1; face <= count(faces); ++face)
        BOOST_TEST(numbers_in(mesh, std::to_string(face)) == faces[face - 1], type << ' ' << face);
    }
  }
}

BOOST_AUTO_TEST_CASE(reference_cells_of_vtk) {
  const std::map<int, double> volumes{{VTK_TRIANGLE, 0.5},
                                      {VTK_QUADRATIC_TRIANGLE, 0.5},
                                      {VTK_PIXEL, 1},
                                      {VTK_QUAD, 1},
                                      {VTK_QUADRATIC_QUAD, 1},
                                      {VTK_BIQUADRATIC_QUAD, 1},
                                      {VTK_TETRA, 1.0 / 6},
                                      {VTK_QUADRATIC_TETRA, 1.0 / 6},
                                      {VTK_VOXEL, 1},
                                      {VTK_HEXAHEDRON, 1},
                                      {VTK_QUADRATIC_HEXAHEDRON, 1},
                                      {VTK_TRIQUADRATIC_HEXAHEDRON, 1},
                                      {VTK_WEDGE, 0.5},
                                      {VTK_QUADRATIC_WEDGE, 0.5},
                                      {VTK_BIQUADRATIC_QUADRATIC_WEDGE, 0.5},
                                      {VTK_PYRAMID, 1.0 / 3},
                                      {VTK_QUADRATIC_PYRAMID, 0}};
  for (const auto& [type, volume] : volumes) {
    BOOST_TEST_CONTEXT("type " << type) {
      const vtkNew<vtkGenericCell> cell;
      cell->SetCellType(type);
      const vtkNew<vtkPoints> points;
      std::vector<vtkIdType> ids(cell->GetNumberOfPoints());
      for (int i = 0; i < count(ids); ++i)
        ids[i] = points->InsertNextPoint(cell->GetParametricCoords() + 3 * i);
      const vtkNew<vtkUnstructuredGrid> grid;
      grid->SetPoints(points);
      grid->InsertNextCell(type, count(ids), ids.data());
      const vtkNew<vtkXMLUnstructuredGridWriter> writer;
      writer->SetInputData(grid);
      writer->WriteToOutputStringOn();
      writer->Write();
      const auto read = [&] { return read_text("a.vtu", writer->GetOutputString()); };
      if (volume == 0) {
        check_refused(read, "a.vtu: cell 0 is a vtkQuadraticPyramid (type 27), which is not");
      } else {
        const Mesh mesh = read();
        check_straight(mesh);
        BOOST_CHECK_CLOSE(volume_of(mesh), volume, 1e-10);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(sides_of_the_exodus_library) {
  const std::map<Shape, const char*> types{
      {Shape::tri3, "TRI"},        {Shape::tri6, "TRI6"},       {Shape::quad4, "QUAD"},
      {Shape::quad8, "QUAD8"},     {Shape::quad9, "quad9"},     {Shape::tet4, "TETRA"},
      {Shape::tet10, "TETRA10"},   {Shape::hex8, "HEX"},        {Shape::hex20, "HEX20"},
      {Shape::hex27, "HEX27"},     {Shape::wedge6, "WEDGE"},    {Shape::wedge15, "WEDGE15"},
      {Shape::wedge18, "WEDGE18"}, {Shape::pyramid5, "PYRAMID"}};
  for (const auto& [shape, type] : types) {
    BOOST_TEST_CONTEXT(type) {
      const Scratch scratch;
      const auto sides = save_element(scratch.path() / "a.exo", type, info(shape));
      const Mesh mesh = read_mesh(scratch.path() / "a.exo");
      BOOST_TEST((mesh.cells.shapes[0] == shape));
      BOOST_TEST(measure_of(mesh, "block:7") > 0);
      check_straight(mesh);
      for (int side = 0; side < count(sides); ++side) {
        BOOST_TEST(numbers_in(mesh, fmt::format("sideset:{}", side + 1)) ==
                   std::set<long>(sides[side].begin(), sides[side].end()));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
