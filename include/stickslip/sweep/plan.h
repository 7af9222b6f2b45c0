#pragma once

#include "stickslip/sweep/options.h"
#include "stickslip/sweep/variation.h"

namespace stickslip {

constexpr int most_members = 1000000;

/// The members of a sweep. A group is one combination of the listed values, and all groups have
/// the same draws, so that they differ by those values alone.
struct Plan {
  /// Collective.
  Plan(const Comm& comm, const SweepOptions& options);

  std::vector<Variation> variations;
  int samples = 1;              ///< the members of each group
  std::vector<Vector> members;  ///< group by group; a value for each variation

  int groups() const { return static_cast<int>(members.size()) / samples; }
  bool is_random() const;
  /// How many independent observations a group is worth: resampling measured values adds none.
  int observations() const;
  /// The listed values of a group, with the medians of the random ones.
  Vector centre(int group) const;
  /// As overrides.
  std::vector<std::string> assignments(const Vector& values) const;
};

}  // namespace stickslip
