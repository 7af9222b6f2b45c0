#include "stickslip/stepping/increment_error.h"

#include <algorithm>

namespace stickslip {
namespace {

/// The part of the shear force by which the laws' state may change the strength in an increment.
/// Where slip sets in, that is how far the history misses the peak.
constexpr double allowed_drop_at_onset = 0.005;
constexpr double allowed_drop_in_slip = 0.1;

/// The part of the model's energy that its materials may dissipate in an increment. Their laws give
/// no estimate of their own. It gives some twenty increments to the relaxation of a stress.
constexpr double allowed_dissipation = 0.05;

/// Parts of the energy that a step with plastic flow is heading for: the plastic work of an
/// increment, and what that differs by from the trapezoidal rule. It does so as the flow sets in or
/// turns.
constexpr double allowed_plastic_work = 0.25;
constexpr double allowed_plastic_error = 1e-3;

/// In units of the spacing of the points.
constexpr double widest_growth_gap = 0.2;

/// The elastic energy at the end of the step, if the strain goes on as it has.
double projected_energy(const Energies& at_start, const Energies& now, double fraction) {
  const auto root = [](double energy) { return std::sqrt(std::max(0.0, energy)); };
  return std::pow(root(at_start.elastic) + (root(now.elastic) - root(at_start.elastic)) / fraction,
                  2);
}

double state_error(const ErrorIndicators& indicators) {
  const double drop = indicators.drop_at_onset / allowed_drop_at_onset +
                      indicators.drop_in_slip / allowed_drop_in_slip;
  return drop > 0 ? std::pow(drop / indicators.shear_force, 2) : 0;
}

/// A zone grows point by point, so its growth in time need not be followed more finely than by half
/// a ring of points. A point that lands after a long way is no part of such growth.
double growth_error(const Setup& setup, const State& from, const EnergyBalance& before,
                    const EnergyBalance& after) {
  double error = 0;
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    int closed = 0;
    int changed = 0;
    bool lands = false;
    for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1];
         ++point) {
      const bool was_closed = before.points[point].status != ContactStatus::open;
      closed += was_closed ? 1 : 0;
      if (was_closed == (after.points[point].status != ContactStatus::open)) continue;
      if (setup.point(point).is_corner() ||
          from.iterate.jumps[point][0] > widest_growth_gap * setup.point(point).size)
        lands = true;
      ++changed;
    }
    setup.comm.sum_each(closed, changed, lands);
    if (changed == 0) continue;
    if (closed == 0 || lands) return HUGE_VAL;
    const double half_ring = setup.model.dimension == 3 ? 2.1 + 1.5 * std::sqrt(closed) : 1.1;
    error = std::max(error, std::pow(changed / half_ring, 2));
  }
  return error;
}

}  // namespace

// Errors are measured against where the step is heading, since its first increments are tiny
// against that but never against themselves. Friction has its own measure, as the loss in a
// fretting cycle is a small part of the stored energy. The allowances are calibrated with
// `scripts/robustness --accuracy`.
double error_ratio(const Energies& at_start, const Energies& before, const EnergyBalance& after,
                   double fraction, double size) {
  const Energies& now = after.energies;
  const ErrorIndicators& indicators = after.indicators;
  const double stored = projected_energy(at_start, now, fraction);
  const double rate = (now.friction - before.friction - indicators.closing_heat) / size;
  const double lost = now.friction - at_start.friction + rate * (1 - fraction);
  const double energy = std::max(after.peak_energy, stored) + lost;
  if (energy <= 0 || after.peak_squared_traction == 0) return 0;
  const double squared_traction =
      std::max(after.peak_squared_traction,
               now.elastic > 0 ? after.squared_traction * stored / now.elastic : 0);

  // Where a step turns the load round, points stick from its very start.
  const double locked_in = indicators.closing_shear + (fraction > size ? indicators.resticking : 0);
  // A body that has only just crossed a gap tells little of how stiff its contact will be.
  const double allowance = indicators.normal_work > 2 * now.elastic ? 1e-4 : 1e-3;
  return std::max(
      {indicators.normal_work / (allowance * energy),
       (indicators.tangential_work + 0.5 * indicators.closing_heat) / (5e-4 * lost + 1e-7 * energy),
       locked_in / (1e-5 * squared_traction), state_error(indicators)});
}

