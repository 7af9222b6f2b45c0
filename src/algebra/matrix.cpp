#include "stickslip/algebra/matrix.h"

#include <algorithm>
#include <numeric>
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

/// The entries that other ranks have in this rank's rows.
std::vector<Entry> received_entries(const Comm& comm, const Runs& rows,
                                    const std::vector<Entry>& entries) {
  if (comm.size() == 1) return {};
  std::vector<Entry> theirs;
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(theirs),
               [&](const Entry& entry) { return !rows.owns(entry.row); });
  return send_each(comm, theirs, [&](const Entry& entry) { return rows.owner(entry.row); });
}

/// Sorts the terms of each row by their columns, and sums those in one place. Mostly they are in
/// order up to a few at the end.
void sort_rows(CompressedRows& rows) {
  std::vector<std::pair<int, double>> terms;
  const auto by_column = [](const auto& a, const auto& b) { return a.first < b.first; };
  int size = 0;
  for (int row = 0; row + 1 < count(rows.starts); ++row) {
    terms.resize(rows.starts[row + 1] - rows.starts[row]);
    for (int k = 0, from = std::exchange(rows.starts[row], size); k < count(terms); ++k)
      terms[k] = {rows.columns[from + k], rows.values[from + k]};
    const auto rest = std::is_sorted_until(terms.begin(), terms.end(), by_column);
    std::sort(rest, terms.end(), by_column);
    std::inplace_merge(terms.begin(), rest, terms.end(), by_column);
    for (const auto& [column, value] : terms) {
      const bool is_new = size == rows.starts[row] || rows.columns[size - 1] != column;
      if (is_new) rows.values[size++] = 0;
      rows.columns[size - 1] = column;
      rows.values[size - 1] += value;
    }
  }
  rows.starts.back() = size;
}

// PETSc's own assembly from such entries sorts them all at once.
CompressedRows own_rows_of(const Comm& comm, int own_rows, const std::vector<Entry>& entries) {
  const Runs runs(comm, own_rows);
  const int first = runs.first();
  const std::vector<Entry> received = received_entries(comm, runs, entries);
  const auto for_each_own = [&](const auto& visit) {
    for (const std::vector<Entry>* list : {&entries, &received}) {
      for (const Entry& entry : *list) {
        if (entry.row >= first && entry.row < first + own_rows) visit(entry.row - first, entry);
      }
    }
  };
  CompressedRows rows;
  rows.starts.resize(own_rows + 1);
  for_each_own([&](int row, const Entry& /*entry*/) { ++rows.starts[row + 1]; });
  std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
  rows.columns.resize(rows.starts.back());
  rows.values.resize(rows.starts.back());
  std::vector<int> next = rows.starts;
  for_each_own([&](int row, const Entry& entry) {
    rows.columns[next[row]] = entry.column;
    rows.values[next[row]++] = entry.value;
  });
  sort_rows(rows);
  return rows;
}

void set_rows(Mat matrix, const int* starts, const int* columns, const double* values) {
  // Each of these calls acts only on its own type of matrix.
  check(MatSeqAIJSetPreallocationCSR(matrix, starts, columns, values));
  check(MatMPIAIJSetPreallocationCSR(matrix, starts, columns, values));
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

Matrix::Matrix(const Comm& comm, int own_rows, int own_columns, const std::vector<Entry>& entries)
    : Matrix(empty_matrix(comm, own_rows, own_columns)) {
  const CompressedRows rows = own_rows_of(comm, own_rows, entries);
  set_rows(handle_.get(), rows.starts.data(), rows.columns.data(), rows.values.data());
}

Matrix::Matrix(const Comm& comm, const std::vector<int>& starts, const std::vector<int>& columns,
               const Vector& values)
    : Matrix(empty_matrix(comm, count(starts) - 1, count(starts) - 1)) {
  set_rows(handle_.get(), starts.data(), columns.data(), values.data());
}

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

Matrix Matrix::transposed() const {
  std::vector<Entry> entries = own_entries();
  for (Entry& entry : entries) std::swap(entry.row, entry.column);
  return {comm(), own_columns(), own_rows(), entries};
}

// Merging sorted rows takes a fraction of the time of MatAXPY.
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

Matrix Matrix::plus_within(const Matrix& other) const {
  Mat sum = nullptr;
  check(MatDuplicate(handle_.get(), MAT_COPY_VALUES, &sum));
  Matrix result(sum);
  check(MatAXPY(sum, 1, other.handle_.get(), SUBSET_NONZERO_PATTERN));
  return result;
}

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
  return {comm(), sum.starts, sum.columns, sum.values};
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
