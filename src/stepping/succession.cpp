// How the history of a contact passes to its new points.
#include <algorithm>
#include <map>
#include <numeric>

#include "stickslip/stepping/tracking.h"
#include "stickslip/stepping/wear.h"

namespace stickslip {
namespace {

/// In units of its size: a corner that is nearer than this bears what its node did.
constexpr double bearing_gap = 0.01;

/// Replaces the `old` values from `first` on by those of their successors. Others get `blank`.
template <class Value>
void succeed(std::vector<Value>& values, int first, int old, const std::vector<int>& sources,
             Value blank = {}) {
  if (values.empty() && old > 0) return;
  values.resize(std::max(count(values), first + old));
  std::vector<Value> fresh(sources.size(), blank);
  for (int p = 0; p < count(sources); ++p) {
    if (sources[p] >= 0) fresh[p] = values[first + sources[p]];
  }
  values.erase(values.begin() + first, values.begin() + first + old);
  values.insert(values.begin() + first, fresh.begin(), fresh.end());
}

/// Applies `turn` to the vectors among a point's variables.
void turn_vectors(History& history, int point, const Mat3& turn) {
  double* values = history.at(point);
  for (const StateVariable& variable : history.variables()) {
    if (variable.size == 3) {
      const Vec3 turned = turn * Vec3{values[0], values[1], values[2]};
      std::copy_n(turned.entries.begin(), 3, values);
    }
    values += variable.size;
  }
}

/// The points that have had nothing opposite since some pairing, each with its laws' state.
class Retired {
 public:
  Retired(const EnergyBalance& balance, const History& interface)
      : blank_(interface.variables(), 1) {
    for (int r = 0; r < count(balance.retired); ++r) {
      const History& states = balance.retired_interface;
      add(balance.retired[r], r < states.points() ? states.gathered({r}) : blank_);
    }
  }

  /// Unless nothing has happened to it.
  void retire(const RetiredPoint& point, History state, const Mat3& frame) {
    if (point.accumulated_slip == 0 && std::equal(state.at(0), state.at(1), blank_.at(0))) return;
    turn_vectors(state, 0, transpose(frame));
    add(point, std::move(state));
  }

  /// Gives a new point at `point_index` what an earlier one at its node has left, if there is one.
  void recall(int contact, const ContactPoint& point, PointHistory& history, History& interface,
              int point_index) {
    const auto earlier = points_.find({contact, point.place()});
    if (earlier == points_.end()) return;
    const auto& [kept, state] = earlier->second;
    history.dissipation = kept.heat / point.area;
    history.accumulated_slip = kept.accumulated_slip;
    std::copy_n(state.at(0), state.width(), interface.at(point_index));
    turn_vectors(interface, point_index, point.frame);
    points_.erase(earlier);
  }

  void store(EnergyBalance& balance) const {
    balance.retired.clear();
    balance.retired_interface = History(blank_.variables(), static_cast<int>(points_.size()));
    for (const auto& [place, entry] : points_) {
      std::copy_n(entry.second.at(0), blank_.width(),
                  balance.retired_interface.at(count(balance.retired)));
      balance.retired.push_back(entry.first);
    }
  }

 private:
  void add(const RetiredPoint& point, History state) {
    points_.emplace(std::pair(point.contact, point.node), std::pair(point, std::move(state)));
  }

