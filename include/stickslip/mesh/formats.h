#pragma once

#include <filesystem>

namespace stickslip {

enum class MeshFormat { unknown, msh, geo, inp, vtu, exodus };

/// By the extension, in any letter case.
MeshFormat format_of(const std::filesystem::path& file);

/// Whether the format's groups of points are node sets, which stand for the edges, faces and cells
/// between their nodes too. Gmsh's are single points.
inline bool has_node_sets(const std::filesystem::path& file) {
  const MeshFormat format = format_of(file);
  return format == MeshFormat::inp || format == MeshFormat::vtu || format == MeshFormat::exodus;
}

}  // namespace stickslip
