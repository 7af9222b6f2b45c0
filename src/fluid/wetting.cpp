// Where each contact point takes its pore pressure from.
#include "stickslip/core/exchange.h"
#include "stickslip/fluid/contact_flow.h"

namespace stickslip {
namespace {

/// The porous nodes opposite a point, with weights that sum to one; none if they are the lesser
/// part. The tip of a cut, which lies on both sides, is left out.
std::vector<Share> porous_mortar_nodes(const ContactPoint& point, const PoreSpace& space) {
  std::vector<Share> shares;
  double whole = 0;
  double porous = 0;
  for (const Share& share : point.mortar) {
    const auto is_same = [&](const Share& nonmortar) { return nonmortar.node == share.node; };
    if (std::any_of(point.nonmortar.begin(), point.nonmortar.end(), is_same)) continue;
    whole += share.weight;
    if (!space.is_porous(share.node)) continue;
    porous += share.weight;
    shares.push_back(share);
  }
  if (porous <= whole / 2) return {};
  for (Share& share : shares) share.weight /= porous;
  return shares;
}

PoreRule rule_between(const Solid& solid, int contact, const Interface& interface,
                      const ContactPoint& point, const PoreSpace& space) {
  const ContactInput& input = solid.input().contacts[contact];
  if (!input.sealed && space.is_permeable(point.node) && space.is_permeable(point.facing()))
    return PoreRule::shared;
  if (input.pore_side == ContactInput::PoreSide::max) return PoreRule::greater;
  if (input.pore_side == ContactInput::PoreSide::min) return PoreRule::lesser;
  if (input.pore_side == ContactInput::PoreSide::mean) return PoreRule::mean;
  return solid.model().pore_sides[contact] == interface.side ? PoreRule::nonmortar
                                                             : PoreRule::mortar;
}

/// The channel's pressure at each node of the covered faces.
std::map<int, std::vector<Term>> channel_readings(const Interface& interface,
                                                  const Channel& channel) {
  std::map<int, std::vector<Term>> readings;
  for (int f = 0; f < channel.faces.size(); ++f) {
    const ShapeInfo& shape = info(interface.faces.shapes[f]);
    for (int i = 0; i < shape.nodes; ++i) {
      std::vector<Term> terms;
      for (const int corner : shape.parents[i]) {
        terms.push_back({channel.pressure_unknowns.at(channel.faces.nodes(f)[corner]).unknown,
                         1.0 / count(shape.parents[i])});
      }
      readings[interface.vertex_nodes[interface.faces.nodes(f)[i]]] = std::move(terms);
    }
  }
  return readings;
}

/// The part of a node's pressure in a column. Only the node's owner can read that.
struct WetNode {
  int node;
  int column;
  double weight;
};

/// `column` is the first of the point's two.
PoreRule wet_from_bodies(const Solid& solid, int contact, const Interface& interface,
                         const ContactPoint& point, const PoreSpace& space, int column,
                         std::vector<WetNode>& terms) {
  const std::vector<Share> mortar = porous_mortar_nodes(point, space);
  terms.push_back({point.node, column, 1});
  for (const auto& [node, weight] : mortar) terms.push_back({node, column + 1, weight});
  if (!space.is_porous(point.node)) return mortar.empty() ? PoreRule::given : PoreRule::mortar;
  return mortar.empty() ? PoreRule::nonmortar
                        : rule_between(solid, contact, interface, point, space);
}

}  // namespace

Wetting wet_points(const Solid& solid, const std::vector<Interface>& interfaces,
                   const PoreSpace& space, const ContactFlow& flow) {
  const Case& input = solid.input();
  int points = 0;
  for (const Interface& interface : interfaces) points += count(interface.points);
  int column = 2 * Runs(solid.comm(), points).first();
  Wetting wetting;
  const auto add = [&](int to, const std::vector<Term>& terms, double factor) {
    for (const auto& [unknown, weight] : terms)
      wetting.entries.push_back({unknown, to, factor * weight});
  };
  std::vector<WetNode> of_nodes;
  for (int contact = 0; contact < count(interfaces); ++contact) {
    const Interface& interface = interfaces[contact];
    const bool given =
        input.controls[input.contacts[contact].pore_pressure].mode != Control::Mode::free;
    const auto in_channel = channel_readings(interface, flow.channels[contact]);
    for (const ContactPoint& point : interface.points) {
      PoreRule rule = PoreRule::given;
      if (const auto found = in_channel.find(point.node); found != in_channel.end()) {
        add(column, found->second, 1);
        rule = PoreRule::shared;
      } else if (!given) {
        rule = wet_from_bodies(solid, contact, interface, point, space, column, of_nodes);
      }
      wetting.rules.push_back(rule);
      column += 2;
    }
  }

  const Runs nodes(solid.comm(), solid.model().owned_nodes);
  const auto owner_of = [&](const WetNode& term) {
    return nodes.owner(solid.model().nodes[term.node].global);
  };
  for (const WetNode& term : send_each(solid.comm(), of_nodes, owner_of))
    add(term.column, space.reading(term.node), term.weight);
  return wetting;
}

}  // namespace stickslip
