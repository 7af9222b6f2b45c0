#include "stickslip/solve/report.h"

namespace stickslip {

std::vector<PathResult> StateSnapshot::paths() {
  if (setup_.paths.empty()) return {};
  const BulkFields& fields = bulk();
  std::vector<std::string> columns{"ux", "uy", "uz"};
  if (fields.has_velocities) columns.insert(columns.end(), {"vx", "vy", "vz"});
  columns.insert(columns.end(), {"sxx", "syy", "szz", "sxy", "syz", "sxz"});
  if (fields.has_pores) columns.emplace_back("pore_pressure");
  const int width = count(columns);
  columns.insert(columns.begin(), {"distance", "x", "y", "z"});
  const auto at_point = [&](int point, int /*cell*/) {
    Vector values;
    const auto append = [&](const auto& more) {
      values.insert(values.end(), more.begin(), more.end());
    };
    append(fields.displacements[point].entries);
    if (fields.has_velocities) append(fields.velocities[point].entries);
    append(fields.stresses[point]);
    if (fields.has_pores) values.push_back(fields.pore_pressures[point]);
    return values;
  };

  std::vector<PathResult> results;
  for (const PathInput& path : setup_.input.paths) {
    const FieldSampler& sampler = setup_.paths[results.size()];
    PathResult& result = results.emplace_back(PathResult{path.name, columns, {}});
    const Vector values = sampler.read(fields, width, at_point);
    for (int p = 0; p < path.points; ++p) {
      if (!sampler.has(p)) continue;
      const Vec3 place = path.position(p);
      Vector& row =
          result.rows.emplace_back(Vector{norm(place - path.from), place[0], place[1], place[2]});
      row.insert(row.end(), values.begin() + width * p, values.begin() + width * (p + 1));
    }
  }
  return results;
}

}  // namespace stickslip
