#include "stickslip/solid/free_surface.h"

#include <algorithm>
#include <set>

#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

/// Faces whose normals are within this cosine's angle are one smooth surface.
constexpr double smooth_normals = 0.85;
/// A place may be nearer to the surface by this factor, as below a convex one.
constexpr double least_depth = 0.9;

using Key = std::array<int, 4>;

template <class Nodes>
Key key_of(Shape shape, const Nodes& nodes) {
  Key key{-1, -1, -1, -1};
  std::copy_n(nodes.begin(), info(shape).corners, key.begin());
  std::sort(key.begin(), key.end());
  return key;
}

std::set<Key> bound_faces(const Solid& solid) {
  const Model& model = solid.model();
  std::set<Key> keys;
  const auto add = [&](const auto& regions) {
    for (const Region& region : regions) {
      for (int f = 0; region.dimension < model.dimension && f < region.faces.size(); ++f)
        keys.insert(key_of(region.faces.shapes[f], region.faces.nodes(f)));
    }
  };
  add(model.supports);
  add(model.rigids);
  for (const std::array<Region, 2>& sides : model.periodics) add(sides);
  for (int contact = 0; contact < count(model.contacts); ++contact) {
    if (solid.input().contacts[contact].tied) add(model.contacts[contact]);
  }
  return keys;
}

/// By node of the own cells among these, the patches of their free surface.
std::map<int, std::vector<NodePatch>> free_patches(const Solid& solid,
                                                   const std::vector<int>& cells) {
  const Model& model = solid.model();
  const std::set<Key> bound = bound_faces(solid);
  const Elements skin = skin_of(model, cells, false);
  Elements faces;
  for (int f = 0; f < skin.size(); ++f) {
    const Face face(model, skin, f);
    const Span<int> nodes = skin.nodes(f);
    if (bound.count(key_of(face.shape, nodes)) == 0 &&
        solid.section().depth(face.at(face.reference_centre()).position) != 0)
      faces.add(face.shape, std::vector<int>(nodes.begin(), nodes.end()));
  }
  std::map<int, std::vector<NodePatch>> all = patches_of(model, faces);
  std::map<int, std::vector<NodePatch>> own;
  for (const int cell : cells) {
    if (cell >= model.owned_cells) continue;
    for (const int node : model.cells.nodes(cell)) own.insert(all.extract(node));
  }
  return own;
}

}  // namespace

Elements skin_of(const Model& model, const std::vector<int>& cells, bool by_material) {
  const Elements& all = model.cells;
  using Mark = std::pair<Key, int>;
  const auto for_each_side = [&](int cell, const auto& visit) {
    for (const ShapeInfo::Side& side : info(all.shapes[cell]).sides) {
      std::vector<int> nodes = side.nodes;
      for (int& node : nodes) node = all.nodes(cell)[node];
      visit(Mark{key_of(side.shape, nodes), by_material ? model.cell_materials[cell] : 0},
            side.shape, nodes);
    }
  };
  std::vector<Mark> marks;
  for (int cell = 0; cell < all.size(); ++cell)
    for_each_side(cell, [&](const Mark& mark, auto&&...) { marks.push_back(mark); });
  std::sort(marks.begin(), marks.end());
  Elements faces;
  for (const int cell : cells) {
    for_each_side(cell, [&](const Mark& mark, Shape shape, const std::vector<int>& nodes) {
      const auto [first, last] = std::equal_range(marks.begin(), marks.end(), mark);
      if (last - first == 1) faces.add(shape, nodes);
    });
  }
  return faces;
}

std::map<int, std::vector<NodePatch>> patches_of(const Model& model, const Elements& faces) {
  std::map<int, std::vector<NodePatch>> by_node;
  for (int f = 0; f < faces.size(); ++f) {
    const Face face(model, faces, f);
    for (int i = 0; i < face.size; ++i) {
      const Vec3 normal = normalized(face.at(info(face.shape).positions[i]).normal());
      std::vector<NodePatch>& patches = by_node[faces.nodes(f)[i]];
      const auto found = std::find_if(patches.begin(), patches.end(), [&](const NodePatch& patch) {
        return dot(patch.normals, normal) > smooth_normals * norm(patch.normals);
      });
      NodePatch& patch = found == patches.end() ? patches.emplace_back() : *found;
      patch.normals += normal;
      patch.faces.push_back(f);
    }
  }
  return by_node;
}

std::map<int, Vec3> places_below_surface(const Solid& solid, const std::vector<int>& cells,
                                         double depth) {
  const std::vector<Node>& nodes = solid.model().nodes;
  const std::map<int, std::vector<NodePatch>> normals = free_patches(solid, cells);
  std::vector<Node> surface;
  surface.reserve(normals.size());
  for (const auto& [node, patches] : normals) surface.push_back(nodes[node]);
  surface = solid.comm().all_gather(surface);
  const auto box_of = [&](const Vec3& place) {
    return std::array{std::floor(place[0] / depth), std::floor(place[1] / depth),
                      std::floor(place[2] / depth)};
  };
  std::multimap<std::array<double, 3>, const Node*> by_box;
  for (const Node& node : surface) by_box.emplace(box_of(node.position), &node);
  const auto is_shallow = [&](const Vec3& place, int body) {
    for (const double x : {-depth, 0.0, depth}) {
      for (const double y : {-depth, 0.0, depth}) {
        const auto last = by_box.upper_bound(box_of(place + Vec3{x, y, depth}));
        for (auto next = by_box.lower_bound(box_of(place + Vec3{x, y, -depth})); next != last;
             ++next) {
          if (next->second->body == body &&
              norm(next->second->position - place) < least_depth * depth)
            return true;
        }
      }
    }
    return false;
  };

  std::map<int, Vec3> places;
  for (const auto& [node, patches] : normals) {
    Vec3 sum;
    for (const NodePatch& patch : patches) sum += normalized(patch.normals);
    const Vec3 place =
        nodes[node].position - depth * count(patches) / std::max(dot(sum, sum), 1e-3) * sum;
    if (!is_shallow(place, nodes[node].body)) places[node] = place;
  }
  return places;
}

}  // namespace stickslip
