#include "stickslip/stepping/cycle_jumps.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "stickslip/core/archive.h"
#include "wearing_procedure.h"

namespace stickslip {
namespace {

/// The part of all wear by which a jump of first order would err. That of ours is a small part of
/// it.
constexpr double tolerance = 4e-3;
/// A jump is made again if it finds its rate to change this many times as fast as is allowed.
constexpr double most_surprise = 2;
/// The part of the rate that a jump may fail to foresee. Wear that fades counts against
/// `least_rate` of its mean so far.
constexpr double allowed_defect = 0.05;
constexpr double least_rate = 0.3;
/// See WornShape::strides.
constexpr double most_strides = 1.5;
/// After so many cycles that do not close, a long repeat says why.
constexpr int patience = 200;

const Repeat* repeat_with_cycle_at(const Case& input, int pass) {
  for (const Repeat& repeat : input.jumping_repeats) {
    const int passes = pass - repeat.first_pass;
    if (passes >= 0 && passes % repeat.steps == 0 && passes / repeat.steps < repeat.times)
      return &repeat;
  }
  return nullptr;
}

int cycles_left(const Repeat& repeat, int pass) {
  return repeat.times - (pass - repeat.first_pass) / repeat.steps;
}

/// Up to the next one that the output or the report shows.
int cycles_to_wanted(const Case& input, const Repeat& repeat, int pass) {
  // A cycle that fatigue judges may start within the last but one.
  int room = cycles_left(repeat, pass) - (input.fatigues.empty() ? 1 : 2);
  for (int next = pass; next < pass + repeat.steps; ++next) {
    const int cycle = input.passes[next].cycle;
    const int stride = static_cast<int>(
        std::count_if(&input.passes[pass], &input.passes[pass] + repeat.steps,
                      [&](const Pass& other) { return other.step == input.passes[next].step; }));
    int wanted = 1;
    while (wanted < cycle) wanted *= 10;
    const std::vector<int>& listed = input.output.cycles;
    if (const auto found = std::lower_bound(listed.begin(), listed.end(), cycle);
        found != listed.end())
      wanted = std::min(wanted, *found);
    room = std::min(room, (wanted - cycle) / stride);
  }
  return std::max(room, 0);
}

Vector pressures_of(const Setup& setup, const State& state) {
  Vector pressures(setup.contact_points());
  for (int point = 0; point < count(pressures); ++point)
    pressures[point] = state.iterate.tractions[point][0];
  return pressures;
}

}  // namespace

CycleJumps::Landing CycleJumps::after(const StepProgress& progress, bool may_jump) {
  const Setup& setup = context_.setup;
  const CommittedState& committed = context_.committed;
  Landing landing{progress.pass + 1};
  const Repeat* repeat = repeat_with_cycle_at(setup.input, landing.pass);
  if (repeat == nullptr || setup.input.revision == Revision::first) return landing;

  const Timed timed(context_.setup.timings, "newton");
  if (landing.pass == repeat->first_pass || start_pass_ != landing.pass - repeat->steps) {
    measured_ = cycles_ = 0;
  } else {
    const double jumped = cycles_ > 0 ? cycles_ * mean_.greatest_depth(setup) : 0;
    measure(CycleSums::of(setup, committed.balance()));
    const int left = cycles_left(*repeat, landing.pass);
    const std::string reason =
        closure_.review(setup, committed, rate_, left, jumped + rate_.greatest_depth(setup));
    refused_ = reason.empty() ? 0 : refused_ + 1;
    if (refused_ == patience && left > 10 * patience) {
      landing.warnings.push_back(
          fmt::format("every cycle of step \"{}\" is being computed, since {}. There are {} more.",
                      progress.step.name, reason, left));
    }
    int cycles =
        reason.empty() && may_jump && measured_ > 1 ? choose_cycles(*repeat, landing.pass) : 0;
    while (cycles > 0 && !try_jump(progress, *repeat, cycles, landing.iterations))
      size_ = cycles /= 3;
    for (int pass = landing.pass; pass < landing.pass + repeat->steps; ++pass)
      skipped_[setup.input.passes[pass].step] += cycles;
    landing.pass += cycles * repeat->steps;
  }
  return landing;
}

void CycleJumps::open(int pass) {
  const Setup& setup = context_.setup;
  if (repeat_with_cycle_at(setup.input, pass) == nullptr) return;
  start_pass_ = pass;
  start_ = CycleSums::of(setup, context_.committed.balance());
  closure_.begin(setup, context_.committed);
}

void CycleJumps::measure(const CycleSums& now) {
  const Setup& setup = context_.setup;
  const CycleSums last = std::exchange(rate_, now - start_);
  start_ = now;
  lag_ += 1;
  if (++measured_ == 1) debt_ = 0 * rate_;
  if (measured_ <= 2) {
    mean_ = rate_;
    lag_ = 0;
    size_ = 1;
    if (measured_ == 1) return;
  }
  if (cycles_ > 0) {
    const CycleSums defect = rate_ - expected_;
    debt_ = debt_ + weight_ * defect;
    mean_ = mean_ + weight_ / cycles_ * defect;
    const int cycle = setup.input.passes[start_pass_].cycle;
    const double allowed =
        allowed_defect * (rate_.size(setup) + least_rate * now.size(setup) / cycle);
    const double miss = defect.size(setup);
    size_ = std::min(std::max(size_, 2.0 * cycles_ + 1),
                     miss > 0 ? cycles_ * std::max(0.25, allowed / miss) : HUGE_VAL);
  }
  size_ = std::min({std::max(size_, 1.0), cycles_in_shape(),
                    accurate_cycles((rate_ - last).size(setup) / (cycles_ + 1))});
  cycles_ = 0;
}

double CycleJumps::accurate_cycles(double change) const {
  const double rate = tolerance * rate_.size(context_.setup);
  const double sum = tolerance * start_.size(context_.setup);
  return change > 0 ? (rate + std::sqrt(rate * rate + 2 * change * sum)) / change : HUGE_VAL;
}

double CycleJumps::cycles_in_shape() const {
  const Setup& setup = context_.setup;
  if (!setup.input.has_wear()) return HUGE_VAL;
  EnergyBalance ahead = context_.committed.balance();
  rate_.add_to(setup, ahead);
  Vector track = whole_track(setup, ahead);
  add(track, -1, whole_track(setup, context_.committed.balance()));
  return most_strides / shape_.strides(track);
}

// There are four sizes in an octave, so that rounding does not move the jumps.
int CycleJumps::choose_cycles(const Repeat& repeat, int pass) const {
  if (size_ < 1) return 0;
  const Case& input = context_.setup.input;
  const int room = cycles_to_wanted(input, repeat, pass);
  const double size = std::floor(std::exp2(std::floor(4 * std::log2(size_) + 0.01) / 4));
  const int cycles = room <= size_ + 0.5 ? room : static_cast<int>(std::min(size, room / 2.0));
  return std::max(
      0, periodic_cycles(input, context_.loads.schedule(), pass, repeat.steps, cycles + 1) - 1);
}

// Those that slip go on the same way, or friction would hold back a pin that sinks into its bush.
// Those that bear in other parts of the cycle stay closed and may pull, or the trailing edge of a
// punch that tilts would wear by an explicit rule.
std::optional<Vector> CycleJumps::pressures_in_cycle(const StepProgress& progress, LoadState loads,
                                                     int cycles, const CycleSums& slopes,
                                                     const CycleSums& intercept,
                                                     int& iterations) const {
  const Setup& setup = context_.setup;
  const Iterate& from = context_.committed.state().iterate;
  Vector worn = loads.worn;
  bool is_needed = false;
  for (int point = 0; point < count(worn); ++point) {
    const double slip = rate_.at(point, CycleSums::slip);
    const ContactStatus status = context_.committed.balance().points[point].status;
    const bool is_open = status == ContactStatus::open;
    const bool wears = slip > 0 && slopes.depth(point) > 0;
    loads.may_pull.push_back(wears && (is_open || intercept.depth(point) > rate_.depth(point) / 2));
    if (!wears) continue;
    is_needed = true;
    if (is_open) worn[point] -= from.jumps[point][0];
    const Vec3 shear{0, from.tractions[point][1], from.tractions[point][2]};
    if (status != ContactStatus::slip || norm(shear) == 0) continue;
    for (Vec3* jump : {&loads.shifts[point], &loads.load.offsets[point]})
      *jump -= std::min(cycles * slip, setup.point(point).size) * normalized(shear);
  }
  if (!setup.comm.any(is_needed)) return {};
  loads.set_worn(worn);
  const Attempt attempt =
      HeldIncrement(context_, progress, std::make_shared<LoadState>(std::move(loads)))
          .try_briefly()
          .attempt;
  iterations += attempt.iterations;
  if (attempt.verdict != Verdict::converged) return {};
  Vector pressures(worn.size());
  for (int point = 0; point < count(worn); ++point) {
    const double least =
        slopes.depth(point) > 0 ? -intercept.depth(point) / slopes.depth(point) : 0;
    pressures[point] = std::max(attempt.iterate.tractions[point][0], std::min(least, 0.0));
  }
  return pressures;
}

bool CycleJumps::try_jump(const StepProgress& progress, const Repeat& repeat, int cycles,
                          int& iterations) {
  const Setup& setup = context_.setup;
  CommittedState& committed = context_.committed;
  const State& from = committed.state();
  // The mean rate of the jump lies between that of the last one and that of the cycle after it.
  const double half = (cycles + 1) / 2.0;
  const double weight = cycles * (1 - half / (2 * half + lag_));
  // A short jump is too stiff to smooth the debt of a long one.
  const CycleSums repaid = std::min(1.0, weight / std::max(weight_, 1.0)) * debt_;
  const CycleSums slopes = rate_.by_pressure(setup, from);
  const CycleSums intercept = rate_ - slopes.times(setup, from, pressures_of(setup, from));
  const CycleSums known = (cycles - weight) * mean_ + weight * intercept + repaid;

  const auto loads = std::make_shared<LoadState>(*from.loads);
  for (int pass = progress.pass + 1; pass <= progress.pass + repeat.steps; ++pass)
    loads->controls.clock.time +=
        cycles * setup.input.steps[setup.input.passes[pass].step].duration;
  const auto wear_by = [&](const CycleSums& sums) {
    EnergyBalance ahead = committed.balance();
    sums.add_to(setup, ahead);
    loads->set_worn(worn_gaps(setup, from, ahead));
  };
  std::optional<Vector> pressures;
  if (setup.input.has_wear()) {
    wear_by(known);
    for (int point = 0; point < setup.contact_points(); ++point)
      loads->wear_compliances.push_back(weight * slopes.depth(point));
    pressures = pressures_in_cycle(progress, *loads, cycles, slopes, intercept, iterations);
  }
  if (pressures) {
    wear_by(known + weight * slopes.times(setup, from, *pressures));
    loads->wear_compliances.clear();
  }
  HeldIncrement jump(context_, progress, loads);
  Trial trial = jump.try_briefly();
  iterations += trial.attempt.iterations;
  if (trial.attempt.verdict != Verdict::converged) return false;
  State state = jump.settle(trial);
  const CycleSums gain = slopes.times(setup, from, pressures.value_or(pressures_of(setup, state)));
  const CycleSums expected = intercept + gain;
  if (state.geometric_excess > 1 ||
      cycles > most_surprise * accurate_cycles((expected - rate_).size(setup) / (cycles + 1)))
    return false;

  EnergyBalance balance = jump.account(trial, state);
  const CycleSums added = known + weight * gain;
  added.add_to(setup, balance);
  committed.commit(std::move(state), std::move(balance));
  committed.forget_earlier();
  mean_ = 1.0 / cycles * (added - repaid);
  lag_ = half - 1;
  debt_ = debt_ - repaid;
  cycles_ = cycles;
  weight_ = weight;
  expected_ = expected;
  return true;
}

void CycleJumps::serialize(const Archive& archive) {
  const std::size_t steps = skipped_.size();
  archive.serialize("skipped start_pass measured refused size lag cycles weight", skipped_,
                    start_pass_, measured_, refused_, size_, lag_, cycles_, weight_);
  skipped_.resize(steps);
  if (start_pass_ < 0) return;
  closure_.serialize(archive["closure"], context_.setup);
  for (const auto& [name, sums] : {std::pair("start", &start_),
                                   {"rate", &rate_},
                                   {"mean", &mean_},
                                   {"debt", &debt_},
                                   {"expected", &expected_}})
    sums->serialize(archive[name], context_.setup);
}

}  // namespace stickslip
