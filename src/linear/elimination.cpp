#include "stickslip/linear/elimination.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stickslip {
namespace {

/// The part of a panel that may be zeros, as narrow ones are slow.
double tolerated_zeros(int columns) {
  return columns <= 16 ? 0.6 : columns <= 48 ? 0.2 : 0.05;
}

/// Takes the columns in order, and joins each to the panel before if that adds few zeros.
class PanelMaker {
 public:
  PanelMaker(int dimension, int size) : dimension_(dimension), marks_(size, -1), children_(size) {}

  /// `rows` are those of the matrix in the next column.
  void add(const std::vector<int>& rows) {
    const int column = open_.first + open_.width;
    if (marks_[column] != mark_) {
      close();
      open_.rows = {column};
      ++mark_;
    }
    fresh_.clear();
    const auto take = [&](const std::vector<int>& given) {
      for (const int row : given) {
        if (row > column && std::exchange(marks_[row], mark_) != mark_) fresh_.push_back(row);
      }
    };
    take(rows);
    for (const int child : children_[column]) take(panels_[child].rows);
    zeros_ += 1.0 * open_.width * count(fresh_);
    const int columns = dimension_ * (open_.width + 1);
    const double entries = (open_.width + 1.0) * (count(open_.rows) + count(fresh_));
    if (columns > widest_panel || zeros_ > tolerated_zeros(columns) * entries) close();
    open_.rows.insert(open_.rows.end(), fresh_.begin(), fresh_.end());
    ++open_.width;
  }

  std::vector<Panel> finish() {
    close();
    return std::move(panels_);
  }

 private:
  /// Its other rows stay open.
  void close() {
    if (open_.width == 0) return;
    std::sort(open_.rows.begin(), open_.rows.end());
    if (count(open_.rows) > open_.width)
      children_[open_.rows[open_.width]].push_back(count(panels_));
    panels_.push_back(open_);
    open_.rows.erase(open_.rows.begin(), open_.rows.begin() + open_.width);
    open_.first += std::exchange(open_.width, 0);
    zeros_ = 0;
  }

  int dimension_;
  std::vector<int> marks_;  ///< `mark_` for the rows of the open panel
  int mark_ = 0;
  std::vector<std::vector<int>> children_;  ///< the panels, by their first row beyond their own
  std::vector<Panel> panels_;
  Panel open_;
  double zeros_ = 0;
  std::vector<int> fresh_;
};

}  // namespace

// The columns come in the order of their nodes, so that those of a panel lie close together.
Elimination::Elimination(int block_size, const Graph& graph, const std::vector<int>& order,
                         const Graph& links, const std::vector<bool>& chosen)
    : dimension(block_size), places(order.size()), column_places(chosen.size(), -1) {
  for (const int block : order) places[block] = size++;
  const auto enter = [&](int column) {
    if (chosen[column] && column_places[column] < 0) column_places[column] = size++;
  };
  for (const int block : order) std::for_each(links[block].begin(), links[block].end(), enter);
  for (int column = 0; column < count(chosen); ++column) enter(column);

  PanelMaker maker(dimension, size);
  std::vector<int> rows;
  for (const int block : order) {
    rows.clear();
    for (const int other : graph[block]) rows.push_back(places[other]);
    for (const int column : links[block]) rows.push_back(column_places[column]);
    maker.add(rows);
  }
  panels = maker.finish();
}

int Elimination::bulk_rows(const Panel& panel) const {
  return static_cast<int>(std::lower_bound(panel.rows.begin(), panel.rows.end(), count(places)) -
                          panel.rows.begin());
}

Fill Elimination::fill() const {
  Fill sum;
  for (const Panel& panel : panels) {
    const double width = dimension * panel.width;
    const double height = dimension * bulk_rows(panel);
    const double border = dimension * count(panel.rows) - height;
    sum.entries += width * height;
    sum.flops += width * std::pow(height - width / 2, 2);
    sum.border_entries += width * border;
    sum.border_flops += width * border * (2 * height - width);
    sum.compliance_flops += width * border * border;
  }
  return sum;
}

}  // namespace stickslip
