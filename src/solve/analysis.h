#pragma once

#include <list>

#include "fatigue_watch.h"
#include "fault_watch.h"
#include "increment_watch.h"
#include "recorder.h"
#include "stickslip/solve/warnings.h"
#include "stickslip/stepping/adaptation.h"
#include "stickslip/stepping/cycle_jumps.h"

namespace stickslip {

/// All that changes in a run. Its parts refer to each other, so it stays where it is made.
struct Analysis {
  /// `first_system` may be null, or come from an earlier analysis of the same set-up.
  Analysis(Setup& of_case, std::unique_ptr<System> first_system)
      : setup(of_case), committed(setup, loads, std::move(first_system)) {
    for (int table = 0; table < count(setup.input.fatigues); ++table)
      fatigues.emplace_back(setup, table, committed, recorder);
  }
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  StepContext context() { return {setup, loads, committed, control}; }

  Setup& setup;
  LoadBuilder loads{setup};
  CommittedState committed;
  StepControl control;
  Adaptation adaptation{context()};
  WornShape shape{context()};
  CycleJumps jumps{context(), shape};
  std::unique_ptr<Procedure> procedure;  ///< of the present pass; null before the first
  Recorder recorder{setup, committed};
  ContactWatch contact_watch{setup};
  IncrementWatch increment_watch{setup, committed};
  FaultWatch fault_watch{setup, committed, recorder.outcome()};
  std::list<FatigueWatch> fatigues;
};

}  // namespace stickslip
