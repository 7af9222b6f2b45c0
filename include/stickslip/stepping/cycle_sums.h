#pragma once

#include "stickslip/stepping/wear.h"

namespace stickslip {

/// What adds up from one load cycle to the next, as a vector that can be extrapolated. Calls with a
/// Setup are collective.
struct CycleSums {
  /// The columns of `points`, after the depths of A and B.
  static constexpr int heat = 2;
  static constexpr int slip = 3;
  static constexpr int travel = 4;
  static constexpr int net_slip = 5;  ///< along the two tangents
  static constexpr int width = 7;

  Vector points;  ///< by this rank's contact point
  Vector tracks;

  static CycleSums of(const Setup& setup, const EnergyBalance& balance);
  /// The change for a unit more of pressure at each point, in a cycle that has added this.
  CycleSums by_pressure(const Setup& setup, const State& state) const;
  /// For one of those: the change for these pressures.
  CycleSums times(const Setup& setup, const State& state, const Vector& pressures) const;
  /// The friction's work comes from the loads.
  void add_to(const Setup& setup, EnergyBalance& balance) const;

  double at(int point, int column) const { return points[width * point + column]; }
  double depth(int point) const { return at(point, 0) + at(point, 1); }
  /// The L2 norm of the depths, or without wear of the heat.
  double size(const Setup& setup) const;
  double greatest_depth(const Setup& setup) const;

  void serialize(const Archive& archive, const Setup& setup);
};

CycleSums operator+(CycleSums a, const CycleSums& b);
CycleSums operator-(const CycleSums& a, const CycleSums& b);
CycleSums operator*(double factor, CycleSums a);

}  // namespace stickslip
