#include "stickslip/contact/flood.h"

#include <algorithm>
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <set>

#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

/// For each of some places, the nearest of the others.
std::vector<int> nearest_of(const std::vector<Vec3>& places, const std::vector<Vec3>& others) {
  namespace geometry = boost::geometry;
  using Point = geometry::model::point<double, 3, geometry::cs::cartesian>;
  std::vector<std::pair<Point, int>> items;
  items.reserve(others.size());
  for (const Vec3& other : others)
    items.emplace_back(Point(other[0], other[1], other[2]), count(items));
  const geometry::index::rtree<std::pair<Point, int>, geometry::index::linear<16>> tree(items);
  std::vector<int> nearest;
  for (const Vec3& place : places) {
    std::pair<Point, int> found;
    tree.query(geometry::index::nearest(Point(place[0], place[1], place[2]), 1), &found);
    nearest.push_back(found.second);
  }
  return nearest;
}

double measure_of(const Model& model, const Region& region) {
  double sum = 0;
  for (int f = 0; f < region.faces.size(); ++f) {
    const Face face(model, region.faces, f);
    for (const auto& [xi, weight] : face_rule(face.shape, 2))
      sum += weight * norm(face.at(xi).normal());
  }
  return sum;
}

/// The side that meets the inlet, or else the smaller: the other may reach far beyond the seal.
int leading_side(const Model& model, int contact, int preferred) {
  const std::array<Region, 2>& sides = model.contacts[contact];
  const std::vector<int>& inlet = model.penetrations[contact][0].nodes;
  const auto meets = [&](int side) {
    return std::any_of(inlet.begin(), inlet.end(),
                       [&](int node) { return place_in(sides[side], node) >= 0; });
  };
  const int other = 1 - preferred;
  if (sides[other].nodes.empty()) return preferred;
  if (meets(0) != meets(1)) return meets(0) ? 0 : 1;
  return measure_of(model, sides[other]) < 0.9 * measure_of(model, sides[preferred]) ? other
                                                                                     : preferred;
}

}  // namespace

Flood::Flood(const Model& model, const Case& input, int contact, int preferred)
    : model_(model),
      contact_(contact),
      side_(leading_side(model, contact, preferred)),
      faces_at_(model.shared_nodes) {
  for (int f = 0; f < side().faces.size(); ++f) {
    for (const int node : side().faces.nodes(f)) faces_at_[node].push_back(f);
  }
  inlets_ = nodes_at(model.penetrations[contact][0]);
  outlets_ = nodes_at(model.penetrations[contact][1]);
  if (outlets_.empty()) find_outlets(input);
}

std::vector<int> Flood::nodes_at(const Region& region) const {
  std::vector<int> nodes;
  std::copy_if(region.nodes.begin(), region.nodes.end(), std::back_inserter(nodes),
               [&](int node) { return !faces_at_[node].empty(); });
  if (!nodes.empty()) return nodes;
  const auto places_of = [&](const Region& of) {
    std::vector<Vec3> places;
    places.reserve(of.nodes.size());
    for (const int node : of.nodes) places.push_back(model_.nodes[node].position);
    return places;
  };
  for (const int place : nearest_of(places_of(region), places_of(side())))
    nodes.push_back(side().nodes[place]);
  return nodes;
}

// An edge on a support, a periodic face or the axis is a plane of symmetry, and no way out.
void Flood::find_outlets(const Case& input) {
  std::map<std::array<int, 2>, int> uses;
  for (int f = 0; f < side().faces.size(); ++f) {
    const Span<int> nodes = side().faces.nodes(f);
    const int corners = info(side().faces.shapes[f]).corners;
    for (int k = 0; k < corners; ++k) {
      const int next = nodes[model_.dimension == 2 ? k : (k + 1) % corners];
      ++uses[{std::min(nodes[k], next), std::max(nodes[k], next)}];
    }
  }
  std::set<int> closed(inlets_.begin(), inlets_.end());
  for (const Region& support : model_.supports)
    closed.insert(support.nodes.begin(), support.nodes.end());
  for (const std::array<Region, 2>& faces : model_.periodics) {
    for (const Region& face : faces) closed.insert(face.nodes.begin(), face.nodes.end());
  }
  for (const auto& [edge, times] : uses) {
    for (const int node : edge) {
      const bool is_on_axis =
          input.kind == ModelKind::axisymmetric && model_.nodes[node].position[0] == 0;
      if (times == 1 && closed.count(node) == 0 && !is_on_axis) outlets_.push_back(node);
    }
  }
}

