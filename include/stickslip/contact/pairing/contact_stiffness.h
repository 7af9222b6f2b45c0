#pragma once

#include <map>

#include "stickslip/fem/solid.h"

namespace stickslip {

/// A block is three unknowns: those of a node of the model, whose index it has, or after all nodes
/// those of a rigid's translation or rotation.
struct BlockSlope {
  int block;
  Mat3 matrix;
};

/// The first unknown of a block.
int unknown_of(const Solid& solid, int block);
bool has_unknown(const Solid& solid, int block, int direction);

/// Minus the derivative of the contact forces at fixed tractions. It couples all the nodes round a
/// point, so it can have more entries than the bulk. A product needs none of them.
class ContactStiffness {
 public:
  using Slopes = std::vector<BlockSlope>;

  void add_row(int block, const Slopes& columns);
  /// Adds the matrix of each row times that of each column.
  void add_product(Slopes rows, Slopes columns) {
    products_.push_back({std::move(rows), std::move(columns)});
  }
  /// Adds the rows of the nodes of `other`, each times minus its node's share.
  void take_away(ContactStiffness other, const Vector& shares);

  bool empty() const { return rows_.empty() && products_.empty(); }
  /// Collective.
  Vector times(const Solid& solid, const Vector& vector) const;
  /// Appends them, in the rows of any rank.
  void add_entries(const Solid& solid, std::vector<Entry>& entries) const;

 private:
  struct Product {
    Slopes rows;
    Slopes columns;
  };

  std::map<int, Slopes> rows_;
  std::vector<Product> products_;
  std::vector<int> places_;  ///< by block; all -1 between calls
};

}  // namespace stickslip
