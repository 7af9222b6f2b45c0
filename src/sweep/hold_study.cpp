#include "stickslip/statics/hold.h"
#include "study.h"

namespace stickslip::sweep {
namespace {

class HoldStudy : public Study {
 public:
  using Study::Study;

  Reading read(const Assignments& values) const override {
    const std::vector<HoldProblem> poses = parse(values);
    Reading reading{poses[0].parameters, 0, poses[0].safety_factor};
    for (const HoldProblem& pose : poses) {
      for (const HoldContact& contact : pose.contacts)
        reading.friction += pair_friction(pose, contact);
      for (const HoldBody& body : pose.bodies)
        reading.has_manipulator |= body.role == HoldBody::Role::manipulator;
    }
    return reading;
  }

  Member run(const Assignments& values) override {
    const std::vector<HoldProblem> poses = parse(values);
    std::vector<HoldReport> reports;
    reports.reserve(poses.size());
    for (const HoldProblem& pose : poses) reports.push_back(hold(rigid_model(pose)));
    const HoldReport worst = worst_of(reports);

    Member member{worst.supported ? Status::converged : Status::no_equilibrium, "",
                  poses[governing(reports)].name};
    member.results = {{"supported", worst.supported},
                      {"environment_stable", worst.environment_stable},
                      {"force_closure", worst.force_closure},
                      {"margin", worst.margin}};
    if (worst.min_friction_scale)
      member.results.emplace_back("min_friction_scale", *worst.min_friction_scale);
    if (worst.manipulator_force)
      member.results.emplace_back("manipulator_force", *worst.manipulator_force);
    if (!worst.supported) member.results.emplace_back("limit.fraction", worst.held_fraction);
    return member;
  }

  std::optional<double> manipulator_force(const Assignments& values) const override {
    double most = 0;
    for (const HoldProblem& pose : parse(values)) {
      RigidModel model = rigid_model(pose);
      for (RigidContact& contact : model.contacts) {
        if (contact.by_manipulator) contact.max_force = HUGE_VAL;
      }
      const std::optional<ContactForces> forces = holding_forces(model);
      if (!forces) return std::nullopt;
      most = std::max(most, stickslip::manipulator_force(model, *forces));
    }
    return most;
  }

 private:
  std::vector<HoldProblem> parse(const Assignments& values) const {
    const InputFile file = with(values);
    return parse_hold(file.text, file.path, file.overrides);
  }
};

}  // namespace

std::unique_ptr<Study> hold_study(InputFile file) {
  return std::make_unique<HoldStudy>(std::move(file));
}

}  // namespace stickslip::sweep
