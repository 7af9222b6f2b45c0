#pragma once

#include <functional>

#include "stickslip/fem/solid.h"
#include "stickslip/solid/fields.h"

namespace stickslip {

/// Interpolates the recovered fields at many places, which all ranks know. Calls are collective.
class FieldSampler {
 public:
  /// It looks in these cells. Of several that hold a place, the first in the mesh counts.
  FieldSampler(const Solid& solid, const std::vector<int>& cells, const std::vector<Vec3>& places);

  bool has(int place) const { return is_found_[place]; }
  /// `width` values for each place, from as many at a point of the fields.
  Vector read(const BulkFields& fields, int width,
              const std::function<Vector(int point, int cell)>& at_point) const;

 private:
  struct Spot {
    int place;
    int cell;
    Vector weights;
  };

  Comm comm_;
  std::vector<bool> is_found_;
  std::vector<Spot> spots_;  ///< in this rank's cells
};

/// One for each `[[path]]`. Refuses a path that misses its bodies.
std::vector<FieldSampler> path_samplers(const Solid& solid);

}  // namespace stickslip
