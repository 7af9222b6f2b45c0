// Where rigid statics and the finite elements meet.

#include <fmt/format.h>

#include "benchmarks.h"
#include "stickslip/solve/contact_limit.h"
#include "stickslip/solve/rigid_case.h"

namespace stickslip::verify {
namespace {

constexpr double agreement = 0.03;

/// The root alone has the mesh.
double on_root(Bench& bench, const std::function<double()>& work) {
  Vector value(1);
  bench.comm().on_root([&] { value[0] = work(); });
  bench.comm().broadcast(value);
  return value[0];
}

/// Compares the first load that the last step changes, at the two limits.
void compare_limits(Bench& bench, const std::string& quantity, const std::string& file) {
  const Run run = bench.run({file, {}, Status::no_equilibrium});
  const double rigid = on_root(bench, [&] {
    const std::optional<Limit> limit = make_rigid(run.input).limit;
    return limit ? limit->values.at(0).second : NAN;
  });
  bench.compare(quantity, rigid, run.outcome.limit->values.at(0).second, agreement);
}

/// The elastic limit is bisected for within 4 % of the rigid one.
void compare_arch(Bench& bench, const std::string& thickness) {
  const auto run_with = [&](double friction) {
    return bench.run(
        {"arch/case.toml", {thickness, fmt::format("friction={}", friction)}, std::nullopt});
  };
  const Run rough = run_with(1);
  const double rigid = on_root(bench, [&] {
    return min_friction_scale(make_rigid(rough.input).steps[0].model).value_or(NAN);
  });
  if (std::isnan(rigid)) throw RunFailed("The rigid arch does not stand at any friction.");
  bench.compare("least friction with " + thickness, rigid,
                least_near(rigid,
                           [&](double friction) {
                             return run_with(friction).outcome.status == Status::converged;
                           }),
                agreement);
}

/// Compares the greatest torque, and the torque when the contact turns about a point of its rim,
/// which goes with the force `rim_force`. Forces are in units of μP, and torques of μPa.
void compare_surface(Bench& bench, const std::string& name, const Run& run, double radius,
                     double most_torque, double rim_force, double rim_torque) {
  const std::vector<LimitLoad> loads =
      contact_limit(run.input, 0, run.ends[0].points, run.input.controls, {});
  if (loads.empty()) throw RunFailed("The contact has no limit surface.");
  const double unit = 0.3 * run.ends[0].row["tip.normal_force"];
  const LimitLoad* after = &loads[1];
  while (after != &loads.back() && after->force > rim_force * unit) ++after;
  const LimitLoad* before = after - 1;
  const double part = (rim_force * unit - before->force) / (after->force - before->force);
  bench.compare(name + ": greatest torque", loads.back().torque / (unit * radius), most_torque,
                agreement);
  bench.compare(name + ": torque in turning about the rim",
                (before->torque + part * (after->torque - before->torque)) / (unit * radius),
                rim_torque, agreement);
}

}  // namespace

double least_near(double guess, const std::function<bool(double)>& holds) {
  double low = 0.96 * guess;
  double high = 1.04 * guess;
  if (holds(low) || !holds(high)) return NAN;
  for (int halving = 0; halving < 3; ++halving) {
    const double middle = (low + high) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return (low + high) / 2;
}

void hold_incline(Bench& bench) {
  compare_limits(bench, "gravity along the slope, rigid and elastic", "incline/case.toml");
}

void hold_wedge(Bench& bench) {
  compare_limits(bench, "level force, rigid and elastic", "wedge/case.toml");
}

void hold_arch(Bench& bench) {
  compare_arch(bench, "slenderness=0.108");
  compare_arch(bench, "slenderness=0.25");
}

// The references are the integrals of the friction over a circle, in polar coordinates about the
// point of the rim.
void limit_surfaces(Bench& bench) {
  const Run disc = bench.run({"torsion/disc.toml", {"friction=0.3"}});
  compare_surface(bench, "disc", disc, disc.parameter("radius"), 2.0 / 3, 8 / (3 * pi),
                  8 / (9 * pi));
  const Run sphere = bench.run({"hertz_sphere/axisymmetric.toml", {"tip.friction=0.3"}});
  compare_surface(bench, "sphere", sphere, sphere.input.mesh.parameters.at("contact"), 3 * pi / 16,
                  9 * pi / 32, 9 * pi / 128);
}

}  // namespace stickslip::verify
