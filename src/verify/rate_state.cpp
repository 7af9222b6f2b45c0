#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

constexpr double day = 86400;
constexpr double year = 365 * day;

/// Its change from 0.6.
double friction_of(const HistoryRow& row) {
  return std::abs(row["fault.fx"]) / row["fault.normal_force"] - 0.6;
}

struct Turn {
  double time;
  double value;
};

/// The peaks of `sense` times the friction in the step "pull", each from a parabola through three
/// rows.
std::vector<Turn> turns_of(const Run& run, double sense) {
  std::vector<Turn> turns;
  for (int k = 1; k + 1 < count(run.rows); ++k) {
    const auto [before, at, after] = std::tie(run.rows[k - 1], run.rows[k], run.rows[k + 1]);
    const double rise = (friction_of(at) - friction_of(before)) / (at.time - before.time);
    const double fall = (friction_of(after) - friction_of(at)) / (after.time - at.time);
    if (before.step != "pull" || sense * rise <= 0 || sense * fall > 0) continue;
    const double bend = (fall - rise) / (after.time - before.time);
    const double time = (before.time + at.time - rise / bend) / 2;
    turns.push_back({time, friction_of(at) - bend * std::pow(at.time - time, 2)});
  }
  return turns;
}

/// What happens at one place of a fault.
struct Station {
  struct Reading {
    double time;
    double slip;
    double peak_rate;
  };

  void read(const HistoryRow& row, const ContactResult& contact) {
    const PointResult& point =
        *std::min_element(contact.points.begin(), contact.points.end(),
                          [&](const PointResult& a, const PointResult& b) {
                            return norm(a.position - place) < norm(b.position - place);
                          });
    readings.push_back({row.time, point.accumulated_slip,
                        point.state.at(History(contact.variables, 0).offset("peak_slip_rate"))});
  }
  /// The slip between two times, with the peak rate and its time.
  Reading between(double from, double to) const {
    Reading found{0, 0, 0};
    for (int k = 1; k < count(readings); ++k) {
      if (readings[k].time <= from || readings[k - 1].time >= to) continue;
      found.slip += readings[k].slip - readings[k - 1].slip;
      if (readings[k].peak_rate > found.peak_rate)
        found = {(readings[k - 1].time + readings[k].time) / 2, found.slip, readings[k].peak_rate};
    }
    return found;
  }
  Reading during(const Event& event) const { return between(event.start, event.end); }

  Vec3 place;
  std::vector<Reading> readings{};
};

Run run_with(Bench& bench, Request request, std::vector<Station>& stations) {
  request.watch = [&](const HistoryRow& row, const ContactResult& contact) {
    for (Station& station : stations) station.read(row, contact);
  };
  return bench.run(std::move(request));
}

void compare_times(Bench& bench, const Run& run, const Vector& years, double tolerance) {
  if (run.outcome.events.size() != years.size())
    throw RunFailed(
        fmt::format("It had {} earthquakes, not {}.", run.outcome.events.size(), years.size()));
  for (int k = 0; k < count(years); ++k)
    bench.compare(fmt::format("year of earthquake {}", k + 1), run.outcome.events[k].start / year,
                  years[k], tolerance);
}

void check_energy(Bench& bench, const Run& run) {
  const HistoryRow& last = run.outcome.final;
  double spent = 0;
  for (const char* kind : {"elastic", "friction", "damping", "fluid"})
    spent += last[std::string("energy.") + kind];
  bench.compare("energy stored and spent", spent, last["energy.external"], 1e-6,
                last["energy.friction"]);
}

void bp6(Bench& bench, const std::string& file) {
  std::vector<Station> stations{{{0, 0, 0}}, {{1500, 0, 0}}, {{2500, 0, 0}}, {{3500, 0, 0}}};
  const Run run = run_with(bench, {file}, stations);
  double pressure = 0;
  for (const PointResult& point : run.end_of("inject").points)
    pressure = std::max(pressure, point.pore_pressure);
  bench.compare("greatest pressure", pressure, 6.555e6, 0.005);
  const Vector slips{0.2093, 0.1760, 0.1354, 0.0808};
  for (int k = 0; k < count(slips); ++k)
    bench.compare(fmt::format("slip at {} m", stations[k].place[0]),
                  stations[k].readings.back().slip, slips[k], 0.02);
  const HistoryRow& fastest = *std::max_element(
      run.rows.begin(), run.rows.end(), [](const HistoryRow& a, const HistoryRow& b) {
        return a["fault.max_slip_rate"] < b["fault.max_slip_rate"];
      });
  bench.compare("greatest slip rate", fastest["fault.max_slip_rate"], 2.66e-7, 0.1);
  bench.compare("its day", fastest.time / day, 90.0, 0.02);
  for (const auto& [k, rate, time] : {std::tuple(1, 5.6e-8, 107.0), {2, 1.13e-8, 206.0}}) {
    const Station::Reading peak = stations[k].between(0, HUGE_VAL);
    bench.compare(fmt::format("peak rate at {} m", stations[k].place[0]), peak.peak_rate, rate,
                  0.1);
    bench.compare("its day", peak.time / day, time, 0.02);
  }
  check_energy(bench, run);
}

}  // namespace

void velocity_step(Bench& bench) {
  for (const std::string law : {"ageing", "slip"}) {
    const Run run = bench.run({"velocity_step/case.toml", {"fault.friction.evolution=" + law}});
    const double a = run.parameter("a");
    const double b = run.parameter("b");
    const auto exact = [&](const HistoryRow& row) {
      const double left = std::exp(-row.time / run.input.steps[0].duration);
      return law == "slip" ? (a - b + b * left) * std::log(10)
                           : a * std::log(10) + b * std::log(0.1 + 0.9 * left);
    };
    const HistoryRow& first = run.end_of("first").row;
    bench.compare(fmt::format("change of μ after Dc, {} law", law), friction_of(first),
                  exact(first), 2e-5, 1);
    bench.small("its worst error from 0.1 Dc on",
                greatest(run,
                         [&](const HistoryRow& row) {
                           return row.time < 0.1 * first.time ? 0 : friction_of(row) - exact(row);
                         }),
                2e-5);
  }
}

