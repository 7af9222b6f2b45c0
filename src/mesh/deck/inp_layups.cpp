#include "stickslip/mesh/deck/inp_layups.h"

#include <fmt/format.h>

#include <algorithm>

namespace stickslip {
namespace {

constexpr int most_plies = 200;
/// Of the thickness.
constexpr double least_share = 5e-4;

void read_layers(const Deck& deck, const Card& card, Layup& layup) {
  std::vector<Stack::Ply>& plies = layup.stack.plies;
  for (DataLines data(deck, card); data.next();) {
    const bool has_fields = real_in(data[0]) > 0.0 &&
                            (data[1].empty() || real_in(data[1]) >= 1.0) && !data[2].empty() &&
                            !real_in(data[2]);
    if (!has_fields)
      data.fail(
          "this is no ply. Give a positive thickness, the number of points, the material, "
          "and an angle or an orientation, in that order and with decimal points.");
    const std::optional<double> angle = real_in(data[3]);
    layup.layers.push_back(
        {data.line(), data.name(2), angle ? "" : data.name(3), angle ? data.real(3) : 0});
    plies.push_back({data.real(0), ""});
  }
  for (int ply = card.has("SYMMETRIC") ? count(plies) - 1 : -1; ply >= 0; --ply) {
    plies.push_back(plies[ply]);
    layup.layers.push_back(layup.layers[ply]);
  }
  if (plies.empty() || count(plies) > most_plies)
    deck.fail(card.line, fmt::format("the composite section has {} plies. Give from 1 to {}.",
                                     plies.size(), most_plies));
  double thickness = 0;
  for (const Stack::Ply& ply : plies) thickness += ply.share;
  for (int ply = 0; ply < count(plies); ++ply) {
    plies[ply].share /= thickness;
    if (!(plies[ply].share >= least_share))
      deck.fail(
          layup.layers[ply].line,
          fmt::format("this ply has less than {} of the thickness. Leave it out.", least_share));
  }
}

}  // namespace

bool is_layup(const Card& card) {
  return card.keyword == "SOLIDSECTION" && (card.has("COMPOSITE") || card.has("LAYUP") ||
                                            card.has("STACKDIRECTION") || card.has("SYMMETRIC"));
}

Layup read_layup(const Deck& deck, DeckMesh& mesh, int instance, const Card& card) {
  if (!card.has("COMPOSITE") || card.has("MATERIAL"))
    deck.fail(card.line,
              "a section of plies has COMPOSITE, and no MATERIAL=. Correct it, or remove its plies "
              "and their options.");
  Layup layup;
  layup.stack.origin = deck.origin(card.line);
  read_layers(deck, card, layup);
  const std::string word = deck.required(card, "ELSET");
  layup.cells = mesh.meshed(mesh.elements().find(instance, word, card.line));
  std::sort(layup.cells.begin(), layup.cells.end());
  layup.cells.erase(std::unique(layup.cells.begin(), layup.cells.end()), layup.cells.end());
  for (int ply = 0; ply < count(layup.layers); ++ply)
    layup.stack.plies[ply].group =
        fmt::format("ply{}:{}", ply + 1, mesh.elements().group_name(instance, word));

  const std::string direction = card.has("STACKDIRECTION") ? card.choice("STACKDIRECTION") : "3";
  if (direction != "1" && direction != "2" && direction != "3")
    deck.fail(card.line, "STACK DIRECTION must be 1, 2 or 3. Correct it.");
  const Layup::Edges edges = edges_along(Shape::hex8, direction[0] - '1');
  const RawMesh& raw = mesh.raw();
  for (const int cell : layup.cells) {
    if (info(raw.elements().shapes[cell]).linear != Shape::hex8)
      deck.fail(card.line, fmt::format("element {} is no hexahedron, which a composite section "
                                       "needs. Give it a section of its own.",
                                       mesh.word_for(cell)));
    const Span<int> nodes = raw.elements().nodes(cell);
    layup.stack.members.push_back({mesh.number_of(cell), raw.node_numbers()[nodes[0]],
                                   raw.node_numbers()[nodes[edges[0][1]]]});
    for (auto& [bottom, top] : layup.edges.emplace_back(edges))
      std::tie(bottom, top) = std::pair(nodes[bottom], nodes[top]);
  }
  return layup;
}

}  // namespace stickslip
