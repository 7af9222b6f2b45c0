#include "stickslip/nonlinear/load_state.h"

namespace stickslip {

void LoadState::set_worn(const Vector& depths) {
  for (int point = 0; point < count(depths); ++point) {
    if (point == count(unworn)) unworn.push_back({shifts[point][0], load.offsets[point][0]});
    shifts[point][0] = unworn[point][0] + depths[point];
    load.offsets[point][0] = unworn[point][1] + depths[point];
  }
  worn = depths;
}

LoadState interpolated(LoadState from, const LoadState& to, double share) {
  const auto move = [&](Vector& values, const Vector& target) {
    values.resize(std::max(values.size(), target.size()));
    for (double& value : values) value *= 1 - share;
    add(values, share, target);
  };
  for (const auto part :
       {&LoadState::forces, &LoadState::motions, &LoadState::pore_pressures, &LoadState::pressures})
    move(from.*part, to.*part);
  from.peak_pore_pressure = std::max(from.peak_pore_pressure, to.peak_pore_pressure);
  for (int control = 0; control < count(from.controls.values); ++control)
    move(from.controls.values[control], to.controls.values[control]);
  for (int point = 0; point < count(from.shifts); ++point)
    from.shifts[point] += share * (to.shifts[point] - from.shifts[point]);
  return from;
}

}  // namespace stickslip
