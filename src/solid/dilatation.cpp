#include "dilatation.h"

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

/// The greatest ratio of bulk to shear modulus that a cell feels at every point. More locks, and
/// less softens a single layer of simplices in bending. Most cells get the ratio of ν = 0.35.
/// Triangles have more unknowns for each constraint than tetrahedra, and bear that of ν = 0.45.
double greatest_bulk_ratio(Shape shape) {
  const bool has_triangles =
      shape == Shape::tri6 || shape == Shape::wedge15 || shape == Shape::wedge18;
  return has_triangles ? 10 : 3;
}

/// The mean normal stress of a unit of each strain.
Symmetric mean_stresses(const Elasticity& elasticity) {
  Symmetric means{};
  for (int j = 0; j < 6; ++j)
    means[j] = (elasticity[0][j] + elasticity[1][j] + elasticity[2][j]) / 3;
  return means;
}

double bulk_modulus(const Elasticity& elasticity) {
  const Symmetric means = mean_stresses(elasticity);
  return (means[0] + means[1] + means[2]) / 3;
}

/// tr D² / 2 tr D, where D is the deviatoric part of the elasticity. In an orthotropic material
/// that leans to the stiffest distortion, which the relief must not soften.
double shear_modulus(const Elasticity& elasticity) {
  const Symmetric means = mean_stresses(elasticity);
  const double bulk = bulk_modulus(elasticity);
  double trace = 0;
  double squares = 0;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      const double normal = elasticity[i][j] - means[i] - means[j] + bulk;
      const double mixed = elasticity[i][3 + j] - means[3 + j];
      const double shear = 2 * elasticity[3 + i][3 + j];
      squares += normal * normal + 4 * mixed * mixed + shear * shear;
      if (i == j) trace += normal + shear;
    }
  }
  return squares / (2 * trace);
}

/// The coordinates of each quadrature point in which the dilatation that is fully resisted is
/// linear, and how many of them count.
struct Coordinates {
  int size = 0;
  std::vector<Vec3> at_points;
};

Coordinates reference_coordinates(Shape shape, int size) {
  Coordinates coordinates{size, {}};
  for (const QuadraturePoint& point : reference_element(shape).rule)
    coordinates.at_points.push_back(point.position);
  return coordinates;
}

Coordinates resisted_coordinates(const Cell& cell) {
  const ShapeInfo& about = info(cell.shape);
  if (about.order == 1 || about.corners == about.dimension + 1) return {};
  const ReferenceElement& reference = reference_element(cell.shape);
  if (about.linear == Shape::wedge6) {
    Coordinates height{1, {}};
    for (const QuadraturePoint& point : reference.rule)
      height.at_points.emplace_back(point.position[2], 0, 0);
    return height;
  }
  // Linear in space, so that a distorted cell holds a linear pressure.
  const Mat3 to_unit = inverse(cell.jacobian(reference.at_centre));
  Coordinates coordinates{about.dimension, {}};
  for (const ShapeValues& at : reference.at_rule)
    coordinates.at_points.push_back((cell.position(at) - cell.positions[0]) * to_unit);
  return coordinates;
}

/// `share` of what is left of values at the points after their linear fit.
Dense beyond_fit(const Coordinates& coordinates, const Vector& volumes, double share) {
  const int points = count(volumes);
  Dense modes(points, 1 + coordinates.size);
  Dense weighted(modes.columns(), points);
  for (int q = 0; q < points; ++q) {
    for (int m = 0; m < modes.columns(); ++m) {
      modes(q, m) = m == 0 ? 1 : coordinates.at_points[q][m - 1];
      weighted(m, q) = volumes[q] * modes(q, m);
    }
  }
  Dense mass = weighted * modes;
  solve_in_place(mass, weighted.data(), points);
  Dense rest = modes * weighted;
  rest *= -share;
  for (int q = 0; q < points; ++q) rest(q, q) += share;
  return rest;
}

}  // namespace

Dense dilatation_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                        const Vector& volumes) {
  if (section.revision == Revision::first || section.kind == ModelKind::plane_stress ||
      volumes.size() == 1)
    return {};
  // The energy goes with the square of what is felt.
  const double felt = std::sqrt(greatest_bulk_ratio(cell.shape) * shear_modulus(elasticity) /
                                bulk_modulus(elasticity));
  return felt < 1 ? beyond_fit(resisted_coordinates(cell), volumes, 1 - felt) : Dense();
}

Dense rubber_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                    const Vector& volumes) {
  if (section.kind == ModelKind::plane_stress) return {};
  if (section.revision != Revision::first && !is_multilinear(cell.shape))
    return dilatation_relief(cell, section, elasticity, volumes);
  const ShapeInfo& about = info(cell.shape);
  const bool is_linear = about.order == 2 && about.corners > about.dimension + 1;
  return beyond_fit(reference_coordinates(cell.shape, is_linear ? about.dimension : 0), volumes, 1);
}

Dense dilatation_surplus(const Cell& cell, const Section& section, const Vector& volumes) {
  if (section.kind == ModelKind::plane_stress || volumes.size() == 1) return {};
  return beyond_fit(resisted_coordinates(cell), volumes, 1);
}

Symmetric dilatation_weights(const Elasticity& elasticity) {
  Symmetric weights = mean_stresses(elasticity);
  const double bulk = bulk_modulus(elasticity);
  for (double& weight : weights) weight /= bulk;
  return weights;
}

}  // namespace stickslip
