#include "stickslip/fem/constraint_set.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "stickslip/core/format_point.h"
#include "stickslip/fem/basis.h"
#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

bool on_axis(const Solid& solid, int node) {
  const Node& about = solid.model().nodes[node];
  return solid.section().axisymmetric() &&
         about.position[0] <= 1e-10 * solid.model().bodies[about.body].size;
}

/// Directions closer than this to those already held add nothing: two faceted surfaces that meet
/// smoothly have slightly different normals there.
constexpr double least_new_direction = 0.1;

}  // namespace

ConstraintSet::ConstraintSet(const Solid& solid,
                             const std::vector<std::vector<DirichletConstraint>>& dirichlet,
                             std::vector<bool> prescribed)
    : solid_(solid),
      dirichlet_(dirichlet),
      prescribed_(std::move(prescribed)),
      nodes_(solid.model().shared_nodes) {
  const Case& input = solid.input();
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    if (input.rigids[rigid].flexible) continue;
    for (const int node : solid.model().rigids[rigid].nodes)
      nodes_[node].rigid = input.carrier(rigid);
  }
  for (int support = 0; support < count(input.supports); ++support) {
    for (const int control : input.supports[support].controls) {
      if (!prescribed_[control]) continue;
      for (int i = 0; i < count(dirichlet[control]); ++i) {
        const DirichletConstraint& constraint = dirichlet[control][i];
        nodes_[constraint.node].rows.push_back(
            {support, control, i, constraint.direction, constraint.doubt, {}});
      }
    }
  }
  for (int node = 0; node < count(nodes_); ++node) {
    if (on_axis(solid, node)) nodes_[node].rows.push_back({-1, -1, 0, Vec3::axis(0), 0, {}});
    settle(node);
    const std::vector<Row>& rows = nodes_[node].rows;
    const auto is_curved = [&](const Row& row) {
      return row.control >= 0 && norm(row.dual) > 0 && norm(hold_of(row).curvature) > 0;
    };
    if (std::any_of(rows.begin(), rows.end(), is_curved)) curved_nodes_.push_back(node);
  }
  eliminate();
  for (const Condition& condition : dependents_.conditions()) require_room(condition);
}

void ConstraintSet::eliminate() {
  dependents_ = Dependents(
      solid_, [&](int node) { return rigid_of(node) >= 0 ? Mat3::identity() : held(node); });
}

void ConstraintSet::require_room(const Condition& condition) const {
  std::map<int, double> sums;
  for (const auto& [node, weights] : condition.sum.nodes) {
    const Node& about = solid_.model().nodes[node];
    for (int motion = 0; rigid_of(node) >= 0 && motion < 6; ++motion) {
      sums[Solid::rigid_scalar(rigid_of(node), motion)] +=
          dot(weights, solid_.rigid_displacement(rigid_of(node), motion, about.position)) /
          (motion < 3 ? 1 : solid_.model().bodies[about.body].size);
    }
  }
  for (const auto& [scalar, sum] : sums) {
    if (!is_free(scalar) || std::abs(sum) < 1e-5) continue;
    const char* remedy = condition.is_periodic
                             ? "would not repeat. Prescribe that motion, and put the rigid's "
                               "\"at\" on the axis of a turn"
                             : "would have to follow it, and an equation can only move nodes that "
                               "are free. Prescribe that motion, or add a term on other nodes";
    throw InputError(*condition.origin,
                     fmt::format("the free motion {} of rigid \"{}\" {}.",
                                 std::array{"x", "y", "z", "rx", "ry", "rz"}[scalar % 6],
                                 solid_.input().rigids[scalar / 6].name, remedy));
  }
}

