#include "stickslip/solid/assumed_strains.h"

#include "dilatation.h"
#include "stacked.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

/// Writes the strains of the displacements `function * axis(d)` into consecutive columns.
void put_gradient(Dense& strains, int row, int column, const Vec3& gradient, int dimension) {
  strains(row, column) = strains(row + 3, column + 1) = gradient[0];
  strains(row + 1, column + 1) = strains(row + 3, column) = gradient[1];
  if (dimension == 2) return;
  strains(row + 2, column + 2) = strains(row + 4, column + 1) = strains(row + 5, column) =
      gradient[2];
  strains(row + 4, column + 2) = gradient[1];
  strains(row + 5, column + 2) = gradient[0];
}

/// A uniform stress must do no work on the enhanced strains.
void remove_mean(Dense& strains, const Vector& volumes) {
  double volume = 0;
  for (const double share : volumes) volume += share;
  for (int i = 0; i < 6; ++i) {
    for (int mode = 0; mode < strains.columns(); ++mode) {
      double mean = 0;
      for (int q = 0; q < count(volumes); ++q)
        mean += volumes[q] * strains(6 * q + i, mode) / volume;
      for (int q = 0; q < count(volumes); ++q) strains(6 * q + i, mode) -= mean;
    }
  }
}

/// The unit vectors in which the reference coordinates grow, at the centre.
Mat3 directions_of(const Cell& cell) {
  Mat3 directions = transpose(inverse(cell.jacobian(reference_element(cell.shape).at_centre)));
  for (Vec3& direction : directions.rows) direction = normalized(direction);
  return directions;
}

Dense enhanced_strains(const Cell& cell, const Section& section, const Vector& volumes) {
  const ReferenceElement& reference = reference_element(cell.shape);
  const int dimension = section.dimension();
  const int dilatations = dimension == 3 ? 3 : section.kind == ModelKind::plane_stress ? 0 : 1;
  const int normal_strains = section.kind == ModelKind::plane_strain ? 2 : 3;
  const Mat3 jacobian = cell.jacobian(reference.at_centre);
  const Mat3 directions = directions_of(cell);
  Dense modes(6 * count(volumes), dimension * dimension + dilatations);
  for (int q = 0; q < count(volumes); ++q) {
    const Vec3 xi = reference.rule[q].position - reference.centre;
    const double scale = determinant(jacobian) * reference.rule[q].weight *
                         section.depth(cell.position(reference.at_rule[q])) / volumes[q];
    for (int d = 0; d < dimension; ++d)
      put_gradient(modes, 6 * q, dimension * d, scale * xi[d] * directions[d], dimension);
    for (int d = 0; d < dilatations; ++d) {
      for (int i = 0; i < normal_strains; ++i)
        modes(6 * q + i, dimension * dimension + d) = scale * xi[d] * xi[(d + 1) % 3];
    }
  }
  if (section.axisymmetric()) remove_mean(modes, volumes);
  return modes;
}

}  // namespace

AssumedStrains::AssumedStrains(const Cell& cell, const Section& section, const Material& material,
                               const Vector& volumes) {
  const Elasticity& moduli = material.moduli(section.kind);
  const bool is_rubber = material.needs_finite_kinematics();
  if (is_rubber || !is_multilinear(cell.shape)) {
    relief_ = is_rubber ? rubber_relief(cell, section, moduli, volumes)
                        : dilatation_relief(cell, section, moduli, volumes);
    dilatation_ = dilatation_weights(moduli);
    return;
  }
  modes_ = enhanced_strains(cell, section, volumes);
  mode_stresses_ = weighted_stresses(moduli, modes_, volumes);
  Dense stiffness = transposed_times(modes_, mode_stresses_);
  flexibility_.reset(modes_.columns(), modes_.columns());
  for (int i = 0; i < modes_.columns(); ++i) flexibility_(i, i) = 1;
  solve_in_place(stiffness, flexibility_.data(), modes_.columns());
}

Dense AssumedStrains::strains(Dense compatible) const {
  if (modes_.columns() > 0)
    add(compatible, -1, modes_ * (flexibility_ * transposed_times(mode_stresses_, compatible)));
  if (relief_.rows() > 0)
    subtract_multiples(swollen, relief_ * contracted(dilatation_, compatible), compatible);
  return compatible;
}

Dense AssumedStrains::stresses(Dense felt) const {
  if (modes_.columns() > 0)
    add(felt, -1, mode_stresses_ * (flexibility_ * transposed_times(modes_, felt)));
  if (relief_.rows() > 0)
    subtract_multiples(dilatation_, transposed_times(relief_, contracted(swollen, felt)), felt);
  return felt;
}

Dense AssumedStrains::stretches(const Cell& cell) const {
  const int dimension = info(cell.shape).dimension;
  const Mat3 directions = directions_of(cell);
  Dense weights(modes_.columns(), dimension);
  for (int d = 0; d < dimension; ++d) {
    for (int i = 0; i < dimension; ++i) weights(dimension * d + i, d) = directions[d][i];
  }
  return modes_ * weights;
}

// The relief acts once on the strain and once on the stress.
Dense AssumedStrains::resisted(Dense dilatations) const {
  for (int pass = 0; relief_.rows() > 0 && pass < 2; ++pass)
    add(dilatations, -1, relief_ * dilatations);
  return dilatations;
}

}  // namespace stickslip
