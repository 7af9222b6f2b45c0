#pragma once

#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// What the mesh, the pairing and the machine give cause for before the solve. Collective.
std::vector<std::string> setup_warnings(const Setup& setup);

/// Follows the contacts through a run, and warns of each thing once. Calls are collective.
class ContactWatch {
 public:
  explicit ContactWatch(const Setup& setup) : setup_(setup), contacts_(setup.interfaces.size()) {}

  std::vector<std::string> after_increment(const EnergyBalance& balance, const State& state);
  std::vector<std::string> after_run() const;
  /// For a contact that is paired anew.
  void forget_points(int contact);

  void serialize(const Archive& archive);

 private:
  struct Seen {
    bool slid_far = false;
    bool zone_judged = false;
    bool reached_rim = false;
    bool met = false;  ///< it has closed, or fluid has pushed on it
    double least_gap = HUGE_VAL;
    double peak_force = 0;
    std::vector<bool> loaded_at_peak;  ///< for the points of all ranks
  };

  const Setup& setup_;
  std::vector<Seen> contacts_;
};

}  // namespace stickslip
