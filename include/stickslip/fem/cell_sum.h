#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

/// Sums the matrices of cells. Each rank fills its own rows from its own and its ghost cells, so
/// nothing is sent but the rows and columns of bolts.
class CellSum {
 public:
  explicit CellSum(const Solid& solid);

  /// False for a ghost cell that has no node of this rank.
  bool needs(int cell) const;
  /// `bolt_axes` are as in LocalValues.
  void add(int cell, const Dense& matrix, const std::vector<Vec3>& bolt_axes = {});

  /// Collective.
  Matrix matrix() const;
  /// The entries of the rows that cells have been added to, zeros included. It starts anew.
  std::vector<Entry> take_entries();

 private:
  void add_bolts(int cell, const Dense& matrix, const std::vector<Vec3>& bolt_axes);

  const Solid& solid_;
  /// For each own node, the global numbers of the nodes that share a cell with it, ascending.
  std::vector<std::vector<int>> neighbours_;
  std::vector<int> starts_{0};
  std::vector<int> columns_;
  Vector values_;
  std::vector<bool> is_used_;  ///< by own node
  std::vector<Entry> bolt_entries_;
};

}  // namespace stickslip
