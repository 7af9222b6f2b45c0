#include "stickslip/stepping/predictor.h"

#include <algorithm>

namespace stickslip {
namespace {

/// The products of the last change of a load and the next.
struct Products {
  double last = 0;
  double mixed = 0;
  double next = 0;

  void add(double earlier, double now, double later) {
    last += (now - earlier) * (now - earlier);
    mixed += (now - earlier) * (later - now);
    next += (later - now) * (later - now);
  }
};

/// The next change of load as a multiple of the last, or zero if it has another direction. Forces
/// and offsets have different units, so each must keep its own direction.
double trend(const Comm& comm, const LoadState& earlier, const LoadState& now,
             const LoadState& later) {
  Products forces;
  for (int i = 0; i < count(now.load.forces); ++i)
    forces.add(earlier.load.forces[i], now.load.forces[i], later.load.forces[i]);

  Products offsets;
  for (int point = 0; point < count(now.load.offsets); ++point) {
    const auto unworn = [&](const LoadState& loads, int i) {
      return i == 0 && point < count(loads.worn) ? loads.unworn[point][1]
                                                 : loads.load.offsets[point][i];
    };
    for (int i = 0; i < 3; ++i) offsets.add(unworn(earlier, i), unworn(now, i), unworn(later, i));
  }

  comm.sum_each(forces.last, forces.mixed, forces.next, offsets.last, offsets.mixed, offsets.next);
  double ratio = HUGE_VAL;
  for (const auto& [last, mixed, next] : {forces, offsets}) {
    if (last == 0 && next == 0) continue;
    if (mixed <= 0.83 * std::sqrt(last) * std::sqrt(next)) return 0;
    ratio = std::min(ratio, mixed / last);
  }
  return ratio < 1000 ? ratio : 0;
}

Iterate stuck(const Setup& setup, const State& state, const EnergyBalance& balance,
              const LoadState& loads) {
  Iterate iterate = state.iterate;
  for (int point_index = 0; point_index < count(iterate.jumps); ++point_index)
    iterate.tractions[point_index] = balance.points[point_index].traction;
  for (int point_index = 0; point_index < setup.contact_points(); ++point_index) {
    const int contact = setup.contact_of(point_index);
    const int gap = setup.input.contacts[contact].gap;
    const int point = point_index - setup.first_points[contact];
    iterate.jumps[point_index][0] +=
        loads.controls.values[gap][point] - state.loads->controls.values[gap][point];
  }
  return iterate;
}

/// A jump or a pulse tells nothing of an increment that is this many times as long.
constexpr double most_extrapolation = 32;

/// Loose bodies that have taken their first load have moved by their gaps, and will not do so
/// again.
bool has_just_settled(const Comm& comm, const State& earlier, const State& state) {
  const auto bears = [&](const State& at) {
    return comm.any(std::any_of(at.iterate.tractions.begin(), at.iterate.tractions.end(),
                                [](const Vec3& traction) { return traction[0] > 0; }));
  };
  return !state.is_moving && !state.iterate.amplitudes.empty() && bears(state) && !bears(earlier);
}

/// Whether each control that was changing goes on the same way, and no other starts.
bool keeps_course(const Comm& comm, const ValuesByControl& earlier, const ValuesByControl& now,
                  const ValuesByControl& later) {
  Vector sums;
  for (int control = 0; control < count(now); ++control) {
    Products changes;
    const auto at = [&](const ValuesByControl& values, int i) {
      return i < count(values[control]) ? values[control][i] : 0;
    };
    for (int i = 0; i < std::max(count(now[control]), count(later[control])); ++i)
      changes.add(at(earlier, i), at(now, i), at(later, i));
    sums.insert(sums.end(), {changes.last, changes.mixed, changes.next});
  }
  comm.sum(sums);
  for (int i = 0; i < count(sums); i += 3) {
    if (sums[i] + sums[i + 2] > 0 && sums[i + 1] <= 0) return false;
  }
  return true;
}

/// The configuration goes on as it did. Its jumps then follow from that.
Iterate moved_on(const Setup& setup, const State& earlier, const State& state,
                 const LoadState& loads) {
  Iterate iterate = state.iterate;
  if (!earlier.loads || has_just_settled(setup.comm, earlier, state)) return iterate;
  // A material that unloads is elastic, and its yielded tangent would lead far astray.
  if (setup.solid.has_plasticity() && !loads.time_step && !loads.load.flow &&
      !keeps_course(setup.comm, earlier.loads->controls.values, state.loads->controls.values,
                    loads.controls.values))
    return iterate;
  const double now = state.loads->controls.clock.time;
  const double ratio =
      (loads.controls.clock.time - now) / (now - earlier.loads->controls.clock.time);
  if (std::abs(ratio) < most_extrapolation || setup.input.revision == Revision::first)
    add(iterate.correction, ratio,
        travel_between(setup.solid, *earlier.iterate.configuration, *iterate.configuration));
  return iterate;
}

}  // namespace

std::optional<Iterate> previewed_iterate(const Preview& preview, const State& state,
                                         const LoadState& loads) {
  const double now = state.loads->controls.clock.time;
  const double share = (loads.controls.clock.time - now) / (preview.time - now);
  if (!(share > 0 && share <= 1)) return std::nullopt;
  Iterate iterate = state.iterate;
  add(iterate.correction, share, preview.travel[0]);
  add(iterate.correction, share * share, preview.travel[1]);
  for (int point = 0; point < count(preview.tractions); ++point)
    iterate.tractions[point] += share * (preview.tractions[point] - iterate.tractions[point]);
  return iterate;
}

Iterate guess_iterate(const Setup& setup, const State& earlier, const State& state,
                      const EnergyBalance& balance, const LoadState& loads) {
  if (state.iterate.configuration) return moved_on(setup, earlier, state, loads);
  const double ratio = earlier.loads ? trend(setup.comm, *earlier.loads, *state.loads, loads) : 0;
  Iterate iterate = ratio == 0 ? stuck(setup, state, balance, loads) : state.iterate;
  for (int point = 0; ratio != 0 && point < count(iterate.jumps); ++point) {
    iterate.tractions[point] +=
        ratio * (state.iterate.tractions[point] - earlier.iterate.tractions[point]);
    iterate.jumps[point] += ratio * (state.iterate.jumps[point] - earlier.iterate.jumps[point]);
  }
  // What goes on as it did is the total pressure.
  for (int point = 0; loads.peak_pore_pressure > 0 && point < setup.contact_points(); ++point) {
    if (balance.points[point].status == ContactStatus::open) continue;
    const double now = state.loads->pore_pressures[point];
    const double expected =
        ratio == 0 ? now : now + ratio * (now - earlier.loads->pore_pressures[point]);
    iterate.tractions[point][0] -= loads.pore_pressures[point] - expected;
  }
  return iterate;
}

}  // namespace stickslip
