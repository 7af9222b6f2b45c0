#include "stickslip/contact/coupling.h"

#include <algorithm>
#include <set>

#include "stickslip/contact/pairing/jump_map.h"
#include "stickslip/contact/pairing/levers.h"
#include "stickslip/core/disjoint_sets.h"
#include "stickslip/input/contact_laws.h"
#include "stickslip/laws/composed.h"
#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/inseparable.h"
#include "stickslip/laws/tied.h"

namespace stickslip {
namespace {

/// Of the compliance of a cell.
constexpr double greatest_give = 0.03;

class Builder {
 public:
  Builder(const Solid& solid, const ConstraintSet& constraints)
      : solid_(solid), constraints_(constraints) {}

  /// `crossing` is the stiffness of the crosspoint that the point is part of, or zero.
  void add_point(const ContactPoint& point, int rigid, const ContactInput& input, double crossing) {
    const Restraint restraint(solid_, constraints_, point, rigid);
    const Mat3& prescribed = restraint.prescribed();
    const bool has_gap = add_jump(point, rigid, input);

    // Rate and state gives each point a slip of its own, which those of a crossing cannot have.
    // They yield alike in all directions, as a wedge that is rigid across its faces can lock.
    const bool flexes =
        crossing > 0 && input.is_cut() && !input.tied && has_rate_state(solid_.input());
    const double redundancy = crossing > 0 && !flexes     ? point.stiffness / crossing
                              : restraint.is_held_twice() ? 1
                                                          : 0;
    const Mat3 regularisation =
        prescribed_regularisation * point.frame * prescribed * transpose(point.frame) +
        redundancy * redundant_regularisation * Mat3::identity();
    coupling.points.push_back(
        {law_of(input), point.area, point.stiffness, regularisation, has_gap, input.compliance});
    coupling.points.back().fixed = point.frame * prescribed * transpose(point.frame);
    // The arms of a ring of ties are redundant only nearly, and would lock with huge forces. So
    // they yield, as material in the gap would.
    if (input.tied && crossing > 0 && !point.swings.empty() &&
        solid_.input().revision != Revision::first)
      coupling.points.back().give =
          std::min(greatest_give, norm(separation_of(solid_.model(), point)) / point.size) *
          Vec3{1, 1, 1};
    if (flexes) coupling.points.back().flex = greatest_give * Mat3::identity();
    if (input.tie_compliance)
      coupling.points.back().give += point.stiffness * *input.tie_compliance;
  }

  void add_flexible_grip(int rigid) {
    for (const GripJump& jump : grip_jumps(solid_, rigid)) {
      for (const auto& [node, weight] : jump.weights) add_node(node, weight);
      for (int motion = 0; motion < 6; ++motion)
        add_scalar(Solid::rigid_scalar(rigid, motion), jump.by_motion[motion]);
      const Mat3 regularisation =
          prescribed_regularisation * (Mat3::identity() - jump.tied_directions) +
          redundant_regularisation * Mat3::identity();
      coupling.points.push_back({tied, jump.area, jump.stiffness, regularisation, false});
    }
  }

  Coupling coupling;

 private:
  /// Returns PointJump::has_gap.
  bool add_jump(const ContactPoint& point, int rigid, const ContactInput& input) {
    bool is_free = false;
    for (const auto& [part, share] : parts_of(point)) {
      const auto [has_gap, frame, weights] =
          PointJump(input, part, Restraint(solid_, constraints_, part, rigid));
      is_free = is_free || has_gap;
      for (const auto& [node, weight] : weights) add_node(node, share * weight);
      for (const auto& [node, swing] : part.swings) add_node(node, -1 * frame * swing);
      for (int motion = 0; rigid >= 0 && motion < 6; ++motion) {
        add_scalar(
            Solid::rigid_scalar(rigid, motion),
            -share * (frame * solid_.rigid_displacement(rigid, motion, part.centre + part.shift)));
      }
    }
    return is_free;
  }

  Law law_of(const ContactInput& input) const {
    if (input.tied) return tied;
    if (!input.separates) return inseparable;
    return has_laws(solid_.input(), input) ? composed : coulomb;
  }

  int column(int component) const {
    return solid_.dimension() * count(coupling.points) + component;
  }

  void add_node(int node, const Mat3& jump_by_displacement) {
    for (int d = 0; d < solid_.dimension(); ++d)
      add_row(solid_.unknown(node, d), jump_by_displacement * Vec3::axis(d));
  }

