// Blocks and bars whose motion Newton's laws give in closed form.

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

constexpr double gravity = 9.81;
constexpr double block_mass = 2;

/// The energy that the accounts lose or leave out, over all that was put in.
void check_accounts(Bench& bench, const Run& run) {
  const HistoryRow& last = run.outcome.final;
  const double miss = greatest(run, [](const HistoryRow& row) {
    return row["energy.initial"] + row["energy.external"] - row["energy.elastic"] -
           row["energy.kinetic"] - row["energy.friction"];
  });
  bench.small("energy not stored or spent on friction",
              miss / (last["energy.initial"] + last["energy.external"]), 0.01);
}

}  // namespace

void pushed_block(Bench& bench) {
  const Run run = bench.run({"pushed_block/case.toml"});
  const HistoryRow& held = run.end_of("hold").row;
  const HistoryRow& last = run.outcome.final;
  const double drag = run.parameter("kinetic") * block_mass * gravity;
  bench.compare("friction that holds 8 N", -held["sole.fx"], 8, 0.01);
  bench.small("slip then, over that under 12 N", held["sole.max_slip"] / last["sole.max_slip"],
              solver_tolerance);
  bench.compare("friction under 12 N", -last["sole.fx"], drag, 0.01);
  bench.compare("acceleration", last["centre.vx"] / (last.time - held.time),
                (12 - drag) / block_mass, 0.01);
  check_accounts(bench, run);
}

void runout(Bench& bench) {
  const Run run = bench.run({"runout/case.toml"});
  const double reach = run.parameter("drop") / run.parameter("friction");
  bench.compare("distance", run.end_of("slide").row["centre.ux"], reach, 0.01);
  bench.small("creep afterwards, over that", std::abs(run.growth("rest", "centre.ux")) / reach,
              solver_tolerance);
  check_accounts(bench, run);
}

void stick_slip(Bench& bench) {
  const Run run = bench.run({"stick_slip/case.toml"});
  std::vector<double> changes;  // it first breaks loose, then sticks, and so on
  for (int i = 1; i < count(run.rows); ++i) {
    if ((run.rows[i]["sole.slip_area"] > 0) != (count(changes) % 2 == 1))
      changes.push_back(run.rows[i - 1].time);
  }
  if (changes.size() < 5) throw RunFailed("The block did not break loose three times.");
  const double spring = run.parameter("spring");
  const double rate = spring * run.parameter("speed");
  const double frequency = std::sqrt(spring / block_mass);
  const double drop = (run.parameter("static") - run.parameter("kinetic")) * block_mass * gravity;
  bench.compare("time of a slip", changes[3] - changes[2],
                2 / frequency * (pi - std::atan(drop * frequency / rate)), 0.02);
  bench.compare("time of a stick", changes[4] - changes[3], 2 * drop / rate, 0.02);
  check_accounts(bench, run);
}

void bar_impact(Bench& bench) {
  const Run run = bench.run({"bar_impact/case.toml"});
  const double wave = std::sqrt(run.parameter("young") / run.parameter("density"));
  const double pressure = run.parameter("density") * wave * run.parameter("speed");
  const double time = 2 * run.parameter("length") / wave;
  double duration = 0;
  double impulse = 0;
  double ripple = 0;
  for (int i = 1; i < count(run.rows); ++i) {
    const HistoryRow& row = run.rows[i];
    if (row["end.normal_force"] == 0) continue;
    duration += row.time - run.rows[i - 1].time;
    impulse += row["end.normal_force"] * (row.time - run.rows[i - 1].time);
    if (duration > 0.1 * time && duration < 0.9 * time)
      ripple = std::max(ripple, std::abs(row["end.max_pressure"] / pressure - 1));
  }
  bench.compare("duration of contact", duration, time, 0.03);
  bench.compare("impulse", impulse, pressure * std::pow(run.parameter("side"), 2) * time, 0.02);
  bench.small("pressure, but for its first and last tenth", ripple, 0.01);
}

}  // namespace stickslip::verify
