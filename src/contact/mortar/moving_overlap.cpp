#include "stickslip/contact/mortar/moving_overlap.h"

#include <algorithm>

namespace stickslip {
namespace {

template <int n>
PerFaceNode<Dual<n>> functions_at(Shape shape, const Spot<n>& xi) {
  const PerFaceNode<Vec3> functions = face_functions(shape, {xi[0].value, xi[1].value, 0});
  PerFaceNode<Dual<n>> values;
  for (int k = 0, nodes = info(shape).nodes; k < nodes; ++k)
    values[k] = Dual<n>::chain(functions[k][0], functions[k][1], xi[0], functions[k][2], xi[1]);
  return values;
}

/// The face's shape functions, from those of the facet's corners.
template <int n>
PerFaceNode<Dual<n>> on_face(const Face& face, const Facet& facet,
                             const PerFaceNode<Dual<n>>& of_corners) {
  if (face.size == facet.flat.size) return of_corners;
  Spot<n> xi;
  for (int c = 0; c < facet.flat.size; ++c) {
    for (int d = 0; d < 2; ++d) xi[d] += facet.reference.positions[c][d] * of_corners[c];
  }
  return functions_at(face.shape, xi);
}

/// `other` is null for the whole facet.
template <int n>
OverlapSums<n> integrate(const Face& face, const Facet& facet, const Face* other_face,
                         const Facet* other, const Section& section, int points) {
  const ClipPolygon<n> polygon(facet, other);
  const std::array<DualVector<n>, 4> corners = corner_vectors<n>(facet, facet.centre, 0);
  OverlapSums<n> sums;
  sums.normal = polygon.mortar_normal();
  const Dual<n> share =
      other != nullptr ? facing_weight(-dot(polygon.nonmortar_normal(), sums.normal)) : 1;
  for (const auto& [spot, area] : polygon.rule(points)) {
    const PerFaceNode<Dual<n>> tests = functions_at(facet.flat.shape, polygon.in_nonmortar(spot));
    const PerFaceNode<Dual<n>> here = on_face(face, facet, tests);
    const PerFaceNode<Dual<n>> there =
        other != nullptr
            ? on_face(*other_face, *other, functions_at(other->flat.shape, polygon.in_mortar(spot)))
            : PerFaceNode<Dual<n>>{};
    Dual<n> depth = section.depth(facet.centre);
    for (int c = 0; section.axisymmetric() && c < 2; ++c)
      depth += 2 * pi * tests[c] * corners[c][0];
    sums.coverage += area;
    const Dual<n> measure = share * depth * area;
    for (int c = 0; c < facet.flat.size; ++c) {
      const Dual<n> weight = measure * tests[c];
      auto& corner = sums.corners[c];
      corner.area += weight;
      for (int k = 0; k < face.size; ++k) corner.nonmortar[k] += weight * here[k];
      for (int k = 0; other != nullptr && k < other_face->size; ++k)
        corner.mortar[k] += weight * there[k];
    }
  }
  sums.coverage = share * sums.coverage / polygon.nonmortar_area();
  return sums;
}

/// How far a quadrilateral is from a parallelogram.
double skewness(const Facet& facet) {
  const PerFaceNode<Vec3>& at = facet.flat.positions;
  return facet.flat.size == 4 ? norm(at[0] - at[1] + at[2] - at[3]) / facet.size : 0;
}

// The values need a fine rule: its error jumps as the overlap's corners come and go, and Newton's
// method cannot converge below that. The derivatives need only half the digits.
MovingOverlap integrate(const Face& face, const Facet& facet, const Face* other_face,
                        const Facet* other, const Section& section, Detail detail) {
  const bool with_slopes = detail == Detail::slopes;
  const bool is_curved =
      std::max(face.size, other != nullptr ? other_face->size : 0) > facet.flat.size;
  // On lines and triangles the integrands are cubic at most, and quartic with the radius.
  const bool has_quadrilateral =
      facet.flat.size == 4 || (other != nullptr && other->flat.size == 4);
  const int coarse = has_quadrilateral ? (is_curved ? 4 : 3) : section.axisymmetric() ? 3 : 2;
  const double skew = std::max(skewness(facet), other != nullptr ? skewness(*other) : 0);
  const int fine = coarse + (detail == Detail::rough || skew < 1e-6 ? 0
                             : skew < 3e-3                          ? 1
                             : skew < 0.05                          ? 2
                                                                    : 4);
  const int middling = (coarse + fine + 1) / 2;
  MovingOverlap result;
  if (with_slopes)
    result = integrate<corner_variables>(face, facet, other_face, other, section, middling);
  if (with_slopes && fine == middling) return result;

  const OverlapSums<0> exact = integrate<0>(face, facet, other_face, other, section, fine);
  result.coverage.value = exact.coverage.value;
  for (int d = 0; d < 3; ++d) result.normal[d].value = exact.normal[d].value;
  for (int c = 0; c < facet.flat.size; ++c) {
    result.corners[c].area.value = exact.corners[c].area.value;
    for (int k = 0; k < max_face_nodes; ++k) {
      result.corners[c].nonmortar[k].value = exact.corners[c].nonmortar[k].value;
      result.corners[c].mortar[k].value = exact.corners[c].mortar[k].value;
    }
  }
  return result;
}

}  // namespace

MovingOverlap integrate_moving(const Surface& nonmortar, const Facet& facet, const Surface& mortar,
                               const Facet& other, const Section& section, Detail detail) {
  return integrate(nonmortar.faces[facet.face], facet, &mortar.faces[other.face], &other, section,
                   detail);
}

MovingOverlap integrate_moving(const Surface& nonmortar, const Facet& facet, const Section& section,
                               Detail detail) {
  return integrate(nonmortar.faces[facet.face], facet, nullptr, nullptr, section, detail);
}

}  // namespace stickslip
