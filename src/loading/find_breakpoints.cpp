#include "stickslip/loading/find_breakpoints.h"

#include <algorithm>

namespace stickslip {
namespace {

/// A range below this part of a value, or of the range at another place, is rounding.
constexpr double least_range = 1e-9;

/// Times that differ by this part of their size leave rounding no room to subdivide.
constexpr double clock_resolution = 1e-13;

/// A rank takes so many places at a time, as each may have thousands of knots.
constexpr int batch = 32;

struct Series {
  Vector fractions;
  Vector values;

  double half_range() const {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return std::max((*most - *least) / 2, least_range * largest(values));
  }
};

/// Visits a control's course at each of the places in turn, on all ranks. They share the search.
template <class Visit>
void for_each_series(const Schedule& schedule, int control, const std::vector<Vec3>& places,
                     double amplitude, const Visit& visit) {
  const Comm& comm = schedule.sampler().solid().comm();
  const double start = schedule.clock_at(0).time;
  const double duration = schedule.duration();
  const Field& field = schedule.given(control).value;
  for (int done = 0; done < count(places); done += batch * comm.size()) {
    Series own;
    std::vector<int> lengths;
    comm.agree([&] {
      const int first = done + batch * comm.rank();
      for (int p = first; p < std::min(first + batch, count(places)); ++p) {
        const Vector times =
            field.knots(places[p], start, duration, Breakpoints::tolerance / 2, 2 * amplitude);
        lengths.push_back(count(times));
        for (const double time : times) {
          own.fractions.push_back(time / duration);
          own.values.push_back(field(places[p], {start + time, time}));
        }
      }
    });
    const Series all{comm.all_gather(own.fractions), comm.all_gather(own.values)};
    int next = 0;
    for (const int length : comm.all_gather(lengths)) {
      const auto part_of = [&](const Vector& list) {
        return Vector(list.begin() + next, list.begin() + next + length);
      };
      visit(Series{part_of(all.fractions), part_of(all.values)});
      next += length;
    }
  }
}

void add_breakpoints(const Schedule& schedule, int control, Breakpoints& breakpoints) {
  std::vector<Vec3> places = schedule.sampler().places(control, schedule.given(control));
  const auto same = [](const Vec3& a, const Vec3& b) { return a.entries == b.entries; };
  places.erase(std::unique(places.begin(), places.end(), same), places.end());

  constexpr int scout_count = 16;
  std::vector<Vec3> scouts;
  for (int k = 0; count(places) > 1 && k < scout_count; ++k)
    scouts.push_back(places[(2 * k + 1) * places.size() / (2 * scout_count)]);
  double amplitude = 0;
  for_each_series(schedule, control, scouts, 0, [&](const Series& series) {
    amplitude = std::max(amplitude, series.half_range());
  });
  for_each_series(schedule, control, places, amplitude, [&](Series series) {
    const double own = series.half_range();
    amplitude = std::max(amplitude, own);
    if (own <= least_range * amplitude) return;
    for (double& value : series.values) value /= Field::measure(own, amplitude);
    breakpoints.add(series.fractions, series.values);
  });
}

/// Whether a control jumps as the step begins, and is anywhere on its way back at `fraction`.
bool starts_at_peak(const Schedule& schedule, int control, double fraction) {
  const Vector opening = schedule.sample(control, 0);
  const auto change_to = [&](Vector values) {
    values.resize(std::max(values.size(), opening.size()));
    add(values, -1, opening);
    return values;
  };
  Vector back = change_to(schedule.start(control));
  Vector on = change_to(schedule.sample(control, fraction));
  on.resize(std::max(on.size(), back.size()));
  back.resize(on.size());
  const Comm& comm = schedule.sampler().solid().comm();
  const double rounding = least_range * comm.max(std::max(largest(opening), largest(on)));
  bool returns = false;
  for (int i = 0; i < count(on) && !returns; ++i)
    returns = std::min(std::abs(back[i]), std::abs(on[i])) > rounding &&
              back[i] / on[i] > Breakpoints::tolerance;
  return comm.any(returns);
}

}  // namespace

Breakpoints find_breakpoints(const Schedule& schedule, bool has_inertia) {
  Breakpoints found;
  std::vector<int> timed;
  for (int control = 0; control < schedule.sampler().controls(); ++control) {
    if (schedule.uses_time(control)) timed.push_back(control);
  }
  for (const int control : timed) add_breakpoints(schedule, control, found);
  found.isolate_jumps(clock_resolution * (1 + schedule.clock_at(0).time / schedule.duration()),
                      has_inertia);
  if (!has_inertia && std::any_of(timed.begin(), timed.end(), [&](int control) {
        return starts_at_peak(schedule, control, found.after(0));
      }))
    found.isolate_start();
  return found;
}

}  // namespace stickslip
