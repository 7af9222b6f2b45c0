// Periodic surfaces on a unit square, or a unit length.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

double mean_gap(const StepEnd& end) {
  double sum = 0;
  for (const PointResult& point : end.points) sum += point.area * point.gap;
  return sum;
}

/// The share of the square in which `holds` does. Counting points overstates it along its outline
/// (Yastrebov, Anciaux and Molinari 2017).
double corrected_share(const StepEnd& end, double points,
                       const std::function<bool(const PointResult&)>& holds) {
  const int n = static_cast<int>(points);
  std::vector<bool> grid(static_cast<std::size_t>(n) * n);
  for (const PointResult& point : end.points)
    grid[std::lround(n * point.position[0]) % n * n + std::lround(n * point.position[2]) % n] =
        holds(point);
  double sum = 0;
  for (int i = 0; i < n * n; ++i) {
    const int edges = (grid[i] != grid[(i + n) % (n * n)] ? 1 : 0) +
                      (grid[i] != grid[i - i % n + (i + 1) % n] ? 1 : 0);
    sum += (grid[i] ? 1 : 0) - (pi - 1 + std::log(2.0)) / 24 * edges;
  }
  return sum / (n * n);
}

bool touches(const PointResult& point) {
  return point.status != 0;
}

struct Station {
  int load;  ///< in hundredths
  double area;
  double gap;
};

}  // namespace

void westergaard(Bench& bench) {
  const Run run = bench.run({"westergaard/case.toml"});
  for (const auto& [step, f] : {std::pair{"light", 0.1}, {"half", 0.5}}) {
    const StepEnd& end = run.end_of(step);
    double miss = 0;
    double size = 0;
    for (const PointResult& point : end.points) {
      const double angle = pi * point.position[0];
      const double exact = 2 * run.parameter("full") * std::abs(std::cos(angle)) *
                           std::sqrt(std::max(0.0, f - std::pow(std::sin(angle), 2)));
      miss += point.area * std::pow(point.pressure - exact, 2);
      size += point.area * exact * exact;
    }
    bench.small(fmt::format("pressure at {} of the full load, L2 error", f), std::sqrt(miss / size),
                0.02);
    bench.compare("mean gap there, over the height", mean_gap(end) / run.parameter("height"),
                  1 - f * (1 - std::log(f)), 0.01);
  }
}

void egg_crate(Bench& bench) {
  const Run run = bench.run({"egg_crate/case.toml"});
  for (const auto& [load, area, gap] : {Station{10, 0.191, 0.3848},
                                        {25, 0.444, 0.1582},
                                        {50, 0.705, 0.0451},
                                        {75, 0.869, 0.00688}}) {
    const StepEnd& end = run.end_of(fmt::format("p{}", load));
    bench.compare(fmt::format("area at {} % of the full load", load),
                  corrected_share(end, run.parameter("cells"), touches), area, 0.015, 1);
    bench.compare("mean gap there, over the height", mean_gap(end) / run.parameter("height"), gap,
                  0.005, 1);
  }
}

void rough(Bench& bench) {
  const Run run = bench.run({"rough/case.toml"});
  for (const auto& [load, area, gap] : {Station{2, 0.0504, 0.06236},
                                        {5, 0.121, 0.04628},
                                        {10, 0.215, 0.03163},
                                        {20, 0.385, 0.01768}}) {
    const StepEnd& end = run.end_of(fmt::format("p{}", load));
    bench.compare(fmt::format("area at a pressure of {} E* g", load / 100.0),
                  corrected_share(end, run.parameter("points"), touches), area, 0.04);
    bench.compare("mean gap there, over g L", mean_gap(end) / run.parameter("slope"), gap, 0.02);
  }
}

void rough_shear(Bench& bench) {
  const Run run = bench.run({"rough_shear/case.toml"});
  bench.compare("area that sticks",
                corrected_share(run.ends.back(), run.parameter("points"),
                                [](const PointResult& point) { return point.status == 1; }),
                0.215, 0.05);
}

}  // namespace stickslip::verify
