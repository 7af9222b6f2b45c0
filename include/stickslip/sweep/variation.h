#pragma once

#include <string>

#include "stickslip/core/comm.h"
#include "stickslip/core/dense.h"
#include "stickslip/core/errors.h"

namespace stickslip {

/// One `--vary NAME=SPEC`.
struct Variation {
  enum class Kind { listed, uniform, normal, lognormal, measured };
  std::string name;
  Origin origin;
  Kind kind = Kind::listed;
  Vector values{};  ///< those listed or measured, or the two arguments of a distribution

  bool is_random() const { return kind != Kind::listed; }

  /// Of a random one: the value that a new draw stays below with this probability. For measured
  /// values it is Student's prediction bound, which allows for how few they are.
  double bound(double probability) const;

  /// Of a random one. More draws with the same seed and stream start with the same values.
  Vector draw(int samples, long seed, int stream) const;
};

/// The root reads a file of measured values. Collective.
Variation parse_variation(const Comm& comm, const std::string& assignment);

}  // namespace stickslip
