#include "stickslip/nonlinear/system.h"

#include "stickslip/algebra/change_of_basis.h"
#include "stickslip/linear/costs.h"
#include "stickslip/nonlinear/contact_maps.h"
#include "stickslip/nonlinear/point_laws.h"
#include "stickslip/nonlinear/wet_cavity.h"
#include "stickslip/nonlinear/work.h"
#include "stickslip/solid/follower.h"
#include "stickslip/solid/stiffness.h"

namespace stickslip {
namespace {

Matrix assemble(Setup& setup) {
  const Timed timed(setup.timings, "assembly");
  try {
    require_memory("the stiffness matrix",
                   least_memory_mb(setup.model.dimension, setup.solid.scalar_unknown(0)),
                   available_memory_mb(setup.comm));
  } catch (const PathFailure& failure) {
    throw SystemError(std::string(failure.what()) + ". Use a coarser mesh or more machines.");
  }
  return assemble_stiffness(setup.solid);
}

Matrix held_rows(const Solid& solid, const ConstraintSet& constraints, const Matrix& stiffness) {
  Vector marks(solid.own_unknowns());
  for (int node = 0; node < solid.model().shared_nodes; ++node) {
    const Mat3 held = constraints.idle(node);
    solid.add_at_node(marks, node, {norm(held[0]), norm(held[1]), norm(held[2])});
  }
  for (int scalar = 0; scalar < solid.scalars(); ++scalar) solid.add_at_scalar(marks, scalar, 1);
  std::vector<bool> is_held;
  for (const double mark : marks) is_held.push_back(mark > 0);
  return stiffness.only_rows(is_held);
}

Matrix less_identity(const Matrix& matrix) {
  std::vector<Entry> ones;
  for (int row = matrix.first_row(); count(ones) < matrix.own_rows(); ++row)
    ones.push_back({row, row, -1});
  return {matrix.comm(), matrix.own_rows(), matrix.own_rows(), matrix.plus(ones).own_entries()};
}

}  // namespace

System::System(Setup& setup, int pass, const std::vector<bool>& prescribed, bool has_inertia)
    : setup_(setup),
      constraints_(setup.solid, setup.dirichlet, lastingly_prescribed(setup, pass, prescribed)),
      rigid_modes_(setup.solid, constraints_),
      basis_(constraints_.basis()),
      basis_change_(less_identity(basis_)),
      functionals_(setup, constraints_),
      linear_(setup, true) {
  const Solid& solid = setup.solid;
  Matrix stiffness = assemble(setup);
  held_rows_ = held_rows(solid, constraints_, stiffness);

  Coupling coupling = couple(solid, constraints_, setup.interfaces);
  switchables_ = add_switchable_constraints(setup, constraints_, coupling);
  constraint_points_ = std::move(coupling.points);
  set_prescribed(prescribed);

  NewtonSystem& problem = linear_.system;
  linear_.set_points(constraint_points_);
  std::vector<Entry> outputs;
  const int functionals = functionals_.append_columns(held_rows_, outputs);
  columns_ = problem.spread_columns(setup.comm, solid.own_unknowns(), std::move(coupling.columns),
                                    functionals, outputs);
  wedge_map_ = small_wedge_map(setup, constraints_, columns_);
  has_wedges_ = setup.comm.any(!wedge_map_.empty());
  problem.columns = basis_.transposed_times(columns_);
  moved_rows_ = UsedRows(held_rows_);
  moved_columns_ = UsedRows(columns_);
  functionals_.set_columns(columns_);

  const Vector diagonal = stiffness.diagonal();
  std::vector<Entry> springs = constraints_.idle_entries(diagonal);
  const std::vector<Entry> pins = rigid_modes_.pins(diagonal);
  springs.insert(springs.end(), pins.begin(), pins.end());
  problem.pins = setup.comm.all_gather(pins);
  problem.stiffness = in_nearly_same_basis(std::move(stiffness), basis_, std::move(springs));
  functionals_.set_mode_parts(linear_.set_modes(rigid_modes_));

  if (has_inertia || !solid.is_linear())
    corrector_ = std::make_unique<Corrector>(setup, constraints_, constraint_points_, columns_,
                                             wedge_map_, linear_, rigid_modes_);
}

void System::set_prescribed(const std::vector<bool>& prescribed) {
  prescribed_ = prescribed;
  for (const SwitchableConstraint& switchable : switchables_) {
    if (!switchable.is_spring && switchable.point >= 0)
      constraint_points_[switchable.point].law = switchable_law(prescribed[switchable.control]);
  }
}

Vector System::reduce(Vector forces) const {
  add(forces, 1, basis_change_.transposed_times(forces));
  return forces;
}

void System::set_loads(const State& committed, const LoadState& loads) {
  if (corrector_) return corrector_->set_loads(committed, loads);
  path().set_load(loads.load);
}

bool System::solve(const Linearisation& linearisation, Iterate& iterate) {
  return corrector_ ? corrector_->solve(linearisation, iterate)
                    : path().solve(linearisation, iterate);
}

Progression System::relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                                bool has_settled) {
  return corrector_ ? corrector_->relinearise(iterate, tractions, has_settled) : Progression::none;
}

