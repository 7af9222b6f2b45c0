#pragma once

#include <random>

#include "stickslip/statics/hold.h"

namespace stickslip::testing {

/// A body of unit mass at the origin, and a fixed one.
inline HoldProblem one_body() {
  HoldProblem problem;
  problem.gravity = {0, 0, -10};
  problem.bodies = {{"part", HoldBody::Role::free, 1}, {"ground", HoldBody::Role::fixed}};
  return problem;
}

inline HoldContact square_face(const std::string& name, int upper, int lower, const Vec3& centre,
                               double friction) {
  HoldContact face{name, {upper, lower}, {}, {0, 0, 1}, friction};
  for (const int x : {-1, 1}) {
    for (const int y : {-1, 1}) face.points.push_back(centre + Vec3(x, y, 0));
  }
  return face;
}

/// That body on three to five points of its underside, with tilted normals and a skew load.
inline HoldProblem random_problem(unsigned seed) {
  std::mt19937 engine(seed);
  const auto spread = [&](double size) {
    return size * (static_cast<double>(engine()) / 0x1p31 - 1);
  };
  const auto scatter = [&](double size) { return Vec3{spread(size), spread(size), spread(size)}; };
  HoldProblem problem = one_body();
  problem.bodies[0].force = scatter(6);
  problem.bodies[0].moment = scatter(3);
  problem.bodies[0].acceleration = scatter(2);
  const int points = 3 + static_cast<int>(seed % 3);
  problem.edges = 15 / points;
  for (int k = 0; k < points; ++k) {
    const double angle = 2 * pi * k / points;
    const Vec3 point = Vec3{std::cos(angle), std::sin(angle), -0.5} + scatter(0.4);
    problem.contacts.push_back({"point",
                                {0, 1},
                                {point},
                                normalized(Vec3::axis(2) + scatter(0.5)),
                                0.7 + spread(0.6),
                                HUGE_VAL,
                                normalized(Vec3::axis(0) + scatter(0.5))});
  }
  return problem;
}

}  // namespace stickslip::testing
