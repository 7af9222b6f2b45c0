// The rigid hold test against statics by hand.

#include <fmt/format.h>

#include "benchmarks.h"
#include "stickslip/statics/hold.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip::verify {
namespace {

using Overrides = std::vector<std::string>;

constexpr double degree = pi / 180;

InputFile example(const std::string& name) {
  const std::string path = "examples/" + name;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return {path, file.text};
  }
  throw std::logic_error(path + " is not built into the program.");
}

std::vector<HoldProblem> poses_of(const std::string& name, const Overrides& overrides = {}) {
  const InputFile file = example(name);
  return parse_hold(file.text, file.path, overrides);
}

HoldReport report_of(const std::string& name, const Overrides& overrides = {}) {
  return hold(rigid_model(poses_of(name, overrides)[0]));
}

/// A verdict is printed as 1 or 0.
void expect(Bench& bench, const std::string& claim, bool computed, bool reference) {
  bench.compare(claim, computed ? 1 : 0, reference ? 1 : 0, 0, 1);
}

double least_friction(const HoldProblem& problem) {
  return min_friction_scale(rigid_model(problem)).value_or(NAN) * problem.parameters.at("friction");
}

}  // namespace

void hold_box(Bench& bench) {
  const auto on = [](const char* points) {
    return report_of("rigid_statics/case.toml", {fmt::format("base.points=[{}]", points)});
  };
  expect(bench, "held by its face", report_of("rigid_statics/case.toml").supported, true);
  expect(bench, "held by one corner", on("[0.1, 0.1, 0]").supported, false);
  expect(bench, "held by one edge", on("[0.1, 0.1, 0], [0.1, -0.1, 0]").supported, false);
  const HoldReport three = on("[0.1, 0.1, 0], [0.1, -0.1, 0], [-0.1, -0.1, 0]");
  expect(bench, "held by three corners", three.supported, true);
  bench.small("margin on three corners", three.margin, solver_tolerance);
}

void hold_tipped(Bench& bench) {
  HoldProblem problem = poses_of("rigid_statics/tipped.toml")[0];
  const HoldReport pushed = hold(rigid_model(problem));
  problem.contacts.pop_back();
  expect(bench, "held alone at some friction", min_friction_scale(rigid_model(problem)).has_value(),
         false);
  expect(bench, "held with the finger", pushed.supported, true);
  expect(bench, "environment-stable with the finger", pushed.environment_stable, false);
}

void hold_priority(Bench& bench) {
  const RigidModel model = rigid_model(poses_of("rigid_statics/tipped.toml")[0]);
  bench.compare("friction at the floor", model.contacts[0].points[0].friction, 0.2,
                solver_tolerance);
  bench.compare("friction at the finger", model.contacts[1].points[0].friction, 0.99,
                solver_tolerance);
}

void hold_slope(Bench& bench) {
  for (const int edges : {4, 8}) {
    for (const bool midway : {false, true}) {
      const HoldProblem problem = poses_of(
          "rigid_statics/slope.toml", {fmt::format("edges={}", edges),
                                       fmt::format("heading={}", midway ? 180.0 / edges : 0)})[0];
      bench.compare(fmt::format("least friction {} {} edges",
                                midway ? "between two of" : "along one of", edges),
                    least_friction(problem),
                    problem.parameters.at("gradient") / (midway ? std::cos(pi / edges) : 1),
                    solver_tolerance);
    }
  }
}

void hold_ladder(Bench& bench) {
  for (const HoldProblem& pose : poses_of("rigid_statics/ladder.toml")) {
    const double angle = pose.parameters.at("angle");
    bench.compare(fmt::format("least friction at {} deg", angle), least_friction(pose),
                  1 / (2 * std::tan(angle * degree)), solver_tolerance);
  }
}

void hold_grip(Bench& bench) {
  for (const int factor : {1, 2}) {
    const HoldProblem problem =
        poses_of("gripper/hold.toml", {"clamp=100", fmt::format("safety_factor={}", factor)})[0];
    const Parameters& given = problem.parameters;
    bench.compare(fmt::format("force of a pad with a safety factor of {}", factor),
                  hold(rigid_model(problem)).manipulator_force.value_or(NAN) / 2,
                  factor * given.at("mass") * (norm(problem.gravity) + given.at("acceleration")) /
                      (2 * given.at("friction")),
                  solver_tolerance);
  }
}

void hold_pen(Bench& bench) {
  const HoldReport hard =
      report_of("rigid_statics/pen.toml", {"thumb.model=hard", "finger.model=hard"});
  expect(bench, "hard fingers hold at some friction", hard.min_friction_scale.has_value(), false);
  const HoldProblem soft = poses_of("rigid_statics/pen.toml", {"torque=1"})[0];
  const Parameters& given = soft.parameters;
  bench.compare("torque that soft fingers resist",
                hold(rigid_model(soft)).held_fraction * given.at("torque"),
                2 * (3 * pi / 16) * given.at("friction") * given.at("radius") * given.at("pinch"),
                solver_tolerance);
}

// The slope is two deviations below the mean. The tolerance is three standard errors of the sample.
void hold_uncertain(Bench& bench) {
  const int samples = 4000;
  const SweepResult result = run_sweep(bench.comm(), example("rigid_statics/slope.toml"),
                                       {{"friction=normal(0.5,0.05)"}, samples});
  const Probability slip = slip_probability(result, 0).value_or(Probability{NAN});
  const double exact = std::erfc(std::sqrt(2.0)) / 2;
  bench.compare("probability of slip, with an absolute error", slip.estimate, exact,
                3 * std::sqrt(exact * (1 - exact) / samples), 1);
  expect(bench, "the 95 % interval holds the reference", slip.lower < exact && exact < slip.upper,
         true);
}

}  // namespace stickslip::verify
