#include "stickslip/stepping/cycle_sums.h"

#include <algorithm>

#include "stickslip/checkpoint/layout.h"

namespace stickslip {

CycleSums CycleSums::of(const Setup& setup, const EnergyBalance& balance) {
  CycleSums sums{{}, balance.tracks};
  for (int index = 0; index < setup.contact_points(); ++index) {
    const PointHistory& point = balance.points[index];
    sums.points.insert(sums.points.end(),
                       {point.wear.depths[0], point.wear.depths[1], point.dissipation,
                        point.accumulated_slip, point.travel, point.slip[1], point.slip[2]});
  }
  return sums;
}

// A point that has not touched would slip as far as it has moved. One that passes over many
// partners wears the present one only as fast as the track grows there.
CycleSums CycleSums::by_pressure(const Setup& setup, const State& state) const {
  const LoadState& loads = *state.loads;
  EnergyBalance of_tracks;
  of_tracks.points.resize(setup.contact_points());
  of_tracks.tracks = tracks;
  const std::vector<SideDepths> beneath = wear_depths(setup, state, of_tracks);
  CycleSums slopes{Vector(points.size()), Vector(tracks.size())};
  for (int point = 0; point < setup.contact_points(); ++point) {
    if (!setup.input.contacts[setup.contact_of(point)].wears()) continue;
    const double way = at(point, at(point, slip) > 0 ? slip : travel);
    const SideDepths factors = wear_factors(setup, loads, point);
    for (int side = 0; side < 2; ++side) slopes.points[width * point + side] = way * factors[side];
    const int mortar = 1 - setup.interfaces[setup.contact_of(point)].side;
    if (const double pressure = state.iterate.tractions[point][0];
        state.slides(point) && pressure > 0) {
      double& slope = slopes.points[width * point + mortar];
      slope = std::clamp(beneath[point][mortar] / pressure, 0.0, slope);
    }
    slopes.points[width * point + heat] = way * loads.friction[point];
  }
  return slopes;
}

CycleSums CycleSums::times(const Setup& setup, const State& state, const Vector& pressures) const {
  CycleSums change = *this;
  std::vector<SideDepths> depths;
  for (int point = 0; point < count(pressures); ++point) {
    depths.push_back({pressures[point] * at(point, 0), pressures[point] * at(point, 1)});
    change.points[width * point + heat] *= pressures[point];
  }
  WearGain gain = deposited(setup, state, std::move(depths));
  for (int point = 0; point < count(pressures); ++point)
    std::copy_n(gain.points[point].begin(), 2, &change.points[width * point]);
  change.tracks = std::move(gain.tracks);
  return change;
}

void CycleSums::add_to(const Setup& setup, EnergyBalance& balance) const {
  WearGain gain{{}, tracks};
  double work = 0;
  for (int index = 0; index < setup.contact_points(); ++index) {
    gain.points.push_back({at(index, 0), at(index, 1)});
    PointHistory& point = balance.points[index];
    point.dissipation += at(index, heat);
    point.accumulated_slip += at(index, slip);
    point.slip += Vec3{0, at(index, net_slip), at(index, net_slip + 1)};
    work += setup.point(index).area * at(index, heat);
  }
  add_wear(setup, gain, balance);
  setup.comm.sum_each(work);
  balance.energies.friction += work;
  balance.energies.external += work;
}

double CycleSums::size(const Setup& setup) const {
  double square = 0;
  for (int point = 0; point < setup.contact_points(); ++point)
    square += setup.point(point).area *
              std::pow(setup.tracks.size() > 0 ? depth(point) : at(point, heat), 2);
  return std::sqrt(setup.comm.sum(square) + dot(tracks, products(setup.tracks.areas(), tracks)));
}

double CycleSums::greatest_depth(const Setup& setup) const {
  double greatest = largest(tracks);
  for (int point = 0; point < setup.contact_points(); ++point)
    greatest = std::max(greatest, std::abs(depth(point)));
  return setup.comm.max(greatest);
}

void CycleSums::serialize(const Archive& archive, const Setup& setup) {
  points.resize(width * setup.contact_points());
  StableOrder(setup.comm, setup.owned_points).serialize(archive, "points", points, width);
  archive.serialize("tracks", tracks);
}

CycleSums operator+(CycleSums a, const CycleSums& b) {
  add(a.points, 1, b.points);
  add(a.tracks, 1, b.tracks);
  return a;
}

CycleSums operator-(const CycleSums& a, const CycleSums& b) {
  return -1 * b + a;
}

CycleSums operator*(double factor, CycleSums a) {
  for (Vector* part : {&a.points, &a.tracks}) {
    for (double& value : *part) value *= factor;
  }
  return a;
}

}  // namespace stickslip
