#include "stickslip/contact/geometry/creases.h"

#include <algorithm>
#include <set>

#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

/// Only a corner that digs in folds the faces by more.
constexpr double deepest_dent = 0.5;

/// A gentler crease turns by 5 degrees more than this many times the error of the normals nearby.
constexpr double least_turn = 0.087;
constexpr double turn_over_error = 6;
/// The faces round the tip of a cone lean by more than half the angle at which a patch ends.
const double tip_cosine = std::sqrt((1 + smooth_cosine) / 2);

/// An edge of a face, or in 2D an end.
struct Border {
  int face;
  std::vector<int> nodes;  ///< among those of the face, in their order along it
};

/// The borders that lie on each other, by their two ends.
using Joints = std::map<std::pair<int, int>, std::vector<Border>>;

Joints joints_of(const Surface& surface) {
  Joints joints;
  for (int f = 0; f < count(surface.faces); ++f) {
    const ShapeInfo& shape = info(surface.faces[f].shape);
    const Span<int> nodes = surface.region.faces.nodes(f);
    for (int i = 0; i < shape.corners; ++i) {
      const int j = shape.corners == 2 ? i : (i + 1) % shape.corners;
      std::vector<int> along{i};
      if (i != j && shape.order == 2) along.push_back(shape.corners + i);
      if (i != j) along.push_back(j);
      joints[std::minmax(nodes[i], nodes[j])].push_back({f, along});
    }
  }
  return joints;
}

/// The face's own, which unlike that of Surface owes nothing to its neighbours.
Vec3 normal_at(const Face& face, const Vec3& xi) {
  const Vec3 central = face.at(face.reference_centre()).normal();
  const Vec3 normal = face.at(xi).normal();
  return normalized(dot(normal, central) > 0 ? normal : central);
}

Vec3 normal_at(const Face& face, int node) {
  return normal_at(face, info(face.shape).positions[node]);
}

Vec3 middle_of(const Face& face, const Border& border) {
  const std::vector<Vec3>& positions = info(face.shape).positions;
  return (positions[border.nodes.front()] + positions[border.nodes.back()]) / 2;
}

enum class Joint { smooth, convex, concave };

Joint kind_of(const Surface& surface, const Border& a, const Border& b) {
  double error = 0;
  for (const Border* border : {&a, &b}) {
    const Face& face = surface.faces[border->face];
    for (int node = 0; node < info(face.shape).corners; ++node) {
      if (node != border->nodes.front() && node != border->nodes.back())
        error = std::max(error, norm(surface.normals[border->face][node] - normal_at(face, node)));
    }
  }
  const Face& first = surface.faces[a.face];
  const Face& second = surface.faces[b.face];
  const Vec3 normal = normal_at(first, middle_of(first, a));
  const Vec3 other = normal_at(second, middle_of(second, b));
  if (dot(normal, other) > smooth_cosine &&
      norm(normal - other) < least_turn + turn_over_error * error)
    return Joint::smooth;
  const Face::Sample edge = second.at(middle_of(second, b));
  const Vec3 step = second.reference_centre() - middle_of(second, b);
  const Vec3 inward = step[0] * edge.tangents[0] + step[1] * edge.tangents[1];
  return dot(inward, normal) < 0 ? Joint::convex : Joint::concave;
}

bool goes_on_undeclared(const Surface& surface, const std::pair<int, int>& ends) {
  const std::vector<int>& rim = surface.region.rim;
  return std::binary_search(rim.begin(), rim.end(), ends.first) &&
         std::binary_search(rim.begin(), rim.end(), ends.second);
}

/// A surface of revolution has no edge on its axis, unless it is the tip of a cone.
bool crosses_axis(const Surface& surface, const Border& end) {
  const Face& face = surface.faces[end.face];
  return surface.is_axisymmetric && face.positions[end.nodes[0]][0] <= 1e-10 * surface.extent &&
         std::abs(normal_at(face, end.nodes[0])[1]) > tip_cosine;
}

