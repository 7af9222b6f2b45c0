// Gives each cell the material and the axes of its section.

#include <algorithm>
#include <utility>

#include "conditions.h"
#include "material_cards.h"
#include "stickslip/mesh/deck/inp_layups.h"

namespace stickslip {
namespace {

using Materials = std::map<std::string, MaterialCards>;  ///< by name in the form of a keyword

Materials read_materials(Importer& importer) {
  Materials materials;
  MaterialCards* open = nullptr;
  bool is_in_interaction = false;  // which has cards of damage too
  for (const Card* card : importer.model) {
    if (importer.take(*card, "MATERIAL")) {
      const std::string name = importer.deck.required(*card, "NAME");
      const auto [entry, is_new] = materials.try_emplace(as_keyword(name), importer, *card);
      if (!is_new) importer.leave_out(*card, "a second one called " + name);
      open = &entry->second;
    }
    is_in_interaction =
        card->keyword == "SURFACEINTERACTION" || (is_in_interaction && card->keyword != "MATERIAL");
    if (open != nullptr && MaterialCards::has_keyword(card->keyword) &&
        !(is_in_interaction && card->keyword.rfind("DAMAGE", 0) == 0))
      open->cards.push_back(card);
  }
  return materials;
}

struct Section {
  MaterialCards* material;
  std::string axes;  ///< empty for the global ones
  std::string set;
  std::vector<int> cells;
  const Card* layup = nullptr;  ///< if it is only a ply of those cells, whose group is `set`
};

void add_plies(Importer& importer, Materials& materials, const Importer::Placed& placed,
               std::vector<Section>& sections) {
  const Layup layup = read_layup(importer.deck, importer.mesh, placed.instance, *placed.card);
  const std::optional<LocalAxes> common = orientation_of(importer, placed);
  for (int ply = 0; ply < count(layup.layers); ++ply) {
    const auto& [line, material, orientation, angle] = layup.layers[ply];
    if (angle != 0 && !common)
      importer.leave_out(*placed.card, "a ply's angle without an orientation");
    const LocalAxes axes = orientation.empty()
                               ? common.value_or(LocalAxes()).turned(angle)
                               : orientation_called(importer, placed.instance, orientation, line);
    sections.push_back({&named_in(importer.deck, materials, "material", material, line),
                        axes.toml(3), layup.stack.plies[ply].group, layup.cells, placed.card});
  }
  importer.layered_edges.insert(importer.layered_edges.end(), layup.edges.begin(),
                                layup.edges.end());
  for (const int node : importer.groups.nodes_of_cells(layup.cells))
    importer.layered_nodes.insert(node);
}

std::vector<Section> read_sections(Importer& importer, Materials& materials) {
  std::vector<Section> sections;
  DeckMesh& mesh = importer.mesh;
  importer.take_all("ORIENTATION");
  for (const Importer::Placed& placed : importer.take_all("SOLIDSECTION")) {
    const auto& [instance, card] = placed;
    if (is_layup(*card)) {
      add_plies(importer, materials, placed, sections);
      continue;
    }
    if (DataLines data(importer.deck, *card);
        importer.dimension() == 3 && data.next() && data.size() > 2)
      importer.leave_out(*card, "data that only plies have", "add COMPOSITE in place of MATERIAL=");
    const std::string name = importer.deck.required(*card, "MATERIAL");
    MaterialCards& material = named_in(importer.deck, materials, "material", name, card->line);
    const std::string word = importer.deck.required(*card, "ELSET");
    const DeckSets::Set* set = mesh.elements().find_set(instance, word);
    std::set<int> cells;
    for (const int member : mesh.elements().find(instance, word, card->line)) {
      const std::vector<int> element = mesh.meshed({member});
      if (!element.empty() && mesh.is_cell(element[0])) {
        cells.insert(element[0]);
      } else if (const std::string type = mesh.card_of(member).choice("TYPE"); type != "DCOUP3D") {
        importer.leave_out(*card, "on " + type + " elements");
      }
    }

    const std::optional<LocalAxes> axes = orientation_of(importer, placed);
    sections.push_back({&material,
                        axes ? axes->toml(importer.dimension()) : "",
                        set == nullptr ? "" : set->name,
                        {cells.begin(), cells.end()}});
  }
  return sections;
}

/// Leaves each cell in the last of its sections.
void drop_overruled_cells(Importer& importer, std::vector<Section>& sections, int elements) {
  std::vector<const Section*> last(elements);
  for (const Section& section : sections) {
    for (const int cell : section.cells) {
      const Section* before = std::exchange(last[cell], &section);
      if (before != nullptr && before->layup != section.layup)
        importer.leave_out(*(section.layup != nullptr ? section : *before).layup,
                           "on cells with another section");
    }
  }
  for (Section& section : sections) {
    if (section.layup != nullptr) continue;
    const auto is_lost = [&](int cell) {
      return last[cell]->material != section.material || last[cell]->axes != section.axes;
    };
    const auto end = std::remove_if(section.cells.begin(), section.cells.end(), is_lost);
    if (end != section.cells.end()) section.set.clear();
    section.cells.erase(end, section.cells.end());
  }
}

void note_temperatures(Importer& importer, const Conditions& conditions, const Section& section) {
  MaterialCards& material = *section.material;
  const bool has_none =
      conditions.temperatures.tracks().empty() && conditions.initial_temperatures.empty();
  for (const int node :
       importer.groups.nodes_of_cells(has_none ? std::vector{section.cells[0]} : section.cells)) {
    const auto [low, high] = bounds_of(conditions.temperature(importer, node));
    material.coldest = std::min({material.coldest, low, conditions.initial_temperature(node)});
    material.hottest = std::max({material.hottest, high, conditions.initial_temperature(node)});
  }
}

/// A case has one Rayleigh damping for all its materials.
void import_damping(Importer& importer, const std::vector<const MaterialCards*>& materials) {
  std::set<Draft::Keys> all;
  const Card* last = nullptr;
  for (const MaterialCards* material : materials) {
    Draft::Keys keys;
    const Card* card = material->take("DAMPING");
    for (const auto& [option, key] :
         {std::pair("ALPHA", "damping.mass"), std::pair("BETA", "damping.stiffness")}) {
      if (card != nullptr && card->has(option))
        keys.emplace_back(key, toml_number(importer.deck.number(*card, option)));
    }
    if (card != nullptr) last = card;
    all.insert(keys);
  }
  if (last == nullptr || !importer.is_dynamic()) return;
  if (all.size() > 1) importer.leave_out(*last, "that differs between materials");
  importer.damping = *all.rbegin();
}

/// A case has a force per volume as gravity, so with any such force each material needs a density.
void add_tables(Importer& importer, const MaterialCards& material,
                const std::vector<const Section*>& sections, bool needs_density) {
  ImportedLaw law = import_law(
      material, std::any_of(sections.begin(), sections.end(),
                            [](const Section* section) { return !section->axes.empty(); }));
  importer.finite = importer.finite || law.is_rubber;
  if (needs_density && !law.density && !importer.is_dynamic()) law.density = 1;
  if (law.density) law.keys.emplace_back("density", toml_number(*law.density));
  const std::string name = material.opening.option("NAME");
  std::map<std::string, std::vector<std::string>> groups;  // by their axes
  for (const Section* section : sections) {
    groups[law.has_axes ? section->axes : ""].push_back(
        section->layup != nullptr
            ? section->set
            : importer.groups.of_cells(section->set, section->cells, "cells_of_" + name));
    for (const int cell : section->cells) {
      // A cell of several plies is as stiff as its softest, and has a density only if all agree.
      const bool is_first = importer.moduli[cell] == 0;
      const double density = law.density.value_or(0);
      importer.moduli[cell] = is_first ? law.young : std::min(importer.moduli[cell], law.young);
      importer.densities[cell] = is_first || importer.densities[cell] == density ? density : 0;
      importer.expands[cell] = importer.expands[cell] || law.expands;
      importer.is_oriented[cell] = importer.is_oriented[cell] || !section->axes.empty();
    }
  }
  for (const auto& [axes, names] : groups) {
    Draft::Keys& keys = importer.draft.add("material", name).fixed;
    keys.emplace_back("on", toml_groups(names));
    keys.insert(keys.end(), law.keys.begin(), law.keys.end());
    if (!axes.empty()) keys.emplace_back("axes", axes);
  }
}

}  // namespace

void import_materials(Importer& importer, const Conditions& conditions) {
  Materials materials = read_materials(importer);
  std::vector<Section> sections = read_sections(importer, materials);
  const int elements = importer.mesh.raw().elements().size();
  drop_overruled_cells(importer, sections, elements);
  importer.moduli.resize(elements);
  importer.densities.resize(elements);
  importer.expands.resize(elements);
  importer.is_oriented.resize(elements);
  std::map<const MaterialCards*, std::vector<const Section*>> uses;
  for (const Section& section : sections) {
    if (section.cells.empty()) continue;
    note_temperatures(importer, conditions, section);
    uses[section.material].push_back(&section);
  }
  std::vector<const MaterialCards*> used;
  for (const auto& [key, material] : materials) {
    if (uses.count(&material) > 0) {
      add_tables(importer, material, uses[&material],
                 !conditions.body_forces.tracks().empty() && conditions.body_loads.empty());
      used.push_back(&material);
    } else {
      for (const Card* card : material.cards) importer.excuse(*card);
    }
  }
  import_damping(importer, used);
}

}  // namespace stickslip
