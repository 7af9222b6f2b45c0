#include "stickslip/stepping/faults.h"

#include <fmt/format.h>

#include "stickslip/core/format_point.h"

namespace stickslip {
namespace {

/// The cohesive zone of a rupture needs so many points (Day et al. 2005).
constexpr double points_per_zone = 3;

template <class Visit>
void for_closed_points(const Setup& setup, int contact, const State& state,
                       const EnergyBalance& balance, const Visit& visit) {
  for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1]; ++point) {
    const std::optional<RateStatePoint> fault = rate_state_at(*state.loads, state, point);
    if (fault && balance.points[point].status != ContactStatus::open) visit(point, *fault);
  }
}

}  // namespace

std::optional<RateStatePoint> rate_state_at(const LoadState& loads, const State& state, int point) {
  return rate_state_among(loads.laws_at(point), loads.friction[point], loads.cohesion[point],
                          state.interface_at(point));
}

FaultSummary summarise_fault(const Setup& setup, int contact, const State& state,
                             const EnergyBalance& balance) {
  FaultSummary summary;
  double area = 0;
  double damping = 0;
  for_closed_points(setup, contact, state, balance, [&](int point, const RateStatePoint& fault) {
    summary.rate = std::max(summary.rate, fault.rate);
    summary.peak_rate = std::max(summary.peak_rate, fault.peak_rate);
    area += setup.point(point).area;
    summary.pressure += setup.point(point).area * balance.points[point].traction[0];
    damping = std::max(damping, fault.law.damping / fault.law.a);
  });
  setup.comm.max_each(summary.rate, summary.peak_rate, damping);
  setup.comm.sum_each(area, summary.pressure);
  if (area > 0) summary.pressure /= area;
  if (damping > 0 && summary.pressure > 0)
    summary.seismic_rate = summary.pressure / (100 * damping);
  return summary;
}

// The pressure is the mean, as that at a sharp edge grows when the cells shrink.
std::string coarseness_of(const Setup& setup, int contact, const State& state,
                          const EnergyBalance& balance) {
  const double pressure = summarise_fault(setup, contact, state, balance).pressure;
  struct {
    double excess = 0;
    double length = 0;
    Vec3 place;
  } worst;
  for_closed_points(setup, contact, state, balance, [&](int point, const RateStatePoint& fault) {
    const ContactPoint& about = setup.point(point);
    const double length = about.shear_modulus * fault.law.critical_slip / (fault.law.b * pressure);
    if (fault.law.b > fault.law.a && !about.is_corner() && about.size / length > worst.excess)
      worst = {about.size / length, length, setup.model.nodes[about.node].position};
  });
  worst = setup.comm.value_of(setup.comm.rank_of_least({-worst.excess, 0}), worst);
  if (worst.excess <= 1) return "";
  return fmt::format(
      "its cells are too coarse for the nucleation length. At {} its points are {:.3g} apart, and "
      "G Dc / (b σ) is {:.3g}, so each would slip on its own. Where b > a, mesh it with a spacing "
      "of "
      "{:.3g} or less.",
      format_point(worst.place, setup.model.dimension), worst.excess * worst.length, worst.length,
      worst.length / points_per_zone);
}

}  // namespace stickslip
