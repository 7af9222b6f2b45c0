#pragma once

#include "stickslip/solve/results.h"

namespace stickslip {

/// How one run of a sweep ended.
struct Member {
  std::optional<Status> status{};  ///< empty if it failed with an error
  std::string message{};           ///< why it stopped, else its warnings
  std::string step{};              ///< of the last history row, or the governing pose
  NamedValues results{};           ///< what does not apply is left out

  /// It held or slipped.
  bool is_decided() const {
    return status == Status::converged || status == Status::no_equilibrium;
  }
};

}  // namespace stickslip
