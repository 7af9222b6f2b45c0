#pragma once

#include "stickslip/nonlinear/increment.h"

namespace stickslip {

enum class Verdict {
  converged,
  mechanism,  ///< the load drives a rigid-body mode, or plastic flow, that nothing stops
  failed,
};

struct Attempt {
  Verdict verdict = Verdict::failed;
  int iterations = 0;
  Iterate iterate;
  Evaluation evaluation;
  Vector mechanism;                 ///< amplitudes of the rigid-body modes
  bool solved = false;              ///< the iterate is the one that the linear path gave last
  std::vector<int> status_changes;  ///< see Increment
  std::vector<bool> released;
  bool is_collapse = false;   ///< the mechanism is one of plastic flow, and has no amplitudes
  bool has_run_away = false;  ///< the model could not follow its last iterate
  bool has_crept = false;    ///< it failed as fronts moved slowly, which no shorter increment cures
  bool has_settled = false;  ///< loose bodies have found new places, after a search
  bool has_met_hinge = false;  ///< a lone loose body was all but free; see hinge_lever
};

enum class Stepping {
  searching,
  cautious,  ///< whole steps, in which few points close
  hinged,    ///< searching, and levers below hinge_lever count as none
};

/// Semi-smooth Newton from `start`, which need not be in balance. It searches along steps that gain
/// nothing, and gives up if that does not help. Without damping, a mechanism is only a suspicion.
Attempt newton(Increment& increment, StepSolver& solver, Iterate start, int most_iterations,
               Stepping stepping = Stepping::searching);

struct Effort {
  bool is_bisecting = false;   ///< any failure counts as a mechanism, with no proof
  bool is_near_limit = false;  ///< a greater load has met a mechanism
  bool gives_up = false;       ///< a failure is left to a shorter increment
  bool has_places = false;     ///< the guess has loose bodies where they come to rest
};

/// Newton from `guess`, and once more with cautious steps if points only open and close in turn.
/// A body that was all but free gets a hinged try. If that fails, an interior-point method
/// finds it a better start. If that fails too, or first if a limit is likely, relaxation follows
/// from the committed state: a series of damped problems with ever weaker dashpots. It ends in a
/// solution of the undamped problem, or in a steady motion that proves a mechanism.
Attempt solve_increment(Increment& increment, StepSolver& solver, const Iterate& guess,
                        Effort effort = {});

}  // namespace stickslip
