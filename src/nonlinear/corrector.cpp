#include "stickslip/nonlinear/corrector.h"

#include <algorithm>
#include <utility>

#include "stickslip/core/maximum.h"
#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

/// While the statuses change, a correction with a greater gradient is not taken into the geometry:
/// it may be far from any state that the bodies will pass through.
constexpr double wild_gradient = 0.3;
/// Nor is one that takes a point deeper into the other side than this part of its size.
constexpr double wild_overlap = 0.1;
/// Nor is one below this part of the increment: the search for the statuses can do without it.
constexpr double most_search_lag = 0.1;
/// Plastic flow that adds this to a gradient in one increment will not stop.
constexpr double runaway_gradient = 10;
constexpr int most_retreats = 3;
/// Under compression a yielded tangent can be negative, and Newton's step then goes against the
/// forces. If it leaves more of the imbalance than this, the opposite one is taken.
constexpr double least_uphill_gain = 0.5;

/// A tangent is kept while the configuration has changed by no more than this part of the
/// increment, and the tractions by that part of the greatest.
constexpr double most_tangent_lag = 0.03;
constexpr double most_traction_lag = 0.2;
/// With settled statuses it must also leave no more of the imbalance than this in one iteration, so
/// that the convergence stays as good as quadratic.
constexpr double kept_imbalance = 1e-4;

/// In a long time step a free body gives way by its mass many times as far as by its cells. A dense
/// compliance holds their sum, and loses as many digits of the second. Redundant contact points,
/// whose tractions only the regularisation determines, can spare few.
constexpr double most_compliance_ratio = 1e7;
constexpr double most_redundant_ratio = 1e4;

/// The least that a unit of some mode moves, apart from none.
double least_modal_mass(const ConstraintSet& constraints, const Masses& masses,
                        const RigidBodyModes& modes) {
  const Solid& solid = constraints.solid();
  const int own = solid.own_unknowns();
  std::vector<Entry> entries;
  masses.add_matrix(configuration_of(solid, Vector(own), false), 1, entries);
  const Matrix motions = constraints.basis() * modes.shapes();
  double least = HUGE_VAL;
  for (const double mass :
       motions.transposed_times(Matrix(solid.comm(), own, own, entries) * motions).diagonal()) {
    if (mass > 1e-12 * masses.total()) least = std::min(least, mass);
  }
  return solid.comm().min(least);
}

bool has_deep_overlap(const Setup& setup, const Iterate& iterate) {
  bool is_deep = false;
  for (int point = 0; point < setup.contact_points() && !is_deep; ++point)
    is_deep = iterate.tractions[point][0] == 0 &&
              -iterate.jumps[point][0] > wild_overlap * setup.point(point).size;
  return setup.comm.any(is_deep);
}

double greatest_on_nodes(const Solid& solid, const Vector& values) {
  return solid.comm().max(
      largest({values.begin(), values.begin() + solid.dimension() * solid.model().owned_nodes}));
}

/// The nodal forces whose resultants on the modes are `forces`: spread evenly, or at the pins.
Vector spring_reactions(const NewtonSystem& system, Vector forces) {
  if (system.nonlinear) return system.nonlinear->mode_means.combine(forces);
  const Comm comm = system.stiffness.comm();
  std::vector<Entry> ones;
  for (int pin = 0; comm.root() && pin < system.modes; ++pin)
    ones.push_back({system.pins[pin].row, pin, 1});
  const Matrix pins = Matrix::tall(comm, system.stiffness.own_rows(), system.modes, ones);
  Dense motions(system.modes, system.modes);
  for (const auto& [mode, pin, value] :
       comm.all_gather(system.mode_shapes.transposed_times(pins).own_entries()))
    motions(mode, pin) = value;
  solve_in_place(motions, forces.data());
  return pins.combine(forces);
}

}  // namespace

