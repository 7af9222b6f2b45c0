#include "grids.h"

#include <pybind11/numpy.h>
#include <vtkCallbackCommand.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkExecutive.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLPUnstructuredGridReader.h>
#include <vtkXMLUnstructuredGridReader.h>

#include "stickslip/core/errors.h"
#include "stickslip/core/paths.h"

namespace stickslip::python {
namespace {

namespace py = pybind11;

template <class Number>
py::array copy_of(vtkDataArray& array) {
  std::vector<py::ssize_t> shape{array.GetNumberOfTuples()};
  const int components = array.GetNumberOfComponents();
  if (components > 1) shape.push_back(components);
  py::array_t<Number> copy(shape);
  Number* values = copy.mutable_data();
  for (vtkIdType i = 0; i < array.GetNumberOfValues(); ++i)
    values[i] =
        static_cast<Number>(array.GetComponent(i / components, static_cast<int>(i % components)));
  return std::move(copy);
}

py::array copy_of(vtkDataArray* array) {
  const bool is_real = array->GetDataType() == VTK_DOUBLE || array->GetDataType() == VTK_FLOAT;
  return is_real ? copy_of<double>(*array) : copy_of<std::int64_t>(*array);
}

py::dict arrays_of(vtkFieldData& data) {
  py::dict arrays;
  for (int index = 0; index < data.GetNumberOfArrays(); ++index) {
    vtkDataArray* array = data.GetArray(index);
    if (array != nullptr && array->GetName() != nullptr) arrays[array->GetName()] = copy_of(array);
  }
  return arrays;
}

template <class Reader>
py::dict grid_by(Reader& reader, const std::string& file) {
  bool has_failed = false;
  const vtkNew<vtkCallbackCommand> listener;
  listener->SetClientData(&has_failed);
  listener->SetCallback([](vtkObject* /*caller*/, unsigned long /*event*/, void* flag,
                           void* /*text*/) { *static_cast<bool*>(flag) = true; });
  reader.AddObserver(vtkCommand::ErrorEvent, listener);
  reader.GetExecutive()->AddObserver(vtkCommand::ErrorEvent, listener);
  reader.Update();
  vtkUnstructuredGrid& grid = *reader.GetOutput();
  if (has_failed || grid.GetPoints() == nullptr || grid.GetCells() == nullptr)
    throw InputError({file, 0, ""}, "it is missing, cut off or damaged. Run the case again.");
  py::dict parts;
  parts["points"] = copy_of(grid.GetPoints()->GetData());
  parts["types"] = copy_of(grid.GetCellTypesArray());
  parts["offsets"] = copy_of(grid.GetCells()->GetOffsetsArray());
  parts["connectivity"] = copy_of(grid.GetCells()->GetConnectivityArray());
  parts["point_data"] = arrays_of(*grid.GetPointData());
  parts["cell_data"] = arrays_of(*grid.GetCellData());
  return parts;
}

}  // namespace

py::dict grid_in_file(const std::string& file) {
  const auto read = [&](const auto& reader) {
    reader->SetFileName(file.c_str());
    return grid_by(*reader, file);
  };
  return extension_of(file) == ".pvtu" ? read(vtkNew<vtkXMLPUnstructuredGridReader>())
                                       : read(vtkNew<vtkXMLUnstructuredGridReader>());
}

py::dict grid_in_text(const std::string& text) {
  const vtkNew<vtkXMLUnstructuredGridReader> reader;
  reader->ReadFromInputStringOn();
  reader->SetInputString(text);
  return grid_by(*reader, "");
}

}  // namespace stickslip::python
