#include "stickslip/fem/cell_sum.h"

#include <algorithm>
#include <utility>

namespace stickslip {

CellSum::CellSum(const Solid& solid) : solid_(solid), neighbours_(solid.model().owned_nodes) {
  const Model& model = solid.model();
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    for (const int node : model.cells.nodes(cell)) {
      if (!model.owns(node)) continue;
      std::vector<int>& row = neighbours_[model.nodes[node].global - model.first_owned];
      for (const int other : model.cells.nodes(cell)) {
        const int global = model.nodes[other].global;
        const auto place = std::lower_bound(row.begin(), row.end(), global);
        if (place == row.end() || *place != global) row.insert(place, global);
      }
    }
  }
  const int dimension = solid.dimension();
  for (const std::vector<int>& row : neighbours_) {
    for (int i = 0; i < dimension; ++i) starts_.push_back(starts_.back() + dimension * count(row));
  }
  starts_.resize(solid.own_unknowns() + 1, starts_.back());
  values_.resize(starts_.back());
  is_used_.resize(neighbours_.size());
  columns_.reserve(starts_.back());
  for (const std::vector<int>& row : neighbours_) {
    for (int i = 0; i < dimension; ++i) {
      for (const int global : row) {
        for (int k = 0; k < dimension; ++k) columns_.push_back(dimension * global + k);
      }
    }
  }
}

bool CellSum::needs(int cell) const {
  const Model& model = solid_.model();
  const Span<int> nodes = model.cells.nodes(cell);
  return cell < model.owned_cells ||
         std::any_of(nodes.begin(), nodes.end(), [&](int node) { return model.owns(node); });
}

void CellSum::add(int cell, const Dense& matrix, const std::vector<Vec3>& bolt_axes) {
  const Model& model = solid_.model();
  const int dimension = solid_.dimension();
  const Span<int> nodes = model.cells.nodes(cell);
  if (cell < model.owned_cells) add_bolts(cell, matrix, bolt_axes);
  for (int a = 0; a < nodes.size(); ++a) {
    if (!model.owns(nodes[a])) continue;
    const int row = model.nodes[nodes[a]].global - model.first_owned;
    const std::vector<int>& others = neighbours_[row];
    is_used_[row] = true;
    for (int b = 0; b < nodes.size(); ++b) {
      const auto place =
          std::lower_bound(others.begin(), others.end(), model.nodes[nodes[b]].global) -
          others.begin();
      for (int i = 0; i < dimension; ++i) {
        double* values = &values_[starts_[dimension * row + i] + dimension * place];
        for (int k = 0; k < dimension; ++k)
          values[k] += matrix(dimension * a + i, dimension * b + k);
      }
    }
  }
}

void CellSum::add_bolts(int cell, const Dense& matrix, const std::vector<Vec3>& bolt_axes) {
  const Span<int> nodes = solid_.model().cells.nodes(cell);
  const auto offsets = solid_.bolt_offsets(cell, bolt_axes);
  for (const auto& [scalar, offset] : offsets) {
    const int bolt = solid_.scalar_unknown(scalar);
    const Vector column = matrix * offset;
    const Vector row = transposed(matrix) * offset;
    for (int i = 0; i < count(column); ++i) {
      const int unknown = solid_.unknown(nodes[i / solid_.dimension()], i % solid_.dimension());
      bolt_entries_.push_back({unknown, bolt, column[i]});
      bolt_entries_.push_back({bolt, unknown, row[i]});
    }
    for (const auto& [other, other_offset] : offsets)
      bolt_entries_.push_back({solid_.scalar_unknown(other), bolt, dot(other_offset, column)});
  }
}

Matrix CellSum::matrix() const {
  Matrix sum(solid_.comm(), starts_, columns_, values_);
  sum.add(bolt_entries_);
  return sum;
}

std::vector<Entry> CellSum::take_entries() {
  std::vector<Entry> entries = std::exchange(bolt_entries_, {});
  const int dimension = solid_.dimension();
  std::size_t size = 0;
  for (int node = 0; node < count(is_used_); ++node)
    size += is_used_[node] ? neighbours_[node].size() : 0;
  entries.reserve(2 * size * dimension * dimension);  // loads and contacts will add theirs
  for (int row = 0; row < dimension * count(is_used_); ++row) {
    for (int k = starts_[row]; is_used_[row / dimension] && k < starts_[row + 1]; ++k)
      entries.push_back({solid_.first_unknown() + row, columns_[k], std::exchange(values_[k], 0)});
  }
  is_used_.assign(is_used_.size(), false);
  return entries;
}

}  // namespace stickslip
