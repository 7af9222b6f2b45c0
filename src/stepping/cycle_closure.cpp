#include "stickslip/stepping/cycle_closure.h"

#include <algorithm>
#include <utility>

#include "stickslip/checkpoint/layout.h"

namespace stickslip {
namespace {

/// The part of the slip in a cycle, or of a state variable, that all later cycles may lose.
constexpr double allowed_loss = 1e-3;
/// Below this part, a change is the solver's own error.
constexpr double noise = 1e-8;
/// Wear moves the points by up to so many times its depth, and that may be this part of their slip.
constexpr double drift_per_depth = 10;
constexpr double most_wear_drift = 0.05;
/// A drift that falls by this factor in a cycle is that of a shakedown.
constexpr double fading = 0.9;

/// Wear keeps moving the stress, and so the edge of a plastic zone. A jump follows that by itself,
/// and is allowed if the plastic work is below this part of the friction's.
constexpr double least_plastic_work = 1e-4;

/// A sliding point's jump sums the errors of its way, so its drift is read from the nodes.
std::vector<Vec3> places_of(const Setup& setup, const State& state) {
  std::vector<Vec3> places;
  if (!setup.input.finite) return places;
  for (const std::array<Region, 2>& sides : setup.model.contacts) {
    for (const Region& side : sides) {
      for (const int node : side.nodes)
        places.push_back(state.iterate.configuration->local.nodes[node]);
    }
  }
  return places;
}

/// The L2 norm of each state variable, of the materials and then of the contacts.
Vector state_sizes(const Setup& setup, const State& state) {
  Vector squares;
  const auto add_squares = [&](const History& history, int points) {
    int first = 0;
    for (const StateVariable& variable : history.variables()) {
      double& square = squares.emplace_back();
      for (int point = 0; point < points; ++point) {
        for (int i = 0; i < variable.size; ++i) square += std::pow(history.at(point)[first + i], 2);
      }
      first += variable.size;
    }
  };
  int points = 0;
  for (int cell = 0; cell < setup.model.owned_cells; ++cell)
    points += count(reference_element(setup.model.cells.shapes[cell]).rule);
  if (state.material) add_squares(*state.material, points);
  add_squares(state.interface, state.interface.points());
  setup.comm.sum(squares);
  for (double& square : squares) square = std::sqrt(square);
  return squares;
}

}  // namespace

void CycleClosure::begin(const Setup& setup, const CommittedState& committed) {
  jumps_ = committed.state().iterate.jumps;
  jumps_.resize(setup.contact_points());
  places_ = places_of(setup, committed.state());
  state_sizes_ = state_sizes(setup, committed.state());
  plastic_work_ = committed.balance().energies.material;
  friction_work_ = committed.balance().energies.friction;
}

std::string CycleClosure::review(const Setup& setup, const CommittedState& committed,
                                 const CycleSums& rate, double left, double worn) {
  const Iterate& iterate = committed.state().iterate;
  double drift = 0;
  double slip = 0;
  double motion = iterate.magnitude + iterate.extent;
  for (int point = 0; point < count(jumps_); ++point) {
    if (committed.balance().points[point].status == ContactStatus::open &&
        rate.at(point, CycleSums::slip) == 0)
      continue;
    if (!setup.input.finite)
      drift = std::max(drift, shear_of(iterate.jumps[point] - jumps_[point]));
    slip = std::max(slip, rate.at(point, CycleSums::travel));
    motion = std::max(motion, norm(iterate.jumps[point]));
  }
  const std::vector<Vec3> places = places_of(setup, committed.state());
  for (int k = 0; k < count(places_); ++k) drift = std::max(drift, norm(places[k] - places_[k]));
  setup.comm.max_each(drift, slip, motion);
  const bool fades = drift < fading * std::exchange(drift_, drift);
  if (drift > std::max({noise * motion, allowed_loss * slip / (fades ? 1 : left),
                        std::min(drift_per_depth * worn, most_wear_drift * slip)}))
    return "a contact slips further with each cycle";

  const Vector sizes = state_sizes(setup, committed.state());
  const Energies& energies = committed.balance().energies;
  const bool follows_wear =
      worn > 0 &&
      energies.material - plastic_work_ < least_plastic_work * (energies.friction - friction_work_);
  const int laws = count(committed.state().interface.variables());
  for (int i = follows_wear ? count(sizes) - laws : 0; i < count(sizes); ++i) {
    if (sizes.size() != state_sizes_.size() ||
        std::abs(sizes[i] - state_sizes_[i]) > std::max(noise, allowed_loss / left) * sizes[i])
      return "the state of a material or a friction law changes with each cycle";
  }
  return "";
}

void CycleClosure::serialize(const Archive& archive, const Setup& setup) {
  jumps_.resize(setup.contact_points());
  archive.spread(StableOrder(setup.comm, setup.owned_points)).serialize("jumps", jumps_);
  archive.serialize("places state_sizes drift plastic_work friction_work", places_, state_sizes_,
                    drift_, plastic_work_, friction_work_);
}

int periodic_cycles(const Case& input, const Schedule& schedule, int first, int steps, int most) {
  constexpr std::array fractions{0.13, 0.38, 0.62, 0.87, 1.0};
  const ControlSampler& sampler = schedule.sampler();
  std::vector<const Control*> controls(sampler.controls());
  for (int c = 0; c < count(controls); ++c) controls[c] = &schedule.given(c);
  double period = 0;
  for (int pass = first; pass < first + steps; ++pass)
    period += input.steps[input.passes[pass].step].duration;
  double start = schedule.clock_at(1).time - period;
  for (int pass = first; pass < first + steps; ++pass) {
    const StepInput& step = input.steps[input.passes[pass].step];
    for (const auto& [control, change] : step.changes) controls[control] = &change;
    for (const Control* control : controls) {
      const Field& field = control->value;
      if (!field.uses_total_time()) continue;
      if (field.uses_position()) return 0;
      const auto value = [&](int cycle, int k) {
        return field({}, {start + cycle * period + fractions[k] * step.duration,
                          fractions[k] * step.duration});
      };
      Vector known;
      for (int k = 0; k < count(fractions); ++k) known.push_back(value(0, k));
      const double allowed = 1e-6 * largest(known);
      for (int cycle = 1; cycle <= most; ++cycle) {
        for (int k = 0; k < count(fractions); ++k) {
          if (std::abs(value(cycle, k) - known[k]) > allowed) most = cycle - 1;
        }
      }
    }
    start += step.duration;
  }
  return most;
}

}  // namespace stickslip
