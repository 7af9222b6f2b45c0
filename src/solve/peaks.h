#pragma once

#include "stickslip/nonlinear/setup.h"
#include "stickslip/solve/results.h"

// Calls are collective.

namespace stickslip {

struct Candidate {
  double value = -HUGE_VAL;
  int group = 0;
  long node = 0;
  std::array<double, 8> details{};
};

/// For each group, the greatest of all ranks. Of those that differ by rounding, that with the least
/// node wins. A group without any gets a default.
std::vector<Candidate> greatest_of(const Comm& comm, int groups, const std::vector<Candidate>& own);

/// Raises the peaks of the bodies to those of a state.
void raise_peaks(const Setup& setup, const BulkFields& fields, const HistoryRow& row,
                 std::vector<BodyPeaks>& peaks);
void serialize_peaks(const Archive& archive, std::vector<BodyPeaks>& peaks);

}  // namespace stickslip
