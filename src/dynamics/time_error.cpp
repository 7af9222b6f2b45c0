#include "stickslip/dynamics/time_error.h"

#include <algorithm>

#include "stickslip/dynamics/strain_rates.h"
#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

/// The most by which a time step may miss the path that the last two foretell, over the travel.
constexpr double allowed_miss = 1e-4;

/// That asks for no more time steps than this to a step.
constexpr double most_time_steps = 3000;

/// The same over the travel so far, for any vibration that is followed. It takes 23 time steps to
/// a period, enough to count the periods and to lose little phase until that is done.
constexpr double allowed_coarse_miss = 0.02;

/// A vibration that is below this part of the travel, and below its square of the energy,
/// is ringing on top of the motion. Its phase does not matter.
constexpr double least_amplitude = 0.05;

/// Nor does that of a momentum whose swing is below this part of the kinetic energy.
constexpr double least_swing = 0.1;

/// Rows this close show each peak to 0.1 %.
constexpr double rows_per_period = 72;

/// A vibration of this part of the travel may lose as much phase as one that is all of it. One of
/// a tenth of that is not followed.
constexpr double riding_amplitude = 0.1;

/// In radians, at the end of a step.
constexpr double allowed_riding_phase = 0.15;

/// A first touch sets off vibrations that are all of the motion so far. They are passed over if one
/// time step stores so many times their energy, and this part of the most that there ever was.
constexpr double least_slowness = 30;
constexpr double least_growth = 0.25;

/// As `phase_error`, for a vibration that is known by its acceleration and jerk over the travel.
double riding_error(const TimeStep& time_step, const Clock& clock, double frequency,
                    double acceleration, double jerk) {
  if (frequency * time_step.step->duration < 2 * pi) return 0;
  const double amplitude = std::hypot(acceleration, jerk / frequency) / (frequency * frequency);
  if (amplitude < riding_amplitude / 10) return 0;
  const double decay =
      (time_step.step->mass_damping + time_step.step->stiffness_damping * frequency * frequency) /
      2;
  const double memory = decay > 0 ? 4 / decay : HUGE_VAL;
  const double angle = frequency * std::sqrt(std::min(clock.step_time, memory) *
                                             std::min(time_step.step->duration, memory));
  return std::min(1.0, amplitude / riding_amplitude) * std::pow(frequency * time_step.duration, 2) /
         6 * angle / allowed_riding_phase;
}

class Estimator {
 public:
  Estimator(const System& system, const State& from, const State& to, DynamicState& motion)
      : system_(system),
        comm_(system.setup().comm),
        masses_(system.corrector().assembler().masses()),
        from_(from),
        to_(to),
        before_(*from.motion),
        motion_(motion),
        time_step_(*to.loads->time_step),
        clock_(to.loads->controls.clock),
        duration_(time_step_.duration),
        interval_((duration_ + before_.trend.duration) / 2),
        whole_length_(system.corrector().length() * std::sqrt(masses_.total())),
        strain_change_(distance(comm_, before_.strain_rates, motion.strain_rates)) {}

  double error(double impact_loss) {
    const double of_path = follow_path();
    const double of_impact = impact_error(impact_loss);
    if (system_.setup().input.revision == Revision::first) return std::max(of_path, of_impact);
    count_reversals();
    const double worst =
        std::max({of_path, of_impact, coarse_error(), riding_vibration_error(), counted_error()});
    motion_.is_driven = motion_.vibration.has_touched &&
                        comm_.any(to_.loads->motions != from_.loads->motions || moves_shifts());
    motion_.is_slow = motion_.is_driven && is_slow(impact_loss);
    return motion_.is_slow ? std::min(worst, 0.1) : worst;
  }

 private:
  /// In the norm of the mass.
  double size(const Vector& values) const {
    return std::sqrt(std::max(0.0, masses_.product(*to_.iterate.configuration, values, values)));
  }

