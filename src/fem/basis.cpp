#include "stickslip/fem/basis.h"

#include <algorithm>
#include <map>
#include "stickslip/core/rotation.h"

namespace stickslip {
namespace {

/// Only its rotations are read.
Configuration as_meshed(const ConstraintSet& constraints) {
  return {{}, {}, std::vector(constraints.solid().input().rigids.size(), Mat3::identity())};
}

}  // namespace

Basis::Basis(const ConstraintSet& constraints)
    : Basis(constraints, as_meshed(constraints), as_meshed(constraints), false) {}

Basis::Basis(const ConstraintSet& constraints, const Configuration& start, const Configuration& now,
             bool is_mean)
    : constraints_(&constraints),
      solid_(&constraints.solid()),
      places_(solid_->local_unknowns(), -1) {
  if (now.is_finite) arm_share_ = is_mean ? 0.5 : 1;
  for (int rigid = 0; rigid < count(now.rotations); ++rigid)
    spins_.push_back(spin_of(start, now, rigid));
  add_supports();
  for (int node = 0; node < solid_->model().shared_nodes; ++node) {
    if (constraints.rigid_of(node) < 0) continue;
    const Vec3 arm = arm_of(constraints, now, node);
    rigid_nodes_.push_back({node, constraints.rigid_of(node), arm});
    add_rigid_node(rigid_nodes_.back(),
                   is_mean ? (arm_of(constraints, start, node) + arm) / 2 : arm);
  }
  add_dependents();
}

Basis::Row& Basis::add_row(int unknown) {
  places_[solid_->local_place(unknown)] = count(rows_);
  return rows_.emplace_back();
}

void Basis::add_supports() {
  for (int node = 0; node < count(solid_->model().nodes); ++node) {
    const Mat3 idle = constraints_->idle(node);
    if (constraints_->rigid_of(node) >= 0 || norm(idle) == 0) continue;
    const Mat3 active = Mat3::identity() - idle;
    for (int i = 0; i < solid_->dimension(); ++i) {
      Row& row = add_row(solid_->unknown(node, i));
      for (int k = 0; k < solid_->dimension(); ++k) {
        if (active[i][k] != 0) row.tests.push_back({solid_->unknown(node, k), active[i][k]});
      }
      row.trials = row.tests;
    }
  }
  for (int scalar = 0; scalar < solid_->border(); ++scalar) {
    if (!constraints_->is_free(scalar)) add_row(solid_->scalar_unknown(scalar));
  }
}

void Basis::add_rigid_node(const RigidNode& at, const Vec3& lever) {
  const Mat3 swing = -1 * crossing(at.arm) * spins_[at.rigid];
  for (int i = 0; i < solid_->dimension(); ++i) {
    Row& row = add_row(solid_->unknown(at.node, i));
    for (int motion = 0; motion < 6; ++motion) {
      const int scalar = Solid::rigid_scalar(at.rigid, motion);
      if (!constraints_->is_free(scalar) || (motion < 3 && motion != i)) continue;
      const int unknown = solid_->scalar_unknown(scalar);
      row.tests.push_back({unknown, unit_motion(motion, lever)[i]});
      row.trials.push_back({unknown, motion < 3 ? 1 : swing[i][motion - 3]});
    }
  }
}

template <class Visit>
void Basis::for_each(int unknown, Terms Row::*side, const Visit& visit) const {
  const int place = places_[solid_->local_place(unknown)];
  if (place < 0) return visit(unknown, 1.0);
  for (const Term& term : rows_[place].*side) visit(term.unknown, term.weight);
}

// A dependent follows the rows that its nodes have so far.
void Basis::add_dependents() {
  const std::vector<Dependent>& dependents = constraints_->dependents().all();
  std::vector<Row> sums(dependents.size());
  for (int d = 0; d < count(sums); ++d) {
    for (const auto side : {&Row::tests, &Row::trials}) {
      std::map<int, double> weights;
      for (const auto& [node, factors] : dependents[d].sum.nodes) {
        for (int k = 0; k < solid_->dimension(); ++k) {
          const double factor = factors[k];
          if (factor != 0)
            for_each(solid_->unknown(node, k), side,
                     [&](int unknown, double weight) { weights[unknown] += factor * weight; });
        }
      }
      for (const auto& [unknown, weight] : weights) (sums[d].*side).push_back({unknown, weight});
    }
  }
  for (int d = 0; d < count(sums); ++d) {
    for (int i = 0; i < solid_->dimension(); ++i) {
      const double share = dependents[d].direction[i];
      Row& row = rows_[places_[solid_->local_place(solid_->unknown(dependents[d].node, i))]];
      for (const auto side : {&Row::tests, &Row::trials}) {
        for (const auto& [unknown, weight] : share != 0 ? sums[d].*side : Terms())
          (row.*side).push_back({unknown, share * weight});
      }
    }
  }
}

Matrix Basis::matrix() const {
  const int own = solid_->own_unknowns();
  std::vector<Entry> entries;
  for (int row = solid_->first_unknown(); row < solid_->first_unknown() + own; ++row) {
    for_each(row, &Row::trials, [&](int column, double weight) {
      if (weight != 0) entries.push_back({row, column, weight});
    });
  }
  return {solid_->comm(), own, own, entries};
}

Vector Basis::expand(const Vector& unknowns) const {
  const Vector local = solid_->ghosted(unknowns);
  Vector result(unknowns.size());
  for (int i = 0; i < count(result); ++i) {
    for_each(solid_->first_unknown() + i, &Row::trials, [&](int unknown, double weight) {
      result[i] += weight * local[solid_->local_place(unknown)];
    });
  }
  return result;
}

Vector Basis::reduce(const Vector& forces) const {
  Vector local(solid_->local_unknowns());
  for (int i = 0; i < count(forces); ++i) {
    for_each(solid_->first_unknown() + i, &Row::tests, [&](int unknown, double weight) {
      local[solid_->local_place(unknown)] += weight * forces[i];
    });
  }
  return solid_->summed(local);
}

std::vector<Entry> Basis::reduce_rows(const std::vector<Entry>& entries, Terms Row::*side) const {
  std::vector<Entry> result;
  result.reserve(entries.size());
  for (const Entry& entry : entries) {
    for_each(entry.row, side, [&](int row, double weight) {
      result.push_back({row, entry.column, weight * entry.value});
    });
  }
  return result;
}

std::vector<Entry> Basis::reduce_forces(const std::vector<Entry>& entries) const {
  return reduce_rows(entries, &Row::tests);
}

std::vector<Entry> Basis::reduce_motions(const std::vector<Entry>& entries) const {
  return reduce_rows(entries, &Row::trials);
}

// A dependent may follow hundreds of unknowns, so the terms of each column are summed as they come.
std::vector<Entry> Basis::reduce_and_transpose(std::vector<Entry> entries, Terms Row::*side) const {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.column < b.column; });
  std::vector<Entry> result;
  std::vector<int> sums(places_.size(), -1);  // in the result, by local unknown
  for (const Entry& entry : entries) {
    for_each(entry.row, side, [&](int row, double weight) {
      int& sum = sums[solid_->local_place(row)];
      if (sum < 0 || result[sum].row != entry.column) {
        sum = count(result);
        result.push_back({entry.column, row, 0});
      }
      result[sum].value += weight * entry.value;
    });
  }
  return result;
}

