#include "stickslip/mesh/read_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "stickslip/core/paths.h"
#include "stickslip/mesh/assembly/orientation.h"
#include "stickslip/mesh/curvature/bulges.h"
#include "stickslip/mesh/deck/inp_deck.h"
#include "stickslip/mesh/formats.h"
#include "stickslip/mesh/formats/isolated.h"
#include "stickslip/mesh/formats/readers.h"
#include "stickslip/mesh/geometry.h"
#include "stickslip/mesh/raise_simplices.h"
#include "stickslip/mesh/refinement/mesh_limits.h"
#include "stickslip/mesh/refinement/subdivide.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

void check_options(const MeshOptions& options) {
  if (!std::isfinite(options.scale) || options.scale <= 0)
    throw InputError(options.origin, "scale must be a positive number.");
  if (options.refine < 0) throw InputError(options.origin, "refine cannot be negative.");
  if (options.order < 0 || options.order > 2)
    throw InputError(options.origin, "order must be 1 or 2.");
}

bool is_blank(const fs::path& file) {
  char first = 0;
  return !(std::ifstream(file) >> first);
}

[[noreturn]] void refuse_format(const fs::path& file, const Origin& asked_at) {
  const std::string extension = extension_of(file);
  throw InputError(
      asked_at,
      fmt::format("cannot read \"{}\": {} are not supported. Give a .msh, .geo, .inp or "
                  ".vtu file, or an Exodus file (.e, .exo, .g).",
                  file.string(),
                  extension.empty() ? "files without an extension" : extension + " files"));
}

Mesh load(const fs::path& file, const MeshOptions& options) {
  const MeshFormat format = format_of(file);
  if (format == MeshFormat::unknown) refuse_format(file, options.origin);
  check_file(file, options.origin);
  if (is_blank(file))
    throw InputError({file.string(), 0, ""}, "the file is empty. Copy or export it again.");
  if (options.plies && format != MeshFormat::inp)
    throw InputError(options.origin,
                     "plies are those of a deck, and this is no .inp file. Remove the key.");
  if (format == MeshFormat::geo) return mesh_geo(file, options);
  if (!options.parameters.empty()) {
    throw InputError(
        options.origin,
        fmt::format("parameters need a .geo file, and \"{}\" is a finished mesh. Remove them.",
                    file.string()));
  }
  if (format == MeshFormat::vtu || format == MeshFormat::exodus) return read_isolated(file);
  if (format == MeshFormat::inp) return parse_inp(Deck(file, file_content), options);
  return parse_msh(file_content(file, options.origin), file.string());
}

void refuse_pyramids(const Mesh& mesh, const std::string& key, const Origin& asked_at) {
  const std::vector<Shape>& shapes = mesh.cells.shapes;
  const auto found = std::find(shapes.begin(), shapes.end(), Shape::pyramid5);
  if (found == shapes.end()) return;
  throw InputError(
      asked_at,
      fmt::format(
          "{} is not supported for pyramids, such as {}. Leave it out, or mesh without pyramids.",
          key, cell_text(mesh, found - shapes.begin())));
}

void set_order(Mesh& mesh, const MeshOptions& options) {
  const auto has_order = [&](Shape shape) { return info(shape).order == options.order; };
  if (options.order == 0 ||
      std::all_of(mesh.cells.shapes.begin(), mesh.cells.shapes.end(), has_order))
    return;
  if (options.order == 2) {
    refuse_pyramids(mesh, "order = 2", options.origin);
    raise_order(mesh);
  } else {
    lower_order(mesh);
  }
}

/// Refines at second order, which follows the geometry, and goes back to first order and bulges.
void refine_on_bulges(Mesh& mesh, int levels) {
  raise_simplices(mesh);
  for (int level = 0; level < levels; ++level) refine(mesh);
  mesh.bulges = measure_bulges(mesh);
  mesh.raised.clear();
  lower_order(mesh);
}

}  // namespace

Mesh read_mesh(const fs::path& file, const MeshOptions& options) {
  check_options(options);
  Mesh mesh = load(file, options);
  if (options.refine > 0) refuse_pyramids(mesh, "refine", options.origin);
  check_mesh_limits(mesh, options);
  // Refinement comes first, so that it follows second-order geometry even if the order is lowered.
  if (mesh.bulges && options.refine > 0) {
    refine_on_bulges(mesh, options.refine);
  } else {
    for (int level = 0; level < options.refine; ++level) refine(mesh);
  }
  set_order(mesh, options);
  if (const int cell = options.refine > 0 || options.order > 0 ? first_invalid_cell(mesh) : -1;
      cell >= 0) {
    throw InputError(options.origin,
                     fmt::format("{} is so distorted that this refine or order inverts it. Mesh "
                                 "the part again with better cells there.",
                                 cell_text(mesh, cell)));
  }
  for (Vec3& point : mesh.points) point = options.scale * point;
  for (Group& group : mesh.groups) {
    if (!group.loose) continue;
    for (Vec3& point : group.loose->points) point = options.scale * point;
  }
  if (mesh.bulges) {
    for (auto& [ends, bulge] : *mesh.bulges) bulge = options.scale * bulge;
  }
  return mesh;
}

}  // namespace stickslip
