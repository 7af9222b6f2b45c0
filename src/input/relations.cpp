// The tables that relate the motions of nodes to each other.

#include <fmt/format.h>

#include "controls.h"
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

}  // namespace

void read_equation(const Table& table, Case& input) {
  EquationInput equation;
  for (const Table& term : table.inners("terms")) {
    if (input.dimension() == 2) term.refuse("z", "does not exist in a 2D model. Use x and y.");
    const Vec3 factors{term["x"].number(), term["y"].number(), term["z"].number()};
    if (norm(factors) == 0) term.fail("a term needs a factor that is not zero, such as x = 1.");
    equation.terms.push_back({term["on"].selection(), factors});
  }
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
