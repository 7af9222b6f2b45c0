#include "stickslip/solve/warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/algebra/runtime.h"
#include "stickslip/core/archive.h"
#include "stickslip/solve/diagnosis.h"
#include "stickslip/stepping/toughness.h"

#include "stickslip/core/remark.h"
#include "stickslip/fem/face.h"
#include "stickslip/stepping/kinematics_monitor.h"

namespace stickslip {
namespace {

/// Adds a message about a contact, unless it is empty.
void note(std::vector<std::string>& warnings, const Setup& setup, int contact,
          const std::string& message) {
  if (message.empty()) return;
  warnings.push_back(
      fmt::format("contact \"{}\": {}", setup.input.contacts[contact].name, message));
}

bool stays_small(const Case& input) {
  return !input.finite && !may_become_finite(input);
}

std::string place_of(const Setup& setup, const ContactPoint& point) {
  return format_point(setup.model.nodes[point.place()].position, setup.model.dimension);
}

int order_of(const Interface& interface) {
  return interface.faces.empty() ? 1 : info(interface.faces.shapes.front()).order;
}

std::string unpaired(const ContactInput& input, const Interface& interface) {
  return fmt::format(
      "\"{}\" and \"{}\" face away from each other or do not lie opposite each other, so they "
      "never met. Check the groups{}.",
      input.sides[0].name, input.sides[1].name,
      interface.rigid >= 0 ? ", and the shape's place and normal" : "");
}

/// Of all ranks, with only its nodes and its gap.
ContactPoint nearest_point(const Comm& comm, const Interface& interface) {
  std::array<double, 2> least{HUGE_VAL, 0};
  std::array<int, 2> nodes{};
  for (int p = 0; p < count(interface.points); ++p) {
    const ContactPoint& point = interface.points[p];
    if (point.gap >= least[0]) continue;
    least = {point.gap, 1.0 * interface.owned.numbers()[p]};
    nodes = {point.node, point.corner};
  }
  const int owner = comm.rank_of_least(least);
  ContactPoint nearest;
  nearest.gap = comm.value_of(owner, least[0]);
  nearest.node = comm.value_of(owner, nodes[0]);
  nearest.corner = comm.value_of(owner, nodes[1]);
  return nearest;
}

std::string distant_tie(const Setup& setup, const Interface& interface) {
  const ContactPoint nearest = nearest_point(setup.comm, interface);
  if (nearest.gap < setup.model.bodies[setup.model.nodes[nearest.node].body].thickness) return "";
  return fmt::format(
      "it ties surfaces that are {:.3g} apart where they are closest, at {}. If they should touch, "
      "check the groups and the bodies' places.",
      nearest.gap, place_of(setup, nearest));
}

std::string deep_overlap(const Setup& setup, const Interface& interface) {
  const ContactPoint deepest = nearest_point(setup.comm, interface);
  const Body& body = setup.model.bodies[setup.model.nodes[deepest.node].body];
  if (-deepest.gap < 0.37 * body.thickness) return "";
  return fmt::format(
      "its sides overlap by {:.3g} at {}, which is much for body \"{}\". The first step pushes "
      "them "
      "apart, as in an interference fit. If that is not meant, check {}.",
      -deepest.gap, place_of(setup, deepest), body.name,
      interface.rigid >= 0 ? "the shape's place, size and normal"
                           : "the groups and the bodies' places");
}

/// Between two curved sides that fit each other, the gap of unlike facets jumps up and down.
std::string faceted_gap(const Comm& comm, const Interface& interface) {
  int curved = 0;
  Vector gaps;
  double sag = 0;
  for (const ContactPoint& point : interface.points) {
    if (point.sag < 1e-6 * point.size) continue;
    ++curved;
    if (std::abs(point.gap) > 10 * point.sag) continue;
    gaps.push_back(point.gap);
    sag += point.sag;
  }
  comm.sum_each(curved, sag);
  gaps = comm.all_gather(gaps);
  if (count(gaps) < 6 || 3 * count(gaps) < 2 * curved) return "";
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  if (*most - *least < 0.1 * sag / count(gaps)) return "";
  return fmt::format(
      "its curved sides have facets that do not match, so the meshed gap is uneven, from {:.3g} to "
      "{:.3g}, and the pressure will be too. Give the true \"gap\", or use second-order cells.",
      *least, *most);
}

/// The most cells that lie between a loaded point and the edge of the loaded zone; 0 if the zone
/// ends only where the surfaces do.
int zone_radius(const Interface& interface, std::vector<bool> loaded) {
  for (int cells = 0;; ++cells) {
    if (std::count(loaded.begin(), loaded.end(), true) == 0) return cells;
    std::vector<bool> inner = loaded;
    for (int face = 0; face < interface.faces.size(); ++face) {
      const Span<int> vertices = interface.faces.nodes(face);
      const auto is_loaded = [&](int vertex) { return loaded[interface.vertex_points[vertex]]; };
      if (std::all_of(vertices.begin(), vertices.end(), is_loaded)) continue;
      for (const int vertex : vertices) inner[interface.vertex_points[vertex]] = false;
    }
    if (inner == loaded) return 0;
    loaded = std::move(inner);
  }
}

/// Of this rank's points, those on the border of the paired faces, except where a plane of symmetry
/// may cut them.
std::vector<bool> free_border(const Setup& setup, const Interface& interface) {
  std::map<std::pair<int, int>, std::vector<int>> sides;  // their vertices, by their two ends
  for (int face = 0; face < interface.faces.size(); ++face) {
    const Span<int> vertices = interface.faces.nodes(face);
    const ShapeInfo& shape = info(interface.faces.shapes[face]);
    for (int i = 0; i < shape.corners; ++i) {
      const int j = shape.corners == 2 ? i : (i + 1) % shape.corners;
      std::vector<int> side{vertices[i], vertices[j]};
      if (shape.order == 2 && i != j) side.push_back(vertices[shape.corners + i]);
      const auto [entry, is_new] = sides.emplace(std::minmax(vertices[i], vertices[j]), side);
      if (!is_new) sides.erase(entry);
    }
  }
  std::vector<bool> border(interface.owned.total());
  for (const auto& [ends, vertices] : sides) {
    const auto holds_it = [&side = vertices, &interface](const Region& support) {
      return place_in(support, interface.vertex_nodes[side[0]]) >= 0 &&
             place_in(support, interface.vertex_nodes[side[1]]) >= 0;
    };
    const Node& node = setup.model.nodes[interface.vertex_nodes[vertices[0]]];
    const bool on_axis = setup.solid.section().axisymmetric() &&
                         node.position[0] < 1e-9 * setup.model.bodies[node.body].size;
    if (on_axis || std::any_of(setup.model.supports.begin(), setup.model.supports.end(), holds_it))
      continue;
    for (const int vertex : vertices) border[interface.vertex_points[vertex]] = true;
  }
  return interface.owned.own_part(std::move(border));
}

/// Whether most of the force acts at a corner, as in a hinge. No mesh resolves the pressure there.
bool rests_on_a_corner(const Setup& setup, int contact, const EnergyBalance& balance,
                       double force) {
  const Interface& interface = setup.interfaces[contact];
  const std::vector<bool> border = free_border(setup, interface);
  double at_corners = 0;
  for (int p = 0; p < count(border); ++p) {
    const double pressure = balance.points[setup.first_points[contact] + p].traction[0];
    if (border[p] || interface.points[p].is_corner())
      at_corners += interface.points[p].area * pressure;
  }
  return setup.comm.sum(at_corners) > 0.6 * force;
}

std::string coarse_zone(const Interface& interface, const std::vector<bool>& loaded) {
  const int radius = order_of(interface) * zone_radius(interface, loaded);
  if (radius == 0 || radius > 2) return "";
  return fmt::format(
      "there are too few cells across the contact zone to resolve the pressure: at the greatest "
      "load it is only about {} points wide. Make the cells there at least {} times smaller.",
      2 * radius, 6 / radius);
}

}  // namespace

std::vector<std::string> setup_warnings(const Setup& setup) {
  std::vector<std::string> warnings = setup.model.warnings;
  if (!blas_is_tuned())
    warnings.emplace_back(
        "the reference BLAS is loaded, which makes the solve many times slower. Install OpenBLAS.");
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const ContactInput& input = setup.input.contacts[contact];
    const Interface& interface = setup.interfaces[contact];
    if (interface.empty()) {
      if (input.reach) {
        note(warnings, setup, contact,
             fmt::format("it ties nothing, as its sides nowhere come within its reach of {:g}.",
                         *input.reach));
      }
    } else if (input.is_joined()) {
      note(warnings, setup, contact, distant_tie(setup, interface));
    } else if (setup.input.controls[input.gap].mode == Control::Mode::free) {
      note(warnings, setup, contact, deep_overlap(setup, interface));
      note(warnings, setup, contact, faceted_gap(setup.comm, interface));
    }
  }
  return warnings;
}

