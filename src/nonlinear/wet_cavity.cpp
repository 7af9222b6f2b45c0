#include "stickslip/nonlinear/wet_cavity.h"

#include <algorithm>
#include <utility>

#include "stickslip/contact/geometry/dual_vector.h"
#include "stickslip/contact/wedges.h"
#include "stickslip/fem/face.h"
#include "stickslip/solid/follower.h"

namespace stickslip {
namespace {

// In the sizes of a node's faces: the gaps between which the pressure load takes over.
constexpr double narrow_gap = 0.02;
constexpr double wide_gap = 0.1;

}  // namespace

// General contact takes no fluid but that of the initial state, in what is closed then.
bool WetCavity::may_form(const Setup& setup, int contact, const Vector& gaps) {
  const ContactInput& input = setup.input.contacts[contact];
  if (!setup.may_have_fluid(contact) || input.is_general) return false;
  bool is_open = false;
  for (int p = 0; p < count(gaps); ++p)
    is_open = is_open || gaps[p] > narrow_gap / 2 * setup.interfaces[contact].points[p].size;
  return setup.comm.any(is_open);
}

WetCavity::WetCavity(const Setup& setup, const ConstraintSet& constraints, const Solid& placed,
                     const Placement& now, int contact)
    : placed_(placed),
      interface_(setup.interfaces[contact]),
      first_point_(setup.first_points[contact]) {
  if (interface_.rigid < 0) {
    walls_ = walls_between_meshes(placed, contact, interface_);
  } else {
    walls_ = {wall_before_shape(placed, placed.model().contacts[contact][interface_.side],
                                shape_.emplace(placed, now, contact, interface_))};
    shape_->set_down(placed, constraints, walls_[0]);
  }
  find_shares(setup.crosses_period[contact]);
  find_sources();
}

// A face that has slid past a periodic cut sees nothing, but its points keep it wet.
void WetCavity::find_shares(bool crosses_period) {
  shares_.resize(placed_.model().shared_nodes);
  std::vector<int> at_rim;
  for (int side = 0; side < count(walls_); ++side) {
    for (int f = 0; f < faces_of(side).size(); ++f) {
      const CavityWall::View& view = walls_[side].faces[f];
      const Span<int> nodes = faces_of(side).nodes(f);
      if (is_wet(side, f)) {
        const double share = smooth_step(Dual<0>(view.widest_gap()), narrow_gap, wide_gap).value;
        for (const int node : nodes) shares_[node] = std::max(shares_[node], share);
      } else if (crosses_period || view.cover() == CavityWall::Cover::part) {
        at_rim.insert(at_rim.end(), nodes.begin(), nodes.end());
      }
    }
  }
  for (const int node : at_rim) shares_[node] = 0;
  if (!crosses_period) dry_far_faces();
}

// The points of a steep wall look along their normals far beyond the cavity.
void WetCavity::dry_far_faces() {
  const double share = largest(shares_);
  std::vector<bool> is_near(shares_.size());
  for (const CavityWall& wall : walls_) {
    const Elements& faces = wall.region->faces;
    std::vector<bool> is_wetted(shares_.size());
    for (int f = 0; f < faces.size(); ++f) {
      if (wall.faces[f].cover() == CavityWall::Cover::none) continue;
      for (const int node : faces.nodes(f)) is_wetted[node] = true;
    }
    for (int f = 0; f < faces.size(); ++f) {
      const Span<int> nodes = faces.nodes(f);
      if (std::none_of(nodes.begin(), nodes.end(), [&](int node) { return is_wetted[node]; }))
        continue;
      for (const int node : nodes) is_near[node] = true;
    }
  }
  for (const CavityWall& wall : walls_) {
    for (const int node : wall.region->nodes) shares_[node] = is_near[node] ? shares_[node] : share;
  }
}

// A node without a point takes the one that it is drawn with, or else that of a neighbour.
void WetCavity::find_sources() {
  sources_.assign(shares_.size(), -1);
  for (int vertex = 0; vertex < count(interface_.vertex_nodes); ++vertex)
    sources_[interface_.vertex_nodes[vertex]] = interface_.vertex_points[vertex];
  const std::vector<int> nodes = interface_.owned.all_values(
      [&](int p) { return interface_.points[p].is_corner() ? -1 : interface_.points[p].node; });
  for (int number = 0; number < count(nodes); ++number) {
    if (nodes[number] >= 0) sources_[nodes[number]] = number;
  }
  const Elements& faces = faces_of(0);
  for (std::vector<int> known; known != sources_;) {
    known = sources_;
    for (int f = 0; f < faces.size(); ++f) {
      int source = -1;
      for (const int node : faces.nodes(f)) source = std::max(source, known[node]);
      for (const int node : faces.nodes(f)) {
        if (sources_[node] < 0) sources_[node] = source;
      }
    }
  }
}

template <class Visit>
void WetCavity::for_each_source(int side, int face, int sample, const Visit& visit) const {
  const Elements& faces = faces_of(0);
  const CavityWall::Across place =
      side == 0 ? CavityWall::Across{face, face_rule(faces.shapes[face])[sample].position}
                : walls_[1].faces[face].across[sample];
  const PerFaceNode<Vec3> functions = face_functions(faces.shapes[place.face], place.xi);
  const Span<int> nodes = faces.nodes(place.face);
  for (int k = 0; k < nodes.size(); ++k) {
    if (sources_[nodes[k]] >= 0) visit(sources_[nodes[k]], functions[k][0]);
  }
}

double WetCavity::share_of_row(int row) const {
  return row < placed_.scalar_unknown(0) ? shares_[placed_.local_place(row) / placed_.dimension()]
                                         : 0;
}

// The shape is pressed along its own normal.
void WetCavity::add_reaction(int node, const Vec3& place, const Vec3& force, int column,
                             std::vector<Entry>& entries) const {
  const int carrier = placed_.input().carrier(interface_.rigid);
  const Vec3 normal = shape_->distance(node, place).normal;
  for (int motion = 0; motion < 6; ++motion) {
    const Vec3 way = placed_.rigid_displacement(carrier, motion, shape_->shifted(node, place));
    if (const double value = -dot(force, normal) * dot(normal, way); value != 0)
      entries.push_back(
          {placed_.scalar_unknown(Solid::rigid_scalar(carrier, motion)), column, value});
  }
}

void WetCavity::add_reaction(const Entry& entry, std::vector<Entry>& entries) const {
  if (!shape_) return;
  const int place = placed_.local_place(entry.row);
  const int node = place / placed_.dimension();
  add_reaction(node, placed_.model().nodes[node].position,
               entry.value * Vec3::axis(place % placed_.dimension()), entry.column, entries);
}

double WetCavity::narrowing(int node, const Vec3& place) const {
  const RigidInput& shape = placed_.input().rigids[interface_.rigid];
  if (shape.shape == RigidInput::Shape::plane) return 1;
  const auto [gap, normal] = shape_->distance(node, place);
  const double ratio = shape.radius / (shape.radius + gap);
  if (placed_.dimension() == 3)
    return shape.shape == RigidInput::Shape::sphere ? ratio * ratio : ratio;
  return ratio * placed_.section().depth(place - gap * normal) / placed_.section().depth(place);
}

void WetCavity::mix_into(const std::vector<Entry>& force_map, const Vector& stretches,
                         std::vector<Entry>& wedge_map) const {
  const int dimension = placed_.dimension();
  std::vector<Entry> changes;
  for (const std::vector<Entry>* map : {&force_map, &std::as_const(wedge_map)}) {
    for (const auto& [row, column, value] : *map) {
      const int p = column / dimension - first_point_;
      if (column % dimension != 0 || p < 0 || p >= count(interface_.points) ||
          interface_.points[p].is_corner())
        continue;
      // A shape changes over with the point's node, and bears what the other nodes differ by.
      const double of_point = shares_[interface_.points[p].node];
      const double share = row < placed_.scalar_unknown(0) ? share_of_row(row) : of_point;
      if (share > 0) changes.push_back({row, column, -share * value});
      if (share != of_point) add_reaction({row, column, (of_point - share) * value}, changes);
    }
  }
  wedge_map.insert(wedge_map.end(), changes.begin(), changes.end());
  add_load(stretches, wedge_map);
}

void WetCavity::add_load(const Vector& stretches, std::vector<Entry>& wedge_map) const {
  const int dimension = placed_.dimension();
  std::vector<Entry> of_sample;               // per pressure there
  std::map<std::array<int, 2>, double> sums;  // by constraint point and row
  for (int side = 0; side < count(walls_); ++side) {
    const Elements& faces = faces_of(side);
    for (int f = 0; f < faces.size(); ++f) {
      const Span<int> nodes = faces.nodes(f);
      if (!is_wet(side, f) ||
          std::all_of(nodes.begin(), nodes.end(), [&](int node) { return shares_[node] == 0; }))
        continue;
      const Face face(placed_.model(), faces, f);
      const std::vector<QuadraturePoint>& rule = face_rule(face.shape);
      for (int q = 0; q < count(rule); ++q) {
        const Face::Sample sample = face.at(rule[q].position);
        const Vec3 push =
            -rule[q].weight * placed_.section().depth(sample.position) * sample.normal();
        of_sample.clear();
        double share = 0;
        for (int a = 0; a < face.size; ++a) {
          const double part = shares_[nodes[a]] * sample.values[a];
          share += part;
          for (int d = 0; d < dimension; ++d)
            of_sample.push_back({placed_.unknown(nodes[a], d), 0, part * push[d]});
        }
        if (shape_)
          add_reaction(nodes[0], sample.position,
                       share * narrowing(nodes[0], sample.position) * push, 0, of_sample);
        for_each_source(side, f, q, [&](int number, double weight) {
          const int p = interface_.owned.place_of(number);
          for (int k = 0; p >= 0 && k < count(of_sample); ++k)
            sums[{first_point_ + p, of_sample[k].row}] += weight * of_sample[k].value;
        });
      }
    }
  }
  for (const auto& [key, sum] : sums)
    wedge_map.push_back({key[1], dimension * key[0], sum / stretches[key[0]]});
}

void WetCavity::add_stiffness(const Vector& pressures, ContactStiffness of_points,
                              ContactStiffness& stiffness, std::vector<Entry>& entries) const {
  std::vector<Entry> whole;
  if (shape_) of_points.add_entries(placed_, whole);
  for (const auto& [row, column, value] : std::exchange(whole, {})) {
    if (const double part = share_of_row(row) * value; part != 0)
      add_reaction({row, column, -part}, entries);
  }
  stiffness.take_away(std::move(of_points), shares_);

  const Vector all =
      interface_.owned.all_values([&](int p) { return pressures[first_point_ + p]; });
  const std::vector<Vec3> at_rest(shares_.size());
  Vector forces(placed_.local_unknowns());
  for (int side = 0; side < count(walls_); ++side) {
    const Elements& faces = faces_of(side);
    Vector samples;
    for (int f = 0; f < faces.size(); ++f) {
      for (int q = 0; q < count(face_rule(faces.shapes[f])); ++q) {
        double& pressure = samples.emplace_back();
        if (!is_wet(side, f)) continue;
        for_each_source(side, f, q,
                        [&](int number, double weight) { pressure += weight * all[number]; });
      }
    }
    add_follower_terms(placed_, faces, samples, at_rest, forces, -1, &whole);
  }
  for (const auto& [row, column, value] : whole) {
    const Entry part{row, column, share_of_row(row) * value};
    if (part.value == 0) continue;
    entries.push_back(part);
    add_reaction(part, entries);
  }
}

std::vector<Entry> small_wedge_map(const Setup& setup, const ConstraintSet& constraints,
                                   const Matrix& columns) {
  std::vector<Entry> map;
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    if (setup.input.finite || !setup.may_have_fluid(contact)) continue;
    const Interface& interface = setup.interfaces[contact];
    add_meshed_wedges(setup.solid, interface, setup.first_points[contact], map);
    Vector gaps;
    for (const ContactPoint& point : interface.points) gaps.push_back(point.gap);
    if (!WetCavity::may_form(setup, contact, gaps)) continue;
    std::vector<Entry> force_map = columns.own_column_entries();
    for (Entry& entry : force_map) {
      const int point = entry.column / setup.solid.dimension();
      if (point < setup.contact_points()) entry.value *= setup.point(point).area;
    }
    WetCavity(setup, constraints, setup.solid, meshed_placement(setup.solid), contact)
        .mix_into(force_map, Vector(setup.contact_points(), 1), map);
  }
  return map;
}

}  // namespace stickslip