Corrector::Corrector(Setup& setup, ConstraintSet& constraints, std::vector<ConstraintPoint>& points,
                     const Matrix& columns, const std::vector<Entry>& wedge_map,
                     NewtonSolver& linear, const RigidBodyModes& modes)
    : setup_(setup),
      constraints_(constraints),
      constraint_points_(points),
      assembler_(setup, constraints, points, columns, wedge_map, setup.input.finite),
      flow_(setup.solid, assembler_, points),
      linear_(linear),
      tangent_(setup, true),
      meshed_modes_(modes),
      solver_(&linear),
      modes_(&modes) {
  typical_stiffness_ = greatest_on_nodes(setup.solid, linear.system.stiffness.diagonal());
  for (const Body& body : setup.model.bodies) length_ = std::max(length_, body.size);
  is_plastic_ = setup.solid.has_plasticity() && !assembler_.bulk().is_linear();
  tangent_.set_points(points);
  tangent_.system.nonlinear = Nonlinearity{{}, {}, linear.system.areas};
  if (!setup.input.is_dynamic() || modes.size() == 0 || !assembler_.bulk().is_linear()) return;
  mass_compliance_ =
      setup.comm.max(largest(products(linear.system.areas, linear.system.stiffnesses))) /
      (4 * least_modal_mass(constraints, assembler_.masses(), modes));
}

void Corrector::set_loads(const State& committed, const LoadState& loads) {
  committed_ = &committed;
  loads_ = &loads;
  load_.reset();
  inverted_.reset();
  collapse_ = {};
  has_stepped_ = false;
  tangent_place_.reset();
}

Assembler::Trial Corrector::trial() const {
  return {*committed_, *loads_, *now_, tractions_, flow_unknowns_, !assembler_.bulk().is_linear()};
}

double Corrector::compliance(int point) const {
  return setup_.slides(point) ? terms_.forces.kinematics[point].compliance : 0;
}

void Corrector::follow_supports(const Configuration& now) {
  if (now.is_finite) constraints_.follow(now.local);
}

void Corrector::form_load() {
  const Solid& solid = setup_.solid;
  Vector lacks = loads_->motions;
  add(lacks, -1, now_->displacement);
  if (now_->is_finite) constraints_.set_curved_lacks(loads_->controls.values, now_->local, lacks);
  held_correction_ = basis_->held_part(lacks);
  Vector forces = assembler_.applied_forces(trial(), terms_);
  add(forces, -1, terms_.forces.inner);
  std::vector<Vec3> offsets(constraint_points_.size());
  if (solid.comm().max(largest(held_correction_)) > 0) {
    add(forces, -1, assembler_.stiffness_times(trial(), terms_, held_correction_));
    offsets = jumps_by(solid, count(constraint_points_), terms_.gap_jacobian, held_correction_);
  }
  for (int point = 0; point < count(offsets); ++point)
    offsets[point] += terms_.jumps[point] + loads_->shifts[point];
  Load& load = load_.emplace(Load{basis_->reduce(forces), {}, std::move(offsets), {}, true});
  if (modes_->size() > 0) load.mode_forces = modes_->shapes().dots(load.forces);
  if (flow_.is_active()) load.flow = flow_.equations(held_correction_);
  solver_->path().set_load(load);
}

bool Corrector::solve(const Linearisation& linearisation, Iterate& iterate) {
  if (!load_) form_load();
  Linearisation softened = linearisation;
  for (int point = 0; point < count(constraint_points_); ++point) {
    Equation& equation = softened.equations[point];
    for (int i = 0; i < 3; ++i)
      equation.by_traction[i][0] += equation.by_jump[i][0] * compliance(point);
  }
  Iterate step{iterate.tractions, iterate.jumps, Vector(modes_->size())};
  if (!solver_->path().solve(softened, step)) return false;

  Vector unknowns = solver_->unknowns(step);
  spring_forces_ = linearisation.springs * step.amplitudes;
  if (!solver_->system.nonlinear) remove_drift(linearisation.springs, unknowns, step);
  iterate.correction = basis_->expand(unknowns);
  add(iterate.correction, 1, held_correction_);
  has_stepped_ = is_plastic_ && greatest_on_nodes(setup_.solid, held_correction_) <
                                    1e-3 * greatest_on_nodes(setup_.solid, iterate.correction);
  iterate.amplitudes = amplitudes_;
  add(iterate.amplitudes, 1, step.amplitudes);
  if (flow_.is_active()) {
    iterate.flow = flow_unknowns_;
    add(iterate.flow, 1, step.flow);
    iterate.pore_change =
        setup_.comm.max(largest(products(load_->flow->block->is_free(), iterate.flow)));
  }
  iterate.tractions = std::move(step.tractions);
  iterate.jumps = std::move(step.jumps);
  for (int point = 0; point < count(constraint_points_); ++point)
    iterate.jumps[point][0] += compliance(point) * iterate.tractions[point][0];
  iterate.imbalance = iterate.misfit = 0;
  iterate.in_balance = step.in_balance;
  return true;
}

