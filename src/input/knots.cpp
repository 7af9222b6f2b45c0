// The step is bisected, the worst piece first, until interval arithmetic proves each piece straight
// to within half the tolerance. Douglas and Peucker's method spends the other half on fewer knots.
#include "knots.h"

#include <algorithm>
#include <limits>
#include <queue>

#include "case_limits.h"
#include "enclosure.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

/// Below this fraction of its size, a change in the value may be rounding.
constexpr double noise = 1e-10;
/// A cut stays this far, as a fraction, from the ends of a piece. A jump then lies in the short
/// part.
constexpr double least_cut = 1.0 / 1024;
/// Longer runs of samples are split in their middle half, or many cycles would take quadratic time.
constexpr int long_run = 256;
/// Of distances that differ by less than this fraction the first counts, so that rounding does not
/// pick among the equal peaks of a symmetric curve, and the knots do not depend on the units.
constexpr double tie = 1e-5;

struct Sample {
  double time;
  double value;
};

struct Piece {
  double deviation;  ///< from its chord, at most
  Interval during;
  double cut;

  bool operator<(const Piece& other) const {
    return deviation < other.deviation ||
           (deviation == other.deviation && during.low > other.during.low);
  }
};

class Bisection {
 public:
  Bisection(const Program& program, const Vec3& position, double start_time, double duration,
            double tolerance, double greatest_range)
      : program_(program),
        position_(position),
        start_time_(start_time),
        duration_(duration),
        tolerance_(tolerance),
        greatest_range_(greatest_range),
        resolution_(16 * std::numeric_limits<double>::epsilon() *
                    (std::abs(start_time) + duration)) {}

  /// False after a fault.
  bool run() {
    // A value such as sin(t)/t, which is undefined at the very start alone, counts by its limit.
    const double begin = std::isnan(value_at(0)) ? std::min(resolution_, duration_) : 0;
    const Enclosure whole = add_piece({begin, duration_}, false);
    if (whole.value.is_bounded()) size_of_terms_ = whole.value.width();
    range_ = whole.first;
    add_sample(0, whole.first);
    add_sample(duration_, whole.last);
    while (is_sound() && !pieces_.empty() && pieces_.top().deviation > allowed()) {
      const Piece piece = pieces_.top();
      pieces_.pop();
      if (piece.during.width() <= resolution_) {
        if (piece.deviation == HUGE_VAL && has_pole(piece.during))
          fail(Knots::Fault::pole, piece.during.low);
        continue;
      }
      add_piece({piece.during.low, piece.cut});
      add_sample(piece.cut, add_piece({piece.cut, piece.during.high}).first);
      if (count(samples_) > limits::pieces_of_step) fail(Knots::Fault::too_many, piece.cut);
    }
    return is_sound();
  }

  /// Half the tolerance. The range is that of the samples, so it is never too large.
  double allowed() const {
    const double size = magnitude(range_).high;
    const bool is_level = range_.width() <= noise * size;
    return std::max(tolerance_ * Field::measure(range_.width(), greatest_range_) / 2,
                    noise * std::max(size, is_level ? size_of_terms_ : 0));
  }

  std::vector<Sample>& samples() { return samples_; }
  const Knots& failure() const { return failure_; }

 private:
  bool is_sound() const { return failure_.fault == Knots::Fault::none; }

  void fail(Knots::Fault fault, double time) {
    if (is_sound()) failure_ = {{}, fault, time};
  }

  double value_at(double time) const {
    return evaluate(program_, {position_[0], position_[1], position_[2], start_time_ + time, time});
  }

  void add_sample(double time, double value) {
    if (!std::isfinite(value)) fail(Knots::Fault::not_finite, time);
    samples_.push_back({time, value});
    range_ = hull(range_, value);
  }

  Enclosure add_piece(const Interval& during, bool may_drop = true) {
    const Enclosure bounds = enclose(program_, position_, start_time_, during);
    double deviation = bounds.value.width();
    if (!bounds.jumps) deviation = std::min(deviation, during.width() * bounds.rate.width() / 4);
    if (may_drop && deviation <= allowed()) return bounds;
    const double margin = std::min(0.5, std::max(least_cut, resolution_ / 2 / during.width()));
    const double fraction = std::clamp(bounds.corner.value_or(0.5), margin, 1 - margin);
    pieces_.push({deviation, during, during.low + fraction * during.width()});
    return bounds;
  }

  /// Bounds may be infinite where the value is not. Towards a pole, even a logarithmic one, each
  /// thousandfold approach adds as much as the one before.
  bool has_pole(const Interval& during) const {
    for (const double way : {-1, 1}) {
      const double end = way < 0 ? during.low : during.high;
      const auto at = [&](double steps) {
        return value_at(std::clamp(end + way * steps * resolution_, 0.0, duration_));
      };
      const double rise = std::abs(at(1)) - std::abs(at(1e3));
      if (rise > noise * std::abs(at(1)) && rise > 0.5 * std::abs(at(1e3) - at(1e6)) &&
          rise > allowed())
        return true;
    }
    return false;
  }

  const Program& program_;
  Vec3 position_;
  double start_time_;
  double duration_;
  double tolerance_;
  double greatest_range_;
  double resolution_;         ///< times that are closer differ by rounding
  double size_of_terms_ = 0;  ///< the scale of a value whose terms cancel
  Interval range_;
  std::vector<Sample> samples_;
  std::priority_queue<Piece> pieces_;
  Knots failure_;
};

/// The sample farthest from the chord between two others, leaving out `margin` at either end.
/// -1 if none is farther than `allowed`.
int farthest(const std::vector<Sample>& samples, int from, int to, double allowed, int margin = 0) {
  const Sample& a = samples[from];
  const double slope = (samples[to].value - a.value) / (samples[to].time - a.time);
  int found = -1;
  for (int i = from + 1 + margin; i < to - margin; ++i) {
    const double distance =
        std::abs(samples[i].value - a.value - slope * (samples[i].time - a.time));
    // On the flank of one peak, the next sample need only be farther by more than rounding.
    if (distance <= allowed * (found < 0 ? 1 : 1 + (found == i - 1 ? noise : tie))) continue;
    allowed = distance;
    found = i;
  }
  return found;
}

std::vector<double> simplified(const std::vector<Sample>& samples, double allowed) {
  std::vector<int> kept{0};
  for (std::vector<int> ends{count(samples) - 1}; !ends.empty();) {
    const int from = kept.back();
    const int to = ends.back();
    int split = to - from > long_run ? farthest(samples, from, to, allowed, (to - from) / 4) : -1;
    if (split < 0) split = farthest(samples, from, to, allowed);
    if (split >= 0) {
      ends.push_back(split);
      continue;
    }
    // A later split may have made the last knot needless.
    if (kept.size() > 1 && farthest(samples, kept[kept.size() - 2], to, allowed) < 0)
      kept.pop_back();
    kept.push_back(to);
    ends.pop_back();
  }
  std::vector<double> times;
  times.reserve(kept.size());
  for (const int i : kept) times.push_back(samples[i].time);
  return times;
}

}  // namespace

Knots find_knots(const Program& program, const Vec3& position, double start_time, double duration,
                 double tolerance, double greatest_range) {
  Bisection bisection(program, position, start_time, duration, tolerance, greatest_range);
  if (!bisection.run()) return bisection.failure();
  std::vector<Sample>& samples = bisection.samples();
  std::sort(samples.begin(), samples.end(),
            [](const Sample& a, const Sample& b) { return a.time < b.time; });
  return {simplified(samples, bisection.allowed())};
}

}  // namespace stickslip::input
