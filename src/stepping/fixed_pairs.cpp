#include "stickslip/stepping/fixed_pairs.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/exchange.h"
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

/// What the slip of a dry contact may cost: as an angle of its normals, or as a shift of its force
/// over its extent.
constexpr double slip_tolerance = 0.01;
/// In units of the spacing. The facets of a bent side may overlap where its pairs have no wider
/// gap.
constexpr double grazing_gap = 0.02;

const char* pin_of(const Setup& setup, int contact) {
  return setup.is_wet[contact] ? "with pore fluid" : "that crosses a periodic face";
}

/// Adds the nodes of the faces that have one of the ascending `nodes`.
std::vector<int> with_neighbours(const Interface& interface, const std::vector<int>& nodes) {
  std::vector<int> all = nodes;
  for (int f = 0; f < interface.faces.size(); ++f) {
    const Span<int> vertices = interface.faces.nodes(f);
    if (std::none_of(vertices.begin(), vertices.end(), [&](int vertex) {
          return std::binary_search(nodes.begin(), nodes.end(), interface.vertex_nodes[vertex]);
        }))
      continue;
    for (const int vertex : vertices) all.push_back(interface.vertex_nodes[vertex]);
  }
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace

std::string missed_touch(const Setup& setup, int contact, const Vec3& place) {
  return fmt::format(
      "the sides of contact \"{}\" come to touch at {}, where they do not lie opposite each other "
      "in the mesh. A contact {} cannot pair them anew. Mesh the bodies where they meet.",
      setup.input.contacts[contact].name, format_point(place, setup.model.dimension),
      pin_of(setup, contact));
}

std::string FixedPairs::obstacle(const System& system, const State& from, const State& to,
                                 const EnergyBalance& balance) {
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    if (!setup_.is_pinned(contact) || setup_.input.contacts[contact].tied) continue;
    std::string found = slip_obstacle(contact, to, balance);
    if (found.empty()) found = overlap_obstacle(contact, system, from, to);
    if (!found.empty()) return found;
  }
  return {};
}

// Sides that have travelled will go on. Against a shape, sliding costs little.
std::vector<bool> FixedPairs::keepers(const State& state, const EnergyBalance& balance) const {
  const Case& input = setup_.input;
  std::vector<bool> keeps(input.contacts.size());
  if (input.is_dynamic() || input.has_bonds()) return keeps;
  for (int contact = 0; contact < count(keeps); ++contact) {
    const Interface& interface = setup_.interfaces[contact];
    keeps[contact] = !input.contacts[contact].tied && !setup_.is_pinned(contact) &&
                     interface.rigid < 0 && !interface.empty() && interface.shifts.empty() &&
                     barely_slides(contact, state, balance);
  }
  return keeps;
}

std::vector<int> FixedPairs::outgrown(const System& system, const State& from, const State& to,
                                      const EnergyBalance& balance) {
  std::vector<int> contacts;
  for (int contact = 0; contact < count(setup_.keeps_pairs); ++contact) {
    if (!setup_.keeps_pairs[contact] ||
        (barely_slides(contact, to, balance) && !misses_touch(contact, system, from, to)))
      continue;
    contacts.push_back(contact);
    true_pairings_.erase(contact);
  }
  return contacts;
}

double FixedPairs::extent_of(int contact) const {
  BoundingBox box;
  for (const ContactPoint& point : setup_.interfaces[contact].points) box.add(point.centre);
  Vec3 behind = -box.low;
  setup_.comm.max_each(behind[0], behind[1], behind[2], box.high[0], box.high[1], box.high[2]);
  return norm(box.high + behind);
}

bool FixedPairs::barely_slides(int contact, const State& state,
                               const EnergyBalance& balance) const {
  const double extent = extent_of(contact);
  bool is_slight = true;
  for (int index = setup_.first_points[contact];
       index < setup_.first_points[contact + 1] && is_slight; ++index) {
    if (balance.points[index].status == ContactStatus::open) continue;
    const ContactPoint& point = setup_.point(index);
    const double slip = shear_of(state.iterate.jumps[index]);
    is_slight = slip <= least_sliding_jump * point.size &&
                slip * (point.curvature + 0.5 / extent) <= slip_tolerance;
  }
  return setup_.comm.all(is_slight);
}

