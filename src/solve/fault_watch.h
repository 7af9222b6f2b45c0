#pragma once

#include "stickslip/solve/results.h"
#include "stickslip/stepping/faults.h"

namespace stickslip {

/// Follows the contacts with rate-and-state friction, and keeps their earthquakes and contours of
/// slip in the outcome. Calls are collective.
class FaultWatch {
 public:
  /// It refuses cells that are too coarse for the initial stress.
  FaultWatch(const Setup& setup, const CommittedState& committed, Outcome& outcome);

  /// After each increment. In the first step it refuses such cells, unless there has been an
  /// earthquake. Later it warns of them.
  std::vector<std::string> record();
  void serialize(const Archive& archive);

 private:
  struct Fault {
    int contact = 0;
    double rate = 0;  ///< the greatest, after the last increment
    bool is_seismic = false;
    double seismic_rate = 0;  ///< under the greatest pressure so far
    Vector start_slips{};     ///< of this rank's points, before that
    double spacing = 0;       ///< of the contours
    bool has_warned = false;
  };
  Vector slips_of(const Fault& fault) const;
  void follow_event(Fault& fault, const Vector& slips, double time);
  void add_contour(Fault& fault, const Vector& slips, SlipContours& contours) const;

  const Setup& setup_;
  const CommittedState& committed_;
  Outcome& outcome_;
  std::vector<Fault> faults_;
  double time_ = 0;
};

}  // namespace stickslip
