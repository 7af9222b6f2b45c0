#pragma once

#include "stickslip/linear/ordering.h"

namespace stickslip {

/// Consecutive columns of a Cholesky factor that have the same rows. All is counted in blocks.
struct Panel {
  int first = 0;
  int width = 0;
  std::vector<int> rows;  ///< ascending, from its own on
};

/// What a factorisation takes, for the bulk alone and in addition for the columns of its border.
struct Fill {
  double entries = 0;
  double flops = 0;
  double border_entries = 0;
  double border_flops = 0;      ///< in the factor, which grow with the number of columns
  double compliance_flops = 0;  ///< which grow with its square
};

/// Where the entries lie in the factor of K, when K is eliminated from [K C; Cᵀ 0].
struct Elimination {
  /// `links` is the graph of a matrix from which the blocks of C are `chosen`.
  Elimination(int block_size, const Graph& graph, const std::vector<int>& order, const Graph& links,
              const std::vector<bool>& chosen);

  Fill fill() const;
  /// The number of a panel's rows that belong to K.
  int bulk_rows(const Panel& panel) const;

  int dimension;
  std::vector<int> places;         ///< by block of K
  std::vector<int> column_places;  ///< by block of columns: after those, or -1 if it is not chosen
  int size = 0;                    ///< the number of all places
  std::vector<Panel> panels;
};

/// Wider panels gain little in speed, and leave threads waiting.
constexpr int widest_panel = 252;

}  // namespace stickslip
