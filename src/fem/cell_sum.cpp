#include "stickslip/fem/cell_sum.h"

#include <algorithm>
#include <utility>

namespace stickslip {

namespace {

/// Of a value that the ascending list has. Without branches, several searches run at once.
int place_among(const std::vector<int>& list, int value) {
  int place = 0;
  for (int size = count(list); size > 1; size -= size / 2)
    place += list[place + size / 2] <= value ? size / 2 : 0;
  return place;
}

}  // namespace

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
  RowPattern pattern;
  std::vector<int>& starts = pattern.starts;
  for (const std::vector<int>& row : neighbours_) {
    for (int i = 0; i < dimension; ++i) starts.push_back(starts.back() + dimension * count(row));
  }
  starts.resize(solid.own_unknowns() + 1, starts.back());
  pattern.columns.reserve(starts.back());
  for (const std::vector<int>& row : neighbours_) {
    for (int i = 0; i < dimension; ++i) {
      for (const int global : row) {
        for (int k = 0; k < dimension; ++k) pattern.columns.push_back(dimension * global + k);
      }
    }
  }
  pattern_ = std::make_shared<RowPattern>(std::move(pattern));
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
  values_.resize(pattern_->columns.size());
  std::vector<int> globals(nodes.size());
  std::vector<int> places(nodes.size());
  for (int b = 0; b < nodes.size(); ++b) globals[b] = model.nodes[nodes[b]].global;
  for (int a = 0; a < nodes.size(); ++a) {
    if (!model.owns(nodes[a])) continue;
    const int row = globals[a] - model.first_owned;
    for (int b = 0; b < nodes.size(); ++b)
      places[b] = dimension * place_among(neighbours_[row], globals[b]);
    for (int i = 0; i < dimension; ++i) {
      double* values = &values_[pattern_->starts[dimension * row + i]];
      for (int b = 0; b < nodes.size(); ++b) {
        values[places[b]] += matrix(dimension * a + i, dimension * b);
        values[places[b] + 1] += matrix(dimension * a + i, dimension * b + 1);
        if (dimension == 3) values[places[b] + 2] += matrix(dimension * a + i, dimension * b + 2);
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

StiffnessTerms CellSum::take() {
  values_.resize(pattern_->columns.size());
  return {pattern_, std::exchange(values_, {}), std::exchange(bolt_entries_, {})};
}

}  // namespace stickslip
