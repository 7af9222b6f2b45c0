#include "stickslip/stepping/initial_equilibrium.h"

#include <fmt/format.h>

#include <set>

#include "stickslip/contact/initial_state.h"
#include "stickslip/core/format_point.h"
#include "stickslip/nonlinear/contact_maps.h"
#include "stickslip/nonlinear/work.h"
#include "stickslip/solid/initial_stress.h"

namespace stickslip {
namespace {

std::vector<Vec3> tractions_of(const std::vector<PointHistory>& points) {
  std::vector<Vec3> tractions;
  tractions.reserve(points.size());
  for (const PointHistory& point : points) tractions.push_back(point.traction);
  return tractions;
}

bool has_prestress(const Case& input) {
  return std::any_of(input.initials.begin(), input.initials.end(), [](const InitialInput& initial) {
    return initial.stress || initial.pore_pressure;
  });
}

/// Only the loads and the maps.
NodalForces forces_at_rest(System& system, const std::shared_ptr<const LoadState>& loads) {
  const Solid& solid = system.setup().solid;
  if (system.is_incremental())
    return *system.state(loads, Vector(solid.own_unknowns()), {}, Vector(solid.scalars()), nullptr)
                .forces;
  NodalForces forces;
  forces.applied = loads->forces;
  forces.wedge_map = system.wedge_map();
  for (const Entry& entry : system.columns().own_column_entries()) {
    const int point = entry.column / solid.dimension();
    if (point < count(system.points()))
      forces.force_map.push_back(
          {entry.row, entry.column, system.points()[point].area * entry.value});
  }
  return forces;
}

/// The forces of a contact's tractions on its nodes, where each side has its own. Both are by
/// constraint point.
Vector forces_on_sides(const Setup& setup, int contact, const std::vector<Entry>& force_map,
                       const std::vector<Vec3>& own, const std::vector<Vec3>& opposite) {
  const Solid& solid = setup.solid;
  const std::vector<int>& own_nodes =
      setup.model.contacts[contact][setup.interfaces[contact].side].nodes;
  const std::set<int> is_own(own_nodes.begin(), own_nodes.end());
  Vector local(solid.local_unknowns());
  for (const auto& [row, column, value] : force_map) {
    if (row >= solid.scalar_unknown(0)) continue;
    const int place = solid.local_place(row);
    const std::vector<Vec3>& tractions =
        is_own.count(place / solid.dimension()) > 0 ? own : opposite;
    local[place] += value * tractions[column / solid.dimension()][column % solid.dimension()];
  }
  return solid.summed(local);
}

}  // namespace

InitialEquilibrium::InitialEquilibrium(const Setup& setup, System& system,
                                       const std::shared_ptr<const LoadState>& unloaded)
    : setup_(setup),
      scalar_forces_(setup.solid.scalars()),
      points_(system.points().size()),
      interface_(setup.interface_variables.variables(), setup.contact_points()) {
  if (!has_prestress(setup.input)) return;
  const Solid& solid = setup.solid;
  InitialForces initial = initial_forces(solid, system.prescribed());
  forces_ = std::move(initial.kept);
  effective_ = initial.inner;
  if (setup.fluid) {
    const FlowMatrices& flow = setup.fluid->matrices();
    add(effective_, 1, flow.expansion * flow.initial_pressures);
  }

  const NodalForces at_rest = forces_at_rest(system, unloaded);
  for (int contact = 0; contact < count(setup.interfaces); ++contact)
    seat_contact(contact, *unloaded, system, at_rest);
  if (setup.input.kinematics != Kinematics::small) kept_.emplace(solid, forces_);
  add(forces_, -1, initial.inner);

  // What a switchable constraint holds is a reaction. It is left out of the imbalance.
  Vector imbalance = forces_by(solid, at_rest.force_map, tractions_of(points_));
  add(imbalance, 1, forces_);
  add(imbalance, 1, at_rest.applied);
  imbalance = system.reduce(imbalance);
  const Vector on_scalars = solid.localize(imbalance).scalars;
  for (int scalar = 0; scalar < solid.scalars(); ++scalar) {
    if (solid.control_of(scalar) < 0 || !system.prescribed()[solid.control_of(scalar)]) continue;
    scalar_forces_[scalar] = -on_scalars[scalar];
    solid.add_at_scalar(imbalance, scalar, -on_scalars[scalar]);
  }
  holding_.resize(imbalance.size());
  add(holding_, -1, imbalance);
  if (warnings_.empty()) warn_of_imbalance(imbalance, initial.size + unloaded->total_force);
}

void InitialEquilibrium::seat_contact(int contact, const LoadState& loads, const System& system,
                                      const NodalForces& at_rest) {
  const ContactInput& input = setup_.input.contacts[contact];
  const Interface& interface = setup_.interfaces[contact];
  const std::vector<PointStart> starts = point_starts(setup_.solid, contact, interface);
  // The contact takes the place of what its faces have kept.
  const std::vector<PointStart> kept =
      point_starts(setup_.solid, contact, interface, kept_part(setup_.solid, system.prescribed()));
  std::vector<Vec3> own(points_.size());
  std::vector<Vec3> opposite(points_.size());
  std::vector<Vec3> fluids(points_.size());
  int outside = 0;
  std::array<double, 2> worst{};  // minus the excess, and the node
  for (int p = 0; p < count(starts); ++p) {
    const ContactPoint& point = interface.points[p];
    if (point.is_corner()) continue;
    const int point_index = setup_.first_points[contact] + p;
    const double gap = loads.controls.values[input.gap][p];
    const Vec3& fluid = fluids[point_index] = loads.pore_pressures[point_index] * Vec3::axis(0);
    // Faces that are well apart are boundaries like any other.
    own[point_index] = gap > 0.1 * point.size ? fluid : kept[p].nonmortar;
    opposite[point_index] = gap > 0.1 * point.size ? fluid : kept[p].mortar;
    if (gap > 1e-9 * point.size) continue;

    const Vec3 wanted = starts[p].nonmortar - fluid;
    const double size = norm(starts[p].nonmortar) + norm(fluid);
    PointTrial trial{wanted, {},           loads.friction[point_index],
                     0,      1e-12 * size, loads.cohesion[point_index]};
    trial.is_rigid = true;
    trial.laws = &loads.laws_at(point_index);
    trial.state = interface_.at(point_index);
    const Response response = system.points()[point_index].law(trial);
    points_[point_index].traction = response.traction;
    points_[point_index].status = response.status;
    points_[point_index].cohesive = response.cohesive;
    const double excess = norm(wanted - response.traction);
    if (excess <= 1e-6 * size) continue;
    ++outside;
    worst = std::min(worst, {-excess, 1.0 * point.node});
  }
  add(forces_, -1, forces_on_sides(setup_, contact, at_rest.force_map, own, opposite));
  add(forces_, -1, forces_on_sides(setup_, contact, at_rest.wedge_map, fluids, fluids));
  setup_.comm.sum_each(outside);
  if (outside == 0) return;
  worst = setup_.comm.value_of(setup_.comm.rank_of_least(worst), worst);
  at_rest_ = false;
  warnings_.push_back(fmt::format(
      "contact \"{}\": the initial stress is outside the friction cone at {} of its {} points, by "
      "up to {:.3g} at {}. They slip or open as it relaxes in the first step.",
      input.name, outside, interface.owned.total(), -worst[0],
      format_point(setup_.model.nodes[static_cast<int>(worst[1])].position,
                   setup_.model.dimension)));
}

void InitialEquilibrium::warn_of_imbalance(const Vector& imbalance, double scale) {
  const Model& model = setup_.model;
  const LocalValues local = setup_.solid.localize(imbalance);
  double sum = 0;
  double most = 0;
  Vec3 place;
  const auto record = [&](double force, const Vec3& position) {
    sum += force;
    if (force > most) place = position;
    most = std::max(most, force);
  };
  for (int node = 0; node < count(model.nodes); ++node) {
    if (model.owns(node)) record(norm(local.nodes[node]), model.nodes[node].position);
  }
  for (int scalar = 0; setup_.comm.root() && scalar < count(local.scalars); ++scalar) {
    const int bolt = scalar - setup_.solid.bolt_scalar(0);
    const double lever = bolt < 0 && scalar % 6 >= 3 ? model.bodies[0].size : 1;
    record(std::abs(local.scalars[scalar]) / lever,
           bolt < 0 ? setup_.solid.reference_point(scalar / 6)
                    : model.nodes[model.bolts[bolt].nodes[0]].position);
  }
  sum = setup_.comm.sum(sum);
  if (sum <= 1e-4 * scale) return;
  place = setup_.comm.value_of(setup_.comm.rank_of_least({-most, 0}), place);
  at_rest_ = false;
  warnings_.push_back(fmt::format(
      "the initial stress is out of balance with the loads, by {:.3g} % of the forces and most at "
      "{}. It relaxes in the first step, so the model moves. If that is not meant, check it "
      "against "
      "the density, gravity and loads: it is total stress, positive in tension.",
      100 * sum / scale, format_point(place, model.dimension)));
}

Vector InitialEquilibrium::forces(double relaxed) const {
  Vector sum = forces_;
  add(sum, 1 - relaxed, holding_);
  return sum;
}

State InitialEquilibrium::state(System& system, std::shared_ptr<const LoadState> loads) const {
  State made = system.state(std::move(loads), Vector(setup_.solid.own_unknowns()),
                            tractions_of(points_), scalar_forces_, nullptr);
  made.interface = interface_;
  for (int point = 0; point < interface_.points(); ++point)
    made.loads->laws_at(point).start(points_[point].traction, made.interface.at(point));
  return made;
}

double InitialEquilibrium::work(const System& system, const State& state) const {
  if (!has_prestress(setup_.input)) return 0;
  if (state.iterate.configuration)
    return setup_.comm.sum(dot(effective_, state.iterate.configuration->displacement));
  return work_of(system, system.reduce(effective_), state) +
         setup_.comm.sum(dot(effective_, state.loads->motions));
}

}  // namespace stickslip
