#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {

std::vector<Vec3> jumps_by(const Solid& solid, int points, const std::vector<Entry>& map,
                           const Vector& displacements) {
  const int dimension = solid.dimension();
  const Vector local = solid.ghosted(displacements);
  Vector sums(static_cast<std::size_t>(dimension) * points);
  for (const auto& [row, column, value] : map)
    sums[column] += value * local[solid.local_place(row)];

  std::vector<Vec3> jumps(points);
  for (int i = 0; i < count(sums); ++i) jumps[i / dimension][i % dimension] = sums[i];
  return jumps;
}

Vector forces_by(const Solid& solid, const std::vector<Entry>& map,
                 const std::vector<Vec3>& tractions) {
  const int dimension = solid.dimension();
  Vector local(solid.local_unknowns());
  for (const auto& [row, column, value] : map)
    local[solid.local_place(row)] += value * tractions[column / dimension][column % dimension];
  return solid.summed(local);
}

Vector pushes_by(const Solid& solid, const std::vector<Entry>& map, const Vector& pressures) {
  const int dimension = solid.dimension();
  Vector local(solid.local_unknowns());
  for (const auto& [row, column, value] : map) {
    if (column % dimension == 0 && column / dimension < count(pressures))
      local[solid.local_place(row)] += value * pressures[column / dimension];
  }
  return solid.summed(local);
}

void add_wetted(const Solid& solid, const std::vector<Entry>& map, const Vector& scales,
                const Matrix& wetting, std::vector<Entry>& entries) {
  const int dimension = solid.dimension();
  std::vector<Entry> normal;
  for (const auto& [row, column, value] : map) {
    const int point = column / dimension;
    if (column % dimension == 0)
      normal.push_back({row, wetting.first_column() + point, scales[point] * value});
  }
  if (solid.comm().all(normal.empty())) return;
  (Matrix(solid.comm(), solid.own_unknowns(), wetting.own_columns(), normal) * wetting.transposed())
      .for_each([&](const Entry& entry) { entries.push_back(entry); });
}

std::vector<Entry> per_area(std::vector<Entry> map, int dimension, const Vector& areas) {
  for (Entry& entry : map) entry.value /= areas[entry.column / dimension];
  return map;
}

}  // namespace stickslip
