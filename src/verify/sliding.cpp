// Blocks in full sliding, where Coulomb's law fixes the forces whatever the mesh.

#include <fmt/format.h>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

/// The force along the travel of a grip that moves in x and z, over friction times load.
double pull_of(const Run& run) {
  const HistoryRow& row = run.outcome.final;
  return dot(normalized({row["grip.x"], 0, row["grip.z"]}),
             Vec3{row["grip.fx"], 0, row["grip.fz"]}) /
         (run.parameter("friction") * run.parameter("load"));
}

}  // namespace

void sled(Bench& bench) {
  for (const int heading : {0, 45, 160}) {
    const Run run = bench.run({"sled/case.toml", {fmt::format("heading={}", heading)}});
    const HistoryRow& row = run.outcome.final;
    const Vec3 ahead = normalized({row["grip.x"], row["grip.y"], 0});
    const Vec3 force{row["track.fx"], row["track.fy"], 0};
    const double limit = run.parameter("friction") * run.parameter("load");
    const double rise = std::abs(run.growth("slide", "grip.z"));
    const auto label = [&](const char* name) { return fmt::format("{} at {} deg", name, heading); };

    bench.compare(label("force against the motion"), -dot(force, ahead), limit, solver_tolerance);
    bench.compare(label("force across it"), cross(ahead, force)[2], 0, solver_tolerance, limit);
    bench.small(label("rise over travel"), rise / run.parameter("travel"), solver_tolerance);
  }
}

void path(Bench& bench) {
  const Run run = bench.run({"path/case.toml"});
  for (const std::string leg : {"out", "back"}) {
    const double limit = run.parameter("friction") * run.parameter("load_" + leg);
    const double travel = run.growth(leg, "grip.x");
    bench.compare("friction force, " + leg, run.end_of(leg).row["track.fx"],
                  -std::copysign(limit, travel), solver_tolerance);
    bench.compare("dissipation per slip, " + leg,
                  run.growth(leg, "track.dissipation") / std::abs(travel), limit, solver_tolerance);
  }
}

void wet_sled(Bench& bench) {
  const Run run = bench.run({"wet_sled/case.toml"});
  const double lift = run.parameter("water") * std::pow(run.parameter("width"), 2);
  const double limit = run.parameter("friction") * (run.parameter("load") - lift);
  bench.compare("friction force", -run.outcome.final["track.fx"], limit, solver_tolerance);
  bench.compare("dissipation per slip",
                run.growth("slide", "track.dissipation") / run.growth("slide", "grip.x"), limit,
                solver_tolerance);
}

void pyramid(Bench& bench) {
  for (const int edges : {4, 6, 8, 16}) {
    const Run run = bench.run({"pyramid/case.toml", {fmt::format("edges={}", edges)}});
    bench.compare(fmt::format("weakest pull over the cone's, {} edges", edges), pull_of(run),
                  std::cos(pi / edges), 1e-6);
  }
  bench.compare("along an edge", pull_of(bench.run({"pyramid/case.toml", {"heading=90"}})), 1,
                1e-6);
}

void rollers(Bench& bench) {
  bench.compare("pull at 45 deg, over friction x load", pull_of(bench.run({"rollers/case.toml"})),
                std::sqrt(0.5), 0.005);
}

}  // namespace stickslip::verify
