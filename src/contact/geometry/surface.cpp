#include "stickslip/contact/geometry/surface.h"

#include <algorithm>

#include "stickslip/fem/smooth_normals.h"

namespace stickslip {
namespace {

/// The corners of each facet, as nodes of the face; node 8 of a quadrilateral is its centre.
const std::vector<std::vector<int>>& facet_corners(Shape shape) {
  static const std::map<Shape, std::vector<std::vector<int>>> corners{
      {Shape::line2, {{0, 1}}},
      {Shape::line3, {{0, 2}, {2, 1}}},
      {Shape::tri3, {{0, 1, 2}}},
      {Shape::tri6, {{0, 3, 5}, {3, 1, 4}, {5, 4, 2}, {3, 4, 5}}},
      {Shape::quad4, {{0, 1, 2, 3}}},
      {Shape::quad8, {{0, 4, 8, 7}, {4, 1, 5, 8}, {8, 5, 2, 6}, {7, 8, 6, 3}}}};
  const auto found = corners.find(shape);
  return found != corners.end() ? found->second : corners.at(Shape::quad8);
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
  const Vec3 area = area_vector(facet.flat.positions, facet.flat.size);
  facet.centre = facet.flat.at(facet.flat.reference_centre()).position;
  for (int i = 0; i < facet.flat.size; ++i)
    facet.radius = std::max(facet.radius, norm(facet.flat.positions[i] - facet.centre));
  facet.normal = normalized(area);
  facet.area = norm(area);
  facet.size =
      count(corners) == 2 ? facet.area : std::sqrt((count(corners) == 3 ? 2 : 1) * facet.area);
  return facet;
}

}  // namespace

int facets_in(Shape shape) {
  return count(facet_corners(shape));
}

Surface::Surface(const Model& model, const Case& input, const Region& selected, Bare /*unused*/)
    : region(selected),
      dimension(model.dimension),
      is_axisymmetric(input.kind == ModelKind::axisymmetric),
      normals(selected.faces.size()),
      roughness(selected.faces.size()) {
  faces.reserve(region.faces.size());
  for (int f = 0; f < region.faces.size(); ++f) {
    faces.emplace_back(model, region.faces, f);
    moduli.push_back(input.material(region.face_materials[f]).young);
    is_rigid = is_rigid && input.is_backing(region.face_materials[f]);
    thicknesses.push_back(model.bodies[model.nodes[region.faces.nodes(f)[0]].body].thickness);
  }
}

Surface::Surface(const Model& model, const Case& input, const Region& selected)
    : Surface(model, input, selected, Bare{}) {
  normals = smooth_normals(model, selected.faces);
  for (int f = 0; f < count(faces); ++f) add_facets(f, count(facets));
  Vec3 moment;
  for (const Facet& facet : facets) {
    area += facet.area;
    moment += facet.area * facet.centre;
  }
  for (const int node : region.nodes)
    extent = std::max(extent, 2 * norm(model.nodes[node].position - moment / area));
}

void Surface::add_facets(int face, int first) {
  roughness[face] = roughness_of(faces[face], normals[face]);
  for (const std::vector<int>& corners : facet_corners(faces[face].shape))
    facets.emplace_back(make_facet(faces[face], face, corners)).number = first++;
}

void Surface::mark_tips(const Tips& found) {
  tips = found;
  for (Facet& facet : facets) {
    for (const int node : region.faces.nodes(facet.face))
      facet.at_tip = facet.at_tip || tips.count(node) > 0;
  }
}

void Surface::move(const Mat3& turn, const Vec3& way) {
  for (int f = 0; f < count(faces); ++f) {
    for (Vec3& position : faces[f].positions) position = turn * position + way;
    for (Vec3& normal : normals[f]) normal = turn * normal;
  }
  for (Facet& facet : facets) {
    for (Vec3& position : facet.flat.positions) position = turn * position + way;
    facet.centre = turn * facet.centre + way;
    facet.normal = turn * facet.normal;
  }
}

bool Surface::is_curved() const {
  return largest(roughness) > 1e-6;
}

void Surface::fit_quadrics() {
  std::map<int, Vec3> positions;
  for (int f = 0; f < count(faces); ++f) {
    for (int i = 0; i < faces[f].size; ++i)
      positions[region.faces.nodes(f)[i]] = faces[f].positions[i];
  }
  quadrics = fit_surfaces(
      region.faces, [&](int node) { return positions.at(node); }, smooth_cosine);
  for (std::optional<FittedSurface>& quadric : quadrics) {
    if (quadric && (!quadric->is_exact || quadric->is_flat())) quadric.reset();
  }
  // The faces' own normals lean at the surface's edge, where a shaft that turns would wedge.
  std::map<std::pair<int, std::array<double, 3>>, Vec3> true_normals;  // by node and smooth patch
  for (int f = 0; f < count(faces); ++f) {
    for (int i = 0; quadrics[f] && i < faces[f].size; ++i) {
      const Vec3 gradient = quadrics[f]->gradient(faces[f].positions[i]);
      if (norm(gradient) > 0.1 && dot(normalized(gradient), normals[f][i]) > smooth_cosine)
        true_normals.try_emplace({region.faces.nodes(f)[i], normals[f][i].entries},
                                 normalized(gradient));
    }
  }
  for (int f = 0; f < count(faces); ++f) {
    for (int i = 0; i < faces[f].size; ++i) {
      const auto found = true_normals.find({region.faces.nodes(f)[i], normals[f][i].entries});
      if (found != true_normals.end()) normals[f][i] = found->second;
    }
  }
}

Vector Surface::face_sizes() const {
  Vector sizes(faces.size());
  for (const Facet& facet : facets) sizes[facet.face] = facet.size;
  return sizes;
}

std::vector<std::vector<int>> Surface::neighbours() const {
  std::map<int, std::vector<std::pair<int, Vec3>>> uses;
  for (int f = 0; f < count(faces); ++f) {
    for (int i = 0; i < info(faces[f].shape).corners; ++i)
      uses[region.faces.nodes(f)[i]].emplace_back(f, normals[f][i]);
  }
  std::vector<std::vector<int>> lists(faces.size());
  for (const auto& [node, around] : uses) {
    for (const auto& [f, normal] : around) {
      for (const auto& [other, other_normal] : around) {
        if (other != f && dot(normal, other_normal) > smooth_cosine) lists[f].push_back(other);
      }
    }
  }
  for (std::vector<int>& list : lists) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return lists;
}

}  // namespace stickslip
