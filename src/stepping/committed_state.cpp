#include "stickslip/stepping/committed_state.h"

#include <algorithm>
#include <utility>

#include "checkpoint_structs.h"
#include "saved_state.h"
#include "stickslip/nonlinear/work.h"
#include "stickslip/solid/mesh_motion.h"
#include "stickslip/stepping/perturbation.h"
#include "stickslip/stepping/tracking.h"
#include "stickslip/stepping/wear.h"

namespace stickslip {
namespace {

bool is_dynamic(const Case& input, int pass) {
  return input.steps[input.passes[pass].step].kind == StepInput::Kind::dynamic;
}

bool has_changed_geometry(const Setup& setup) {
  return !setup.receded.empty() ||
         std::any_of(setup.interfaces.begin(), setup.interfaces.end(),
                     [](const Interface& interface) { return !interface.shifts.empty(); });
}

/// Without what only a System can tell.
Handover outline_of(State state) {
  Handover outline;
  outline.values = state.loads->controls;
  outline.pressures = state.loads->pressures;
  outline.state = std::move(state);
  outline.state.solution.reset();
  return outline;
}

}  // namespace

CommittedState::CommittedState(Setup& setup, LoadBuilder& loads,
                               std::unique_ptr<System> first_system)
    : setup_(setup), loads_(loads), system_(std::move(first_system)) {
  const Timed timed(setup.timings, "constraints");
  const std::vector<bool> prescribed = prescribed_in(setup.input, 0, {});
  if (!system_) make_system({0, prescribed});
  system_->set_prescribed(prescribed);
  state_ = loads.initial_state(*system_);
  balance_.points = loads.initial_equilibrium().points();
  // An initial stress counts as energy in the cells beside the contacts. Without that, the errors
  // of a model at rest would be measured against rounding.
  for (int point = 0; point < count(balance_.points); ++point) {
    const Vec3& traction = balance_.points[point].traction;
    const ConstraintPoint& about = system_->points()[point];
    balance_.peak_energy += about.area * dot(traction, traction) / about.stiffness;
  }
  setup.comm.sum_each(balance_.peak_energy);
  balance_.flow.volumes = balance_.flow.flows = Vector(setup.input.pores.size());
  balance_.tracks.resize(setup.tracks.size());
  balance_.wear_volumes.resize(setup.input.contacts.size());
  scales_.tolerance = setup.input.tolerance;
  for (const Body& body : setup.model.bodies) scales_.length = std::max(scales_.length, body.size);
}

std::unique_ptr<System> CommittedState::release_first_system() {
  const bool is_first =
      system_pass_ == 0 && !system_->is_incremental() && !has_changed_geometry(setup_);
  return is_first ? std::move(system_) : nullptr;
}

TimeIntegrator& CommittedState::integrator() {
  if (!integrator_) integrator_.emplace(*system_);
  return *integrator_;
}

void CommittedState::make_system(const SystemPlan& plan) {
  system_pass_ = plan.pass;
  ++systems_;
  integrator_.reset();
  system_.reset();
  system_ = std::make_unique<System>(setup_, plan.pass, plan.prescribed,
                                     has_inertia_ || is_dynamic(setup_.input, plan.pass));
}

void CommittedState::begin_pass(int pass) {
  const Case& input = setup_.input;
  const std::vector<bool> prescribed = prescribed_in(input, pass, system_->prescribed());
  const bool is_fit = system_->is_incremental() || !is_dynamic(input, pass);
  if (is_fit && prescribed == system_->prescribed()) {
    loads_.schedule().begin(pass, state_.loads->controls, {});
  } else {
    const Timed timed(setup_.timings, "constraints");
    Handover from = detach(1);
    const LocalValues motions = setup_.solid.localize(from.displacement);
    const LocalValues reactions =
        setup_.solid.localize(system_->out_of_balance(from.state, from.displacement));
    from.values = loads_.schedule().begin(pass, std::move(from.values), [&](int control) {
      return present_value(control, prescribed[control], from, motions, reactions);
    });
    const bool stays = is_fit && same_supports(setup_, prescribed, from.prescribed);
    from.prescribed = prescribed;
    hand_over(std::move(from), stays ? std::nullopt : std::optional(SystemPlan{pass, prescribed}));
  }
  if (Seepage* seepage = loads_.seepage())
    seepage->begin(input.steps[input.passes[pass].step], state_);
}

Vector CommittedState::present_value(int control, bool prescribed, const Handover& from,
                                     const LocalValues& motions,
                                     const LocalValues& reactions) const {
  const Solid& solid = setup_.solid;
  for (int scalar = 0; scalar < solid.scalars(); ++scalar) {
    if (solid.control_of(scalar) == control)
      return {prescribed ? motions.scalars[scalar] : from.scalar_forces[scalar]};
  }
  Vector values;
  for (int pore = 0; pore < count(setup_.input.pores); ++pore) {
    if (setup_.input.pores[pore].control != control) continue;
    if (!prescribed) return {balance_.flow.flows[pore]};
    for (const int row : setup_.fluid->spots()[pore].rows) values.push_back(from.pressures[row]);
    return values;
  }
  if (!prescribed) return system_->constraints().dirichlet_reactions(control, reactions);
  for (const DirichletConstraint& constraint : setup_.dirichlet[control])
    values.push_back(setup_.input.finite
                         ? constraint.distance(motions.nodes[constraint.node])
                         : dot(constraint.direction, motions.nodes[constraint.node]));
  return values;
}

void CommittedState::set_velocities(State state) {
  if (!system_->is_incremental()) return;
  state_ = std::move(state);
  has_inertia_ = state_.motion != nullptr;
  earlier_ = {};
  const Works& works = state_.works;
  balance_.energies.external += works.external;
  balance_.energies.numerical += works.numerical;
  balance_.energies.initial += works.initial;
}

void CommittedState::commit(State state, EnergyBalance balance) {
  earlier_ = {state_.loads, std::move(state_.iterate), {}};
  state_ = std::move(state);
  balance_ = std::move(balance);
  preview_.reset();
  double force = 0;
  for (int point = 0; point < count(balance_.points); ++point) {
    const double traction = norm(balance_.points[point].traction);
    scales_.peak_traction = std::max(scales_.peak_traction, traction);
    force += system_->points()[point].area * traction;
  }
  setup_.comm.max_each(scales_.peak_traction);
  scales_.peak_force =
      std::max(scales_.peak_force, state_.loads->total_force + setup_.comm.sum(force));
}

Handover CommittedState::detach(double relaxed) {
  Vector displacement = system_->displacement(state_);
  Vector scalar_forces = system_->readings(state_).scalar_forces;
  Handover from = outline_of(std::exchange(state_, {}));
  from.displacement = std::move(displacement);
  from.scalar_forces = std::move(scalar_forces);
  from.relaxed = relaxed;
  from.prescribed = system_->prescribed();
  return from;
}

void CommittedState::hand_over(Handover from, const std::optional<SystemPlan>& plan) {
  earlier_ = state_ = {};
  preview_.reset();
  if (plan) make_system(*plan);
  system_->set_prescribed(from.prescribed);
  if (Seepage* seepage = loads_.seepage()) seepage->attach(*system_);
  balance_.points.resize(system_->points().size());
  State& before = from.state;
  const std::shared_ptr<LoadState> loads =
      loads_.build(*system_, std::move(from.values), from.pressures, from.relaxed);
  Vector worn(setup_.input.has_wear() ? setup_.contact_points() : 0);
  for (int point = 0; point < count(worn); ++point) worn[point] = balance_.points[point].wear.felt;
  loads->set_worn(worn);
  state_ = system_->state(loads, std::move(from.displacement), before.iterate.tractions,
                          from.scalar_forces, &before);
  state_.interface = std::move(before.interface);
}

void CommittedState::pair_again(const std::map<int, Shifts>& by_contact,
                                const StepProgress& progress) {
  const Timed timed(setup_.timings, "constraints");
  Handover from = detach(progress.relaxed(progress.done));
  for (const auto& [contact, shifts] : by_contact) {
    const Interface old = setup_.interfaces[contact];
    setup_.pair_again(contact, shifts);
    const PointSuccession succession(old, setup_.interfaces[contact]);
    loads_.schedule().carry_over(contact, succession.sources, succession.is_same, from.values);
    carry_over(setup_, contact, old, succession, from.state, balance_);
  }
  const SystemPlan plan{progress.pass, from.prescribed};
  hand_over(std::move(from), plan);
}

void CommittedState::pair_for_kinematics(Handover from, const StepProgress& progress) {
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    const Interface old = setup_.interfaces[contact];
    if (!setup_.pair_for_kinematics(contact)) continue;
    carry_over(setup_, contact, old, PointSuccession(old, setup_.interfaces[contact]), from.state,
               balance_);
  }
  loads_.renew_schedule(progress, from.values);
  const SystemPlan plan{progress.pass, from.prescribed};
  hand_over(std::move(from), plan);
}

