#include "stickslip/fem/smooth_normals.h"

#include <unordered_map>

#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

/// A face's part in the normal at one of its nodes. On first-order faces these weights give the
/// exact normal of a circle, cylinder or sphere through the nodes, however uneven (Max 1999).
Vec3 weighted_normal(const Face& face, int node) {
  const ShapeInfo& about = info(face.shape);
  if (about.order == 2 || about.dimension == 1) {
    const Vec3 normal = face.at(about.positions[node]).normal();
    return normal / dot(normal, normal);
  }
  const Vec3 next = face.positions[(node + 1) % face.size] - face.positions[node];
  const Vec3 previous = face.positions[(node + face.size - 1) % face.size] - face.positions[node];
  return cross(next, previous) / (dot(next, next) * dot(previous, previous));
}

}  // namespace

NodeStars::NodeStars(const Model& model, const Elements& faces) : places_(faces.size()) {
  std::unordered_map<int, int> places;
  const auto enter = [&](int node, const Use& use) {
    const auto [entry, is_new] = places.try_emplace(node, count(stars_));
    if (is_new) stars_.emplace_back();
    stars_[entry->second].push_back(use);
    return entry->second;
  };
  for (int f = 0; f < faces.size(); ++f) {
    for (int i = 0; i < faces.nodes(f).size(); ++i) {
      places_[f][i] = enter(faces.nodes(f)[i], {f, i, -1});
      const auto twins = model.twins.find(faces.nodes(f)[i]);
      if (twins == model.twins.end()) continue;
      for (const auto& [twin, turn] : twins->second) {
        enter(twin, {f, i, count(turns_)});
        turns_.push_back(turn);
      }
    }
  }
}

void NodeStars::set_normals(int star, const std::vector<Face>& faces,
                            std::vector<PerFaceNode<Vec3>>& normals) const {
  const std::vector<Use>& around = stars_[star];
  struct Part {
    Vec3 weighted;
    Vec3 unit;
    Vec3 sum;
  };
  std::vector<Part> parts(around.size());
  DisjointSets patches(count(around));
  for (int a = 0; a < count(around); ++a) {
    const Face& face = faces[around[a].face];
    const Vec3 central = normalized(face.at(face.reference_centre()).normal());
    Vec3 weighted = weighted_normal(face, around[a].node);
    if (!(dot(weighted, central) > 0)) weighted = 1e-30 * central;  // a flat or reflex corner
    if (around[a].turn >= 0) weighted = weighted * turns_[around[a].turn];
    parts[a] = {weighted, normalized(weighted), {}};
    for (int b = 0; b < a; ++b) {
      if (dot(parts[a].unit, parts[b].unit) > smooth_cosine) patches.join(a, b);
    }
  }
  for (int a = 0; a < count(around); ++a) parts[patches.find(a)].sum += parts[a].weighted;
  for (int a = 0; a < count(around); ++a) {
    if (around[a].turn < 0)
      normals[around[a].face][around[a].node] = normalized(parts[patches.find(a)].sum);
  }
}

std::vector<PerFaceNode<Vec3>> smooth_normals(const Model& model, const Elements& faces) {
  std::vector<Face> placed;
  placed.reserve(faces.size());
  for (int f = 0; f < faces.size(); ++f) placed.emplace_back(model, faces, f);
  const NodeStars stars(model, faces);
  std::vector<PerFaceNode<Vec3>> normals(faces.size());
  for (int star = 0; star < stars.size(); ++star) stars.set_normals(star, placed, normals);
  return normals;
}

}  // namespace stickslip
