#include "inner_strains.h"

#include <numeric>

#include "stacked.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

constexpr int most_iterations = 50;
constexpr int most_shortenings = 40;

}  // namespace

InnerStrains::InnerStrains(const InnerModes& modes, const Vector& volumes, double bulk,
                           double strain, Response respond)
    : modes_(modes),
      weights_(volumes.size()),
      respond_(std::move(respond)),
      amplitudes_(modes.strains.columns(), 1),
      responses_(volumes.size()) {
  add(weights_, 1 / (bulk * std::accumulate(volumes.begin(), volumes.end(), 0.0)), volumes);
  Dense works = evaluate(amplitudes_, 0);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    double size = std::max(largest(as_vector(amplitudes_)), strain / 100);
    for (const MaterialResponse& response : responses_)
      size = std::max(size, largest({response.stress.begin(), response.stress.end()}) / bulk);
    if (largest(as_vector(works)) <= 1e-13 * size) return;
    // A point at the apex of a cone has no stiffness, so a step may be far too long.
    const Dense step = relief(works);
    const double descent = dot(as_vector(step), as_vector(works));
    std::array<double, 2> bracket{0, 1};
    double part = 1;
    for (int shortening = 0; shortening < most_shortenings; ++shortening) {
      works = evaluate(step, part);
      const double left = dot(as_vector(step), as_vector(works)) / descent;
      if (std::abs(left) < 0.5 || (left > 0 && part == 1)) break;
      bracket[left > 0 ? 0 : 1] = part;
      part = bracket[0] > 0 ? (bracket[0] + bracket[1]) / 2 : part / 8;
    }
    add(amplitudes_, part, step);
  }
  amplitudes_ *= NAN;
}

Dense InnerStrains::evaluate(const Dense& step, double part) {
  Dense tried = amplitudes_;
  add(tried, part, step);
  Dense stresses = modes_.strains * tried;
  Dense tensions = modes_.surplus * tried;
  for (int q = 0; q < count(weights_); ++q) {
    responses_[q] = respond_(q, at_point(stresses, q), tensions(q, 0));
    for (int i = 0; i < 6; ++i) stresses(6 * q + i, 0) = weights_[q] * responses_[q].stress[i];
    tensions(q, 0) = weights_[q] * responses_[q].surplus.tension;
  }
  return works_of(stresses, tensions);
}

Dense InnerStrains::works_of(const Dense& stresses, const Dense& tensions) const {
  Dense works = transposed_times(modes_.strains, stresses);
  add(works, 1, transposed_times(modes_.surplus, tensions));
  return works;
}

Dense InnerStrains::stiffness(const Dense& strains, const Dense& surplus) const {
  Dense stresses(strains.rows(), strains.columns());
  Dense tensions(surplus.rows(), surplus.columns());
  for (int q = 0; q < count(weights_); ++q) {
    add_product(weights_[q], responses_[q].tangent, strains, q, stresses);
    add_surplus_terms(weights_[q], responses_[q].surplus, strains, surplus, q, stresses, tensions);
  }
  return works_of(stresses, tensions);
}

Dense InnerStrains::relief(Dense works) const {
  Dense matrix = stiffness(modes_.strains, modes_.surplus);
  add(matrix, 1, modes_.idle);
  works *= solve_in_place(matrix, works.data(), works.columns()) ? -1 : NAN;
  return works;
}

Dense InnerStrains::slopes(const Dense& of_strains, const Dense& of_surplus) const {
  if (of_strains.columns() == 0) return {amplitudes_.rows(), 0};
  return relief(stiffness(of_strains, of_surplus));
}

// There is a mode for each point. What the projector takes to zero is held at zero.
InnerModes shared_dilatations(const Dense& surplus, const Vector& volumes) {
  const int points = count(volumes);
  const double volume = std::accumulate(volumes.begin(), volumes.end(), 0.0);
  InnerModes modes{Dense(6 * points, points), Dense(points, points), Dense(points, points)};
  subtract_multiples(swollen, surplus, modes.strains);
  modes.strains *= -1;
  for (int k = 0; k < points; ++k) {
    for (int q = 0; q < points; ++q)
      modes.idle(q, k) = volumes[q] / volume * ((q == k ? 1 : 0) - surplus(q, k));
  }
  return modes;
}

}  // namespace stickslip