std::array<Vector, 2> CommittedState::series_of(const State& state, const EnergyBalance& balance) {
  Vector first = system_->displacement(state);
  Perturbation series(*system_, loads_.schedule(), state, balance);
  if (series.terms().energy > 0) series.solve();
  // The series diverges where next to nothing holds a body, as at a limit of friction.
  const bool converges =
      setup_.comm.max(largest(series.correction())) < setup_.comm.max(largest(first));
  Vector second = converges ? series.correction() : Vector(first.size());
  return {std::move(first), std::move(second)};
}

void CommittedState::use_finite_kinematics(const StepProgress& progress,
                                           std::vector<bool> keeps_pairs, const State& ahead,
                                           const EnergyBalance& balance_ahead) {
  const Timed timed(setup_.timings, "constraints");
  std::optional<Preview> preview;
  if (!keeps_pairs.empty() &&
      std::find(keeps_pairs.begin(), keeps_pairs.end(), false) == keeps_pairs.end()) {
    const auto tractions = ahead.iterate.tractions.begin();
    preview = {ahead.loads->controls.clock.time,
               series_of(ahead, balance_ahead),
               {tractions, tractions + setup_.contact_points()}};
  }
  const std::array<Vector, 2> terms = series_of(state_, balance_);
  for (int order = 0; preview && order < 2; ++order) add(preview->travel[order], -1, terms[order]);
  finite_from_ = state_.loads->controls.clock.time;
  Handover from = detach(progress.relaxed(progress.done));
  add(from.displacement, 1, terms[1]);
  from.state.forces.reset();
  setup_.input.finite = true;
  setup_.keeps_pairs = std::move(keeps_pairs);
  pair_for_kinematics(std::move(from), progress);
  preview_ = std::move(preview);

  // The loads have done the work that this change of the stored energy takes.
  const double stored = elastic_energy(*system_, state_);
  balance_.energies.external += stored - std::exchange(balance_.energies.elastic, stored);
}