  /// Moves the trend on, and judges how far the time step ended from where the last two foretold.
  double follow_path() {
    const DynamicState::Trend& last = before_.trend;
    DynamicState::Trend& trend = motion_.trend = last;
    trend.velocities = travel_between(system_.setup().solid, *from_.iterate.configuration,
                                      *to_.iterate.configuration);
    for (double& value : trend.velocities) value /= duration_;
    Vector change = trend.velocities;
    add(change, -1, last.velocities);
    trend.accelerations = change;
    for (double& value : trend.accelerations) value /= interval_;
    trend.duration = duration_;

    // Its first time steps are tiny against the step's travel, but never against their own. The
    // very first has no acceleration to go by.
    Vector travel = to_.iterate.configuration->displacement;
    add(travel, -1, last.origin);
    trend.peak_travel = std::max(last.peak_travel, size(travel));
    travel_ = std::max(trend.peak_travel, 1e-9 * whole_length_);
    const double growth =
        std::pow(time_step_.step->duration / clock_.step_time, last.duration > 0 ? 1 : 2);
    const double scale =
        std::clamp(trend.peak_travel * growth, 1e-9 * whole_length_, whole_length_);

    // A vibration of many hundred periods in the step is left to the other estimates.
    const double speed = size(change);
    acceleration_ = speed / interval_;
    const double frequency = speed > 0 ? strain_change_ / speed : 0;
    add(change, -interval_, last.accelerations);
    miss_ = duration_ * size(change);
    const double miss = miss_ / (1 + std::pow(frequency * time_step_.step->duration / 1500, 4));
    return std::min(std::sqrt(miss / (allowed_miss * scale)),
                    std::pow(most_time_steps * duration_ / time_step_.step->duration / 2, 2));
  }

  double impact_error(double loss) {
    // The springs' energy, and for a rigid body that which its outer cells would have.
    double in_interfaces = 0;
    for (int point = 0; point < count(system_.points()); ++point) {
      const Vec3& traction = to_.iterate.tractions[point];
      in_interfaces += system_.problem().areas[point] * dot(traction, traction) /
                       (2 * system_.points()[point].stiffness);
    }
    comm_.sum_each(in_interfaces);
    double& peak = motion_.trend.peak_energy;
    peak = std::max({peak, motion_.kinetic + to_.forces->stored, in_interfaces});
    const double allowed = peak * (1e-4 + 5e-3 * duration_ / time_step_.step->duration);
    // What the cells at the surface lose in an impact does not shrink with the time step.
    return allowed > 0 ? std::min(loss / allowed, std::pow(duration_ / masses_.transit_time(), 2))
                       : 0;
  }

  bool moves_shifts() const {
    return !std::equal(to_.loads->shifts.begin(), to_.loads->shifts.end(),
                       from_.loads->shifts.begin(), from_.loads->shifts.end(),
                       [](const Vec3& a, const Vec3& b) { return norm(a - b) == 0; });
  }

  /// The work of a force may be that of a jump, and that of the contacts may be a sudden slip.
  bool is_slow(double impact_loss) const {
    const NodalForces& forces = *to_.forces;
    double of_loads = duration_ * dot(forces.applied, motion_.trend.velocities);
    double of_contacts = duration_ * dot(forces.contact, motion_.trend.velocities);
    comm_.sum_each(of_loads, of_contacts);
    const double gain = forces.stored - from_.forces->stored + forces.dissipated;
    const double shaking = std::abs(motion_.kinetic - before_.kinetic) + turned_ + impact_loss;
    return gain > least_slowness * (shaking + std::abs(of_loads)) &&
           gain > 2 * std::abs(of_contacts) && gain > least_growth * motion_.trend.peak_energy;
  }

  void count_reversals() {
    speed_ = size(motion_.trend.velocities);
    in_cells_ = distance(comm_, {}, motion_.strain_rates);
    double in_springs = 0;
    for (int point = 0; point < count(system_.points()); ++point) {
      const ConstraintPoint& about = system_.points()[point];
      if (!about.is_spring) continue;
      const double rate = (to_.iterate.jumps[point][0] - from_.iterate.jumps[point][0]) / duration_;
      in_springs += about.area * about.stiffness * rate * rate;
    }
    stiffness_ = in_cells_ * in_cells_ + comm_.sum(in_springs);
    Vector change = motion_.velocities;
    add(change, -1, before_.velocities);
    turned_ = std::pow(size(change), 2) / 2;
    Vibration& vibration = motion_.vibration;
    const double peak = motion_.trend.peak_energy;
    vibration.unresolved =
        peak > 0 ? (turned_ + stiffness_ * duration_ * duration_ / 2) / (4 * peak) : 0;

    // A time step that turns the velocities round would make the reversals of an alias.
    if (turned_ > std::max({vibration.counters[0].recent_peak(), before_.kinetic, motion_.kinetic}))
      vibration.counters = {};
    for (int i = 0; i < count(vibration.counters); ++i) {
      const double energy =
          i == 0 ? motion_.kinetic : std::pow(motion_.momentum[i - 1], 2) / (2 * masses_.total());
      const double share = motion_.kinetic > 0 ? energy / motion_.kinetic : 0;
      vibration.counters[i].record(clock_.time, energy,
                                   (i == 0 ? 1 : share) * (to_.works.damping + to_.works.material));
    }
  }

