#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "stickslip/core/errors.h"
#include "stickslip/core/small.h"

namespace stickslip {

using Parameters = std::map<std::string, double>;

/// A case's `[[table]]`s, which are functions in its expressions.
class DataTables;

struct Clock {
  double time = 0;
  double step_time = 0;
};

/// A number, or an expression of the parameters, the undeformed position and time.
class Field {
 public:
  Field() = default;
  explicit Field(double value, Origin origin = {}) : value_(value), origin_(std::move(origin)) {}
  Field(const std::string& expression, const Parameters& parameters, Origin origin,
        const std::shared_ptr<const DataTables>& tables = nullptr);

  /// Throws an InputError, on this rank alone, where the value is not finite.
  double operator()(const Vec3& position = {}, const Clock& clock = {}) const;

  /// The range by which a course is measured: its `own`, or as far as tenfold that, the `greatest`
  /// at any place. So the fringe of a load costs little, and a light part's own pulse is still
  /// seen.
  static double measure(double own, double greatest) { return std::clamp(greatest, own, 10 * own); }

  /// Ascending step times from 0 to `duration`, for a step that begins at `start_time`. Between two
  /// of them the value at `position` is linear in time to within `tolerance` times the `measure` of
  /// its range in the step, however brief a pulse is. A jump lies between two that are all but
  /// equal. Throws an InputError, on this rank alone, if the value is not finite at some time in
  /// the step.
  std::vector<double> knots(const Vec3& position, double start_time, double duration,
                            double tolerance, double greatest_range = 0) const;

  bool uses_position() const { return uses_position_; }
  bool uses_time() const { return uses_time_; }
  /// Whether it has `t`, and not only `step_time`.
  bool uses_total_time() const { return uses_total_time_; }
  const Origin& origin() const { return origin_; }

 private:
  struct Expression;
  std::shared_ptr<Expression> expression_;
  double value_ = 0;
  bool uses_position_ = false;
  bool uses_time_ = false;
  bool uses_total_time_ = false;
  Origin origin_;
};

}  // namespace stickslip
