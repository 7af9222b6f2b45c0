#pragma once

#include <string>
#include <vector>

#include "stickslip/core/dense.h"

namespace stickslip {

class Archive;

/// An internal variable of a material or an interface law.
struct StateVariable {
  std::string name;  ///< in checkpoints and results
  /// 1 for a number, 3 for a vector and 6 for a symmetric tensor. At a contact point a vector is in
  /// the point's frame.
  int size = 1;
  double initial = 0;
  bool is_written = true;     ///< to the results
  bool is_magnitude = false;  ///< it is never negative, and so is not extrapolated below zero
};

/// The number of values that the variables take at one point.
int width_of(const std::vector<StateVariable>& variables);

/// Internal variables by contact point or quadrature point. A copy is what an increment commits or
/// drops, and checkpoints and results go by the names, so a new variable needs no other code.
class History {
 public:
  History() = default;
  /// With the initial values.
  History(std::vector<StateVariable> variables, int points);

  const std::vector<StateVariable>& variables() const { return variables_; }
  int points() const { return points_; }
  int width() const { return width_; }
  /// Where a variable starts among the values of a point, or -1.
  int offset(const std::string& name) const;

  /// The values of a point, variable after variable. Those of the next point follow.
  double* at(int point) { return values_.data() + static_cast<std::size_t>(point) * width_; }
  const double* at(int point) const {
    return values_.data() + static_cast<std::size_t>(point) * width_;
  }

  /// Point i gets the values of `sources[i]`, or the initial ones where that is -1.
  History gathered(const std::vector<int>& sources) const;

  /// A variable that a checkpoint lacks stays as it is.
  void serialize(const Archive& archive);

 private:
  std::vector<StateVariable> variables_;
  int points_ = 0;
  int width_ = 0;
  Vector values_;
};

}  // namespace stickslip
