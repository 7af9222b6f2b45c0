#include "stickslip/nonlinear/wet_cavity.h"

#include <algorithm>

#include "stickslip/contact/wedges.h"
#include "stickslip/solid/follower.h"

namespace stickslip {
namespace {

// In the sizes of a node's faces: the gaps between which the pressure load takes over.
constexpr double narrow_gap = 0.02;
constexpr double wide_gap = 0.1;

bool may_have_fluid(const Setup& setup, int contact) {
  const Case& input = setup.input;
  return !input.contacts[contact].tied &&
         (setup.is_wet[contact] || input.is_ever_given(input.contacts[contact].pore_pressure) ||
          std::any_of(
              input.initials.begin(), input.initials.end(),
              [](const InitialInput& initial) { return initial.pore_pressure.has_value(); }));
}

}  // namespace

// Sides that are paired after a shift or across a periodic face do not lie where they meet.
bool WetCavity::may_form(const Setup& setup, int contact, const Vector& gaps) {
  const Interface& interface = setup.interfaces[contact];
  if (!may_have_fluid(setup, contact) || interface.rigid >= 0 ||
      setup.input.contacts[contact].is_self || setup.crosses_period[contact] ||
      std::any_of(interface.shifts.begin(), interface.shifts.end(),
                  [](const auto& shift) { return norm(shift.second) > 0; }))
    return false;
  bool is_open = false;
  for (int p = 0; p < count(gaps); ++p)
    is_open = is_open || gaps[p] > narrow_gap / 2 * interface.points[p].size;
  return setup.comm.any(is_open);
}

WetCavity::WetCavity(const Setup& setup, const Solid& placed, int contact)
    : placed_(placed),
      contact_(contact),
      interface_(setup.interfaces[contact]),
      first_point_(setup.first_points[contact]) {
  const Surface nonmortar(placed.model(), placed.input(), region(0));
  const Surface mortar(placed.model(), placed.input(), region(1));
  const Search search(nonmortar, mortar);
  for (int side = 0; side < 2; ++side) walls_.emplace_back(search, side);
  find_shares();
  find_sources();
}

const Region& WetCavity::region(int side) const {
  return placed_.model().contacts[contact_][(interface_.side + side) % 2];
}

void WetCavity::find_shares() {
  shares_.resize(placed_.model().shared_nodes);
  std::vector<int> at_rim;
  for (int side = 0; side < 2; ++side) {
    for (int f = 0; f < region(side).faces.size(); ++f) {
      const CavityWall::View& view = walls_[side].faces[f];
      const double share =
          is_wet(side, f) ? smooth_step(Dual<0>(view.gap), narrow_gap, wide_gap).value : 0;
      for (const int node : region(side).faces.nodes(f)) {
        shares_[node] = std::max(shares_[node], share);
        if (view.cover == CavityWall::Cover::part) at_rim.push_back(node);
      }
    }
  }
  for (const int node : at_rim) shares_[node] = 0;
}

// A node without a point takes that of a neighbour.
void WetCavity::find_sources() {
  sources_.assign(shares_.size(), -1);
  const std::vector<int> nodes = interface_.owned.all_values(
      [&](int p) { return interface_.points[p].is_corner() ? -1 : interface_.points[p].node; });
  for (int number = 0; number < count(nodes); ++number) {
    if (nodes[number] >= 0) sources_[nodes[number]] = number;
  }
  for (std::vector<int> known; known != sources_;) {
    known = sources_;
    for (int f = 0; f < region(0).faces.size(); ++f) {
      int source = -1;
      for (const int node : region(0).faces.nodes(f)) source = std::max(source, known[node]);
      for (const int node : region(0).faces.nodes(f)) {
        if (sources_[node] < 0) sources_[node] = source;
      }
    }
  }
}

template <class Visit>
void WetCavity::for_each_source(int side, int face, int sample, const Visit& visit) const {
  const Elements& faces = region(0).faces;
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

void WetCavity::mix_into(const std::vector<Entry>& force_map, const Vector& stretches,
                         std::vector<Entry>& wedge_map) const {
  const int dimension = placed_.dimension();
  const auto share_of = [&](const Entry& entry) {
    const int p = entry.column / dimension - first_point_;
    const bool is_push = entry.column % dimension == 0 && p >= 0 && p < count(interface_.points) &&
                         !interface_.points[p].is_corner();
    return is_push ? share_of_row(entry.row) : 0;
  };
  for (Entry& entry : wedge_map) entry.value *= 1 - share_of(entry);
  for (const Entry& entry : force_map) {
    if (const double share = share_of(entry); share > 0)
      wedge_map.push_back({entry.row, entry.column, -share * entry.value});
  }

  std::map<std::array<int, 2>, Vec3> pushes;  // by constraint point and node
  for (int side = 0; side < 2; ++side) {
    const Elements& faces = region(side).faces;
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
        for_each_source(side, f, q, [&](int number, double weight) {
          const int p = interface_.owned.place_of(number);
          for (int a = 0; p >= 0 && a < face.size; ++a)
            pushes[{first_point_ + p, nodes[a]}] += weight * sample.values[a] * push;
        });
      }
    }
  }
  for (const auto& [key, push] : pushes) {
    const auto [point, node] = key;
    for (int d = 0; d < dimension; ++d) {
      wedge_map.push_back({placed_.unknown(node, d), dimension * point,
                           shares_[node] * push[d] / stretches[point]});
    }
  }
}

void WetCavity::add_stiffness(const Vector& pressures, std::vector<Entry>& entries) const {
  const Vector all =
      interface_.owned.all_values([&](int p) { return pressures[first_point_ + p]; });
  const std::vector<Vec3> at_rest(shares_.size());
  Vector forces(placed_.local_unknowns());
  std::vector<Entry> whole;
  for (int side = 0; side < 2; ++side) {
    const Elements& faces = region(side).faces;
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
    if (const double part = share_of_row(row) * value; part != 0)
      entries.push_back({row, column, part});
  }
}

std::vector<Entry> small_wedge_map(const Setup& setup, const Matrix& columns) {
  std::vector<Entry> map;
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    if (setup.input.finite || !may_have_fluid(setup, contact)) continue;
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
    WetCavity(setup, setup.solid, contact)
        .mix_into(force_map, Vector(setup.contact_points(), 1), map);
  }
  return map;
}

}  // namespace stickslip
