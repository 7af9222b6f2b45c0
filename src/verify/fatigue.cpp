#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "benchmarks.h"
#include "stickslip/fatigue/rainflow.h"

namespace stickslip::verify {
namespace {

constexpr double degree = pi / 180;

double reading(const PathResult& path, int row, const std::string& column) {
  return path.rows.at(row).at(std::find(path.columns.begin(), path.columns.end(), column) -
                              path.columns.begin());
}

/// That of the body which has one there.
double map_value(const Bench& bench, const Run& run, int table, const Vec3& place) {
  double value = 0;
  for (int point = 0; point < count(run.fatigue.positions); ++point) {
    if (norm(run.fatigue.positions[point] - place) < 1e-6)
      value = std::max(value, run.fatigue.state.at(3 * table).components[0][point]);
  }
  return bench.comm().max(value);
}

}  // namespace

void crossland(Bench& bench) {
  const auto value = [&](const std::vector<std::string>& settings) {
    return bench.run({"crossland/case.toml", settings}).outcome.fatigue.at(0).value;
  };
  const double amplitude = value({"endurance.shear_limit=540.97 / sqrt(3) * (1 + 1e-12)"});
  bench.compare("amplitude of the root of J2", amplitude, 313.579, 1e-3);
  bench.compare("criterion, less the limit in shear", value({}) - 352, -8.281, 1e-3);
}

void critical_plane(Bench& bench) {
  const auto judged = [&](const std::vector<std::string>& settings) {
    return bench.run({"critical_plane/case.toml", settings}).outcome.fatigue.at(0);
  };
  const FatigueSummary shear = judged({});
  const auto [x, y, z] = shear.plane.entries;
  bench.compare("greatest amplitude of shear", shear.value, 150, 1e-3);
  bench.compare("its plane's angle to x, in degrees", std::acos(std::abs(x)) / degree, 45,
                1.0 / 45);
  bench.compare("the same to y", std::acos(std::abs(y)) / degree, 45, 1.0 / 45);
  // A small factor hardly turns the plane.
  constexpr double k = 1e-4;
  bench.compare("greatest normal stress on it",
                (judged({fmt::format("shear.k={}", k)}).value - shear.value) / k, 50, 1e-3);
  bench.compare(
      "greatest normal strain on it",
      std::abs((100 + 0.3 * 200) * x * x - (200 + 0.3 * 100) * y * y + 30 * z * z) / 200e3, 1.75e-4,
      1e-3);
}

void rainflow_counts(Bench& bench) {
  std::map<double, double> counts;
  for (const CountedCycle& cycle : rainflow({-2, 1, -3, 5, -1, 3, -4, 4, -2}))
    counts[cycle.range] += cycle.count;
  for (const auto& [range, times] : {std::pair(3, 0.5), {4, 1.5}, {6, 0.5}, {8, 1.0}, {9, 0.5}})
    bench.compare(fmt::format("count of the range {}", range), counts[range], times, 0);
  // Repeated, the halves join up to the ranges 3, 4, 7 and 9.
  const double damage = (81 + 256 + 2401 + 6561) * 1e-8;
  bench.compare("passes to failure", bench.run({"rainflow/case.toml"}).outcome.fatigue.at(0).cycles,
                1 / damage, 1e-6);
}

void fretting_edge(Bench& bench) {
  const Run run = bench.run({"fretting_edge/case.toml"});
  const Vec3 edge{run.parameter("width"), 0, 0};
  int table = 0;
  for (const auto& [row, tension, compression, swt] : {std::tuple(0, 285.6, -285.6, 0.982),
                                                       {1, 183.1, -259.2, 0.485},
                                                       {2, 150.4, -242.9, 0.353},
                                                       {4, 114.6, -217.8, 0.223}}) {
    const double tolerance = row == 0 ? 0.05 : 0.02;
    bench.compare(fmt::format("greatest sxx at a depth of {:g} a", 0.05 * row),
                  reading(run.end_of("back", 2).paths.at(0), row, "sxx"), tension, tolerance);
    bench.compare("least sxx", reading(run.end_of("forth", 2).paths.at(0), row, "sxx"), compression,
                  tolerance);
    bench.compare("SWT", map_value(bench, run, table++, edge), swt, row == 0 ? 0.05 : 0.04);
  }
}

void sliding_sphere(Bench& bench) {
  const Run run = bench.run({"sliding_sphere/case.toml"});
  const PathResult& track = run.ends.back().paths.at(0);
  double tension = 0;
  for (int row = 0; row < count(track.rows); ++row)
    tension = std::max(tension, reading(track, row, "sxx"));
  const double poisson = run.parameter("poisson");
  bench.compare("tension at the trailing edge over p0",
                tension * 2 * pi / (3 * run.parameter("load")),
                (1 - 2 * poisson) / 3 + (4 + poisson) * pi * run.parameter("friction") / 8, 0.05);
}

}  // namespace stickslip::verify