void ConstraintSet::refuse(const Condition& condition) const {
  const Case& input = solid_.input();
  for (const auto& [node, weights] : condition.sum.nodes) {
    const std::vector<Row>& rows = nodes_[node].rows;
    const auto row =
        std::find_if(rows.begin(), rows.end(), [&, &weights = weights](const Row& held) {
          return held.support >= 0 && std::abs(dot(held.dual, weights)) > 1e-3 * norm(weights);
        });
    if (rigid_of(node) < 0 && row == rows.end()) continue;
    const Node& about = solid_.model().nodes[node];
    throw InputError(
        *condition.origin,
        fmt::format("it contradicts {} \"{}\" at node {}, {}. {}",
                    rigid_of(node) >= 0 ? "rigid" : "support",
                    rigid_of(node) >= 0 ? input.rigids[rigid_of(node)].name
                                        : input.supports[row->support].name,
                    about.number, format_point(about.position, solid_.dimension()),
                    condition.is_periodic
                        ? "Prescribe a motion that repeats from the one face to the other."
                        : "Give both the same motion, or leave one of its terms free to move."));
  }
  throw InputError(*condition.origin,
                   "it contradicts other equations or periodic faces, which already fix the sum of "
                   "its terms. Remove it, or give it that value.");
}

void ConstraintSet::settle(int node) {
  NodeRows& at = nodes_[node];
  if (at.rigid >= 0) {
    const Node& about = solid_.model().nodes[node];
    Mat3 moving;
    for (int motion = 0; motion < 6; ++motion) {
      if (!is_free(Solid::rigid_scalar(at.rigid, motion))) continue;
      const Vec3 way = solid_.rigid_displacement(at.rigid, motion, about.position) /
                       (motion < 3 ? 1 : solid_.model().bodies[about.body].size);
      for (const Row& row : at.rows) {
        if (std::abs(dot(row.direction, way)) > 1e-6 + row.doubt * norm(way)) refuse(node, row);
      }
      const Vec3 fresh = way - moving * way;
      if (norm(fresh) > 1e-6) moving += outer(normalized(fresh), normalized(fresh));
    }
    at.held = Mat3::identity() - moving;
    return;
  }
  // Exact directions go first, so that it is a doubtful one that yields.
  std::stable_partition(at.rows.begin(), at.rows.end(),
                        [](const Row& row) { return row.doubt == 0; });
  for (int i = 0; i < count(at.rows); ++i) {
    Row& row = at.rows[i];
    const Vec3 fresh = row.direction - at.held * row.direction;
    if (norm(fresh) < least_new_direction) continue;
    row.dual = fresh / dot(fresh, fresh);
    for (int earlier = 0; earlier < i; ++earlier)
      at.rows[earlier].dual -= dot(at.rows[earlier].dual, row.direction) * row.dual;
    at.held += outer(fresh, row.dual);
  }
}

void ConstraintSet::refuse(int node, const Row& row) const {
  const Case& input = solid_.input();
  const NodeRows& at = nodes_[node];
  const Node& about = solid_.model().nodes[node];
  const Row* rival = &at.rows.front();
  for (const Row& other : at.rows) {
    if (std::abs(dot(other.dual, row.direction)) > std::abs(dot(rival->dual, row.direction)))
      rival = &other;
  }
  const Row& named = row.support >= 0 ? row : *rival;
  const std::string opponent = at.rigid >= 0 ? "rigid \"" + input.rigids[at.rigid].name + '"'
                               : row.support < 0
                                   ? "the axis, which cannot move in x,"
                                   : "support \"" + input.supports[rival->support].name + '"';
  throw InputError(
      input.supports[named.support].origin,
      fmt::format("it disagrees with {} about the motion of node {} at ({:g}). Give both the same "
                  "motion there, or take the node out of one group.",
                  opponent, about.number,
                  fmt::join(about.position.entries.begin(),
                            about.position.entries.begin() + solid_.dimension(), ", ")));
}

bool ConstraintSet::is_free(int scalar) const {
  const int control = scalar < solid_.scalars() ? solid_.control_of(scalar) : -1;
  return control >= 0 && !prescribed_[control];
}

Mat3 ConstraintSet::idle(int node) const {
  if (rigid_of(node) >= 0) return Mat3::identity();
  if (node < count(nodes_)) return held(node) + dependents_.projector(node);
  return on_axis(solid_, node) ? outer(Vec3::axis(0), Vec3::axis(0)) : Mat3{};
}

