#include "stickslip/contact/pairing/corotated_point.h"

#include <algorithm>
#include "stickslip/core/rotation.h"

namespace stickslip {
namespace {

using Slopes = ContactStiffness::Slopes;

/// By ascending blocks, each once.
Slopes summed(Slopes slopes) {
  std::stable_sort(slopes.begin(), slopes.end(),
                   [](const BlockSlope& a, const BlockSlope& b) { return a.block < b.block; });
  Slopes sums;
  sums.reserve(slopes.size());
  for (const auto& [block, matrix] : slopes) {
    if (sums.empty() || sums.back().block != block) sums.push_back({block, {}});
    sums.back().matrix += matrix;
  }
  return sums;
}

Slopes spins_of(const BestFit& fit, const Patch& patch) {
  Slopes spins;
  spins.reserve(patch.size());
  for (const auto& [node, gradient] : patch) spins.push_back({node, fit.spin_by(gradient)});
  return spins;
}

/// The observer of a point, at the part `lead` of the way from `before` to `now`. Derivatives are
/// by the unknowns of `now`, divided by `lead`.
class Observer {
 public:
  Observer(const CorotatedPoint& point, const Placement& before, const Placement& now, double lead)
      : point_(point), before_(before), now_(now), lead_(lead) {
    const int rigid = point.rigid;
    if (rigid >= 0) {
      // With the mean of the two matrices, the work is exactly that on the change of the jump.
      rotation_ = between(before.rotations[rigid], now.rotations[rigid]);
      origin_ = between(before.centres[rigid], now.centres[rigid]);
    } else {
      origin_ = position(point.weights.front().node);
      fit_.emplace(deformation_of(point.patch, [&](int node) { return position(node); }),
                   point.axis);
      rotation_ = fit_->rotation;
    }
  }

  const Mat3& rotation() const { return rotation_; }
  Vec3 arm(int node) const { return position(node) - origin_; }

  /// The derivative of the jump. A rigid turns by `spins` for a change of its angles.
  Slopes jump_slopes(const BlockTerms& terms, const Mat3& spins) const {
    Slopes slopes;
    slopes.reserve(point_.weights.size() + point_.patch.size() + 2);
    Mat3 by_shift;
    Mat3 by_spin;
    for (const auto& [node, weight] : point_.weights) {
      const Mat3 turned = weight * transpose(rotation_);
      slopes.push_back({node, turned});
      by_shift += -1 * turned;
      by_spin += turned * crossing(arm(node));
    }
    for (const auto& [node, gradient] : point_.patch)
      slopes.push_back({node, by_spin * fit_->spin_by(gradient)});
    if (point_.rigid >= 0) {
      slopes.push_back({terms.translation(point_.rigid), by_shift});
      slopes.push_back({terms.rotation(point_.rigid), by_spin * spins});
    }
    return summed(std::move(slopes));
  }

  /// For a force in the point's frame.
  void add_stiffness(const Vec3& force, BlockTerms& terms) const {
    if (point_.rigid >= 0) return add_stiffness_on_rigid(force, terms);
    add_stiffness_on_patch(force, terms.stiffness());
  }

  /// The nodes of the non-mortar side have the fluid's push along its own normal, in place of that
  /// which they share with the mortar side.
  void add_wedge(const PairingTrial& trial, int point, BlockTerms& terms) const {
    const auto& [patch, leans, area] = *point_.wedge;
    const BestFit own(deformation_of(patch, [&](int node) { return position(node); }), point_.axis);
    const Vec3 wanted = area * ((Vec3::axis(0) + leans[0]) * point_.frame);
    const Vec3 shared = area * ((Vec3::axis(0) + leans[1]) * point_.frame);
    for (const auto& [node, weight] : point_.centre)
      terms.add_wedge_force(point, node, weight * (own.rotation * wanted - rotation_ * shared));
    if (!trial.with_derivatives) return;

    const auto add_turning = [&](const Vec3& force, Slopes spins) {
      Slopes rows;
      for (const auto& [node, weight] : point_.centre)
        rows.push_back({node, lead_ * trial.fluid_pressure(point) * weight * crossing(force)});
      terms.stiffness().add_product(std::move(rows), std::move(spins));
    };
    add_turning(own.rotation * wanted, spins_of(own, patch));
    if (point_.rigid < 0) return add_turning(-(rotation_ * shared), spins_of(*fit_, point_.patch));
    add_turning(-(now_.rotations[point_.rigid] * shared),
                {{terms.rotation(point_.rigid), now_.spins[point_.rigid]}});
  }

 private:
  template <class T>
  T between(const T& from, const T& to) const {
    return lead_ == 1 ? to : from + lead_ * (to - from);
  }
  Vec3 position(int node) const { return between(before_.nodes[node], now_.nodes[node]); }

