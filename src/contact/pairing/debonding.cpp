#include "stickslip/contact/debonding.h"

#include <algorithm>
#include <set>
#include <utility>

namespace stickslip {
namespace {

std::vector<int> nodes_of(const Interface& interface, int face) {
  std::vector<int> nodes;
  for (const int vertex : interface.faces.nodes(face))
    nodes.push_back(interface.vertex_nodes[vertex]);
  return nodes;
}

}  // namespace

class Debonding::Mixed : public Pairing {
 public:
  Mixed(const Debonding& bond, std::unique_ptr<Pairing> corotated)
      : bond_(bond), corotated_(std::move(corotated)) {}

  std::vector<ContactKinematics> evaluate(const PairingTrial& trial, int first_point,
                                          ContactTerms& terms) const override {
    const std::vector<ContactPoint>& points = bond_.interface_.points;
    std::vector<ContactKinematics> kinematics = corotated_->evaluate(trial, first_point, terms);
    for (int p = count(kinematics); p < count(points); ++p) {
      kinematics.push_back(
          {points[p].frame, trial.now.nodes[points[p].node], 0, {points[p].size, 0, 0}, 0, {}});
    }
    std::vector<bool> is_loose(points.size());
    for (int p = 0; p < count(bond_.glued_.points); ++p) {
      is_loose[p] = trial.is_loose(first_point + p);
      if (!is_loose[p]) continue;
      // So it stays if it has no twin, as where two points of a node have one.
      kinematics[p] = {
          kinematics[p].frame, kinematics[p].centre, 0, {points[p].size, 0, 0}, 0, {}, true};
    }
    if (trial.solid.comm().any(std::count(is_loose.begin(), is_loose.end(), true) > 0))
      slide(trial, sliding_twins(is_loose), first_point, terms, kinematics);
    return kinematics;
  }

 private:
  /// By point of the Sliding. A spare point waits for the glued ones that share a face with it.
  std::vector<bool> sliding_twins(const std::vector<bool>& is_loose) const {
    const Interface& sliding = bond_.sliding_.interface();
    const auto is_spare = [&](int s) {
      return bond_.interface_.points[bond_.twins_[s].point].is_spare;
    };
    const auto holds = [&](int s) { return !is_spare(s) && !is_loose[bond_.twins_[s].point]; };
    const std::vector<char> all_that_hold = sliding.owned.all_values(holds);
    std::vector<bool> slides(sliding.points.size());
    for (int s = 0; s < count(slides); ++s) slides[s] = !holds(s);
    for (int f = 0; f < sliding.faces.size(); ++f) {
      const Span<int> face = sliding.faces.nodes(f);
      if (std::none_of(face.begin(), face.end(),
                       [&](int number) { return all_that_hold[number] != 0; }))
        continue;
      for (const int number : face) {
        const int s = sliding.owned.place_of(number);
        if (s >= 0 && is_spare(s)) slides[s] = false;
      }
    }
    return slides;
  }

  void slide(const PairingTrial& trial, const std::vector<bool>& slides, int first_point,
             ContactTerms& terms, std::vector<ContactKinematics>& kinematics) const {
    const std::vector<Twin>& twins = bond_.twins_;
    std::vector<Vec3> tractions(twins.size());
    Vector fluid_pressures(twins.size());
    for (int s = 0; s < count(twins); ++s) {
      tractions[s] = trial.tractions[first_point + twins[s].point] * twins[s].turn;
      fluid_pressures[s] = trial.fluid_pressure(first_point + twins[s].point);
    }
    ContactTerms nonmortar{{}, {}, std::move(terms.stiffness)};
    const std::vector<ContactKinematics> found =
        bond_.sliding_.evaluate_some(slides,
                                     {trial.solid,
                                      trial.constraints,
                                      trial.now,
                                      trial.before,
                                      tractions,
                                      trial.with_derivatives,
                                      false,
                                      {},
                                      fluid_pressures},
                                     0, nonmortar);
    terms.stiffness = std::move(nonmortar.stiffness);

    const int dimension = trial.solid.dimension();
    for (const auto map :
         {&ContactTerms::force_map, &ContactTerms::gap_jacobian, &ContactTerms::wedge_map}) {
      for (const auto& [row, column, value] : nonmortar.*map) {
        const Twin& twin = twins[column / dimension];
        for (int i = 0; i < dimension; ++i) {
          if (const double part = twin.turn[i][column % dimension]; part != 0)
            (terms.*map).push_back({row, dimension * (first_point + twin.point) + i, part * value});
        }
      }
    }
    for (int s = 0; s < count(twins); ++s) {
      if (!slides[s]) continue;
      const Mat3& turn = twins[s].turn;
      ContactKinematics& point = kinematics[twins[s].point] = found[s];
      point.frame = turn * point.frame;
      point.jump = turn * point.jump - twins[s].meshed_gap * Vec3::axis(0);
      point.regularisation = turn * point.regularisation * transpose(turn);
    }
  }

