#include "stickslip/stepping/perturbation.h"

#include "stickslip/fem/reference.h"
#include "stickslip/materials/plastic.h"
#include "stickslip/nonlinear/mode_search.h"
#include "stickslip/solid/follower.h"
#include "stickslip/solid/kept_tractions.h"

namespace stickslip {
namespace {

/// By point of a contact: how fast its normal turns towards its direction, per length along that.
Vector curvatures_along(const Model& model, const Interface& interface,
                        const std::vector<Vec3>& directions) {
  struct Neighbour {
    int node;
    Vec3 normal;
  };
  const std::vector<Neighbour> all = interface.owned.all_values([&](int p) {
    return Neighbour{interface.points[p].node, interface.points[p].frame[0]};
  });
  Vector turns(interface.points.size());
  Vector squares(interface.points.size());
  for (int face = 0; face < interface.faces.size(); ++face) {
    for (const int vertex : interface.faces.nodes(face)) {
      const int p = interface.owned.place_of(interface.vertex_points[vertex]);
      if (p < 0) continue;
      const ContactPoint& point = interface.points[p];
      for (const int other : interface.faces.nodes(face)) {
        const Neighbour& neighbour = all[interface.vertex_points[other]];
        const double way = dot(
            model.nodes[neighbour.node].position - model.nodes[point.node].position, directions[p]);
        turns[p] += way * dot(neighbour.normal - point.frame[0], directions[p]);
        squares[p] += way * way;
      }
    }
  }
  for (int p = 0; p < count(turns); ++p) turns[p] = squares[p] > 0 ? turns[p] / squares[p] : 0;
  return turns;
}

}  // namespace

// A softening bond counts as whole: its own tangent is singular wherever the load turns.
std::vector<Mat3> held_directions(const System& system, const State& state,
                                  const EnergyBalance& balance) {
  std::vector<Mat3> held(system.points().size());
  for (int point = 0; point < count(held); ++point) {
    const ContactStatus status = point < system.setup().contact_points()
                                     ? balance.points[point].status
                                     : system.points()[point].law({}).status;
    if (status == ContactStatus::stick || state.joined(point) > 0) {
      held[point] = Mat3::identity();
    } else if (status == ContactStatus::slip) {
      held[point] = outer(Vec3::axis(0), Vec3::axis(0));
    }
  }
  return held;
}

Perturbation::Perturbation(System& system, const Schedule& schedule, const State& state,
                           const EnergyBalance& balance)
    : system_(system),
      setup_(system.setup()),
      schedule_(schedule),
      state_(state),
      balance_(balance),
      local_(system.local_displacement(state)),
      correction_(setup_.solid.own_unknowns()) {
  for (int node = 0; node < setup_.model.shared_nodes; ++node) {
    const int rigid = system.constraints().rigid_of(node);
    if (rigid >= 0)
      setup_.solid.set_at_node(correction_, node, swing(rigid, setup_.model.nodes[node].position));
  }
  system.constraints().add_second_order(local_, correction_);
  terms_ = terms_with(correction_);
}

SecondOrderTerms Perturbation::terms_with(const Vector& correction) const {
  const History* material = state_.material.get();
  const int place = material != nullptr ? material->offset(plastic_strain_name) : -1;
  int first_point = 0;  // the cells come in order
  const auto stress_free = [&](int cell) {
    Dense strains = setup_.temperatures.strains(cell, state_.loads->controls.values);
    if (place < 0) return strains;
    const int points = count(reference_element(setup_.model.cells.shapes[cell]).rule);
    if (strains.rows() == 0) strains.reset(6 * points, 1);
    for (int i = 0; i < 6 * points; ++i)
      strains(i, 0) += (i % 6 < 3 ? 1 : 2) * material->at(first_point + i / 6)[place + i % 6];
    first_point += points;
    return strains;
  };
  return second_order_terms(setup_.solid, local_, setup_.solid.localize(correction), stress_free);
}

Vec3 Perturbation::swing(int rigid, const Vec3& place) const {
  const Vec3 angles = local_.at_rigid(rigid, 3);
  return 0.5 * cross(angles, cross(angles, place - setup_.solid.reference_point(rigid)));
}

// A pressure that varies in place is taken as its field stands, without its ramp.
Vector Perturbation::follower_forces() const {
  const Solid& solid = setup_.solid;
  const ControlValues& values = state_.loads->controls;
  const std::vector<Vec3> at_rest(local_.nodes.size());
  Vector moved(solid.local_unknowns());
  Vector meshed(solid.local_unknowns());
  for (int l = 0; l < count(setup_.input.loads); ++l) {
    const int control = setup_.input.loads[l].controls[0];
    if (setup_.input.loads[l].kind != LoadInput::Kind::pressure || values.values[control].empty())
      continue;
    const Field& field = schedule_.given(control).value;
    const Vector pressures = pressure_samples(
        solid, l, field.uses_position() ? field : Field(values.nominal[control]), values.clock);
    add_follower_terms(solid, setup_.model.loads[l].faces, pressures, local_.nodes, moved, 0,
                       nullptr);
    add_follower_terms(solid, setup_.model.loads[l].faces, pressures, at_rest, meshed, 0, nullptr);
  }
  for (const auto& [faces, pressures] : state_.loads->wet_faces) {
    add_follower_terms(solid, *faces, pressures, local_.nodes, moved, 0, nullptr);
    add_follower_terms(solid, *faces, pressures, at_rest, meshed, 0, nullptr);
  }
  add(moved, -1, meshed);
  return solid.summed(moved);
}

// A round shape that turns under a slipping point leaves its surface where it is.
std::vector<Vec3> Perturbation::offsets() const {
  std::vector<Vec3> result =
      system_.linear_solver().system.by_point(system_.columns().transposed_times(correction_));
  for (int point_index = 0; point_index < setup_.contact_points(); ++point_index) {
    const int shape = setup_.interfaces[setup_.contact_of(point_index)].rigid;
    if (shape < 0 || !system_.points()[point_index].has_gap) continue;
    const bool only_spins = balance_.points[point_index].status == ContactStatus::slip &&
                            setup_.input.rigids[shape].shape != RigidInput::Shape::plane;
    const ContactPoint& point = setup_.point(point_index);
    result[point_index] -= point.frame * swing(setup_.input.carrier(shape),
                                               only_spins ? setup_.solid.reference_point(shape)
                                                          : point.centre + point.shift);
  }
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    if (setup_.interfaces[contact].rigid < 0) add_sliding_gaps(contact, result);
  }
  return result;
}