  // A node has the force f, and the rigid −f and the moment f × arm.
  void add_stiffness_on_rigid(const Vec3& force, BlockTerms& terms) const {
    const int shift = terms.translation(point_.rigid);
    const int turn = terms.rotation(point_.rigid);
    Slopes by_angles{{shift, {}}, {turn, {}}};
    Slopes moment{{shift, {}}};
    for (const auto& [node, weight] : point_.weights) {
      const Mat3 f_by_angles = -lead_ * crossing(now_.rotations[point_.rigid] * (force * weight)) *
                               now_.spins[point_.rigid];
      const Mat3 moment_by_arm = lead_ * crossing(rotation_ * (force * weight));
      by_angles.push_back({node, -1 * f_by_angles});
      by_angles[0].matrix += f_by_angles;
      by_angles[1].matrix += crossing(arm(node)) * f_by_angles;
      moment.push_back({node, -1 * moment_by_arm});
      moment[0].matrix += moment_by_arm;
    }
    terms.stiffness().add_product(std::move(by_angles), {{turn, Mat3::identity()}});
    terms.stiffness().add_product({{turn, Mat3::identity()}}, std::move(moment));
  }

  // The forces f of the weights leave a moment m = Σ f × arm. The patch takes that as the forces
  // μ × R gradient, with μ = inverse_inertia m.
  void add_stiffness_on_patch(const Vec3& force, ContactStiffness& stiffness) const {
    const auto transposed = [](Slopes slopes) {
      for (BlockSlope& slope : slopes) slope.matrix = transpose(slope.matrix);
      return slopes;
    };
    Slopes spins = spins_of(*fit_, point_.patch);

    Vec3 moment;
    Mat3 moment_by_spin;
    Slopes by_spin;
    by_spin.reserve(point_.weights.size() + spins.size());
    for (const auto& [node, weight] : point_.weights) {
      const Vec3 f = rotation_ * (force * weight);
      moment += cross(f, arm(node));
      moment_by_spin += crossing(arm(node)) * crossing(f);
      by_spin.push_back({node, lead_ * crossing(f)});
    }
    stiffness.add_product(transposed(spins), transposed(by_spin));

    const Vec3 mu = fit_->inverse_inertia * moment;
    Slopes levers = spins;
    Slopes mu_slopes = spins;
    for (int j = 0; j < count(spins); ++j) {
      const Vec3 turned = rotation_ * point_.patch[j].gradient;
      const Mat3 inertia_slope =  // times μ
          outer(mu, turned) - outer(turned, mu) + crossing(fit_->stretch * mu) * spins[j].matrix;
      mu_slopes[j].matrix =
          fit_->inverse_inertia * (moment_by_spin * spins[j].matrix - inertia_slope);
      levers[j].matrix = lead_ * crossing(turned);
      by_spin.push_back({spins[j].block, crossing(mu) * levers[j].matrix});
    }
    stiffness.add_product(std::move(by_spin), std::move(spins));
    stiffness.add_product(std::move(levers), std::move(mu_slopes));
  }

  const CorotatedPoint& point_;
  const Placement& before_;
  const Placement& now_;
  double lead_;
  Mat3 rotation_;
  Vec3 origin_;
  std::optional<BestFit> fit_;
};

}  // namespace

ContactKinematics CorotatedPoint::evaluate(const PairingTrial& trial, const Placement& meshed,
                                           int point, BlockTerms& terms) const {
  const Observer now(*this, trial.before, trial.now, 1);
  ContactKinematics kinematics;
  kinematics.frame = frame * transpose(now.rotation());
  kinematics.area = area;
  for (const auto& [node, weight] : centre) kinematics.centre += weight * trial.now.nodes[node];
  const Vec3& origin = rigid >= 0 ? meshed.centres[rigid] : meshed.nodes[weights.front().node];
  for (const auto& [node, weight] : weights)
    kinematics.jump += weight * (now.arm(node) * now.rotation() - (meshed.nodes[node] - origin));
  for (const CorotatedPoint& twin : twins)
    kinematics.jump += twin.evaluate(trial, meshed, point, terms).jump;
  if (trial.is_loose(point)) return kinematics;

  const Observer pushing = trial.is_midpoint ? Observer(*this, trial.before, trial.now, 0.5) : now;
  const Slopes pushes = pushing.jump_slopes(terms, Mat3::identity());
  for (const auto& [block, slope] : pushes) terms.add_force(point, block, area * slope);
  Vec3 traction = trial.tractions[point];
  if (wedge && trial.fluid_pressure(point) != 0) {
    traction += trial.fluid_pressure(point) * wedge->leans[1];
    for (const auto& [block, slope] : pushes)
      terms.add_wedge_force(point, block, area * (wedge->leans[1] * slope));
    pushing.add_wedge(trial, point, terms);
  }
  if (trial.is_midpoint) {
    const Slopes late = now.jump_slopes(terms, Mat3::identity());
    for (int k = 0; k < count(late); ++k)
      terms.add_late_push(point, late[k].block, area * (late[k].matrix - pushes[k].matrix));
  }
  if (!trial.with_derivatives) return kinematics;
  for (const auto& [block, slope] :
       now.jump_slopes(terms, rigid >= 0 ? trial.now.spins[rigid] : Mat3{}))
    terms.add_gap_derivative(point, block, slope);
  if (norm(traction) > 0) pushing.add_stiffness(area * traction, terms);
  return kinematics;
}

}  // namespace stickslip
