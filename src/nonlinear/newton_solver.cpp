#include "stickslip/nonlinear/newton_solver.h"

#include <algorithm>
#include <map>

namespace stickslip {
namespace {

/// Automatic time steps move among a few powers of two. Large models keep fewer factors.
constexpr int most_kept = 6;
constexpr int most_kept_unknowns = 200000;

/// Above this Poisson's ratio a nonlinear model needs hundreds of V-cycles for each iteration.
constexpr double rubbery_poisson = 0.45;

Forecast forecast_of(const Setup& setup) {
  const Case& input = setup.input;
  Forecast forecast;
  for (int point = 0; point < setup.contact_points(); ++point) {
    const ContactInput& contact = input.contacts[setup.contact_of(point)];
    const bool meshed = input.controls[contact.gap].mode == Control::Mode::free;
    if (contact.bond) continue;  // intact points stay eliminated
    forecast.closed_points += contact.tied || (meshed && setup.point(point).gap <= 0) ? 1 : 0;
  }
  const auto is_rubbery = [](const MaterialInput& material) {
    return material.poisson > rubbery_poisson;
  };
  forecast.defeats_multigrid =
      input.has_bonds() ||
      (input.finite && std::any_of(input.materials.begin(), input.materials.end(), is_rubbery));
  forecast.has_flow = setup.has_coupled_flow;
  const bool linear =
      input.contacts.empty() && !forecast.has_flow && !input.finite && !input.is_dynamic();
  for (const Pass& pass : input.passes) {
    const int increments = input.steps[pass.step].increments;
    forecast.iterations +=
        linear ? std::max(increments, 1) : 4.0 * (increments > 0 ? increments : 16);
  }
  return forecast;
}

}  // namespace

Equation holding(const ConstraintPoint& point, const Mat3& directions) {
  return {Mat3::identity() - directions + directions * point.regularisation,
          point.stiffness * directions,
          {}};
}

Matrix unit_means(const Solid& solid, const RigidBodyModes& modes) {
  const int size = modes.size();
  Dense products(size, size);
  for (const auto& [row, column, value] :
       solid.comm().all_gather(modes.shapes().transposed_times(modes.means()).own_entries()))
    products(row, column) = value;
  Dense inverse(size, size);
  for (int mode = 0; mode < size; ++mode) inverse(mode, mode) = 1;
  solve_in_place(products, inverse.data(), size);
  std::vector<Entry> entries;
  for (const auto& [row, mode, value] : modes.means().own_entries()) {
    for (int other = 0; other < size; ++other) {
      if (inverse(mode, other) != 0) entries.push_back({row, other, value * inverse(mode, other)});
    }
  }
  return solid.tall(size, entries);
}

NewtonSolver::NewtonSolver(Setup& setup, bool may_condense)
    : setup_(setup), may_condense_(may_condense) {
  const Solid& solid = setup.solid;
  system.dimension = solid.dimension();
  system.tolerance = setup.input.tolerance;
  for (int point = 0; point < setup.contact_points(); ++point)
    system.places.push_back(setup.point(point).centre);
  system.border.assign(solid.border(), -1);
  for (int rigid = 0; rigid < count(setup.input.rigids); ++rigid) {
    for (int axis = 0; axis < solid.dimension(); ++axis)
      system.border[Solid::rigid_scalar(rigid, axis)] = axis;
  }
}

ChosenPath& NewtonSolver::path() {
  if (path_) return *path_;
  const std::map<LinearChoice, PathKind> kinds{{LinearChoice::automatic, PathKind::automatic},
                                               {LinearChoice::direct, PathKind::direct},
                                               {LinearChoice::condensed, PathKind::condensed},
                                               {LinearChoice::multigrid, PathKind::multigrid}};
  PathKind wanted = kinds.at(setup_.input.linear);
  if (!may_condense_ && wanted == PathKind::condensed) wanted = PathKind::automatic;
  Forecast forecast = forecast_of(setup_);
  forecast.defeats_condensation = !may_condense_;
  path_ = choose_path(system, wanted, forecast, setup_.linear_log);
  return *path_;
}

Vector NewtonSolver::unknowns(const Iterate& iterate) {
  Vector values = path().solution(iterate)->unknowns();
  if (!system.nonlinear && system.modes > 0)
    add(values, 1, system.mode_shapes.combine(iterate.amplitudes));
  return values;
}

void NewtonSolver::set_maps(const std::vector<Entry>& force_map,
                            const std::vector<Entry>* gap_jacobian) {
  system.columns = setup_.solid.tall(system.jumps(), force_map);
  if (system.nonlinear) {
    system.nonlinear->gap_jacobian =
        gap_jacobian != nullptr ? setup_.solid.tall(system.jumps(), *gap_jacobian) : system.columns;
  }
}

void NewtonSolver::set_stiffness(const ConstraintSet& constraints, const Basis& basis,
                                 const std::vector<Entry>& stiffness, double typical,
                                 const RigidBodyModes& modes) {
  const Solid& solid = setup_.solid;
  const Vector diagonal(solid.own_unknowns(), typical);
  std::vector<Entry> entries = basis.reduce_stiffness(stiffness);
  const std::vector<Entry> idle = constraints.idle_entries(diagonal);
  entries.insert(entries.end(), idle.begin(), idle.end());
  for (int scalar = 0; solid.owns_border() && scalar < solid.scalars(); ++scalar)
    entries.push_back({solid.scalar_unknown(scalar), solid.scalar_unknown(scalar), 0});
  system.pins.clear();
  if (modes.size() > 0) {
    const std::vector<Entry> pins = modes.pins(diagonal);
    if (!system.nonlinear) entries.insert(entries.end(), pins.begin(), pins.end());
    system.pins = solid.comm().all_gather(pins);
  }
  system.stiffness = Matrix(solid.comm(), solid.own_unknowns(), solid.own_unknowns(), entries);
  set_modes(modes);
  ++system.version;
}

std::vector<Entry> NewtonSolver::set_modes(const RigidBodyModes& modes) {
  system.modes = modes.size();
  system.mode_shapes = modes.shapes();
  system.mode_shares.assign(system.points(), {});
  std::vector<Entry> of_functionals;
  if (system.nonlinear && system.modes > 0)
    system.nonlinear->mode_means = unit_means(setup_.solid, modes);
  if (system.modes == 0 || system.columns.columns() == 0) return of_functionals;

  std::vector<std::map<int, Vec3>> shares(system.points());
  for (const auto& [row, mode, value] :
       setup_.comm.all_gather(system.columns.transposed_times(modes.shapes()).own_entries())) {
    if (row < system.jumps()) {
      shares[row / system.dimension][mode][row % system.dimension] = value;
    } else {
      of_functionals.push_back({row - system.jumps(), mode, value});
    }
  }
  for (int point = 0; point < system.points(); ++point) {
    for (const auto& [mode, jump] : shares[point]) {
      if (norm(jump) > 1e-14) system.mode_shares[point].push_back({mode, jump});
    }
  }
  return of_functionals;
}

NewtonSolver& SolverCache::find(const Vector& key,
                                const std::function<std::unique_ptr<NewtonSolver>()>& make) {
  const auto found = std::find_if(solvers_.begin(), solvers_.end(), [&](const auto& entry) {
    return std::equal(key.begin(), key.end(), entry.first.begin(), entry.first.end(),
                      [](double a, double b) { return std::abs(a - b) <= 1e-11 * std::abs(a); });
  });
  if (found != solvers_.end()) {
    solvers_.splice(solvers_.begin(), solvers_, found);
    return *solvers_.front().second;
  }
  if (!solvers_.empty()) {
    const int room = std::clamp(
        most_kept_unknowns / solvers_.front().second->system.stiffness.rows(), 1, most_kept);
    while (count(solvers_) >= room) solvers_.pop_back();
  }
  return *solvers_.emplace_front(key, make()).second;
}

}  // namespace stickslip
