#include "stickslip/loading/schedule.h"

#include <algorithm>

namespace stickslip {
namespace {

using Mode = Control::Mode;
using Role = ControlTarget::Role;

/// An empty vector stands for zeros. The end holds even if the start is not known yet.
Vector between(const Vector& start, const Vector& end, double blend) {
  if (start == end || (blend == 1 && end.size() >= start.size())) return end;
  Vector result(std::max(start.size(), end.size()));
  add(result, 1 - blend, start);
  add(result, blend, end);
  return result;
}

constexpr double golden_section = 0.381966;  // no periodic load is in step with it

}  // namespace

std::vector<bool> prescribed_in(const Case& input, int pass, std::vector<bool> before) {
  if (pass == 0) {
    before.resize(input.controls.size());
    std::transform(input.controls.begin(), input.controls.end(), before.begin(), is_prescribed);
  }
  for (const auto& [control, change] : input.steps[input.passes[pass].step].changes)
    before[control] = is_prescribed(change);
  return before;
}

Schedule::Schedule(const Solid& solid,
                   const std::vector<std::vector<DirichletConstraint>>& dirichlet,
                   const std::vector<Interface>& interfaces, const Fluid* fluid)
    : solid_(solid), sampler_(solid, dirichlet, interfaces, fluid), ramps_(sampler_.controls()) {
  for (int control = 0; control < count(ramps_); ++control)
    ramps_[control].control = solid.input().controls[control];
}

ControlValues Schedule::begin(int pass, ControlValues present, const Handover& handover) {
  const Case& input = solid_.input();
  const StepInput& step = input.steps[input.passes[pass].step];
  pass_ = pass;
  start_time_ = present.clock.time;
  duration_ = step.duration;
  for (int control = 0; control < count(ramps_); ++control) {
    const ControlTarget& target = sampler_.target(control);
    Ramp& ramp = ramps_[control];
    const auto change = step.changes.find(control);
    const bool changed = change != step.changes.end();
    if (changed && pass > 0 && is_prescribed(change->second) != is_prescribed(ramp.control)) {
      present.values[control] = handover(control);
      if (target.role == Role::pore && change->second.mode == Mode::free)
        present.values[control] = {0};
      present.nominal[control] = sampler_.typical(present.values[control]);
    }
    if (changed) ramp.control = change->second;
    ramp.end = ramp.start = present.values[control];
    ramp.nominal_end = ramp.nominal_start = present.nominal[control];
    ramp.range = 0;
    if (ramp.uses_time()) {
      for (int k = 1; k <= 13; ++k)
        ramp.range =
            std::max(ramp.range, largest(sample(control, std::fmod(k * golden_section, 1.0))));
      ramp.range = solid_.comm().max(ramp.range);
    } else if ((changed || pass == 0) && ramp.control.mode != Mode::hold) {
      ramp.end = sampler_.sample(control, ramp.control, {});
      ramp.nominal_end = ramp.control.mode == Mode::free || ramp.control.value.uses_position()
                             ? 0
                             : ramp.control.value();
      if (target.role == Role::pore_pressure && ramp.control.mode == Mode::free)
        ramp.nominal_end = ramp.nominal_start;
      if (target.is_property()) ramp.start = ramp.end;
    }
  }
  return present;
}

ControlValues Schedule::opening() const {
  ControlValues controls{{start_time_, 0}, {}, {}};
  for (const Ramp& ramp : ramps_) {
    controls.values.push_back(ramp.start);
    controls.nominal.push_back(ramp.nominal_start);
  }
  return controls;
}

void Schedule::skip_to(int pass) {
  const Case& input = solid_.input();
  for (int earlier = 0; earlier <= pass; ++earlier) {
    for (const auto& [control, change] : input.steps[input.passes[earlier].step].changes)
      ramps_[control].control = change;
  }
  pass_ = pass;
}

Vector Schedule::sample(int control, double fraction) const {
  return sampler_.sample(control, given(control), clock_at(fraction));
}

Clock Schedule::clock_at(double fraction) const {
  return {start_time_ + fraction * duration_, fraction * duration_};
}

ControlValues Schedule::at(double fraction, double blend) const {
  ControlValues controls{clock_at(fraction), ValuesByControl(ramps_.size()), Vector(ramps_.size())};
  for (int control = 0; control < count(ramps_); ++control) {
    const Ramp& ramp = ramps_[control];
    controls.values[control] =
        ramp.uses_time() ? sample(control, fraction) : between(ramp.start, ramp.end, blend);
    const bool uniform = !ramp.control.value.uses_position();
    controls.nominal[control] = ramp.uses_time() && uniform
                                    ? ramp.control.value({}, controls.clock)
                                    : (1 - blend) * ramp.nominal_start + blend * ramp.nominal_end;
  }
  return controls;
}

bool Schedule::uses_time() const {
  return std::any_of(ramps_.begin(), ramps_.end(),
                     [](const Ramp& ramp) { return ramp.uses_time(); });
}

bool Schedule::is_idle() const {
  const std::vector<Pass>& passes = solid_.input().passes;
  if (pass_ > 0 && passes[pass_].inactive != passes[pass_ - 1].inactive) return false;
  const bool idle = std::all_of(ramps_.begin(), ramps_.end(),
                                [](const Ramp& ramp) { return ramp.start == ramp.end; });
  return !uses_time() && solid_.comm().min(idle ? 1 : 0) > 0;
}

double Schedule::bend(double from, double to) const {
  double most = 0;
  for (int control = 0; control < count(ramps_); ++control) {
    if (ramps_[control].range == 0) continue;
    const Vector line = between(sample(control, from), sample(control, to), golden_section);
    Vector miss = sample(control, from + golden_section * (to - from));
    miss.resize(std::max(miss.size(), line.size()));
    add(miss, -1, line);
    most = std::max(most, largest(miss) / ramps_[control].range);
  }
  return solid_.comm().max(most);
}

std::vector<std::pair<std::string, double>> Schedule::changing(
    const ControlValues& controls) const {
  std::vector<std::pair<std::string, double>> values;
  for (int control = 0; control < count(ramps_); ++control) {
    const Ramp& ramp = ramps_[control];
    const bool is_number = ramp.control.mode != Mode::free && !ramp.control.value.uses_position();
    if (!is_number || (!ramp.uses_time() && ramp.nominal_start == ramp.nominal_end)) continue;
    const ControlTarget& target = sampler_.target(control);
    values.emplace_back(target.key(ramp.control), target.is_property() && !ramp.uses_time()
                                                      ? ramp.nominal_end
                                                      : controls.nominal[control]);
  }
  return values;
}

Vector Schedule::forces(const ControlValues& controls, const std::vector<bool>& prescribed) const {
  Vector result(solid_.own_unknowns());
  for (int control = 0; control < count(ramps_); ++control) {
    const ControlTarget& target = sampler_.target(control);
    const Vector& values = controls.values[control];
    if (prescribed[control]) continue;
    if (target.nodal) target.nodal->add_to(result, target.factor(values), target.pattern(values));
    if (target.role == Role::scalar) solid_.add_at_scalar(result, target.table, values[0]);
    const std::vector<DirichletConstraint>& dirichlet = sampler_.dirichlet(control);
    for (int i = 0; i < count(dirichlet); ++i)
      solid_.add_at_node(result, dirichlet[i].node, values[i] * dirichlet[i].direction);
  }
  return result;
}

Vector Schedule::resultants(const ControlValues& controls) const {
  Vector sums(3 * solid_.input().loads.size());
  for (int control = 0; control < count(ramps_); ++control) {
    const ControlTarget& target = sampler_.target(control);
    if (!target.nodal) continue;
    const Vector& values = controls.values[control];
    const Vec3 sum = target.factor(values) * target.nodal->resultant(target.pattern(values));
    for (int d = 0; d < 3; ++d) sums[3 * target.table + d] += sum[d];
  }
  solid_.comm().sum(sums);
  return sums;
}

bool Schedule::depends_on_kinematics(int control) const {
  const ControlTarget& target = sampler_.target(control);
  return target.role == Role::follower || target.is_by_point();
}

// Such controls never take over a motion or a reaction, so the steps alone give their ramps.
void Schedule::take_over(const Schedule& other, int pass) {
  ControlValues values = at_rest();
  const Case& input = solid_.input();
  std::vector<int> last_passes(input.steps.size());  // only those leave their changes
  for (int earlier = 0; earlier < pass; ++earlier)
    last_passes[input.passes[earlier].step] = earlier;
  for (int earlier = 0; earlier <= pass; ++earlier) {
    const int step = input.passes[earlier].step;
    if (earlier > 0 && earlier < last_passes[step]) {
      values.clock.time += input.steps[step].duration;
      continue;
    }
    begin(earlier, values, [&](int control) { return values.values[control]; });
    values = at(1, 1);
  }
  start_time_ = other.start_time_;
  for (int control = 0; control < count(ramps_); ++control) {
    if (!depends_on_kinematics(control)) ramps_[control] = other.ramps_[control];
  }
}

void Schedule::carry_over(int contact, const std::vector<int>& sources,
                          const std::vector<bool>& is_same, ControlValues& present) {
  for (int control = 0; control < count(ramps_); ++control) {
    const ControlTarget& target = sampler_.target(control);
    Ramp& ramp = ramps_[control];
    if (!target.is_by_point() || target.table != contact) continue;
    const Vector fresh = sampler_.sample(control, ramp.control, present.clock);
    // A pore pressure may be on its ramp, which a new point joins at the nominal value.
    const auto carry = [&](Vector& values, double nominal) {
      const bool is_ramped = target.role == Role::pore_pressure && !ramp.uses_time();
      const bool has_values = solid_.comm().any(!values.empty());
      if (fresh.empty() && (!has_values || !is_ramped)) return values.clear();
      Vector carried(sources.size());
      for (int p = 0; p < count(sources); ++p) {
        const bool goes_on =
            sources[p] >= 0 && (is_ramped || (target.role == Role::gap && is_same[p]));
        carried[p] = !goes_on         ? (is_ramped ? nominal : fresh[p])
                     : values.empty() ? 0
                                      : values[sources[p]];
      }
      values = std::move(carried);
    };
    carry(ramp.start, ramp.nominal_start);
    carry(present.values[control], present.nominal[control]);
    ramp.end = ramp.uses_time() ? ramp.start : fresh;
  }
}

}  // namespace stickslip