  History blank_;
  std::multimap<std::pair<int, int>, std::pair<RetiredPoint, History>> points_;
};

/// Leaves to the tracks the wear of the points that do not go on with the same partners.
void leave_wear(const Setup& setup, int contact, const Interface& old,
                const PointSuccession& succession, EnergyBalance& balance) {
  std::vector<bool> leaves(old.points.size(), true);
  for (int p = 0; p < count(succession.sources); ++p) {
    if (succession.is_same[p] && !setup.may_slide(contact) &&
        !setup.interfaces[contact].points[p].is_corner())
      leaves[succession.sources[p]] = false;
  }
  add(balance.tracks, 1, track_of(setup, contact, old, balance, leaves));
  for (int p = 0; p < count(leaves); ++p) {
    if (leaves[p]) balance.points[setup.first_points[contact] + p].wear.depths = {};
  }
}

}  // namespace

// Points that keep their shift choose first, and of those the corners that touch. Of two at one
// node, the nearer goes to the nearer.
PointSuccession::PointSuccession(const Interface& old, const Interface& fresh)
    : sources(fresh.points.size(), -1), is_same(fresh.points.size()) {
  std::multimap<int, int> by_node;
  for (int p = 0; p < count(old.points); ++p) by_node.emplace(old.points[p].place(), p);
  const auto is_bearing_corner = [&](int p) {
    return fresh.points[p].is_corner() && fresh.points[p].gap < bearing_gap * fresh.points[p].size;
  };
  std::vector<int> order(fresh.points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), is_bearing_corner);
  for (const bool same : {true, false}) {
    for (const int p : order) {
      if (sources[p] >= 0) continue;
      const ContactPoint& point = fresh.points[p];
      auto best = by_node.end();
      double least = HUGE_VAL;
      for (auto [use, last] = by_node.equal_range(point.place()); use != last; ++use) {
        const ContactPoint& source = old.points[use->second];
        if (dot(source.frame[0], point.frame[0]) <= smooth_cosine ||
            (same && norm(source.shift - point.shift) > 0) ||
            std::abs(source.gap - point.gap) >= least)
          continue;
        least = std::abs(source.gap - point.gap);
        best = use;
      }
      if (best == by_node.end()) continue;
      sources[p] = best->second;
      is_same[p] = same;
      by_node.erase(best);
    }
  }
}

void carry_over(const Setup& setup, int contact, const Interface& old,
                const PointSuccession& succession, State& state, EnergyBalance& balance) {
  const std::vector<int>& sources = succession.sources;
  const int first = setup.first_points[contact];
  std::vector<bool> goes_on(old.points.size());
  for (const int source : sources) {
    if (source >= 0) goes_on[source] = true;
  }
  if (setup.input.contacts[contact].wears()) leave_wear(setup, contact, old, succession, balance);
  Retired retired(balance, state.interface);
  for (int p = 0; p < count(old.points); ++p) {
    const PointHistory& history = balance.points[first + p];
    const ContactPoint& point = old.points[p];
    if (goes_on[p]) continue;
    retired.retire(
        {contact, point.place(), point.area * history.dissipation, history.accumulated_slip},
        state.interface.gathered({first + p}), point.frame);
  }

  succeed(balance.points, first, count(old.points), sources);
  succeed(state.iterate.tractions, first, count(old.points), sources);
  succeed(state.iterate.jumps, first, count(old.points), sources);
  std::vector<int> rows(state.interface.points());
  std::iota(rows.begin(), rows.end(), 0);
  succeed(rows, first, count(old.points), sources, -1);
  state.interface = state.interface.gathered(rows);
  for (int p = 0; p < count(sources); ++p) {
    const ContactPoint& point = setup.interfaces[contact].points[p];
    PointHistory& history = balance.points[first + p];
    if (sources[p] >= 0) {
      const ContactPoint& source = old.points[sources[p]];
      const Mat3 turn = point.frame * transpose(source.frame);
      for (Vec3* local : {&history.traction, &history.slip, &state.iterate.tractions[first + p]})
        *local = turn * *local;
      // A corner keeps its force, as its area means nothing.
      for (Vec3* traction : {&history.traction, &state.iterate.tractions[first + p]}) {
        if (source.is_corner() || point.is_corner())
          *traction = source.area / point.area * *traction;
      }
      turn_vectors(state.interface, first + p, turn);
      history.dissipation *= source.area / point.area;
    } else {
      retired.recall(contact, point, history, state.interface, first + p);
    }
  }
  retired.store(balance);
  balance.is_paired_anew = true;
}

}  // namespace stickslip
