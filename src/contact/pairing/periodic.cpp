#include "stickslip/contact/periodic.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stickslip/contact/mortar/mortar.h"
#include "stickslip/contact/search/search.h"
#include "stickslip/core/format_point.h"

namespace stickslip {
namespace {

// In units of a facet's size: how far two nodes that are one may lie apart, and two faces.
constexpr double node_tolerance = 1e-3;
constexpr double face_tolerance = 0.2;
/// Unlike meshes of a curved outline leave so much of a facet uncovered, and of a whole side.
constexpr double facet_lack = 0.5;
constexpr double side_lack = 0.01;
/// A contact overlaps the next period by more than this part of a facet only if it goes on there.
constexpr double least_overhang = 0.1;

struct Move {
  Move inverse() const { return {transpose(turn), -(shift * turn)}; }

  Mat3 turn;
  Vec3 shift;
};

/// One side, and the other moved onto it.
struct Overlay {
  Overlay(const Model& model, const Case& input, const Region& first, const Region& second,
          const Move& how)
      : own(model, input, first),
        other(moved(Surface(model, input, second), how)),
        turn(how.turn),
        search(own, other) {}

  static Surface moved(Surface surface, const Move& how) {
    surface.move(how.turn, how.shift);
    return surface;
  }

  /// Bodies that touch may overlap a little, so a facet keeps to its own body if that covers it.
  std::vector<Pair> pairs_of(const Model& model, const Facet& facet) const {
    std::vector<Pair> pairs =
        search.pairs(0, facet, 0, face_tolerance, [&](const Facet& opposite, double gap) {
          return -gap < face_tolerance * std::max(facet.size, opposite.size);
        });
    const auto is_foreign = [&](const Pair& pair) {
      return model.nodes[own.region.faces.nodes(facet.face)[0]].body !=
             model.nodes[other.region.faces.nodes(pair.mortar->face)[0]].body;
    };
    double cover = 0;
    for (const Pair& pair : pairs) cover += is_foreign(pair) ? 0 : pair.overlap.area;
    if (cover > facet_lack * facet.area)
      pairs.erase(std::remove_if(pairs.begin(), pairs.end(), is_foreign), pairs.end());
    return pairs;
  }

