#pragma once

#include "stickslip/fem/reference.h"
#include "stickslip/fem/section.h"
#include "stickslip/model/model.h"

namespace stickslip {

template <class T>
using PerFaceNode = std::array<T, max_face_nodes>;

/// A line, triangle or quadrilateral in space. Its shape functions are written out, since mortar
/// integration calls them at millions of points that are not known in advance.
struct Face {
  struct Sample {
    PerFaceNode<double> values{};
    Vec3 position;
    std::array<Vec3, 2> tangents;  ///< for a line the second is z

    /// Its length is the area per unit of reference area.
    Vec3 normal() const { return cross(tangents[0], tangents[1]); }
  };

  Face() = default;
  Face(const Model& model, const Elements& faces, int index);

  Sample at(const Vec3& xi) const;
  Vec3 reference_centre() const;
  /// The reference coordinates at which the line through `point` along `direction` meets the face
  /// or its extension, searched from `xi`.
  Vec3 pierce(const Vec3& point, const Vec3& direction, Vec3 xi) const;

  Shape shape = Shape::line2;
  int size = 0;
  PerFaceNode<Vec3> positions;
};

/// For each node of a face, its shape function and that one's two derivatives.
PerFaceNode<Vec3> face_functions(Shape shape, const Vec3& xi);

/// A Gauss rule with `points` in each direction on the reference cell of a face.
const std::vector<QuadraturePoint>& face_rule(Shape shape, int points = 4);

/// The greatest angle between a face's normal and those at its nodes: zero where it is flat.
double roughness_of(const Face& face, const PerFaceNode<Vec3>& normals);

/// Each node's part of a region's area or length. For points and bodies all parts are 1.
Vector node_shares(const Model& model, const Region& region, const Section& section);

/// The same parts of the integral of a field.
Vector node_shares(const Model& model, const Region& region, const Section& section,
                   const std::function<double(const Vec3&)>& field);

Vec3 centroid(const Model& model, const Region& region, const Section& section);

/// The place of a node in Region::nodes, or -1.
int place_in(const Region& region, int node);

}  // namespace stickslip
