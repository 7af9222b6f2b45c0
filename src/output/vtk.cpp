#include "stickslip/output/vtk.h"

#include <fmt/format.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLUnstructuredGridWriter.h>
#include <vtkXMLUtilities.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "stickslip/core/dense.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/invariants.h"
#include "vtk_cell.h"

namespace stickslip {
namespace {

using Grid = vtkSmartPointer<vtkUnstructuredGrid>;
using Array = vtkSmartPointer<vtkDataArray>;

template <class Storage = vtkDoubleArray, class T>
Array scalars(const char* name, const std::vector<T>& values) {
  auto array = vtkSmartPointer<Storage>::New();
  array->SetName(name);
  array->SetNumberOfValues(count(values));
  for (int i = 0; i < count(values); ++i) array->SetValue(i, values[i]);
  return array;
}

template <int components, class T>
Array tuples(const char* name, const std::vector<T>& values) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetName(name);
  array->SetNumberOfComponents(components);
  array->SetNumberOfTuples(count(values));
  for (int i = 0; i < count(values); ++i) {
    for (int c = 0; c < components; ++c) array->SetTypedComponent(i, c, values[i][c]);
  }
  return array;
}

Array as_tensors(Array array) {
  int c = 0;
  for (const char* label : {"XX", "YY", "ZZ", "XY", "YZ", "XZ"})
    array->SetComponentName(c++, label);
  return array;
}

Array tensors(const char* name, const std::vector<Symmetric>& values) {
  return as_tensors(tuples<6>(name, values));
}

Array array_of(const StateField& field) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetName(field.name.c_str());
  array->SetNumberOfComponents(count(field.components));
  for (int point = 0; point < count(field.components.front()); ++point) {
    for (const Vector& component : field.components) array->InsertNextValue(component[point]);
  }
  return field.components.size() == 6 ? as_tensors(array) : Array(array);
}

template <class T>
std::vector<T> column(const std::vector<PointResult>& points, T PointValues::*member) {
  std::vector<T> values;
  values.reserve(points.size());
  for (const PointResult& point : points) values.push_back(point.*member);
  return values;
}

Grid grid_of(const std::vector<Vec3>& positions) {
  vtkNew<vtkPoints> points;
  points->SetData(tuples<3>("Points", positions));
  Grid grid = Grid::New();
  grid->SetPoints(points);
  grid->Allocate();
  grid->GetCells()->Use32BitStorage();
  return grid;
}

void add_cells(vtkUnstructuredGrid& grid, const Elements& cells, int first_point) {
  std::array<vtkIdType, max_cell_nodes> ids{};
  for (int c = 0; c < cells.size(); ++c) {
    const VtkCell& cell = vtk_cell(cells.shapes[c]);
    const Span<int> nodes = cells.nodes(c);
    for (int n = 0; n < nodes.size(); ++n) ids[n] = first_point + nodes[cell.nodes[n]];
    grid.InsertNextCell(cell.type, nodes.size(), ids.data());
  }
}

Grid bulk_grid(const BulkFields& fields) {
  Grid grid = grid_of(fields.positions);
  add_cells(*grid, fields.cells, 0);
  std::vector<double> equivalent;
  equivalent.reserve(fields.stresses.size());
  for (const Symmetric& stress : fields.stresses) equivalent.push_back(von_mises(stress));

  vtkPointData& data = *grid->GetPointData();
  data.SetVectors(tuples<3>("displacement", fields.displacements));
  if (fields.has_velocities) data.AddArray(tuples<3>("velocity", fields.velocities));
  data.AddArray(tensors("stress", fields.stresses));
  data.SetScalars(scalars("von_mises", equivalent));
  std::vector<Vec3> principal(fields.stresses.size());
  std::transform(fields.stresses.begin(), fields.stresses.end(), principal.begin(),
                 principal_values);
  data.AddArray(tuples<3>("principal_stress", principal));
  data.AddArray(tensors("strain", fields.strains));
  data.AddArray(scalars("stress_error", fields.stress_errors));
  if (fields.has_pores) {
    data.AddArray(scalars("pore_pressure", fields.pore_pressures));
    data.AddArray(tensors("effective_stress", fields.effective_stresses));
    data.AddArray(tuples<3>("fluid_flux", fields.fluid_fluxes));
  }
  for (const StateField& field : fields.state) data.AddArray(array_of(field));
  data.AddArray(scalars<vtkTypeInt64Array>("node", fields.node_numbers));
  grid->GetCellData()->AddArray(scalars<vtkTypeInt32Array>("body", fields.cell_bodies));
  grid->GetCellData()->AddArray(scalars<vtkTypeInt32Array>("material", fields.cell_materials));
  return grid;
}

