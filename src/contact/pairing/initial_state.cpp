#include "stickslip/contact/initial_state.h"

#include <algorithm>

#include "stickslip/solid/initial_stress.h"

namespace stickslip {
namespace {

/// The initial state of one side of a contact.
class SideStart {
 public:
  SideStart(const Case& input, const Region& region, const KeptPart& kept)
      : input_(input), region_(region), kept_(kept) {
    for (int f = 0; f < region.faces.size(); ++f) {
      for (const int node : region.faces.nodes(f)) around_[node].push_back(f);
      const Initials& first = region.face_initials.front();
      is_uniform_ = is_uniform_ && region.face_initials[f].stress == first.stress &&
                    region.face_initials[f].pore_pressure == first.pore_pressure;
    }
  }

  /// The mean over the faces around a node, at a point nearby.
  Vec3 traction(int node, const Vec3& position, const Mat3& frame) const {
    const std::vector<int>& faces = around_.at(node);
    Vec3 sum;
    for (const int f : faces) {
      const Vec3 whole =
          as_matrix(initial_stress(input_, region_.face_initials[f], position)) * frame[0];
      sum -= frame * (kept_ ? kept_(region_.faces.nodes(f), whole, frame[0], position) : whole);
    }
    return sum / count(faces);
  }

  /// Minus infinity where none is given.
  double pore_pressure(int node, const Vec3& position) const {
    double most = -HUGE_VAL;
    for (const int f : around_.at(node)) {
      const Initials& initials = region_.face_initials[f];
      if (initials.pore_pressure >= 0)
        most = std::max(most, initial_pore_pressure(input_, initials, position));
    }
    return most;
  }

  /// A node with the initial state that the side has near a place. Where it has but one, any does.
  int node_near(const Model& model, const Vec3& position) const {
    const auto distance = [&](const auto& entry) {
      return norm(model.nodes[entry.first].position - position);
    };
    if (is_uniform_) return around_.begin()->first;
    return std::min_element(around_.begin(), around_.end(),
                            [&](const auto& a, const auto& b) { return distance(a) < distance(b); })
        ->first;
  }

 private:
  const Case& input_;
  const Region& region_;
  const KeptPart& kept_;
  bool is_uniform_ = true;
  std::map<int, std::vector<int>> around_;  ///< the faces, by node
};

}  // namespace

std::vector<PointStart> point_starts(const Solid& solid, int contact, const Interface& interface,
                                     const KeptPart& kept) {
  std::vector<PointStart> starts(interface.points.size());
  if (solid.input().initials.empty()) return starts;
  const std::array<Region, 2>& regions = solid.model().contacts[contact];
  const SideStart nonmortar(solid.input(), regions[interface.side], kept);
  const SideStart mortar(solid.input(), regions[1 - interface.side], kept);
  for (int p = 0; p < count(starts); ++p) {
    const ContactPoint& point = interface.points[p];
    if (point.is_corner()) continue;  // only faces carry a stress or a fluid
    const Vec3& position = solid.model().nodes[point.node].position;
    PointStart& start = starts[p];
    start.nonmortar = start.mortar = nonmortar.traction(point.node, position, point.frame);
    double pressure = nonmortar.pore_pressure(point.node, position);
    if (interface.rigid < 0 && !solid.input().contacts[contact].is_self) {
      // A point that slides has no partners of its own.
      const int facing =
          point.mortar.empty() ? mortar.node_near(solid.model(), position) : point.facing();
      start.mortar = mortar.traction(facing, position, point.frame);
      pressure = std::max(pressure, mortar.pore_pressure(facing, position));
    }
    start.pore_pressure = std::isinf(pressure) ? 0 : pressure;
  }
  return starts;
}

}  // namespace stickslip