Matrix ConstraintSet::basis() const {
  return Basis(*this).matrix();
}

std::vector<Entry> ConstraintSet::idle_entries(const Vector& diagonal) const {
  std::vector<Entry> entries;
  for (int node = 0; node < count(solid_.model().nodes); ++node) {
    if (!solid_.model().owns(node)) continue;
    const Mat3 springs = diagonal[solid_.unknown(node, 0) - solid_.first_unknown()] * idle(node);
    for (int d = 0; d < solid_.dimension(); ++d)
      solid_.add_at_node(entries, node, solid_.unknown(node, d), springs[d]);
  }
  for (int scalar = 0; scalar < solid_.border(); ++scalar) {
    if (!is_free(scalar)) solid_.add_at_scalar(entries, scalar, solid_.scalar_unknown(scalar), 1);
  }
  return entries;
}

Vector ConstraintSet::motions(const ValuesByControl& values) const {
  Vector result(solid_.own_unknowns());
  Vector scalars(solid_.scalars());
  double scale = 0;
  for (int control = 0; control < count(values); ++control) {
    if (prescribed_[control]) scale = std::max(scale, largest(values[control]));
  }
  for (int scalar = 0; scalar < count(scalars); ++scalar) {
    const int control = solid_.control_of(scalar);
    if (control >= 0 && prescribed_[control]) scalars[scalar] = values[control][0];
    solid_.add_at_scalar(result, scalar, scalars[scalar]);
  }
  std::vector<Vec3> moved(nodes_.size());
  const auto value_of = [&](const Row& row) {
    return row.control < 0 ? 0 : values[row.control][row.index];
  };
  for (int node = 0; node < count(nodes_); ++node) {
    const NodeRows& at = nodes_[node];
    if (at.rigid < 0 && at.rows.empty()) continue;
    Vec3& motion = moved[node];
    for (int m = 0; at.rigid >= 0 && m < 6; ++m) {
      if (scalars[Solid::rigid_scalar(at.rigid, m)] == 0) continue;
      motion += scalars[Solid::rigid_scalar(at.rigid, m)] *
                solid_.rigid_displacement(at.rigid, m, solid_.model().nodes[node].position);
    }
    for (const Row& row : at.rows) motion += value_of(row) * row.dual;
    for (const Row& row : at.rows) {
      const double miss = std::abs(dot(row.direction, motion) - value_of(row));
      if (miss == 0) continue;
      const double leeway = 1e-8 + norm(row.direction - at.held * row.direction);
      if (miss > leeway * (scale + norm(motion)) + row.doubt * norm(motion)) refuse(node, row);
    }
    solid_.add_at_node(result, node, motion);
  }
  const auto total = [&](const MotionSum& sum) {
    double value = sum.of([&](int node) { return moved[node]; });
    for (const auto& [control, weight] : sum.controls) value += weight * values[control][0];
    return value;
  };
  for (const Dependent& dependent : dependents_.all())
    solid_.add_at_node(result, dependent.node, total(dependent.sum) * dependent.direction);
  for (const Condition& condition : dependents_.conditions()) {
    double size = 0;
    for (const auto& [node, weights] : condition.sum.nodes)
      size += norm(weights) * (norm(moved[node]) + 1e-3 * scale);
    for (const auto& [control, weight] : condition.sum.controls)
      size += std::abs(weight * values[control][0]);
    if (std::abs(total(condition.sum)) >
        ((condition.is_periodic ? 1e-4 : 1e-8) + condition.leeway) * size)
      refuse(condition);
  }
  return result;
}

void ConstraintSet::follow(const LocalValues& displacements) {
  for (const int node : curved_nodes_) {
    nodes_[node].held = {};
    for (Row& row : nodes_[node].rows) {
      row.dual = {};
      if (row.control >= 0)
        row.direction = hold_of(row).direction + hold_of(row).curvature * displacements.nodes[node];
    }
    settle(node);
  }
  if (std::any_of(curved_nodes_.begin(), curved_nodes_.end(),
                  [&](int node) { return dependents_.involves(node); }))
    eliminate();
}

