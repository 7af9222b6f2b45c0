#include "stickslip/contact/levers.h"

namespace stickslip {
namespace {

/// The matrix that takes v to a × v.
Mat3 cross_with(const Vec3& a) {
  return {{Vec3{0, -a[2], a[1]}, Vec3{a[2], 0, -a[0]}, Vec3{-a[1], a[0], 0}}};
}

/// The mean rotation of some faces, by the displacements of their nodes and times their area.
struct Rotation {
  std::map<int, Mat3> by_node;
  double area = 0;
};

// For a rigid motion the surface curl of the displacement is ω + (ω·n) n.
Rotation rotation_of(const Surface& surface, int f) {
  const Face& face = surface.faces[f];
  Rotation rotation;
  for (const auto& [xi, weight] : face_rule(face.shape)) {
    const Face::Sample sample = face.at(xi);
    const Vec3 normal = normalized(sample.normal());
    const Mat3 from_curl = Mat3::identity() - 0.5 * outer(normal, normal);
    const PerFaceNode<Vec3> functions = face_functions(face.shape, xi);
    for (int k = 0; k < face.size; ++k) {
      const Vec3 gradient = functions[k][1] * cross(sample.tangents[1], normal) +
                            functions[k][2] * cross(normal, sample.tangents[0]);
      rotation.by_node[surface.region.faces.nodes(f)[k]] +=
          weight * from_curl * cross_with(gradient);
    }
    rotation.area += weight * norm(sample.normal());
  }
  return rotation;
}

}  // namespace

Vec3 separation_of(const Model& model, const ContactPoint& point) {
  Vec3 separation;
  for (const auto& [node, weight] : point.opposite)
    separation += weight * (point.centre - model.nodes[node].position);
  return separation;
}

// A node turns as the faces around it do, by their areas. The couples of a uniform shear then
// cancel everywhere but at the edge of the joint.
void add_levers(const Model& model, const Surface& opposite, Interface& interface) {
  std::map<int, Rotation> rotations;
  for (int f = 0; f < count(opposite.faces); ++f) {
    const Rotation of_face = rotation_of(opposite, f);
    for (const int node : opposite.region.faces.nodes(f)) {
      Rotation& sum = rotations[node];
      sum.area += of_face.area;
      for (const auto& [other, part] : of_face.by_node) sum.by_node[other] += part;
    }
  }
  for (ContactPoint& point : interface.points) {
    const Vec3 arm = separation_of(model, point);
    if (norm(arm) < 1e-7 * point.size + 1e-14 * norm(point.centre)) continue;
    std::map<int, Mat3> swings;
    for (const auto& [node, weight] : point.opposite) {
      const Rotation& rotation = rotations.at(node);
      for (const auto& [other, part] : rotation.by_node)
        swings[other] += (-weight / rotation.area) * cross_with(arm) * part;
    }
    for (const auto& [node, swing] : swings) point.swings.push_back({node, swing});
  }
}

}  // namespace stickslip
