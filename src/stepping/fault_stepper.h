#pragma once

#include <set>

#include "stickslip/stepping/fault_equations.h"
#include "stickslip/stepping/procedure.h"

namespace stickslip {

/// Tries the increments of a step with rate-and-state friction. Calls are collective.
///
/// While the statuses hold, the tractions of the faults are linear in their slip and in time. Their
/// slip is then integrated in many short steps, and Newton's method solves the whole model once
/// with that slip given. What it finds beyond the linear tractions is the error of the increment.
/// Where statuses change, and at points with next to no pressure, the law is implicit instead.
class FaultStepper {
 public:
  /// It tries an increment to an end, with these slips.
  using Solve = std::function<Trial(double end, std::vector<std::optional<GivenSlip>> slips)>;

  FaultStepper(Setup& setup, CommittedState& committed, const StepProgress& progress)
      : setup_(setup), committed_(committed), progress_(progress) {}

  /// Its end may lie before the one that is proposed.
  Trial try_increment(double end, const Solve& solve);

 private:
  /// What a try that converged tells of the next one. Lists are by constraint point.
  struct Lesson {
    double duration = 0;
    std::vector<Vec3> traction_changes;
    std::vector<Vec3> slips;
    std::shared_ptr<const LoadState> loads;
    std::vector<Equation> equations;
    std::vector<Mat3> resisted;
    std::vector<ContactStatus> statuses;  ///< a closed point of a fault counts as stuck
    bool has_changed = true;              ///< some status
  };

  void learn(const Trial& trial);
  std::vector<ContactStatus> statuses_of(const LoadState& loads,
                                         const std::function<ContactStatus(int)>& status_of) const;
  std::vector<int> points_to_lead() const;
  /// False if no slip can be integrated beforehand.
  bool prepare();
  /// True if the stiffness shows new points whose slip is not their own.
  bool find_held_points();
  /// Integrates from the committed state. It has this rank's points.
  FaultCourse integrate_for(double duration);
  /// Over what is allowed. `course` is empty for an implicit try.
  double error_of(const Trial& trial, const FaultCourse& course) const;
  std::string runaway(const Trial& trial) const;
  double shortest_duration() const;

  Setup& setup_;
  CommittedState& committed_;
  const StepProgress& progress_;
  double reach_ = 0;     ///< the longest time of the next try; zero before the first
  double pressure_ = 0;  ///< the greatest mean that the faults have had
  Lesson last_;
  std::array<double, 2> returned_{-1, 0};  ///< the start and the end of the last try

  // These belong to one System, and to the statuses for which they were made.
  long system_ = -1;
  int version_ = 0;
  std::unique_ptr<Costs> costs_;
  std::unique_ptr<Compliance> compliance_;
  DenseTeam team_{setup_.comm};
  std::optional<SlipStiffness> stiffness_;
  std::vector<int> led_;
  std::set<int> held_;
  std::vector<ContactStatus> statuses_;
  bool is_doubted_ = false;  ///< it has led to an error
  bool has_room_ = true;
  bool has_formed_ = false;
};

/// A static or a consolidation step with such friction.
template <class Base>
class QuasiDynamic : public Base {
 public:
  using Base::Base;

  Trial try_increment(double end) override {
    Trial trial = faults_.try_increment(end, [this](double reached, auto slips) {
      slips_ = std::move(slips);
      return Base::try_increment(reached);
    });
    this->control_.shorten(trial.end);
    return trial;
  }

 private:
  StepTraits traits() const override {
    StepTraits traits = Base::traits();
    traits.is_idle = false;
    traits.has_path = true;
    return traits;
  }
  std::shared_ptr<LoadState> loads_to(double end) override {
    std::shared_ptr<LoadState> loads = Base::loads_to(end);
    loads->given_slips = std::move(slips_);
    return loads;
  }

  FaultStepper faults_{this->setup_, this->committed_, this->progress_};
  std::vector<std::optional<GivenSlip>> slips_;
};

}  // namespace stickslip