Matrix Basis::reduce_stiffness(const StiffnessTerms& terms, std::vector<Entry> further) const {
  // A byte for each own unknown is quicker to look up than its row.
  const int first = solid_->first_unknown();
  const int own = solid_->own_unknowns();
  std::vector<char> stands(own);
  for (int i = 0; i < own; ++i) stands[i] = places_[solid_->local_place(first + i)] < 0 ? 1 : 0;
  const auto is_plain = [&](int unknown) {
    return unknown >= first && unknown < first + own ? stands[unknown - first] != 0
                                                     : places_[solid_->local_place(unknown)] < 0;
  };
  std::vector<Entry> related;
  std::vector<int> omitted;
  for (int row = 0; terms.pattern && row < own; ++row) {
    for (int k = terms.pattern->starts[row]; k < terms.pattern->starts[row + 1]; ++k) {
      if (stands[row] != 0 && is_plain(terms.pattern->columns[k])) continue;
      related.push_back({first + row, terms.pattern->columns[k], terms.values[k]});
      omitted.push_back(k);
    }
  }
  further.reserve(further.size() + terms.entries.size() + related.size());
  for (const Entry& entry : terms.entries)
    (is_plain(entry.row) && is_plain(entry.column) ? further : related).push_back(entry);
  related =
      reduce_and_transpose(reduce_and_transpose(std::move(related), &Row::tests), &Row::trials);
  further.insert(further.end(), related.begin(), related.end());
  if (!terms.pattern) return {solid_->comm(), own, own, further};
  return {solid_->comm(), *terms.pattern, terms.values, further, omitted};
}

Vector Basis::held_part(const Vector& amounts) const {
  LocalValues local = solid_->localize(amounts);
  Vector part(amounts.size());
  for (int scalar = 0; scalar < count(local.scalars); ++scalar) {
    if (constraints_->is_free(scalar)) local.scalars[scalar] = 0;
    solid_->add_at_scalar(part, scalar, local.scalars[scalar]);
  }
  std::vector<Vec3> moved(local.nodes.size());
  for (int node = 0; node < count(moved); ++node)
    moved[node] = constraints_->idle(node) * local.nodes[node];
  for (const auto& [node, rigid, arm] : rigid_nodes_)
    moved[node] = local.at_rigid(rigid, 0) + cross(spins_[rigid] * local.at_rigid(rigid, 3), arm);
  for (int node = 0; node < count(moved); ++node) solid_->set_at_node(part, node, moved[node]);
  // The amounts meet the relations, and so must what is left of them without the free motions.
  for (const auto& [node, direction, sum] : constraints_->dependents().all())
    solid_->add_at_node(part, node, sum.of([&](int other) {
      return moved[other] - local.nodes[other];
    }) * direction);
  return part;
}

std::vector<Entry> Basis::arm_stiffness(const Vector& forces) const {
  std::vector<Entry> entries;
  if (arm_share_ == 0 || rigid_nodes_.empty()) return entries;
  const LocalValues local = solid_->localize(forces);
  std::vector<Mat3> sums(spins_.size());
  for (const auto& [node, rigid, arm] : rigid_nodes_)
    sums[rigid] += crossing(local.nodes[node]) * crossing(arm);
  for (int rigid = 0; rigid < count(sums); ++rigid)
    solid_->add_at_rigid(entries, rigid, 3, arm_share_ * sums[rigid] * spins_[rigid]);
  return entries;
}

}  // namespace stickslip
