#include "level_pressures.h"

#include "stacked.h"

namespace stickslip {
namespace {

constexpr int most_iterations = 50;
constexpr int most_shortenings = 40;

/// The derivative of the mean stress by one component of the strain.
double mean_slope(const MaterialResponse& response, int component) {
  return (response.tangent[0][component] + response.tangent[1][component] +
          response.tangent[2][component]) /
         3;
}

}  // namespace

LevelPressures::LevelPressures(const Dense& surplus, const Vector& volumes, double bulk,
                               Response respond)
    : surplus_(surplus),
      volumes_(volumes),
      bulk_(bulk),
      respond_(std::move(respond)),
      shares_(surplus.rows(), 1),
      responses_(volumes.size()) {
  Dense means = evaluate(shares_, 0);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    double size = largest(as_vector(shares_));
    for (const MaterialResponse& response : responses_)
      size = std::max(size, largest({response.stress.begin(), response.stress.end()}) / bulk_);
    if (largest(as_vector(surplus_ * means)) <= 1e-12 * size) return;
    // A point at the apex of a cone has no stiffness, so a step may be far too long.
    const Dense step = levelling(means);
    const double descent = work(step, means);
    std::array<double, 2> bracket{0, 1};
    double part = 1;
    for (int shortening = 0; shortening < most_shortenings; ++shortening) {
      means = evaluate(step, part);
      const double left = work(step, means) / descent;
      if (std::abs(left) < 0.5 || (left > 0 && part == 1)) break;
      bracket[left > 0 ? 0 : 1] = part;
      part = bracket[0] > 0 ? (bracket[0] + bracket[1]) / 2 : part / 8;
    }
    add(shares_, part, step);
  }
  shares_ *= NAN;
}

Dense LevelPressures::evaluate(const Dense& step, double part) {
  Dense means(shares_.rows(), 1);
  for (int q = 0; q < means.rows(); ++q) {
    responses_[q] = respond_(q, shares_(q, 0) + part * step(q, 0));
    means(q, 0) =
        (responses_[q].stress[0] + responses_[q].stress[1] + responses_[q].stress[2]) / (3 * bulk_);
  }
  return means;
}

double LevelPressures::work(const Dense& step, const Dense& means) const {
  return dot(products(volumes_, as_vector(step)), as_vector(surplus_ * means));
}

// With the projector R and the points' stiffnesses D, the matrix R D R + I - R keeps the shares in
// R's range.
Dense LevelPressures::levelling(const Dense& means) const {
  Dense scaled = surplus_;
  for (int q = 0; q < scaled.rows(); ++q) {
    const double stiffness = (mean_slope(responses_[q], 0) + mean_slope(responses_[q], 1) +
                              mean_slope(responses_[q], 2)) /
                             (3 * bulk_);
    for (int k = 0; k < scaled.columns(); ++k) scaled(q, k) *= stiffness;
  }
  Dense matrix = surplus_ * scaled;
  add(matrix, -1, surplus_);
  for (int q = 0; q < matrix.rows(); ++q) matrix(q, q) += 1;
  Dense change = surplus_ * means;
  change *= solve_in_place(matrix, change.data(), change.columns()) ? -1 : NAN;
  return change;
}

Dense LevelPressures::slopes(const Dense& of_strains, const Dense& of_surplus) const {
  Dense means(shares_.rows(), of_strains.columns());
  for (int k = 0; k < means.columns(); ++k) {
    for (int q = 0; q < means.rows(); ++q) {
      const Symmetric& by_surplus = responses_[q].surplus.stress_by_surplus;
      double slope = (by_surplus[0] + by_surplus[1] + by_surplus[2]) / 3 * of_surplus(q, k);
      for (int i = 0; i < 6; ++i) slope += mean_slope(responses_[q], i) * of_strains(6 * q + i, k);
      means(q, k) = slope / bulk_;
    }
  }
  return means.columns() > 0 ? levelling(means) : means;
}

}  // namespace stickslip
