#include "nodal_controls.h"

namespace stickslip {

NodalControls::NodalControls(Importer& importer)
    : groups_(importer.groups), none_(importer.steps.size()) {
  for (const Importer::Placed& placed : importer.take_all("TRANSFORM")) {
    const Card& card = *placed.card;
    const LocalAxes axes(importer, placed);
    const int place = count(transforms_);
    transforms_.push_back(axes);
    int on_axis = -1;  // where no expression could give a radius
    for (const int node : importer.mesh.nodes().find(
             placed.instance, importer.deck.required(card, "NSET"), card.line)) {
      const bool is_on_axis = axes.is_on_axis(groups_.position(node));
      if (is_on_axis && on_axis < 0) {
        on_axis = count(transforms_);
        transforms_.push_back(axes.frozen_at(groups_.position(node)));
      }
      transform_places_[node] = is_on_axis ? on_axis : place;
    }
  }
}

const LocalAxes* NodalControls::transform_of(int node) const {
  const auto found = transform_places_.find(node);
  return found == transform_places_.end() ? nullptr : &transforms_[found->second];
}

Mat3 NodalControls::axes_of(int node) const {
  const LocalAxes* transform = transform_of(node);
  Mat3 axes = transform == nullptr ? Mat3::identity() : transform->at(groups_.position(node));
  for (Vec3& axis : axes.rows) {
    for (double& entry : axis.entries) entry = std::abs(entry) < 1e-12 ? 0 : entry;
  }
  return axes;
}

const Series& NodalControls::motion(Key key) const {
  const auto found = motions.find(key);
  return found == motions.end() ? none_ : found->second.series;
}

bool NodalControls::has_motions(int node) const {
  return motions.lower_bound({node, 0}) != motions.lower_bound({node + 1, 0});
}

NodalControls::Control NodalControls::take(std::map<Key, Control>& all, Key key) const {
  auto entry = all.extract(key);
  return entry.empty() ? Control{none_} : std::move(entry.mapped());
}

std::array<Series, 3> NodalControls::take_forces(int node, int first) {
  std::array<Series, 3> global{none_, none_, none_};
  const Mat3 axes = axes_of(node);
  for (int local = 0; local < 3; ++local) {
    const Series force = take_force({node, first + local}).series;
    for (int d = 0; d < 3; ++d) add(global[d], axes[local][d], force);
  }
  return global;
}

void NodalControls::add_force(Key key, double factor, const Control& force) {
  const auto [node, direction] = key;
  const Mat3 axes = axes_of(node);
  for (int local = 0; local < 3; ++local) {
    if (axes[local][direction] != 0)
      add_local_force({node, local}, factor * axes[local][direction], force);
  }
}

void NodalControls::add_local_force(Key key, double factor, const Control& force) {
  Control& sum = forces.try_emplace(key, Control{none_, force.set, force.card}).first->second;
  add(sum.series, factor, force.series);
}

}  // namespace stickslip
