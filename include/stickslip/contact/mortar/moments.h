#pragma once

#include "stickslip/contact/interface.h"
#include "stickslip/contact/mortar/graded.h"
#include "stickslip/contact/mortar/moving_overlap.h"

namespace stickslip {

/// The integrals of one test function over what covers it.
struct Moments {
  std::vector<int> nodes;
  Graded area;
  std::array<Graded, 3> normal;      ///< of the mortar side
  std::array<Graded, 3> old_normal;  ///< that those same places had in the committed state
  std::vector<Graded> nonmortar;     ///< times the shape functions, by place in `nodes`
  std::vector<Graded> mortar;
  Graded relief{};                 ///< by which a corner point's gap counts as wider
  std::array<Graded, 3> inward{};  ///< the non-mortar side's normal, reversed; only for a fluid

  /// Adds the node if it is new.
  int place(int node);
  /// Adds `factor` times `other`. The factor's derivatives are by the other's nodes.
  void add(const Graded& factor, const Moments& other);
};

/// The nodes' parts in the area, from the `nonmortar` or the `mortar` integrals.
std::vector<Share> shares_of(const Moments& moments, const std::vector<Graded>& weights);

/// Sums the overlaps of one facet, for the function of each of its corners.
class FacetMoments {
 public:
  FacetMoments(const Surface& nonmortar, const Facet& facet, bool with_slopes);

  /// The part `level` of the overlap counts in the coverage.
  void add(const MovingOverlap& overlap, const Surface& mortar, const Facet& other,
           const Vec3& old_normal, const Dual<corner_variables>& level);
  /// For the whole facet, with a weight.
  void add(const MovingOverlap& whole, const Dual<corner_variables>& weight);
  /// After all overlaps.
  void add_inward(const Facet& facet);

  const Moments& corner(int c) const { return corners_[c]; }
  const Graded& coverage() const { return coverage_; }

 private:
  /// Enters a facet's nodes in all the lists, and notes how its corners follow them.
  std::vector<int> enter(const Surface& surface, const Facet& facet, int first_corner);
  void add_term(Graded& sum, double factor, const Dual<corner_variables>& term) const;

  bool with_slopes_;
  std::vector<Moments> corners_;
  Graded coverage_;
  std::array<std::vector<Share>, 8> corner_shares_;  ///< their `node` is a place
  std::vector<int> nonmortar_places_;
};

/// The weights of a face's nodes in one of its facet's corners.
std::vector<Share> corner_shares(const Surface& surface, const Facet& facet, int corner);

}  // namespace stickslip
