#include "stickslip/stepping/apertures.h"

#include <fmt/format.h>

#include <algorithm>

namespace stickslip {
namespace {

/// Of the resistance to the flow, or of the widths from one try to the next.
constexpr double steady_tolerance = 1e-6;
constexpr double transient_tolerance = 5e-3;

constexpr int most_steady_tries = 60;
constexpr int most_transient_tries = 12;
constexpr int remembered_tries = 6;
/// Widths that are too great give too little pressure, so the plain iteration overshoots.
constexpr double relaxation = 0.6;

Vector difference(Vector a, const Vector& b) {
  add(a, -1, b);
  return a;
}

}  // namespace

Vector Apertures::widths_of(const State& state) const {
  return law_.widths(setup_.interfaces, [&](int contact, int p) {
    const int point = setup_.first_points[contact] + p;
    return state.gap(point) / setup_.point(point).parting;
  });
}

void Apertures::begin(const StepInput& step, const State& state) {
  is_steady_ = step.kind == StepInput::Kind::statics;
  widths_ = widths_of(state);
  trend_.emplace(Comm::self(), law_.areas(), widths_, step.duration);
  tries_.clear();
}

void Apertures::start(const State& from, double duration) {
  const bool is_same = std::abs(duration - duration_) <= 0.1 * duration;
  duration_ = duration;
  if (is_same && !tries_.empty()) return;
  tries_.clear();
  before_ = widths_of(from);
  widths_ = trend_->extrapolate(before_, duration);
  for (int f = 0; f < count(widths_); ++f) widths_[f] = std::max(widths_[f], before_[f] / 2);
}

// The resistance changes by each face's change, weighted by the power that is spent there.
double Apertures::miss_of(const State& to) const {
  const Vector powers = law_.unit_powers(to.loads->pressures, to.loads->controls.nominal);
  double power = 0;
  double change = 0;
  for (int f = 0; f < count(powers); ++f) {
    power += powers[f] * std::pow(widths_[f], 3);
    change += powers[f] * std::abs(std::pow(found_[f], 3) - std::pow(widths_[f], 3));
  }
  const double miss = power > 0 ? change / power : 0;
  if (tries_.empty()) return miss;
  // Where the flow meets next to no resistance, the widths do not depend on those that it had.
  const double response = largest(difference(found_, tries_.back()[1]));
  const double cause = largest(difference(widths_, tries_.back()[0]));
  const double rest = largest(difference(found_, widths_));
  return is_steady_ || cause == 0 ? miss
                                  : std::min(miss, 10 * response / cause * rest / largest(found_));
}

Vector Apertures::accelerated() const {
  const int size = std::min(count(tries_), remembered_tries) - 1;
  const auto residual = [&](int back) {
    return difference(tries_.rbegin()[back][1], tries_.rbegin()[back][0]);
  };
  const auto relaxed = [&](int back) {
    Vector widths = tries_.rbegin()[back][0];
    add(widths, relaxation, residual(back));
    return widths;
  };
  Dense products(size, size);
  Vector weights(size);
  for (int i = 0; i < size; ++i) {
    const Vector change = difference(residual(0), residual(i + 1));
    weights[i] = dot(change, residual(0));
    for (int k = 0; k < size; ++k)
      products(i, k) =
          dot(change, difference(residual(0), residual(k + 1))) * (i == k ? 1 + 1e-8 : 1);
  }
  Vector widths = relaxed(0);
  if (size == 0 || !solve_in_place(products, weights.data())) return widths;
  for (int i = 0; i < size; ++i) add(widths, weights[i], difference(relaxed(i + 1), relaxed(0)));
  for (int f = 0; f < count(widths); ++f)
    widths[f] = std::max(widths[f], std::min(widths_[f], found_[f]) / 2);
  return widths;
}

bool Apertures::confirms(const State& to, const std::function<bool()>& cut) {
  found_ = widths_of(to);
  const bool has_settled = miss_of(to) <= (is_steady_ ? steady_tolerance : transient_tolerance);
  if (has_settled || count(tries_) == (is_steady_ ? most_steady_tries : most_transient_tries)) {
    tries_.clear();
    if (!has_settled && cut()) return false;
    if (!has_settled && !std::exchange(has_failed_, true))
      warnings_.push_back(
          fmt::format("at time {:.4g} the apertures and the flow through them did not settle, even "
                      "in the shortest "
                      "increment. The resistance to the flow is off by {:.2g} % there.",
                      to.loads->controls.clock.time, 100 * miss_of(to)));
    return true;
  }
  tries_.push_back({widths_, found_});
  widths_ = law_.bounded(accelerated());
  return false;
}

PressureTrend::Weights Apertures::weights() const {
  const Vector heading = trend_->extrapolate(before_, duration_);
  const Vector closed = law_.apertures();
  const double noise = 1e-9 * largest(before_);
  for (int f = 0; f < count(heading); ++f) {
    if (heading[f] < std::min(before_[f], closed[f]) - noise) return {duration_, 0};
  }
  return trend_->weights(duration_);
}

double Apertures::error() const {
  return trend_->error(before_, found_, duration_, 1e-4 * largest(found_));
}

void Apertures::commit() {
  trend_->record(before_, found_, duration_);
}

}  // namespace stickslip
