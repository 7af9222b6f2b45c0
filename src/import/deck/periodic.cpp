#include "importer.h"

namespace stickslip {

void import_periodic_faces(Importer& importer) {
  const std::vector<Importer::Placed> models = importer.take_all("CYCLICSYMMETRYMODEL");
  for (const auto& [instance, tie] : importer.take_all("TIE")) {
    if (!tie->has("CYCLICSYMMETRY")) continue;
    const Card* model = nullptr;
    for (const Importer::Placed& placed : models) {
      if (!placed.card->has("TIE") || placed.card->choice("TIE") == tie->choice("NAME"))
        model = placed.card;
    }
    if (model == nullptr)
      importer.deck.fail(tie->line, "this tie has no *CYCLIC SYMMETRY MODEL. Add one.");
    const double sectors = importer.deck.number(*model, "N");
    DataLines axis(importer.deck, *model);
    if (sectors < 2 || !axis.next() ||
        (importer.dimension() == 3 && !std::isnormal(norm(axis.point(3) - axis.point(0)))))
      importer.deck.fail(
          model->line,
          "it needs two sectors or more, and a line with two points of the axis. Correct it.");
    // All the faces of one side are one table's, so that those of two bodies may meet at the cut.
    std::array<std::vector<std::string>, 2> sides;
    for (DataLines data(importer.deck, *tie); data.next();) {
      for (int side = 0; side < 2; ++side) {
        const ImportGroups::Surface& surface =
            importer.surface_called(instance, data.name(side), data.line());
        if (surface.has_stray_members() || surface.sides.empty())
          importer.leave_out(*tie, "surface " + surface.name, "it must consist of faces of cells");
        sides[side].push_back(
            importer.groups.of_faces(surface.name, surface.sides, "faces_of_" + surface.name));
      }
    }
    if (sides[0].empty()) continue;
    Draft::Keys& keys = importer.draft.add("periodic", tie->option("NAME")).fixed;
    keys = {{"between", toml_list({toml_groups(sides[0]), toml_groups(sides[1])})},
            {"angle", toml_string("360 / " + toml_number(sectors))},
            {"at", toml_vector(axis.point(0), importer.dimension())}};
    if (importer.dimension() == 3)
      keys.emplace_back("axis", toml_vector(normalized(axis.point(3) - axis.point(0)), 3));
  }
}

}  // namespace stickslip
