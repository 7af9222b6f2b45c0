#include "stickslip/stepping/kinematics_monitor.h"

#include <algorithm>

#include "stickslip/core/archive.h"

namespace stickslip {
namespace {

/// A little over 1 %, so that rounding does not decide for a case with round numbers.
constexpr double tolerance = 0.0102;

/// The factors by which an amplitude grows from one check to the next.
constexpr double least_growth = 1.1;
constexpr double most_growth = 16;

/// A body's size over its thickness, above which stress may stiffen or buckle it. A cube has 5.
constexpr double least_slenderness = 12;
/// A column's load over its critical one is at most this times its strain and slenderness squared.
constexpr double buckling_factor = 5;

/// A motion without strain leaves only rounding, which counts against this part of the energy that
/// it would have if all were held.
constexpr double least_energy = 1e-4;
/// Without rotation that is rounding too.
constexpr double least_strain = 1e-14;

bool is_slender(const Body& body) {
  return body.size > least_slenderness * body.thickness;
}

double extent_of(const Model& model, const Region& region) {
  if (region.nodes.empty()) return 0;
  Vec3 low = model.nodes[region.nodes.front()].position;
  Vec3 high = low;
  for (const int node : region.nodes) {
    for (int d = 0; d < 3; ++d) {
      low[d] = std::min(low[d], model.nodes[node].position[d]);
      high[d] = std::max(high[d], model.nodes[node].position[d]);
    }
  }
  return norm(high - low);
}

/// Whether the moment on a rigid has a say in its motion.
bool is_turned_by_loads(const Case& input, int rigid) {
  const std::array<int, 6>& controls = input.rigids[rigid].controls;
  return std::any_of(controls.begin() + 3, controls.end(), [&](int control) {
    return std::any_of(input.steps.begin(), input.steps.end(), [&](const StepInput& step) {
      const auto change = step.changes.find(control);
      return change != step.changes.end() && change->second.mode == Control::Mode::value;
    });
  });
}

}  // namespace

bool may_become_finite(const Case& input) {
  return input.kinematics == Kinematics::automatic && input.revision != Revision::first;
}

KinematicsMonitor::KinematicsMonitor(const Setup& setup) : setup_(setup) {
  for (const auto& [a, b] : setup.model.contacts)
    extents_.push_back(std::max(extent_of(setup.model, a), extent_of(setup.model, b)));
  has_slender_body_ = std::any_of(setup.model.bodies.begin(), setup.model.bodies.end(), is_slender);
  const double size = setup.model.bodies.front().size;
  rounding_energy_ = setup.input.materials.front().young * std::pow(least_strain, 2) *
                     std::pow(size, setup.model.dimension) *
                     setup.solid.section().depth({size, 0, 0});
}

bool KinematicsMonitor::is_exceeded(System& system, const Schedule& schedule,
                                    const StepProgress& progress, double end, const State& state,
                                    const EnergyBalance& balance) {
  free_bodies_.follow(system, state, balance);
  const Vector present = amplitudes(state, balance);
  amplitudes_.resize(present.size());
  energy_ = std::max(energy_, balance.energies.elastic);
  if (!is_due(progress, schedule.uses_time(), end, present)) return false;

  const Timed timed(system.setup().timings, "kinematics");
  Perturbation series(system, schedule, state, balance);
  error_ = std::max(error_, error_of(system, series, state, balance));
  for (int i = 0; i < count(present); ++i) amplitudes_[i] = std::max(amplitudes_[i], present[i]);
  pass_ = progress.pass;
  fraction_ = end;
  return error_ > tolerance;
}

Vector KinematicsMonitor::amplitudes(const State& state, const EnergyBalance& balance) const {
  const LoadState& loads = *state.loads;
  double travel = std::max(largest(state.iterate.amplitudes), largest(loads.motions));
  if (state.iterate.configuration) travel = largest(state.iterate.configuration->displacement);
  double slip = 0;
  for (int point = 0; point < count(loads.shifts); ++point) {
    if (point >= setup_.contact_points()) {
      travel = std::max(travel, norm(loads.shifts[point]));
    } else if (balance.points[point].status != ContactStatus::open) {
      slip =
          std::max(slip, shear_of(state.iterate.jumps[point]) / extents_[setup_.contact_of(point)]);
    }
  }
  setup_.comm.max_each(travel, slip);
  return {std::sqrt(std::max(0.0, balance.energies.elastic)), travel, slip, free_bodies_.longest()};
}

// The errors are of first order in the displacement. A new kind of displacement need show in no
// amplitude, so each step is also checked on its way through its first cycle.
bool KinematicsMonitor::is_due(const StepProgress& progress, bool uses_time, double end,
                               const Vector& present) const {
  const auto has_grown = [&](int i) {
    return present[i] > amplitudes_[i] * std::clamp(tolerance / error_, least_growth, most_growth);
  };
  if (has_grown(0) || has_grown(1) || (has_grown(2) && present[2] > tolerance / most_growth) ||
      has_grown(3))
    return true;
  if (setup_.input.passes[progress.pass].cycle > 1) return false;
  const bool is_ramp = !uses_time && progress.step.kind == StepInput::Kind::statics;
  const double spacing = has_slender_body_ ? 1.0 / 16 : is_ramp ? 1 : 1.0 / 4;
  return end == 1 || end - (progress.pass == pass_ ? fraction_ : 0) >= spacing;
}

double KinematicsMonitor::error_of(const System& system, Perturbation& series, const State& state,
                                   const EnergyBalance& balance) {
  const auto greatest = [&](const std::vector<Vec3>& values) {
    double most = 0;
    for (const Vec3& value : values) most = std::max(most, norm(value));
    return setup_.comm.max(most);
  };
  displacement_ = std::max(displacement_, greatest(series.displacement().nodes));
  Vector normal_turns = tilts(series, balance);
  double error = largest(normal_turns);
  error = std::max(error, sliding_error(series.displacement(), state, balance, normal_turns));
  setup_.comm.max_each(error);
  // A drift grows as the square of the time, so its root tells when to check again.
  error = std::max(error,
                   std::sqrt(tolerance * free_bodies_.drift(system, state, series, normal_turns)));
  double stiffening = 0;
  for (int b = 0; b < count(setup_.model.bodies); ++b) {
    const Body& body = setup_.model.bodies[b];
    // A displacement errs by half the angle.
    error = std::max(
        {error, series.terms().bodies[b].hot_strain, series.terms().bodies[b].rotation / 2});
    if (is_slender(body))
      stiffening = std::max(stiffening, buckling_factor * series.terms().bodies[b].strain *
                                            std::pow(body.size / body.thickness, 2));
  }
  const double energy = std::max({energy_, least_energy * series.terms().energy, rounding_energy_});
  if (error > tolerance) return error;
  const auto of_stress = [&] { return std::sqrt(series.terms().energy / energy); };
  if (std::max(of_stress(), stiffening) < tolerance)
    return std::max({error, of_stress(), stiffening});
  if (!series.solve() || displacement_ == 0) return error;
  return std::max({error, of_stress(),
                   greatest(setup_.solid.localize(series.correction()).nodes) / displacement_});
}

Vector KinematicsMonitor::tilts(const Perturbation& series, const EnergyBalance& balance) const {
  const std::vector<SecondOrderTerms::Body>& bodies = series.terms().bodies;
  const auto rotation_at = [&](int node) { return bodies[setup_.model.nodes[node].body].rotation; };
  Vector turns(setup_.contact_points());
  for (int point_index = 0; point_index < setup_.contact_points(); ++point_index) {
    const int contact = setup_.contact_of(point_index);
    if (balance.points[point_index].status == ContactStatus::open ||
        setup_.input.contacts[contact].is_joined())
      continue;
    const ContactPoint& point = setup_.point(point_index);
    if (const int shape = setup_.interfaces[contact].rigid; shape >= 0) {
      const Vec3 angles = series.displacement().at_rigid(setup_.input.carrier(shape), 3);
      turns[point_index] = norm(cross(angles, setup_.input.rigids[shape].direction));
    } else {
      turns[point_index] = std::min(rotation_at(point.node), rotation_at(point.facing()));
    }
  }
  return turns;
}

// Sliding moves the centre of the overlap by half as much, and on curved sides it turns the normal.
// A plane is the same everywhere, and a round shape that only spins stays where it is.
double KinematicsMonitor::sliding_error(const LocalValues& displacement, const State& state,
                                        const EnergyBalance& balance, Vector& normal_turns) const {
  double error = 0;
  for (int point_index = 0; point_index < setup_.contact_points(); ++point_index) {
    if (balance.points[point_index].status == ContactStatus::open) continue;
    const int contact = setup_.contact_of(point_index);
    const ContactPoint& point = setup_.point(point_index);
    Vec3 slip = state.iterate.jumps[point_index];
    double curvature = point.curvature;
    double per_length = std::max(point.curvature / 4, 0.5 / extents_[contact]);
    if (const int shape = setup_.interfaces[contact].rigid; shape >= 0) {
      const RigidInput& about = setup_.input.rigids[shape];
      const int carrier = setup_.input.carrier(shape);
      const Vec3 angles = displacement.at_rigid(carrier, 3);
      curvature = about.shape == RigidInput::Shape::plane ? 0 : 1 / about.radius;
      if (about.shape == RigidInput::Shape::plane) {
        per_length = is_turned_by_loads(setup_.input, carrier)
                         ? 1 / setup_.model.bodies[setup_.model.nodes[point.node].body].size
                         : 0;
      } else {
        slip += point.frame *
                cross(angles, point.centre + point.shift - setup_.solid.reference_point(shape));
        per_length = 0.5 / std::min(about.radius, extents_[contact]);
      }
    }
    error = std::max(error, shear_of(slip) * per_length);
    normal_turns[point_index] += shear_of(slip) * curvature;
  }
  return error;
}

void KinematicsMonitor::serialize(const Archive& archive) {
  archive.serialize("amplitudes error energy displacement pass fraction", amplitudes_, error_,
                    energy_, displacement_, pass_, fraction_);
  free_bodies_.serialize(archive);
}

}  // namespace stickslip
