#include "stickslip/stepping/wet_pairing.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/format_point.h"
#include "stickslip/core/remark.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// A slip within a cell keeps each point on its partners' faces. A longer one is borne up to this
/// part of the contact's extent, as it moves the forces by no more.
constexpr double greatest_slip = 0.01;

/// In units of the spacing of the points. The facets of curved sides overlap by less.
constexpr double greatest_overlap = 0.27;

}  // namespace

std::string missed_touch(const Setup& setup, int contact, const Vec3& place) {
  return fmt::format(
      "the sides of contact \"{}\" come to touch at {}, where they do not lie opposite each "
      "other in the mesh. A contact with pore fluid cannot pair them anew. Mesh the bodies where "
      "they meet.",
      setup.input.contacts[contact].name, format_point(place, setup.model.dimension));
}

std::string WetPairing::obstacle(const System& system, const State& from, const State& to,
                                 const EnergyBalance& balance) {
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    if (!setup_.is_wet[contact] || setup_.input.contacts[contact].tied) continue;
    std::string found = slip_obstacle(contact, to, balance);
    if (found.empty()) found = overlap_obstacle(contact, system, from, to);
    if (!found.empty()) return found;
  }
  return {};
}

// A plane is the same everywhere.
std::string WetPairing::slip_obstacle(int contact, const State& state,
                                      const EnergyBalance& balance) const {
  const Interface& interface = setup_.interfaces[contact];
  if (interface.rigid >= 0 &&
      setup_.input.rigids[interface.rigid].shape == RigidInput::Shape::plane)
    return {};
  BoundingBox extent;
  for (const ContactPoint& point : interface.points) extent.add(point.centre);
  Vec3 low = -extent.low;
  Vec3& high = extent.high;
  setup_.comm.max_each(low[0], low[1], low[2], high[0], high[1], high[2]);
  extent.low = -low;
  Remark remark;
  for (int point_index = setup_.first_points[contact];
       point_index < setup_.first_points[contact + 1]; ++point_index) {
    const ContactPoint& point = setup_.point(point_index);
    const double cell = info(interface.faces.shapes.front()).order * point.size;
    const double allowed = std::max(cell, greatest_slip * extent.diagonal());
    if (balance.points[point_index].status == ContactStatus::open ||
        shear_of(state.iterate.jumps[point_index]) <= allowed)
      continue;
    remark.offer(interface.owned.numbers()[point_index - setup_.first_points[contact]],
                 fmt::format("the sides of contact \"{}\" slide by more than {:.3g} at {}. A "
                             "contact with pore fluid "
                             "keeps "
                             "the pairing of the mesh, which bears no more. To let it slide on, "
                             "give it sealed = true "
                             "and a \"pore_pressure\", and no flow along it.",
                             setup_.input.contacts[contact].name, allowed,
                             format_point(point.centre, setup_.model.dimension)));
    break;
  }
  return remark.first(setup_.comm);
}

std::string WetPairing::overlap_obstacle(int contact, const System& system, const State& from,
                                         const State& to) {
  const ContactInput& input = setup_.input.contacts[contact];
  if (input.is_joined() || input.is_cut()) return {};
  const Sliding& sliding =
      true_pairings_
          .try_emplace(contact, setup_.solid, system.constraints(), contact, setup_.interfaces)
          .first->second;
  const std::vector<ContactKinematics> found =
      system.corrector().assembler().locate(sliding, count(sliding.interface().points),
                                            *from.iterate.configuration, *to.iterate.configuration);

  // A `gap` and a compliance let the meshed sides overlap.
  double meant = 0;
  for (int point_index = setup_.first_points[contact];
       point_index < setup_.first_points[contact + 1]; ++point_index)
    meant = std::max(meant, to.loads->shifts[point_index][0] - setup_.point(point_index).gap -
                                std::min(0.0, to.iterate.jumps[point_index][0]));
  setup_.comm.max_each(meant);
  Remark remark;
  for (int p = 0; p < count(found); ++p) {
    const ContactPoint& point = sliding.interface().points[p];
    if (found[p].area > 0 && -found[p].jump[0] > meant + greatest_overlap * point.size) {
      remark.offer(sliding.interface().owned.numbers()[p],
                   missed_touch(setup_, contact, setup_.model.nodes[point.node].position));
      break;
    }
  }
  return remark.first(setup_.comm);
}

}  // namespace stickslip
