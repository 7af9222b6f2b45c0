// Patch tests: a uniform stress must cross a contact unchanged, whatever the two meshes are.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"
#include "stickslip/mesh/blocks.h"

namespace stickslip::verify {
namespace {

/// The larger of two errors, where NaN counts as infinite.
double worse(double so_far, double error) {
  return std::isnan(error) ? HUGE_VAL : std::max(so_far, error);
}

/// The largest error of a traction at a contact point, over the pressure.
double traction_error(const Run& run, double shear = 0) {
  const double pressure = run.parameter("pressure");
  double error = 0;
  for (const PointResult& point : run.ends.back().points) {
    error = worse(error, std::abs(point.pressure - pressure));
    error = worse(error, norm(point.shear - Vec3{-shear, 0, 0}));
  }
  return error / pressure;
}

/// The largest error of a stress at a node, over the pressure.
double stress_error(const Bench& bench, const Run& run, double shear = 0) {
  const double pressure = run.parameter("pressure");
  const bool plane_strain = run.input.kind == ModelKind::plane_strain;
  Symmetric uniform{};
  uniform[run.input.dimension() - 1] = -pressure;
  uniform[5] = shear;
  double error = 0;
  for (const Symmetric& stress : run.ends.back().bulk.stresses) {
    for (int i = 0; i < 6; ++i) {
      if (plane_strain && i == 2) continue;  // it differs between the two materials
      error = worse(error, std::abs(stress[i] - uniform[i]));
    }
  }
  return bench.comm().max(error) / pressure;
}

/// Bends the inside of a block of 10 by 10 by 5, and leaves its sides flat.
BlockMap distorted_block(int dimension, bool upper) {
  return [=](const Vec3& unit) {
    const double phase = (upper ? 1 : 3) + 2 * unit[0] + 3 * unit[1] + unit[2];
    Vec3 position;
    for (int d = 0; d < dimension; ++d) {
      position[d] = 10 * (unit[d] + 0.08 * std::sin(pi * unit[d]) * std::cos(phase + d));
    }
    position[dimension - 1] = position[dimension - 1] / 2 - (upper ? 0 : 5);
    return position;
  };
}

/// Moves the nodes between corners to where a mesher puts them in a body with flat sides.
void straighten_edges(Mesh& mesh) {
  for (int cell = 0; cell < mesh.cells.size(); ++cell) {
    const ShapeInfo& shape = info(mesh.cells.shapes[cell]);
    const Span<int> nodes = mesh.cells.nodes(cell);
    for (int node = shape.corners; node < shape.nodes; ++node) {
      Vec3 sum;
      for (const int corner : shape.parents[node]) sum += mesh.points[nodes[corner]];
      mesh.points[nodes[node]] = sum / count(shape.parents[node]);
    }
  }
}

void add_surface(Mesh& mesh, const std::string& name, const std::vector<std::string>& parts) {
  Group surface{name, 100 + count(mesh.groups), mesh.dimension - 1, {}};
  for (const Group& group : mesh.groups) {
    if (std::find(parts.begin(), parts.end(), group.name) == parts.end()) continue;
    surface.members.insert(surface.members.end(), group.members.begin(), group.members.end());
  }
  mesh.groups.push_back(std::move(surface));
}

/// Two blocks with the groups of meshes/blocks_2d.geo or blocks_3d.geo.
Mesh stack(Shape finer, Shape coarser, bool finer_above) {
  const int dimension = info(finer).dimension;
  const std::array<int, 3> fine = dimension == 3 ? std::array{4, 3, 2} : std::array{7, 3, 1};
  const std::array<int, 3> coarse = dimension == 3 ? std::array{2, 2, 2} : std::array{4, 2, 1};
  Mesh mesh;
  add_block(mesh, finer_above ? "upper" : "lower", finer, fine,
            distorted_block(dimension, finer_above));
  add_block(mesh, finer_above ? "lower" : "upper", coarser, coarse,
            distorted_block(dimension, !finer_above));
  straighten_edges(mesh);

  const std::string up = dimension == 3 ? "z" : "y";
  add_surface(mesh, "upper_face", {"upper_" + up + "min"});
  add_surface(mesh, "lower_face", {"lower_" + up + "max"});
  add_surface(mesh, "top", {"upper_" + up + "max"});
  add_surface(mesh, "bottom", {"lower_" + up + "min"});
  add_surface(mesh, "left", {"upper_xmin", "lower_xmin"});
  if (dimension == 3) add_surface(mesh, "front", {"upper_ymin", "lower_ymin"});
  return mesh;
}

/// One check for each shape as the finer side, against all shapes as the coarser one.
void check_pairings(Bench& bench, const std::string& file, const std::string& kind, int dimension) {
  std::vector<Shape> shapes;
  for (int i = 0; i < shape_count; ++i) {
    const auto shape = static_cast<Shape>(i);
    if (info(shape).dimension == dimension) shapes.push_back(shape);
  }
  for (const Shape finer : shapes) {
    double error = 0;
    for (const Shape coarser : shapes) {
      const Run run = bench.run({file,
                                 {fmt::format("model.kind=\"{}\"", kind)},
                                 Status::converged,
                                 true,
                                 stack(finer, coarser, finer <= coarser)});
      error = worse(error, worse(traction_error(run), stress_error(bench, run)));
    }
    bench.small(fmt::format("{}, {} on all {} shapes", kind, info(finer).name, shapes.size()),
                error, solver_tolerance);
  }
}

}  // namespace

void patch_examples(Bench& bench) {
  for (const char* file : {"patch/plane.toml", "patch/case.toml"}) {
    const Run run = bench.run({file, {}, Status::converged, true});
    const int dimension = run.input.dimension();
    bench.small(fmt::format("pressure in {}D, largest error", dimension), traction_error(run),
                solver_tolerance);
    bench.small(fmt::format("stress in {}D, largest error", dimension), stress_error(bench, run),
                solver_tolerance);
  }
}

void patch_pairings_2d(Bench& bench) {
  for (const char* kind : {"plane_strain", "plane_stress", "axisymmetric"}) {
    check_pairings(bench, "patch/plane.toml", kind, 2);
  }
}

void patch_pairings_3d(Bench& bench) {
  check_pairings(bench, "patch/case.toml", "3d", 3);
}

void patch_shear(Bench& bench) {
  const Run run = bench.run({"patch_shear/case.toml", {}, Status::converged, true});
  const double shear = run.parameter("shear");
  const double size = std::sqrt(run.outcome.final["joint.area"]);
  const double elastic_shift = size * shear / run.parameter("young");
  bench.small("tractions, largest error", traction_error(run, shear), solver_tolerance);
  bench.small("stress, largest error", stress_error(bench, run, shear), solver_tolerance);
  bench.small("largest slip over the elastic shift",
              run.outcome.final["joint.max_slip"] / elastic_shift, solver_tolerance);
}

}  // namespace stickslip::verify
