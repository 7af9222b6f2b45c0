#pragma once

#include "stickslip/fem/face.h"

namespace stickslip {

/// The faces round each node of a surface, which goes on smoothly across a periodic face.
class NodeStars {
 public:
  NodeStars(const Model& model, const Elements& faces);

  int size() const { return count(stars_); }
  int star_of(int face, int node) const { return places_[face][node]; }
  /// Gives the faces of one star the outward unit normals of their smooth patches at its node.
  void set_normals(int star, const std::vector<Face>& faces,
                   std::vector<PerFaceNode<Vec3>>& normals) const;

 private:
  struct Use {
    int face;
    int node;  ///< among the face's
    int turn;  ///< for the face of a twin node, the place in `turns_`; else -1
  };
  std::vector<std::vector<Use>> stars_;
  std::vector<PerFaceNode<int>> places_;
  std::vector<Mat3> turns_;
};

/// For each face and node, the outward unit normal of the smooth patch there.
std::vector<PerFaceNode<Vec3>> smooth_normals(const Model& model, const Elements& faces);

}  // namespace stickslip
