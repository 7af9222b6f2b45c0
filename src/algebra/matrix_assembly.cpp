// The constructors of Matrix. They write the arrays in which PETSc keeps a matrix, as its own
// assembly takes several times as long.

#include <algorithm>
#include <numeric>
#include <utility>

#include "petsc.h"
#include "stickslip/core/exchange.h"

namespace stickslip {
namespace {

struct Term {
  int column;
  double value;
};

/// The entries of all ranks in this rank's rows, which count from its first.
class SortedEntries {
 public:
  SortedEntries(const Comm& comm, const Runs& rows, const std::vector<Entry>& entries)
      : starts_(rows.own() + 1) {
    std::vector<Entry> theirs;
    if (comm.size() > 1) {
      std::copy_if(entries.begin(), entries.end(), std::back_inserter(theirs),
                   [&](const Entry& entry) { return !rows.owns(entry.row); });
      theirs = send_each(comm, theirs, [&](const Entry& entry) { return rows.owner(entry.row); });
    }
    const auto for_each_own = [&, first = rows.first(), own = rows.own()](const auto& visit) {
      for (const std::vector<Entry>* list : {&entries, &std::as_const(theirs)}) {
        for (const Entry& entry : *list) {
          if (entry.row >= first && entry.row < first + own) visit(entry.row - first, entry);
        }
      }
    };
    for_each_own([&](int row, const Entry& /*entry*/) { ++starts_[row + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    terms_.resize(starts_.back());
    std::vector<int> next = starts_;
    for_each_own([&](int row, const Entry& entry) {
      terms_[next[row]++] = {entry.column, entry.value};
    });
  }

  std::size_t size() const { return terms_.size(); }

  /// By ascending columns. Mostly they come in one or two such runs.
  Span<Term> row(int index) {
    const auto by_column = [](const Term& a, const Term& b) { return a.column < b.column; };
    Term* first = terms_.data() + starts_[index];
    Term* last = terms_.data() + starts_[index + 1];
    Term* rest = std::is_sorted_until(first, last, by_column);
    if (!std::is_sorted(rest, last, by_column)) std::sort(rest, last, by_column);
    std::inplace_merge(first, rest, last, by_column);
    return {first, static_cast<int>(last - first)};
  }

 private:
  std::vector<int> starts_;
  std::vector<Term> terms_;
};

/// Takes this rank's rows in turn, each with ascending columns. Terms in one place add up.
class SplitRows {
 public:
  /// `size` is about the number of terms.
  SplitRows(const Runs& columns, std::size_t size)
      : first_(columns.first()), own_(columns.own()), total_(columns.total()) {
    for (Part& part : *parts_) {
      // Room that stays unused is never touched.
      part.columns.reserve(size + 1);
      part.values.reserve(size + 1);
    }
  }

  void add(int column, double value) {
    const bool is_own = column >= first_ && column < first_ + own_;
    Part& part = (*parts_)[is_own ? 0 : 1];
    if (std::exchange(last_, column) == column) {
      part.values.back() += value;
      return;
    }
    part.columns.push_back(is_own ? column - first_ : column);
    part.values.push_back(value);
  }

  void end_row() {
    last_ = -1;
    for (Part& part : *parts_) part.starts.push_back(count(part.columns));
  }

  std::shared_ptr<_p_Mat> matrix(const Comm& comm, int total_rows) {
    for (Part& part : *parts_) {
      // A limit on the address space counts the unused room too.
      if (part.columns.empty() || 2 * part.columns.size() >= part.columns.capacity()) continue;
      part.columns.shrink_to_fit();
      part.values.shrink_to_fit();
    }
    auto& [own, other] = *parts_;
    const int rows = count(own.starts) - 1;
    Mat made = nullptr;
    check(comm.size() == 1 ? MatCreateSeqAIJWithArrays(comm.handle(), rows, own_, own.starts.data(),
                                                       own.columns.data(), own.values.data(), &made)
                           : MatCreateMPIAIJWithSplitArrays(
                                 comm.handle(), rows, own_, total_rows, total_, own.starts.data(),
                                 own.columns.data(), own.values.data(), other.starts.data(),
                                 other.columns.data(), other.values.data(), &made));
    return {made, [parts = parts_](Mat handle) { MatDestroy(&handle); }};
  }

 private:
  struct Part {
    std::vector<int> starts{0};
    std::vector<int> columns;
    Vector values;
  };

  int first_;
  int own_;
  int total_;
  int last_ = -1;
  /// This rank's columns and the others. PETSc does not copy them.
  std::shared_ptr<std::array<Part, 2>> parts_ = std::make_shared<std::array<Part, 2>>();
};

}  // namespace

Matrix::Matrix(const Comm& comm, int own_rows, int own_columns, const std::vector<Entry>& entries) {
  const Runs rows(comm, own_rows);
  SortedEntries sorted(comm, rows, entries);
  SplitRows split(Runs(comm, own_columns), sorted.size());
  for (int row = 0; row < own_rows; ++row) {
    for (const auto& [column, value] : sorted.row(row)) split.add(column, value);
    split.end_row();
  }
  handle_ = split.matrix(comm, rows.total());
}

Matrix::Matrix(const Comm& comm, const RowPattern& pattern, const Vector& values,
               const std::vector<Entry>& entries, const std::vector<int>& omitted) {
  const Runs rows(comm, count(pattern.starts) - 1);
  SortedEntries sorted(comm, rows, entries);
  SplitRows split(rows, values.size() + sorted.size());
  auto skipped = omitted.begin();
  for (int row = 0; row < rows.own(); ++row) {
    const Span<Term> terms = sorted.row(row);
    const Term* next = terms.begin();
    for (int k = pattern.starts[row]; k < pattern.starts[row + 1]; ++k) {
      if (skipped != omitted.end() && *skipped == k) {
        ++skipped;
        continue;
      }
      for (; next != terms.end() && next->column < pattern.columns[k]; ++next)
        split.add(next->column, next->value);
      split.add(pattern.columns[k], values[k]);
    }
    for (; next != terms.end(); ++next) split.add(next->column, next->value);
    split.end_row();
  }
  handle_ = split.matrix(comm, rows.total());
}

}  // namespace stickslip
