#include "stickslip/stepping/free_bodies.h"

#include <algorithm>

#include "stickslip/core/archive.h"
#include "stickslip/nonlinear/mode_search.h"

namespace stickslip {
namespace {

/// A mode moves its bodies by about one unit of length. Less than this is rounding.
constexpr double least_travel = 1e-6;

}  // namespace

void FreeBodies::follow(System& system, const State& state, const EnergyBalance& balance) {
  const int bodies = count(system.setup().model.bodies);
  const NewtonSystem& problem = system.linear_solver().system;
  std::vector<bool> is_free(bodies);
  turns_.assign(bodies, false);
  if (state.loads->time_step && problem.modes > 0) {
    for (const Vector& mode : unresisted_modes(problem, held_directions(system, state, balance))) {
      for (const BodyMotion& motion : system.static_modes().describe(mode)) {
        if (motion.body < 0) continue;
        if (motion.travel() > least_travel) is_free[motion.body] = true;
        if (motion.size * norm(motion.rotation) > least_travel) turns_[motion.body] = true;
      }
    }
  }
  time_ = state.loads->controls.clock.time;
  free_from_.resize(bodies);
  for (int body = 0; body < bodies; ++body) {
    if (!is_free[body] || free_from_[body] > time_) free_from_[body] = time_;
  }
}

double FreeBodies::longest() const {
  return time_ - *std::min_element(free_from_.begin(), free_from_.end());
}

// What is left out is the forces on a body times the angle by which their arms or directions turn.
// If that angle grows steadily, it moves the body by a t² / 6.
double FreeBodies::drift(const System& system, const State& state, const Perturbation& series,
                         const Vector& normal_turns) const {
  if (longest() == 0) return 0;
  const Setup& setup = system.setup();
  const Model& model = setup.model;
  const LocalValues loads = setup.solid.localize(state.loads->forces);
  Vector forces(model.bodies.size());
  Vector nodes(model.bodies.size());
  Vector squares(model.bodies.size());
  for (int node = 0; node < count(model.nodes); ++node) {
    if (!model.owns(node)) continue;
    const int body = model.nodes[node].body;
    forces[body] += norm(loads.nodes[node]);
    nodes[body] += 1;
    squares[body] += std::pow(norm(series.displacement().nodes[node]), 2);
  }

  for (int rigid = 0; rigid < count(model.rigids); ++rigid) {
    const std::vector<int>& held = model.rigids[rigid].nodes;
    if (!held.empty() && setup.comm.root())
      forces[model.nodes[held.front()].body] += norm(loads.at_rigid(rigid, 0));
  }
  Vector omitted(model.bodies.size());
  for (int p = 0; p < setup.contact_points(); ++p) {
    const ContactPoint& point = setup.point(p);
    const double force = point.area * norm(state.iterate.tractions[p]);
    const auto add_to = [&](int node) {
      forces[model.nodes[node].body] += force;
      omitted[model.nodes[node].body] += force * normal_turns[p];
    };
    add_to(point.node);
    if (!point.mortar.empty()) add_to(point.facing());
  }

  for (Vector* sums : {&forces, &nodes, &squares, &omitted}) setup.comm.sum(*sums);

  double most = 0;
  for (int b = 0; b < count(model.bodies); ++b) {
    const SecondOrderTerms::Body& body = series.terms().bodies[b];
    if (turns_[b]) omitted[b] += forces[b] * norm(body.mean_rotation);
    if (body.mass == 0 || squares[b] == 0) continue;
    const double way = omitted[b] / body.mass * std::pow(time_ - free_from_[b], 2) / 6;
    most = std::max(most, way / std::sqrt(squares[b] / nodes[b]));
  }
  return most;
}

void FreeBodies::serialize(const Archive& archive) {
  archive.serialize("free_from", free_from_);
}

}  // namespace stickslip