void ConstraintSet::set_curved_lacks(const ValuesByControl& values,
                                     const LocalValues& displacements, Vector& lacks) const {
  for (const int node : curved_nodes_) {
    const Vec3& moved = displacements.nodes[node];
    if (!solid_.model().owns(node)) continue;
    Vec3 lack;
    std::copy_n(&lacks[solid_.unknown(node, 0) - solid_.first_unknown()], solid_.dimension(),
                lack.entries.begin());
    lack -= held(node) * lack;
    for (const Row& row : nodes_[node].rows) {
      lack += (row.control < 0 ? -dot(row.direction, moved)
                               : values[row.control][row.index] - hold_of(row).distance(moved)) *
              row.dual;
    }
    solid_.set_at_node(lacks, node, lack);
  }
}

std::vector<Entry> ConstraintSet::curvature_stiffness(const Vector& surplus) const {
  const int dimension = solid_.dimension();
  std::vector<Entry> entries;
  for (const int node : curved_nodes_) {
    if (!solid_.model().owns(node)) continue;
    Vec3 force;
    for (int d = 0; d < dimension; ++d)
      force[d] = surplus[solid_.unknown(node, d) - solid_.first_unknown()];
    Mat3 block;
    for (const Row& row : nodes_[node].rows) {
      if (row.control >= 0) block += dot(row.dual, force) * hold_of(row).curvature;
    }
    for (int d = 0; d < dimension; ++d)
      solid_.add_at_node(entries, node, solid_.unknown(node, d), block[d]);
  }
  return entries;
}

void ConstraintSet::add_second_order(const LocalValues& displacements, Vector& correction) const {
  for (const int node : curved_nodes_) {
    const Vec3& moved = displacements.nodes[node];
    for (const Row& row : nodes_[node].rows) {
      if (row.control >= 0)
        solid_.add_at_node(correction, node,
                           -0.5 * dot(moved, hold_of(row).curvature * moved) * row.dual);
    }
  }
}

std::vector<Entry> ConstraintSet::reaction_columns(const Solid& placed) const {
  const int first_scalar = 6 * count(solid_.input().supports);
  std::vector<Entry> entries;
  const auto add = [&](int node, int column, const Vec3& motion) {
    solid_.add_at_node(entries, node, column, motion);
    dependents_.follow(node, motion, [&](int other, const Vec3& part) {
      solid_.add_at_node(entries, other, column, part);
    });
  };
  for (int node = 0; node < count(nodes_); ++node) {
    const NodeRows& at = nodes_[node];
    const Vec3& position = placed.model().nodes[node].position;
    for (int motion = 0; motion < 6; ++motion) {
      for (const Row& row : at.rows) {
        if (row.support < 0 || (solid_.section().axisymmetric() && motion > 1)) continue;
        add(node, 6 * row.support + motion,
            dot(row.direction, unit_motion(motion, position)) * row.dual);
      }
      const int scalar = Solid::rigid_scalar(at.rigid, motion);
      if (at.rigid >= 0 && !is_free(scalar)) {
        add(node, first_scalar + scalar, placed.rigid_displacement(at.rigid, motion, position));
      }
    }
  }
  for (int scalar = 0; scalar < solid_.scalars(); ++scalar) {
    if (!is_free(scalar)) solid_.add_at_scalar(entries, scalar, first_scalar + scalar, 1);
  }
  return entries;
}

Vector ConstraintSet::dirichlet_reactions(int control, const LocalValues& out_of_balance) const {
  Vector reactions(dirichlet_[control].size());
  for (int node = 0; node < count(nodes_); ++node) {
    for (const Row& row : nodes_[node].rows) {
      if (row.control != control) continue;
      double& reaction = reactions[row.index] = dot(row.dual, out_of_balance.nodes[node]);
      dependents_.follow(node, row.dual, [&](int other, const Vec3& part) {
        reaction += dot(part, out_of_balance.nodes[other]);
      });
    }
  }
  return reactions;
}

}  // namespace stickslip
