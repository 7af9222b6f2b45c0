#include "stickslip/fatigue/criteria.h"

#include <algorithm>
#include <utility>

#include "planes.h"
#include "stickslip/core/invariants.h"
#include "stickslip/core/span.h"
#include "stickslip/fatigue/rainflow.h"

namespace stickslip {
namespace {

using Criterion = FatigueLaw::Criterion;

using stickslip::dot;

double dot(const Symmetric& a, const Symmetric& b) {
  return contracted(a, b);
}

/// The two points of a path that are furthest apart. Unless it `is_exact`, each is only the
/// furthest from the other, which is found in a time that is linear in their number.
template <class Point>
std::array<int, 2> longest_chord(const std::vector<Point>& path, bool is_exact) {
  std::array<int, 2> ends{};
  double longest = 0;
  for (int from = 0, last = -1; from < count(path) && from != last;) {
    for (int to = is_exact ? from + 1 : 0; to < count(path); ++to) {
      const Point way = path[to] - path[from];
      if (dot(way, way) <= longest) continue;
      longest = dot(way, way);
      ends = {from, to};
    }
    last = std::exchange(from, is_exact ? from + 1 : ends[1]);
  }
  return ends;
}

/// The places of a path along its longest chord, in units of `unit`.
template <class Point>
void project(const std::vector<Point>& path, bool is_exact, double unit, Vector& places) {
  const auto [from, to] = longest_chord(path, is_exact);
  const Point way = path[to] - path[from];
  const double factor = from == to ? 0 : 1 / (unit * std::sqrt(dot(way, way)));
  for (int t = 0; t < count(path); ++t) places[t] = factor * dot(path[t], way);
}

/// A cycle as one criterion sees it: what swings, and the stress that makes that worse.
class Signal {
 public:
  Signal(const FatigueLaw& law, const StressCycle& cycle)
      : law_(law),
        cycle_(cycle),
        swing_(cycle.stresses.size()),
        bias_(swing_),
        shears_(swing_.size()) {}

  void take_plane(const Vec3& normal, bool is_exact) {
    for (int t = 0; t < count(swing_); ++t) {
      const Vec3 traction = as_matrix(cycle_.stresses[t]) * normal;
      const Vec3 vector = law_.needs_strain() ? as_matrix(cycle_.strains[t]) * normal : traction;
      bias_[t] = dot(traction, normal);
      swing_[t] = dot(vector, normal);
      shears_[t] = vector - swing_[t] * normal;
    }
    if (law_.criterion != Criterion::swt)
      project(shears_, is_exact, law_.needs_strain() ? 0.5 : 1, swing_);
  }

  /// The root of J₂, and the hydrostatic stress.
  void take_invariants() {
    std::vector<Symmetric> deviators;
    for (int t = 0; t < count(swing_); ++t) {
      deviators.push_back(deviator_of(cycle_.stresses[t]));
      bias_[t] = mean_stress(cycle_.stresses[t]);
    }
    project(deviators, true, std::sqrt(2.0), swing_);
  }

  double value() const {
    const auto [low, high] = std::minmax_element(swing_.begin(), swing_.end());
    return value_of(*high - *low, *std::max_element(bias_.begin(), bias_.end()));
  }

  // A series that starts and ends at its greatest value has only closed cycles.
  double damage() {
    const auto first = std::max_element(swing_.begin(), swing_.end()) - swing_.begin();
    for (Vector* series : {&swing_, &bias_}) {
      std::rotate(series->begin(), series->begin() + first, series->end());
      series->push_back(series->front());
    }
    const double whole = swing_.front() - *std::min_element(swing_.begin(), swing_.end());
    double sum = 0;
    for (const auto& [range, times, from, to] : rainflow(swing_)) {
      if (range < least_range * whole) continue;
      const double bias = times < 1 ? *std::max_element(bias_.begin(), bias_.end())
                                    : *std::max_element(&bias_[from], &bias_[to] + 1);
      sum += times / law_.life(value_of(range, bias), cycle_.young, cycle_.poisson);
    }
    return sum;
  }

 private:
  /// Of the greatest. A ripple would count with its whole bias in a criterion that adds the two.
  static constexpr double least_range = 0.05;

  double value_of(double range, double bias) const {
    const double amplitude = range / 2;
    if (law_.criterion == Criterion::swt) return amplitude * std::max(0.0, bias);
    if (law_.criterion == Criterion::fatemi_socie) return amplitude * (1 + law_.sensitivity * bias);
    return amplitude + law_.sensitivity * bias;
  }

  const FatigueLaw& law_;
  const StressCycle& cycle_;
  Vector swing_;
  Vector bias_;
  std::vector<Vec3> shears_;
};

/// Of the smallest ball round the points, by the Frank-Wolfe method (Yıldırım 2008).
Symmetric centre_of(const std::vector<Symmetric>& points) {
  const auto [from, to] = longest_chord(points, true);
  Symmetric centre = 0.5 * (points[from] + points[to]);
  double lower_bound = dot(points[to] - centre, points[to] - centre);
  const auto square = [&](const Symmetric& point) { return dot(point - centre, point - centre); };
  for (int iteration = 0; iteration < 1000; ++iteration) {
    const Symmetric& furthest = *std::max_element(
        points.begin(), points.end(),
        [&](const Symmetric& a, const Symmetric& b) { return square(a) < square(b); });
    const double excess = square(furthest) / lower_bound - 1;
    if (!(excess > 2e-3)) break;
    centre = centre + excess / (2 + 2 * excess) * (furthest - centre);
    lower_bound *= 1 + excess * excess / (4 + 4 * excess);
  }
  return centre;
}

double dang_van(double sensitivity, const std::vector<Symmetric>& stresses) {
  std::vector<Symmetric> deviators(stresses.size());
  std::transform(stresses.begin(), stresses.end(), deviators.begin(), deviator_of);
  const Symmetric centre = centre_of(deviators);
  double value = -HUGE_VAL;
  for (int t = 0; t < count(stresses); ++t) {
    const Vec3 principal = principal_values(deviators[t] - centre);
    value =
        std::max(value, (principal[0] - principal[2]) / 2 + sensitivity * mean_stress(stresses[t]));
  }
  return value;
}

}  // namespace

Judgement judge(const FatigueLaw& law, const StressCycle& cycle) {
  Judgement judgement;
  if (law.criterion == Criterion::dang_van) {
    judgement.value = dang_van(law.sensitivity, cycle.stresses);
    judgement.damage = 1 / law.life(judgement.value, cycle.young, cycle.poisson);
    return judgement;
  }
  Signal signal(law, cycle);
  if (law.has_plane()) {
    judgement.plane = critical_plane([&](const Vec3& normal) {
      signal.take_plane(normal, false);
      return signal.value();
    });
    signal.take_plane(judgement.plane, true);
  } else {
    signal.take_invariants();
  }
  judgement.value = signal.value();
  if (law.has_life()) judgement.damage = signal.damage();
  return judgement;
}

}  // namespace stickslip