void add_contact_fields(vtkPointData& data, const std::vector<PointResult>& points) {
  using P = PointResult;
  data.SetVectors(tuples<3>("displacement", column(points, &P::displacement)));
  data.AddArray(scalars("gap", column(points, &P::gap)));
  data.SetScalars(scalars("contact_pressure", column(points, &P::pressure)));
  Vector effective = column(points, &P::pressure);
  add(effective, -1, column(points, &P::pore_pressure));
  data.AddArray(scalars("effective_pressure", effective));
  data.AddArray(scalars("pore_pressure", column(points, &P::pore_pressure)));
  data.AddArray(scalars("pressure_to_slip", column(points, &P::pressure_to_slip)));
  data.AddArray(tuples<3>("shear_traction", column(points, &P::shear)));
  data.AddArray(tuples<3>("slip", column(points, &P::slip)));
  data.AddArray(scalars("accumulated_slip", column(points, &P::accumulated_slip)));
  data.AddArray(scalars<vtkTypeInt32Array>("contact_status", column(points, &P::status)));
  data.AddArray(scalars("friction_use", column(points, &P::friction_use)));
  data.AddArray(scalars("frictional_dissipation", column(points, &P::dissipation)));
  data.AddArray(scalars("damage", column(points, &P::damage)));
  data.AddArray(scalars("fracture_energy", column(points, &P::fracture_energy)));
  data.AddArray(scalars("stored_energy", column(points, &P::stored_energy)));
  data.AddArray(tensors("stress", column(points, &P::stress)));
  data.AddArray(tensors("stress_b", column(points, &P::stress_b)));
}

void add_law_state(vtkPointData& data, const std::vector<StateVariable>& variables,
                   const std::vector<PointResult>& points) {
  int first = 0;
  for (const StateVariable& variable : variables) {
    if (variable.is_written) {
      vtkNew<vtkDoubleArray> array;
      array->SetName(variable.name.c_str());
      array->SetNumberOfComponents(variable.size);
      for (const PointResult& point : points) array->InsertNextTypedTuple(&point.state[first]);
      data.AddArray(array);
    }
    first += variable.size;
  }
}

Grid contact_grid(const std::vector<ContactResult>& contacts) {
  std::vector<Vec3> vertices;
  std::vector<PointResult> shown;
  for (const ContactResult& contact : contacts) {
    vertices.insert(vertices.end(), contact.vertices.begin(), contact.vertices.end());
    for (const int point : contact.vertex_points) shown.push_back(contact.points[point]);
  }
  Grid grid = grid_of(vertices);
  std::vector<int> owners;
  std::vector<int> sides;
  int first_vertex = 0;
  for (int c = 0; c < count(contacts); ++c) {
    add_cells(*grid, contacts[c].faces, first_vertex);
    owners.insert(owners.end(), contacts[c].faces.size(), c);
    sides.insert(sides.end(), contacts[c].faces.size(), contacts[c].side);
    first_vertex += count(contacts[c].vertices);
  }
  add_contact_fields(*grid->GetPointData(), shown);
  if (!contacts.empty()) add_law_state(*grid->GetPointData(), contacts.front().variables, shown);
  grid->GetCellData()->AddArray(scalars<vtkTypeInt32Array>("contact", owners));
  grid->GetCellData()->AddArray(scalars<vtkTypeInt32Array>("side", sides));
  return grid;
}

