#include "stickslip/algebra/matrix.h"

#include <algorithm>

#include <tuple>

#include "petsc.h"
#include "rows.h"
#include "stickslip/core/exchange.h"

namespace stickslip {
namespace {

Mat empty_matrix(const Comm& comm, int own_rows, int own_columns) {
  Mat matrix = nullptr;
  check(MatCreate(comm.handle(), &matrix));
  check(MatSetSizes(matrix, own_rows, own_columns, PETSC_DETERMINE, PETSC_DETERMINE));
  check(MatSetType(matrix, MATAIJ));
  return matrix;
}

}  // namespace

Mat matrix_for(const Comm& comm, int own_rows, int own_columns, const std::vector<Entry>& entries) {
  std::vector<int> rows(entries.size());
  std::vector<int> columns(entries.size());
  for (std::size_t k = 0; k < entries.size(); ++k) {
    rows[k] = entries[k].row;
    columns[k] = entries[k].column;
  }
  Mat matrix = empty_matrix(comm, own_rows, own_columns);
  check(MatSetPreallocationCOO(matrix, static_cast<PetscCount>(entries.size()), rows.data(),
                               columns.data()));
  return matrix;
}

Vector values_of(const std::vector<Entry>& entries) {
  Vector values(entries.size());
  for (std::size_t k = 0; k < entries.size(); ++k) values[k] = entries[k].value;
  return values;
}

Matrix::Matrix(_p_Mat* handle) : handle_(own(handle)) {}

Matrix Matrix::tall(const Comm& comm, int own_rows, int columns,
                    const std::vector<Entry>& entries) {
  return {comm, own_rows, comm.root() ? columns : 0, entries};
}

Matrix Matrix::with_diagonal(const Comm& comm, const Vector& own_entries) {
  const int rows = count(own_entries);
  const int first = Runs(comm, rows).first();
  std::vector<Entry> entries;
  for (int i = 0; i < rows; ++i) {
    if (own_entries[i] != 0) entries.push_back({first + i, first + i, own_entries[i]});
  }
  return {comm, rows, rows, entries};
}

Matrix Matrix::picking(const Comm& comm, int own_columns, const std::vector<int>& columns) {
  const int rows = count(columns);
  const int first = Runs(comm, rows).first();
  std::vector<Entry> ones(rows);
  for (int i = 0; i < rows; ++i) ones[i] = {first + i, columns[i], 1};
  return {comm, rows, own_columns, ones};
}

Comm Matrix::comm() const {
  return Comm(PetscObjectComm(reinterpret_cast<PetscObject>(handle_.get())));
}

int Matrix::rows() const {
  int size = 0;
  check(MatGetSize(handle_.get(), &size, nullptr));
  return size;
}

int Matrix::columns() const {
  int size = 0;
  check(MatGetSize(handle_.get(), nullptr, &size));
  return size;
}

int Matrix::own_rows() const {
  int size = 0;
  check(MatGetLocalSize(handle_.get(), &size, nullptr));
  return size;
}

int Matrix::own_columns() const {
  int size = 0;
  check(MatGetLocalSize(handle_.get(), nullptr, &size));
  return size;
}

int Matrix::first_row() const {
  int first = 0;
  check(MatGetOwnershipRange(handle_.get(), &first, nullptr));
  return first;
}

int Matrix::first_column() const {
  int first = 0;
  check(MatGetOwnershipRangeColumn(handle_.get(), &first, nullptr));
  return first;
}

Vector Matrix::diagonal() const {
  Vector values(own_rows());
  check(MatGetDiagonal(handle_.get(), view(comm(), values, rows()).get()));
  return values;
}

void Matrix::visit_row(int row, const RowVisit& visit) const {
  int size = 0;
  const int* columns = nullptr;
  const double* values = nullptr;
  check(MatGetRow(handle_.get(), row, &size, &columns, &values));
  visit(row, {columns, size}, values);
  check(MatRestoreRow(handle_.get(), row, &size, &columns, &values));
}

void Matrix::for_each_row(const RowVisit& visit) const {
  const int first = first_row();
  for (int row = first, end = first + own_rows(); row < end; ++row) visit_row(row, visit);
}

std::vector<Entry> Matrix::own_entries() const {
  std::vector<Entry> entries;
  for_each([&](const Entry& entry) {
    if (entry.value != 0) entries.push_back(entry);
  });
  return entries;
}

Vector Matrix::product(const Vector& x, bool turned) const {
  if (columns() == 0) return Vector(turned ? 0 : own_rows());
  if (!by_rows_) {
    by_rows_ = view(comm(), nullptr, own_rows(), rows());
    by_columns_ = view(comm(), nullptr, own_columns(), columns());
  }
  Vector y(turned ? own_columns() : own_rows());
  Vec from = (turned ? by_rows_ : by_columns_).get();
  Vec to = (turned ? by_columns_ : by_rows_).get();
  check(VecPlaceArray(from, values_at(x)));
  check(VecPlaceArray(to, values_at(y)));
  check((turned ? MatMultTranspose : MatMult)(handle_.get(), from, to));
  check(VecResetArray(from));
  check(VecResetArray(to));
  return y;
}

Vector Matrix::operator*(const Vector& x) const {
  return product(x, false);
}

Vector Matrix::transposed_times(const Vector& x) const {
  return product(x, true);
}

Vector Matrix::combine(const Vector& weights) const {
  const int first = first_column();
  return *this * Vector(weights.begin() + first, weights.begin() + first + own_columns());
}

Vector Matrix::dots(const Vector& x) const {
  return comm().all_gather(transposed_times(x));
}

Matrix Matrix::operator*(const Matrix& other) const {
  if (other.columns() == 0 || columns() == 0) return {comm(), own_rows(), other.own_columns(), {}};
  Mat product = nullptr;
  check(
      MatMatMult(handle_.get(), other.handle_.get(), MAT_INITIAL_MATRIX, PETSC_DEFAULT, &product));
  check(MatProductClear(product));
  return Matrix(product);
}

Matrix Matrix::transposed_times(const Matrix& other) const {
  constexpr int products_per_transposition = 24;
  if (other.columns() > products_per_transposition) return transposed() * other;
  std::vector<Entry> entries;
  for (int column = 0, first = first_column(); column < other.columns(); ++column) {
    Vector unit(other.columns());
    unit[column] = 1;
    const Vector values = transposed_times(other.combine(unit));
    for (int i = 0; i < count(values); ++i) {
      if (values[i] != 0) entries.push_back({first + i, column, values[i]});
    }
  }
  return {comm(), own_columns(), other.own_columns(), entries};
}

Matrix Matrix::transposed() const {
  std::vector<Entry> entries = own_entries();
  for (Entry& entry : entries) std::swap(entry.row, entry.column);
  return {comm(), own_columns(), own_rows(), entries};
}

Matrix Matrix::only_rows(const std::vector<bool>& kept) const {
  std::vector<Entry> entries;
  for (int own = 0, first = first_row(); own < count(kept); ++own) {
    if (!kept[own]) continue;
    visit_row(first + own, [&](int row, Span<int> row_columns, const double* values) {
      for (int k = 0; k < row_columns.size(); ++k) {
        if (values[k] != 0) entries.push_back({row, row_columns[k], values[k]});
      }
    });
  }
  return {comm(), own_rows(), own_columns(), entries};
}

std::size_t Matrix::own_entry_count() const {
  MatInfo about{};
  check(MatGetInfo(handle(), MAT_LOCAL, &about));
  return static_cast<std::size_t>(about.nz_used);
}

std::vector<Entry> Matrix::own_column_entries() const {
  const Runs owners(comm(), own_columns());
  std::vector<Entry> entries = send_each(
      comm(), own_entries(), [&](const Entry& entry) { return owners.owner(entry.column); });
  for (Entry& entry : entries) entry.column -= owners.first();
  return entries;
}

// Merging sorted rows takes a fraction of the time of MatAXPY.
Matrix Matrix::plus(std::vector<Entry> entries) const {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.row, a.column) < std::tie(b.row, b.column);
  });
  CompressedRows sum;
  sum.columns.reserve(own_entry_count() + entries.size());
  sum.values.reserve(sum.columns.capacity());
  auto next = entries.begin();
  for_each_row([&](int row, Span<int> old_columns, const double* old_values) {
    const auto put = [&](const Entry& entry) { sum.add(entry.column, entry.value); };
    for (int k = 0; k <= old_columns.size(); ++k) {
      const bool is_past = k == old_columns.size();
      for (;
           next != entries.end() && next->row == row && (is_past || next->column < old_columns[k]);
           ++next)
        put(*next);
      if (!is_past) put({row, old_columns[k], old_values[k]});
    }
    sum.end_row();
  });
  return {comm(), sum, sum.values};
}

bool Matrix::has_room_for(const std::vector<Entry>& entries) const {
  auto next = entries.begin();
  bool found = true;
  for_each_row([&](int row, Span<int> row_columns, const double* /*values*/) {
    for (; next != entries.end() && next->row == row; ++next)
      found = found && std::binary_search(row_columns.begin(), row_columns.end(), next->column);
  });
  return comm().min(found ? 1 : 0) > 0;
}

void Matrix::add(const std::vector<Entry>& entries) {
  if (comm().max(count(entries)) == 0) return;
  std::vector<Entry> mine = Matrix(comm(), own_rows(), own_columns(), entries).own_entries();
  if (!has_room_for(mine)) {
    *this = plus(std::move(mine));
    return;
  }
  for (const auto& [row, column, value] : mine)
    check(MatSetValue(handle_.get(), row, column, value, ADD_VALUES));
  check(MatAssemblyBegin(handle_.get(), MAT_FINAL_ASSEMBLY));
  check(MatAssemblyEnd(handle_.get(), MAT_FINAL_ASSEMBLY));
}

}  // namespace stickslip
