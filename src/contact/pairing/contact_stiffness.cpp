#include "stickslip/contact/pairing/contact_stiffness.h"

#include <algorithm>

namespace stickslip {

int unknown_of(const Solid& solid, int block) {
  const int nodes = count(solid.model().nodes);
  return block < nodes ? solid.unknown(block, 0) : solid.scalar_unknown(3 * (block - nodes));
}

bool has_unknown(const Solid& solid, int block, int direction) {
  const int nodes = count(solid.model().nodes);
  return block < nodes ? direction < solid.dimension()
                       : has_motion(solid.input().kind, 3 * ((block - nodes) % 2) + direction);
}

void ContactStiffness::add_row(int block, const Slopes& columns) {
  Slopes& row = rows_[block];
  // A rigid's row has the nodes of all points, so only its end is searched.
  const int first = std::max(0, count(row) - 16 * count(columns) - 64);
  const auto place_of = [&](int column) -> int& {
    if (column >= count(places_)) places_.resize(column + 1, -1);
    return places_[column];
  };
  for (int k = first; k < count(row); ++k) place_of(row[k].block) = k;
  for (const auto& [column, matrix] : columns) {
    int& place = place_of(column);
    if (place < 0) {
      place = count(row);
      row.push_back({column, {}});
    }
    row[place].matrix += matrix;
  }
  for (int k = first; k < count(row); ++k) places_[row[k].block] = -1;
}

void ContactStiffness::take_away(ContactStiffness other, const Vector& shares) {
  const auto factor = [&](int block) { return block < count(shares) ? -shares[block] : 0; };
  for (auto& [block, columns] : other.rows_) {
    if (factor(block) == 0) continue;
    for (BlockSlope& column : columns) column.matrix = factor(block) * column.matrix;
    add_row(block, columns);
  }
  for (Product& product : other.products_) {
    for (BlockSlope& row : product.rows) row.matrix = factor(row.block) * row.matrix;
    products_.push_back(std::move(product));
  }
}

Vector ContactStiffness::times(const Solid& solid, const Vector& vector) const {
  const int dimension = solid.dimension();
  const int nodes = count(solid.model().nodes);
  const auto for_each_unknown = [&](const auto& visit) {
    for (int node = 0; node < solid.model().shared_nodes; ++node) {
      for (int d = 0; d < dimension; ++d) visit(node, d, dimension * node + d);
    }
    for (int scalar = 0; scalar < solid.bolt_scalar(0); ++scalar) {
      if (has_motion(solid.input().kind, scalar % 6))
        visit(nodes + scalar / 3, scalar % 3, dimension * nodes + scalar);
    }
  };
  Vector local = solid.ghosted(vector);
  std::vector<Vec3> motions(nodes + solid.bolt_scalar(0) / 3);
  for_each_unknown([&](int block, int d, int place) { motions[block][d] = local[place]; });

  const auto sum_of = [&](const Slopes& columns) {
    Vec3 sum;
    for (const auto& [block, matrix] : columns) sum += matrix * motions[block];
    return sum;
  };
  std::vector<Vec3> forces(motions.size());
  for (const auto& [block, columns] : rows_) forces[block] += sum_of(columns);
  for (const auto& [rows, columns] : products_) {
    const Vec3 sum = sum_of(columns);
    for (const auto& [block, matrix] : rows) forces[block] += matrix * sum;
  }
  std::fill(local.begin(), local.end(), 0);
  for_each_unknown([&](int block, int d, int place) { local[place] = forces[block][d]; });
  return solid.summed(local);
}

void ContactStiffness::add_entries(const Solid& solid, std::vector<Entry>& entries) const {
  // By block of a row: the products that have it, each with its matrix there.
  std::map<int, std::vector<std::pair<const Product*, const Mat3*>>> uses;
  for (const auto& entry : rows_) uses[entry.first];
  for (const Product& product : products_) {
    for (const auto& [block, matrix] : product.rows) uses[block].emplace_back(&product, &matrix);
  }
  std::vector<int> places(solid.model().nodes.size() + solid.bolt_scalar(0) / 3, -1);
  Slopes row;
  const auto sum_at = [&](int column) -> Mat3& {
    if (places[column] < 0) {
      places[column] = count(row);
      row.push_back({column, {}});
    }
    return row[places[column]].matrix;
  };
  std::vector<std::pair<int, int>> order;  // the first unknown of each place in the row
  for (const auto& [block, products] : uses) {
    if (const auto summed = rows_.find(block); summed != rows_.end()) {
      for (const auto& [column, matrix] : summed->second) sum_at(column) += matrix;
    }
    for (const auto& [product, factor] : products) {
      for (const auto& [column, matrix] : product->columns) sum_at(column) += *factor * matrix;
    }
    for (const BlockSlope& slope : row)
      order.emplace_back(unknown_of(solid, slope.block), std::exchange(places[slope.block], -1));
    std::sort(order.begin(), order.end());
    for (int i = 0, first = unknown_of(solid, block); i < 3; ++i) {
      if (!has_unknown(solid, block, i)) continue;
      for (const auto& [unknown, place] : order) {
        for (int k = 0; k < 3; ++k) {
          if (has_unknown(solid, row[place].block, k))
            entries.push_back({first + i, unknown + k, row[place].matrix[i][k]});
        }
      }
    }
    row.clear();
    order.clear();
  }
}

}  // namespace stickslip
