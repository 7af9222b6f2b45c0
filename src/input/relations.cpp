// The tables that relate the motions of nodes to each other.

#include <fmt/format.h>
#include <map>

#include "controls.h"
#include "data_tables.h"
#include "readers.h"
#include "stickslip/core/rotation.h"

namespace stickslip::input {
namespace {

/// An angle this close to a whole part of the circle, relative to its size, is that part.
constexpr double angle_rounding = 2e-4;

void read_turn(const Table& table, PeriodicInput& periodic, const Case& input) {
  table.refuse("shift", "and \"angle\" are both given. The model repeats by a shift or by a turn.");
  if (input.kind == ModelKind::axisymmetric)
    table["angle"].fail(
        "has no meaning in an axisymmetric model, which repeats only by a shift along y.");
  periodic.angle = table["angle"].number();
  if (periodic.angle == 0) table["angle"].fail("cannot be 0. Give the sector's width in degrees.");
  const double parts = 360 / periodic.angle;
  if (std::abs(std::round(parts) / parts - 1) < angle_rounding)
    periodic.angle = 360 / std::round(parts);
  if (input.dimension() == 2) table.refuse("axis", "is z in a plane model. Remove it.");
  periodic.axis = input.dimension() == 2 ? Vec3::axis(2) : table["axis"].direction();
  if (table.has("at")) periodic.at = table["at"].point();
  periodic.turn = rotation_by(periodic.angle * pi / 180 * periodic.axis);
  periodic.shift = periodic.at - periodic.turn * periodic.at;
}

void read_shift(const Table& table, PeriodicInput& periodic, const Case& input) {
  if (!table.has("shift"))
    table.fail("give \"shift\" or \"angle\", which takes the one side to the other.");
  for (const char* key : {"axis", "at"})
    table.refuse(key, "applies only with \"angle\". Remove it.");
  periodic.shift = table["shift"].point();
  if (norm(periodic.shift) == 0)
    table["shift"].fail(
        "cannot be zero. To join faces that lie on each other, use a tied [[contact]].");
  if (input.kind == ModelKind::axisymmetric && periodic.shift[0] != 0)
    table["shift"].fail("must point along y in an axisymmetric model.");
}

void read_listed_terms(const Table& table, EquationInput& equation, const Case& input) {
  table.refuse("terms", "and \"file\" are both given. Remove one of them.");
  const Entry file = table["file"];
  const Rows rows =
      read_rows(input.file.parent_path() / file.text(), file.value().about(table.origin().subject));
  if (rows.coordinates != 3)
    throw InputError(rows.origin, "it needs four columns: equation, node, direction and factor.");
  std::map<double, std::vector<EquationInput::Term>> relations;
  for (const Row& row : rows.rows) {
    const auto [relation, node, direction] = row.at.entries;
    if (node != std::round(node) || node < 0 || node > 1e18)
      throw InputError(rows.origin_of(row), "its second column must be the number of a node.");
    if (direction != std::round(direction) || direction < 1 || direction > input.dimension())
      throw InputError(rows.origin_of(row),
                       fmt::format("its third column is a direction, and must be from 1 to {}.",
                                   input.dimension()));
    if (row.value != 0)
      relations[relation].push_back({{{}, rows.origin_of(row)},
                                     row.value * Vec3::axis(static_cast<int>(direction) - 1),
                                     std::lround(node)});
  }
  if (relations.empty()) throw InputError(rows.origin, "all its factors are zero. Correct them.");
  int relation = 0;
  for (auto& [number, terms] : relations) {
    for (EquationInput::Term& term : terms) {
      term.relation = relation;
      equation.terms.push_back(std::move(term));
    }
    ++relation;
  }
}

void read_terms(const Table& table, EquationInput& equation, const Case& input) {
  if (!table.has("terms")) table.fail("the key \"terms\" is missing. Give it, or a \"file\".");
  for (const Table& term : table.inners("terms")) {
    if (input.dimension() == 2) term.refuse("z", "does not exist in a 2D model. Use x and y.");
    const Vec3 factors{term["x"].number(), term["y"].number(), term["z"].number()};
    if (norm(factors) == 0) term.fail("a term needs a factor that is not zero, such as x = 1.");
    equation.terms.push_back({term["on"].selection(), factors});
  }
}

}  // namespace

void read_equation(const Table& table, Case& input) {
  EquationInput equation;
  (table.has("file") ? read_listed_terms : read_terms)(table, equation, input);
  equation.control = add_control(Control::Mode::value, table, input);
  add(table, equation, input.equations, input);
}

void read_periodic(const Table& table, Case& input) {
  PeriodicInput& periodic = input.periodics.emplace_back();
  periodic.name = table["name"].text();
  periodic.origin = table.origin();
  const std::vector<Entry> sides = table["between"].items();
  if (sides.size() != 2)
    table["between"].fail("must list two surfaces, as in [\"left\", \"right\"].");
  periodic.sides = {sides[0].selection(), sides[1].selection()};
  (table.has("angle") ? read_turn : read_shift)(table, periodic, input);
}

}  // namespace stickslip::input
