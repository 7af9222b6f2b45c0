#include "stickslip/stepping/seepage.h"

#include <algorithm>
#include <numeric>

#include "stickslip/checkpoint/layout.h"
#include "stickslip/nonlinear/contact_maps.h"
#include "stickslip/nonlinear/surface_stretch.h"

namespace stickslip {
namespace {

/// Sides whose pressures are all but equal could take turns for ever.
constexpr int most_side_changes = 3;

Vector difference(Vector a, const Vector& b) {
  add(a, -1, b);
  return a;
}

}  // namespace

Seepage::Seepage(Setup& setup)
    : setup_(setup), fluid_(*setup.fluid), sides_(fluid_), heights_(setup) {
  sides_.review(fluid_.matrices().initial_pressures);
  if (setup.input.has_apertures()) apertures_.emplace(setup);
}

void Seepage::attach(const System& system) {
  system_ = &system;
  sides_.follow_points();
  coupling_.reset();
  // A change of the kinematics changes the swelling a little. Without inertia the next time step
  // restores it. With inertia that would be a blow.
  if (midpoint_) swelling_.reset();
}

void Seepage::begin(const StepInput& step, const State& state) {
  const Timed timed(setup_.timings, "flow");
  const Vector& pressures = state.loads->pressures;
  transient_ = step.kind != StepInput::Kind::statics;
  conditions_.emplace(fluid_, system_->prescribed(), step.kind);
  trend_.emplace(setup_.comm, products(conditions_->operators().is_free, fluid_.matrices().volumes),
                 pressures, step.duration);
  block_.reset();
  coupling_.reset();
  midpoint_.reset();
  if (step.kind == StepInput::Kind::dynamic) midpoint_.emplace();
  storage_ = fluid_.matrices().storage;
  block_weights_ = {};
  swelling_.reset();
  heights_.forget();
  heights_.start(state);
  if (apertures_) apertures_->begin(step, state);
  if (!transient_) {
    unsteady_ = products(conditions_->operators().is_free,
                         difference(pressures, steady(pressures, state.loads->controls)));
    if (setup_.comm.max(largest(unsteady_)) <= 1e-9 * setup_.comm.max(largest(pressures)))
      unsteady_.clear();
  }
}

bool Seepage::is_steady() const {
  return transient_ ? !is_coupled() : setup_.comm.max(largest(unsteady_)) == 0;
}

Seepage::Transport Seepage::rates(const Vector& pressures, const ControlValues& controls) const {
  Vector outflows = difference(fluid_.matrices().conductance * pressures,
                               fluid_.seepage(controls.nominal, heights_.displacement()));
  if (apertures_)
    add(outflows, 1, apertures_->law().outflows(apertures_->widths(), pressures, controls.nominal));
  return {std::move(outflows), conditions_->inflows(controls)};
}

FlowOperators Seepage::operators() const {
  FlowOperators operators = conditions_->operators();
  if (!apertures_) return operators;
  const Matrix mask = Matrix::with_diagonal(setup_.comm, operators.is_free);
  operators.conductance = operators.conductance.plus(
      (mask * apertures_->law().conductance(apertures_->widths()) * mask).own_entries());
  return operators;
}

PressureTrend::Weights Seepage::weights() const {
  if (midpoint_) return {duration_, 0};
  if (!apertures_ || !trend_->is_empty()) return trend_->weights(duration_);
  return apertures_->weights();
}

Seepage::Transport Seepage::moved(const LoadState& to) const {
  const auto [of_rate, of_last] = weights();
  Transport transport = rates(to.acting().pressures, to.acting().controls);
  for (const auto part : {&Transport::outflows, &Transport::inflows}) {
    for (double& value : transport.*part) value *= of_rate;
    if (of_last > 0) add(transport.*part, of_last, last_moved_.*part);
  }
  return transport;
}

Vector Seepage::net_outflow(const Transport& transport) const {
  return difference(transport.outflows, conditions_->spread(transport.inflows));
}

Vector Seepage::steady(Vector pressures, const ControlValues& controls) {
  pressures = conditions_->with_prescribed(std::move(pressures), controls);
  Vector changes(pressures.size());
  if (conditions_->has_unknowns()) {
    if (!block_) block_ = std::make_shared<FlowBlock>(operators(), 1);
    const Vector lacking = difference(changes, net_outflow(rates(pressures, controls)));
    changes = block_->solve(conditions_->right_side(lacking, pressures),
                            setup_.input.linear == LinearChoice::multigrid);
    add(pressures, 1, products(conditions_->operators().is_free, changes));
  }
  const Transport transport = rates(pressures, controls);
  Vector needed = net_outflow(transport);
  add(needed, 1, conditions_->through_links(changes));
  steady_flows_ = conditions_->gather(needed);
  add(steady_flows_, 1, transport.inflows);
  return pressures;
}

Vector Seepage::propose(const State& from, const ControlValues& controls, double duration,
                        double blend) {
  const Timed timed(setup_.timings, "flow");
  duration_ = duration;
  heights_.start(from);
  if (apertures_) {
    apertures_->start(from, duration);
    block_.reset();
    block_weights_ = {};
  }
  if (transient_ && !swelling_) swelling_ = swelling(from);
  Vector pressures;
  if (transient_) {
    const Vector& last = from.loads->pressures;
    pressures = conditions_->with_prescribed(last, controls);
    add(pressures, 1,
        products(conditions_->operators().is_free,
                 midpoint_ ? midpoint_->to_end(last, duration)
                           : difference(trend_->predict(last, duration), last)));
    form_block();
  } else {
    pressures = steady(from.loads->pressures, controls);
    add(pressures, 1 - blend, unsteady_);
  }
  if (!is_coupled() && sides_.review(pressures)) coupling_.reset();
  if (transient_ && !coupling_) couple();
  return pressures;
}

void Seepage::press(const Vector& pressures, CoupledLoads& coupled_loads) const {
  const FlowMatrices& matrices = fluid_.matrices();
  coupled_loads.forces.resize(setup_.solid.own_unknowns());
  add(coupled_loads.forces, 1,
      matrices.expansion * difference(pressures, matrices.initial_pressures));
  sides_.fill(pressures, coupled_loads.pore_pressures);
  coupled_loads.pressures = pressures;
}

void Seepage::couple() {
  const Vector& is_free = conditions_->operators().is_free;
  FlowCoupling coupling;
  coupling.wetting = sides_.wetting(count(system_->points()));
  if (!system_->is_incremental()) {
    forces_ = sides_.forces(*system_);
    coupling.forces = system_->reduce(forces_ * Matrix::with_diagonal(setup_.comm, is_free));
    coupling.mode_forces = coupling.forces.transposed_times(system_->problem().mode_shapes);
  }
  Vector shares(system_->points().size());
  sides_.fill(is_free, shares);
  for (const double share : shares) coupling.cushioned.push_back(share > 0.47);
  coupling_ = std::make_shared<const FlowCoupling>(std::move(coupling));
}

void Seepage::form_block() {
  const std::array wanted{weights().of_rate, midpoint_ ? 1 + midpoint_->lead(duration_) : 1};
  const auto is_same = [](double a, double b) { return std::abs(a - b) <= 1e-12 * a; };
  if (std::equal(wanted.begin(), wanted.end(), block_weights_.begin(), is_same)) return;
  block_weights_ = wanted;
  if (midpoint_) storage_ = fluid_.storage_with_inertia(duration_);
  if (!is_coupled()) return;
  block_ = std::make_shared<FlowBlock>(
      midpoint_ ? conditions_->with_storage(storage_, wanted[1]) : operators(), wanted[0]);
}

Vector Seepage::swelling(const State& state) const {
  return state.iterate.configuration
             ? system_->corrector().assembler().pores().swelling(*state.iterate.configuration)
             : fluid_.matrices().expansion.transposed_times(system_->displacement(state));
}

Vector Seepage::opening(const State& state) const {
  Vector volumes =
      wet_stretches(setup_, state.iterate.configuration.get(), count(system_->points()));
  for (int point = 0; point < count(volumes); ++point)
    volumes[point] *= system_->points()[point].area *
                      (state.iterate.jumps[point][0] - state.loads->shifts[point][0]);
  if (system_->has_wedges()) {
    const std::vector<Vec3> wedges =
        jumps_by(setup_.solid, count(volumes), system_->wedge_map(), system_->displacement(state));
    for (int point = 0; point < count(volumes); ++point) volumes[point] += wedges[point][0];
  }
  return coupling_->wetting * volumes;
}

FlowStep Seepage::equations(const State& from, const LoadState& to) {
  const Timed timed(setup_.timings, "flow");
  Vector lacking = opening(from);
  add(lacking, 1, *swelling_);
  if (!system_->is_incremental()) add(lacking, -1, forces_.transposed_times(to.motions));
  add(lacking, 1, storage_ * difference(from.loads->pressures, to.pressures));
  add(lacking, -1, net_outflow(moved(to)));
  return {coupling_, block_, conditions_->right_side(lacking, to.acting().pressures)};
}

Vector Seepage::solved(const LoadState& to, const Iterate& iterate, bool at_end) const {
  Vector pressures = (at_end ? to : to.acting()).pressures;
  add(pressures, at_end ? block_weights_[1] : 1,
      products(conditions_->operators().is_free, iterate.flow));
  return pressures;
}

bool Seepage::confirms(const State& from, const State& to, const std::function<bool()>& cut) {
  if (apertures_ && !apertures_->confirms(to, cut)) return false;
  const bool is_in_place = heights_.confirms(from, to);
  if (!is_coupled() || side_changes_ == most_side_changes || !sides_.review(to.loads->pressures))
    return is_in_place;
  ++side_changes_;
  coupling_.reset();
  return false;
}

void Seepage::account(const State& from, const State& to, const Vector& changes,
                      EnergyBalance& balance) const {
  const Comm& comm = setup_.comm;
  FlowAccounts& accounts = balance.flow;
  const Vector rise = difference(to.loads->pressures, from.loads->pressures);
  Vector mean = from.loads->pressures;
  add(mean, 0.5, rise);
  const Vector compressed = storage_ * rise;
  const double stored = comm.sum(dot(mean, compressed));
  accounts.energy += stored;
  if (midpoint_) {
    mean = to.loads->acting().pressures;
    balance.energies.numerical += comm.sum(dot(mean, compressed)) - stored;
  }

  Vector room = transient_ || setup_.input.finite ? swelling(to) : Vector();
  if (setup_.input.finite) {
    // The cells' forces hold what the deformation adds to those of the pressures.
    const Vector travel = difference(to.iterate.configuration->displacement,
                                     from.iterate.configuration->displacement);
    const double work =
        comm.sum(dot(mean, difference(difference(room, swelling(from)),
                                      fluid_.matrices().expansion.transposed_times(travel))));
    balance.energies.external += work;
    if (!midpoint_) balance.energies.numerical += work;
  }
  if (!transient_) {
    accounts.work += stored;
    accounts.flows = steady_flows_;
    return;
  }
  add(room, -1, *swelling_);
  add(room, 1, difference(opening(to), opening(from)));
  account_for_flow(*to.loads, mean, compressed, room, changes, accounts);
}

void Seepage::account_for_flow(const LoadState& to, const Vector& mean, const Vector& compressed,
                               const Vector& room, const Vector& changes,
                               FlowAccounts& accounts) const {
  const Comm& comm = setup_.comm;
  const Transport transport = moved(to);
  Vector passed = transport.outflows;
  if (is_coupled()) add(passed, 1, conditions_->through_links(changes));
  Vector taken = compressed;
  add(taken, 1, room);

  // A prescribed pressure supplies what its rows need. All others have only the inflows.
  Vector supplied = conditions_->spread(transport.inflows);
  Vector needed = difference(taken, supplied);
  add(needed, 1, passed);
  needed = difference(needed, products(conditions_->operators().is_free, needed));
  add(supplied, 1, needed);
  Vector volumes = conditions_->gather(needed);
  add(volumes, 1, transport.inflows);

  accounts.energy += comm.sum(dot(mean, passed));
  accounts.work += comm.sum(dot(mean, difference(supplied, room)));
  accounts.content += comm.sum(std::accumulate(taken.begin(), taken.end(), 0.0));
  add(accounts.volumes, 1, volumes);
  for (int pore = 0; pore < count(volumes); ++pore) {
    accounts.flows[pore] =
        (accounts.flows[pore] * accounts.period + volumes[pore]) / (accounts.period + duration_);
  }
  accounts.period += duration_;
}

void Seepage::commit(const State& from, const State& to) {
  if (midpoint_) {
    midpoint_->record(to.loads->acting().pressures, duration_);
  } else if (transient_) {
    last_moved_ = moved(*to.loads);
    trend_->record(from.loads->pressures, to.loads->pressures, duration_);
  }
  if (apertures_) apertures_->commit();
  swelling_.reset();
  heights_.forget();
  side_changes_ = 0;
}

void Seepage::serialize(const Archive& archive, const Layout& layout) {
  trend_->serialize(archive["pace"], layout);
  if (apertures_) apertures_->serialize(archive["apertures"]);
  if (midpoint_) midpoint_->serialize(archive["midpoint"], layout);
  layout.pressures().serialize(archive, "unsteady", unsteady_);
  layout.pressures().serialize(archive, "last_outflows", last_moved_.outflows);
  archive.serialize("last_inflows", last_moved_.inflows);
}

}  // namespace stickslip
