#include "stickslip/contact/interface.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "point_terms.h"
#include "stickslip/contact/blending.h"
#include "stickslip/contact/points.h"
#include "stickslip/contact/rims.h"
#include "stickslip/contact/tips.h"

namespace stickslip {
namespace {

/// How much wider than the least a gap may be: a length, plus a number of cells. Small
/// displacements cannot close more. A tie, or a `gap` between whole bodies, is meant for the faces
/// that touch.
std::pair<double, double> reach_of(const Solid& solid, int contact, double extent) {
  const ContactInput& input = solid.input().contacts[contact];
  const std::array<Region, 2>& sides = solid.model().contacts[contact];
  const bool whole_body = std::max(sides[0].dimension, sides[1].dimension) == solid.dimension();
  const bool has_gap = solid.input().controls[input.gap].mode != Control::Mode::free;
  if (has_gap ? whole_body : input.is_joined()) return {0, 0.37};
  return {0.237 * extent, 2.37};  // no regular mesh sits on these limits
}

/// Means over the faces where a surface meets the other.
struct Character {
  double restraint = 0;  ///< the number of directions in which a node cannot move on its own
  double log_modulus = 0;
};

Character character_of(const Surface& surface, std::vector<int> faces,
                       const Constraints& constraints) {
  if (faces.empty()) {
    faces.resize(surface.faces.size());
    std::iota(faces.begin(), faces.end(), 0);
  }
  Character mean;
  for (const int face : faces) {
    const Span<int> nodes = surface.region.faces.nodes(face);
    for (const int node : nodes) {
      const double held =
          constraints.rigid_of(node) >= 0 ? 3 : std::pow(norm(constraints.held(node)), 2);
      mean.restraint += held / (nodes.size() * count(faces));
    }
    mean.log_modulus += std::log(surface.moduli[face]) / count(faces);
  }
  return mean;
}

/// The side with a tip, else the one that supports leave freer, the much softer, the finer, the
/// softer, the smaller, the first by name. Fine points on a stiff side would lock a soft one.
int choose_side(const ContactInput& input, const Constraints& constraints, const Surface& a,
                const Surface& b, const Encounter& encounter) {
  if (input.points_on >= 0) return input.points_on;
  if (a.tips.empty() != b.tips.empty()) return a.tips.empty() ? 1 : 0;
  const Character of_a = character_of(a, encounter.faces[0], constraints);
  const Character of_b = character_of(b, encounter.faces[1], constraints);
  const std::array<std::pair<double, double>, 5> differences{{
      {of_a.restraint - of_b.restraint, 0.73},
      {of_a.log_modulus - of_b.log_modulus, std::log(31.0)},
      {encounter.log_size_ratio, 0.05},
      {of_a.log_modulus - of_b.log_modulus, 0.05},
      {std::log(a.area / b.area), 0.05},
  }};
  for (const auto& [difference, threshold] : differences) {
    if (std::abs(difference) > threshold) return difference < 0 ? 0 : 1;
  }
  return input.sides[0].name <= input.sides[1].name ? 0 : 1;
}

/// Marks the tips of the search's two surfaces too.
Encounter meet(const Search& search, const Constraints& constraints, Surface& a, Surface& b) {
  const std::array<Tips, 2> tips = find_tips(search, constraints);
  a.mark_tips(tips[0]);
  b.mark_tips(tips[1]);
  return search.encounter();
}

/// `side` carries the points, or is -1 if that is still open.
void pair_surfaces(const Solid& solid, const Constraints& constraints, int contact,
                   const std::array<Region, 2>& regions, int side, Interface& interface) {
  const Model& model = solid.model();
  Surface a(model, solid.input(), regions[0]);
  Surface b(model, solid.input(), regions[1]);
  const Search search(a, b);
  const Encounter encounter = meet(search, constraints, a, b);
  interface.side =
      side >= 0 ? side : choose_side(solid.input().contacts[contact], constraints, a, b, encounter);
  const Surface& own = interface.side == 0 ? a : b;
  const Surface& opposite = interface.side == 0 ? b : a;
  const auto [reach, cells] = reach_of(solid, contact, std::min(a.extent, b.extent));

  // Each rank takes a run of faces.
  const Comm& comm = solid.comm();
  MortarIntegrals mine;
  std::vector<Pair> pairs;
  for (int f = 0; f < count(own.facets); ++f) {
    const Facet& facet = own.facets[f];
    if (static_cast<long>(facet.face) * comm.size() / count(own.faces) != comm.rank()) continue;
    for (Pair& pair : search.pairs(interface.side, facet, encounter.distance + reach, cells))
      pairs.push_back(std::move(pair));
    if (f + 1 < count(own.facets) && own.facets[f + 1].face == facet.face) continue;
    integrate_overlaps(own, opposite, solid.section(), pairs, mine);
    pairs.clear();
  }
  form_points(model, own, &opposite, {comm.all_gather(mine.terms), comm.all_gather(mine.weights)},
              constraints, interface);
  mark_rims(search, interface);
}

/// The two sides of a cut match face by face, so there is nothing to search or clip.
void pair_cut(const Solid& solid, const Constraints& constraints, int contact,
              Interface& interface) {
  const Model& model = solid.model();
  const Surface upper(model, solid.input(), model.contacts[contact][0]);
  const Surface lower(model, solid.input(), model.contacts[contact][1]);
  MortarIntegrals integrals;
  std::set<int> joined;
  for (int f = 0; f < count(upper.faces); ++f)
    integrate_cut(upper, lower, solid.section(), f, integrals);
  for (const MortarTerm& term : integrals.terms) {
    if (term.twin == upper.region.faces.nodes(term.face)[term.node]) joined.insert(term.twin);
  }
  form_points(model, upper, &lower, integrals, constraints, interface);
  for (ContactPoint& point : interface.points) {
    for (const auto& [node, weight] : point.own)
      point.parting -= joined.count(node) > 0 ? weight : 0;
  }
}

void set_shear_moduli(const Solid& solid, int contact, Interface& interface) {
  std::array<std::map<int, double>, 2> moduli;  // by node, of the softest material there
  for (int side = 0; side < 2; ++side) {
    const Region& region = solid.model().contacts[contact][side];
    for (int f = 0; f < region.faces.size(); ++f) {
      const MaterialInput& material = solid.input().materials[region.face_materials[f]];
      const double modulus = material.young / (2 + 2 * material.poisson);
      for (const int node : region.faces.nodes(f)) {
        double& least = moduli[side].emplace(node, modulus).first->second;
        least = std::min(least, modulus);
      }
    }
  }
  for (ContactPoint& point : interface.points) {
    const double own = moduli[interface.side].at(point.node);
    const double opposite =
        point.opposite.empty() ? own : moduli[1 - interface.side].at(point.facing());
    point.shear_modulus = 2 * own * opposite / (own + opposite);
  }
}

/// The least gap of each face; infinite if it is turned away. A steep face counts only if its
/// lowest node has no better one, as at a sharp tip.
Vector gaps_to_shape(const Surface& own, const std::function<Distance(const Vec3&)>& distance) {
  struct Lowest {
    double gap = HUGE_VAL;
    int node = -1;
    double facing = 0;
  };
  Vector gaps(own.faces.size(), HUGE_VAL);
  std::vector<Lowest> lowest(own.faces.size());
  std::set<int> served;
  for (int f = 0; f < count(own.faces); ++f) {
    for (int i = 0; i < own.faces[f].size; ++i) {
      const int node = own.region.faces.nodes(f)[i];
      const auto [gap, normal] = distance(own.faces[f].positions[i]);
      const double facing = -dot(normal, own.normals[f][i]);
      if (gap < lowest[f].gap) lowest[f] = {gap, node, facing};
      if (facing <= facing_cosine) continue;
      gaps[f] = std::min(gaps[f], gap);
      served.insert(node);
    }
  }
  for (int f = 0; f < count(gaps); ++f) {
    const auto [gap, node, facing] = lowest[f];
    if (facing > grazing_cosine && served.count(node) == 0) gaps[f] = gap;
  }
  return gaps;
}

void pair_with_shape(const Solid& solid, const Constraints& constraints, int contact,
                     Interface& interface) {
  const Model& model = solid.model();
  const Surface own(model, solid.input(), model.contacts[contact][interface.side]);
  const Placement meshed = meshed_placement(solid);
  const auto distance = [&](const Vec3& position) {
    return distance_from_shape(solid.input(), meshed, interface.rigid, position);
  };
  const Vector gaps = gaps_to_shape(own, distance);
  Vector sizes(own.faces.size());
  for (const Facet& facet : own.facets) sizes[facet.face] = facet.size;
  const auto [reach, cells] = reach_of(solid, contact, own.extent);
  const double least = std::max(0.0, *std::min_element(gaps.begin(), gaps.end()));
  MortarIntegrals integrals;
  for (int f = 0; f < count(own.faces); ++f) {
    if (gaps[f] < least + reach + cells * sizes[f])
      integrate_face(own, solid.section(), f, integrals);
  }
  form_points(model, own, nullptr, integrals, constraints, interface);
  mark_rims(own, interface);
  for (ContactPoint& point : interface.points) {
    point.frame = frame_from(distance(point.centre).normal);
    point.spread = 0;
    for (const auto& [node, weight] : point.own) {
      const Distance at_node = distance(model.nodes[node].position);
      point.gap += weight * at_node.gap;
      point.spread += weight * dot(at_node.normal, point.frame[0]);
    }
  }
}

Region corners_of(Region region) {
  const Elements faces = std::exchange(region.faces, {});
  for (int f = 0; f < faces.size(); ++f) {
    const ShapeInfo& shape = info(faces.shapes[f]);
    region.faces.add(shape.linear, {faces.nodes(f).begin(), shape.corners});
  }
  return region;
}

}  // namespace

Interface pair_corners(const Solid& solid, const Constraints& constraints, int contact, int side) {
  const auto& [a, b] = solid.model().contacts[contact];
  Interface interface;
  pair_surfaces(solid, constraints, contact, {corners_of(a), corners_of(b)}, side, interface);
  return interface;
}

int side_with_points(const Solid& solid, const Constraints& constraints, int contact) {
  const ContactInput& input = solid.input().contacts[contact];
  if (input.is_cut() || input.sides[1].rigid >= 0) return 0;
  if (input.sides[0].rigid >= 0) return 1;
  const auto& [first, second] = solid.model().contacts[contact];
  Surface a(solid.model(), solid.input(), first);
  Surface b(solid.model(), solid.input(), second);
  const Search search(a, b);
  return choose_side(input, constraints, a, b, meet(search, constraints, a, b));
}

Interface pair_contact(const Solid& solid, const Constraints& constraints, int contact) {
  const ContactInput& input = solid.input().contacts[contact];
  Interface interface;
  interface.rigid = std::max(input.sides[0].rigid, input.sides[1].rigid);
  if (input.is_cut()) {
    pair_cut(solid, constraints, contact, interface);
  } else if (interface.rigid < 0) {
    pair_surfaces(solid, constraints, contact, solid.model().contacts[contact], -1, interface);
  } else {
    interface.side = side_with_points(solid, constraints, contact);
    pair_with_shape(solid, constraints, contact, interface);
  }
  for (ContactPoint& point : interface.points) {
    const double rounding = 1e-11 * point.size + 1e-14 * norm(point.centre);
    if (std::abs(point.gap) < rounding) point.gap = 0;
  }
  set_shear_moduli(solid, contact, interface);
  if (input.bond) blend_along_long_edges(solid.model(), interface);
  return interface;
}

}  // namespace stickslip