void CommittedState::let_yield(const StepProgress& progress) {
  const Timed timed(setup_.timings, "constraints");
  Handover from = detach(progress.relaxed(progress.done));
  from.state.forces.reset();
  setup_.input.has_yielded = true;
  const SystemPlan plan{progress.pass, from.prescribed};
  hand_over(std::move(from), plan);
}

void CommittedState::let_slide(const std::vector<int>& contacts, const StepProgress& progress) {
  const Timed timed(setup_.timings, "constraints");

  Handover from = detach(progress.relaxed(progress.done));
  for (const int contact : contacts) setup_.keeps_pairs[contact] = false;
  pair_for_kinematics(std::move(from), progress);
  NodalForces forces = *state_.forces;
  forces.kinematics = system_->corrector().terms().forces.kinematics;
  take_as_balanced(system_->constraints(), forces);
  state_.forces = std::make_shared<NodalForces>(std::move(forces));
}

void CommittedState::recede(const Vector& track, const StepProgress& progress) {
  const Timed timed(setup_.timings, "constraints");
  Handover from = detach(progress.relaxed(progress.done));
  const Vector before = setup_.receded;
  Vector gaps = receded_gaps(setup_, from.state);
  const std::vector<Node>& nodes = setup_.model.nodes;
  std::vector<Vec3> shifts(nodes.size());
  for (int node = 0; node < count(nodes); ++node) shifts[node] = -nodes[node].position;
  setup_.recede(track);
  if (has_crushed_cell(setup_.solid)) setup_.recede(before);

  for (int node = 0; node < count(nodes); ++node) shifts[node] += nodes[node].position;
  add(gaps, -1, receded_gaps(setup_, from.state));
  for (int point = 0; point < count(gaps); ++point) balance_.points[point].wear.felt += gaps[point];
  if (std::shared_ptr<const Configuration>& now = from.state.iterate.configuration) {
    const ConstraintSet& constraints = system_->constraints();
    now = std::make_shared<Configuration>(
        corrected(constraints, *now, *now, convection(constraints, now->local, shifts)));
  }
  pair_for_kinematics(std::move(from), progress);
}

