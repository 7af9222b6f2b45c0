// The motion by which bodies that are not supported get away.
#include <algorithm>

#include "cone_program.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

using namespace statics;
using Action = Escape::Contact::Action;

/// A speed below this part of the fastest counts as none.
constexpr double stillness = 1e-3;

/// The least residual of the balance, in the sense of least squares, is a motion that no contact
/// force works against. Unlike a corner of the linear program, it is unique and keeps the model's
/// symmetries. Each round replaces the squares by chords, which are shortest at the last residual.
Vector least_residual(const RigidModel& model) {
  constexpr int chords = 16;
  const ConeProgram cones(model, ConeProgram::Goal::any);
  const int motions = count(model.loads);
  Vector residual(motions);
  Vector motion(motions);
  double span = 2 * std::sqrt(motions);
  for (int round = 0; round < 24; ++round) {
    LinearProgram program = cones.program;
    for (int row = 0; row < motions; ++row) {
      program.row_lower[row] = program.row_upper[row] += residual[row];
      for (const int side : {1, -1}) {
        double from = 0;
        for (int chord = 0; chord <= chords; ++chord) {
          const double to = std::ldexp(span, chord - chords + 1);
          program.enter(row, -side);
          program.end_column((side * residual[row] + (from + to) / 2) / span,
                             chord < chords ? to - from : HUGE_VAL);
          from = to;
        }
      }
    }
    Simplex simplex(program);
    simplex.solve();
    const double* amount = simplex.solution() + cones.program.columns();
    double change = 0;
    for (int row = 0; row < motions; ++row) {
      double step = 0;
      for (int k = 0; k < 2 * (chords + 1); ++k) step += (k <= chords ? 1 : -1) * *amount++;
      residual[row] += step;
      change = std::max(change, std::abs(step));
      motion[row] = -simplex.row_price(row);
    }
    if (change <= 1e-4 * largest(residual) && span <= 4 * largest(residual)) break;
    span = std::max(2 * largest(residual), 100 * Simplex::tolerance);
  }
  return motion;
}

Lever moved(const std::vector<Lever>& levers, const Vector& motion) {
  Lever sum;
  for (const Lever& lever : levers) {
    sum.translation += motion[lever.motion] * lever.translation;
    sum.rotation += motion[lever.motion] * lever.rotation;
  }
  return sum;
}

/// Nothing if the contact stays stuck.
std::optional<Escape::Contact> action_at(const RigidContact& contact, const Vector& motion) {
  int staying = 0;
  int sliding = 0;
  bool yields = false;
  Vec3 slip;
  Vec3 spin;
  Vec3 tilt;
  double speeds = 0;
  for (const RigidPoint& point : contact.points) {
    const Lever rate = moved(point.levers, motion);
    const Vec3& v = rate.translation;
    const double speed = norm(Vec3{point.torsion_arm * rate.rotation[0], v[1], v[2]});
    if (v[0] > point.friction * speed + stillness) continue;
    yields = yields || v[0] < -stillness;
    ++(speed > stillness ? sliding : staying);
    speeds += speed;
    slip += Vec3{0, v[1], v[2]} * point.frame;
    spin += rate.rotation[0] * point.frame[0];
    tilt += rate.rotation * point.frame;
  }
  if (sliding > 0 && norm(slip) > 0.3 * speeds)
    return {{contact.name, Action::slides, normalized(slip)}};
  if (sliding > 0 && norm(spin) > 0) return {{contact.name, Action::twists, normalized(spin)}};
  if (sliding > 0) return {{contact.name, Action::slides}};
  if (yields) return {{contact.name, Action::yields}};
  if (staying == 0 && !contact.points.empty()) return {{contact.name, Action::opens}};
  if (norm(tilt) > 0) return {{contact.name, Action::pivots, normalized(tilt)}};
  if (staying < count(contact.points)) return {{contact.name, Action::pivots}};
  return std::nullopt;
}

}  // namespace

Escape escape_of(const RigidModel& model) {
  Vector motion = least_residual(model);
  const double fastest = largest(motion);
  for (double& rate : motion) rate = std::abs(rate) > stillness * fastest ? rate / fastest : 0;

  Escape escape;
  for (const RigidBody& body : model.bodies) {
    const Lever rate = moved(body.levers, motion);
    if (norm(rate.translation) + body.size * norm(rate.rotation) > stillness)
      escape.bodies.push_back({body.name, rate.translation, rate.rotation});
  }
  for (const RigidContact& contact : model.contacts) {
    if (const auto action = action_at(contact, motion)) escape.contacts.push_back(*action);
  }
  return escape;
}

}  // namespace stickslip
