// Cyclic symmetry.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

/// Where a place of the sector lies among those of the whole ring.
int index_of(const std::vector<Vec3>& places, const Vec3& place) {
  return static_cast<int>(std::min_element(places.begin(), places.end(),
                                           [&](const Vec3& a, const Vec3& b) {
                                             return norm(a - place) < norm(b - place);
                                           }) -
                          places.begin());
}

double mean_pressure(const HistoryRow& row) {
  return row["fit.normal_force"] / (25 * pi / 6);
}

}  // namespace

void sector(Bench& bench) {
  const StepEnd part = bench.run({"sector/case.toml", {}, Status::converged, true}).ends.back();
  const StepEnd whole = bench.run({"sector/whole.toml", {}, Status::converged, true}).ends.back();
  std::vector<Vec3> places;
  for (const PointResult& point : whole.points) places.push_back(point.position);
  double miss = 0;
  for (const PointResult& point : part.points) {
    const PointResult& same = whole.points[index_of(places, point.position)];
    miss =
        std::max({miss, std::abs(point.pressure - same.pressure), norm(point.shear - same.shear)});
  }
  bench.small("tractions against the ring's, largest error", miss / whole.row["fit.max_pressure"],
              solver_tolerance);

  // The two bodies have nodes in one place, so each node is held against the closest of all.
  const Comm& comm = bench.comm();
  places = comm.all_gather(whole.bulk.positions);
  const std::vector<Vec3> motions = comm.all_gather(whole.bulk.displacements);
  double error = 0;
  double size = 0;
  for (int node = 0; node < count(part.bulk.positions); ++node) {
    double least = HUGE_VAL;
    for (int other = 0; other < count(places); ++other) {
      if (norm(places[other] - part.bulk.positions[node]) < 1e-3)
        least = std::min(least, norm(motions[other] - part.bulk.displacements[node]));
    }
    error = std::max(error, least);
    size = std::max(size, norm(part.bulk.displacements[node]));
  }
  bench.small("displacements, likewise", comm.max(error) / comm.max(size), solver_tolerance);
  for (const char* column : {"fit.slip_area", "fit.stick_area", "axle.mz", "energy.friction"})
    bench.compare(fmt::format("{}, times 6", column), 6 * part.row[column], whole.row[column],
                  solver_tolerance);
}

void twisted_ring(Bench& bench) {
  const Run run = bench.run({"twisted_ring/case.toml"});
  const double shear = 200000 / 2.6;
  for (const ProbeInput& probe : run.input.probes) {
    const double r = probe.at[0];
    bench.compare(fmt::format("turning displacement at r = {}", r),
                  run.outcome.final[probe.name + ".uy"],
                  run.parameter("torque") / (4 * pi * shear) * (r / 400 - 1 / r), 0.001);
  }
}

void spinning_fit(Bench& bench) {
  const double at_rest = 75;
  const double lift_off = std::sqrt(4 * 200000 * 0.02 / (3.3 * 7.85e-9 * 25 * 100 * 100));
  const Run run = bench.run({"spinning_fit/case.toml", {}, Status::no_equilibrium});
  const double pressure = at_rest * (1 - std::pow(run.parameter("speed") / lift_off, 2));
  bench.compare("pressure at rest", mean_pressure(run.end_of("shrink").row), at_rest, 0.005);
  bench.compare("pressure at speed", mean_pressure(run.end_of("spin").row), pressure, 0.005);
  bench.compare("torque at which it slips", run.outcome.limit->fraction * run.parameter("torque"),
                2 * pi * 0.2 * pressure * 25 * 25, 0.005);
  const auto pressure_at = [&](double factor) {
    return mean_pressure(bench
                             .run({"spinning_fit/case.toml",
                                   {"torque=0", fmt::format("speed={}", factor * lift_off)}})
                             .outcome.final);
  };
  const double below = pressure_at(0.995);
  bench.compare("speed of lift-off", 0.995 * lift_off / std::sqrt(1 - below / at_rest), lift_off,
                0.005);
  bench.at_most("pressure 0.5 % above that", pressure_at(1.005), 0);
}

void lobed_fit(Bench& bench) {
  const Run run = bench.run({"lobed_fit/case.toml"});
  double miss = 0;
  for (const PointResult& point : run.ends.back().points) {
    const double exact =
        100 + 175.0 / 6 * std::cos(6 * std::atan2(point.position[1], point.position[0]));
    miss = std::max(miss, std::abs(point.pressure / exact - 1));
  }
  bench.small("pressure, largest error", miss, 0.01);
}

}  // namespace stickslip::verify
