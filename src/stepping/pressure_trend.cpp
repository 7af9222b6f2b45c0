#include "stickslip/stepping/pressure_trend.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stickslip/checkpoint/layout.h"

namespace stickslip {
namespace {

/// The error that backward Euler would make in one time step, relative to the pressures' change.
constexpr double allowed_error = 1.5e-3;
/// So much of a sudden change may drain in the first time step after it.
constexpr double allowed_first_loss = 0.03;

}  // namespace

PressureTrend::PressureTrend(const Comm& comm, Vector weights, Vector start, double step_duration)
    : comm_(comm),
      weights_(std::move(weights)),
      start_(std::move(start)),
      step_duration_(step_duration) {
  const double total = comm.sum(std::accumulate(weights_.begin(), weights_.end(), 0.0));
  for (double& weight : weights_) weight = total > 0 ? weight / total : 0;
  is_empty_ = total == 0;
}

double PressureTrend::size(const Vector& values) const {
  return std::sqrt(comm_.sum(dot(values, products(weights_, values))));
}

double PressureTrend::distance(Vector a, const Vector& b) const {
  add(a, -1, b);
  return size(a);
}

double PressureTrend::turn(const Vector& from, Vector to, double duration) const {
  add(to, -duration / last_duration_, last_change_);
  return distance(std::move(to), from);
}

PressureTrend::Weights PressureTrend::weights(double duration) const {
  if (!smooth_ || duration > greatest_growth * last_duration_) return {duration, 0};
  const double ratio = duration / last_duration_;
  return {duration * (1 + ratio) / (1 + 2 * ratio), ratio * ratio / (1 + 2 * ratio)};
}

Vector PressureTrend::predict(Vector pressures, double duration) const {
  if (weights(duration).of_last > 0) add(pressures, duration / last_duration_, last_change_);
  return pressures;
}

Vector PressureTrend::extrapolate(Vector pressures, double duration) const {
  if (last_duration_ > 0) add(pressures, duration / last_duration_, last_change_);
  return pressures;
}

// A change that is still growing is measured against where it is heading, as its first time steps
// are never small against themselves.
double PressureTrend::error(const Vector& from, const Vector& to, double duration,
                            double floor) const {
  const double noise = floor + 1e-6 * size(to);
  const double reached = distance(to, start_);
  if (last_duration_ == 0)
    return std::max(0.1,
                    (distance(from, start_) - reached) / (allowed_first_loss * (peak_ + noise)));
  const double heading =
      std::min(4 * (time_ + duration), step_duration_) * distance(to, from) / duration;
  return duration / (duration + last_duration_) * turn(from, to, duration) /
         (allowed_error * (std::max({peak_, reached, heading}) + noise));
}

// A mode that decays by less than a third in a time step does not change sign in that formula.
void PressureTrend::record(const Vector& from, const Vector& to, double duration) {
  smooth_ = last_duration_ > 0 && turn(from, to, duration) < 0.4 * distance(to, from);
  last_change_ = to;
  add(last_change_, -1, from);
  last_duration_ = duration;
  time_ += duration;
  peak_ = std::max(peak_, distance(to, start_));
}

void PressureTrend::serialize(const Archive& archive, const Layout& layout) {
  archive.serialize("time peak last_duration smooth", time_, peak_, last_duration_, smooth_);
  layout.pressures().serialize(archive, "start", start_);
  layout.pressures().serialize(archive, "last_change", last_change_);
}

void PressureTrend::serialize(const Archive& archive) {
  archive.serialize("time peak last_duration smooth start last_change", time_, peak_,
                    last_duration_, smooth_, start_, last_change_);
}

}  // namespace stickslip