void add_corners(const Surface& surface, const Border& border,
                 std::map<int, Creases::Corner>& corners) {
  const Span<int> nodes = surface.region.faces.nodes(border.face);
  for (int i = 0; i < count(border.nodes); ++i) {
    std::vector<Creases::Segment>& segments = corners[nodes[border.nodes[i]]].segments;
    for (const int next : {i - 1, i + 1}) {
      if (next < 0 || next >= count(border.nodes)) continue;
      const int to = nodes[border.nodes[next]];
      auto segment = std::find_if(segments.begin(), segments.end(),
                                  [&](const Creases::Segment& known) { return known.to == to; });
      if (segment == segments.end()) segment = segments.insert(segment, {to, {}});
      segment->flanks.push_back({border.face, border.nodes[i]});
    }
  }
}

bool is_tip_of_cone(const Surface& surface, const std::vector<Creases::Use>& uses) {
  Vec3 axis;
  for (const auto& [f, i] : uses) axis += normal_at(surface.faces[f], i);
  return std::all_of(uses.begin(), uses.end(), [&](const Creases::Use& use) {
    const Face& face = surface.faces[use.face];
    return dot(normal_at(face, use.node), axis) < tip_cosine * norm(axis) &&
           dot(face.at(face.reference_centre()).position - face.positions[use.node], axis) < 0;
  });
}

void form_fans(const Surface& surface, DisjointSets& sets, Creases& creases) {
  std::map<int, int> places;
  creases.fan_places.resize(surface.faces.size());
  for (int f = 0; f < count(surface.faces); ++f) {
    for (int i = 0; i < surface.faces[f].size; ++i) {
      const auto [place, is_new] =
          places.emplace(sets.find(max_face_nodes * f + i), count(creases.fans));
      if (is_new) creases.fans.emplace_back();
      creases.fan_places[f][i] = place->second;
      creases.fans[place->second].uses.push_back({f, i});
    }
  }
  Vector errors(surface.faces.size());
  for (const Creases::Fan& fan : creases.fans) {
    Vec3 sum;
    for (const auto& [f, i] : fan.uses) sum += normal_at(surface.faces[f], i);
    for (const auto& [f, i] : fan.uses)
      errors[f] = std::max(errors[f], norm(normalized(sum) - normal_at(surface.faces[f], i)));
  }
  for (Creases::Fan& fan : creases.fans) {
    for (const Creases::Use& use : fan.uses) fan.doubt = std::max(fan.doubt, errors[use.face]);
  }
}

/// A greedy colouring of the smooth patches.
void number_walls(const std::vector<std::array<int, 2>>& concave, Creases& creases) {
  const std::vector<int>& patches = creases.patches;
  std::map<int, std::set<int>> neighbours;
  for (const auto& [a, b] : concave) {
    neighbours[patches[a]].insert(patches[b]);
    neighbours[patches[b]].insert(patches[a]);
  }
  for (const auto& [patch, others] : neighbours) {
    std::set<int> taken;
    for (const int other : others) {
      if (other < patch) taken.insert(creases.walls[other]);
    }
    while (taken.count(creases.walls[patch]) > 0) ++creases.walls[patch];
    creases.wall_count = std::max(creases.wall_count, creases.walls[patch] + 1);
  }
  for (int f = 0; f < count(creases.walls); ++f) creases.walls[f] = creases.walls[patches[f]];
}

}  // namespace

