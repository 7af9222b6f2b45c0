#pragma once

#include <filesystem>

#include "stickslip/mesh/mesh.h"

namespace stickslip::testing {

// These take first-order meshes, whose nodes have one order in all formats. They save bodies as
// sets of cells, and surfaces as sets of nodes.

std::string inp_text(const Mesh& mesh);
/// Each group is an array of zeros and ones.
std::string vtu_text(const Mesh& mesh);
/// Bodies must be runs of cells, one after the other.
void save_exodus(const Mesh& mesh, const std::filesystem::path& file);

/// Creates a file that takes ints and doubles.
int create_exodus(const std::filesystem::path& file);
void put_coordinates(int exodus, const std::vector<Vec3>& points);

}  // namespace stickslip::testing
