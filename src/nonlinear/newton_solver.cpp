#include "stickslip/nonlinear/newton_solver.h"

#include <algorithm>
#include <map>

namespace stickslip {
namespace {

/// Automatic time steps move among a few powers of two. Large models keep fewer factors.
constexpr int most_kept = 6;
constexpr int most_kept_unknowns = 200000;

/// What a run with rate-and-state friction takes at the least.
constexpr int fault_iterations = 500;

double bulk_ratio_of(const Case& input) {
  double ratio = 1;
  for (const MaterialInput& material : input.materials)
    ratio = std::max(ratio, 2 * (1 + material.poisson) / std::max(3 - 6 * material.poisson, 1e-9));
  return ratio;
}

/// Second-order cells take 2.5 times the V-cycles, and rubber more with the root of its ratio of
/// bulk to shear modulus. Thin parts take more with the square of their slenderness, as the
/// statuses of their points need solves that are all but exact. Softening makes the system
/// indefinite.
double hardness_of(const Setup& setup) {
  double hardness = std::max(1.0, std::sqrt(bulk_ratio_of(setup.input) / 10));
  for (const Body& body : setup.model.bodies)
    hardness = std::max(hardness, std::pow(body.size / (20 * body.thickness), 2));
  int order = 1;
  for (const Shape shape : setup.model.cells.shapes) order = std::max(order, info(shape).order);
  return hardness * (setup.comm.max(order) > 1 ? 2.5 : 1) * (setup.input.has_bonds() ? 20 : 1);
}

Forecast forecast_of(const Setup& setup) {
  const Case& input = setup.input;
  Forecast forecast;
  for (int point = 0; point < setup.contact_points(); ++point) {
    const ContactInput& contact = input.contacts[setup.contact_of(point)];
    const bool meshed = input.controls[contact.gap].mode == Control::Mode::free;
    if (contact.bond) continue;  // intact points stay eliminated
    forecast.closed_points += contact.tied || (meshed && setup.point(point).gap <= 0) ? 1 : 0;
  }
  setup.comm.sum_each(forecast.closed_points);
  forecast.hardness = hardness_of(setup);
  forecast.has_flow = setup.has_coupled_flow;
  const bool linear =
      input.contacts.empty() && !forecast.has_flow && !input.finite && !input.is_dynamic();
  for (const Pass& pass : input.passes) {
    const int increments = input.steps[pass.step].increments;
    forecast.iterations +=
        linear ? std::max(increments, 1) : 4.0 * (increments > 0 ? increments : 16);
  }
  if (has_rate_state(input)) forecast.iterations += fault_iterations;
  return forecast;
}

/// A corner on a rigid has no displacement of its own, so the nodes beside it count as corners.
std::vector<Entry> parents_of(const Model& model) {
  std::vector<bool> is_done(model.nodes.size());
  std::vector<bool> is_on_rigid(model.nodes.size());
  for (const Region& rigid : model.rigids) {
    for (const int node : rigid.nodes) is_on_rigid[node] = true;
  }
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    for (int i = 0; i < info(model.cells.shapes[cell]).corners; ++i)
      is_done[model.cells.nodes(cell)[i]] = true;
  }
  std::vector<Entry> parents;
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    const Span<int> nodes = model.cells.nodes(cell);
    for (int i = 0; i < nodes.size(); ++i) {
      if (is_done[nodes[i]] || !model.owns(nodes[i])) continue;
      is_done[nodes[i]] = true;
      const std::vector<int>& corners = info(model.cells.shapes[cell]).parents[i];
      if (std::any_of(corners.begin(), corners.end(), [&](int c) { return is_on_rigid[nodes[c]]; }))
        continue;
      for (const int c : corners) {
        parents.push_back(
            {model.nodes[nodes[i]].global, model.nodes[nodes[c]].global, 1.0 / count(corners)});
      }
    }
  }
  return parents;
}

}  // namespace

Equation holding(const ConstraintPoint& point, const Mat3& directions) {
  return {Mat3::identity() - directions + directions * (point.regularisation + point.flex),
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
  system.bulk_ratio = bulk_ratio_of(setup.input);
  system.parents = [&model = setup.model] { return parents_of(model); };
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

void NewtonSolver::set_points(const std::vector<ConstraintPoint>& points) {
  system.point_runs = Runs(setup_.comm, count(points));
  for (const ConstraintPoint& point : points) {
    system.areas.push_back(point.area);
    system.stiffnesses.push_back(point.stiffness);
  }
}

void NewtonSolver::set_force_map(std::vector<Entry> force_map) {
  system.columns =
      system.spread_columns(setup_.comm, setup_.solid.own_unknowns(), std::move(force_map));
  if (system.nonlinear && !has_gap_jacobian_) system.nonlinear->gap_jacobian = system.columns;
}

void NewtonSolver::set_gap_jacobian(std::vector<Entry> gap_jacobian) {
  has_gap_jacobian_ = true;
  system.nonlinear->gap_jacobian =
      system.spread_columns(setup_.comm, setup_.solid.own_unknowns(), std::move(gap_jacobian));
}

void NewtonSolver::set_stiffness(const ConstraintSet& constraints, const Basis& basis,
                                 const StiffnessTerms& stiffness, double typical,
                                 const RigidBodyModes& modes) {
  const Solid& solid = setup_.solid;
  const Vector diagonal(solid.own_unknowns(), typical);
  std::vector<Entry> entries = constraints.idle_entries(diagonal);
  for (int scalar = 0; solid.owns_border() && scalar < solid.scalars(); ++scalar)
    entries.push_back({solid.scalar_unknown(scalar), solid.scalar_unknown(scalar), 0});
  system.pins.clear();
  if (modes.size() > 0) {
    const std::vector<Entry> pins = modes.pins(diagonal);
    if (!system.nonlinear) entries.insert(entries.end(), pins.begin(), pins.end());
    system.pins = solid.comm().all_gather(pins);
  }
  system.stiffness = basis.reduce_stiffness(stiffness, std::move(entries));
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
  for (const auto& [column, mode, value] :
       system.columns.transposed_times(modes.shapes()).own_entries()) {
    const int row = column - system.columns.first_column();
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
  return setup_.comm.all_gather(of_functionals);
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
