#pragma once

#include <algorithm>
#include <map>

#include "stickslip/core/ownership.h"
#include "stickslip/fem/constraint_set.h"

namespace stickslip {

struct Share {
  int node;
  double weight;
};

/// The node with the greatest weight.
inline int heaviest(const std::vector<Share>& shares) {
  return std::max_element(shares.begin(), shares.end(),
                          [](const Share& a, const Share& b) { return a.weight < b.weight; })
      ->node;
}

/// What a node's displacement adds to that of a place which lies off its surface.
struct Swing {
  int node;
  Mat3 matrix;
};

/// The part of a contact point that lies beyond a periodic face, at a twin of its node.
struct TwinPart {
  int node;
  Mat3 turn;  ///< brings it to the point
  double area;
  Vec3 centre;
  std::vector<Share> nonmortar;
  std::vector<Share> mortar;
};

/// What a fluid's push on the non-mortar and on the mortar side has beyond a point's normal, per
/// pressure and area and in its frame. The second acts in reverse, as a traction does.
using Leans = std::array<Vec3, 2>;
/// Of the angle between two sides that have a point.
constexpr double least_wedge_cosine = 0.1;

/// A node and smooth patch of the side that carries the multipliers. Its jump is the weighted
/// displacement of the non-mortar side less that of the mortar one; each side's weights sum to one.
struct ContactPoint {
  int node = 0;
  Vec3 centre;  ///< where its force acts: at the node, unless its faces are partly covered
  Mat3 frame;   ///< the normal, along which pressure pushes the non-mortar side, and two tangents
  double area = 0;
  double gap = 0;            ///< as paired
  double size = 0;           ///< the spacing of the points here
  double stiffness = 0;      ///< a traction per jump that is typical of the cells here
  double shear_modulus = 0;  ///< the harmonic mean of the two sides, for the seismic moment
  double sag = 0;       ///< of first-order faces below their curves, where both sides are curved
  bool at_rim = false;  ///< a declared surface ends here, but neither body does
  /// The jump for a unit opening along the normals of all its nodes. It differs from 1 on curved
  /// second-order faces, and an interference is scaled by it so that the pressure stays even.
  double spread = 1;
  /// Its jump over that at its node. Beside the tip of a cut it is less than 1, since the point
  /// stands in for nodes that stay joined.
  double parting = 1;
  double curvature = 0;  ///< about the sum of the sizes of the two sides'
  Leans leans{};
  /// It lies where the sides were meant to meet. Only there does a `gap` replace the meshed one.
  bool is_seated = true;
  bool is_spare = false;     ///< it lies beside a bond and has no glue; see Debonding
  bool is_smoothed = false;  ///< its gap is that of the true surfaces through the nodes
  Vec3 shift;                ///< how far its side had moved against the other when they were paired
  std::vector<Swing> swings;  ///< of the mortar side, where a tie or a bond spans a gap
  std::vector<Share> nonmortar;
  std::vector<Share> mortar;    ///< empty against a rigid shape
  std::vector<TwinPart> twins;  ///< its area has theirs, and its jump is the mean with theirs

  /// Of a corner point: the node of either side whose vertex or edge touches. Its `node` is then
  /// the nearest non-mortar one as paired, and its area only a scale. Else -1.
  int corner = -1;
  bool is_on_mortar = false;  ///< that node is

  bool is_corner() const { return corner >= 0; }
  /// The node by which results list it.
  int place() const { return is_corner() ? corner : node; }
  /// The mortar node with the greatest weight.
  int facing() const { return heaviest(mortar); }
};

/// A point and its twin parts as points of their own, each with its share of the area.
std::vector<std::pair<ContactPoint, double>> parts_of(const ContactPoint& point);

/// A sheet is a connected part of a side. For a sheet that has points and a mortar one: the
/// translation of the first against the second at which they are paired. Left out: none.
using Shifts = std::map<std::array<int, 2>, Vec3>;

/// A contact of the case, paired as it was meshed or after shifts. A rank has only its own
/// points. The rest is the same on all ranks.
struct Interface {
  int side = 0;    ///< of the case's two, the one that carries the points
  int rigid = -1;  ///< the opposite shape, if it is one
  std::vector<ContactPoint> points;
  Ownership owned;
  /// The covered faces, for drawing: vertex v is a node that shows the values of a point, which
  /// goes by its number among all.
  Elements faces;
  std::vector<int> vertex_nodes;
  std::vector<int> vertex_points;
  Shifts shifts;
  std::vector<int>
      tied_nodes;  ///< of the non-mortar side, ascending: a tie holds them to the other
  /// Until its nodes have moved this far against each other, the pairing can miss no touch.
  double clearance = HUGE_VAL;

  /// On all ranks.
  bool empty() const { return owned.total() == 0; }
};

/// Picks the side, searches, integrates and forms the points. `others` are by contact, and those
/// of ties are complete. Collective, like the next two.
Interface pair_contact(const Solid& solid, const ConstraintSet& constraints, int contact,
                       const std::vector<Interface>& others = {});

/// The same on the side of an earlier pairing, with other shifts.
Interface pair_again(const Solid& solid, const ConstraintSet& constraints, int contact,
                     const Interface& earlier, Shifts shifts);

/// The same for two meshed sides as if they had only their corner nodes, with the points on `side`.
Interface pair_corners(const Solid& solid, const ConstraintSet& constraints, int contact, int side);

/// The nodes of a contact's side that ties among `others` join to its other side, or that follow a
/// periodic face which does not match theirs. They are ascending.
/// Collective.
std::vector<int> tied_nodes(const Solid& solid, int contact, int side,
                            const std::vector<Interface>& others);

}  // namespace stickslip
