#include <fmt/format.h>

#include "importer.h"
#include "inp_types.h"
#include "text.h"

namespace stickslip {
namespace {

using Keys = std::vector<std::pair<std::string, std::string>>;

std::string kind_of(const std::string& type) {
  if (type.rfind("CPS", 0) == 0) return "plane_stress";
  return type.find("AX") != std::string::npos ? "axisymmetric" : "plane_strain";
}

void read_elastic(Importer& importer, const Card& card, Keys& keys) {
  const std::string type = card.choice("TYPE");
  const bool orthotropic = type == "ENGINEERINGCONSTANTS";
  if (!orthotropic && !type.empty() && type.rfind("ISO", 0) != 0)
    return importer.leave_out(card, "TYPE=" + type);
  std::vector<std::string> values;
  DataLines data(importer.deck, card);
  const int per_line = orthotropic ? 8 : 2;
  if (!data.next()) importer.deck.fail(card.line, "*ELASTIC has no constants. Add them.");
  if (data.size() > 3 && !orthotropic)
    data.fail("*ELASTIC takes E, nu and a temperature. Write numbers with a decimal point.");
  values.reserve(per_line + 1);
  for (int field = 0; field < per_line; ++field) values.push_back(toml_number(data.real(field)));
  if (orthotropic) {
    if (!data.next()) data.fail("G23 is missing. Add it on the next line.");
    keys.insert(keys.end(),
                {{"young", toml_list({values[0], values[1], values[2]})},
                 {"poisson", toml_list({values[3], values[4], values[5]})},
                 {"shear", toml_list({values[6], values[7], toml_number(data.real(0))})}});
  } else {
    keys.insert(keys.end(), {{"young", values[0]}, {"poisson", values[1]}});
  }
  if (data.next()) importer.leave_out(card, "all temperatures but the first");
}

/// By name in upper case.
std::map<std::string, Keys> read_materials(Importer& importer) {
  std::map<std::string, Keys> materials;
  Keys* keys = nullptr;
  for (const Card* card : importer.model) {
    if (importer.take(*card, "MATERIAL", {"NAME"}))
      keys = &materials[upper_case(importer.deck.required(*card, "NAME"))];
    if (keys == nullptr) continue;
    if (importer.take(*card, "ELASTIC", {"TYPE"})) read_elastic(importer, *card, *keys);
    if (DataLines data(importer.deck, *card); importer.take(*card, "DENSITY") && data.next()) {
      keys->emplace_back("density", toml_number(data.real(0)));
      if (data.next()) importer.leave_out(*card, "all temperatures but the first");
    }
  }
  return materials;
}

}  // namespace

std::string import_model(Importer& importer) {
  const bool solid = importer.dimension() == 3;
  std::string kind = solid ? "3d" : "";
  std::optional<double> thickness;
  for (const Card& card : importer.deck.cards()) {
    if (card.keyword == "SURFACE" && is_analytical(card))
      importer.leave_out(card, "TYPE=" + card.choice("TYPE"), "add a [[rigid]] shape of its name");
    if (card.keyword == "SOLIDSECTION" && !solid) {
      DataLines data(importer.deck, card);
      const double own = data.next() ? data.real(0, 1) : 1;
      if (thickness.value_or(own) != own)
        importer.leave_out(card, "its thickness", "all bodies have that of the first");
      thickness = thickness.value_or(own);
    }
    if (card.keyword != "ELEMENT") continue;
    const std::string type = card.choice("TYPE");
    const std::optional<Shape> shape = shape_of_elements(importer.deck, card);
    if (!shape || info(*shape).dimension < importer.dimension()) {
      importer.leave_out(card, "TYPE=" + type, "they add no stiffness");
    } else if (kind.empty()) {
      kind = kind_of(type);
    } else if (!solid && kind != kind_of(type)) {
      importer.leave_out(card, "TYPE=" + type, "the whole model is " + kind);
    }
  }
  const bool has_thickness = kind.rfind("plane", 0) == 0 && thickness.value_or(1) != 1;
  return fmt::format(
      "kind = \"{}\"\n{}", kind,
      has_thickness ? "thickness = " + toml_number(thickness.value_or(1)) + '\n' : "");
}

void import_materials(Importer& importer) {
  const std::map<std::string, Keys> materials = read_materials(importer);
  std::map<std::string, std::pair<std::string, std::vector<std::string>>> uses;  // name and groups
  for (int instance = 0; instance <= importer.outside(); ++instance) {
    for (const Card* card : importer.mesh.instances()[instance].cards) {
      if (!importer.take(*card, "SOLIDSECTION", {"ELSET", "MATERIAL"})) continue;
      const std::string name = importer.deck.required(*card, "MATERIAL");
      if (materials.count(upper_case(name)) == 0)
        importer.deck.fail(card->line,
                           fmt::format("the deck has no material \"{}\". Define it.", name));
      const std::string set = importer.deck.required(*card, "ELSET");
      if (importer.mesh.elements().find(instance, set, card->line).empty()) continue;
      auto& [written, groups] = uses[upper_case(name)];
      written = name;
      groups.push_back(importer.mesh.elements().group_of(instance, set));
    }
  }
  for (const auto& [key, use] : uses) {
    Keys& keys = importer.draft.add("material", use.first).fixed;
    keys = materials.at(key);
    keys.insert(keys.begin(), {"on", toml_groups(use.second)});
  }
}

}  // namespace stickslip
