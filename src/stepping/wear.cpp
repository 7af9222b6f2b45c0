#include "stickslip/stepping/wear.h"

#include <algorithm>

namespace stickslip {
namespace {

/// A node's part in one side of a contact point.
struct TrackShare {
  int point;
  int side;
  int node;
  int place;
  double weight;
};

/// The side that has a point's node is read at that node, unless the point is a corner.
std::vector<TrackShare> track_shares(const Setup& setup, const State& state,
                                     bool with_own_side = false) {
  std::vector<TrackShare> shares;
  const auto add_share = [&](int point, bool is_mortar, int node, double weight) {
    const int contact = setup.contact_of(point);
    const int side = (setup.interfaces[contact].side + (is_mortar ? 1 : 0)) % 2;
    const int place = setup.tracks.place(contact, side, node);
    if (place >= 0 && (is_mortar || with_own_side || setup.point(point).is_corner()))
      shares.push_back({point, side, node, place, weight});
  };
  for (int point = 0; point < setup.contact_points(); ++point) {
    if (state.slides(point)) continue;
    for (const auto& [node, weight] : setup.point(point).mortar)
      add_share(point, true, node, weight);
    if (!setup.point(point).is_corner()) continue;
    for (const auto& [node, weight] : setup.point(point).nonmortar)
      add_share(point, false, node, weight);
  }
  if (!state.forces) return shares;
  const int dimension = setup.model.dimension;
  for (const auto& [row, column, value] : state.forces->force_map) {
    const int point = column / dimension;
    if (column % dimension != 0 || !state.slides(point)) continue;
    const ContactKinematics& kinematics = state.forces->kinematics[point];
    const int unknown = setup.solid.local_place(row);
    const double weight = value * kinematics.frame[0][unknown % dimension] / kinematics.area;
    add_share(point, true, unknown / dimension, -weight);
    add_share(point, false, unknown / dimension, weight);
  }
  return shares;
}

double sum_of(const SideDepths& depths) {
  return depths[0] + depths[1];
}

}  // namespace

SideDepths wear_factors(const Setup& setup, const LoadState& loads, int point) {
  SideDepths factors{};
  for (int side = 0; side < 2; ++side) {
    if (const std::optional<WearLaw>& law =
            setup.input.contacts[setup.contact_of(point)].wear[side])
      factors[side] = law->archard + law->energy * loads.friction[point];
  }
  return factors;
}

WearGain deposited(const Setup& setup, const State& state, std::vector<SideDepths> depths) {
  Vector volumes(setup.tracks.size());
  WearGain gain{depths, {}};
  for (const auto& [point, side, node, place, weight] : track_shares(setup, state)) {
    if (!state.slides(point) && !setup.point(point).is_corner()) continue;
    volumes[place] += weight * setup.point(point).area * depths[point][side];
    gain.points[point][side] = 0;
  }
  gain.tracks = setup.tracks.depths_of(std::move(volumes));
  return gain;
}

void add_wear(const Setup& setup, const WearGain& gain, EnergyBalance& balance) {
  Vector volumes(setup.interfaces.size());
  for (int point = 0; point < count(gain.points); ++point) {
    for (int side = 0; side < 2; ++side)
      balance.points[point].wear.depths[side] += gain.points[point][side];
    volumes[setup.contact_of(point)] += setup.point(point).area * sum_of(gain.points[point]);
  }
  setup.comm.sum(volumes);
  for (int contact = 0; contact < count(volumes); ++contact)
    balance.wear_volumes[contact] += volumes[contact] + setup.tracks.volume(contact, gain.tracks);
  add(balance.tracks, 1, gain.tracks);
}

void book_wear(const Setup& setup, const State& from, const State& to,
               const std::vector<WearWork>& rubbings, EnergyBalance& balance) {
  const double duration = to.loads->controls.clock.time - from.loads->controls.clock.time;
  std::vector<SideDepths> depths(rubbings.size());
  for (int point = 0; point < count(rubbings); ++point) {
    for (int side = 0; side < 2; ++side) {
      if (const std::optional<WearLaw>& law =
              setup.input.contacts[setup.contact_of(point)].wear[side])
        depths[point][side] =
            law->archard * rubbings[point].pressed + law->energy * rubbings[point].heat;
    }
    PointWear& wear = balance.points[point].wear;
    wear.felt = to.loads->worn[point];
    wear.haste = duration > 0 ? sum_of(wear_factors(setup, *to.loads, point)) *
                                    rubbings[point].travel / duration
                              : 0;
  }
  add_wear(setup, deposited(setup, to, std::move(depths)), balance);
}

std::vector<SideDepths> wear_depths(const Setup& setup, const State& state,
                                    const EnergyBalance& balance) {
  std::vector<SideDepths> depths(setup.contact_points());
  // A corner lies in the scar of the points beside it.
  Vector beside(2 * setup.model.shared_nodes);
  bool has_corners = false;
  for (int index = 0; index < count(depths); ++index) {
    const ContactPoint& point = setup.point(index);
    has_corners = has_corners || point.is_corner();
    if (point.is_corner()) continue;
    const int contact = setup.contact_of(index);
    const int own = setup.interfaces[contact].side;
    depths[index] = balance.points[index].wear.depths;
    for (int side = 0; side < 2; ++side)
      beside[2 * point.node + side] = std::max(beside[2 * point.node + side], depths[index][side]);
    if (const int place = setup.tracks.place(contact, own, point.node); place >= 0)
      depths[index][own] += balance.tracks[place];
  }
  if (setup.comm.any(has_corners)) setup.comm.max(beside);
  for (int index = 0; index < count(depths); ++index) {
    const ContactPoint& point = setup.point(index);
    if (!point.is_corner() || (state.slides(index) && point.is_on_mortar)) continue;
    for (int side = 0; side < 2; ++side) {
      if (setup.input.contacts[setup.contact_of(index)].wear[side])
        depths[index][side] = beside[2 * point.node + side];
    }
  }
  for (const auto& [point, side, node, place, weight] : track_shares(setup, state)) {
    depths[point][side] += weight * balance.tracks[place];
    if (state.slides(point) && setup.point(point).is_on_mortar)
      depths[point][side] += weight * beside[2 * node + side];
  }
  return depths;
}

Vector worn_gaps(const Setup& setup, const State& state, const EnergyBalance& balance) {
  Vector gaps;
  for (const SideDepths& depths : wear_depths(setup, state, balance))
    gaps.push_back(sum_of(depths));
  add(gaps, -1, receded_gaps(setup, state));
  return gaps;
}

Vector receded_gaps(const Setup& setup, const State& state) {
  Vector gaps(setup.contact_points());
  if (setup.receded.empty()) return gaps;
  for (const auto& [point, side, node, place, weight] : track_shares(setup, state, true)) {
    if (state.slides(point)) gaps[point] += weight * setup.receded[place];
  }
  return gaps;
}

Vector track_of(const Setup& setup, int contact, const Interface& interface,
                const EnergyBalance& balance, const std::vector<bool>& is_wanted) {
  const int own = interface.side;
  Vector at_nodes(setup.tracks.size());
  Vector volumes(at_nodes.size());
  for (int p = 0; p < count(interface.points); ++p) {
    const ContactPoint& point = interface.points[p];
    const SideDepths& depths = balance.points[setup.first_points[contact] + p].wear.depths;
    if (!is_wanted[p]) continue;
    if (const int place = setup.tracks.place(contact, own, point.node); place >= 0)
      at_nodes[place] = std::max(at_nodes[place], depths[own]);
    for (const auto& [node, weight] : point.mortar) {
      if (const int place = setup.tracks.place(contact, 1 - own, node); place >= 0)
        volumes[place] += weight * point.area * depths[1 - own];
    }
  }
  setup.comm.max(at_nodes);
  add(at_nodes, 1, setup.tracks.depths_of(std::move(volumes)));
  return at_nodes;
}

Vector whole_track(const Setup& setup, const EnergyBalance& balance) {
  Vector track = balance.tracks;
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const Interface& interface = setup.interfaces[contact];
    if (setup.input.contacts[contact].wears())
      add(track, 1,
          track_of(setup, contact, interface, balance, std::vector(interface.points.size(), true)));
  }
  return track;
}

}  // namespace stickslip
