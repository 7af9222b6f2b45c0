#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

/// These contacts have no other variables.
double depth_of(const PointResult& point) {
  return point.state.at(0);
}

const PointResult& nearest(const StepEnd& end, const Vec3& place) {
  return *std::min_element(end.points.begin(), end.points.end(),
                           [&](const PointResult& a, const PointResult& b) {
                             return norm(a.position - place) < norm(b.position - place);
                           });
}

void jumps_against_all(Bench& bench, std::vector<std::string> settings) {
  const Run run = bench.run({"wear_cycle/case.toml", settings});
  settings.emplace_back("cycling.repeat.jump=false");
  const Run all = bench.run({"wear_cycle/case.toml", settings});
  const HistoryRow& last = run.outcome.final;
  bench.compare("worn volume, against α times the loss", last["tip.wear_volume"],
                2 * run.parameter("alpha") * last["energy.friction"], solver_tolerance);
  bench.compare("worn volume, against all cycles", last["tip.wear_volume"],
                all.outcome.final["tip.wear_volume"], 0.02);
  const std::vector<PointResult>& points = run.ends.back().points;
  double miss = 0;
  for (int p = 0; p < count(points); ++p)
    miss = std::max(miss, std::abs(depth_of(points[p]) - depth_of(all.ends.back().points.at(p))));
  bench.small("worst depth, against the greatest", miss / all.outcome.final["tip.max_wear"], 0.02);
  bench.at_most("computed cycles", run.outcome.computed_cycles, 300);
}

struct Scar {
  double push;
  double stick;
  double reach;
  double depth;
  double volume;
  double pressure;
};

}  // namespace

void wear_block(Bench& bench) {
  bench.compare("depth under a load",
                bench.run({"wear_block/case.toml"}).outcome.final["sole.max_wear"], 0.01,
                solver_tolerance);
  const auto pressure = [&](int spacing) {
    std::vector<int> cycles{1};
    for (int cycle = spacing; cycle <= 50000; cycle += spacing) cycles.push_back(cycle);
    const std::string listed = fmt::format("output.cycles=[{}]", fmt::join(cycles, ","));
    return bench.run({"wear_block/held.toml", {listed}}).outcome.final["sole.max_pressure"];
  };
  const double exact = 100 * std::exp(-1.0);
  bench.compare("pressure under a held top", pressure(50000), exact, 0.005);
  bench.at_most("its error, with jumps of half the size",
                std::abs((pressure(500) - exact) / (pressure(1000) - exact)), 0.33);
}

void wear_partial_slip(Bench& bench) {
  jumps_against_all(bench, {});
}

void wear_gross_slip(Bench& bench) {
  jumps_against_all(bench, {"stroke=0.012", "alpha=2e-7"});
}

void wear_sine(Bench& bench) {
  const Run run = bench.run({"wear_sine/case.toml"});
  const auto amplitude = [](const StepEnd& end) {
    double sum = 0;
    for (const PointResult& point : end.points)
      sum += 2 * point.area * point.pressure * std::cos(2 * pi * point.position[0]);
    return sum;
  };
  const double first = pi * 200e3 / (2 - 2 * 0.09) * run.parameter("height");
  bench.compare("amplitude of the pressure", amplitude(run.end_of("press")), first, 0.01);
  bench.compare("the same after the slip", amplitude(run.ends.back()), first * std::exp(-1.0),
                0.01);
}

void wear_ring(Bench& bench) {
  const Run run = bench.run({"wear_ring/case.toml"});
  const double load = run.parameter("load");
  const StepEnd& end = run.end_of("turn");
  for (const double radius : {20, 40}) {
    const Vec3 place{radius, 0, 0};
    bench.compare(fmt::format("pressure at r = {}", radius), nearest(end, place).pressure,
                  load / (2 * pi * 20 * radius), 0.01);
    bench.compare("wear of a turn there",
                  depth_of(nearest(end, place)) - depth_of(nearest(run.end_of("run_in"), place)),
                  run.parameter("archard") * load / 20, 0.01);
  }
  bench.compare("torque", end.row["floor.mz"], run.parameter("friction") * load * 30, 0.01);
}

void wear_cylinder(Bench& bench) {
  const Run run = bench.run({"wear_cylinder/case.toml"});
  const double width = run.parameter("width");
  const double approach = width * width / run.parameter("radius");
  const double peak = run.parameter("modulus") * approach / (2 * width);
  for (const auto& [time, reach, pressure, depth] :
       {std::tuple(1, 1.35, 0.744, 0.430), {10, 2.40, 0.347, 2.484}, {100, 4.95, 0.160, 11.92}}) {
    const StepEnd& end = run.end_of("back", 100 * time);
    bench.compare(fmt::format("a/a0 at T = {}", time), end.row["tip.area"] / (2 * width), reach,
                  0.02);
    bench.compare("central p/p0", nearest(end, {}).pressure / peak, pressure, 0.01);
    bench.compare("central depth over a0^2/R", depth_of(nearest(end, {})) / approach, depth, 0.01);
  }
}

void wear_limit(Bench& bench) {
  for (const Scar& scar : {Scar{0.488, 0.8, 1.131, 0.0896, 0.1213, 1.054},
                           Scar{0.657, 0.7, 1.225, 0.1833, 0.3859, 1.147},
                           Scar{0.875, 0.5, 1.503, 0.5261, 2.109, 1.667}}) {
    const Run run =
        bench.run({"wear_limit/case.toml",
                   {fmt::format("push={}", scar.push), fmt::format("reach={}", scar.reach)}});
    const StepEnd& end = run.ends.back();
    const double radius = run.parameter("radius");
    double unworn = 0;
    for (const PointResult& point : end.points) {
      if (point.pressure > 0.01 * end.row["tip.max_pressure"]) unworn += point.area;
    }
    bench.compare(fmt::format("radius that bears, at Q/μP = {}", scar.push),
                  std::sqrt(2 * unworn / pi), scar.stick, 0.02, 1);
    bench.compare("greatest depth over a0^2/R", end.row["tip.max_wear"] * radius, scar.depth, 0.05);
    bench.compare("volume over a0^4/R", 2 * end.row["tip.wear_volume"] * radius, scar.volume, 0.05);
    bench.compare("central p/p0", nearest(end, {}).pressure * 2 * pi / (3 * run.parameter("load")),
                  scar.pressure, 0.05);
    bench.at_most("computed cycles of a million", run.outcome.computed_cycles, 300);
  }
}

}  // namespace stickslip::verify