// A point that slides leaves the tangent plane of the opposite side, which is curved and has
// turned. So a shaft spins in its bore with no change of the gap.
void Perturbation::add_sliding_gaps(int contact, std::vector<Vec3>& jumps) const {
  const Interface& interface = setup_.interfaces[contact];
  const int first = setup_.first_points[contact];
  std::vector<Vec3> slips;
  for (int p = 0; p < count(interface.points); ++p) {
    const Vec3& jump = state_.iterate.jumps[first + p];
    slips.push_back(Vec3{0, jump[1], jump[2]} * interface.points[p].frame);
  }
  const Vector curvatures = curvatures_along(setup_.model, interface, slips);
  for (int p = 0; p < count(slips); ++p) {
    const ContactPoint& point = interface.points[p];
    if (!system_.points()[first + p].has_gap) continue;
    const Vec3& turn = terms_.bodies[setup_.model.nodes[point.facing()].body].mean_rotation;
    jumps[first + p][0] +=
        dot(cross(turn, point.frame[0]), slips[p]) + curvatures[p] * dot(slips[p], slips[p]) / 2;
  }
}

bool Perturbation::solve() {
  NewtonSolver& solver = system_.linear_solver();
  const NewtonSystem& problem = solver.system;
  Vector forces = follower_forces();
  // The terms of what is held are large beside a cell, so their forces must come from the true
  // stiffness.
  if (setup_.comm.max(largest(correction_)) > 0) {
    terms_ = terms_with(Vector(correction_.size()));
    add(forces, -1, system_.pull_of(correction_));
  }
  if (const KeptTractions* kept = state_.loads->kept) {
    const Configuration now{{}, local_, {}};
    kept->add_change(now, now, 1, forces, nullptr);
  }
  add(forces, -1, terms_.forces);
  Load load{system_.reduce(forces), {}, offsets(), {}, true};

  Linearisation linearisation;
  const std::vector<Mat3> held = held_directions(system_, state_, balance_);
  for (int point = 0; point < problem.points(); ++point)
    linearisation.equations.push_back(holding(system_.points()[point], held[point]));
  if (problem.modes > 0) load.mode_forces = problem.mode_shapes.dots(load.forces);
  // Inertia takes the forces on what nothing else holds, so that stays where it is.
  const std::vector<Vector> unresisted = unresisted_modes(problem, held);
  for (const Vector& mode : unresisted) add(load.mode_forces, -dot(mode, load.mode_forces), mode);
  linearisation.springs = holding_springs(problem, unresisted);
  Iterate iterate{std::vector<Vec3>(held.size()), state_.iterate.jumps, Vector(problem.modes)};
  solver.path().set_load(load);
  if (!solver.path().solve(linearisation, iterate)) return false;

  add(correction_, 1, system_.expand(solver.unknowns(iterate)));
  terms_ = terms_with(correction_);
  return true;
}

}  // namespace stickslip