bool stays_linear(const Setup& setup, const State& from, const State& to,
                  const EnergyBalance& after, double times) {
  const Case& input = setup.input;
  const auto has_own_law = [&](const ContactInput& contact) { return has_laws(input, contact); };
  if (to.iterate.configuration || setup.has_coupled_flow || input.revision == Revision::first ||

      std::any_of(input.contacts.begin(), input.contacts.end(), has_own_law))
    return false;
  const auto ahead = [&](const Vec3& was, const Vec3& is) { return is + times * (is - was); };
  double rounding = 0;
  for (const Vec3& traction : to.iterate.tractions)
    rounding = std::max(rounding, 1e-6 * times * norm(traction));
  setup.comm.max_each(rounding);
  bool stays =
      from.loads->friction == to.loads->friction && from.loads->cohesion == to.loads->cohesion;
  for (int point = 0; point < setup.contact_points(); ++point) {
    if (input.contacts[setup.contact_of(point)].tied) continue;
    const ContactStatus status = after.points[point].status;
    const Vec3 traction = ahead(from.iterate.tractions[point], to.iterate.tractions[point]);
    const double gap = ahead(from.iterate.jumps[point], to.iterate.jumps[point])[0];
    const double excess = shear_of(traction) - to.loads->strength(point, traction[0]);
    if (status == ContactStatus::open
            ? gap * setup.point(point).stiffness < -rounding || norm(traction) > rounding
            : traction[0] < -rounding || excess > rounding)
      stays = false;
  }
  return setup.comm.all(stays);
}

double material_error(const Solid& solid, const Energies& at_start, const Energies& before,
                      const State& state, const EnergyBalance& after, double fraction) {
  const double dissipated = after.energies.material - before.material;
  if (dissipated <= 0) return 0;
  const double energy =
      std::max(after.peak_energy, projected_energy(at_start, after.energies, fraction));
  if (solid.may_creep()) return std::pow(dissipated / (allowed_dissipation * energy), 2);
  const double whole = energy + (after.energies.material - at_start.material) * (1 / fraction - 1);
  return std::max(std::pow(dissipated / (allowed_plastic_work * whole), 2),
                  std::abs(state.works.numerical) / (allowed_plastic_error * whole));
}

double sliding_error(const Setup& setup, const State& from, const State& to,
                     const EnergyBalance& before, const EnergyBalance& after, double error) {
  double cells = 0;
  double slid = 0;
  int closed = 0;
  int changed = 0;
  for (int point = 0; point < setup.contact_points(); ++point) {
    const bool is_closed = after.points[point].status != ContactStatus::open;
    changed += is_closed != (before.points[point].status != ContactStatus::open) ? 1 : 0;
    if (!is_closed) continue;
    ++closed;
    const double size = setup.point(point).size;
    cells = std::max(cells, shear_of(to.iterate.jumps[point] - from.iterate.jumps[point]) / size);
    slid = std::max(slid, after.points[point].accumulated_slip / size);
  }
  setup.comm.sum_each(closed, changed);
  setup.comm.max_each(cells, slid);
  const double of_passing = changed > 0 ? std::min(cells, 4.0 * changed / std::max(closed, 1)) : 0;
  if (changed > 0) error = std::min(error, growth_error(setup, from, before, after));
  return std::max({of_passing * of_passing, error / (1 + std::pow(20 * slid, 2)),
                   state_error(after.indicators)});
}

}  // namespace stickslip
