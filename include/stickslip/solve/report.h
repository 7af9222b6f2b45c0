#pragma once

#include "stickslip/solve/results.h"
#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// The columns of a history row after `iterations`. Collective.
NamedValues history_values(const Setup& setup, const System& system, const State& state,
                           const EnergyBalance& balance);

/// Gives an overview the sizes of the groups, the resultants of the loads and the bodies of the
/// probes. Collective.
void add_inventory(const Setup& setup, Overview& overview);

/// Forms the fields of a state when they are first asked for.
class StateSnapshot : public Snapshot {
 public:
  StateSnapshot(Setup& setup, const System& system, const State& state,
                const EnergyBalance& balance)
      : setup_(setup), system_(system), state_(state), balance_(balance) {}

  const BulkFields& bulk() override;
  std::vector<ContactResult> contacts(bool recover_bulk) override;
  std::vector<PathResult> paths() override;
  bool has_bulk() const { return bulk_.has_value(); }

 private:
  void add_bulk_values(std::vector<ContactResult>& results);

  Setup& setup_;
  const System& system_;
  const State& state_;
  const EnergyBalance& balance_;
  LocalValues displacements_;
  std::optional<BulkFields> bulk_;
};

}  // namespace stickslip
