// Which directions the supports hold at each of their nodes.

#include <algorithm>
#include <map>

#include "stickslip/fem/constraint_set.h"
#include "stickslip/fem/smooth_normals.h"
#include "stickslip/mesh/surface_fit.h"

namespace stickslip {
namespace {

/// The normals of the surfaces that the faces are facets of. Unlike a mean over the faces at a node
/// they do not tilt at the edge of a patch, so a round bearing lets a body turn.
std::vector<PerFaceNode<Vec3>> fitted_normals(const Model& model, const Elements& faces,
                                              std::vector<PerFaceNode<Mat3>>& curvatures) {
  constexpr double least_slope = 1e-3;  // a cone has no normal at its apex
  std::vector<PerFaceNode<Vec3>> normals = smooth_normals(model, faces);
  const auto position = [&](int node) { return model.nodes[node].position; };
  const std::vector<std::optional<FittedSurface>> surfaces =
      fit_surfaces(faces, position, smooth_cosine);
  const auto patch_at = [&](int f, int i) {
    return std::pair(faces.nodes(f)[i], normals[f][i].entries);
  };
  std::map<decltype(patch_at(0, 0)), Vec3> sums;
  for (int f = 0; f < faces.size(); ++f) {
    const std::optional<FittedSurface>& surface = surfaces[f];
    // A curved face knows its own shape better than a fit that misses its nodes.
    if (!surface || (!surface->is_exact && info(faces.shapes[f]).order == 2)) continue;
    for (int i = 0; i < faces.nodes(f).size(); ++i) {
      const Vec3 gradient = surface->gradient(position(faces.nodes(f)[i]));
      if (dot(gradient, normals[f][i]) <= smooth_cosine * std::max(norm(gradient), least_slope))
        continue;
      sums[patch_at(f, i)] += normalized(gradient);
      for (int d = 0; surface->is_exact && d < model.dimension; ++d)
        curvatures[f][i][d] =
            (surface->gradient(position(faces.nodes(f)[i]) + Vec3::axis(d)) - gradient) /
            norm(gradient);
    }
  }
  for (int f = 0; f < faces.size(); ++f) {
    for (int i = 0; i < faces.nodes(f).size(); ++i) {
      if (const auto sum = sums.find(patch_at(f, i)); sum != sums.end())
        normals[f][i] = normalized(sum->second);
    }
  }
  return normals;
}

/// One for each node and smooth patch.
std::vector<DirichletConstraint> normal_constraints(const Model& model, const Region& region,
                                                    Revision revision) {
  std::vector<PerFaceNode<Mat3>> curvatures(region.faces.size());
  const std::vector<PerFaceNode<Vec3>> normals =
      revision == Revision::first ? smooth_normals(model, region.faces)
                                  : fitted_normals(model, region.faces, curvatures);
  std::vector<std::vector<Vec3>> seen(region.nodes.size());
  std::vector<DirichletConstraint> dirichlet;
  for (int f = 0; f < region.faces.size(); ++f) {
    const double doubt = roughness_of(Face(model, region.faces, f), normals[f]);
    for (int i = 0; i < region.faces.nodes(f).size(); ++i) {
      const int node = region.faces.nodes(f)[i];
      const Vec3& normal = normals[f][i];
      std::vector<Vec3>& known = seen[place_in(region, node)];
      if (std::any_of(known.begin(), known.end(),
                      [&](const Vec3& other) { return norm(other - normal) == 0; }))
        continue;
      known.push_back(normal);
      const bool is_curved = doubt > 1e-6;
      dirichlet.push_back(
          {node, normal, is_curved ? 2 * doubt : 0, is_curved ? curvatures[f][i] : Mat3{}});
    }
  }
  return dirichlet;
}

}  // namespace

std::vector<std::vector<DirichletConstraint>> dirichlet_constraints(const Solid& solid) {
  const Case& input = solid.input();
  std::vector<std::vector<DirichletConstraint>> dirichlet(input.controls.size());
  for (int support = 0; support < count(input.supports); ++support) {
    const Region& region = solid.model().supports[support];
    for (int key = 0; key < 4; ++key) {
      const int control = input.supports[support].controls[key];
      if (!input.is_ever_given(control)) continue;
      if (key == 3) {
        dirichlet[control] = normal_constraints(solid.model(), region, input.revision);
      } else {
        for (const int node : region.nodes)
          dirichlet[control].push_back(
              {node, input.supports[support].direction(key, solid.model().nodes[node].position)});
      }
    }
  }
  return dirichlet;
}

}  // namespace stickslip
