#pragma once

#include "stickslip/linear/triangle.h"

namespace stickslip {

/// Some rows and columns of a Triangle in single precision, as the time of a product goes by the
/// bytes that it reads.
class RoundedPart {
 public:
  /// Becomes these ascending ones, in the same memory if that is enough.
  void take(const Triangle& whole, const std::vector<int>& rows, const DenseTeam& team);

  int size() const { return size_; }
  Vector times(const Vector& x, const DenseTeam& team) const;

 private:
  /// The columns from `first` on, from their diagonal block down.
  float* strip_at(int first) const;

  int size_ = 0;
  double scale_ = 1;  ///< of the entries, which keeps them in range in any units
  std::size_t room_ = 0;
  Entries memory_{nullptr, std::free};
};

}  // namespace stickslip