// A plane is the same everywhere.
std::string FixedPairs::slip_obstacle(int contact, const State& state,
                                      const EnergyBalance& balance) const {
  const Interface& interface = setup_.interfaces[contact];
  if (interface.rigid >= 0 &&
      setup_.input.rigids[interface.rigid].shape == RigidInput::Shape::plane)
    return {};
  const double extent = extent_of(contact);
  Remark remark;
  for (int point_index = setup_.first_points[contact];
       point_index < setup_.first_points[contact + 1]; ++point_index) {
    const ContactPoint& point = setup_.point(point_index);
    const double cell = info(interface.faces.shapes.front()).order * point.size;
    const double allowed = std::max(cell, greatest_slip * extent);
    if (balance.points[point_index].status == ContactStatus::open ||
        shear_of(state.iterate.jumps[point_index]) <= allowed)
      continue;
    remark.offer(
        interface.owned.numbers()[point_index - setup_.first_points[contact]],
        fmt::format("the sides of contact \"{}\" slide by more than {:.3g} at {}. A contact {} "
                    "keeps the pairing of the mesh, which bears no more. To let it slide on, {}.",
                    setup_.input.contacts[contact].name, allowed,
                    format_point(point.centre, setup_.model.dimension), pin_of(setup_, contact),
                    setup_.is_wet[contact]
                        ? "give it sealed = true and a \"pore_pressure\", and no flow along it"
                        : "mesh the whole model"));
    break;
  }
  return remark.first(setup_.comm);
}

std::vector<FixedPairs::Overlap> FixedPairs::overlaps(int contact, const System& system,
                                                      const State& from, const State& to) {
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
  const Interface& interface = sliding.interface();
  std::vector<Overlap> all;
  for (int p = 0; p < count(found); ++p) {
    const double depth = -found[p].jump[0] - meant;
    if (found[p].area > 0 && depth > 0)
      all.push_back({interface.owned.numbers()[p], &interface.points[p], depth});
  }
  return all;
}

std::string FixedPairs::overlap_obstacle(int contact, const System& system, const State& from,
                                         const State& to) {
  const ContactInput& input = setup_.input.contacts[contact];
  if (input.is_joined() || input.is_cut()) return {};
  Remark remark;
  for (const auto& [number, point, depth] : overlaps(contact, system, from, to)) {
    if (depth > greatest_overlap * point->size && !remark.is_offered())
      remark.offer(number, missed_touch(setup_, contact, setup_.model.nodes[point->node].position));
  }
  return remark.first(setup_.comm);
}

bool FixedPairs::misses_touch(int contact, const System& system, const State& from,
                              const State& to) {
  std::vector<int> grazing;
  for (int index = setup_.first_points[contact]; index < setup_.first_points[contact + 1];
       ++index) {
    const ContactPoint& point = setup_.point(index);
    if (to.iterate.jumps[index][0] > grazing_gap * point.size) continue;
    for (const auto side : {&ContactPoint::nonmortar, &ContactPoint::mortar}) {
      for (const Share& share : point.*side) grazing.push_back(share.node);
    }
  }
  const std::vector<Overlap> found = overlaps(contact, system, from, to);
  // An edge that lay on a line of the other mesh reaches the next faces with the least slip.
  grazing = with_neighbours(true_pairings_.at(contact).interface(),
                            union_of(setup_.comm, std::move(grazing)));
  return setup_.comm.any(std::any_of(found.begin(), found.end(), [&](const Overlap& overlap) {
    return overlap.depth > grazing_gap * overlap.point->size ||
           !std::binary_search(grazing.begin(), grazing.end(), overlap.point->place());
  }));
}

}  // namespace stickslip
