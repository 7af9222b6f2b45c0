#include "stickslip/linear/saddle.h"

#include <algorithm>
#include <numeric>

namespace stickslip {
namespace {

/// In units of 1 / stiffness. More slows GMRES down; with less, a hierarchy serves for fewer
/// changes of status.
constexpr double point_compliance = 1;

/// So much of each pin stays in the hierarchy, to keep it definite while a body touches nothing.
constexpr double pin_remnant = 1e-6;

/// The stiffness that the fluid in an open constraint point is given, over the point's own.
constexpr double cushion = 0.01;

bool invert(Dense matrix, Dense& inverse) {
  inverse.reset(matrix.rows(), matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) inverse(i, i) = 1;
  return solve_in_place(matrix, inverse.data(), matrix.rows());
}

/// C P Cᵀ. A rigid's rows reach all points, and PETSc takes a time for a long row of a product that
/// grows with its square. So those are formed as columns.
std::vector<Entry> springs_of(const NewtonSystem& problem, const std::vector<Entry>& penalties) {
  const Matrix& columns = problem.columns;
  const Matrix middle(problem.comm(), columns.own_columns(), columns.own_columns(), penalties);
  const int nodal_rows = columns.rows() - count(problem.border);
  std::vector<bool> is_taken(columns.own_rows());
  for (int row = 0; row < count(is_taken); ++row)
    is_taken[row] = columns.first_row() + row < nodal_rows;
  std::vector<Entry> entries =
      (columns.only_rows(is_taken) * (middle * columns.transposed())).own_entries();
  is_taken.flip();
  const Matrix of_border = middle.transposed() * columns.only_rows(is_taken).transposed();
  for (const auto& [row, column, value] : (columns * of_border).own_entries())
    entries.push_back({column, row, value});
  return entries;
}

}  // namespace

Saddle::Saddle(const NewtonSystem& problem)
    : problem_(problem),
      comm_(problem.stiffness.comm()),