// A linear system holds an unconstrained mode at its pin. This holds its mean instead. The springs
// are a multiple of the projector on those modes.
void Corrector::remove_drift(const Dense& springs, Vector& unknowns, Iterate& step) const {
  const Dense square = springs * springs;
  double trace = 0;
  double trace_of_square = 0;
  for (int mode = 0; mode < springs.rows(); ++mode) {
    trace += springs(mode, mode);
    trace_of_square += square(mode, mode);
  }
  if (trace == 0) return;
  Vector drift(springs.rows());
  add(drift, trace / trace_of_square, springs * unit_means(setup_.solid, *modes_).dots(unknowns));
  add(unknowns, -1, modes_->shapes().combine(drift));
  add(step.amplitudes, -1, drift);
  for (int point = 0; point < count(constraint_points_); ++point)
    step.jumps[point] -= solver_->system.mode_jump(point, drift);
}

Progression Corrector::relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                                   bool has_settled) {
  const bool is_finite = assembler_.is_finite();
  iterate.in_balance = false;
  if (!has_settled && is_finite &&
      (has_deep_overlap(setup_, iterate) ||
       assembler_.bulk().greatest_gradient(iterate.correction) > wild_gradient))
    return Progression::none;

  const std::shared_ptr<const Configuration> start = iterate.configuration;
  Progression progression = Progression::whole;
  for (int retreats = 0;; ++retreats) {
    Configuration next = corrected(constraints_, *committed_->iterate.configuration,
                                   *iterate.configuration, iterate.correction);
    if (!has_settled && tangent_place_ && lags_less(most_search_lag, *iterate.configuration, next))
      return Progression::none;
    const std::optional<Bulk::Place> inverted =
        is_finite ? assembler_.bulk().inverted_cell(next.local) : std::nullopt;
    if (!inverted) {
      iterate.configuration = std::make_shared<Configuration>(std::move(next));
      break;
    }
    inverted_ = inverted;
    watch_collapse(next);
    if (!has_settled) return Progression::none;
    if (retreats == most_retreats) {
      // A state that is handed over needs its forces even so.
      if (!now_) linearise(iterate, tractions, false);
      return Progression::failed;
    }
    for (double& value : iterate.correction) value /= 2;
    progression = Progression::partial;
  }
  Vector step = std::exchange(iterate.correction, Vector(iterate.correction.size()));
  double work = std::exchange(has_stepped_, false) && start == now_
                    ? work_along(step, terms_, iterate.tractions)
                    : 0;
  // Newton's method squares its last gain, and an old tangent only repeats it. The guess at that
  // gain is generous, as the forces alone cost a third of what they do with a tangent.
  const auto is_last = [&](double imbalance, double leeway) {
    return !has_settled || imbalance < 1 ||
           imbalance * imbalance < leeway * kept_imbalance * imbalances_[0];
  };
  const bool keeps = is_last(imbalances_[0] * std::pow(imbalances_[0] / imbalances_[1], 2), 1e8) &&
                     tangent_serves(*iterate.configuration, tractions) &&
                     linearise(iterate, tractions, true) && is_last(iterate.imbalance, 1);
  if (!keeps) linearise(iterate, tractions, false);
  if (work < 0 && has_settled && iterate.imbalance > least_uphill_gain * imbalances_[0]) {
    if (!turn_round(*start, step, iterate)) return Progression::failed;
    linearise(iterate, tractions, false);
    work = -work;
    progression = Progression::partial;
  }
  if (work > 0 && shorten(*start, step, work, iterate)) {
    linearise(iterate, tractions, false);
    progression = Progression::partial;
  }
  imbalances_ = {iterate.imbalance, imbalances_[0]};
  spring_forces_.clear();
  if (watch_collapse(*now_)) return Progression::failed;
  return progression;
}

