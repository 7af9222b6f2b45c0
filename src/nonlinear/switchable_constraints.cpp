#include "stickslip/nonlinear/switchable_constraints.h"

#include <algorithm>
#include <numeric>

#include "stickslip/laws/spring.h"
#include "stickslip/laws/tied.h"

namespace stickslip {
namespace {

double spring_of(const Solid& solid, int scalar) {
  return scalar < solid.bolt_scalar(0) ? solid.input().rigids[scalar / 6].springs[scalar % 6] : 0;
}

}  // namespace

bool same_supports(const Setup& setup, const std::vector<bool>& a, const std::vector<bool>& b) {
  for (int control = 0; control < count(a); ++control) {
    if (!setup.dirichlet[control].empty() && a[control] != b[control]) return false;
  }
  return true;
}

std::vector<bool> lastingly_prescribed(const Setup& setup, int pass,
                                       const std::vector<bool>& prescribed) {
  std::vector<bool> lasting = prescribed;
  std::vector<bool> later = prescribed;
  while (++pass < count(setup.input.passes)) {
    later = prescribed_in(setup.input, pass, later);
    if (!same_supports(setup, prescribed, later)) break;
    for (int control = 0; control < count(later); ++control)
      lasting[control] = lasting[control] && later[control];
  }
  for (int scalar = 0; scalar < setup.solid.scalars(); ++scalar) {
    if (spring_of(setup.solid, scalar) > 0) lasting[setup.solid.control_of(scalar)] = false;
  }
  return lasting;
}

std::vector<SwitchableConstraint> add_switchable_constraints(const Setup& setup,
                                                             const ConstraintSet& constraints,
                                                             Coupling& coupling) {
  const Solid& solid = setup.solid;
  double size = 0;
  for (const Body& body : setup.model.bodies) size = std::max(size, body.size);
  const double area = std::pow(size, solid.dimension() - 1) * solid.section().depth({size, 0, 0});
  const Mat3 idle = Mat3::identity() - outer(Vec3::axis(0), Vec3::axis(0));

  // The springs come first, so that their constraint points stay the same when the supports change.
  std::vector<int> scalars(solid.scalars());
  std::iota(scalars.begin(), scalars.end(), 0);
  std::stable_partition(scalars.begin(), scalars.end(),
                        [&](int scalar) { return spring_of(solid, scalar) > 0; });
  std::vector<SwitchableConstraint> switchables;
  for (const int scalar : scalars) {
    const double stiffness = spring_of(solid, scalar);
    const int control = solid.control_of(scalar);
    const auto prescribes = [&](const StepInput& step) {
      const auto change = step.changes.find(control);
      return change != step.changes.end() && is_prescribed(change->second);
    };
    if (!constraints.is_free(scalar) ||
        (stiffness == 0 &&
         std::none_of(setup.input.steps.begin(), setup.input.steps.end(), prescribes)))
      continue;
    const bool turns = scalar < solid.bolt_scalar(0) && scalar % 6 >= 3;
    const SwitchableConstraint& switchable = switchables.emplace_back(
        SwitchableConstraint{scalar, control, solid.owns_border() ? count(coupling.points) : -1,
                             turns ? size : 1, stiffness > 0});
    if (switchable.point < 0) continue;
    solid.add_at_scalar(coupling.columns, scalar, solid.dimension() * switchable.point,
                        switchable.length);
    coupling.points.push_back(
        {tied, area, setup.input.materials.front().young / size, idle, false});
    if (!switchable.is_spring) continue;
    coupling.points.back() = {
        spring, area, stiffness / (area * switchable.length * switchable.length), {}, false,
        true,   true};
  }
  return switchables;
}

Law switchable_law(bool is_closed) {
  if (is_closed) return tied;
  return [](const PointTrial& /*trial*/) { return Response{}; };
}

}  // namespace stickslip
