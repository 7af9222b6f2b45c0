#include "stickslip/contact/search/moving_surface.h"

#include <algorithm>
#include <numeric>

namespace stickslip {
namespace {

/// As many as a leaf of an R-tree has.
constexpr int facets_in_cluster = 16;

}  // namespace

// By recursive coordinate bisection, so that a run of clusters lies together too.
Clusters::Clusters(const Model& model, const Region& region)
    : of_face(region.faces.size()), stars(model, region.faces) {
  std::vector<Vec3> centres;
  for (int f = 0; f < region.faces.size(); ++f) {
    const Face face(model, region.faces, f);
    centres.push_back(face.at(face.reference_centre()).position);
    first_facets.push_back(first_facets.back() + facets_in(face.shape));
  }
  std::vector<std::vector<int>> parts(1, std::vector<int>(centres.size()));
  std::iota(parts[0].begin(), parts[0].end(), 0);
  while (!parts.empty()) {
    std::vector<int> part = std::move(parts.back());
    parts.pop_back();
    if (part.empty()) continue;
    if (count(part) * facets_in(region.faces.shapes[part[0]]) <= facets_in_cluster) {
      std::sort(part.begin(), part.end());
      for (const int f : part) of_face[f] = count(faces);
      faces.push_back(std::move(part));
      continue;
    }
    const int axis = bounding_box(centres, part).longest_axis();
    const auto middle = part.begin() + count(part) / 2;
    std::nth_element(part.begin(), middle, part.end(), [&](int a, int b) {
      return std::pair(centres[a][axis], a) < std::pair(centres[b][axis], b);
    });
    parts.emplace_back(middle, part.end());
    parts.emplace_back(part.begin(), middle);
  }
}

MovingSurface::MovingSurface(const Solid& solid, const Region& region, const Clusters& clusters)
    : clusters_(clusters),
      surface_(solid.model(), solid.input(), region, Surface::Bare{}),
      has_normals_(clusters.stars.size()),
      ranges_(clusters.faces.size()) {
  surface_.facets.reserve(clusters.first_facets.back());
  const Comm& comm = solid.comm();
  const auto start_of = [&](long rank) { return rank * count(clusters.faces) / comm.size(); };
  for (long c = start_of(comm.rank()); c < start_of(comm.rank() + 1); ++c) {
    BoundingBox& box = boxes_.emplace_back();
    for (const int f : clusters.faces[c]) {
      const Face& face = surface_.faces[f];
      for (int i = 0; i < face.size; ++i) box.add(face.positions[i]);
      // The facets of this shape have a corner that is no node.
      if (face.shape == Shape::quad8) box.add(face.at(face.reference_centre()).position);
    }
  }
  boxes_ = comm.all_gather(boxes_);
}

Span<Facet> MovingSurface::cluster(int index) {
  auto& [first, size] = ranges_[index];
  if (size == 0) {
    first = count(surface_.facets);
    for (const int f : clusters_.faces[index]) {
      for (int i = 0; i < surface_.faces[f].size; ++i) normal(f, i);
      surface_.add_facets(f, clusters_.first_facets[f]);
    }
    size = count(surface_.facets) - first;
  }
  return {&surface_.facets[first], size};
}

const Facet& MovingSurface::facet(int number) {
  const std::vector<int>& firsts = clusters_.first_facets;
  const auto face = std::upper_bound(firsts.begin(), firsts.end(), number) - firsts.begin() - 1;
  const Span<Facet> facets = cluster(clusters_.of_face[face]);
  return *std::find_if(facets.begin(), facets.end(),
                       [&](const Facet& facet) { return facet.number == number; });
}

const Vec3& MovingSurface::normal(int face, int node) {
  const int star = clusters_.stars.star_of(face, node);
  if (!has_normals_[star]) clusters_.stars.set_normals(star, surface_.faces, surface_.normals);
  has_normals_[star] = true;
  return surface_.normals[face][node];
}

}  // namespace stickslip
