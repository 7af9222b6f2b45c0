#pragma once

#include "stickslip/algebra/matrix.h"

namespace stickslip {

/// A factorisation works on blocks of as many rows or columns as the model has dimensions: those of
/// a node, of a constraint point, or of the border. This has the neighbours of each.
struct Graph {
  std::vector<int> starts{0};
  std::vector<int> neighbours;

  int size() const { return count(starts) - 1; }
  Span<int> operator[](int block) const {
    return {neighbours.data() + starts[block], starts[block + 1] - starts[block]};
  }
};

/// The last may be short.
inline int blocks_of(int rows, int dimension) {
  return (rows + dimension - 1) / dimension;
}

/// On the root: for each block of rows, the blocks of columns that are not zero. If it is
/// `mirrored`, that is the graph of the sum with the transpose, without the diagonal. Collective.
Graph block_graph(const Matrix& matrix, int dimension, bool mirrored);

/// On the root, which has the graph: the blocks in the order of elimination. That is METIS's nested
/// dissection of the first `nodes`, and then the others. The ranks share out the bodies.
/// Collective.
std::vector<int> elimination_order(const Comm& comm, const Graph& graph, int nodes);

}  // namespace stickslip
