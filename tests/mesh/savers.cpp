#include "savers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vtk_exodusII.h>

#include <algorithm>
#include <map>
#include <set>

namespace stickslip::testing {
namespace {

struct TypeNames {
  const char* abaqus;
  int vtk;
  const char* exodus;
};

TypeNames names_of(Shape shape) {
  static const std::map<Shape, TypeNames> names{
      {Shape::tri3, {"CPE3", 5, "TRI3"}},      {Shape::quad4, {"CPE4", 9, "QUAD4"}},
      {Shape::tet4, {"C3D4", 10, "TETRA"}},    {Shape::hex8, {"C3D8", 12, "HEX8"}},
      {Shape::wedge6, {"C3D6", 13, "WEDGE6"}}, {Shape::pyramid5, {"C3D5", 14, "PYRAMID5"}}};
  return names.at(shape);
}

/// The cells of a body, or the nodes of a surface.
std::vector<int> items_of(const Mesh& mesh, const Group& group) {
  if (group.dimension == mesh.dimension) return group.members;
  std::set<int> nodes;
  for (const int facet : group.members)
    nodes.insert(mesh.facets.nodes(facet).begin(), mesh.facets.nodes(facet).end());
  return {nodes.begin(), nodes.end()};
}

template <class Indices>
std::vector<int> from_one(const Indices& indices) {
  std::vector<int> numbers(indices.begin(), indices.end());
  for (int& number : numbers) ++number;
  return numbers;
}

template <class Values>
std::string data_array(const char* type, const std::string& name, const Values& values,
                       int components = 1) {
  return fmt::format(
      "<DataArray type='{}' Name='{}' NumberOfComponents='{}' format='ascii'>{}</DataArray>\n",
      type, name, components, fmt::join(values, " "));
}

}  // namespace

std::string inp_text(const Mesh& mesh) {
  std::string text = "*NODE\n";
  for (int node = 0; node < count(mesh.points); ++node)
    text += fmt::format("{}, {}\n", node + 1, fmt::join(mesh.points[node].entries, ", "));
  for (int cell = 0; cell < mesh.cells.size(); ++cell) {
    text += fmt::format("*ELEMENT, TYPE={}\n{}, {}\n", names_of(mesh.cells.shapes[cell]).abaqus,
                        cell + 1, fmt::join(from_one(mesh.cells.nodes(cell)), ", "));
  }
  for (const Group& group : mesh.groups) {
    text +=
        fmt::format("*{0}, {0}={1}\n{2}\n", group.dimension == mesh.dimension ? "ELSET" : "NSET",
                    group.name, fmt::join(from_one(items_of(mesh, group)), ", "));
  }
  return text;
}

std::string vtu_text(const Mesh& mesh) {
  std::vector<double> xyz;
  for (const Vec3& point : mesh.points)
    xyz.insert(xyz.end(), point.entries.begin(), point.entries.end());
  std::vector<int> types(mesh.cells.size());
  for (int cell = 0; cell < count(types); ++cell)
    types[cell] = names_of(mesh.cells.shapes[cell]).vtk;
  std::string cell_data;
  std::string point_data;
  for (const Group& group : mesh.groups) {
    const bool body = group.dimension == mesh.dimension;
    std::vector<int> mask(body ? mesh.cells.size() : count(mesh.points));
    for (const int item : items_of(mesh, group)) mask[item] = 1;
    (body ? cell_data : point_data) += data_array("Int32", group.name, mask);
  }
  const std::vector<int> ends(mesh.cells.starts.begin() + 1, mesh.cells.starts.end());
  return fmt::format(
      "<VTKFile type='UnstructuredGrid' version='0.1'>\n<UnstructuredGrid>\n"
      "<Piece NumberOfPoints='{}' NumberOfCells='{}'>\n<PointData>\n{}</PointData>\n"
      "<CellData>\n{}</CellData>\n<Points>\n{}</Points>\n<Cells>\n{}{}{}</Cells>\n"
      "</Piece>\n</UnstructuredGrid>\n</VTKFile>\n",
      mesh.points.size(), mesh.cells.size(), point_data, cell_data,
      data_array("Float64", "Points", xyz, 3),
      data_array("Int32", "connectivity", mesh.cells.connectivity),
      data_array("Int32", "offsets", ends), data_array("UInt8", "types", types));
}

int create_exodus(const std::filesystem::path& file) {
  int real_size = sizeof(double);
  int stored_size = sizeof(double);
  return ex_create(file.c_str(), EX_CLOBBER, &real_size, &stored_size);
}

void put_coordinates(int exodus, const std::vector<Vec3>& points) {
  std::array<std::vector<double>, 3> xyz;
  for (const Vec3& point : points) {
    for (int i = 0; i < 3; ++i) xyz[i].push_back(point[i]);
  }
  ex_put_coord(exodus, xyz[0].data(), xyz[1].data(), xyz[2].data());
}

void save_exodus(const Mesh& mesh, const std::filesystem::path& file) {
  const auto is_body = [&](const Group& group) { return group.dimension == mesh.dimension; };
  const int blocks = std::count_if(mesh.groups.begin(), mesh.groups.end(), is_body);
  const int exodus = create_exodus(file);
  ex_put_init(exodus, "", mesh.dimension, count(mesh.points), mesh.cells.size(), blocks,
              count(mesh.groups) - blocks, 0);
  put_coordinates(exodus, mesh.points);
  int id = 0;
  for (const Group& group : mesh.groups) {
    const std::vector<int> items = items_of(mesh, group);
    if (is_body(group)) {
      const Shape shape = mesh.cells.shapes[items.front()];
      const int nodes = info(shape).nodes;
      const Span<int> all(mesh.cells.nodes(items.front()).begin(), nodes * count(items));
      ex_put_block(exodus, EX_ELEM_BLOCK, ++id, names_of(shape).exodus, count(items), nodes, 0, 0,
                   0);
      ex_put_conn(exodus, EX_ELEM_BLOCK, id, from_one(all).data(), nullptr, nullptr);
    } else {
      ex_put_set_param(exodus, EX_NODE_SET, ++id, count(items), 0);
      ex_put_set(exodus, EX_NODE_SET, id, from_one(items).data(), nullptr);
    }
    ex_put_name(exodus, is_body(group) ? EX_ELEM_BLOCK : EX_NODE_SET, id, group.name.c_str());
  }
  ex_close(exodus);
}

}  // namespace stickslip::testing
