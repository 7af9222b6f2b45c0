#include "stickslip/algebra/change_of_basis.h"

#include <algorithm>
#include <cmath>

#include "local_basis.h"
#include "petsc.h"
#include "rows.h"

namespace stickslip {

// For a basis with few entries a row, this takes a fraction of MatPtAP's time and memory.
Matrix in_basis(const Matrix& matrix, const Matrix& basis) {
  const LocalColumns old_columns({matrix});
  const LocalBasis local(basis, old_columns.others());
  const LocalColumns& new_columns = local.columns();
  const int first = matrix.first_row();

  // What this rank's rows give to a row of the product.
  RowSum sum(new_columns.size());
  const auto append_row = [&](int row, std::vector<Entry>& entries) {
    for (const Entry& weight : local.column(row)) {
      matrix.visit_row(first + weight.column,
                       [&](int /*row*/, Span<int> columns, const double* values) {
                         for (int k = 0; k < columns.size(); ++k) {
                           for (const Entry& term : local.row(old_columns.local(columns[k])))
                             sum.add(term.column, weight.value * values[k] * term.value);
                         }
                       });
    }
    sum.drain([&](int column, double value) {
      if (value != 0)
        entries.push_back({new_columns.global(row), new_columns.global(column), value});
    });
  };
  std::vector<Entry> entries;
  for (int row = new_columns.own(); row < new_columns.size(); ++row) append_row(row, entries);
  const Matrix received(matrix.comm(), new_columns.own(), new_columns.own(), entries);

  CompressedRows product;
  for (int row = 0; row < new_columns.own(); ++row) {
    entries.clear();
    append_row(row, entries);
    received.visit_row(new_columns.global(row),
                       [&](int at, Span<int> columns, const double* values) {
                         for (int k = 0; k < columns.size(); ++k)
                           entries.push_back({at, columns[k], values[k]});
                       });
    std::sort(entries.begin(), entries.end(),
              [](const Entry& a, const Entry& b) { return a.column < b.column; });
    for (const Entry& entry : entries) product.add(entry.column, entry.value);
    product.end_row();
  }
  return {matrix.comm(), product, product.values};
}

// With basis = S + R, where S has the rows of the identity, the product of a symmetric K is
// S K S + Rᵀ K basis + (Rᵀ K S)ᵀ. All terms but the first are small.
Matrix in_nearly_same_basis(Matrix matrix, const Matrix& basis, std::vector<Entry> entries) {
  const int first = matrix.first_row();
  Vector misses(matrix.own_rows(), 1.0);
  basis.for_each([&](const Entry& entry) {
    misses[entry.row - first] +=
        entry.row == entry.column ? std::abs(entry.value - 1) - 1 : std::abs(entry.value);
  });
  std::vector<bool> is_changed(misses.size());
  for (int i = 0; i < count(misses); ++i) is_changed[i] = misses[i] != 0;
  const Matrix product = basis.only_rows(is_changed).transposed_times(matrix.only_rows(is_changed));
  for (const Entry& entry : (product * basis).own_entries()) entries.push_back(entry);
  for (const Entry& entry : product.transposed().own_entries()) {
    if (!is_changed[entry.row - first]) entries.push_back(entry);
  }
  std::vector<int> changed;
  for (int i = 0; i < count(misses); ++i) {
    if (is_changed[i]) changed.push_back(first + i);
  }
  check(MatZeroRowsColumns(matrix.handle(), count(changed), changed.data(), 0, nullptr, nullptr));
  matrix.add(entries);
  return matrix;
}

}  // namespace stickslip