double Corrector::work_along(const Vector& step, const Assembler::Terms& terms,
                             const std::vector<Vec3>& tractions) const {
  Vector surplus = forces_by(setup_.solid, terms.forces.force_map, tractions);
  add(surplus, 1, terms.forces.applied);
  add(surplus, -1, terms.forces.inner);
  return setup_.comm.sum(dot(surplus, step));
}

bool Corrector::turn_round(const Configuration& start, Vector& step, Iterate& iterate) {
  for (double& value : step) value = -value;
  Configuration next = corrected(constraints_, *committed_->iterate.configuration, start, step);
  if (const auto inverted =
          assembler_.is_finite() ? assembler_.bulk().inverted_cell(next.local) : std::nullopt) {
    inverted_ = inverted;
    watch_collapse(next);
    return false;
  }
  iterate.configuration = std::make_shared<Configuration>(std::move(next));
  return true;
}

bool Corrector::shorten(const Configuration& start, const Vector& step, double work_at_start,
                        Iterate& iterate) {
  const auto work_at = [&](double part) {
    Vector way(step.size());
    add(way, part, step);
    iterate.configuration = std::make_shared<Configuration>(
        corrected(constraints_, *committed_->iterate.configuration, start, way));
    return work_along(step,
                      assembler_.assemble({*committed_, *loads_, *iterate.configuration, tractions_,
                                           flow_unknowns_, false}),
                      iterate.tractions);
  };
  return plastic_step_length(work_at_start, work_along(step, terms_, iterate.tractions), work_at) <
         1;
}

bool Corrector::watch_collapse(const Configuration& now) {
  if (!is_plastic_ || loads_->time_step) return false;
  const Vector travel = travel_between(setup_.solid, *committed_->iterate.configuration, now);
  collapse_.observe(setup_.solid, *committed_, terms_.forces, travel);
  return collapse_.has_flowed() && assembler_.bulk().greatest_gradient(travel) > runaway_gradient;
}

bool Corrector::tangent_serves(const Configuration& now, const std::vector<Vec3>& tractions) const {
  if (!tangent_place_) return false;
  double greatest = 0;
  double change = 0;
  for (int point = 0; point < count(tractions); ++point) {
    greatest = std::max(greatest, norm(tractions[point]));
    change = std::max(change, norm(tractions[point] - tangent_place_->tractions[point]));
  }
  setup_.comm.max_each(greatest, change);
  return change <= most_traction_lag * greatest &&
         lags_less(most_tangent_lag, *tangent_place_->configuration, now);
}

bool Corrector::lags_less(double share, const Configuration& old, const Configuration& now) const {
  const Solid& solid = setup_.solid;
  const Vector lag = travel_between(solid, old, now);
  const Vector travel = travel_between(solid, *committed_->iterate.configuration, now);
  const Bulk& bulk = assembler_.bulk();
  return greatest_on_nodes(solid, lag) < share * greatest_on_nodes(solid, travel) &&
         bulk.greatest_gradient(lag) < share * bulk.greatest_gradient(travel);
}

