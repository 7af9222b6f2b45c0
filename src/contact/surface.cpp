#include "stickslip/contact/surface.h"

#include <algorithm>

namespace stickslip {
namespace {

/// The corners of each facet, as nodes of the face; node 8 of a quadrilateral is its centre.
std::vector<std::vector<int>> facet_corners(Shape shape) {
  switch (shape) {
    case Shape::line2:
      return {{0, 1}};
    case Shape::line3:
      return {{0, 2}, {2, 1}};
    case Shape::tri3:
      return {{0, 1, 2}};
    case Shape::tri6:
      return {{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {3, 4, 5}};
    case Shape::quad4:
      return {{0, 1, 2, 3}};
    default:
      return {{0, 4, 8, 7}, {4, 1, 5, 8}, {8, 5, 2, 6}, {7, 8, 6, 3}};
  }
}

Facet make_facet(const Face& face, int index, const std::vector<int>& corners) {
  Facet facet;
  facet.face = index;
  facet.flat.shape = info(face.shape).linear;
  facet.flat.size = count(corners);
  facet.reference = facet.flat;
  for (int i = 0; i < count(corners); ++i) {
    facet.corners[i] = corners[i];
    const bool is_node = corners[i] < face.size;
    facet.reference.positions[i] =
        is_node ? info(face.shape).positions[corners[i]] : face.reference_centre();
    facet.flat.positions[i] =
        is_node ? face.positions[corners[i]] : face.at(face.reference_centre()).position;
  }
  const Face::Sample middle = facet.flat.at(facet.flat.reference_centre());
  facet.centre = middle.position;
  facet.normal = normalized(middle.normal());
  const double stretch = norm(middle.normal());
  facet.area = count(corners) == 3 ? stretch / 2 : stretch;
  facet.size = count(corners) == 2 ? stretch : std::sqrt(stretch);
  return facet;
}

}  // namespace

Surface::Surface(const Model& model, const Case& input, const Region& selected)
    : region(selected), dimension(model.dimension), normals(smooth_normals(model, selected.faces)) {
  Vec3 moment;
  for (int f = 0; f < region.faces.size(); ++f) {
    const Face& face = faces.emplace_back(model, region.faces, f);
    roughness.push_back(roughness_of(face, normals[f]));
    moduli.push_back(input.materials[region.face_materials[f]].young);
    thicknesses.push_back(model.bodies[model.nodes[region.faces.nodes(f)[0]].body].thickness);
    for (const std::vector<int>& corners : facet_corners(face.shape)) {
      const Facet& facet = facets.emplace_back(make_facet(face, f, corners));
      area += facet.area;
      moment += facet.area * facet.centre;
    }
  }
  for (const int node : region.nodes)
    extent = std::max(extent, 2 * norm(model.nodes[node].position - moment / area));
}

void Surface::mark_tips(const Tips& found) {
  tips = found;
  for (Facet& facet : facets) {
    for (const int node : region.faces.nodes(facet.face))
      facet.at_tip = facet.at_tip || tips.count(node) > 0;
  }
}

}  // namespace stickslip
