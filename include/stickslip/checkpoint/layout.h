#pragma once

#include "stickslip/core/archive.h"
#include "stickslip/core/exchange.h"
#include "stickslip/core/history.h"
#include "stickslip/core/ownership.h"
#include "stickslip/fluid/fluid.h"

namespace stickslip {

/// The key of a place in a cell, for a StableOrder.
std::int64_t key_in(const Model& model, int cell, int place);

/// Sorts the entries of a distributed vector by keys that do not depend on the number of ranks.
/// Each rank sorts a range of the keys, and has that run of the checkpoint's list. Entries with
/// equal keys stand in it once. Calls are collective.
class StableOrder : public ListOrder {
 public:
  StableOrder(const Comm& comm, const std::vector<std::int64_t>& own_keys);

  StableOrder(const Comm& comm, const Ownership& items);

  /// The last rank may have further items, which end the list.
  void serialize(const Archive& archive, const std::string& name, Vector& own,
                 int width) const override;
  void serialize(const Archive& archive, const std::string& name, Vector& own) const {
    serialize(archive, name, own, 1);
  }
  int own_items(int total) const override;
  /// For entries that any rank may have. Each rank gets back those in its own rows.
  void serialize_rows(const Archive& archive, std::vector<Entry>& entries) const;

 private:
  Comm comm_;
  Runs rows_;
  Exchange to_sorters_;
  std::vector<int> places_;  ///< in this rank's run, of the entries that it is sent
  Runs sorted_;
};

/// Where the distributed values of a run stand in a checkpoint. A node or a pressure goes by the
/// first cell of the whole mesh that has it. Calls are collective.
class Layout {
 public:
  /// `fluid` is null in a model without pores.
  Layout(const Solid& solid, const Fluid* fluid);

  const StableOrder& unknowns() const { return unknowns_; }
  const StableOrder& pressures() const { return pressures_; }
  /// For a vector for each own cell, or none at all.
  void serialize_by_cell(const Archive& archive, std::vector<Vector>& values) const;
  /// For the quadrature points of all this rank's cells, ghosts included.
  void serialize_by_point(const Archive& archive, History& history) const;

 private:
  const Solid& solid_;
  StableOrder unknowns_;
  StableOrder pressures_;
};

}  // namespace stickslip