void CommittedState::serialize(const Archive& archive, const StepProgress& progress) {
  const Layout layout(setup_.solid, setup_.fluid.get());
  Seepage* seepage = loads_.seepage();
  archive.serialize("system_pass has_launched peak_traction peak_force", system_pass_, has_inertia_,
                    scales_.peak_traction, scales_.peak_force);
  archive.serialize("has_yielded", setup_.input.has_yielded);
  bool is_finite = setup_.input.finite;
  archive.serialize("is_finite finite_from keeps_pairs", is_finite, finite_from_,
                    setup_.keeps_pairs);
  Vector receded = setup_.receded;
  archive.serialize("receded", receded);
  if (receded != setup_.receded) {
    setup_.recede(std::move(receded));
    loads_.renew_schedule();
  }
  if (is_finite && !setup_.input.finite) {
    setup_.input.finite = true;
    for (int contact = 0; contact < count(setup_.interfaces); ++contact)
      setup_.pair_for_kinematics(contact);
    loads_.renew_schedule();
  }
  serialize_pairing(archive["pairing"], setup_);
  serialize_pass(archive["opening"], layout, loads_.schedule(), progress.pass);
  if (seepage != nullptr)
    seepage->sides().serialize(
        archive["seepage"].spread(StableOrder(setup_.comm, setup_.owned_points)));
  if (Penetration* fluid = loads_.penetration()) fluid->serialize(archive["penetration"]);
  serialize_members(archive["ledger"], setup_, balance_);
  if (archive.restores()) {
    restore(archive, layout, progress);
  } else {
    save(archive, layout);
  }
  if (seepage != nullptr) seepage->serialize(archive["seepage"], layout);
}

void CommittedState::save(const Archive& archive, const Layout& layout) {
  Handover earlier = outline_of(earlier_);
  serialize_outline(archive["earlier"], setup_, layout, loads_.schedule(), earlier);
  Handover present = outline_of(state_);
  if (!state_.iterate.configuration) present.displacement = system_->displacement(state_);
  present.scalar_forces = system_->readings(state_).scalar_forces;
  serialize_state(archive["state"], setup_, layout, loads_.schedule(), present);
  serialize_interface(archive, setup_, present.state, balance_);
}

void CommittedState::restore(const Archive& archive, const Layout& layout,
                             const StepProgress& progress) {
  const Timed timed(setup_.timings, "constraints");
  Handover earlier;
  Handover present;
  serialize_outline(archive["earlier"], setup_, layout, loads_.schedule(), earlier);
  serialize_state(archive["state"], setup_, layout, loads_.schedule(), present);
  serialize_interface(archive, setup_, present.state, balance_);
  for (Handover* saved : {&earlier, &present})
    saved->relaxed = progress.relaxed(saved->values.clock.step_time / progress.step.duration);
  std::optional<SystemPlan> plan;
  for (int pass = 0; pass <= progress.pass; ++pass) {
    present.prescribed = prescribed_in(setup_.input, pass, std::move(present.prescribed));
    if (pass == system_pass_ && (pass > 0 || has_changed_geometry(setup_) || setup_.input.finite ||
                                 setup_.input.has_yielded))
      plan = {pass, present.prescribed};
  }
  if (!has_inertia_) present.state.motion.reset();
  const State saved = present.state;
  hand_over(std::move(present), plan);

  // To go on with the same digits, take what was saved over what the System has formed anew. Added
  // steps may bring switchable constraints, which change the order of what follows the contacts.
  const bool is_same = setup_.comm.all(saved.iterate.jumps.size() == system_->points().size());
  const int same = is_same ? count(system_->points()) : setup_.contact_points();
  std::copy_n(saved.iterate.jumps.begin(), same, state_.iterate.jumps.begin());
  state_.iterate.magnitude = saved.iterate.magnitude;
  state_.iterate.configuration = saved.iterate.configuration;
  if (is_same) state_.forces = saved.forces;
  earlier_ = std::move(earlier.state);
  earlier_.loads =
      loads_.build(*system_, std::move(earlier.values), earlier.pressures, earlier.relaxed);
  for (const auto part : {&Iterate::tractions, &Iterate::jumps}) {
    const std::vector<Vec3> values = std::exchange(earlier_.iterate.*part, state_.iterate.*part);
    std::copy_n(values.begin(), same, (earlier_.iterate.*part).begin());
  }
  if (Seepage* seepage = loads_.seepage()) seepage->begin(progress.step, state_);
}

}  // namespace stickslip