std::shared_ptr<LoadState> System::load_state(const Schedule& schedule, ControlValues controls,
                                              CoupledLoads coupled_loads) const {
  auto result = std::make_shared<LoadState>();
  LoadState& made = *result;
  const NewtonSystem& problem = linear_.system;
  made.forces = schedule.forces(controls, prescribed_);
  made.resultants = schedule.resultants(controls);
  add(made.forces, 1, coupled_loads.forces);
  if (setup_.solid.is_linear()) made.thermal = setup_.temperatures.load(controls.values);
  if (made.thermal) add(made.forces, 1, made.thermal->forces);
  made.pore_pressures = std::move(coupled_loads.pore_pressures);
  made.pressures = std::move(coupled_loads.pressures);
  made.kept = coupled_loads.kept;
  made.peak_pore_pressure = setup_.comm.max(largest(made.pore_pressures));
  made.wet_faces = std::move(coupled_loads.wet_faces);
  made.leaking = std::move(coupled_loads.leaking);
  if (!setup_.input.finite && !made.wet_faces.empty()) {
    const std::vector<Vec3> at_rest(setup_.model.nodes.size());
    Vector local(setup_.solid.local_unknowns());
    for (const auto& [faces, pressures] : made.wet_faces)
      add_follower_terms(setup_.solid, *faces, pressures, at_rest, local, 0, nullptr);
    add(made.forces, 1, setup_.solid.summed(local));
  }
  made.motions = constraints_.motions(controls.values);
  const SparseVector moved(made.motions);
  Vector pull = moved_rows_.transposed_times(made.motions, moved);
  made.pull = SparseVector(pull);
  made.reduced_pull = SparseVector(reduce(std::move(pull)));
  form_forces(made);
  const Vector offsets = moved_columns_.transposed_times(made.motions, moved);
  made.functional_offsets = problem.functionals_among(offsets);
  made.shifts.resize(constraint_points_.size());
  set_shifts(controls, made.shifts);
  made.load.offsets = made.shifts;
  for (int i = 0; i < problem.jumps(); ++i)
    made.load.offsets[i / problem.dimension][i % problem.dimension] += offsets[i];

  made.friction = by_point(controls, &ContactInput::friction);
  made.cohesion = by_point(controls, &ContactInput::cohesion);
  made.laws = point_laws(setup_, controls, made.friction);
  for (const int contact : schedule.inactive_contacts()) {
    made.inactive.resize(setup_.first_points[contact], false);
    made.inactive.resize(setup_.first_points[contact + 1], true);
  }
  made.controls = std::move(controls);
  return result;
}

void System::form_forces(LoadState& loads) const {
  const auto total = [&] {
    double sum = 0;
    for (const double force : loads.forces) sum += std::abs(force);
    return setup_.comm.sum(sum);
  };
  Load& load = loads.load;
  const bool is_wet = !setup_.input.finite && loads.peak_pore_pressure > 0;
  if (is_wet && has_wedges_)
    add(loads.forces, 1, pushes_by(setup_.solid, wedge_map_, loads.pore_pressures));
  loads.total_force = total();
  load.forces = loads.total_force == 0 ? loads.forces : reduce(loads.forces);
  loads.reduced_forces = SparseVector(load.forces);
  if (is_wet) {
    std::vector<Vec3> pushes(constraint_points_.size());
    for (int point = 0; point < count(pushes); ++point)
      pushes[point][0] = loads.pore_pressures[point];
    add(load.forces, -1, loads.reduced_pull);
    load.parts = {problem().point_forces(pushes), SparseVector(load.forces)};
    add(loads.forces, 1, contact_forces(pushes));
    loads.total_force = total();
    load.forces = reduce(loads.forces);
  }
  load.mode_forces = rigid_modes_.shapes().dots(load.forces);
  add(load.forces, -1, loads.reduced_pull);
}

void System::set_shifts(const ControlValues& controls, std::vector<Vec3>& shifts) const {
  for (const SwitchableConstraint& switchable : switchables_) {
    if (prescribed_[switchable.control] && switchable.point >= 0)
      shifts[switchable.point][0] = -switchable.length * controls.values[switchable.control][0];
  }
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    const ContactInput& input = setup_.input.contacts[contact];
    const Sliding* sliding = setup_.slidings[contact].get();
    Vec3 slip;
    for (int d = 0; input.slip && d < 3; ++d)
      slip[d] =
          (setup_.interfaces[contact].side == 0 ? 1 : -1) * controls.values[(*input.slip)[d]][0];
    for (int p = 0, point_index = setup_.first_points[contact];
         point_index < setup_.first_points[contact + 1]; ++p, ++point_index) {
      const double gap = controls.values[input.gap][p];
      shifts[point_index][0] = sliding != nullptr ? gap - sliding->meshed_gap(p)
                               : constraint_points_[point_index].has_gap ? gap
                               : input.tied                              ? 0
                                                                         : std::max(0.0, gap);
      const ContactPoint& point = setup_.interfaces[contact].points[p];
      shifts[point_index] -= point.frame * (point.shift + point.parting * slip);
    }
  }
}

