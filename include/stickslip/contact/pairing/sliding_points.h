#pragma once

#include "stickslip/contact/pairing/corner_points.h"
#include "stickslip/contact/search/self_contact.h"

namespace stickslip {

/// What a sliding contact keeps for the whole run. Every node and smooth patch of one side is a
/// point, so its history needs no transfer. The corner points come after those.
struct SlidingPoints {
  /// `others` are as for pair_contact.
  SlidingPoints(const Solid& solid, const ConstraintSet& constraints, int contact_index,
                const std::vector<Interface>& others);

  /// A facet of the points' side. Row r of the matrices is the test function of `points[r]`, by the
  /// functions of the facet's corners.
  struct Tests {
    std::vector<int> points;
    Dense plain;
    Dense dual;
  };

  int contact;
  std::optional<SelfContact> self;
  Interface interface;  ///< with the points of all ranks, but without frames and gaps
  std::vector<std::array<int, 2>> chords;  ///< by point: two nodes that give its first tangent
  std::vector<std::array<int, 2>> homes;   ///< by point: a face, and its node in that
  std::vector<Tests> tests;                ///< by facet
  std::vector<Clusters> clusters;    ///< of the points' side, and of another one that is meshed
  std::vector<Facet> meshed_facets;  ///< of a surface that meets itself
  std::optional<CornerPoints> corners;
  std::vector<CornerPoints::Point> corner_points;  ///< those that are in the interface
  /// For the points' side and the other, by face: a corner may lie opposite the same facet.
  std::array<std::vector<bool>, 2> near_corner;
  /// In place of the second for a rigid surface, whose faces may be of any size: the nodes where
  /// the points' side sees a corner.
  std::vector<int> sharp_nodes;
  double reach = 0;
  double far = 0;  ///< the gap of a point with nothing opposite

 private:
  void make_points(const Solid& solid, const ConstraintSet& constraints, const Surface& nonmortar);
  void add_corner_points(const Solid& solid, const Surface& nonmortar, const Surface* mortar,
                         const std::vector<int>& tied_on_mortar);
  Tests tests_of(const Solid& solid, const Surface& nonmortar, const Facet& facet) const;
  void set_shear_moduli(const Solid& solid, const Surface& nonmortar, const Surface& mortar);

  std::vector<PerFaceNode<int>> points_of_faces_;  ///< -1 at a node that both sides have
};

}  // namespace stickslip
