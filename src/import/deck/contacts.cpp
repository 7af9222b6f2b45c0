#include "contacts.h"

#include <algorithm>

#include "stickslip/mesh/geometry.h"

namespace stickslip {

ContactWriter::ContactWriter(Importer& whole, Rigids& bodies)
    : importer(whole), rigids(bodies), interactions(whole) {
  const RawMesh& mesh = importer.mesh.raw();
  std::vector<int> nodes;
  for (int node = 0; node < count(mesh.points()); ++node) {
    if (importer.groups.is_in_cell(node)) nodes.push_back(node);
  }
  const BoundingBox box = bounding_box(mesh.points(), nodes);
  extent_ = box.high - box.low;
}

/// A case has no contact of single nodes, but the corners and edges of faces touch.
const ImportGroups::Surface& ContactWriter::with_faces_at_stray_nodes(
    const ImportGroups::Surface& surface) {
  const auto [entry, is_new] =
      widened_.try_emplace(&surface, ImportGroups::Surface{surface.name, {}});
  if (is_new) {
    std::set<CellSide> sides(surface.sides.begin(), surface.sides.end());
    for (const CellSide side : importer.groups.faces_at(surface.stray_nodes)) sides.insert(side);
    entry->second.sides.assign(sides.begin(), sides.end());
  }
  return entry->second;
}

ContactWriter::Side ContactWriter::side_of(const Importer::Placed& placed,
                                           const std::string& word) {
  const Card& card = *placed.card;
  if (importer.groups.surface(placed.instance, word) == nullptr) {
    if (const auto shape = analytical_surface(importer, placed.instance, word)) {
      const std::string name = rigids.side_of(*shape);
      if (name.empty() && is_understood(*shape->card))
        importer.leave_out(card, "an analytical surface of no *RIGID BODY");
      return {&no_faces_, name};
    }
  }
  const ImportGroups::Surface& given = importer.surface_called(placed.instance, word, card.line);
  const bool is_widened = !given.stray_nodes.empty() && card.keyword != "TIE" && !card.has("TIED");
  const ImportGroups::Surface& surface = is_widened ? with_faces_at_stray_nodes(given) : given;
  std::string& group = groups_[&surface];
  if (group.empty() && !surface.loose_facets.empty()) {
    group = rigids.side_of(surface);
  } else if (group.empty() && surface.stray_nodes.empty() && !surface.sides.empty()) {
    group = importer.groups.of_faces(is_widened ? "" : surface.name, surface.sides,
                                     "faces_of_" + surface.name);
  }
  if (group.empty())
    importer.leave_out(card, "surface " + surface.name,
                       "it must consist of faces of cells, or of one rigid body");
  return {&surface, group};
}

bool ContactWriter::open(Pair& pair, const std::string& wish) {
  if (pair.slave.group.empty() || pair.master.group.empty()) return false;
  if (pair.slave.surface->sides.empty() && pair.master.surface->sides.empty()) {
    importer.leave_out(*pair.card, "between two rigid surfaces");
    return false;
  }
  if (pair.slave.group == pair.master.group && (!importer.finite || pair.card->keyword == "TIE")) {
    importer.leave_out(*pair.card, "a surface with itself", "that needs a contact, and NLGEOM");
    return false;
  }
  pair.table = &importer.draft.add("contact", wish);
  pair.table->fixed.emplace_back(
      "between", toml_list({toml_string(pair.slave.group), toml_string(pair.master.group)}));
  return true;
}

ContactScales ContactWriter::scales_of(const std::vector<CellSide>& slave,
                                       const std::vector<CellSide>& master) const {
  const RawMesh& mesh = importer.mesh.raw();
  const std::vector<CellSide>& sides = slave.empty() ? master : slave;
  ContactScales scales{BoundingBox::far, mean_width(mesh, sides), 0};
  for (const std::vector<CellSide>* faces : {&slave, &master}) {
    for (const CellSide side : *faces)
      scales.young = std::min(scales.young, importer.moduli[side.cell]);
  }
  double area = 0;
  for (const CellSide side : sides) {
    const SideNodes face(mesh.elements(), side);
    const Vec3 normal = area_vector(mesh.points(), face.shape, face.nodes());
    scales.depth +=
        norm(Vec3{normal[0] * extent_[0], normal[1] * extent_[1], normal[2] * extent_[2]});
    area += norm(normal);
  }
  scales.depth /= area;
  return scales;
}

void ContactWriter::add_laws(Pair& pair, const std::string& interaction, double tolerance) {
  using Joint = Interactions::Joint;
  const Joint joint = interactions.apply(
      interaction, pair.card->line,
      scales_of(pair.slave.surface->sides, pair.master.surface->sides), *pair.table);
  pair.is_joined = joint != Joint::none;
  if (!pair.is_joined || !pair.is_meshed() ||
      is_flush(importer.mesh.raw(), pair.surfaces(), tolerance))
    return;
  if (joint == Joint::tied) {
    importer.leave_out(*pair.card, "PRESSURE-OVERCLOSURE=TIED across a gap or an overlap",
                       "CalculiX would pull the faces together");
  } else {
    importer.leave_out(*pair.card, "cohesive contact across a gap",
                       "give the glued faces a surface of their own");
  }
}

}  // namespace stickslip
