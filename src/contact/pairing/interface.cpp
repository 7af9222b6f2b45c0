#include "stickslip/contact/interface.h"

#include <algorithm>
#include <set>
#include <utility>

#include "stickslip/contact/geometry/sheets.h"
#include "stickslip/contact/mortar/blending.h"
#include "stickslip/contact/mortar/points.h"
#include "stickslip/contact/owners.h"
#include "stickslip/contact/pairing/levers.h"
#include "stickslip/contact/pairing/pairer.h"
#include "stickslip/contact/search/sides.h"
#include "stickslip/core/exchange.h"
#include "stickslip/input/contact_laws.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// Parts of general contact are near within this part of their sizes. Automatic kinematics become
/// finite before strain or rotation moves them by as much.
constexpr double near_part = 0.025;

/// The two sides of a cut match face by face, so there is nothing to search or clip.
void pair_cut(const Solid& solid, const ConstraintSet& constraints, int contact,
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
  form_points(model, upper, &lower, integrals, constraints, {}, interface);
  for (ContactPoint& point : interface.points) {
    for (const auto& [node, weight] : point.nonmortar)
      point.parting -= joined.count(node) > 0 ? weight : 0;
  }
}

void set_shear_moduli(const Solid& solid, int contact, Interface& interface) {
  std::array<std::map<int, double>, 2> moduli;  // by node, of the softest material there
  for (int side = 0; side < 2; ++side) {
    const Region& region = solid.model().contacts[contact][side];
    for (int f = 0; f < region.faces.size(); ++f) {
      const MaterialInput& material = solid.input().material(region.face_materials[f]);
      const double modulus = material.young / (2 + 2 * material.poisson);
      for (const int node : region.faces.nodes(f)) {
        double& least = moduli[side].emplace(node, modulus).first->second;
        least = std::min(least, modulus);
      }
    }
  }
  for (ContactPoint& point : interface.points) {
    const double nonmortar = moduli[interface.side].at(point.node);
    const double mortar =
        point.mortar.empty() ? nonmortar : moduli[1 - interface.side].at(point.facing());
    point.shear_modulus = 2 * nonmortar * mortar / (nonmortar + mortar);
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

/// Pairs some faces of the points' side with some of the other, after a shift.
void pair_parts(const Solid& solid, const ConstraintSet& constraints, int contact,
                const Region& nonmortar_part, const Region& mortar_part, const Vec3& shift,
                Interface& interface, const SelfContact* self = nullptr) {
  if (nonmortar_part.faces.empty() || (interface.rigid < 0 && mortar_part.faces.empty())) return;
  Surface nonmortar(solid.model(), solid.input(), nonmortar_part);
  const int first = count(interface.points);
  Pairer pairer(solid, constraints, contact, interface, self);
  if (interface.rigid >= 0) {
    pairer.with_shape(nonmortar, -shift);
  } else {
    Surface mortar(solid.model(), solid.input(), mortar_part);
    mortar.move(Mat3::identity(), -shift);
    pairer.with_mesh(interface.side == 0 ? nonmortar : mortar,
                     interface.side == 0 ? mortar : nonmortar);
  }
  for (int p = first; p < count(interface.points) && norm(shift) > 0; ++p) {
    // An overlap that only the shift has made is no interference fit.
    ContactPoint& point = interface.points[p];
    point.shift = shift - std::min(0.0, point.gap) * point.frame[0];
    point.gap = std::max(0.0, point.gap);
  }
}

void pair_shifted(const Solid& solid, const ConstraintSet& constraints, int contact,
                  Interface& interface) {
  const std::array<Region, 2>& regions = solid.model().contacts[contact];
  const Region& nonmortar = regions[interface.side];
  const Region& mortar = regions[1 - interface.side];
  const Sheets nonmortar_sheets(nonmortar);
  const Sheets mortar_sheets(mortar);
  std::map<int, std::set<int>> moved;
  for (const auto& [sheets, shift] : interface.shifts) moved[sheets[0]].insert(sheets[1]);

  // Two sheets with different shifts could come to lie in one place, so each is paired by itself.
  const Region unmoved =
      nonmortar_sheets.part(nonmortar, [&](int sheet) { return moved.count(sheet) == 0; });
  pair_parts(solid, constraints, contact, unmoved, mortar, {}, interface);
  for (const auto& entry : moved) {
    const Region part =
        nonmortar_sheets.part(nonmortar, [&](int sheet) { return sheet == entry.first; });
    if (interface.rigid < 0) {
      const auto is_unmoved = [&](int sheet) { return entry.second.count(sheet) == 0; };
      pair_parts(solid, constraints, contact, part, mortar_sheets.part(mortar, is_unmoved), {},
                 interface);
    }
    for (const int other : entry.second) {
      pair_parts(solid, constraints, contact, part,
                 mortar_sheets.part(mortar, [&](int sheet) { return sheet == other; }),
                 interface.shifts.at({entry.first, other}), interface);
    }
  }
}

/// General contact pairs the sheets that are near each other or have a shift, and each with itself.
void pair_sheets(const Solid& solid, const ConstraintSet& constraints, int contact,
                 Interface& interface) {
  const Model& model = solid.model();
  const Region& skin = model.contacts[contact][0];
  const SelfContact self(solid, contact, Surface(model, solid.input(), skin));
  const std::vector<Region> parts = Sheets(skin).parts(skin);
  std::vector<BoundingBox> boxes(parts.size());
  for (int a = 0; a < count(parts); ++a) {
    for (const int node : parts[a].nodes) boxes[a].add(model.nodes[node].position);
  }
  for (int a = 0; a < count(parts); ++a) {
    const int body = self.body_of(parts[a].nodes.front());
    const double margin = near_part * boxes[a].diagonal();
    Pairer(solid, constraints, contact, interface, &self)
        .with_itself(Surface(model, solid.input(), parts[a]), margin);
    interface.clearance = std::min(interface.clearance, margin);
    for (int b = 0; b < count(parts); ++b) {
      const int other = self.body_of(parts[b].nodes.front());
      if (body == other || !self.leads(body, other)) continue;
      const auto shift = interface.shifts.find({a, b});
      if (shift != interface.shifts.end()) {
        pair_parts(solid, constraints, contact, parts[a], parts[b], shift->second, interface,
                   &self);
      } else if (meet(boxes[a], boxes[b], margin + near_part * boxes[b].diagonal())) {
        pair_parts(solid, constraints, contact, parts[a], parts[b], {}, interface, &self);
      }
    }
  }
}

/// Keeps only this rank's points.
void finish(const Solid& solid, int contact, Interface& interface) {
  const ContactInput& input = solid.input().contacts[contact];
  for (ContactPoint& point : interface.points) {
    const double rounding = 1e-11 * point.size + 1e-14 * norm(point.centre);
    if (std::abs(point.gap) < rounding ||
        (norm(point.shift) == 0 && input.counts_as_touching(point.gap)))
      point.gap = 0;
  }
  set_shear_moduli(solid, contact, interface);
  if (input.bond) blend_along_long_edges(solid.model(), interface);
  interface = own_part(solid, contact, std::move(interface));
  if (input.is_joined() && !input.is_cut() && interface.rigid < 0 &&
      solid.input().revision == Revision::latest) {
    const Region& mortar = solid.model().contacts[contact][1 - interface.side];
    add_levers(solid.model(), mortar, interface);
  }
}

}  // namespace

std::vector<std::pair<ContactPoint, double>> parts_of(const ContactPoint& point) {
  std::vector<std::pair<ContactPoint, double>> parts{{point, 1}};
  for (const TwinPart& twin : point.twins) {
    ContactPoint part;
    part.node = twin.node;
    part.centre = twin.centre;
    part.frame = point.frame * twin.turn;
    part.nonmortar = twin.nonmortar;
    part.mortar = twin.mortar;
    parts.emplace_back(std::move(part), twin.area / point.area);
    parts.front().second -= parts.back().second;
  }
  return parts;
}

std::vector<int> tied_nodes(const Solid& solid, int contact, int side,
                            const std::vector<Interface>& others) {
  const Case& input = solid.input();
  if (input.revision == Revision::first) return {};
  std::set<int> nodes;
  for (const PeriodicTie& tie : solid.model().periodic_ties) {
    if (!tie.neighbours.empty() && place_in(solid.model().contacts[contact][side], tie.node) >= 0)
      nodes.insert(tie.node);
  }
  if (input.contacts[contact].is_joined()) return {nodes.begin(), nodes.end()};
  const Region& mortar = solid.model().contacts[contact][1 - side];
  const int shape = input.contacts[contact].sides[1 - side].rigid;
  for (int tie = 0; tie < count(others); ++tie) {
    if (!input.contacts[tie].tied) continue;
    for (const ContactPoint& point : others[tie].points) {
      if (point.mortar.empty() ? others[tie].rigid == shape : place_in(mortar, point.facing()) >= 0)
        nodes.insert(point.node);
      if (place_in(mortar, point.node) < 0) continue;
      for (const auto& [node, weight] : point.mortar) {
        if (std::abs(weight) > 0.05) nodes.insert(node);
      }
    }
  }
  return union_of<int>(solid.comm(), {nodes.begin(), nodes.end()});
}

Interface pair_corners(const Solid& solid, const ConstraintSet& constraints, int contact,
                       int side) {
  const auto& [first, second] = solid.model().contacts[contact];
  const std::array regions{corners_of(first), corners_of(second)};
  Surface a(solid.model(), solid.input(), regions[0]);
  Surface b(solid.model(), solid.input(), regions[1]);
  Interface interface;
  interface.side = side;
  Pairer(solid, constraints, contact, interface).with_mesh(a, b);
  return own_part(solid, contact, std::move(interface));
}

Interface pair_contact(const Solid& solid, const ConstraintSet& constraints, int contact,
                       const std::vector<Interface>& others) {
  const ContactInput& input = solid.input().contacts[contact];
  const std::array<Region, 2>& regions = solid.model().contacts[contact];
  Interface interface;
  interface.rigid = std::max(input.sides[0].rigid, input.sides[1].rigid);
  const std::array tied{tied_nodes(solid, contact, 0, others),
                        tied_nodes(solid, contact, 1, others)};
  if (input.is_cut()) {
    // A point that repeats a tie's has a traction that drifts with the rounding of long slips.
    const auto creeps = [](const ContactInput& other) { return other.slip.has_value(); };
    if (has_rate_state(solid.input(), input) ||
        std::any_of(solid.input().contacts.begin(), solid.input().contacts.end(), creeps))
      interface.tied_nodes = tied[0];
    pair_cut(solid, constraints, contact, interface);
  } else if (input.is_self) {
    interface.tied_nodes = tied[0];
    pair_sheets(solid, constraints, contact, interface);
  } else if (interface.rigid < 0) {
    Surface a(solid.model(), solid.input(), regions[0]);
    Surface b(solid.model(), solid.input(), regions[1]);
    const bool meets_tie = !tied[0].empty() || !tied[1].empty();
    interface.side = meets_tie ? side_with_points(solid, constraints, contact) : -1;
    if (meets_tie) interface.tied_nodes = tied[interface.side];
    Pairer(solid, constraints, contact, interface).with_mesh(a, b);
  } else {
    interface.side = side_with_points(solid, constraints, contact);
    interface.tied_nodes = tied[interface.side];
    pair_parts(solid, constraints, contact, regions[interface.side], {}, {}, interface);
  }
  finish(solid, contact, interface);
  return interface;
}

Interface pair_again(const Solid& solid, const ConstraintSet& constraints, int contact,
                     const Interface& earlier, Shifts shifts) {
  Interface interface;
  interface.side = earlier.side;
  interface.rigid = earlier.rigid;
  interface.tied_nodes = earlier.tied_nodes;
  interface.shifts = std::move(shifts);
  if (solid.input().contacts[contact].is_self) {
    pair_sheets(solid, constraints, contact, interface);
  } else {
    pair_shifted(solid, constraints, contact, interface);
  }

  // The seat is where the sides were meshed to meet, whatever has come near since.
  std::vector<int> seat;
  for (const ContactPoint& point : earlier.points) {
    if (point.is_seated) seat.push_back(point.node);
  }
  seat = union_of(solid.comm(), std::move(seat));
  for (ContactPoint& point : interface.points)
    point.is_seated = point.is_seated && norm(point.shift) == 0 &&
                      std::binary_search(seat.begin(), seat.end(), point.node);
  finish(solid, contact, interface);
  return interface;
}

}  // namespace stickslip
