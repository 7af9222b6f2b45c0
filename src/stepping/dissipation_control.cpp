#include "stickslip/stepping/dissipation_control.h"

#include <algorithm>

#include "stickslip/core/roots.h"
#include "stickslip/stepping/toughness.h"

namespace stickslip {
namespace {

double least_toughness(const Bond& bond) {
  return std::min(bond.normal_toughness, bond.shear_toughness);
}

/// A bonded constraint point, if the increment ended at this iterate. `row` is room for the point's
/// state.
BondState bond_after(const Increment& increment, const Iterate& iterate, int point, Vector& row) {
  row.resize(increment.committed.interface.width());
  increment.respond(point, iterate.tractions[point], iterate.jumps[point], 0, row.data());
  return bond_among(increment.loads.laws[point], row.data()).value_or(BondPoint()).state;
}

}  // namespace

BondStock bond_stock(const System& system, const State& state, const EnergyBalance& balance) {
  BondStock stock;
  stock.peak_energy = balance.peak_energy;
  int points = 0;
  for (int point = 0; point < state.interface.points(); ++point) {
    const std::optional<BondPoint> bond = bond_at(state, point);
    if (!bond) continue;
    const double area = system.points()[point].area;
    const auto [damage, toughness, mix] = bond->state;
    ++points;
    stock.point += area * least_toughness(bond->constants);
    if (damage > 0) stock.zone += area * toughness * (1 - damage);
    stock.has_intact = stock.has_intact || damage == 0;
  }
  system.setup().comm.sum_each(points, stock.point, stock.zone, stock.has_intact);
  stock.point /= std::max(1, points);
  return stock;
}

double bond_error(const System& system, const State& state, const EnergyBalance& balance) {
  return std::abs(balance.indicators.cohesive_work) /
         (5e-5 * (balance.peak_energy + bond_stock(system, state, balance).point));
}

DissipationControl::DissipationControl(Increment& increment, StepSolver& solver,
                                       const LoadState& earlier, double start, double furthest,
                                       double target)
    : increment_(increment),
      solver_(solver),
      earlier_(earlier),
      start_(start),
      place_(start),
      furthest_(furthest),
      target_(target) {}

bool DissipationControl::solve_for(const LoadState& loads, const Linearisation& linearisation,
                                   Iterate& iterate) {
  solver_.set_loads(increment_.committed, loads);
  return solve_exactly(solver_, linearisation, iterate);
}

Progression DissipationControl::relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                                            bool has_settled) {
  at_place_ = interpolated(increment_.loads, earlier_, place_);
  solver_.set_loads(increment_.committed, at_place_);
  const Progression progression = solver_.relinearise(iterate, tractions, has_settled);
  iterate.in_balance = iterate.in_balance && is_on_target_;
  return progression;
}

Iterate DissipationControl::iterate_at(double place) const {
  const auto& [own, earlier] = ends_;
  Iterate iterate = own;
  for (int point = 0; point < count(own.jumps); ++point) {
    iterate.tractions[point] += place * (earlier.tractions[point] - own.tractions[point]);
    iterate.jumps[point] += place * (earlier.jumps[point] - own.jumps[point]);
  }
  for (const auto part : {&Iterate::amplitudes, &Iterate::correction}) {
    add(iterate.*part, place, earlier.*part);
    add(iterate.*part, -place, own.*part);
  }
  iterate.magnitude *= 1 + 2 * place;  // rounding grows with the extrapolation
  return iterate;
}

double DissipationControl::surplus_at(double place) const {
  const Iterate iterate = iterate_at(place);
  double sum = 0;
  Vector row;
  for (int point = 0; point < count(iterate.jumps); ++point) {
    if (increment_.committed.joined(point) == 0 || point != leader_.value_or(point)) continue;
    const BondState after = bond_after(increment_, iterate, point, row);
    sum += increment_.system.points()[point].area * after.toughness *
           (after.damage - damage_at(increment_.committed, point));
  }
  return increment_.comm().sum(sum) / target_ - 1;
}

