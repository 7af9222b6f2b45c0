// The regular pyramid inscribed in Coulomb's cone. Its first edge lies along the contact's
// direction, and between two of its m edges it carries only cos(π/m) of the cone's shear.

#include "stickslip/laws/friction.h"

namespace stickslip {
namespace {

Projection project(const Shear& trial, const Number& bound, const double* values) {
  const double half = pi / values[0];
  const double side = std::floor(std::atan2(trial.across.value, trial.along.value) / (2 * half));
  const double cosine = std::cos((2 * side + 1) * half);
  const double sine = std::sin((2 * side + 1) * half);
  const Number outward = cosine * trial.along + sine * trial.across;
  const Number limit = std::cos(half) * bound;
  if (outward.value <= limit.value)
    return {trial, outward.value > 0 ? outward.value / limit.value : 0};

  Number sideways = cosine * trial.across - sine * trial.along;
  if (std::abs(sideways.value) > std::sin(half) * bound.value)
    sideways = std::copysign(std::sin(half), sideways.value) * bound;
  return {{cosine * limit - sine * sideways, sine * limit + cosine * sideways}, 1};
}

}  // namespace

FrictionLaw pyramid_law() {
  FrictionLaw law;
  law.keys = {{"edges",
               "Replaces the cone by the inscribed pyramid, with an edge along `direction`.", 3,
               false, true}};
  law.project = project;
  return law;
}

}  // namespace stickslip
