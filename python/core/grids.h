#pragma once

#include <pybind11/pybind11.h>

#include <string>

namespace stickslip::python {

/// The arrays of a .vtu or a .pvtu file by their names, with those of its points and cells.
pybind11::dict grid_in_file(const std::string& file);
/// The same from the content of a .vtu file.
pybind11::dict grid_in_text(const std::string& text);

}  // namespace stickslip::python