std::vector<Vec3> System::with_switchables(std::vector<Vec3> tractions,
                                           const Vector& scalar_forces) const {
  tractions.resize(constraint_points_.size());
  for (const SwitchableConstraint& switchable : switchables_) {
    const double force = prescribed_[switchable.control] ? scalar_forces[switchable.scalar] : 0;
    if (!switchable.is_spring && switchable.point >= 0)
      tractions[switchable.point] = {
          force / (switchable.length * constraint_points_[switchable.point].area), 0, 0};
  }
  return tractions;
}

State System::state(std::shared_ptr<const LoadState> loads, Vector displacement,
                    std::vector<Vec3> tractions, const Vector& scalar_forces, const State* before) {
  State made{
      std::move(loads), {with_switchables(std::move(tractions), scalar_forces), {}, {}}, nullptr};
  if (corrector_) {
    add_configuration(displacement, before, made);
  } else {
    add_solution(std::move(displacement), made);
  }
  return made;
}

void System::add_solution(Vector displacement, State& state) const {
  const NewtonSystem& problem = linear_.system;
  Iterate& iterate = state.iterate;
  add(displacement, -1, state.loads->motions);
  const Vector jumps = problem.columns.transposed_times(displacement);
  iterate.jumps = state.loads->load.offsets;
  for (int i = 0; i < problem.jumps(); ++i)
    iterate.jumps[i / problem.dimension][i % problem.dimension] += jumps[i];
  iterate.amplitudes = rigid_modes_.amplitudes(setup_.solid.localize(displacement));
  add(displacement, -1, rigid_modes_.shapes().combine(iterate.amplitudes));
  state.solution = explicit_solution(problem, std::move(displacement));
}

void System::add_configuration(const Vector& displacement, const State* before, State& state) {
  const Solid& solid = setup_.solid;
  const bool goes_on = before != nullptr && before->forces;
  Iterate& iterate = state.iterate;
  if (goes_on) {
    iterate.jumps = before->iterate.jumps;
    iterate.configuration = before->iterate.configuration;
  } else {
    const Configuration rest =
        configuration_of(solid, Vector(displacement.size()), setup_.input.finite);
    iterate.configuration =
        std::make_shared<Configuration>(corrected(constraints_, rest, rest, displacement));
  }
  if (before != nullptr) {
    state.material = before->material;
    state.motion = before->motion;
    state.is_moving = before->is_moving;
  }
  if (!state.material) state.material = std::make_shared<History>(initial_material_state(solid));
  iterate.jumps.resize(constraint_points_.size());
  iterate.correction.resize(solid.own_unknowns());

  State committed = state;
  if (goes_on) {
    committed.interface = before->interface;
    committed.forces = before->forces;
  }
  corrector_->set_loads(committed, *state.loads);
  corrector_->relinearise(iterate, committed.iterate.tractions, true);
  iterate.amplitudes.clear();
  const NodalForces& present = corrector_->terms().forces;
  NodalForces forces = goes_on ? *before->forces : present;
  forces.force_map = present.force_map;
  forces.wedge_map = present.wedge_map;
  // A reaction that has become a load does its work as one from the start of the next increment.
  if (!state.is_moving && setup_.input.revision != Revision::first) {
    forces.applied = present.applied;
    forces.contact = present.contact;
  }
  if (before != nullptr && !goes_on) take_as_balanced(constraints_, forces);
  state.forces = std::make_shared<NodalForces>(std::move(forces));
}

Vector System::displacement(const State& state) const {
  if (state.iterate.configuration) return state.iterate.configuration->displacement;
  Vector unknowns = state.solution->unknowns();
  add(unknowns, 1, rigid_modes_.shapes().combine(state.iterate.amplitudes));
  Vector result = basis_ * unknowns;
  add(result, 1, state.loads->motions);
  return result;
}

LocalValues System::local_displacement(const State& state) const {
  return state.iterate.configuration ? state.iterate.configuration->local
                                     : setup_.solid.localize(displacement(state));
}

Vector System::out_of_balance(const State& state, const Vector& displacement) const {
  Vector forces = state.forces ? state.forces->inner : held_rows_ * displacement;
  add(forces, -1, state.forces ? state.forces->applied : state.loads->forces);
  add(forces, -1, state.forces ? state.forces->contact : contact_forces(state.iterate.tractions));
  return forces;
}

}  // namespace stickslip
