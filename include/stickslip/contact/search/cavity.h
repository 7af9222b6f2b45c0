#pragma once

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/interface.h"

namespace stickslip {

/// What the faces of one side of an open contact have before them. Unlike the mortar integrals, it
/// is the same whichever side has the points, and needs the sides to be nowhere near parallel.
struct CavityWall {
  /// What a quadrature point sees.
  struct Across {
    int face = -1;  ///< of the other side, if that is a mesh
    Vec3 xi;
    double gap = HUGE_VAL;  ///< in the own face's sizes; infinite if it sees nothing
    Vec3 place{};           ///< that it sees
    Vec3 way{};             ///< along which it does
  };
  enum class Cover { none, part, whole };
  struct View {
    Cover cover() const;
    double widest_gap() const;
    const Across& nearest() const;

    std::vector<Across> across;  ///< by point of `face_rule`
  };

  const Region* region;
  std::vector<View> faces;
};

/// A contact's rigid shape as its nodes see it, each after the shift of its sheet.
class ShapeOpposite {
 public:
  ShapeOpposite(const Solid& solid, Placement placement, int contact, const Interface& interface);

  /// From now on it is seen where it would touch the wall, if it moved there in its free
  /// directions.
  void set_down(const Solid& solid, const ConstraintSet& constraints, const CavityWall& wall);

  /// Where a place beside `node` lies against the shape.
  Vec3 shifted(int node, const Vec3& place) const;
  Distance distance(int node, const Vec3& place) const;

 private:
  const Case& input_;
  Placement placement_;
  int rigid_;
  std::map<int, Vec3> shifts_;  ///< by node
  Vec3 lift_;
};

/// The non-mortar wall, and the mortar one unless the two are one surface.
std::vector<CavityWall> walls_between_meshes(const Solid& solid, int contact,
                                             const Interface& interface);
CavityWall wall_before_shape(const Solid& solid, const Region& region, const ShapeOpposite& shape);

}  // namespace stickslip
