#pragma once

#include "stickslip/linear/compliance.h"

namespace stickslip {

/// How the tractions of some constraint points follow their slips, while all other points keep to
/// their linearised laws. It is a dense matrix on the root.
class SlipStiffness {
 public:
  /// `points` are ascending among this rank's, and their equations hold their slips. Collective. It
  /// throws a PathFailure if there is no room.
  SlipStiffness(const NewtonSystem& problem, Compliance& compliance,
                const Linearisation& linearisation, const std::vector<Vec3>& jumps,
                const std::vector<int>& points);

  /// On all ranks.
  bool is_singular() const { return is_singular_; }
  /// The points of all ranks in order: a row for each component of a traction, and a column for
  /// each of a slip.
  const Dense& matrix() const { return matrix_; }
  /// Sets some rows of the product. Zero slips cost nothing.
  void multiply(const Vector& slips, int first_row, int rows, Vector& tractions) const;

 private:
  Dense matrix_;
  bool is_singular_ = false;
};

}  // namespace stickslip