bool Corrector::linearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                          bool keeps_tangent) {
  const Timed timed(setup_.timings, "assembly");
  now_ = iterate.configuration;
  tractions_ = tractions;
  if (loads_->load.flow) iterate.flow.resize(loads_->load.flow->volumes.size());
  flow_unknowns_ = iterate.flow;
  load_.reset();
  follow_supports(*now_);
  if (keeps_tangent) {
    Assembler::Trial residual = trial();
    residual.with_tangent = false;
    Assembler::Terms old = std::exchange(terms_, assembler_.assemble(residual));
    terms_.stiffness = std::move(old.stiffness);
    terms_.weak_stiffness = std::move(old.weak_stiffness);
    terms_.gap_jacobian = std::move(old.gap_jacobian);
  } else {
    terms_ = {};
    terms_ = assembler_.assemble(trial());
  }
  NodalForces& forces = terms_.forces;
  bool lacks_point = false;
  for (int point = 0; keeps_tangent && point < count(forces.kinematics); ++point) {
    if (tractions[point][0] != 0 &&
        tangent_place_->areas[point] < forces.kinematics[point].area / 2)
      lacks_point = true;
  }
  if (keeps_tangent && setup_.comm.any(lacks_point)) return false;
  iterate.jumps.resize(constraint_points_.size());
  for (int point = 0; point < count(constraint_points_); ++point) {
    if (setup_.slides(point)) {
      tangent_.system.areas[point] = forces.kinematics[point].area;
      if (forces.kinematics[point].slides)
        constraint_points_[point].regularisation = forces.kinematics[point].regularisation;
      if (forces.kinematics[point].area == 0) iterate.tractions[point] = {};
    }
    iterate.jumps[point] = terms_.jumps[point] + loads_->shifts[point];
    iterate.jumps[point][0] += compliance(point) * iterate.tractions[point][0];
  }
  forces.contact = forces_by(setup_.solid, forces.force_map, iterate.tractions);
  Vector unresisted = forces.applied;
  add(unresisted, -1, forces.inner);
  Vector surplus = unresisted;
  add(surplus, 1, forces.contact);

  if (!basis_ || now_->is_finite)
    basis_.emplace(constraints_, *committed_->iterate.configuration, *now_,
                   loads_->time_step.has_value());
  modes_ = &modes_at(*now_, loads_->time_step.has_value());
  if (assembler_.bulk().is_linear()) {
    form_linear_system();
  } else if (keeps_tangent && modes_->size() == tangent_.system.modes) {
    form_force_map();
    tangent_.set_modes(*modes_);
    ++tangent_.system.version;
  } else if (keeps_tangent) {
    return false;
  } else {
    form_force_map();
    form_tangent(surplus);
    tangent_place_ = {now_, tractions, tangent_.system.areas};
  }
  flow_.linearise(trial(), terms_, *basis_, *modes_);
  iterate.amplitudes.resize(modes_->size());
  amplitudes_ = iterate.amplitudes;
  iterate.further_loads =
      modes_->size() > 0 ? modes_->shapes().dots(basis_->reduce(unresisted)) : Vector();
  judge_balance(basis_->reduce(surplus), iterate);
  return true;
}

// They are found anew where the bodies are now, as a rotation about an old place would strain them.
const RigidBodyModes& Corrector::modes_at(const Configuration& now, bool has_inertia) {
  if (!has_inertia && (!now.is_finite || meshed_modes_.size() == 0)) return meshed_modes_;
  std::optional<RigidBodyModes>& modes = present_modes_[has_inertia ? 1 : 0];
  if (!modes || (now.is_finite && modes->size() > 0))
    modes.emplace(assembler_.solid_at(now), constraints_, has_inertia);
  return *modes;
}

bool Corrector::may_condense(double time_step) const {
  const bool is_redundant = setup_.comm.any(std::any_of(
      constraint_points_.begin(), constraint_points_.begin() + setup_.contact_points(),
      [](const ConstraintPoint& point) { return determinant(point.regularisation) > 0; }));
  return mass_compliance_ * time_step * time_step <
         (is_redundant ? most_redundant_ratio : most_compliance_ratio);
}

void Corrector::form_linear_system() {
  solver_ = &linear_;
  const std::optional<TimeStep>& time_step = loads_->time_step;
  if (!time_step) return;
  Vector key{time_step->duration, time_step->step->mass_damping,
             time_step->step->stiffness_damping};
  key.insert(key.end(), time_step->viscosities.begin(), time_step->viscosities.end());
  solver_ = &with_inertia_.find(key, [&] {
    Assembler::Trial whole = trial();
    whole.with_tangent = true;
    const StiffnessTerms stiffness = assembler_.assemble(whole).stiffness;
    auto made = std::make_unique<NewtonSolver>(setup_, may_condense(time_step->duration));
    made->set_points(constraint_points_);
    made->set_force_map(basis_->reduce_motions(terms_.gap_jacobian));
    made->set_stiffness(constraints_, *basis_, stiffness, typical_stiffness_, *modes_);
    return made;
  });
}

