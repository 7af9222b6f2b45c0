#pragma once

#include "stickslip/dynamics/time_integrator.h"
#include "stickslip/stepping/procedure.h"

namespace stickslip {

/// A step with inertia. Each increment is a time step, under the loads of its middle.
class DynamicProcedure : public Procedure {
 public:
  using Procedure::Procedure;

  Iterate predict(const LoadState& loads) override;
  State settle(Trial& trial) override;
  ErrorEstimate estimate_error(const Trial& trial, const State& state,
                               const EnergyBalance& balance) const override;
  double row_spacing() const override;
  double averaging_time() const override;
  std::vector<std::string> warnings() const override;

 private:
  void set_velocities() override;
  std::shared_ptr<LoadState> loads_to(double end) override;
  double discretisation_error(double end, const State& state,
                              const EnergyBalance& balance) const override;

  bool starts_with_jump() const;
  std::shared_ptr<LoadState> loads_at(double fraction) const;
  /// Between two fractions that are `length` apart.
  TimeStep time_step(double start, double end, double length) const;
};

}  // namespace stickslip
