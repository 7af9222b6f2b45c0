#include "stickslip/linear/bordered_factor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include "panel_kernels.h"
#include "stickslip/core/blas.h"

namespace stickslip {
namespace {

/// An update is formed so many rows at a time, to be still in the cache when it is added.
constexpr int rows_at_once = 2 * widest_panel;

blas::Part part_of(const Panel& panel, double* values, int dimension) {
  const int rows = dimension * count(panel.rows);
  return {values, rows, dimension * panel.width, rows};
}

std::size_t entries_of(const Elimination& plan) {
  const Fill fill = plan.fill();
  return static_cast<std::size_t>(fill.entries + fill.border_entries);
}

/// L S Lᵀ without pivoting, for the rare block that is not definite.
bool factorise_with_signs(const blas::Part& block, double* signs) {
  for (int j = 0; j < block.columns; ++j) {
    double* column = block.column(j);
    if (!(std::abs(column[j]) > 0)) return false;
    signs[j] = std::copysign(1.0, column[j]);
    const double scale = signs[j] / std::sqrt(std::abs(column[j]));
    for (int i = j; i < block.rows; ++i) column[i] *= scale;
    for (int k = j + 1; k < block.columns; ++k) {
      const int length = block.rows - k;
      const double factor = -signs[j] * column[k];
      daxpy_(&length, &factor, column + k, &blas::one, block.column(k) + k, &blas::one);
    }
  }
  return true;
}

void multiply_columns(const blas::Part& part, const double* signs) {
  for (int j = 0; j < part.columns; ++j) {
    for (int i = 0; signs[j] < 0 && i < part.rows; ++i) part.column(j)[i] *= -1;
  }
}

}  // namespace

struct BorderedFactor::Workspace {
  std::vector<int> rows;  ///< by place: the block of rows that it has in the target
  Vector product = Vector(std::size_t{rows_at_once} * widest_panel);
  Vector signed_rows = Vector(std::size_t{widest_panel} * widest_panel);
};

BorderedFactor::BorderedFactor(Elimination elimination, const DenseTeam& team)
    : plan_(std::move(elimination)),
      team_(team),
      bulk_panels_(count(plan_.panels)),
      size_(entries_of(plan_)),
      entries_(many_zeros(size_, team)),
      compliance_(plan_.dimension * (plan_.size - count(plan_.places)), team),
      signs_(plan_.dimension * plan_.places.size(), 1) {
  const int dimension = plan_.dimension;
  double* next = entries_.get();
  for (const Panel& panel : plan_.panels) {
    values_.push_back(next);
    next = part_of(panel, next, dimension).column(dimension * panel.width);
  }
  for (int column = 0; column < compliance_.size(); column += widest_panel) {
    const int first = count(plan_.places) + column / dimension;
    std::vector<int> rows(plan_.size - first);
    std::iota(rows.begin(), rows.end(), first);
    plan_.panels.push_back({first, std::min(count(rows), widest_panel / dimension), rows});
    values_.push_back(compliance_.column(column) + column);
  }
  for (int p = 0; p < count(plan_.panels); ++p)
    panel_of_.insert(panel_of_.end(), plan_.panels[p].width, p);
  deal_out_branches();
}

void BorderedFactor::deal_out_branches() {
  std::vector<int> parents(bulk_panels_);
  Vector sizes(bulk_panels_ + 1);
  for (int p = 0; p < bulk_panels_; ++p) {
    const Panel& panel = plan_.panels[p];
    parents[p] =
        plan_.bulk_rows(panel) > panel.width ? panel_of_[panel.rows[panel.width]] : bulk_panels_;
    sizes[p] += 1.0 * panel.width * count(panel.rows);
    sizes[parents[p]] += sizes[p];
  }
  const double largest_branch = sizes.back() / (16 * team_.size());
  std::vector<int> threads(bulk_panels_ + 1, -1);
  Vector loads(team_.size());
  for (int p = bulk_panels_ - 1; p >= 0; --p) {
    threads[p] = threads[parents[p]];
    if (threads[p] >= 0 || sizes[p] > largest_branch) continue;
    threads[p] = static_cast<int>(std::min_element(loads.begin(), loads.end()) - loads.begin());
    loads[threads[p]] += sizes[p];
  }
  branches_.resize(team_.size());
  for (int p = 0; p < bulk_panels_; ++p)
    (threads[p] < 0 ? trunk_ : branches_[threads[p]]).push_back(p);
}

void BorderedFactor::add(int row, int column, double value) {
  if (row < column) std::swap(row, column);
  const int d = plan_.dimension;
  if (row < last_.row || row >= last_.row + d || column < last_.column ||
      column >= last_.column + d) {
    const int p = panel_of_[column / d];
    const Panel& panel = plan_.panels[p];
    const blas::Part all = part_of(panel, values_[p], d);
    const auto block = std::lower_bound(panel.rows.begin(), panel.rows.end(), row / d);
    last_ = {d * *block, column - column % d, nullptr, all.stride};
    last_.values = all.column(last_.column - d * panel.first) + d * (block - panel.rows.begin());
  }
  last_.values[row - last_.row + last_.stride * (column - last_.column)] += value;
}

std::vector<std::vector<BorderedFactor::Update>> BorderedFactor::updates_by_target() const {
  std::vector<std::vector<Update>> updates(plan_.panels.size());
  for (int p = 0; p < bulk_panels_; ++p) {
    const std::vector<int>& rows = plan_.panels[p].rows;
    for (int k = plan_.panels[p].width; k < count(rows); ++k) {
      const int target = panel_of_[rows[k]];
      if (target != panel_of_[rows[k - 1]]) updates[target].push_back({p, k});
    }
  }
  return updates;
}

void BorderedFactor::apply(const Update& update, int target, Workspace& work) const {
  const int d = plan_.dimension;
  const Panel& source = plan_.panels[update.source];
  const blas::Part from = part_of(source, values_[update.source], d);
  const blas::Part to = part_of(plan_.panels[target], values_[target], d);
  const auto row_in_target = [&](int k) { return d * work.rows[source.rows[k]]; };
  const auto is_unbroken = [&](int first, int end) {
    return row_in_target(end - 1) - row_in_target(first) == d * (end - 1 - first);
  };
  const int top = update.first_row;
  int past = top;
  while (past < count(source.rows) && panel_of_[source.rows[past]] == target) ++past;
  blas::Part across = from.some_rows(d * top, d * (past - top));
  const double* signs = &signs_[d * source.first];
  if (*std::min_element(signs, signs + from.columns) < 0) {
    for (int j = 0; j < across.columns; ++j)
      std::copy_n(across.column(j), across.rows, &work.signed_rows[j * across.rows]);
    across = {work.signed_rows.data(), across.rows, across.columns, across.rows};
    multiply_columns(across, signs);
  }
  const double factor = target < bulk_panels_ ? -1 : 1;
  for (int first = top; first < count(source.rows); first += rows_at_once / d) {
    const int end = std::min(count(source.rows), first + rows_at_once / d);
    const blas::Part down = from.some_rows(d * first, d * (end - first));
    if (is_unbroken(top, past) && is_unbroken(first, end)) {
      blas::gemm(factor, down, across, 1,
                 to.some_rows(row_in_target(first), down.rows)
                     .some_columns(row_in_target(top), across.rows));
      continue;
    }
    const blas::Part product{work.product.data(), down.rows, across.rows, down.rows};
    blas::gemm(factor, down, across, 0, product);
    std::array<int, rows_at_once> rows;
    for (int i = 0; i < down.rows; ++i) rows[i] = row_in_target(first + i / d) + i % d;
    for (int j = 0; j < product.columns; ++j) {
      double* sums = to.column(row_in_target(top + j / d) + j % d);
      const double* terms = product.column(j);
      for (int i = 0; i < product.rows; ++i) sums[rows[i]] += terms[i];
    }
  }
}

bool BorderedFactor::finish(int panel) {
  const blas::Part all = part_of(plan_.panels[panel], values_[panel], plan_.dimension);
  const int n = all.columns;
  double* signs = &signs_[plan_.dimension * plan_.panels[panel].first];
  Dense before(n, n);
  for (int j = 0; j < n; ++j) std::copy_n(all.column(j), n, before.column(j));
  int info = 0;
  dpotrf_("L", &n, all.data, &all.stride, &info, 1);
  for (int j = 0; info != 0 && j < n; ++j) std::copy_n(before.column(j), n, all.column(j));
  if (info != 0 && !factorise_with_signs(all.some_rows(0, n), signs)) return false;
  const blas::Part rest = all.some_rows(n, all.rows - n);
  const double one = 1;
  dtrsm_("R", "L", "T", "N", &rest.rows, &n, &one, all.data, &all.stride, rest.data, &all.stride, 1,
         1, 1, 1);
  multiply_columns(rest, signs);
  return true;
}

// Each panel takes its updates in a fixed order, so the threads' timing does not change the result.
bool BorderedFactor::factorise() {
  const std::vector<std::vector<Update>> updates = updates_by_target();
  std::vector<int> shared = trunk_;
  for (int p = bulk_panels_; p < count(plan_.panels); ++p) shared.push_back(p);
  std::vector<std::atomic<bool>> is_done(plan_.panels.size());
  std::atomic<int> next = 0;
  std::atomic<bool> is_regular = true;
  team_.share([&](int thread) {
    Workspace work{std::vector<int>(plan_.size)};
    const auto complete = [&](int p) {
      const std::vector<int>& rows = plan_.panels[p].rows;
      for (int k = 0; k < count(rows); ++k) work.rows[rows[k]] = k;
      for (const Update& update : updates[p]) {
        team_.wait_until([&] { return is_done[update.source].load(); });
        apply(update, p, work);
      }
      if (p < bulk_panels_ && !finish(p)) is_regular = false;
      is_done[p] = true;
    };
    for (const int p : branches_[thread]) complete(p);
    for (int k = next++; k < count(shared); k = next++) complete(shared[k]);
  });
  return is_regular;
}

Dense BorderedFactor::negative_part(int most) const {
  const int d = plan_.dimension;
  const auto pivots = static_cast<int>(std::count(signs_.begin(), signs_.end(), -1));
  if (pivots > most) return {};
  Dense part(pivots, compliance_.size());
  for (int pivot = 0, row = 0; row < pivots; ++pivot) {
    if (signs_[pivot] > 0) continue;
    const int p = panel_of_[pivot / d];
    const Panel& panel = plan_.panels[p];
    const double* column = part_of(panel, values_[p], d).column(pivot - d * panel.first);
    for (int i = d * plan_.bulk_rows(panel); i < d * count(panel.rows); ++i)
      part(row, d * panel.rows[i / d] + i % d - count(signs_)) = column[i];
    ++row;
  }
  return part;
}

// In place: each entry goes to where one has already been read.
void BorderedFactor::round() {
  char* bytes = static_cast<char*>(static_cast<void*>(entries_.get()));
  for (std::size_t i = 0; i < size_; ++i) {
    const auto entry = static_cast<float>(entries_.get()[i]);
    std::memcpy(bytes + i * sizeof entry, &entry, sizeof entry);
  }
  is_rounded_ = true;
}

PanelPart BorderedFactor::stored(int panel) const {
  const blas::Part all = part_of(plan_.panels[panel], values_[panel], plan_.dimension);
  return {entries_.get(), is_rounded_, static_cast<std::size_t>(all.data - entries_.get()),
          all.rows,       all.columns, all.stride};
}

// A thread sums its changes apart. In the trunk each takes some rows of every panel.
void BorderedFactor::forward(Vector& values) const {
  const int d = plan_.dimension;
  const int threads = team_.size();
  const bool has_border = values.size() > signs_.size();
  std::vector<Vector> changes(threads, Vector(values.size()));
  const Vector given = values;
  team_.share([&](int thread) {
    Vector solved;
    Vector product;
    const auto pass = [&](int p, bool is_shared) {
      const Panel& panel = plan_.panels[p];
      const PanelPart all = stored(p);
      const int first = d * panel.first;
      solved.assign(&given[first], &given[first] + all.columns);
      for (int t = 0; t < threads; ++t) {
        for (int i = 0; (is_shared || t == thread) && i < all.columns; ++i)
          solved[i] += changes[t][first + i];
      }
      solve_lower(all, solved.data());
      for (int i = 0; (!is_shared || thread == 0) && i < all.columns; ++i)
        values[first + i] = signs_[first + i] * solved[i];
      const int below = (has_border ? count(panel.rows) : plan_.bulk_rows(panel)) - panel.width;
      const int top = panel.width + (is_shared ? below * thread / threads : 0);
      const int end = panel.width + (is_shared ? below * (thread + 1) / threads : below);
      product.assign(static_cast<std::size_t>(d) * (end - top), 0);
      add_product(all.some_rows(d * top, count(product)), solved.data(), product.data());
      for (int k = top; k < end; ++k) {
        for (int i = 0; i < d; ++i)
          changes[thread][d * panel.rows[k] + i] -= product[d * (k - top) + i];
      }
    };
    for (const int p : branches_[thread]) pass(p, false);
    for (const int p : trunk_) {
      team_.meet();
      pass(p, true);
    }
  });
  for (const Vector& change : changes) {
    for (int i = count(signs_); i < count(values); ++i) values[i] += change[i];
  }
}

// In the trunk each thread takes some columns of every panel.
void BorderedFactor::backward(Vector& values) const {
  const int d = plan_.dimension;
  const bool has_border = values.size() > signs_.size();
  team_.share([&](int thread) {
    Vector known;
    const auto subtract = [&](int p, int share, int shares) {
      const Panel& panel = plan_.panels[p];
      const PanelPart all = stored(p);
      const int end = has_border ? count(panel.rows) : plan_.bulk_rows(panel);
      known.resize(static_cast<std::size_t>(d) * (end - panel.width));
      for (int k = panel.width; k < end; ++k) {
        for (int i = 0; i < d; ++i)
          known[d * (k - panel.width) + i] = values[d * panel.rows[k] + i];
      }
      const int first = all.columns * share / shares;
      const int columns = all.columns * (share + 1) / shares - first;
      subtract_transposed_product(
          all.some_rows(all.columns, count(known)).some_columns(first, columns), known.data(),
          &values[d * panel.first + first]);
    };
    const auto solve = [&](int p) { solve_upper(stored(p), &values[d * plan_.panels[p].first]); };
    for (auto p = trunk_.rbegin(); p != trunk_.rend(); ++p) {
      subtract(*p, thread, team_.size());
      team_.meet();
      if (thread == 0) solve(*p);
      team_.meet();
    }
    for (auto p = branches_[thread].rbegin(); p != branches_[thread].rend(); ++p) {
      subtract(*p, 0, 1);
      solve(*p);
    }
  });
}

}  // namespace stickslip
