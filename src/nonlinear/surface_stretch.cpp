#include "stickslip/nonlinear/surface_stretch.h"

#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

/// `displacement` is null for the meshed surface.
Vector point_areas(const Setup& setup, const Interface& interface,
                   const LocalValues* displacement) {
  Vector areas(interface.points.size());
  for (int f = 0; f < interface.faces.size(); ++f) {
    const Span<int> vertices = interface.faces.nodes(f);
    PerFaceNode<int> points{};
    for (int i = 0; i < vertices.size(); ++i)
      points[i] = interface.owned.place_of(interface.vertex_points[vertices[i]]);
    if (*std::max_element(points.begin(), points.begin() + vertices.size()) < 0) continue;
    Face face;
    face.shape = interface.faces.shapes[f];
    face.size = vertices.size();
    for (int i = 0; i < face.size; ++i) {
      const int node = interface.vertex_nodes[vertices[i]];
      face.positions[i] = setup.model.nodes[node].position;
      if (displacement != nullptr) face.positions[i] += displacement->nodes[node];
    }
    for (const auto& [xi, weight] : face_rule(face.shape)) {
      const Face::Sample sample = face.at(xi);
      const double area =
          weight * norm(sample.normal()) * setup.solid.section().depth(sample.position);
      // A second-order corner's function has no positive integral, but its size has.
      for (int i = 0; i < face.size; ++i) {
        if (points[i] >= 0) areas[points[i]] += std::abs(sample.values[i]) * area;
      }
    }
  }
  return areas;
}

}  // namespace

Vector surface_stretches(const Setup& setup, const Configuration* now, int contact) {
  const Interface& interface = setup.interfaces[contact];
  Vector stretches(interface.points.size(), 1);
  const bool is_corotated = setup.input.finite && setup.input.revision != Revision::first;
  if (!setup.slidings[contact] && !is_corotated) return stretches;
  const Vector meshed = point_areas(setup, interface, nullptr);
  const Vector present = point_areas(setup, interface, &now->local);
  for (int p = 0; p < count(stretches); ++p) {
    if (meshed[p] > 0) stretches[p] = present[p] / meshed[p];
  }
  return stretches;
}

Vector wet_stretches(const Setup& setup, const Configuration* now, int points,
                     const std::vector<bool>& is_loose) {
  Vector stretches(points, 1);
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    if (setup.slidings[contact] || (!setup.is_wet[contact] && !setup.may_have_fluid(contact)))
      continue;
    const Vector own = surface_stretches(setup, now, contact);
    std::copy(own.begin(), own.end(), stretches.begin() + setup.first_points[contact]);
  }
  for (int point = 0; point < count(is_loose); ++point) {
    if (is_loose[point]) stretches[point] = 1;
  }
  return stretches;
}

}  // namespace stickslip
