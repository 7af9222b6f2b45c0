#include "robustness/draft.h"

namespace stickslip::robustness {

// Rodrigues' formula.
Mat3 Variant::rotation(int dimension) const {
  const Vec3 axis = dimension == 2 ? Vec3::axis(2) : normalized({1, 2, 3});
  Mat3 result = std::cos(angle) * Mat3::identity() + (1 - std::cos(angle)) * outer(axis, axis);
  for (int row = 0; row < 3; ++row) result[row] += std::sin(angle) * cross(Vec3::axis(row), axis);
  return result;
}

LoadPath motions_of(const LoadPath& history, double reach, double depth, double gap) {
  LoadPath motions = history;
  for (Vec3& entry : motions) entry = {reach * entry[0], reach * entry[1], -gap - depth * entry[2]};
  return motions;
}

LoadPath forces_of(const LoadPath& history, double force, double lean) {
  LoadPath forces = history;
  for (Vec3& entry : forces) entry = force * entry[2] * Vec3{lean * entry[0], lean * entry[1], -1};
  return forces;
}

Sample plastic_sample(int seed, Variant variant) {
  variant.is_plastic = true;
  variant.most_stiffness_ratio = 30;
  const auto draft = [&](bool may_be_axisymmetric) {
    return Draft(seed, variant, may_be_axisymmetric);
  };
  switch (seed % 5) {
    case 0:
      return indentation(draft(true));
    case 1:
      return shrink_fit(draft(true));
    case 2:
      return corner(draft(false));
    case 3:
      return stack(draft(true), 3 + seed / 5 % 3, "chain");
    default:
      return stack(draft(true), 2, "pair");
  }
}

Sample solvable_sample(int seed, const Variant& variant) {
  const auto draft = [&](bool may_be_axisymmetric) {
    return Draft(seed, variant, may_be_axisymmetric);
  };
  switch (seed % 10) {
    case 0:
      return indentation(draft(true));
    case 1:
      return shrink_fit(draft(true));
    case 2:
      return corner(draft(false));
    case 3:
      return leaves(draft(false));
    case 4:
      return wall(draft(false));
    case 5:
    case 6:
      return stack(draft(true), 3 + seed / 10 % 8, "chain");
    default:
      return stack(draft(true), 2, "pair");
  }
}

Sample overloaded_sample(int seed, const Variant& variant) {
  return overloaded_stack(Draft(seed, variant, false));
}

}  // namespace stickslip::robustness
