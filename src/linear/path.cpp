#include "stickslip/linear/path.h"

namespace stickslip {
namespace {

class ExplicitSolution : public Solution {
 public:
  ExplicitSolution(const NewtonSystem& problem, Vector unknowns)
      : problem_(problem), unknowns_(std::move(unknowns)) {}

  Vector unknowns() const override { return unknowns_; }
  Vector functionals() const override {
    const Vector values = problem_.columns.dots(unknowns_);
    return {values.begin() + problem_.jumps(), values.end()};
  }
  double dot(const Vector& vector) const override {
    return problem_.stiffness.comm().sum(stickslip::dot(vector, unknowns_));
  }

 private:
  const NewtonSystem& problem_;
  Vector unknowns_;
};

}  // namespace

Matrix NewtonSystem::spread_columns(const Comm& comm, int own_rows, int functionals,
                                    const std::vector<Entry>& entries) const {
  const auto first_of = [&](long rank) { return static_cast<int>(rank * points() / comm.size()); };
  const int own = dimension * (first_of(comm.rank() + 1) - first_of(comm.rank()));
  return {comm, own_rows, own + (comm.rank() + 1 == comm.size() ? functionals : 0), entries};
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
  return forces;
}

Vector NewtonSystem::point_forces(const std::vector<Vec3>& tractions) const {
  Vector forces(columns.columns());
  for (int i = 0; i < jumps(); ++i)
    forces[i] = areas[i / dimension] * tractions[i / dimension][i % dimension];
  return forces;
}

void set_jumps(const NewtonSystem& problem, const Load& load, const Vector& unknowns,
               Iterate& iterate) {
  const Comm comm = problem.stiffness.comm();
  const Vector jumps = problem.gap_jacobian().dots(unknowns);
  if (problem.nonlinear && problem.modes > 0)
    iterate.amplitudes = problem.nonlinear->mode_means.dots(unknowns);
  for (int point = 0; point < problem.points(); ++point) {
    iterate.jumps[point] = load.offsets[point];
    if (!problem.nonlinear) iterate.jumps[point] += problem.mode_jump(point, iterate.amplitudes);
    for (int i = 0; i < problem.dimension; ++i)
      iterate.jumps[point][i] += jumps[problem.dimension * point + i];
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
