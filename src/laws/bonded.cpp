#include "stickslip/laws/bonded.h"

#include <algorithm>

#include "stickslip/core/dual.h"
#include "stickslip/core/roots.h"
#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/tied.h"

namespace stickslip {
namespace {

using Number = Dual<4>;  ///< by the trial separation, and by the damage
using Triple = std::array<Number, 3>;

/// The crack's own compliance in the normal and the shear mode, at half damage.
std::array<double, 2> crack_compliances(const Bond& bond) {
  return {2 * bond.normal_toughness / (bond.normal_strength * bond.normal_strength),
          2 * bond.shear_toughness / (bond.shear_strength * bond.shear_strength)};
}

/// Any stiffness gives the same answer. This one is steeper than the softening, and keeps an
/// iterate's excessive traction from passing over the softening branch.
double steering(const PointTrial& trial) {
  const Bond& bond = *trial.bond;
  const auto [normal, shear] = crack_compliances(bond);
  const double tension = std::max(0.0, -trial.traction[0]);
  const double sliding = shear_of(trial.traction);
  return std::max({trial.stiffness, 8 / (std::min(normal, shear) - 1 / bond.stiffness),
                   4 * tension / (normal * bond.normal_strength),
                   4 * sliding / (shear * bond.shear_strength)});
}

/// The point at a given damage.
struct Answer {
  Triple pull;
  Triple traction;
  Number excess;  ///< the root of the released energy over the toughness, less one
  double toughness;
  double mix;
  ContactStatus status;
};

/// Solves `separation - traction / c = z` for the separation and the traction that the law allows.
Answer answer_at(const PointTrial& trial, double c, const Vec3& z, double damage) {
  const Bond& bond = *trial.bond;
  const Triple target{Number::variable(z[0], 0), Number::variable(z[1], 1),
                      Number::variable(z[2], 2)};
  const Number broken = Number::variable(damage, 3);
  const Number whole = 1 - broken;
  const auto [normal, shear] = crack_compliances(bond);
  const Number give = whole * (1 / bond.stiffness) + broken * shear;
  const Number reach = give + whole / c;

  const bool closed = c * z[0] <= trial.tie;
  const Number pressure = closed ? -c * target[0] : Number();
  const Number bound = closed ? broken * (trial.cohesion + trial.friction * pressure) : Number();

  Answer answer{};
  answer.status = closed ? ContactStatus::slip : ContactStatus::open;
  Triple rubbing;
  if (closed && damage > 0 && trial.friction + trial.cohesion > 0) {
    for (const int i : {1, 2}) rubbing[i] = c * (target[i] - reach / give * trial.slid[i]);
    const Number size = pow(rubbing[1] * rubbing[1] + rubbing[2] * rubbing[2], 0.5);
    if (size.value <= std::max(0.0, bound.value + trial.tie)) {
      answer.status = ContactStatus::stick;
    } else {
      for (const int i : {1, 2}) rubbing[i] = bound / size * rubbing[i];
    }
  }

  // The pull over the part of the bond that is whole.
  const Triple stress{
      closed ? Number() : target[0] / (whole * (1 / bond.stiffness + 1 / c) + broken * normal),
      (target[1] - rubbing[1] / c) / reach, (target[2] - rubbing[2] / c) / reach};
  for (int i = 0; i < 3; ++i) {
    answer.pull[i] = whole * stress[i];
    answer.traction[i] = (i == 0 ? pressure : Number()) - answer.pull[i] - rubbing[i];
  }
  const Number sliding = shear / 2 * (stress[1] * stress[1] + stress[2] * stress[2]);
  const Number released = normal / 2 * stress[0] * stress[0] + sliding;
  const Number mix = released.value > 1e-100 ? sliding / released : Number();
  const Number toughness = bond.normal_toughness + (bond.shear_toughness - bond.normal_toughness) *
                                                       pow(mix, bond.mix_exponent);
  answer.excess = pow(released / toughness, 0.5) - 1;
  answer.toughness = toughness.value;
  answer.mix = mix.value;
  return answer;
}

Response response_of(const Answer& answer, double c, bool softens) {
  Response response;
  response.status = answer.status;
  for (int i = 0; i < 3; ++i) {
    const Number& traction = answer.traction[i];
    response.traction[i] = traction.value;
    response.bond.pull[i] = answer.pull[i].value;
    for (int k = 0; k < 3; ++k) {
      const double growth = softens ? -answer.excess.slopes[k] / answer.excess.slopes[3] : 0;
      response.by_jump[i][k] = traction.slopes[k] + traction.slopes[3] * growth;
    }
  }
  response.by_traction = (-1 / c) * response.by_jump;
  return response;
}

}  // namespace

Response bonded(const PointTrial& trial) {
  if (trial.damage >= 1) {
    Response response = coulomb(trial);
    response.bond.damage = 1;
    return response;
  }
  PointTrial steered = trial;
  const double c = steered.stiffness = steering(trial);
  const Vec3 z = trial.jump + trial.slid - trial.traction / c;
  const auto at = [&](double damage) { return answer_at(trial, c, z, damage); };

  double damage = trial.damage;
  Answer answer = at(damage);
  const double excess = answer.excess.value;
  if (excess > 0) {
    // This form is nearly linear in the damage.
    const auto slack = [&](double value) {
      const double over = at(value).excess.value;
      return over / std::max(1e-9, 1 + over);
    };
    damage = slack(1) >= 0 ? 1 : find_root(slack, damage, 1);
    answer = at(damage);
  }
  // A point that has only just come to its limit starts with the stiffness at which it unloads.
  Response response = response_of(answer, c, excess > 1e-8 && damage < 1);
  if (damage == 1) response = coulomb(steered);
  if (damage == 0 && std::isinf(trial.bond->stiffness)) {
    steered.jump += trial.slid;
    const Vec3 pull = response.bond.pull;
    response = tied(steered);
    response.bond.pull = pull;
    response.lasts = excess < -0.9;
  }
  if (damage == 0) response.status = ContactStatus::stick;
  response.bond = {response.bond.pull, damage, answer.toughness, answer.mix};
  return response;
}

}  // namespace stickslip