Creases::Creases(const Surface& surface) : walls(surface.faces.size()) {
  const Elements& faces = surface.region.faces;
  DisjointSets in_fans(max_face_nodes * faces.size());
  DisjointSets in_patches(faces.size());
  std::vector<std::array<int, 2>> concave;
  std::map<int, Corner> by_node;
  std::map<int, std::vector<Use>> uses;
  for (int f = 0; f < faces.size(); ++f) {
    for (int i = 0; i < surface.faces[f].size; ++i) uses[faces.nodes(f)[i]].push_back({f, i});
  }
  std::vector<std::array<Border, 2>> smooth;
  for (const auto& [ends, borders] : joints_of(surface)) {
    const Border& a = borders.front();
    const Border& b = borders.back();
    if (borders.size() == 1 && (goes_on_undeclared(surface, ends) || crosses_axis(surface, a)))
      continue;
    const Joint kind = borders.size() == 2 ? kind_of(surface, a, b) : Joint::convex;
    if (kind == Joint::concave) concave.push_back({a.face, b.face});
    if (kind == Joint::convex) {
      for (const Border& border : borders) add_corners(surface, border, by_node);
    }
    if (kind != Joint::smooth) continue;
    in_patches.join(a.face, b.face);
    smooth.push_back({a, b});
  }
  // The faces round the tip of a cone have no normal in common.
  std::set<int> tips;
  for (const auto& [node, around] : uses) {
    if (by_node.count(node) == 0 && is_tip_of_cone(surface, around)) tips.insert(node);
  }
  for (const auto& [a, b] : smooth) {
    for (const int i : a.nodes) {
      for (const int k : b.nodes) {
        const int node = faces.nodes(a.face)[i];
        if (node == faces.nodes(b.face)[k] && tips.count(node) == 0)
          in_fans.join(max_face_nodes * a.face + i, max_face_nodes * b.face + k);
      }
    }
  }
  form_fans(surface, in_fans, *this);
  for (int f = 0; f < faces.size(); ++f) patches.push_back(in_patches.find(f));
  number_walls(concave, *this);

  for (const Face& face : surface.faces) {
    std::array<Vec3, 4> ends;
    std::copy_n(face.positions.begin(), info(face.shape).corners, ends.begin());
    meshed_normals.push_back(normalized(area_vector(ends, info(face.shape).corners)));
  }
  const auto position = [&](int node) {
    const auto [f, i] = uses.at(node).front();
    return surface.faces[f].positions[i];
  };
  for (const auto& [node, around] : uses) {
    if (by_node.count(node) == 0 && tips.count(node) == 0) continue;
    const std::vector<Segment>& segments = by_node[node].segments;
    const bool is_on_edge =
        segments.size() == 2 &&
        dot(normalized(position(node) - position(segments[0].to)),
            normalized(position(segments[1].to) - position(node))) > smooth_cosine;
    corners.push_back({node, around, segments, is_on_edge});
  }
}

Vector Creases::dents(const Elements& faces, const std::vector<Vec3>& positions) const {
  std::vector<Vec3> normals(faces.size());
  for (int f = 0; f < faces.size(); ++f) {
    std::array<Vec3, 4> ends;
    const int size = info(faces.shapes[f]).corners;
    for (int c = 0; c < size; ++c) ends[c] = positions[faces.nodes(f)[c]];
    normals[f] = normalized(area_vector(ends, size));
  }
  Vector by_face(faces.size());
  for (const Fan& fan : fans) {
    for (const Use& a : fan.uses) {
      for (const Use& b : fan.uses) {
        const double fold = norm(normals[a.face] - normals[b.face]) -
                            norm(meshed_normals[a.face] - meshed_normals[b.face]);
        by_face[a.face] = std::max(by_face[a.face], std::min(std::abs(fold), deepest_dent));
      }
    }
  }
  Vector by_fan(fans.size());
  for (int fan = 0; fan < count(fans); ++fan) {
    for (const Use& use : fans[fan].uses) by_fan[fan] = std::max(by_fan[fan], by_face[use.face]);
  }
  return by_fan;
}

const Creases::Corner* Creases::corner_at(int node) const {
  const auto found =
      std::lower_bound(corners.begin(), corners.end(), node,
                       [](const Corner& corner, int sought) { return corner.node < sought; });
  return found != corners.end() && found->node == node ? &*found : nullptr;
}

}  // namespace stickslip
