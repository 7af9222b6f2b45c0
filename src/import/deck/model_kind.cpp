#include <fmt/format.h>

#include "importer.h"
#include "stickslip/mesh/deck/inp_types.h"

namespace stickslip {
namespace {

double thickness_of(Importer& importer) {
  std::optional<double> thickness;
  for (const Instance& instance : importer.mesh.instances()) {
    for (const Card* card : instance.cards) {
      if (card->keyword != "SOLIDSECTION") continue;
      DataLines data(importer.deck, *card);
      const double own = data.next() ? data.real(0, 1) : 1;
      if (data.size() > 1 || data.next()) importer.leave_out(*card, "data after the thickness");
      if (thickness.value_or(own) != own)
        importer.leave_out(*card, "its thickness", "all bodies have that of the first");
      thickness = thickness.value_or(own);
    }
  }
  return thickness.value_or(1);
}

}  // namespace

void read_kind(Importer& importer) {
  std::string& kind = importer.kind;
  if (importer.dimension() == 3) kind = "3d";
  for (const Card& card : importer.deck.cards()) {
    if (card.keyword != "ELEMENT" || importer.dimension() == 3) continue;
    const std::string own = model_kind_of(card.choice("TYPE"));
    if (kind.empty()) kind = own;
    if (!own.empty() && own != kind)
      importer.leave_out(card, "TYPE=" + card.choice("TYPE"), "the whole model is " + kind);
  }
  if (kind.empty()) kind = "plane_strain";
}

std::string model_keys(Importer& importer) {
  const std::string& kind = importer.kind;
  std::string keys = fmt::format("kind = \"{}\"\n", kind);
  if (const double thickness = kind.rfind("plane", 0) == 0 ? thickness_of(importer) : 1;
      thickness != 1)
    keys += fmt::format("thickness = {}\n", toml_number(thickness));
  return keys + (importer.finite ? "kinematics = \"finite\"\n" : "kinematics = \"small\"\n");
}

}  // namespace stickslip
