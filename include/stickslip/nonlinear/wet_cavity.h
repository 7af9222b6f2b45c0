#pragma once

#include <optional>

#include "stickslip/contact/search/cavity.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip {

/// The fluid in a contact whose sides stand apart. The contact's points see the other side
/// along one normal, and so misjudge its area and lose sight of it as the gap widens. So a node
/// whose faces are wholly wet or dry gets the forces of a pressure load on them instead. Both
/// stand for the same integral, so each node may have its own mix.
class WetCavity {
 public:
  /// Whether a contact with these gaps, by point of this rank's, may need one. Collective.
  static bool may_form(const Setup& setup, int contact, const Vector& gaps);

  /// `placed` has its nodes as in `now`. Collective, like `add_stiffness`.
  WetCavity(const Setup& setup, const ConstraintSet& constraints, const Solid& placed,
            const Placement& now, int contact);

  bool empty() const { return largest(shares_) == 0; }

  /// Changes a wedge map, so that with the force map it gives that mix. `stretches` are by
  /// constraint point, and its pressure will be multiplied by them.
  void mix_into(const std::vector<Entry>& force_map, const Vector& stretches,
                std::vector<Entry>& wedge_map) const;
  /// Does the same to the tangent, for pressures by constraint point. `of_points` is what these
  /// have added to `stiffness`.
  void add_stiffness(const Vector& pressures, ContactStiffness of_points,
                     ContactStiffness& stiffness, std::vector<Entry>& entries) const;

 private:
  const Elements& faces_of(int side) const { return walls_[side].region->faces; }
  bool is_wet(int side, int face) const {
    return walls_[side].faces[face].cover() == CavityWall::Cover::whole;
  }
  void find_shares(bool crosses_period);
  void dry_far_faces();
  void find_sources();
  /// Calls `visit` with the points, by their numbers among all, and their weights in the pressure
  /// at a quadrature point of a wet face.
  template <class Visit>
  void for_each_source(int side, int face, int sample, const Visit& visit) const;
  double share_of_row(int row) const;
  void add_load(const Vector& stretches, std::vector<Entry>& wedge_map) const;
  /// Adds to a column what the shape bears of a force on a place beside a node.
  void add_reaction(int node, const Vec3& place, const Vec3& force, int column,
                    std::vector<Entry>& entries) const;
  /// The same for an entry in a node's row, if there is a shape.
  void add_reaction(const Entry& entry, std::vector<Entry>& entries) const;
  /// The shape's area over that of a parallel surface through a place beside a node.
  double narrowing(int node, const Vec3& place) const;

  const Solid& placed_;
  const Interface& interface_;
  int first_point_;
  std::optional<ShapeOpposite> shape_;
  std::vector<CavityWall> walls_;  ///< the non-mortar one first
  Vector shares_;                  ///< by node: the part of its force that is the pressure load's
  std::vector<int> sources_;       ///< by non-mortar node: the point whose pressure it has, or -1
};

/// ContactTerms::wedge_map in small kinematics. `columns` are the transposed jumps of the
/// constraint points. Collective.
std::vector<Entry> small_wedge_map(const Setup& setup, const ConstraintSet& constraints,
                                   const Matrix& columns);

}  // namespace stickslip
