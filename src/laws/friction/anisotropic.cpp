// An elliptical cone, with one coefficient along the contact's direction and another across it.
// Slip is normal to the ellipse. With one coefficient zero it is a line, as under free rollers.

#include <algorithm>

#include "stickslip/core/roots.h"
#include "stickslip/laws/friction.h"

namespace stickslip {
namespace {

double base(const double* values) {
  return std::max(values[0], values[1]);
}

Projection on_line(const Number& trial, const Number& bound, bool is_along) {
  const Projection kept = project_on_disc({trial, 0}, bound);
  return {is_along ? kept.shear : Shear{0, kept.shear.along}, kept.use};
}

Projection project(const Shear& trial, const Number& bound, const double* values) {
  if (values[0] == values[1] || bound.value == 0) return project_on_disc(trial, bound);
  if (values[1] == 0) return on_line(trial.along, bound, true);
  if (values[0] == 0) return on_line(trial.across, bound, false);
  const Number a = values[0] / base(values) * bound;
  const Number b = values[1] / base(values) * bound;
  const double use = std::hypot(trial.along.value / a.value, trial.across.value / b.value);
  if (use <= 1 + 1e-14) return {trial, use};

  // The nearest point is (a² y₁ / (a² + η), b² y₂ / (b² + η)), for the η that puts it on the
  // ellipse.
  const auto miss = [](const auto& p, const auto& q, const auto& y1, const auto& y2,
                       const auto& eta) {
    const auto first = p * y1 / (p * p + eta);
    const auto second = q * y2 / (q * q + eta);
    return 1 - 1 / sqrt(first * first + second * second);
  };
  const auto at = [&](double eta) {
    using D = Dual<1>;
    return miss(D(a.value), D(b.value), D(trial.along.value), D(trial.across.value),
                D::variable(eta, 0));
  };
  const double far = 2 * bound.value * std::hypot(trial.along.value, trial.across.value);
  const double root = find_root([&](double eta) { return at(eta).value; }, 0, far);
  const Number eta = Number::chain(root, -1 / at(root).slopes[0],
                                   miss(a, b, trial.along, trial.across, Number(root)));
  return {{a * a * trial.along / (a * a + eta), b * b * trial.across / (b * b + eta)}, 1};
}

}  // namespace

FrictionLaw anisotropic_law() {
  FrictionLaw law;
  law.keys = {{"along", "Instead of `static`: the coefficient along `direction`."},
              {"across", "The same across it. Either may be zero."}};
  law.project = project;
  law.base = base;
  return law;
}

}  // namespace stickslip
