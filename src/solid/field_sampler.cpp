#include "stickslip/solid/field_sampler.h"

#include <algorithm>
#include <numeric>

#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// In reference coordinates. A place on a curved surface may lie a little outside its cells.
constexpr double leeway = 0.02;

bool is_near(const BoundingBox& box, const Vec3& place, double margin) {
  for (int d = 0; d < 3; ++d) {
    if (place[d] < box.low[d] - margin || place[d] > box.high[d] + margin) return false;
  }
  return true;
}

}  // namespace

FieldSampler::FieldSampler(const Solid& solid, const std::vector<int>& cells,
                           const std::vector<Vec3>& places)
    : comm_(solid.comm()) {
  const Model& model = solid.model();
  const int axis = bounding_box(places).longest_axis();
  std::vector<int> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return places[a][axis] < places[b][axis]; });

  Vector merits(places.size(), -HUGE_VAL);
  std::vector<std::pair<int, Vec3>> homes(places.size());
  for (const int index : cells) {
    if (index >= model.owned_cells) continue;
    const Cell cell = solid.cell(index);
    const BoundingBox box = bounding_box(cell.positions);
    const double margin = 0.05 * box.diagonal();
    auto next = std::partition_point(order.begin(), order.end(), [&](int p) {
      return places[p][axis] < box.low[axis] - margin;
    });
    for (; next != order.end() && places[*next][axis] <= box.high[axis] + margin; ++next) {
      if (!is_near(box, places[*next], margin)) continue;
      const std::optional<Vec3> xi = cell.locate(places[*next]);
      if (!xi || excess_over(cell.shape, *xi) > leeway) continue;
      const double merit = -std::ldexp(std::round(1e6 * excess_over(cell.shape, *xi)), 32) -
                           model.cell_indices[index];
      if (merit < merits[*next]) continue;
      merits[*next] = merit;
      homes[*next] = {index, *xi};
    }
  }
  Vector best = merits;
  comm_.max(best);
  for (int p = 0; p < count(places); ++p) {
    is_found_.push_back(best[p] > -HUGE_VAL);
    const auto& [cell, xi] = homes[p];
    if (is_found_[p] && merits[p] == best[p])
      spots_.push_back({p, cell, cell_shape_values(model.cells.shapes[cell], xi).values});
  }
}

Vector FieldSampler::read(const BulkFields& fields, int width,
                          const std::function<Vector(int, int)>& at_point) const {
  Vector values(width * is_found_.size());
  for (const auto& [place, cell, weights] : spots_) {
    Vector sum(width);
    for (int i = 0; i < count(weights); ++i)
      add(sum, weights[i], at_point(fields.cells.nodes(cell)[i], cell));
    std::copy(sum.begin(), sum.end(), values.begin() + width * place);
  }
  comm_.sum(values);
  return values;
}

std::vector<FieldSampler> path_samplers(const Solid& solid) {
  std::vector<FieldSampler> samplers;
  for (const PathInput& path : solid.input().paths) {
    std::vector<Vec3> places(path.points);
    for (int p = 0; p < path.points; ++p) places[p] = path.position(p);
    const std::vector<int>& cells = solid.model().path_cells[samplers.size()];
    const FieldSampler& sampler = samplers.emplace_back(solid, cells, places);
    bool is_inside = !solid.model().unworn_positions.empty();  // it may have worn away
    for (int p = 0; p < path.points; ++p) is_inside = is_inside || sampler.has(p);
    if (!is_inside)
      throw InputError(path.origin,
                       "none of its points lies in " +
                           (path.in.groups.empty() ? "the mesh" : quoted_list(path.in.groups)) +
                           ". Move it, or give it more \"points\".");
  }
  return samplers;
}

}  // namespace stickslip