  void add_scalar(int scalar, const Vec3& jump) { add_row(solid_.scalar_unknown(scalar), jump); }

  void add_row(int unknown, const Vec3& jump) {
    for (int i = 0; i < solid_.dimension(); ++i) {
      if (jump[i] != 0) coupling.columns.push_back({unknown, column(i), jump[i]});
    }
  }

  const Solid& solid_;
  const ConstraintSet& constraints_;
};

/// For each node of a crosspoint, a stiffness that is common to that crosspoint; zero elsewhere.
/// Where bodies meet in a ring, a force can circle through their points without moving anything.
/// Equal compliances all round pick the one that a uniform stress has.
Vector crossing_stiffnesses(const Solid& solid, const std::vector<Interface>& interfaces) {
  struct Use {
    int node;
    double stiffness;
  };
  const int nodes = solid.model().shared_nodes;
  std::vector<Use> uses;
  std::vector<std::array<int, 2>> links;
  Vector as_mortar(nodes);
  for (const Interface& interface : interfaces) {
    for (const ContactPoint& point : interface.points) {
      uses.push_back({point.node, point.stiffness});
      for (const auto& [node, weight] : point.mortar) {
        as_mortar[node] = 1;
        if (weight > 0.5) links.push_back({point.node, node});
      }
    }
  }
  solid.comm().sum(as_mortar);
  DisjointSets rings(nodes);
  for (const auto& [a, b] : solid.comm().all_gather(links)) rings.join(a, b);

  Vector least(nodes, HUGE_VAL);
  Vector most(nodes);
  std::vector<bool> is_used(nodes);
  std::vector<bool> is_crossed(nodes);
  for (const auto& [node, stiffness] : solid.comm().all_gather(uses)) {
    const int ring = rings.find(node);
    least[ring] = std::min(least[ring], stiffness);
    most[ring] = std::max(most[ring], stiffness);
    if (is_used[node] || as_mortar[node] > 0) is_crossed[ring] = true;
    is_used[node] = true;
  }
  Vector stiffnesses(nodes);
  for (int node = 0; node < nodes; ++node) {
    const int ring = rings.find(node);
    if (is_crossed[ring]) stiffnesses[node] = std::sqrt(least[ring] * most[ring]);
  }
  return stiffnesses;
}

/// The places where one cut goes on to both sides of another, so that it has two points there.
std::map<std::array<double, 3>, std::set<int>> cuts_that_go_on(
    const Solid& solid, const std::vector<Interface>& interfaces) {
  std::map<std::array<double, 3>, std::set<int>> going_on;
  for (int contact = 0; contact < count(interfaces); ++contact) {
    if (!solid.input().contacts[contact].is_cut()) continue;
    std::set<std::array<double, 3>> seen;
    const Interface& cut = interfaces[contact];
    for (const int node : cut.owned.all_values([&](int p) { return cut.points[p].node; })) {
      const std::array<double, 3>& place = solid.model().nodes[node].position.entries;
      if (!seen.insert(place).second) going_on[place].insert(contact);
    }
  }
  return going_on;
}

}  // namespace

Coupling couple(const Solid& solid, const ConstraintSet& constraints,
                const std::vector<Interface>& interfaces) {
  const Vector crossings = crossing_stiffnesses(solid, interfaces);
  const auto going_on = cuts_that_go_on(solid, interfaces);
  Builder builder(solid, constraints);
  for (int contact = 0; contact < count(interfaces); ++contact) {
    for (const ContactPoint& point : interfaces[contact].points) {
      // A branch gets no compliance, so that the traction of the cut that it ends on is continuous.
      const auto junction = going_on.find(solid.model().nodes[point.node].position.entries);
      const bool is_branch = junction != going_on.end() && junction->second.count(contact) == 0;
      builder.add_point(point, solid.input().carrier(interfaces[contact].rigid),
                        solid.input().contacts[contact],
                        is_branch ? HUGE_VAL : crossings[point.node]);
    }
  }
  for (int rigid = 0; rigid < count(solid.input().rigids); ++rigid) {
    if (solid.input().rigids[rigid].flexible && solid.owns_border())
      builder.add_flexible_grip(rigid);
  }
  return std::move(builder.coupling);
}

}  // namespace stickslip
