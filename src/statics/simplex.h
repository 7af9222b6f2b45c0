#pragma once

#include <optional>

#include "stickslip/core/dense.h"

struct glp_prob;

namespace stickslip::statics {

/// Minimise costs · x, with row_lower <= A x <= row_upper and 0 <= x <= upper.
struct LinearProgram {
  std::vector<int> starts{0};  ///< of the columns of A in the next two
  std::vector<int> rows;
  Vector values;
  Vector costs;
  Vector upper;
  Vector row_lower;
  Vector row_upper;

  int columns() const { return static_cast<int>(costs.size()); }
  int add_row(double low, double high) {
    row_lower.push_back(low);
    row_upper.push_back(high);
    return static_cast<int>(row_lower.size()) - 1;
  }
  /// Gives the next column an entry.
  void enter(int row, double value) {
    if (value * value < 1e-28) return;
    rows.push_back(row);
    values.push_back(value);
  }
  int end_column(double cost, double bound) {
    starts.push_back(static_cast<int>(rows.size()));
    costs.push_back(cost);
    upper.push_back(bound);
    return columns() - 1;
  }
};

/// GLPK, for programs whose entries are of order one. A solve starts from the basis of the last.
class Simplex {
 public:
  /// By so much a solution may miss its bounds.
  static constexpr double tolerance = 1e-9;

  explicit Simplex(const LinearProgram& program);
  ~Simplex();
  Simplex(const Simplex&) = delete;
  Simplex& operator=(const Simplex&) = delete;

  /// False if the program is infeasible, and nothing if GLPK cannot tell.
  std::optional<bool> try_to_solve();
  /// The same, with a SystemError for nothing.
  bool solve();
  const double* solution() const { return solution_.data(); }
  double row_price(int row) const;

  void set_row(int row, double value);
  void set_upper(int column, double upper);

 private:
  glp_prob* problem_;
  Vector solution_;
  bool is_finite_ = true;
};

}  // namespace stickslip::statics
