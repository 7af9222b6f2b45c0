#include "stickslip/contact/search/self_contact.h"

#include <algorithm>

#include "stickslip/contact/search/search.h"

namespace stickslip {

namespace {

/// Tells which of two places comes first. No regular mesh is square to it.
const Vec3 ranking{0.3711, 0.7193, 0.5873};
/// The sine of the least angle by which a corner rises over a face of its own body.
constexpr double least_view = 0.013;
/// The two sides of a wall overlap by more than this part of its thickness as meshed.
constexpr double wall_share = 0.25;

}  // namespace

SelfContact::SelfContact(const Solid& solid, int contact, const Surface& surface)
    : model_(solid.model()),
      is_latest_(solid.input().revision == Revision::latest),
      bodies_(model_.bodies.size()) {
  const Vector sizes = surface.face_sizes();
  for (int f = 0; f < count(sizes); ++f) {
    Character& body = bodies_[body_of(surface.region.faces.nodes(f)[0])];
    ++body.faces;
    body.log_modulus += (std::log(surface.moduli[f]) - body.log_modulus) / body.faces;
    body.log_size += (std::log(sizes[f]) - body.log_size) / body.faces;
  }
  // A tie may join only a part of its sides, and keeps its own nodes out of the contact.
  const std::vector<ContactInput>& contacts = solid.input().contacts;
  for (int other = 0; contacts[contact].is_general && other < count(contacts); ++other) {
    if (contacts[other].is_general || contacts[other].tied) continue;
    for (int side = 0; side < 2; ++side) {
      for (const int node : model_.contacts[other][side].nodes)
        sides_.insert({node, {other, side}});
    }
  }
}

// As for the two sides of a contact, but by whole bodies, as it is not known where they will meet.
bool SelfContact::leads(int body, int other) const {
  const Character& a = bodies_[body];
  const Character& b = bodies_[other];
  for (const auto& [difference, threshold] :
       {std::pair(a.log_modulus - b.log_modulus, std::log(31.0)),
        std::pair(a.log_size - b.log_size, 0.05), std::pair(a.log_modulus - b.log_modulus, 0.05)}) {
    if (std::abs(difference) > threshold) return difference < 0;
  }
  return body < other;
}

bool SelfContact::is_left_out(Span<int> nodes, Span<int> others) const {
  const auto lies_in = [](Span<int> face, const Region& region) {
    return std::all_of(face.begin(), face.end(),
                       [&](int node) { return place_in(region, node) >= 0; });
  };
  const auto [first, last] = sides_.equal_range(nodes[0]);
  return std::any_of(first, last, [&](const auto& entry) {
    const auto [contact, side] = entry.second;
    return lies_in(others, model_.contacts[contact][1 - side]) &&
           lies_in(nodes, model_.contacts[contact][side]);
  });
}

// Of two parts of one body, the same one always carries the points. Faces that were meshed back to
// back are the two sides of a wall, for as long as they lie so.
bool SelfContact::admits(const Facet& facet, Span<int> nodes, const Facet& other, Span<int> others,
                         double gap) const {
  if (is_left_out(nodes, others)) return false;
  if (is_latest_ && body_of(nodes[0]) != body_of(others[0]))
    return leads(body_of(nodes[0]), body_of(others[0]));
  if (std::find_first_of(nodes.begin(), nodes.end(), others.begin(), others.end()) != nodes.end())
    return false;
  const Vec3 way = other.centre - facet.centre;
  const double wall = std::min(-dot(way, facet.normal), dot(way, other.normal));
  const double cosine = dot(facet.normal, other.normal);
  // The flanks of a sharp lip are a wall too, though one may overhang the other's plane.
  if (is_latest_ && gap < 0 && cosine < -grazing_cosine && cosine > -0.9) {
    const Pair meshed{&facet, &other, clip(facet, other)};
    const double depth = meshed.overlap.area > 0 ? -gap_of(meshed, meshed.overlap.middle) : 0;
    if (depth > 0 && -gap > wall_share * depth) return false;
  }
  if (wall > 1e-6 * facet.size && -gap > wall_share * wall) return false;
  // The way from one to the other tells them apart, unless they were meshed face to face.
  const bool were_facing = wall <= 1e-6 * facet.size && cosine < -0.99;
  return dot(were_facing ? facet.normal - other.normal : way, ranking) < 0;
}

// Within a body, a corner that was meshed behind a face is on the far side of a wall.
bool SelfContact::admits(int corner, Span<int> nodes) const {
  if (is_left_out({&corner, 1}, nodes)) return false;
  if (body_of(corner) != body_of(nodes[0])) return true;
  const auto from_first = [&](int node) {
    return model_.nodes[node].position - model_.nodes[nodes[0]].position;
  };
  const Vec3 normal =
      cross(from_first(nodes[1]), model_.dimension == 2 ? Vec3::axis(2) : from_first(nodes[2]));
  return dot(normalized(normal), from_first(corner)) > least_view * norm(from_first(corner));
}

bool SelfContact::admits_crossing(int corner, Span<int> nodes) const {
  if (!admits(corner, nodes)) return false;
  if (body_of(corner) != body_of(nodes[0])) return leads(body_of(corner), body_of(nodes[0]));
  return dot(model_.nodes[nodes[0]].position - model_.nodes[corner].position, ranking) < 0;
}

bool SelfContact::is_wall(const std::vector<int>& nodes, const Vec3& meshed, const Vec3& now,
                          const Vec3& normal, double size) const {
  const auto is_own = [&](int node) { return body_of(node) == body_of(nodes[0]); };
  return dot(meshed, normal) < -least_view * size &&
         -dot(now, normal) > wall_share * norm(meshed) &&
         std::all_of(nodes.begin(), nodes.end(), is_own);
}

bool SelfContact::admits_corners(Span<int> nodes, Span<int> others) const {
  const auto sees = [&](Span<int> from, Span<int> to) {
    return std::all_of(from.begin(), from.end(), [&](int node) { return admits(node, to); });
  };
  return body_of(nodes[0]) != body_of(others[0]) || (sees(nodes, others) && sees(others, nodes));
}

}  // namespace stickslip
