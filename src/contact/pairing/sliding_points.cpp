#include "stickslip/contact/pairing/sliding_points.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "stickslip/contact/mortar/dual_basis.h"
#include "stickslip/contact/mortar/moving_overlap.h"
#include "stickslip/contact/search/sides.h"

namespace stickslip {
namespace {

/// The next node round a face, or along a line.
int neighbour_in(Shape shape, int node) {
  const ShapeInfo& about = info(shape);
  return node < about.corners ? (node + 1) % about.corners : about.parents[node].front();
}

using Places = std::vector<std::array<int, 2>>;  ///< faces, each with the place of a node in it

std::vector<int> nodes_around(const Surface& nonmortar, const Places& places) {
  std::vector<int> nodes;
  for (const auto& [f, i] : places)
    nodes.insert(nodes.end(), nonmortar.region.faces.nodes(f).begin(),
                 nonmortar.region.faces.nodes(f).end());
  return nodes;
}

/// Those of `nodes` that share a plane of symmetry with `node`; none if only that itself does.
std::vector<int> on_its_mirror(const ConstraintSet& constraints, int node, std::vector<int> nodes) {
  const Mat3& across = constraints.held(node);
  if (std::abs(norm(across) - 1) > 1e-6) return {};
  const auto is_off = [&](int other) {
    return norm(across - constraints.held(other) * across) > 1e-6;
  };
  nodes.erase(std::remove_if(nodes.begin(), nodes.end(), is_off), nodes.end());
  if (std::count(nodes.begin(), nodes.end(), node) == count(nodes)) return {};
  return nodes;
}

/// Of a point whose faces may turn a corner: two of `nodes` whose line is furthest from all their
/// normals.
std::array<int, 2> chord_across(const Solid& solid, const Surface& nonmortar, const Places& places,
                                const std::vector<int>& nodes) {
  std::array<int, 2> best{};
  double least = HUGE_VAL;
  for (const int from : nodes) {
    for (const int to : nodes) {
      if (from == to) continue;
      const Vec3 way =
          normalized(solid.model().nodes[to].position - solid.model().nodes[from].position);
      double cosine = 0;
      for (const auto& [f, i] : places)
        cosine = std::max(cosine, std::abs(dot(way, nonmortar.normals[f][i])));
      if (cosine > least - 0.013) continue;
      least = cosine;
      best = {from, to};
    }
  }
  return best;
}

// Nothing determines the shear across a plane of symmetry, so a frame that turned against that
// plane would fill it with any value. A chord in the plane keeps it a direction of its own.
std::array<int, 2> chord_of(const Solid& solid, const ConstraintSet& constraints,
                            const Surface& nonmortar, const Places& places, bool meets_shape) {
  const auto [f, i] = places.front();
  const Span<int> face = nonmortar.region.faces.nodes(f);
  const std::vector<int> nodes = nodes_around(nonmortar, places);
  const std::vector<int> mirrored = on_its_mirror(constraints, face[i], nodes);
  if (solid.dimension() == 3 && !mirrored.empty())
    return chord_across(solid, nonmortar, places, mirrored);
  if (meets_shape) return chord_across(solid, nonmortar, places, nodes);
  return {face[i], face[neighbour_in(nonmortar.faces[f].shape, i)]};
}

/// Those of the second surface at its corners and kinks, and where it is rounded so finely that the
/// cells of the first take that for a corner.
std::vector<int> sharp_nodes_of(const Search& search, const Creases& creases) {
  constexpr double sharp_turn = 0.2;  // over one of those cells
  const Surface& surface = search.surface(1);
  std::set<int> nodes;
  for (const Creases::Corner& corner : creases.corners) nodes.insert(corner.node);
  for (int f = 0; f < count(surface.faces); ++f) {
    const Face& face = surface.faces[f];
    const int corners = info(face.shape).corners;
    double curvature = 0;
    for (int i = 0; i < corners; ++i) {
      const int next = (i + 1) % corners;
      const double length = norm(face.positions[next] - face.positions[i]);
      if (length > 0)
        curvature =
            std::max(curvature, norm(surface.normals[f][next] - surface.normals[f][i]) / length);
    }
    if (surface.roughness[f] > level_rise ||
        curvature * search.nearest(0, face.positions[0]).size > sharp_turn)
      nodes.insert(surface.region.faces.nodes(f).begin(), surface.region.faces.nodes(f).end());
  }
  return {nodes.begin(), nodes.end()};
}

/// By face of the second surface: a facet of the first could cover it and a corner at once.
std::vector<bool> faces_near_corners(const Search& search, const Creases& creases) {
  const Surface& surface = search.surface(1);
  const std::vector<std::vector<int>> neighbours = surface.neighbours();
  std::vector<bool> is_near(surface.faces.size());
  for (const Creases::Corner& corner : creases.corners) {
    const Vec3& position = surface.faces[corner.flanks[0].face].positions[corner.flanks[0].node];
    const double reach = search.nearest(0, position).size;
    std::set<int> seen;
    std::vector<int> front;
    for (const Creases::Use& flank : corner.flanks) front.push_back(flank.face);
    while (!front.empty()) {
      const int f = front.back();
      front.pop_back();
      if (!seen.insert(f).second) continue;
      is_near[f] = true;
      const Face& face = surface.faces[f];
      if (norm(face.at(face.reference_centre()).position - position) < reach)
        front.insert(front.end(), neighbours[f].begin(), neighbours[f].end());
    }
  }
  return is_near;
}

}  // namespace

SlidingPoints::SlidingPoints(const Solid& solid, const ConstraintSet& constraints,
                             int contact_index, const std::vector<Interface>& others)
    : contact(contact_index) {
  const Model& model = solid.model();
  const bool is_self = solid.input().contacts[contact].is_self;
  const std::array<ContactInput::Side, 2>& sides = solid.input().contacts[contact].sides;
  interface.rigid = std::max(sides[0].rigid, sides[1].rigid);
  interface.side = is_self ? 0 : side_with_points(solid, constraints, contact);
  const Surface nonmortar(model, solid.input(), model.contacts[contact][interface.side]);
  if (is_self) self.emplace(solid, contact, nonmortar);
  interface.tied_nodes = tied_nodes(solid, contact, interface.side, others);
  make_points(solid, constraints, nonmortar);

  double mortar_compliance = 0;
  reach = nonmortar.extent;
  std::optional<Surface> mortar;
  if (interface.rigid < 0) {
    mortar.emplace(model, solid.input(), model.contacts[contact][1 - interface.side]);
    mortar_compliance = 1 / *std::min_element(mortar->moduli.begin(), mortar->moduli.end());
    reach = std::min(reach, mortar->extent);
  }
  reach *= 0.237;
  for (const Body& body : model.bodies) far += body.size;
  for (const Facet& facet : nonmortar.facets) {
    const Tests& of_facet = tests.emplace_back(tests_of(solid, nonmortar, facet));
    const MovingOverlap whole = integrate_moving(nonmortar, facet, solid.section(), Detail::rough);
    const MaterialInput& material =
        solid.input().material(nonmortar.region.face_materials[facet.face]);
    for (int r = 0; r < count(of_facet.points); ++r) {
      ContactPoint& point = interface.points[of_facet.points[r]];
      for (int c = 0; c < facet.flat.size; ++c)
        point.area += of_facet.plain(r, c) * whole.corners[c].area.value;
      point.size = std::max(point.size, facet.size);
      point.stiffness = 1 / ((1 / material.young + mortar_compliance) * point.size);
      point.shear_modulus = material.young / (2 + 2 * material.poisson);
    }
  }
  clusters.emplace_back(model, nonmortar.region);
  if (mortar && !is_self) {
    clusters.emplace_back(model, mortar->region);
    set_shear_moduli(solid, nonmortar, *mortar);
  }
  if (is_self) meshed_facets = nonmortar.facets;
  near_corner[0].resize(nonmortar.faces.size());
  near_corner[1].resize(mortar ? mortar->faces.size() : 0);
  if (has_corner_points(solid.input(), contact) && !nonmortar.faces.empty())
    add_corner_points(solid, nonmortar,
                      is_self  ? &nonmortar
                      : mortar ? &*mortar
                               : nullptr,
                      tied_nodes(solid, contact, 1 - interface.side, others));
}

void SlidingPoints::add_corner_points(const Solid& solid, const Surface& nonmortar,
                                      const Surface* mortar,
                                      const std::vector<int>& tied_on_mortar) {
  corners.emplace(nonmortar, mortar);
  const Surface& opposite = mortar != nullptr ? *mortar : nonmortar;
  const Search search(nonmortar, opposite);
  for (const CornerPoints::Point& point : corners->points()) {
    const Surface& own = search.surface(point.side);
    const Surface& other = search.surface(1 - point.side);
    const Creases::Corner& corner = corners->corner_of(point);
    const std::vector<int>& tied = point.side == 0 ? interface.tied_nodes : tied_on_mortar;
    if (std::binary_search(tied.begin(), tied.end(), corner.node) ||
        (&own != &other && place_in(other.region, corner.node) >= 0))
      continue;
    const Vec3& position = solid.model().nodes[corner.node].position;
    const int nearest = search.nearest(1 - point.side, position).face;
    ContactPoint& made = interface.points.emplace_back(corners->contact_point(
        solid, own, point, mortar != nullptr ? other.moduli[nearest] : HUGE_VAL));
    if (point.side == 1) made.node = other.region.faces.nodes(nearest)[0];
    made.nonmortar = {{made.node, 1}};
    chords.push_back(corners->chord(own, point));
    corner_points.push_back(point);
  }
  if (mortar == nullptr) return;

  for (const Creases::Corner& corner : corners->creases(0).corners) {
    for (const Creases::Use& flank : corner.flanks) near_corner[0][flank.face] = true;
  }
  if (mortar->is_rigid) {
    sharp_nodes = sharp_nodes_of(search, corners->creases(1));
  } else {
    near_corner[1] = faces_near_corners(search, corners->creases(1));
  }
}

// With the material that is nearest as meshed.
void SlidingPoints::set_shear_moduli(const Solid& solid, const Surface& nonmortar,
                                     const Surface& mortar) {
  const Search search(nonmortar, mortar);
  for (ContactPoint& point : interface.points) {
    const int face = search.nearest(1, solid.model().nodes[point.node].position).face;
    const MaterialInput& material = solid.input().material(mortar.region.face_materials[face]);
    point.shear_modulus =
        2 / (1 / point.shear_modulus + (2 + 2 * material.poisson) / material.young);
  }
}

void SlidingPoints::make_points(const Solid& solid, const ConstraintSet& constraints,
                                const Surface& nonmortar) {
  const Region& other = solid.model().contacts[contact][1 - interface.side];
  std::map<int, Places> uses;
  for (int f = 0; f < count(nonmortar.faces); ++f) {
    for (int i = 0; i < nonmortar.faces[f].size; ++i)
      uses[nonmortar.region.faces.nodes(f)[i]].push_back({f, i});
  }
  points_of_faces_.resize(nonmortar.faces.size());
  for (const auto& [node, places] : uses) {
    const int first = count(interface.points);
    const bool is_tied =
        std::binary_search(interface.tied_nodes.begin(), interface.tied_nodes.end(), node);
    for (const auto& [f, i] : places) {
      int& p = points_of_faces_[f][i] = -1;
      if (is_tied || (!self && place_in(other, node) >= 0)) continue;
      for (p = first; p < count(homes) && interface.rigid < 0; ++p) {
        if (norm(nonmortar.normals[homes[p][0]][homes[p][1]] - nonmortar.normals[f][i]) == 0) break;
      }
      if (p < count(homes)) continue;
      ContactPoint& point = interface.points.emplace_back();
      point.node = node;
      point.nonmortar = {{node, 1}};
      homes.push_back({f, i});
      interface.vertex_nodes.push_back(node);
      interface.vertex_points.push_back(p);
    }
    for (int p = first; p < count(homes); ++p) {
      Places patch;
      std::copy_if(places.begin(), places.end(), std::back_inserter(patch),
                   [&](const auto& place) { return points_of_faces_[place[0]][place[1]] == p; });
      chords.push_back(chord_of(solid, constraints, nonmortar, patch, interface.rigid >= 0));
    }
  }
  for (int f = 0; f < count(nonmortar.faces); ++f) {
    const Span<int> points(points_of_faces_[f].data(), nonmortar.faces[f].size);
    if (*std::min_element(points.begin(), points.end()) >= 0)
      interface.faces.add(nonmortar.faces[f].shape, points);
  }
}

// A corner that has no point hands its function to the others in equal parts.
SlidingPoints::Tests SlidingPoints::tests_of(const Solid& solid, const Surface& nonmortar,
                                             const Facet& facet) const {
  const int size = facet.flat.size;
  Tests made;
  std::vector<int> with_points;
  for (int c = 0; c < size; ++c) {
    const int node = facet.corners[c];
    if (node >= nonmortar.faces[facet.face].size || points_of_faces_[facet.face][node] < 0)
      continue;
    made.points.push_back(points_of_faces_[facet.face][node]);
    with_points.push_back(c);
  }
  made.plain.reset(count(with_points), size);
  for (int c = 0; c < size; ++c) {
    const bool has_point = std::count(with_points.begin(), with_points.end(), c) > 0;
    for (int r = 0; r < count(with_points); ++r)
      made.plain(r, c) = !has_point ? 1.0 / count(with_points) : with_points[r] == c ? 1 : 0;
  }

  Dense mass(size, size);
  for (const auto& [xi, weight] : face_rule(facet.flat.shape)) {
    const Face::Sample sample = facet.flat.at(xi);
    const double area = weight * norm(sample.normal()) * solid.section().depth(sample.position);
    for (int c = 0; c < size; ++c) {
      for (int k = 0; k < size; ++k) mass(c, k) += area * sample.values[c] * sample.values[k];
    }
  }
  made.dual = made.plain * transposed(dual_basis(mass));
  return made;
}

}  // namespace stickslip
