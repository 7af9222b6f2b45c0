#include "conditions.h"
#include "formulas.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {

void import_bolts(Importer& importer, Conditions& conditions, Formulas& formulas) {
  const RawMesh& mesh = importer.mesh.raw();
  for (const Importer::Placed& placed : importer.take_all("PRE-TENSIONSECTION")) {
    const Card& card = *placed.card;
    const int node = importer.node_in(placed, "NODE");
    const NodalControls::Control motion = conditions.nodal.take_motion({node, 0});
    const NodalControls::Control force = conditions.nodal.take_force({node, 0});
    const ImportGroups::Surface& section = importer.surface_called(
        placed.instance, importer.deck.required(card, "SURFACE"), card.line);
    Vec3 outward;
    for (const CellSide side : section.sides) {
      const SideNodes face(mesh.elements(), side);
      outward += area_vector(mesh.points(), face.shape, face.nodes());
    }
    DataLines data(importer.deck, card);
    const Vec3 given =
        data.next() ? importer.mesh.instances()[placed.instance].placement.rotation * data.point(0)
                    : Vec3{};
    const Vec3 axis = norm(given) > 0 ? given : outward;
    if (section.sides.empty() || !std::isnormal(norm(axis))) {
      importer.leave_out(card, "a section that has no faces of cells");
      continue;
    }
    const double sign =
        dot(axis, outward) < 0 &&
                importer.follows_calculix(card, "a normal that points into the section's cells")
            ? -1
            : 1;

    Draft::Table& table = importer.draft.add(
        "bolt", force.card != nullptr && !force.card->label.empty() ? force.card->label
                                                                    : name_for(card, section.name));
    table.fixed.emplace_back("on", toml_string(importer.groups.of_faces(
                                       section.name, section.sides, "section_of_" + table.name)));
    // So the section's nodes show the motion of the far side, as in CalculiX.
    table.fixed.emplace_back("axis", toml_vector(normalized(dot(axis, outward) > 0 ? -axis : axis),
                                                 importer.dimension()));
    std::vector<std::string>& forces = table.changing["force"] =
        toml_values(formulas.of_load(times(sign, force.series)));
    std::vector<std::string>& shortenings = table.changing["shortening"] =
        toml_values(formulas.of_motion(times(sign, motion.series)));
    table.restated = {"force", "shortening"};
    for (int step = 0; step < count(forces); ++step) {
      const Course::State state = motion.series[step].state;
      if (state != Course::State::free) forces[step].clear();
      if (state != Course::State::given) shortenings[step].clear();
    }
  }
}

}  // namespace stickslip
