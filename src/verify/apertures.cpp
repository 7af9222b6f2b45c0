#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {
namespace {

const PointResult& at_x(const StepEnd& end, double x) {
  return *std::min_element(end.points.begin(), end.points.end(),
                           [&](const PointResult& a, const PointResult& b) {
                             return std::abs(a.position[0] - x) < std::abs(b.position[0] - x);
                           });
}

double plane_modulus(const Run& run) {
  return run.parameter("young") / (1 - std::pow(run.parameter("poisson"), 2));
}

void check_balances(Bench& bench, const Run& run) {
  const HistoryRow& last = run.outcome.final;
  bench.compare("fluid content", last["fluid.content"], run.parameter("inflow") * last.time, 1e-6);
  double spent = 0;
  for (const char* kind : {"elastic", "friction", "fracture", "fluid", "numerical"})
    spent += last[std::string("energy.") + kind];
  bench.compare("energy stored and spent", spent, last["energy.external"], 1e-6);
}

}  // namespace

void soft_joint(Bench& bench) {
  const Run run = bench.run({"soft_joint/case.toml"});
  const double stiffness = run.parameter("stiffness");
  const double closed = run.parameter("aperture");
  const double inlet = std::pow(closed + run.parameter("inlet") / stiffness, 4);
  const double outlet = std::pow(closed, 4);
  bench.compare("flow", run.outcome.final["inlet.flow"],
                stiffness * (inlet - outlet) / (48 * 1e-3 * 10), 0.005);
  bench.compare("pressure midway", at_x(run.ends.back(), 5).pore_pressure,
                stiffness * (std::pow((inlet + outlet) / 2, 0.25) - closed), 0.005);
}

void kgd_viscous(Bench& bench) {
  const Run run = bench.run({"kgd/viscous.toml"});
  const double inflow = run.parameter("inflow");
  const double ratio = plane_modulus(run) / (12 * run.parameter("viscosity"));
  const double length = 0.6152 * std::pow(ratio * std::pow(inflow, 3) * std::pow(100, 4), 1.0 / 6);
  double open = 0;
  for (const PointResult& point : run.ends.back().points)
    open += point.status == 0 ? point.area : 0;
  bench.compare("half-length", open / 2, length, 0.03);
  bench.compare("opening at the inlet", at_x(run.ends.back(), 0).gap,
                std::sqrt(2.1 * length * std::sqrt(inflow / ratio)), 0.03);
  check_balances(bench, run);
}

void kgd_tough(Bench& bench) {
  const Run run = bench.run({"kgd/case.toml"});
  const double modulus = plane_modulus(run);
  const double toughness = 1e6;
  const double length =
      std::pow(modulus * run.parameter("inflow") * 100 / (2 * std::sqrt(pi) * toughness), 2.0 / 3);
  const double pressure = toughness / std::sqrt(pi * length);
  const PointResult& inlet = at_x(run.ends.back(), 0);
  bench.compare("half-length", run.outcome.final["crack.damaged_area"] / 2, length, 0.04);
  bench.compare("pressure beyond the confinement",
                inlet.pore_pressure - run.parameter("confinement"), pressure, 0.04);
  bench.compare("opening at the inlet", inlet.gap, 4 * pressure * length / modulus, 0.04);
  check_balances(bench, run);
}

}  // namespace stickslip::verify
