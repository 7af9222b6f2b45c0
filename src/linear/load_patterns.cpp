#include "stickslip/linear/load_patterns.h"

#include <cmath>

namespace stickslip {
namespace {

constexpr int most_recent = 6;
/// Of a load that keeps changing its shape, the first half stay.
constexpr int most_patterns = 16;

}  // namespace

const LoadPatterns::Combination& LoadPatterns::answer(const SparseVector& forces) {
  Vector differences;
  for (const auto& known : recent_) differences.push_back(known.first == forces ? 0 : 1);
  problem_.comm().sum(differences);
  for (int k = 0; k < count(differences); ++k) {
    if (differences[k] == 0) return recent_[k].second;
  }
  if (count(recent_) == most_recent) recent_.pop_back();
  return recent_.emplace_front(forces, combine(packed(forces))).second;
}

Vector LoadPatterns::packed(const SparseVector& forces) {
  places_.resize(problem_.stiffness.own_rows(), -1);
  for (const int row : forces.places) {
    if (places_[row] >= 0) continue;
    places_[row] = count(rows_);
    rows_.push_back(row);
  }
  for (Vector& pattern : patterns_) pattern.resize(rows_.size());
  Vector values(rows_.size());
  for (int k = 0; k < count(forces.places); ++k)
    values[places_[forces.places[k]]] = forces.values[k];
  return values;
}

LoadPatterns::Combination LoadPatterns::combine(Vector forces) {
  const Comm comm = problem_.comm();
  const auto length = [&] { return std::sqrt(comm.sum(dot(forces, forces))); };
  const double negligible = 1e-13 * length();
  Combination shares;
  if (negligible == 0) return shares;
  for (const auto& known : answers_) shares.push_back({known, 0});
  // The second pass of Gram-Schmidt removes what rounding left of the first.
  for (int pass = 0; pass < 2; ++pass) {
    Vector parts(patterns_.size());
    for (int k = 0; k < count(parts); ++k) parts[k] = dot(patterns_[k], forces);
    comm.sum(parts);
    for (int k = 0; k < count(parts); ++k) {
      add(forces, -parts[k], patterns_[k]);
      shares[k].factor += parts[k];
    }
    if (length() <= negligible) return shares;
  }
  const double size = length();
  for (double& force : forces) force /= size;
  learn(std::move(forces));
  shares.push_back({answers_.back(), size});
  return shares;
}

void LoadPatterns::learn(Vector pattern) {
  if (count(patterns_) == most_patterns) {
    patterns_.resize(most_patterns / 2);
    answers_.resize(most_patterns / 2);
  }
  Vector forces(places_.size());
  for (int k = 0; k < count(rows_); ++k) forces[rows_[k]] = pattern[k];
  auto found = std::make_shared<Answer>();
  found->unknowns = solve_(forces);
  found->on_columns = problem_.columns.transposed_times(found->unknowns);
  answers_.push_back(std::move(found));
  patterns_.push_back(std::move(pattern));
}

Vector sum_of(const LoadPatterns::Combination& combination, Vector LoadPatterns::Answer::*part,
              int size) {
  Vector sum(size);
  for (const auto& [answer, factor] : combination) add(sum, factor, *answer.*part);
  return sum;
}

}  // namespace stickslip
