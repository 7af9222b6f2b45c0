#pragma once

#include "stickslip/fem/stiffness_terms.h"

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

  /// Hands the sum over, and starts anew.
  StiffnessTerms take();

 private:
  void add_bolts(int cell, const Dense& matrix, const std::vector<Vec3>& bolt_axes);

  const Solid& solid_;
  /// For each own node, the global numbers of the nodes that share a cell with it, ascending.
  std::vector<std::vector<int>> neighbours_;
  std::shared_ptr<const RowPattern> pattern_;
  Vector values_;  ///< empty until something is added
  std::vector<Entry> bolt_entries_;
};

}  // namespace stickslip
