// Metals and soils that yield. Each example's page names its source.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

void compare_strains(Bench& bench, const Run& run, const std::string& step, const std::string& how,
                     std::array<double, 2> reference, double tolerance) {
  const HistoryRow& row = run.end_of(step).row;
  bench.compare(fmt::format("normal strain at {}{}", step, how), row["strain.ux"], reference[0],
                tolerance);
  bench.compare(fmt::format("shear strain at {}{}", step, how), row["strain.uy"] / 2, reference[1],
                tolerance);
}

struct Peak {
  double value = 0;
  Vec3 at;
};

/// Of the equivalent plastic strain, at the nodes.
Peak plastic_peak(const Comm& comm, const BulkFields& bulk) {
  Peak peak;
  for (const StateField& field : bulk.state) {
    if (field.name != "equivalent_plastic_strain") continue;
    for (int point = 0; point < count(bulk.positions); ++point) {
      if (field.components[0][point] > peak.value)
        peak = {field.components[0][point], bulk.positions[point]};
    }
  }
  return comm.value_of(comm.rank_of_least({-peak.value, 0}), peak);
}

/// The contact's half-width is 1, and the runs are 1.5 % to either side of the first yield.
void compare_first_yield(Bench& bench, const std::string& shape, const std::string& file,
                         double ratio, double depth) {
  const auto run_with = [&](double factor) {
    return bench.run({file,
                      {fmt::format("material1.yield=peak * {}", factor / ratio)},
                      Status::converged,
                      true});
  };
  bench.at_most(shape + ": plastic work 1.5 % below",
                run_with(1.015).outcome.final["energy.plastic"], 0);
  const Run run = run_with(1 / 1.015);
  const Peak peak = plastic_peak(bench.comm(), run.ends.back().bulk);
  bench.compare(shape + ": depth that yields 1.5 % above",
                peak.value > 0 ? std::abs(peak.at[1]) : NAN, depth, 1 / run.parameter("cells"), 1);
}

void compare_punch(Bench& bench, const std::vector<std::string>& overrides) {
  const Run run = bench.run({"prandtl/case.toml", overrides});
  const double pressure = -run.outcome.final["punch.fy"];
  bench.compare("mean pressure over the yield stress", pressure, (2 + pi) / std::sqrt(3.0), 0.03);
  bench.small("its rise in the last half of the push",
              1 + run.rows[run.rows.size() / 2]["punch.fy"] / pressure, 0.005);
}

}  // namespace

void hardening_path(Bench& bench) {
  const Run run = bench.run({"hardening_path/case.toml", {}, Status::converged, true});
  compare_strains(bench, run, "A", "", {0.0148297, 0.0136014}, 1e-5);
  compare_strains(bench, run, "B", "", {0.035265, 0.020471}, 0.01);
  bench.compare("plastic strain at B", plastic_peak(bench.comm(), run.ends.back().bulk).value,
                0.042329, 0.01);
}

void kinematic_path(Bench& bench) {
  const Run fine = bench.run({"kinematic_path/case.toml"});
  compare_strains(bench, fine, "B", "", {0.040642, 0.020012}, 0.005);
  compare_strains(bench, fine, "C", "", {0.044217, 0.019317}, 0.005);
  const Run coarse = bench.run(
      {"kinematic_path/case.toml", {"A.increments=1", "B.increments=20", "C.increments=5"}});
  compare_strains(bench, coarse, "B", ", in 1 and 20", {0.040671, 0.019667}, 1e-4);
  compare_strains(bench, coarse, "C", ", in 5 more", {0.044103, 0.018913}, 1e-4);
}

void ratchet(Bench& bench) {
  const double yield = 200;
  const double recall = 100;
  const double limit = 20000 / recall;
  const Run strained = bench.run({"ratchet/strain.toml"});
  bench.compare("stress amplitude of a settled strain cycle", -strained.outcome.final["bar.syy"],
                yield + limit * std::tanh(0.005 * recall), 0.005);
  const Run stressed = bench.run({"ratchet/case.toml"});
  const double gain = stressed.ends.back().row["bar.uy"] - stressed.ends.end()[-3].row["bar.uy"];
  bench.compare("strain gained in a stress cycle", gain,
                std::log((limit * limit - std::pow(-250 + yield, 2)) /
                         (limit * limit - std::pow(350 - yield, 2))) /
                    recall,
                0.02);
}

void hill_sphere(Bench& bench) {
  const Run run = bench.run({"hill_sphere/case.toml"});
  for (const double radius : {125, 150, 175}) {
    bench.compare(fmt::format("outer displacement, plastic out to {}", radius),
                  run.end_of(fmt::format("to_{}", radius)).row["outside.ux"],
                  240 * (1 - 0.3) * std::pow(radius, 3) / (210000.0 * 200 * 200), 0.005);
  }
}

void hill_cylinder(Bench& bench) {
  const Run run = bench.run({"hill_cylinder/case.toml", {}, Status::no_equilibrium});
  for (const auto& [pressure, reference] :
       {std::pair{140, 0.08729}, {160, 0.11164}, {180, 0.15401}})
    bench.compare(fmt::format("outer displacement at p = {}", pressure),
                  run.end_of(fmt::format("p{}", pressure)).row["outside.ux"], reference, 0.005);
  bench.compare("pressure at the collapse", run.outcome.limit->values.at(0).second,
                2 * 240 / std::sqrt(3.0) * std::log(2.0), 0.005);
}

void prandtl_quadrilaterals(Bench& bench) {
  compare_punch(bench, {});
}

void prandtl_triangles(Bench& bench) {
  compare_punch(bench, {"mesh.parameters.triangles=1", "mesh.parameters.growth=1.3"});
}

void first_yield(Bench& bench) {
  compare_first_yield(bench, "sphere", "first_yield/case.toml", 1.613, 0.481);
  compare_first_yield(bench, "cylinder", "first_yield/cylinder.toml", 1.794, 0.704);
}

void plastic_sphere(Bench& bench) {
  const Run run = bench.run({"plastic_sphere/case.toml"});
  struct Station {
    int approach;
    double force;
    double area;
  };
  for (const auto& [approach, force, area] : {Station{5, 10.13, 5.76},
                                              {10, 25.89, 12.74},
                                              {20, 64.2, 28.2},
                                              {50, 202.9, 80.6},
                                              {100, 465.0, 178.4}}) {
    const HistoryRow& row = run.end_of(fmt::format("x{}", approach)).row;
    bench.compare(fmt::format("P/Pc at {} times the first yield", approach),
                  row["tip.normal_force"] / 2.884, force, 0.06);
    bench.compare("A/Ac there", row["tip.area"] / (pi * 10 * run.parameter("first_yield")), area,
                  0.08);
  }
}

// Considère's forces for the least and the full section are its bounds.
void necking(Bench& bench) {
  const Run run = bench.run({"necking/case.toml"});
  const double least = 76.6e3;
  const double most = 79.5e3;
  bench.compare("greatest force",
                greatest(run, [](const HistoryRow& row) { return row["grip.fy"]; }),
                (least + most) / 2, (most - least) / (most + least));
}

void soil_slope(Bench& bench) {
  const Run run = bench.run({"soil_slope/case.toml", {"cohesion=10e3"}, Status::no_equilibrium});
  const double weight = 2000 * run.parameter("g") *
                        (run.outcome.limit->step == "settle" ? run.outcome.limit->fraction : NAN);
  bench.compare("stability number of the dry slope",
                weight * run.parameter("height") / run.parameter("cohesion"), 16.16, 0.03);
}

}  // namespace stickslip::verify
