#pragma once

#include "stickslip/contact/pairing.h"

namespace stickslip {

/// Writes ContactTerms by blocks; see BlockSlope.
class BlockTerms {
 public:
  BlockTerms(const Solid& solid, ContactTerms& terms) : solid_(solid), terms_(terms) {}

  int translation(int rigid) const { return count(solid_.model().nodes) + 2 * rigid; }
  int rotation(int rigid) const { return translation(rigid) + 1; }

  // Row i of these matrices belongs to component i of the constraint point.
  void add_force(int point, int block, const Mat3& matrix) {
    put(terms_.force_map, point, block, matrix);
  }
  void add_late_push(int point, int block, const Mat3& matrix) {
    put(terms_.late_pushes, point, block, matrix);
  }
  void add_gap_derivative(int point, int block, const Mat3& matrix) {
    put(terms_.gap_jacobian, point, block, matrix);
  }
  void add_wedge_force(int point, int block, const Vec3& force) {
    put(terms_.wedge_map, point, block, outer(Vec3::axis(0), force));
  }
  ContactStiffness& stiffness() { return terms_.stiffness; }

 private:
  void put(std::vector<Entry>& entries, int point, int block, const Mat3& matrix) const;

  const Solid& solid_;
  ContactTerms& terms_;
};

}  // namespace stickslip
