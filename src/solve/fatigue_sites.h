#pragma once

#include "stickslip/checkpoint/layout.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip {

/// The places at which one `[[fatigue]]` is judged: the nodes of this rank's cells, once for each
/// zone. With a distance they are those of the free surface, and are read below it. Calls are
/// collective.
class FatigueSites {
 public:
  FatigueSites(const Setup& setup, int table);

  struct Site {
    int node;
    int cell;
    int place;  ///< of the node in that
  };
  const std::vector<Site>& sites() const { return sites_; }
  const StableOrder& order() const { return *order_; }

  /// The values of a site: its stress, and its mechanical strain if the law needs that. Both are in
  /// axes that turn with the material.
  int width() const { return input_.law.needs_strain() ? 12 : 6; }
  Vector read(const BulkFields& fields);

 private:
  void check_materials() const;
  void go_below_surface(std::vector<std::int64_t>& keys);
  /// Below the nodes as they lie now.
  void place_samples();
  Vector at_point(const BulkFields& fields, int point, int cell) const;

  const Solid& solid_;
  const FatigueInput& input_;
  const std::vector<int>& cells_;
  std::vector<Site> sites_;
  const Vector& receded_;
  Vector receded_at_samples_;
  std::vector<std::pair<int, Vec3>> offsets_;  ///< of this rank's samples from their nodes
  std::optional<FieldSampler> sampler_;
  std::vector<int> samples_;  ///< by site
  std::unique_ptr<StableOrder> order_;
};

}  // namespace stickslip