void Corrector::form_force_map() {
  tangent_.set_force_map(per_area(basis_->reduce_forces(terms_.forces.force_map),
                                  setup_.solid.dimension(), tangent_.system.areas));
}

void Corrector::form_tangent(const Vector& surplus) {
  solver_ = &tangent_;
  tangent_.set_gap_jacobian(basis_->reduce_motions(terms_.gap_jacobian));
  std::vector<Entry>& entries = terms_.stiffness.entries;
  for (const auto& [row, column, value] : basis_->arm_stiffness(surplus))
    entries.push_back({row, column, -value});
  if (now_->is_finite) {
    const std::vector<Entry> turning = constraints_.curvature_stiffness(surplus);
    entries.insert(entries.end(), turning.begin(), turning.end());
  }
  auto& weak = tangent_.system.nonlinear->weak_stiffness;
  weak.reset();
  if (setup_.comm.any(!terms_.weak_stiffness.empty())) {
    weak = {[this](const Vector& unknowns) {
              return basis_->reduce(
                  terms_.weak_stiffness.times(setup_.solid, basis_->expand(unknowns)));
            },
            [this] {
              StiffnessTerms formed;
              terms_.weak_stiffness.add_entries(setup_.solid, formed.entries);
              return basis_->reduce_stiffness(formed);
            }};
  }
  tangent_.set_stiffness(constraints_, *basis_, terms_.stiffness, typical_stiffness_, *modes_);
}

void Corrector::judge_balance(Vector residual, Iterate& iterate) const {
  const Solid& solid = setup_.solid;
  const NewtonSystem& system = solver_->system;
  // What the springs on unconstrained modes keep is judged mode by mode.
  if (count(spring_forces_) == system.modes && largest(spring_forces_) > 0)
    add(residual, -1, spring_reactions(system, spring_forces_));

  const double motion = greatest_on_nodes(solid, now_->displacement);
  double place = 0;
  for (int node = 0; now_->is_finite && node < solid.model().shared_nodes; ++node)
    place = std::max(place, norm(solid.model().nodes[node].position));
  const double rounding = 2e-15 * motion + (now_->is_finite ? 2e-17 * (place + length_) : 0);
  const double force =
      std::max({terms_.greatest_force, greatest_on_nodes(solid, terms_.forces.applied),
                greatest_on_nodes(solid, terms_.forces.contact)});
  const Vector diagonal = system.stiffness.diagonal();
  double imbalance = 0;
  double misfit = 0;
  for (int i = 0; i < count(residual); ++i) {
    const int scalar = i - solid.dimension() * solid.model().owned_nodes;
    const bool turns = scalar >= 0 && scalar < solid.bolt_scalar(0) && scalar % 6 >= 3;
    const double lever = turns ? length_ : 1;
    const double stiffness =
        std::max(std::abs(diagonal[i]) / (lever * lever), scalar >= 0 ? typical_stiffness_ : 0);
    const double miss = std::abs(residual[i]) / lever;
    if (miss == 0) continue;
    const double allowed = system.tolerance * force * (scalar >= 0 ? 10 : 1) + rounding * stiffness;
    imbalance = greater(imbalance, miss / allowed);
    misfit += miss * miss / stiffness;
  }
  iterate.misfit = solid.comm().sum(misfit);
  if (flow_.is_active()) {
    // A volume of fluid counts as the force that has the same energy.
    const double stiffness = greatest_on_nodes(solid, diagonal);
    const auto [greatest, squares] = flow_.misses();
    if (greatest > 0)
      imbalance = greater(imbalance, greatest * std::sqrt(stiffness) /
                                         (system.tolerance * force + 10 * rounding * stiffness));
    iterate.misfit += squares;
  }
  iterate.imbalance = std::isnan(iterate.misfit) ? iterate.misfit : solid.comm().max(imbalance);

  // A short time step stiffens the cells against the rounding in a gap.
  const double haste =
      loads_->time_step
          ? std::pow(assembler_.masses().transit_time() / loads_->time_step->duration, 2)
          : 0;
  iterate.extent = 0.03 * (motion + place) * (1 + haste);
  iterate.magnitude = 0;
  iterate.in_balance = true;
}

}  // namespace stickslip
