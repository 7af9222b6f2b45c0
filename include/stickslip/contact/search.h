#pragma once

#include <memory>

#include "stickslip/contact/clip.h"

namespace stickslip {

/// Faces can touch if their normals oppose each other to within this cosine's angle (75 degrees).
constexpr double facing_cosine = 0.25;
/// The flanks of a sharp tip can touch up to this one's (88 degrees).
constexpr double grazing_cosine = 0.03;

struct Pair {
  const Facet* own;
  const Facet* opposite;
  Overlap overlap;
};

/// How two surfaces compare where they are closest.
struct Encounter {
  double distance = 0;
  double log_size_ratio = 0;                ///< of the first one's facets to the second one's
  std::array<std::vector<int>, 2> faces{};  ///< of each side, once for each facet that is close
};

/// Finds the facets of two surfaces that face each other, with an R-tree for each.
class Search {
 public:
  Search(const Surface& first, const Surface& second);
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  const Surface& surface(int side) const { return *surfaces_[side]; }
  Encounter encounter() const;
  /// The nearest facet of a side on which a point projects from above, or from just below.
  const Facet* facet_below(int side, const Vec3& point) const;

  /// The facets that a facet of one side sees along its normal, up to a gap of `reach` plus
  /// `cells` times their size. What lies behind another face, or right through a body, is not seen.
  /// Nor is a facet that `admits`, if given, turns down at its gap.
  using Filter = std::function<bool(const Facet& opposite, double gap)>;
  std::vector<Pair> pairs(int side, const Facet& own, double reach, double cells,
                          const Filter& admits = {}) const;

 private:
  bool is_hidden(int side, const Pair& pair, double gap) const;

  struct Trees;
  std::array<const Surface*, 2> surfaces_;
  std::unique_ptr<Trees> trees_;
};

}  // namespace stickslip