// Near a peak the line is steep, and all that matters lies in a tiny stretch of it.
DissipationControl::Approach DissipationControl::nearest_approach() const {
  const Iterate& committed = increment_.committed.iterate;
  double along = 0;
  double square = 0;
  double fastest = 0;
  for (int point_index = 0; point_index < count(committed.jumps); ++point_index) {
    const ConstraintPoint& about = increment_.system.points()[point_index];
    const std::optional<BondPoint> point = bond_at(increment_.committed, point_index);
    if (!point || point->state.damage == 1) continue;
    const Bond& bond = point->constants;
    const auto progress = [&](const Iterate& iterate) {
      return (bond.normal_strength / bond.normal_toughness) * iterate.jumps[point_index] -
             iterate.tractions[point_index] / bond.normal_strength;
    };
    const Vec3 rate = progress(ends_[1]) - progress(ends_[0]);
    along += about.area * dot(rate, progress(committed) - progress(ends_[0]));
    square += about.area * dot(rate, rate);
    fastest = std::max(fastest, norm(rate));
  }
  increment_.comm().sum_each(along, square);
  increment_.comm().max_each(fastest);
  return square > 0 ? Approach{along / square, 1 / fastest} : Approach{place_, HUGE_VAL};
}

// On the line of unloading, only more load can lead to damage.
Vector DissipationControl::candidates() const {
  const double last = may_turn_ ? furthest_ : place_;
  const auto [nearest, width] = nearest_approach();
  Vector places{0, std::clamp(nearest, 0.0, last), last};
  for (int power = -5; power <= 2; ++power) {
    for (const double sign : {-1, 1}) {
      const double place = nearest + sign * width * std::pow(4, power);
      if (place > 0 && place < last) places.push_back(place);
    }
  }
  const Vector found = roots_between(std::move(places));
  // Where supports prescribe the jump of a rigid bond, all that is below the target lies in a
  // narrow stretch about the start.
  return found.empty() ? roots_between({0, std::min(start_, last), last}) : found;
}

Vector DissipationControl::roots_between(Vector places) const {
  std::sort(places.begin(), places.end());
  Vector found;
  bool was_over = surplus_at(0) > 0;
  if (!was_over) found.push_back(0);
  for (int k = 1; k < count(places); ++k) {
    const bool is_over = surplus_at(places[k]) > 0;
    if (is_over != was_over)
      found.push_back(
          find_root([&](double place) { return surplus_at(place); }, places[k - 1], places[k]));
    was_over = is_over;
  }
  return found;
}

void DissipationControl::note_changes(const Iterate& iterate) {
  changes_.resize(iterate.jumps.size());
  Vector row;
  for (int point = 0; point < count(changes_); ++point) {
    if (increment_.committed.joined(point) == 0) continue;
    const bool grows =
        bond_after(increment_, iterate, point, row).damage > damage_at(increment_.committed, point);
    if (grows == (changes_[point] % 2 == 0)) ++changes_[point];
  }
}

// Of those that change about as often, the least damaged is the one that has just come in.
bool DissipationControl::follow_restless_point(double start) {
  const Comm& comm = increment_.comm();
  const double most =
      comm.max(changes_.empty() ? 0 : *std::max_element(changes_.begin(), changes_.end()));
  if (most < 3) return false;
  const State& committed = increment_.committed;
  const std::vector<int>& numbers = increment_.system.setup().owned_points.numbers();
  int leader = -1;
  std::array<double, 2> least{HUGE_VAL, 0};
  double energy = 0;
  for (int point = 0; point < count(changes_); ++point) {
    if (changes_[point] < most - 1 || damage_at(committed, point) >= least[0]) continue;
    leader = point;
    least = {damage_at(committed, point), 1.0 * numbers[point]};
    energy = increment_.system.points()[point].area * (1 - least[0]) *
             least_toughness(bond_at(committed, point).value_or(BondPoint()).constants);
  }
  const int owner = comm.rank_of_least(least);
  leader_ = owner == comm.rank() ? leader : -1;
  target_ = std::min(target_, 0.1 * comm.value_of(owner, energy));
  place_ = start;
  return true;
}

bool DissipationControl::solve(const Linearisation& linearisation, Iterate& iterate) {
  ends_ = {iterate, iterate};
  if (!solve_for(earlier_, linearisation, ends_[1]) ||
      !solve_for(increment_.loads, linearisation, ends_[0]))
    return false;
  const Vector places = candidates();
  may_turn_ = true;
  if (places.empty()) place_ = std::clamp(nearest_approach().place, 0.0, furthest_);
  double least = HUGE_VAL;
  for (const double place : places) {
    const double merit = places.size() > 1 ? increment_.evaluate(iterate_at(place)).merit : 0;
    if (!(merit < least)) continue;
    least = merit;
    place_ = place;
  }
  iterate = iterate_at(place_);
  note_changes(iterate);
  is_on_target_ = !places.empty();
  iterate.in_balance = is_on_target_ && ends_[0].in_balance;
  return true;
}

}  // namespace stickslip