  Surface own;
  Surface other;
  Mat3 turn;
  Search search;
};

/// A place of the own side with nothing opposite, if there is one.
std::optional<Vec3> bare_place(const Model& model, const Overlay& overlay) {
  double lack = 0;
  std::pair<double, Vec3> worst{-1, {}};
  for (const Facet& facet : overlay.own.facets) {
    double bare = facet.area;
    for (const Pair& pair : overlay.pairs_of(model, facet)) bare -= pair.overlap.area;
    lack += std::max(0.0, bare);
    if (bare / facet.area > worst.first) worst = {bare / facet.area, facet.centre};
    if (worst.first > facet_lack) break;
  }
  return worst.first > facet_lack || lack > side_lack * overlay.own.area
             ? std::optional(worst.second)
             : std::nullopt;
}

/// The move that takes side A to side B.
Move fitting_move(const Case& input, const Model& model, int table) {
  const PeriodicInput& periodic = input.periodics[table];
  const auto& [a, b] = model.periodics[table];
  const Move given{periodic.turn, periodic.shift};
  std::string reason;
  for (const Move& move : {given, given.inverse()}) {
    const std::optional<Vec3> on_b = bare_place(model, Overlay(model, input, b, a, move));
    const std::optional<Vec3> bare =
        on_b ? on_b : bare_place(model, Overlay(model, input, a, b, move.inverse()));
    if (!bare) return move;
    if (reason.empty())
      reason =
          fmt::format("nothing meets {} at {}", quoted_list(periodic.sides[on_b ? 1 : 0].groups),
                      format_point(*bare, model.dimension));
  }
  throw InputError(
      periodic.origin,
      fmt::format("its faces do not map on each other: {}. Check the groups and {}.", reason,
                  periodic.angle != 0 ? "\"axis\", \"at\" and \"angle\", which is in degrees"
                                      : "\"shift\""));
}

/// Adds the node opposite each of an own face, if all have one on the `opposite` face.
bool match_face(const Overlay& overlay, const Facet& facet, int opposite,
                std::map<int, int>& matches) {
  const Face& face = overlay.own.faces[facet.face];
  const Face& other = overlay.other.faces[opposite];
  if (face.shape != other.shape) return false;
  std::map<int, int> found;
  for (int i = 0; i < face.size; ++i) {
    for (int k = 0; k < other.size; ++k) {
      if (norm(face.positions[i] - other.positions[k]) < node_tolerance * facet.size)
        found[overlay.own.region.faces.nodes(facet.face)[i]] =
            overlay.other.region.faces.nodes(opposite)[k];
    }
  }
  if (count(found) < face.size) return false;
  matches.merge(found);
  return true;
}

/// None unless all faces match. They go by face, as bodies in contact have nodes in one place.
std::vector<PeriodicTie> node_ties(const Model& model, const Overlay& overlay, int table) {
  std::map<int, int> matches;
  for (const Facet& facet : overlay.own.facets) {
    const std::vector<Pair> pairs = overlay.pairs_of(model, facet);
    if (std::none_of(pairs.begin(), pairs.end(), [&](const Pair& pair) {
          return match_face(overlay, facet, pair.mortar->face, matches);
        }))
      return {};
  }
  std::vector<PeriodicTie> ties;
  ties.reserve(matches.size());
  for (const auto& [node, other] : matches)
    ties.push_back({table,
                    node,
                    {{node, Mat3::identity()}, {other, -1 * overlay.turn}},
                    {other, overlay.turn},
                    true,
                    {}});
  return ties;
}

/// Each term has the integral of a node's test function with a shape function. They are not divided
/// by the area, so that ties can be added to each other.
std::vector<PeriodicTie> mortar_ties(const Model& model, const Section& section,
                                     const Overlay& overlay, int table) {
  const Surface& own = overlay.own;
  MortarIntegrals integrals;
  std::vector<std::vector<Pair>> by_face(own.faces.size());
  for (const Facet& facet : own.facets) {
    for (Pair& pair : overlay.pairs_of(model, facet))
      by_face[facet.face].push_back(std::move(pair));
  }
  for (const std::vector<Pair>& pairs : by_face)
    integrate_overlaps(own, overlay.other, section, pairs, integrals);
  std::map<int, std::array<std::map<int, double>, 2>> sums;
  std::map<int, std::set<int>> neighbours;
  for (const MortarWeight& weight : integrals.weights) {
    const int node = own.region.faces.nodes(weight.face)[weight.node];
    sums[node][weight.mortar ? 1 : 0][weight.other] += weight.value;
    if (!weight.mortar && weight.other != node) neighbours[node].insert(weight.other);
  }
  std::map<int, Vec3> places;
  for (int f = 0; f < count(overlay.other.faces); ++f) {
    for (int k = 0; k < overlay.other.faces[f].size; ++k)
      places[overlay.other.region.faces.nodes(f)[k]] = overlay.other.faces[f].positions[k];
  }

  std::vector<PeriodicTie> ties;
  for (const auto& [node, sides] : sums) {
    PeriodicTie& tie = ties.emplace_back(PeriodicTie{
        table, node, {}, {}, false, {neighbours[node].begin(), neighbours[node].end()}});
    const Vec3& position = model.nodes[node].position;
    double nearest = HUGE_VAL;
    for (int side = 0; side < 2; ++side) {
      for (const auto& [other, weight] : sides[side]) {
        if (std::abs(weight) > 1e-12 * std::abs(sides[0].at(node)))
          tie.terms.push_back({other, weight * (side == 0 ? Mat3::identity() : -1 * overlay.turn)});
        if (side == 0 || norm(places.at(other) - position) >= nearest) continue;
        nearest = norm(places.at(other) - position);
        tie.facing = {other, overlay.turn};
      }
    }
    tie.coincides =
        nearest < node_tolerance * norm(model.nodes[tie.neighbours.front()].position - position);
  }
  return ties;
}

/// A corner of a cell that repeats in two directions has three twins.
void find_twins(Model& model) {
  std::map<int, std::vector<NodeTerm>> direct;
  for (const PeriodicTie& tie : model.periodic_ties) {
    if (!tie.neighbours.empty() || tie.facing.node == tie.node) continue;
    direct[tie.node].push_back(tie.facing);
    direct[tie.facing.node].push_back({tie.node, transpose(tie.facing.factor)});
  }
  for (const auto& entry : direct) {
    std::vector<NodeTerm> found{{entry.first, Mat3::identity()}};
    for (int i = 0; i < count(found); ++i) {
      for (const NodeTerm& next : direct.at(found[i].node)) {
        if (std::none_of(found.begin(), found.end(),
                         [&](const NodeTerm& known) { return known.node == next.node; }))
          found.push_back({next.node, found[i].factor * next.factor});
      }
    }
    model.twins[entry.first].assign(found.begin() + 1, found.end());
  }
}

void refuse_overhangs(const Case& input, const Model& model, int table) {
  const Move given{input.periodics[table].turn, input.periodics[table].shift};
  for (int contact = 0; contact < count(input.contacts); ++contact) {
    const auto& [a, b] = model.contacts[contact];
    if (a.faces.empty() || b.faces.empty()) continue;
    for (const Move& move : {given, given.inverse()}) {
      const Overlay overlay(model, input, a, b, move);
      for (const Facet& facet : overlay.own.facets) {
        double cover = 0;
        for (const Pair& pair : overlay.search.pairs(0, facet, 0, 1)) cover += pair.overlap.area;
        if (cover <= least_overhang * facet.area) continue;
        throw InputError(
            input.contacts[contact].origin,
            fmt::format("at {} one of its sides meets the next period of the other, beyond "
                        "periodic \"{}\". That is not available: cut both bodies at the same "
                        "place, or move the cut away from the contact.",
                        format_point(facet.centre, model.dimension), input.periodics[table].name));
      }
    }
  }
}

/// The mean motion of a sector is not that of the ring.
void refuse_flexible_grips(const Case& input, const Model& model, int table) {
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    const std::vector<int>& nodes = model.rigids[rigid].nodes;
    const auto is_on_cut = [&](int node) { return place_in(model.periodics[table][0], node) >= 0; };
    if (!input.rigids[rigid].flexible || std::none_of(nodes.begin(), nodes.end(), is_on_cut))
      continue;
    throw InputError(input.rigids[rigid].origin,
                     fmt::format("a flexible grip that crosses periodic \"{}\" is not available. "
                                 "Remove \"flexible\", or use a [[load]] or an [[equation]].",
                                 input.periodics[table].name));
  }
}

}  // namespace

Model pair_periodic_faces(const Case& input, Model model) {
  for (int table = 0; table < count(input.periodics); ++table) {
    const Move move = fitting_move(input, model, table);
    const auto& [a, b] = model.periodics[table];
    const Overlay overlay = a.nodes.size() > b.nodes.size()
                                ? Overlay(model, input, a, b, move.inverse())
                                : Overlay(model, input, b, a, move);
    std::vector<PeriodicTie> ties = node_ties(model, overlay, table);
    if (ties.empty()) ties = mortar_ties(model, {input.kind, input.thickness}, overlay, table);
    model.periodic_ties.insert(model.periodic_ties.end(), ties.begin(), ties.end());
    refuse_overhangs(input, model, table);
    refuse_flexible_grips(input, model, table);
  }
  find_twins(model);
  return model;
}

bool is_on_periodic_face(const Model& model, int node) {
  return std::any_of(model.periodics.begin(), model.periodics.end(),
                     [&](const std::array<Region, 2>& sides) {
                       return place_in(sides[0], node) >= 0 || place_in(sides[1], node) >= 0;
                     });
}

}  // namespace stickslip
