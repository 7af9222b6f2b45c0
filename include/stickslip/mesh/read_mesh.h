#pragma once

#include <filesystem>
#include <map>

#include "stickslip/core/errors.h"
#include "stickslip/mesh/mesh.h"

namespace stickslip {

struct MeshOptions {
  std::map<std::string, double> parameters;  ///< for a .geo file
  double scale = 1;
  int refine = 0;
  int order = 0;  ///< 0: the file's
  Origin origin;  ///< where the mesh was asked for, for errors that are not in the file itself
  /// Whether raise_simplices is to follow, for which a .geo file gives the bulges of its edges.
  bool wants_bulges = false;
  int ranks = 1;       ///< that will share the cells
  bool plies = false;  ///< whether a deck's composite sections get a cell for each ply
};

/// Reads or generates a mesh by its file's extension, then mends, checks, scales and refines it.
/// It does not communicate.
Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options = {});

}  // namespace stickslip