void critical_spring(Bench& bench) {
  for (const double stiffness : {0.95, 1.05}) {
    const Run run = bench.run({"spring_slider/case.toml",
                               {fmt::format("stiffness={}", stiffness), "damping=0", "duration=400",
                                "pull.increments=400"}});
    const std::vector<Turn> peaks = turns_of(run, 1);
    if (count(peaks) < 4) throw RunFailed("It does not swing.");
    const double time = peaks[3].time - peaks[1].time;
    // The frequency of the linearised swing follows the spring.
    const double growth = (1 - stiffness) * 0.025;
    const double period = 2 * pi / std::sqrt(stiffness * 0.005 - growth * growth);
    bench.compare(fmt::format("period at {} kc", stiffness), time / 2, period, 0.005);
    bench.compare("rate of growth", std::log(peaks[3].value / peaks[1].value) / time, growth, 0.05);
  }
  const Run run = bench.run({"spring_slider/case.toml",
                             {"stiffness=1", "damping=0", "duration=400", "pull.increments=400"}});
  const std::vector<Turn> peaks = turns_of(run, 1);
  if (count(peaks) < 4) throw RunFailed("It does not swing.");
  bench.compare("period at kc", (peaks[3].time - peaks[1].time) / 2, 88.86, 0.005);
}

void spring_step(Bench& bench) {
  const Run run = bench.run({"spring_slider/case.toml",
                             {"stiffness=2", "damping=0", "nudge=0", "speed=1e-5", "duration=40",
                              "pull.increments=1000"}});
  const std::vector<Turn> peaks = turns_of(run, 1);
  const std::vector<Turn> dips = turns_of(run, -1);
  if (peaks.empty() || dips.empty()) throw RunFailed("It does not swing.");
  bench.compare("peak of the change of μ", peaks[0].value, 0.014406, 0.01);
  bench.compare("its time", peaks[0].time, 2.28, 0.01);
  bench.compare("dip", dips[0].value, -0.023477, 0.01);
  bench.compare("its time", dips[0].time, 4.29, 0.01);
  bench.compare("at the end", friction_of(run.outcome.final), -0.011513, 0.01);
}

void spring_cycle(Bench& bench) {
  const Run run = bench.run({"spring_slider/case.toml"});
  const std::vector<Event>& events = run.outcome.events;
  if (count(events) < 4) throw RunFailed("It has too few earthquakes.");
  bench.compare("period", events.back().start - events.end()[-2].start, 359.93, 0.005);
  bench.compare("peak slip rate", events.back().max_slip_rate, 0.095, 0.03);
  double low = HUGE_VAL;
  double high = 0;
  for (const HistoryRow& row : run.rows) {
    if (row.time < events.end()[-3].start) continue;
    low = std::min(low, std::abs(row["fault.fx"]));
    high = std::max(high, std::abs(row["fault.fx"]));
  }
  bench.compare("range of the spring's stress", high - low, 0.834e6, 0.005);
  check_energy(bench, run);
}

void bp1(Bench& bench) {
  std::vector<Station> stations{{{0, -7500, 0}}, {}};
  const Run run = run_with(bench, {"bp1/case.toml"}, stations);
  compare_times(bench, run, {196.5, 272.2, 350.1, 428.4}, 0.015);
  const std::vector<Event>& events = run.outcome.events;
  bench.compare("last interval", (events[3].start - events[2].start) / year, 78.4, 0.015);
  bench.compare("slip in the fourth, at 7.5 km", stations[0].during(events[3]).slip, 2.47, 0.03);
  bench.compare("peak rate there", stations[0].during(events[3]).peak_rate, 0.34, 0.1);
  bench.compare("peak rate at the surface", stations[1].during(events[3]).peak_rate, 4.17, 0.1);
  check_energy(bench, run);
}

void bp3_normal(Bench& bench) {
  std::vector<Station> stations{{7500 * Vec3{std::sqrt(0.75), -0.5, 0}}};
  const Run run = run_with(bench, {"bp3/case.toml"}, stations);
  compare_times(bench, run, {206.84, 279.40, 392.23, 465.71}, 0.015);
  const Vector slips{3.40, 2.60, 3.28, 2.59};
  const Vector rates{0.93, 0.45, 0.82, 0.44};
  for (int k = 0; k < count(slips); ++k) {
    const Station::Reading reading = stations[0].during(run.outcome.events[k]);
    bench.compare(fmt::format("slip in earthquake {}, at 7.5 km", k + 1), reading.slip, slips[k],
                  0.03);
    bench.compare("peak rate there", reading.peak_rate, rates[k], 0.1);
  }
}

void bp3_thrust(Bench& bench) {
  std::vector<Station> stations{{7500 * Vec3{0.5, -std::sqrt(0.75), 0}}};
  const Run run = run_with(
      bench, {"bp3/case.toml", {"dip=60", "sense=-1", "years=180", "cell=62.5"}}, stations);
  compare_times(bench, run, {177.22}, 0.01);
  bench.compare("its slip at 7.5 km", stations[0].during(run.outcome.events[0]).slip, 1.05, 0.01);
}

void bp6_given(Bench& bench) {
  bp6(bench, "bp6/case.toml");
}

void bp6_flow(Bench& bench) {
  bp6(bench, "bp6/flow.toml");
}

}  // namespace stickslip::verify