std::vector<std::string> ContactWatch::after_increment(const EnergyBalance& balance,
                                                       const State& state) {
  const std::vector<Vec3>& jumps = state.iterate.jumps;
  std::vector<std::string> warnings;
  for (int contact = 0; contact < count(contacts_); ++contact) {
    if (setup_.input.contacts[contact].tied) continue;
    Seen& seen = contacts_[contact];
    const Interface& interface = setup_.interfaces[contact];
    // Sliding on a rigid plane changes no pairing.
    const bool is_plane = interface.rigid >= 0 &&
                          setup_.input.rigids[interface.rigid].shape == RigidInput::Shape::plane;
    if (const auto verdict =
            seen.zone_judged ? std::nullopt : judge_cohesive_zone(setup_, state, contact)) {
      seen.zone_judged = true;
      note(warnings, setup_, contact, *verdict);
    }
    double force = 0;
    Remark far_slide;
    Remark rim;
    for (int p = 0; p < count(interface.points); ++p) {
      const ContactPoint& point = interface.points[p];
      const int point_index = setup_.first_points[contact] + p;
      const PointHistory& history = balance.points[point_index];
      seen.least_gap = std::min(seen.least_gap, jumps[point_index][0]);
      if (state.loads->pore_pressures[point_index] > 0) seen.met = true;
      if (history.status == ContactStatus::open) continue;
      seen.met = true;
      force += point.area * std::abs(history.traction[0]);
      const double shift = shear_of(jumps[point_index]);
      const double cell = order_of(interface) * point.size;
      if (!seen.slid_far && !is_plane && stays_small(setup_.input) && shift > cell &&
          !far_slide.is_offered()) {
        far_slide.offer(
            interface.owned.numbers()[p],
            fmt::format("its sides have slid by {:.3g} at {}, more than the cell size {:.3g}. That "
                        "is too far for kinematics = \"small\", which pairs the surfaces as they "
                        "were meshed. Remove it from [model].",
                        shift, place_of(setup_, point), cell));
      }
      if (!seen.reached_rim && point.at_rim && !setup_.input.contacts[contact].bond &&
          history.traction[0] > 0 && !rim.is_offered()) {
        rim.offer(
            interface.owned.numbers()[p],
            fmt::format("it reaches the edge of its declared surfaces at {}, where the bodies go "
                        "on and can pass through each other. Declare larger surfaces.",
                        place_of(setup_, point)));
      }
    }
    bool slides_far = far_slide.is_offered();
    bool reaches_rim = rim.is_offered();
    setup_.comm.sum_each(force, seen.met, slides_far, reaches_rim);
    seen.least_gap = setup_.comm.min(seen.least_gap);
    if (slides_far) note(warnings, setup_, contact, far_slide.first(setup_.comm));
    if (reaches_rim) note(warnings, setup_, contact, rim.first(setup_.comm));
    seen.slid_far = seen.slid_far || slides_far;
    seen.reached_rim = seen.reached_rim || reaches_rim;
    if (force <= seen.peak_force) continue;
    seen.peak_force = force;
    const bool is_resolved = !rests_on_a_corner(setup_, contact, balance, force);
    const std::vector<char> loaded = interface.owned.all_values([&](int p) {
      return is_resolved &&
             balance.points[setup_.first_points[contact] + p].status != ContactStatus::open;
    });
    seen.loaded_at_peak.assign(loaded.begin(), loaded.end());
  }
  return warnings;
}