  double load_frequency() const {
    return 2 * pi * time_step_.load_periods / time_step_.step->duration;
  }

  /// The highest frequency that is followed.
  double fastest() const {
    return std::max(2 * pi * motion_.vibration.most_periods() / time_step_.step->duration,
                    2 * load_frequency());
  }

  /// Waves that ring in bodies that touch get time steps no finer than their cells, which err as
  /// much, or where that is cheap a part of that. A load that drives them lifts this floor.
  double limited(double error, double frequency) const {
    if (!motion_.vibration.has_touched || in_cells_ == 0 || frequency < 2 * load_frequency())
      return error;
    const double transit = std::min(1.0, in_cells_ / (speed_ * frequency)) * masses_.transit_time();
    const double floor =
        std::clamp(time_step_.step->duration / (2 * most_time_steps), transit / 4, transit);
    return std::min(error, std::pow(duration_ / floor, 2));
  }

  /// Rayleigh's quotient of the travel gives a vibration's frequency, however long the time step.
  double coarse_error() const {
    const double frequency = std::sqrt(stiffness_) / speed_;
    if (!(frequency < fastest())) return 0;
    return limited(std::min(std::pow(miss_ / (allowed_coarse_miss * travel_), 2.0 / 3),
                            std::pow(4 * fastest() * duration_, 2)),
                   frequency);
  }

  /// A vibration that rides on a slower motion reverses no energy, but it makes the acceleration.
  double riding_vibration_error() const {
    if (motion_.vibration.has_touched || acceleration_ == 0 || before_.trend.duration == 0)
      return 0;
    double in_springs = 0;
    const std::vector<Vec3> ways = jumps_by(system_.setup().solid, count(system_.points()),
                                            to_.forces->force_map, motion_.trend.accelerations);
    for (int point = 0; point < count(ways); ++point) {
      const ConstraintPoint& about = system_.points()[point];
      if (about.is_spring)
        in_springs += about.stiffness * ways[point][0] * ways[point][0] / about.area;
    }
    const double curvature = std::pow(strain_change_ / interval_, 2) + comm_.sum(in_springs);
    const double frequency = std::sqrt(curvature) / acceleration_;
    if (!(frequency < fastest())) return 0;
    return riding_error(time_step_, clock_, frequency, acceleration_ / travel_,
                        miss_ / (std::pow(duration_, 3) * travel_));
  }

  /// For the phase of the vibrations whose reversals are counted. It sets the spacing of the rows.
  double counted_error() {
    Vibration& vibration = motion_.vibration;
    vibration.row_spacing = 0;
    double error = 0;
    for (const ReversalCounter& counter : vibration.counters) {
      const double frequency = counter.frequency();
      if (frequency == 0 || frequency > fastest() ||
          counter.swing() < least_swing * motion_.kinetic)
        continue;
      const double amplitude = std::max(std::sqrt(counter.swing() / motion_.trend.peak_energy),
                                        2 * std::sqrt(2 * counter.swing()) / (frequency * travel_));
      if (amplitude < least_amplitude) continue;
      const double of_phase =
          std::min(1.0, amplitude) *
          phase_error(counter, duration_, time_step_.step->duration - clock_.step_time);
      error = std::max(error, limited(of_phase, frequency));
      // The rows of a contact must sum to its impulse.
      const double spacing = std::min(2 * pi / (rows_per_period * frequency),
                                      time_step_.step->duration / most_time_steps);
      if (!vibration.has_touched && (vibration.row_spacing == 0 || spacing < vibration.row_spacing))
        vibration.row_spacing = spacing;
    }
    return error;
  }

  const System& system_;
  Comm comm_;
  const Masses& masses_;
  const State& from_;
  const State& to_;
  const DynamicState& before_;
  DynamicState& motion_;
  const TimeStep& time_step_;
  const Clock& clock_;
  double duration_;
  double interval_;  ///< between the middles of this time step and the last

  // In the norms of the mass and of the cells' stiffness.
  double whole_length_;
  double strain_change_;
  double travel_ = 0;
  double speed_ = 0;
  double acceleration_ = 0;
  double miss_ = 0;
  double turned_ = 0;     ///< the kinetic energy of the change of the velocities
  double in_cells_ = 0;   ///< the strain rate
  double stiffness_ = 0;  ///< its square, and that of the springs
};

}  // namespace

double time_error(const System& system, const State& from, const State& to, double impact_loss,
                  DynamicState& motion) {
  return Estimator(system, from, to, motion).error(impact_loss);
}

}  // namespace stickslip