      roots_(problem.stiffness.diagonal()) {
  for (const Entry& pin : problem.nonlinear ? problem.pins : std::vector<Entry>()) {
    const int own = pin.row - problem.stiffness.first_row();
    if (own >= 0 && own < count(roots_)) roots_[own] += pin.value;
  }
  for (double& root : roots_) root = std::sqrt(std::abs(root));
  if (problem.modes == 0) return;
  mode_roots_.resize(problem.modes);
  for (int point = 0; point < problem.points(); ++point) {
    for (const auto& [mode, jump] : problem.mode_shares[point])
      mode_roots_[mode] += problem.areas[point] * problem.stiffnesses[point] * dot(jump, jump);
  }
  comm_.sum(mode_roots_);
  for (int mode = 0; mode < problem.modes; ++mode)
    mode_roots_[mode] = std::sqrt(mode_roots_[mode] + problem.pins[mode].value);
  std::vector<Entry> ones;
  for (int pin = 0; comm_.root() && pin < problem.modes; ++pin)
    ones.push_back({problem.pins[pin].row, pin, 1});
  pin_rows_ = Matrix::tall(comm_, count(roots_), problem.modes, ones);
  Dense motions(problem.modes, problem.modes);
  for (const Entry& entry :
       comm_.all_gather(pin_rows_.transposed_times(problem.mode_shapes).own_entries()))
    motions(entry.row, entry.column) = entry.value;
  invert(motions, pins_to_amplitudes_);
}

bool Saddle::linearise(const Linearisation& linearisation, const Load& load, const Iterate& start) {
  linearisation_ = &linearisation;
  flow_ = load.flow ? &*load.flow : nullptr;
  start_amplitudes_ = start.amplitudes;
  Vector sums(static_cast<std::size_t>(problem_.modes) * problem_.modes);
  eliminations_.clear();
  for (int point = 0; point < problem_.points(); ++point) {
    const Equation& equation = linearisation.equations[point];
    eliminations_.push_back(
        inverse(equation.by_traction +
                (point_compliance / problem_.stiffnesses[point]) * equation.by_jump));
    Mat3 resistance = eliminations_.back() * equation.by_jump;
    if (flow_ != nullptr && flow_->coupling->cushioned[point] && resistance[0][0] == 0)
      resistance[0][0] = cushion * problem_.stiffnesses[point];
    for (const ModeShare& moved : problem_.mode_shares[point]) {
      const Vec3 force = problem_.areas[point] * (resistance * moved.jump);
      for (const ModeShare& loaded : problem_.mode_shares[point])
        sums[loaded.mode + problem_.modes * moved.mode] += dot(loaded.jump, force);
    }
  }
  comm_.sum(sums);
  Dense stiffness = linearisation.springs;
  for (int i = 0; i < count(sums); ++i) stiffness.data()[i] += sums[i];
  return invert(std::move(stiffness), mode_compliance_);
}

Vector Saddle::scaled_forces(Vector forces) const {
  for (int i = 0; i < count(forces); ++i) forces[i] /= roots_[i];
  return forces;
}

Vector Saddle::scaled_unknowns(Vector unknowns) const {
  return products(roots_, std::move(unknowns));
}

double Saddle::point_scale(int point) const {
  return std::sqrt(problem_.nominal_area(point) / problem_.stiffnesses[point]);
}

Vector Saddle::pack(Parts parts) const {
  Vector packed = std::move(parts.bulk);
  packed.reserve(packed.size() + parts.flow.size() + 3 * parts.points.size() + parts.modes.size());
  packed.insert(packed.end(), parts.flow.begin(), parts.flow.end());
  for (const Vec3& point : parts.points)
    packed.insert(packed.end(), point.entries.begin(), point.entries.begin() + problem_.dimension);
  if (comm_.root()) packed.insert(packed.end(), parts.modes.begin(), parts.modes.end());
  return packed;
}

Saddle::Parts Saddle::unpack(const Vector& packed) const {
  auto next = packed.begin() + count(roots_);
  Parts parts{{packed.begin(), next}, std::vector<Vec3>(problem_.points()), {}};
  if (flow_ != nullptr) parts.flow.assign(next, next + count(flow_->volumes));
  next += count(parts.flow);
  for (Vec3& point : parts.points) {
    for (int i = 0; i < problem_.dimension; ++i) point[i] = *next++;
  }
  parts.modes.assign(next, packed.end());
  if (problem_.modes > 0) comm_.broadcast(parts.modes);
  return parts;
}

Vector Saddle::pack_residual(Parts residual) const {
  residual.bulk = scaled_forces(std::move(residual.bulk));
  for (int point = 0; point < problem_.points(); ++point)
    residual.points[point] = point_scale(point) * residual.points[point];
  residual.modes.resize(problem_.modes);
  for (int mode = 0; mode < problem_.modes; ++mode) residual.modes[mode] /= mode_roots_[mode];
  return pack(std::move(residual));
}

Vector Saddle::mode_surplus(const std::vector<Vec3>& tractions, const Vector& travel) const {
  Vector surplus = problem_.mode_forces(tractions);
  if (problem_.modes > 0) add(surplus, -1, linearisation_->springs * travel);
  return surplus;
}

Vector Saddle::swelling(const Vector& unknowns, const Vector& amplitudes) const {
  Vector volumes = flow_->coupling->volume_jacobian().transposed_times(unknowns);
  if (!problem_.nonlinear) add(volumes, 1, flow_->coupling->mode_forces.combine(amplitudes));
  return volumes;
}

std::vector<Vec3> Saddle::jumps(const Vector& unknowns) const {
  return problem_.by_point(problem_.gap_jacobian().transposed_times(unknowns));
}

Vec3 Saddle::mode_jump(int point, const Vector& amplitudes) const {
  return problem_.nonlinear ? Vec3{} : problem_.mode_jump(point, amplitudes);
}

Vector Saddle::bulk_forces(const Vector& unknowns) const {
  Vector forces = problem_.stiffness * unknowns;
  if (problem_.nonlinear && problem_.nonlinear->weak_stiffness)
    add(forces, 1, problem_.nonlinear->weak_stiffness->times(unknowns));
  return forces;
}

Vector Saddle::with_springs(Vector forces, const Vector& unknowns) const {
  if (!problem_.nonlinear || problem_.modes == 0) return forces;
  const Matrix& means = problem_.nonlinear->mode_means;
  add(forces, 1, means.combine(linearisation_->springs * means.dots(unknowns)));
  return forces;
}

Vector Saddle::point_forces(const std::vector<Vec3>& tractions) const {
  return problem_.columns * problem_.point_forces(tractions);
}

Saddle::Parts Saddle::respond(std::vector<Vec3> lacks, Vector loads) const {
  Parts parts{{}, std::move(lacks), {}};
  for (int point = 0; point < problem_.points(); ++point)
    parts.points[point] = eliminations_[point] * parts.points[point];
  if (problem_.modes == 0) return parts;
  add(loads, 1, problem_.mode_forces(parts.points));
  parts.modes = mode_compliance_ * loads;
  for (int point = 0; point < problem_.points(); ++point) {
    parts.points[point] -= eliminations_[point] * (linearisation_->equations[point].by_jump *
                                                   problem_.mode_jump(point, parts.modes));
  }
  return parts;
}

void Saddle::balance(const Load& load, const Vector& unknowns, Iterate& iterate) const {
  if (problem_.modes == 0 || problem_.nonlinear) return;
  Vector surplus = problem_.mode_forces(iterate.tractions);
  add(surplus, 1, load.mode_forces);
  if (flow_ != nullptr) add(surplus, 1, flow_->coupling->mode_forces.dots(iterate.flow));
  shift(respond(misses(load, unknowns, iterate), std::move(surplus)), iterate);
}

Vector Saddle::residual(const Load& load, const Vector& unknowns, const Iterate& iterate) const {
  Vector forces = point_forces(iterate.tractions);
  add(forces, 1, load.forces);
  if (comm_.any(unknowns != last_unknowns_)) last_forces_ = bulk_forces(last_unknowns_ = unknowns);
  add(forces, -1, with_springs(last_forces_, unknowns));
  Parts parts{std::move(forces), misses(load, unknowns, iterate), {}};
  if (flow_ == nullptr) return pack_residual(std::move(parts));

  add(parts.bulk, 1, flow_->coupling->forces * iterate.flow);
  if (!problem_.nonlinear) {
    Vector travel = iterate.amplitudes;
    add(travel, -1, start_amplitudes_);
    parts.modes = flow_->coupling->mode_forces.dots(iterate.flow);
    add(parts.modes, 1, load.mode_forces);
    add(parts.modes, 1, mode_surplus(iterate.tractions, travel));
  }
  parts.flow = flow_->volumes;
  add(parts.flow, -1, swelling(unknowns, iterate.amplitudes));
  parts.flow = flow_->block->over_roots(std::move(parts.flow));
  add(parts.flow, -1, flow_->block->scaled_matrix() * flow_->block->times_roots(iterate.flow));
  return pack_residual(std::move(parts));
}

std::vector<Vec3> Saddle::misses(const Load& load, const Vector& unknowns,
                                 const Iterate& iterate) const {
  std::vector<Vec3> result = jumps(unknowns);
  for (int point = 0; point < problem_.points(); ++point) {
    const Equation& equation = linearisation_->equations[point];
    const Vec3 jump = result[point] + load.offsets[point] + mode_jump(point, iterate.amplitudes);
    result[point] =
        equation.value - equation.by_traction * iterate.tractions[point] - equation.by_jump * jump;
  }
  return result;
}

double Saddle::rigid_terms(const Load& load, const Iterate& iterate) const {
  double sum = 0;
  for (int point = 0; point < problem_.points(); ++point) {
    double motion = norm(load.offsets[point]);
    for (const ModeShare& share : problem_.mode_shares[point])
      motion += std::abs(iterate.amplitudes[share.mode]) * norm(share.jump);
    for (const Vec3& row : linearisation_->equations[point].by_jump.rows)
      sum += std::pow(point_scale(point) * motion, 2) * dot(row, row);
  }
  return std::sqrt(comm_.sum(sum));
}

Vector Saddle::times(const Vector& correction) const {
  const auto [unknowns, tractions, amplitudes, flow] = unpack(correction);
  Vector forces = with_springs(bulk_forces(unknowns), unknowns);
  add(forces, -1, point_forces(tractions));
  std::vector<Vec3> laws = jumps(unknowns);
  for (int point = 0; point < problem_.points(); ++point) {
    const Equation& equation = linearisation_->equations[point];
    laws[point] = equation.by_traction * tractions[point] +
                  equation.by_jump * (laws[point] + mode_jump(point, amplitudes));
  }
  Parts parts{std::move(forces), std::move(laws), {}};
  if (flow_ == nullptr) return pack_residual(std::move(parts));

  const Vector changes = flow_->block->over_roots(flow);
  add(parts.bulk, -1, flow_->coupling->forces * changes);
  if (!problem_.nonlinear) {
    parts.modes.resize(problem_.modes);
    add(parts.modes, -1, flow_->coupling->mode_forces.dots(changes));
    add(parts.modes, -1, mode_surplus(tractions, amplitudes));
  }
  parts.flow = flow_->block->over_roots(swelling(unknowns, amplitudes));
  add(parts.flow, 1, flow_->block->scaled_matrix() * flow);
  return pack_residual(std::move(parts));
}

void Saddle::shift(Parts change, Iterate& iterate) const {
  add(iterate.amplitudes, 1, change.modes);
  for (int point = 0; point < problem_.points(); ++point)
    iterate.tractions[point] += change.points[point];
}

void Saddle::update(const Vector& correction, Vector& unknowns, Iterate& iterate) const {
  Parts change = unpack(correction);
  add(unknowns, 1, change.bulk);
  if (flow_ != nullptr) add(iterate.flow, 1, flow_->block->over_roots(change.flow));
  shift(std::move(change), iterate);
}

// The pressure's hold on a sliding point's shear is left to GMRES, which keeps this symmetric.
Multigrid Saddle::hierarchy(std::vector<Matrix>& coarsening) const {
  const int dimension = problem_.dimension;
  std::vector<Entry> penalties;
  for (int point = 0; point < problem_.points(); ++point) {
    const int first = dimension * (problem_.point_runs.first() + point);
    const Mat3 penalty =
        problem_.areas[point] * (eliminations_[point] * linearisation_->equations[point].by_jump);
    for (int i = 0; i < dimension; ++i) {
      for (int k = 0; k < dimension; ++k) {
        if ((i == 0) == (k == 0) && penalty[i][k] != 0)
          penalties.push_back({first + i, first + k, penalty[i][k]});
      }
    }
  }
  std::vector<Entry> entries;
  if (problem_.point_runs.total() > 0) entries = springs_of(problem_, penalties);
  for (const Entry& pin : problem_.pins) {
    if (comm_.root())
      entries.push_back(
          {pin.row, pin.row, (pin_remnant - (problem_.nonlinear ? 0 : 1)) * pin.value});
  }
  const NodeLayout layout{dimension, problem_.border,
                          coarsening.empty() ? problem_.parents() : std::vector<Entry>()};
  if (coarsening.empty()) coarsening = coarsening_of(problem_.stiffness, layout);
  return {problem_.stiffness, Matrix(comm_, count(roots_), count(roots_), entries), layout,
          coarsening};
}

Vector Saddle::deform(const Multigrid& hierarchy, Vector forces) const {
  if (problem_.modes == 0) return hierarchy.cycle(forces);
  const Vector resultants = problem_.mode_shapes.transposed_times(forces);
  Vector on_pins(resultants.size());
  for (int pin = 0; pin < count(on_pins); ++pin) {
    on_pins[pin] = std::inner_product(resultants.begin(), resultants.end(),
                                      pins_to_amplitudes_.column(pin), 0.0);
  }
  add(forces, -1, pin_rows_ * on_pins);
  Vector unknowns = hierarchy.cycle(forces);
  Vector excess = pin_rows_.transposed_times(unknowns);
  for (int pin = 0; pin < count(excess); ++pin)
    excess[pin] -= on_pins[pin] / problem_.pins[pin].value;
  add(unknowns, -1, problem_.mode_shapes * (comm_.root() ? pins_to_amplitudes_ * excess : excess));
  return unknowns;
}

Saddle::Parts Saddle::unscaled(const Vector& residual) const {
  Parts parts = unpack(residual);
  parts.bulk = scaled_unknowns(std::move(parts.bulk));
  for (int point = 0; point < problem_.points(); ++point)
    parts.points[point] = parts.points[point] / point_scale(point);
  return parts;
}

Vector Saddle::precondition(const Multigrid& hierarchy, const Vector& residual) const {
  Parts left = unscaled(residual);
  Vector forces = std::move(left.bulk);
  Vector loads(problem_.modes);
  if (flow_ != nullptr) {
    left.flow = flow_->block->precondition(left.flow);
    const Vector changes = flow_->block->over_roots(left.flow);
    add(forces, 1, flow_->coupling->forces * changes);
    if (!problem_.nonlinear) {
      add(loads, 1, products(mode_roots_, left.modes));
      add(loads, 1, flow_->coupling->mode_forces.dots(changes));
    }
  }
  const bool includes_modes = problem_.nonlinear && problem_.modes > 0;
  if (includes_modes) add(loads, 1, problem_.mode_shapes.dots(forces));
  add(forces, 1, point_forces(respond(left.points, loads).points));
  Vector unknowns = deform(hierarchy, std::move(forces));
  const std::vector<Vec3> moved = jumps(unknowns);
  for (int point = 0; point < problem_.points(); ++point)
    left.points[point] -= linearisation_->equations[point].by_jump * moved[point];
  Parts correction = respond(std::move(left.points), loads);
  if (includes_modes) {
    add(unknowns, 1, problem_.mode_shapes.combine(correction.modes));
    std::fill(correction.modes.begin(), correction.modes.end(), 0);
  }
  correction.bulk = std::move(unknowns);
  correction.flow = std::move(left.flow);
  return pack(std::move(correction));
}

}  // namespace stickslip