/// Every reader of VTK files knows zlib, and its higher levels gain little on doubles.
std::string vtu(const Grid& grid) {
  vtkNew<vtkXMLUnstructuredGridWriter> writer;
  writer->SetInputData(grid);
  writer->SetDataModeToAppended();
  writer->EncodeAppendedDataOff();
  writer->SetHeaderTypeToUInt64();
  writer->SetCompressorTypeToZLib();
  writer->SetCompressionLevel(1);
  writer->WriteToOutputStringOn();
  if (writer->Write() == 0) throw SystemError("VTK could not encode the results.");
  return writer->GetOutputString();
}

vtkXMLDataElement& add_element(vtkXMLDataElement& parent, const char* name) {
  vtkNew<vtkXMLDataElement> element;
  element->SetName(name);
  parent.AddNestedElement(element);
  return *element;
}

/// Makes `file` a VTK file of that type, and returns the element for its content.
vtkXMLDataElement& start_file(vtkXMLDataElement& file, const char* type) {
  file.SetName("VTKFile");
  file.SetAttribute("type", type);
  file.SetAttribute("version", "1.0");
  return add_element(file, type);
}

std::string text_of(vtkXMLDataElement& file) {
  std::ostringstream text;
  text << "<?xml version=\"1.0\"?>\n";
  vtkIndent indent;
  vtkXMLUtilities::FlattenElement(&file, text, &indent);
  return text.str();
}

void declare(vtkXMLDataElement& parent, vtkDataArray& array) {
  vtkXMLDataElement& element = add_element(parent, "PDataArray");
  const char* kind = array.GetDataType() == VTK_DOUBLE ? "Float" : "Int";
  element.SetAttribute("type", fmt::format("{}{}", kind, 8 * array.GetDataTypeSize()).c_str());
  element.SetAttribute("Name", array.GetName());
  element.SetIntAttribute("NumberOfComponents", array.GetNumberOfComponents());
  for (int c = 0; array.HasAComponentName() && c < array.GetNumberOfComponents(); ++c) {
    element.SetAttribute(fmt::format("ComponentName{}", c).c_str(), array.GetComponentName(c));
  }
}

void declare(vtkXMLDataElement& parent, vtkDataSetAttributes& data) {
  if (vtkDataArray* array = data.GetScalars()) parent.SetAttribute("Scalars", array->GetName());
  if (vtkDataArray* array = data.GetVectors()) parent.SetAttribute("Vectors", array->GetName());
  for (int a = 0; a < data.GetNumberOfArrays(); ++a) declare(parent, *data.GetArray(a));
}

// VTK's parallel writer lists other ranks' pieces only through an MPI controller of its own, and
// deletes files when it fails.
std::string pvtu(const Grid& layout, const std::vector<std::string>& pieces) {
  vtkNew<vtkXMLDataElement> file;
  vtkXMLDataElement& grid = start_file(*file, "PUnstructuredGrid");
  grid.SetIntAttribute("GhostLevel", 0);
  declare(add_element(grid, "PPointData"), *layout->GetPointData());
  declare(add_element(grid, "PCellData"), *layout->GetCellData());
  declare(add_element(grid, "PPoints"), *layout->GetPoints()->GetData());
  for (const std::string& piece : pieces)
    add_element(grid, "Piece").SetAttribute("Source", piece.c_str());
  return text_of(*file);
}

}  // namespace

BulkFiles bulk_files(const BulkFields& fields, const std::vector<std::string>& pieces) {
  const std::vector<Shape>& shapes = fields.cells.shapes;
  const Grid grid = std::find(shapes.begin(), shapes.end(), Shape::wedge15) == shapes.end()
                        ? bulk_grid(fields)
                        : bulk_grid(with_full_wedges(fields));
  return {vtu(grid), pvtu(grid, pieces)};
}

std::string map_vtu(const BulkFields& fields) {
  const BulkFields full = with_full_wedges(fields);
  const Grid grid = grid_of(full.positions);
  add_cells(*grid, full.cells, 0);
  for (const StateField& field : full.state) grid->GetPointData()->AddArray(array_of(field));
  return vtu(grid);
}

std::string contact_vtu(const std::vector<ContactResult>& contacts) {
  return vtu(contact_grid(contacts));
}

}  // namespace stickslip