// A corner of a second-order face may have no force under an even pressure, so it is open only
// beside a node that is no corner and is open too.
Flood::Reach Flood::reach(const std::vector<bool>& bears) const {
  const Elements& faces = side().faces;
  Reach found{std::vector<bool>(bears.size()), {}};
  for (int f = 0; f < faces.size(); ++f) {
    const ShapeInfo& shape = info(faces.shapes[f]);
    const Span<int> nodes = faces.nodes(f);
    for (int k = shape.order == 1 ? 0 : shape.corners; k < shape.nodes; ++k) {
      if (bears[nodes[k]]) continue;
      found.is_open[nodes[k]] = true;
      for (const int corner : shape.parents[k])
        found.is_open[nodes[corner]] = !bears[nodes[corner]];
    }
  }
  found.is_reached = spread(inlets_, found.is_open, {});
  return found;
}

std::vector<bool> Flood::spread(std::vector<int> front, const std::vector<bool>& is_open,
                                const std::vector<bool>& is_barred) const {
  const Elements& faces = side().faces;
  std::vector<bool> is_reached(is_open.size());
  while (!front.empty()) {
    const int node = front.back();
    front.pop_back();
    if (is_reached[node] || (!is_barred.empty() && is_barred[node])) continue;
    is_reached[node] = true;
    if (!is_open[node]) continue;
    for (const int f : faces_at_[node])
      front.insert(front.end(), faces.nodes(f).begin(), faces.nodes(f).end());
  }
  return is_reached;
}

std::vector<bool> Flood::outside(const Reach& reach) const {
  std::vector<bool> is_outside =
      spread(outlets_.empty() ? side().nodes : outlets_, reach.is_open, reach.is_reached);
  for (const int node : side().nodes) is_outside[node] = is_outside[node] && reach.is_open[node];
  // Beyond the first closed node, the fluid's own push may have opened the next.
  const std::vector<bool> is_wet = wet_faces(reach, {});
  for (int f = 0; f < side().faces.size(); ++f) {
    for (const int node : side().faces.nodes(f)) is_outside[node] = is_outside[node] && !is_wet[f];
  }
  return is_outside;
}

std::vector<bool> Flood::wet_faces(const Reach& reach, const std::vector<bool>& vented) const {
  const std::vector<bool> is_reached = spread(inlets_, reach.is_open, vented);
  std::vector<bool> is_wet(side().faces.size());
  for (const int node : side().nodes) {
    for (const int f : faces_at_[node]) is_wet[f] = is_wet[f] || is_reached[node];
  }
  return is_wet;
}

bool Flood::leaks(const Reach& before, bool has_leaked, const Reach& now) const {
  const auto is_filled = [&](int node) { return now.is_reached[node] && now.is_open[node]; };
  if (!outlets_.empty()) return std::any_of(outlets_.begin(), outlets_.end(), is_filled);
  bool has_outside = false;
  bool has_dry = false;
  for (const int node : side().nodes) {
    if (before.is_open[node] && !before.is_reached[node] && is_filled(node)) return true;
    has_outside = has_outside || (now.is_open[node] && !now.is_reached[node]);
    has_dry = has_dry || !now.is_reached[node];
  }
  return !has_outside && (has_leaked || !has_dry);
}

std::vector<int> Flood::facing_faces(const std::vector<Vec3>& displacements) const {
  std::vector<int> owners;
  const auto samples_of = [&](const Elements& faces, int points) {
    std::vector<Vec3> places;
    owners.clear();
    for (int f = 0; f < faces.size(); ++f) {
      Face face(model_, faces, f);
      for (int a = 0; a < face.size; ++a) face.positions[a] += displacements[faces.nodes(f)[a]];
      for (const QuadraturePoint& point : face_rule(face.shape, points))
        places.push_back(face.at(point.position).position);
      owners.resize(places.size(), f);
    }
    return places;
  };
  const std::vector<Vec3> places = samples_of(other_side().faces, 4);
  std::vector<int> nearest = nearest_of(places, samples_of(side().faces, 2));
  for (int& sample : nearest) sample = owners[sample];
  return nearest;
}

}  // namespace stickslip
