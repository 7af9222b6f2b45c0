#pragma once

#include <map>

#include "stickslip/fem/face.h"
#include "stickslip/mesh/surface_fit.h"

namespace stickslip {

/// A first-order face, or a first-order part of a second-order one. Search and clipping see these.
struct Facet {
  int number = 0;  ///< among all of its surface, which go by their faces
  int face = 0;
  Face flat;
  Face reference;  ///< the same corners in the face's reference coordinates
  Vec3 centre;
  Vec3 normal;
  double area = 0;  ///< in 2D, its length
  double size = 0;
  double radius = 0;  ///< from the centre to the furthest corner
  bool at_tip = false;
  std::array<int, 4> corners{};  ///< among the face's nodes; 8 is a quadrilateral's centre
};

/// A facet's normal times its area, from its corners as Vec3 or DualVector.
template <class Corners>
auto area_vector(const Corners& corners, int size) {
  if (size == 2) return cross(corners[1] - corners[0], Vec3::axis(2));
  return 0.5 * cross(corners[2] - corners[0], corners[3 % size] - corners[1]);
}

/// The number of a face's facets.
int facets_in(Shape shape);

/// Nodes at which one side meets the other point first, each with the facet below it.
using Tips = std::map<int, const Facet*>;

/// One side of a contact.
struct Surface {
  Surface(const Model& model, const Case& input, const Region& selected);
  /// Without facets, and with its normals and roughness still to be set.
  struct Bare {};
  Surface(const Model& model, const Case& input, const Region& selected, Bare);

  /// Once the face has its normals. Its facets are numbered from `first`.
  void add_facets(int face, int first);
  void mark_tips(const Tips& found);
  /// Takes each place x to `turn` x + `way`.
  void move(const Mat3& turn, const Vec3& way);
  bool is_curved() const;
  /// Finds the cylinder, cone or sphere on which each curved face's nodes lie, if there is one. A
  /// mesher puts nodes on the drawn surface, but the faces between them miss it, and on a coarse
  /// mesh by as much as an interference. The normals become those of the quadrics.
  void fit_quadrics();
  Vector face_sizes() const;  ///< those of their facets
  /// For each face, those that share a node with it on a smooth patch.
  std::vector<std::vector<int>> neighbours() const;

  const Region& region;
  int dimension;
  bool is_axisymmetric;
  std::vector<Face> faces;
  std::vector<PerFaceNode<Vec3>> normals;  ///< smooth and outward
  Vector roughness;
  Vector moduli;
  Vector thicknesses;    ///< of the body behind each face
  bool is_rigid = true;  ///< a profile, or meshed without a body
  std::vector<Facet> facets;
  Tips tips;
  std::vector<std::optional<FittedSurface>> quadrics;  ///< by face; empty until they are fitted
  double area = 0;
  double extent = 0;  ///< twice the greatest distance from its centre
};

}  // namespace stickslip