void ContactWatch::forget_points(int contact) {
  contacts_[contact].peak_force = 0;
  contacts_[contact].loaded_at_peak.clear();
}

std::vector<std::string> ContactWatch::after_run() const {
  double greatest = 0;
  for (const Seen& seen : contacts_) greatest = std::max(greatest, seen.peak_force);
  std::vector<std::string> warnings;
  for (int contact = 0; contact < count(contacts_); ++contact) {
    const Seen& seen = contacts_[contact];
    const Interface& interface = setup_.interfaces[contact];
    if (setup_.input.contacts[contact].is_joined()) continue;
    const bool is_general = setup_.input.contacts[contact].is_general;
    if (is_general && !seen.met) continue;  // it names no pair that ought to meet
    if (!seen.met && !std::isfinite(seen.least_gap) && interface.tied_nodes.empty())
      note(warnings, setup_, contact, unpaired(setup_.input.contacts[contact], interface));
    if (!seen.met && !setup_.input.contacts[contact].is_cut() && std::isfinite(seen.least_gap)) {
      note(warnings, setup_, contact,
           fmt::format("its surfaces never met: they came no closer than {:.3g}. If they should "
                       "touch, check the gap and the direction of the load.",
                       seen.least_gap));
    }
    if (seen.peak_force < 0.01 * greatest) continue;  // it only grazes
    note(warnings, setup_, contact, coarse_zone(interface, seen.loaded_at_peak));
  }
  return warnings;
}

void ContactWatch::serialize(const Archive& archive) {
  for (int contact = 0; contact < count(contacts_); ++contact) {
    auto& [slid_far, zone_judged, reached_rim, met, least_gap, peak_force, loaded] =
        contacts_[contact];
    archive[setup_.input.contacts[contact].name].serialize(
        "slid_far zone_judged reached_rim met least_gap peak_force loaded_at_peak", slid_far,
        zone_judged, reached_rim, met, least_gap, peak_force, loaded);
  }
}

}  // namespace stickslip
