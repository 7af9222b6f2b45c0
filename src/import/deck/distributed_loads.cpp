// Pressures, body forces, gravity and spin.
#include <fmt/format.h>

#include "conditions.h"
#include "formulas.h"

namespace stickslip {
namespace {

using BodyLoad = Conditions::BodyLoad;

class LoadWriter {
 public:
  LoadWriter(Importer& importer, const Conditions& all, Formulas& formulas)
      : importer_(importer), all_(all), formulas_(formulas) {}

  void add_pressures(const Timeline& timeline) {
    std::map<std::pair<std::string, Timeline::History>, std::vector<CellSide>> faces;
    for (const auto& [key, track] : timeline.tracks())
      faces[{track.set, track.history}].push_back({key.first, key.second});
    for (const auto& [key, sides] : faces) {
      const Timeline::Track& track = timeline.tracks().at({sides[0].cell, sides[0].side});
      const std::string& surface = track.set;
      const bool is_whole = !surface.empty() && all_.surface_sizes.at(surface) == count(sides);
      Draft::Table& table = add(*track.card, "pressure");
      table.fixed.emplace_back("on",
                               toml_string(importer_.groups.of_faces(is_whole ? surface : "", sides,
                                                                     "faces_of_" + table.name)));
      table.changing["pressure"] = toml_values(formulas_.of_load(series_of(importer_, track)));
    }
  }

  void add_body_forces() {
    std::map<int, std::vector<Series>> accelerations;  // by cell
    const Card* card = nullptr;
    for (const auto& [key, track] : all_.body_forces.tracks()) {
      const auto [cell, direction] = key;
      card = track.card;
      if (importer_.densities[cell] <= 0) {
        importer_.leave_out(*card, "a body force on cells without a density");
        continue;
      }
      accelerations.try_emplace(cell, importer_.dimension(), Series(importer_.steps.size()))
          .first->second[direction] =
          times(1 / importer_.densities[cell], series_of(importer_, track));
    }
    std::map<std::vector<Series>, std::vector<int>> cells;
    for (const auto& [cell, own] : accelerations) cells[own].push_back(cell);
    for (const auto& [own, members] : cells) {
      Draft::Table& table = add(*card, "body_force");
      table.fixed.emplace_back(
          "on", toml_string(importer_.groups.of_cells("", members, "cells_of_" + table.name)));
      std::vector<std::vector<std::string>> components;
      for (const Series& series : own) components.push_back(formulas_.of_load(series));
      table.changing["gravity"] = toml_vectors(components);
    }
  }

  void add_body_loads() {
    for (const auto& [key, track] : all_.accelerations.tracks()) {
      const BodyLoad& body = all_.body_loads[key.first];
      if (!body.target.empty() && body.cells.empty()) continue;  // it acts on point masses alone
      if (body.spins) {
        add_spin(body, series_of(importer_, track));
      } else {
        add_gravity(body, series_of(importer_, track));
      }
    }
  }

 private:
  Draft::Table& add(const Card& card, const std::string& kind) {
    return importer_.draft.add("load", card.label.empty() ? kind : card.label);
  }

  Draft::Table& add_body_table(const BodyLoad& body) {
    Draft::Table& table = add(*body.card, body.spins ? "spin" : "gravity");
    if (body.target.empty()) return table;
    table.fixed.emplace_back("on", toml_string(importer_.groups.of_cells(
                                       body.set, body.cells, "cells_of_" + table.name)));
    return table;
  }

  void add_gravity(const BodyLoad& body, const Series& series) {
    if ((importer_.dimension() == 2 && body.direction[2] != 0) ||
        (importer_.is_axisymmetric() && body.direction[0] != 0))
      return importer_.leave_out(*body.card, "GRAV in a direction that the model lacks");
    std::vector<std::vector<std::string>> components(importer_.dimension());
    for (int d = 0; d < count(components); ++d)
      components[d] = formulas_.of_load(times(body.direction[d], series));
    add_body_table(body).changing["gravity"] = toml_vectors(components);
  }

  /// The deck gives the square of the speed, and it is the square that ramps.
  void add_spin(const BodyLoad& body, const Series& series) {
    const Vec3& axis = body.direction;
    const bool fits = importer_.is_axisymmetric()
                          ? axis[0] == 0 && axis[2] == 0 && body.at[0] == 0 && body.at[2] == 0
                          : importer_.dimension() == 3 || (axis[0] == 0 && axis[1] == 0);
    if (!fits && importer_.is_axisymmetric())
      return importer_.leave_out(*body.card, "CENTRIF about another axis than the model's");
    // CalculiX takes a negative square for zero.
    const bool clips = bounds_of(series).first < 0;
    if (clips && importer_.likely_dialect != Dialect::calculix)
      return importer_.leave_out(*body.card, "CENTRIF that goes below zero");
    std::vector<std::string> squares;
    for (int step = 0; step < count(series); ++step) {
      const std::string square =
          formulas_.in_step({{}, {&series}}, step, importer_.steps[step].ramps_motions);
      squares.push_back(clips ? fmt::format("max({}, 0)", square) : square);
    }
    if (!fits) return add_spin_as_gravity(body, squares);
    Draft::Table& table = add_body_table(body);
    table.fixed.emplace_back("spin.at", toml_vector(body.at, importer_.dimension()));
    if (importer_.dimension() == 3) table.fixed.emplace_back("spin.axis", toml_vector(axis, 3));
    for (const std::string& square : squares)
      table.changing["spin.speed"].push_back(toml_string(fmt::format("sqrt({})", square)));
  }

  /// For an axis in the plane of a plane model.
  void add_spin_as_gravity(const BodyLoad& body, const std::vector<std::string>& squares) {
    const Mat3 radial = Mat3::identity() - outer(body.direction, body.direction);
    std::vector<std::vector<std::string>> components(2);
    for (int d = 0; d < 2; ++d) {
      for (const std::string& square : squares)
        components[d].push_back(fmt::format(
            "({}) * ({})", square, linear_formula(radial[d], -dot(radial[d], body.at), 2)));
    }
    add_body_table(body).changing["gravity"] = toml_vectors(components);
  }

  Importer& importer_;
  const Conditions& all_;
  Formulas& formulas_;
};

}  // namespace

void import_distributed_loads(Importer& importer, const Conditions& conditions,
                              Formulas& formulas) {
  LoadWriter writer(importer, conditions, formulas);
  for (const Timeline& timeline : conditions.pressures) writer.add_pressures(timeline);
  writer.add_body_loads();
  writer.add_body_forces();
}

}  // namespace stickslip
