#include "stickslip/stepping/pore_sides.h"

#include "stickslip/core/archive.h"
#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

bool is_chosen(PoreRule rule) {
  return rule == PoreRule::greater || rule == PoreRule::lesser;
}

}  // namespace

PoreSides::PoreSides(const Fluid& fluid) : fluid_(fluid) {
  follow_points();
}

// Only dry contacts get other points, so those with a choice stay in their order.
void PoreSides::follow_points() {
  Vector shares;
  int old = 0;
  for (const PoreRule rule : fluid_.rules()) {
    shares.push_back(rule == PoreRule::mean ? 0.5 : rule == PoreRule::mortar ? 0 : 1);
    if (!is_chosen(rule)) continue;
    while (old < count(rules_) && !is_chosen(rules_[old])) ++old;
    if (old < count(rules_)) shares.back() = nonmortar_shares_[old++];
  }
  rules_ = fluid_.rules();
  nonmortar_shares_ = std::move(shares);
}

bool PoreSides::review(const Vector& pressures) {
  const Vector sides = fluid_.sides().transposed_times(pressures);
  const double tie = 1e-9 * fluid_.solid().comm().max(largest(sides));
  bool changed = false;
  for (int point = 0; point < count(nonmortar_shares_); ++point) {
    const PoreRule rule = fluid_.rules()[point];
    const double lead =
        (rule == PoreRule::lesser ? -1 : 1) * (sides[2 * point] - sides[2 * point + 1]);
    if (!is_chosen(rule) || std::abs(lead) <= tie) continue;
    changed = changed || (lead > 0) != (nonmortar_shares_[point] > 0);
    nonmortar_shares_[point] = lead > 0 ? 1 : 0;
  }
  return fluid_.solid().comm().any(changed);
}

void PoreSides::fill(const Vector& pressures, Vector& by_point) const {
  const Vector sides = fluid_.sides().transposed_times(pressures);
  for (int point = 0; point < count(nonmortar_shares_); ++point) {
    if (fluid_.rules()[point] == PoreRule::given) continue;
    by_point[point] = nonmortar_shares_[point] * sides[2 * point] +
                      (1 - nonmortar_shares_[point]) * sides[2 * point + 1];
  }
}

std::vector<PoreSides::Split> PoreSides::splits(const Vector& pressures) const {
  const Vector sides = fluid_.sides().transposed_times(pressures);
  const Vector weights = fluid_.sides().transposed_times(Vector(pressures.size(), 1));
  std::vector<Split> splits(nonmortar_shares_.size());
  for (int point = 0; point < count(splits); ++point) {
    if (fluid_.rules()[point] != PoreRule::shared &&
        std::min(weights[2 * point], weights[2 * point + 1]) > 0.5)
      splits[point] = {sides[2 * point] - sides[2 * point + 1], nonmortar_shares_[point]};
  }
  return splits;
}

Matrix PoreSides::wetting(int points) const {
  const Matrix& sides = fluid_.sides();
  std::vector<Entry> shares;
  for (int k = 0, point = sides.first_column() / 2; k < count(nonmortar_shares_); ++k, ++point) {
    shares.push_back({2 * point, point, nonmortar_shares_[k]});
    shares.push_back({2 * point + 1, point, 1 - nonmortar_shares_[k]});
  }
  return sides * Matrix(sides.comm(), sides.own_columns(), points, shares);
}

Matrix PoreSides::forces(const System& system) const {
  const Solid& solid = fluid_.solid();
  const Matrix& bulk = fluid_.matrices().expansion;
  if (fluid_.sides().columns() == 0) return bulk;
  std::vector<Entry> pushes;
  const Matrix& columns = system.columns();
  for (const auto& [row, point, share] : wetting(count(nonmortar_shares_)).own_column_entries())
    pushes.push_back({columns.first_column() + solid.dimension() * point, row,
                      system.points()[point].area * share});
  const int own = fluid_.own_unknowns();
  std::vector<Entry> entries =
      (columns * Matrix(solid.comm(), columns.own_columns(), own, pushes)).own_entries();
  add_wetted(solid, system.wedge_map(), Vector(system.points().size(), 1),
             wetting(count(system.points())), entries);
  bulk.for_each([&](const Entry& entry) { entries.push_back(entry); });
  return {solid.comm(), solid.own_unknowns(), own, entries};
}

void PoreSides::serialize(const Archive& archive) {
  follow_points();
  archive.serialize("own_shares", nonmortar_shares_);
}

}  // namespace stickslip
