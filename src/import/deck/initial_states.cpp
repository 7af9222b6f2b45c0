// The *INITIAL CONDITIONS of stress and velocity.
#include <fmt/format.h>

#include <algorithm>

#include "rigids.h"

namespace stickslip {
namespace {

/// Each stress takes a table.
constexpr std::size_t most_stresses = 200;

using Stress = std::map<std::string, std::string>;  ///< formulas by key

std::vector<const char*> components_in(const Importer& importer, bool is_calculix) {
  if (is_calculix || importer.dimension() == 3) return {"xx", "yy", "zz", "xy", "xz", "yz"};
  if (importer.kind == "plane_stress") return {"xx", "yy", "xy"};
  return {"xx", "yy", "zz", "xy"};
}

/// Two vertical stresses with their heights, and the lateral ones as fractions.
Stress geostatic_stress(const Importer& importer, const DataLines& data) {
  const int up = importer.dimension() - 1;
  const double slope = data.real(4) == data.real(2)
                           ? 0
                           : (data.real(3) - data.real(1)) / (data.real(4) - data.real(2));
  const auto times = [&](double factor) {
    return linear_formula(factor * slope * Vec3::axis(up),
                          factor * (data.real(1) - slope * data.real(2)), up + 1);
  };
  const std::string second = times(data.real(6, data.real(5)));
  Stress stress{{"xx", times(data.real(5))},
                {"yy", up == 1 ? times(1) : second},
                {"zz", up == 1 ? second : times(1)}};
  if (importer.kind == "plane_stress") stress.erase("zz");
  return stress;
}

void read_stresses(Importer& importer, const Importer::Placed& placed,
                   std::map<int, Stress>& stresses) {
  const Card& card = *placed.card;
  for (DataLines data(importer.deck, card); data.next();) {
    // CalculiX has the number of an integration point before its six components.
    const bool by_point = !card.has("GEOSTATIC") && data.size() == 8;
    Stress stress = card.has("GEOSTATIC") ? geostatic_stress(importer, data) : Stress();
    int field = by_point ? 2 : 1;
    for (const char* key : components_in(importer, by_point)) {
      if (!card.has("GEOSTATIC") && data.real(field) != 0)
        stress[key] = toml_number(data.real(field));
      ++field;
    }
    if (!by_point && !card.has("GEOSTATIC") &&
        (data.size() > field || importer.dialect == Dialect::calculix))
      importer.leave_out(card, "a line that does not have the components of the stress");
    for (const int cell : importer.mesh.meshed(
             importer.mesh.elements().find(placed.instance, data.name(0), data.line()))) {
      if (!importer.mesh.is_cell(cell)) continue;
      if (importer.is_oriented[cell] && !by_point)
        importer.leave_out(card, "a stress in cells with an *ORIENTATION");
      if (by_point && stresses.count(cell) > 0 && stresses[cell] != stress)
        importer.leave_out(card, "a stress that varies within a cell");
      stresses[cell] = stress;
    }
  }
}

/// By node: the velocity and the spin, along the global axes.
using Velocities = std::map<int, std::array<Vec3, 2>>;

void read_velocities(Importer& importer, const NodalControls& nodal, const Importer::Placed& placed,
                     Velocities& all) {
  for (DataLines data(importer.deck, *placed.card); data.next();) {
    const long dof = data.integer(1) - 1;
    if (dof < 0 || dof > 5) data.fail("the degree of freedom must be from 1 to 6. Correct it.");
    for (const int node : importer.mesh.nodes().find(placed.instance, data.name(0), data.line())) {
      const Vec3 axis = nodal.axes_of(node)[static_cast<int>(dof % 3)];
      Vec3& velocity = all[node][dof / 3];
      velocity += (data.real(2) - dot(velocity, axis)) * axis;
    }
  }
}

/// A line with the spin and a velocity, and one with two points of the axis.
void read_rotations(Importer& importer, const Importer::Placed& placed, Velocities& all) {
  for (DataLines data(importer.deck, *placed.card); data.next();) {
    const std::vector<int> nodes =
        importer.mesh.nodes().find(placed.instance, data.name(0), data.line());
    const double speed = data.real(1);
    const Vec3 drift = data.point(2);
    if (!data.next() || !std::isnormal(norm(data.point(3) - data.point(0))))
      data.fail("two points of the axis must follow. Add them.");
    const Vec3 spin = speed * normalized(data.point(3) - data.point(0));
    for (const int node : nodes)
      all[node] = {drift + cross(spin, importer.groups.position(node) - data.point(0)), spin};
  }
}

}  // namespace

bool import_initial_stress(Importer& importer) {
  std::map<int, Stress> stresses;
  const Card* first = nullptr;
  for (const Importer::Placed& placed : importer.take_all("INITIALCONDITIONS")) {
    if (placed.card->choice("TYPE") != "STRESS") continue;
    if (first == nullptr) first = placed.card;
    read_stresses(importer, placed, stresses);
  }
  std::map<Stress, std::vector<int>> cells_by_stress;
  for (const auto& [cell, stress] : stresses) {
    if (!stress.empty()) cells_by_stress[stress].push_back(cell);
  }
  if (first == nullptr || cells_by_stress.empty()) return false;
  if (cells_by_stress.size() > most_stresses) {
    importer.leave_out(*first, fmt::format("over {} different stresses", most_stresses),
                       "give them as expressions in an [[initial]]");
    return false;
  }
  std::vector<int> stressed;
  for (const auto& [stress, cells] : cells_by_stress) {
    Draft::Table& table = importer.draft.add("initial", "stress");
    table.fixed.emplace_back(
        "on", toml_string(importer.groups.of_cells("", cells, "cells_of_" + table.name)));
    for (const auto& [key, formula] : stress)
      table.fixed.emplace_back("stress." + key, toml_value(formula));
    stressed.insert(stressed.end(), cells.begin(), cells.end());
  }
  // In a case, a boundary without a load would keep the traction of that stress.
  if (const std::vector<CellSide> faces = importer.groups.outer_faces(stressed); !faces.empty())
    importer.draft.add("load", "free_surface").fixed = {
        {"on", toml_string(importer.groups.of_faces("", faces, "stressed_faces"))},
        {"pressure", "0"}};
  return true;
}

void import_initial_velocity(Importer& importer, const Conditions& conditions, const Rigids& rigids,
                             Formulas& formulas) {
  if (!importer.steps.front().dynamic) return;  // a static step ends at rest
  Velocities all;
  const Card* last = nullptr;
  for (const Importer::Placed& placed : importer.take_all("INITIALCONDITIONS")) {
    const std::string type = placed.card->choice("TYPE");
    if (type == "VELOCITY") read_velocities(importer, conditions.nodal, placed, all);
    if (type == "ROTATINGVELOCITY") read_rotations(importer, placed, all);
    if (type == "VELOCITY" || type == "ROTATINGVELOCITY") last = placed.card;
  }
  if (last == nullptr) return;
  for (const DeckRigid& rigid : rigids.all()) {
    if (all.count(rigid.reference) == 0) continue;
    const auto [velocity, spin] = all[rigid.reference];
    if (rigid.is_flexible || norm(velocity) + norm(spin) == 0) continue;
    if (rigid.nodes.empty()) importer.leave_out(*last, "a velocity of a rigid surface");
    for (const int node : rigid.nodes)
      all[node][0] = velocity + cross(spin, importer.groups.position(node) - rigid.at);
  }
  for (const std::vector<int>& body : importer.groups.connected_parts(importer.mesh.cells())) {
    const std::vector<int> nodes =
        apart_in_place(importer, importer.groups.nodes_of_cells(body)).front();
    std::vector<std::string> components(importer.dimension());
    for (int d = 0; d < count(components); ++d) {
      std::vector<double> values;
      values.reserve(nodes.size());
      for (const int node : nodes) values.push_back(all[node][0][d]);
      components[d] = formulas.of_values(nodes, values, std::string("velocity_") + "xyz"[d]);
    }
    if (std::count(components.begin(), components.end(), "0") == count(components)) continue;
    Draft::Table& table = importer.draft.add("initial", "velocity");
    table.fixed = {
        {"on", toml_string(importer.groups.of_cells("", body, "cells_of_" + table.name))},
        {"velocity", toml_list(toml_values(components))}};
  }
}

}  // namespace stickslip
