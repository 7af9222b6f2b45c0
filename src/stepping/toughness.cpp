#include "stickslip/stepping/toughness.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/format_point.h"

namespace stickslip {
namespace {

constexpr double least_points = 3;

/// Hillerborg's length E G / σ² in each mode, or the shorter one of a slender arm. A ply is taken
/// with its stiffest axis along the crack, and its softest across.
double zone_length(const Bond& bond, const MaterialInput& material, double thickness, double mix) {
  double across = material.young;
  double along = material.young;
  if (material.orthotropy) {
    const std::array<double, 3>& moduli = material.orthotropy->young.entries;
    across = *std::min_element(moduli.begin(), moduli.end());
    along = *std::max_element(moduli.begin(), moduli.end());
  }
  const double opening = across * bond.normal_toughness / std::pow(bond.normal_strength, 2);
  const double sliding = bond.shear_toughness / std::pow(bond.shear_strength, 2);
  return 1 / ((1 - mix) / std::min(opening, std::pow(opening * std::pow(thickness, 3), 0.25)) +
              mix / std::min(std::sqrt(across * along) * sliding,
                             std::sqrt(along * sliding * thickness)));
}

const MaterialInput& material_at(const Setup& setup, int contact, int node) {
  const Region& region = setup.model.contacts[contact][setup.interfaces[contact].side];
  const std::vector<int>& nodes = region.faces.connectivity;
  const auto place = std::find(nodes.begin(), nodes.end(), node) - nodes.begin();
  const std::vector<int>& starts = region.faces.starts;
  const auto face = std::upper_bound(starts.begin(), starts.end(), place) - starts.begin() - 1;
  return setup.input.material(region.face_materials[face]);
}

double least_area(const Interface& interface) {
  double least = HUGE_VAL;
  for (const ContactPoint& point : interface.points) {
    if (!point.is_spare) least = std::min(least, point.area);
  }
  return least;
}

}  // namespace

double damage_at(const State& state, int point) {
  return bond_at(state, point).value_or(BondPoint()).state.damage;
}

void measure_toughness(const Setup& setup, const State& from, const State& to,
                       const EnergyBalance& before, EnergyBalance& after) {
  if (!setup.input.has_bonds()) return;
  const int contacts = count(setup.interfaces);
  after.toughnesses.resize(contacts);
  Vector growths(contacts);
  Vector energies(contacts);
  double growth = 0;
  for (int point = 0; point < setup.contact_points(); ++point) {
    const double area = setup.point(point).area;
    const double grown = area * (damage_at(to, point) - damage_at(from, point));
    growth += grown;
    growths[setup.contact_of(point)] += grown;
    energies[setup.contact_of(point)] +=
        area * (after.points[point].fracture - before.points[point].fracture);
  }
  setup.comm.sum(growths);
  setup.comm.sum(energies);
  setup.comm.sum_each(growth);
  for (int contact = 0; contact < contacts; ++contact) {
    if (growths[contact] == 0) continue;
    Toughness& sums = after.toughnesses[contact];
    sums.growth += growths[contact];
    sums.fracture += energies[contact];
    sums.friction +=
        (after.energies.friction - before.energies.friction) * growths[contact] / growth;
    if (sums.growth >= 0.7 * setup.comm.min(least_area(setup.interfaces[contact])))
      sums = {sums.fracture / sums.growth, (sums.fracture + sums.friction) / sums.growth};
  }
}

std::vector<std::pair<const char*, double>> crack_totals(const Setup& setup, const State& state,
                                                         const EnergyBalance& balance,
                                                         int contact) {
  std::array<double, 4> totals{};
  auto& [cracked, damaged, fracture, stored] = totals;
  for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1]; ++point) {
    const double area = setup.point(point).area;
    const double damage = damage_at(state, point);
    cracked += damage == 1 ? area : 0;
    damaged += area * damage;
    fracture += area * balance.points[point].fracture;
    stored += area * balance.points[point].stored;
  }
  setup.comm.sum_each(cracked, damaged, fracture, stored);
  const Toughness toughness =
      balance.toughnesses.empty() ? Toughness() : balance.toughnesses[contact];
  return {{"crack_area", cracked},
          {"damaged_area", damaged},
          {"fracture_energy", fracture},
          {"stored_energy", stored},
          {"intrinsic_toughness", toughness.intrinsic},
          {"apparent_toughness", toughness.apparent}};
}

std::optional<std::string> judge_cohesive_zone(const Setup& setup, const State& state,
                                               int contact) {
  if (!setup.input.contacts[contact].bond) return std::nullopt;
  const Interface& interface = setup.interfaces[contact];
  const int first = setup.first_points[contact];
  // Below zero where there is no bond.
  const Vector damages = interface.owned.all_values(
      [&](int p) { return bond_at(state, first + p) ? damage_at(state, first + p) : -1; });
  const auto damage_of = [&](int vertex) { return damages[interface.vertex_points[vertex]]; };
  const auto node_at = [&](int vertex) -> const Node& {
    return setup.model.nodes[interface.vertex_nodes[vertex]];
  };
  // The spacing in the direction of growth is the least between a broken point and one that is not.
  double spacing = HUGE_VAL;
  int front = -1;
  for (int face = 0; face < interface.faces.size(); ++face) {
    for (const int behind : interface.faces.nodes(face)) {
      if (damage_of(behind) < 1) continue;
      for (const int ahead : interface.faces.nodes(face)) {
        const double distance = norm(node_at(ahead).position - node_at(behind).position);
        if (damage_of(ahead) < 0 || damage_of(ahead) > 0.99 || distance >= spacing) continue;
        spacing = distance;
        front = ahead;
      }
    }
  }
  if (front < 0) return std::nullopt;
  const Node& node = node_at(front);
  double length = 0;
  if (const int p = interface.owned.place_of(interface.vertex_points[front]); p >= 0) {
    const BondPoint bond = bond_at(state, first + p).value_or(BondPoint());
    length = zone_length(bond.constants, material_at(setup, contact, interface.vertex_nodes[front]),
                         setup.model.bodies[node.body].thickness, bond.state.mix);
  }
  setup.comm.sum_each(length);
  if (least_points * spacing <= length) return std::nullopt;
  const int order = info(interface.faces.shapes.front()).order;
  return fmt::format(
      "there are too few cells in the cohesive zone, which is about {:.2g} long at {}. The load "
      "will "
      "be too high and jagged. Make the cells along the bond {:.2g} long or less, not {:.2g}.",
      length, format_point(node.position, setup.model.dimension), order * length / least_points,
      order * spacing);
}

}  // namespace stickslip
