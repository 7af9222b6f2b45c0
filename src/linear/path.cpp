#include "stickslip/linear/path.h"

namespace stickslip {
namespace {

class ExplicitSolution : public Solution {
 public:
  ExplicitSolution(const NewtonSystem& problem, Vector unknowns)
      : problem_(problem), unknowns_(std::move(unknowns)) {}

  Vector unknowns() const override { return unknowns_; }
  Vector on_columns() const override { return problem_.columns.transposed_times(unknowns_); }
  double dot(const SparseVector& vector) const override {
    return problem_.stiffness.comm().sum(stickslip::dot(vector, unknowns_));
  }

 private:
  const NewtonSystem& problem_;
  Vector unknowns_;
};

}  // namespace

Matrix NewtonSystem::spread_columns(const Comm& comm, int own_rows, std::vector<Entry> map,
                                    int functionals,
                                    const std::vector<Entry>& of_functionals) const {
  for (Entry& entry : map) entry.column += dimension * point_runs.first();
  for (const auto& [row, column, value] : of_functionals)
    map.push_back({row, dimension * point_runs.total() + column, value});
  return {comm, own_rows, jumps() + (comm.rank() + 1 == comm.size() ? functionals : 0), map};
}

std::vector<Vec3> NewtonSystem::by_point(const Vector& values) const {
  std::vector<Vec3> result(points());
  for (int i = 0; i < jumps(); ++i) result[i / dimension][i % dimension] = values[i];
  return result;
}

Vector NewtonSystem::functionals_among(const Vector& values) const {
  Vector functionals(values.begin() + jumps(), values.end());
  comm().broadcast(functionals, comm().size() - 1);
  return functionals;
}

NewtonSystem NewtonSystem::points_on_root() const {
  const Comm ranks = comm();
  NewtonSystem whole;
  whole.dimension = dimension;
  whole.tolerance = tolerance;
  whole.modes = modes;
  whole.mode_shapes = mode_shapes;
  whole.version = version;
  if (nonlinear) whole.nonlinear.emplace();
  whole.areas = ranks.gather(areas);
  whole.places = ranks.gather(places);
  std::vector<int> lengths;
  std::vector<ModeShare> shares;
  for (const std::vector<ModeShare>& of_point : mode_shares) {
    lengths.push_back(count(of_point));
    shares.insert(shares.end(), of_point.begin(), of_point.end());
  }
  shares = ranks.gather(shares);
  auto next = shares.begin();
  for (const int length : ranks.gather(lengths)) {
    whole.mode_shares.emplace_back(next, next + length);
    next += length;
  }
  return whole;
}

Vec3 NewtonSystem::mode_jump(int point, const Vector& amplitudes) const {
  Vec3 sum;
  for (const ModeShare& share : mode_shares[point]) sum += amplitudes[share.mode] * share.jump;
  return sum;
}

Vector NewtonSystem::mode_forces(const std::vector<Vec3>& tractions) const {
  Vector forces(modes);
  for (int point = 0; point < points(); ++point) {
    for (const ModeShare& share : mode_shares[point])
      forces[share.mode] += areas[point] * dot(share.jump, tractions[point]);
  }
  comm().sum(forces);
  return forces;
}

Vector NewtonSystem::point_forces(const std::vector<Vec3>& tractions) const {
  Vector forces(columns.own_columns());
  for (int i = 0; i < jumps(); ++i)
    forces[i] = areas[i / dimension] * tractions[i / dimension][i % dimension];
  return forces;
}

void set_jumps(const NewtonSystem& problem, const Load& load, const Vector& unknowns,
               Iterate& iterate) {
  const Comm comm = problem.stiffness.comm();
  iterate.jumps = problem.by_point(problem.gap_jacobian().transposed_times(unknowns));
  if (problem.nonlinear && problem.modes > 0)
    iterate.amplitudes = problem.nonlinear->mode_means.dots(unknowns);
  for (int point = 0; point < problem.points(); ++point) {
    iterate.jumps[point] += load.offsets[point];
    if (!problem.nonlinear) iterate.jumps[point] += problem.mode_jump(point, iterate.amplitudes);
  }
  const int border =
      comm.rank() + 1 == comm.size() ? count(problem.border) : 0;  // it holds rotations
  iterate.magnitude = comm.max(largest({unknowns.begin(), unknowns.end() - border}));
  if (!load.flow) return;
  if (!problem.nonlinear)
    iterate.further_loads = load.flow->coupling->mode_forces.dots(iterate.flow);
  iterate.pore_change = comm.max(largest(products(load.flow->block->is_free(), iterate.flow)));
}

std::shared_ptr<Solution> explicit_solution(const NewtonSystem& problem, Vector unknowns) {
  return std::make_shared<ExplicitSolution>(problem, std::move(unknowns));
}

}  // namespace stickslip