  const Debonding& bond_;
  std::unique_ptr<Pairing> corotated_;
};

Debonding::Debonding(const Solid& solid, const ConstraintSet& constraints, int contact,
                     Interface glued)
    : contact_(contact),
      glued_(std::move(glued)),
      sliding_(solid, constraints, contact),
      interface_(glued_),
      twins_(sliding_.interface().points.size()) {
  find_twins();
  add_spare_points(solid.comm());
  add_spare_faces();
}

std::unique_ptr<Pairing> Debonding::pairing(const Solid& meshed,
                                            const ConstraintSet& constraints) const {
  return std::make_unique<Mixed>(*this, corotated_pairing(meshed, constraints, glued_, contact_));
}

// The sides touch where they were glued, whatever gap the mesh has.
void Debonding::find_twins() {
  const std::vector<ContactPoint>& candidates = sliding_.interface().points;
  std::multimap<int, int> by_node;
  for (int s = 0; s < count(candidates); ++s) by_node.emplace(candidates[s].node, s);
  for (int p = 0; p < count(glued_.points); ++p) {
    const ContactPoint& point = glued_.points[p];
    const auto [first, last] = by_node.equal_range(point.node);
    const auto unlikeness = [&](const auto& use) {
      const ContactPoint& other = candidates[use.second];
      return norm(other.frame[0] - point.frame[0]) + std::abs(other.gap - point.gap) / point.size;
    };
    const auto best = std::min_element(
        first, last, [&](const auto& a, const auto& b) { return unlikeness(a) < unlikeness(b); });
    if (best == last) continue;
    const ContactPoint& twin = candidates[best->second];
    const Vec3 tangent = twin.frame * point.frame[1];
    const Vec3 along = normalized({0, tangent[1], tangent[2]});
    twins_[best->second] = {p,
                            {{Vec3::axis(0), along, cross(Vec3::axis(0), along)}},
                            sliding_.meshed_gap(best->second)};
    by_node.erase(best);
  }
}

void Debonding::add_spare_points(const Comm& comm) {
  double least_gap = HUGE_VAL;
  for (const Twin& twin : twins_) {
    if (twin.point >= 0) least_gap = std::min(least_gap, twin.meshed_gap);
  }
  least_gap = comm.min(least_gap);

  const Ownership& sliding = sliding_.interface().owned;
  const std::vector<char> is_spare = sliding.all_values([&](int s) { return twins_[s].point < 0; });
  std::vector<int> numbers = glued_.owned.numbers();
  int total = glued_.owned.total();
  for (int number = 0; number < count(is_spare); ++number) {
    if (is_spare[number] == 0) continue;
    if (sliding.place_of(number) >= 0) numbers.push_back(total);
    ++total;
  }
  interface_.owned = {comm, std::move(numbers), total};

  for (int s = 0; s < count(twins_); ++s) {
    if (twins_[s].point >= 0) continue;
    twins_[s] = {count(interface_.points), Mat3::identity(), least_gap};
    ContactPoint& spare = interface_.points.emplace_back(sliding_.interface().points[s]);
    spare.is_spare = true;
    spare.gap = least_gap;
  }
}

void Debonding::add_spare_faces() {
  std::set<std::vector<int>> drawn;
  for (int f = 0; f < glued_.faces.size(); ++f) drawn.insert(nodes_of(glued_, f));
  const Interface& sliding = sliding_.interface();
  const std::vector<int> twins =
      sliding.owned.all_values([&](int s) { return interface_.owned.numbers()[twins_[s].point]; });
  std::map<int, int> vertices;
  for (int f = 0; f < sliding.faces.size(); ++f) {
    if (drawn.count(nodes_of(sliding, f)) > 0) continue;
    std::vector<int> corners;
    for (const int s : sliding.faces.nodes(f)) {
      const auto [vertex, is_new] = vertices.emplace(s, count(interface_.vertex_nodes));
      corners.push_back(vertex->second);
      if (!is_new) continue;
      interface_.vertex_nodes.push_back(sliding.vertex_nodes[s]);
      interface_.vertex_points.push_back(twins[s]);
    }
    interface_.faces.add(sliding.faces.shapes[f], corners);
  }
}

}  // namespace stickslip
