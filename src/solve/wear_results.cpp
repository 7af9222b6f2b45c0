#include "wear_results.h"

#include <algorithm>

#include "stickslip/stepping/wear.h"

namespace stickslip {

void add_wear_columns(const Setup& setup, const State& state, const EnergyBalance& balance,
                      NamedValues& row) {
  if (!setup.input.has_wear()) return;
  const std::vector<SideDepths> depths = wear_depths(setup, state, balance);
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const ContactInput& input = setup.input.contacts[contact];
    if (!input.wears()) continue;
    double deepest = 0;
    for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1];
         ++point) {
      if (!setup.point(point).is_corner())
        deepest = std::max(deepest, depths[point][0] + depths[point][1]);
    }
    row.emplace_back(input.name + ".wear_volume", balance.wear_volumes[contact]);
    row.emplace_back(
        input.name + ".max_wear",
        std::max(setup.comm.max(deepest), setup.tracks.deepest(contact, balance.tracks)));
  }
}

void add_wear_depths(const Setup& setup, const State& state, const EnergyBalance& balance,
                     std::vector<ContactResult>& contacts) {
  if (!setup.input.has_wear()) return;
  const std::vector<SideDepths> depths = wear_depths(setup, state, balance);
  auto next = depths.begin();
  for (ContactResult& contact : contacts) {
    for (const char* name : {"wear_depth", "wear_depth_a", "wear_depth_b"})
      contact.variables.push_back({name});
    for (PointResult& point : contact.points) {
      const auto [a, b] = *next++;
      point.state.insert(point.state.end(), {a + b, a, b});
    }
  }
}

void add_wear_field(const Setup& setup, const EnergyBalance& balance, BulkFields& fields) {
  if (!setup.input.has_wear()) return;
  const Model& model = setup.model;
  Vector by_node = setup.tracks.by_node(whole_track(setup, balance));
  by_node.resize(model.nodes.size());
  Vector depths(fields.positions.size());
  for (int k = 0; k < count(fields.cells.connectivity); ++k)
    depths[fields.cells.connectivity[k]] = by_node[model.cells.connectivity[k]];
  fields.state.push_back({"wear_depth", {std::move(depths)}});
}

}  // namespace stickslip
