#include "stickslip/solid/deforming_cell.h"

#include <algorithm>
#include <utility>

#include "dilatation.h"

namespace stickslip {
namespace {

Dense as_column(const Vector& values) {
  Dense column(count(values), 1);
  std::copy(values.begin(), values.end(), column.data());
  return column;
}

Vector as_vector(const Dense& column) {
  return {column.column(0), column.column(0) + column.rows()};
}

Mat3 stress_at(const Vector& stresses, int point) {
  Symmetric stress;
  std::copy_n(&stresses[6 * point], 6, stress.begin());
  return as_matrix(stress);
}

}  // namespace

DeformingCell::DeformingCell(const Cell& cell, const Section& section,
                             const MaterialInput& material, const Elasticity& elasticity,
                             bool is_finite)
    : shape_(cell.shape),
      dimension_(section.dimension()),
      nodes_(count(cell.positions)),
      is_finite_(is_finite),
      material_(&material),
      elasticity_(&elasticity) {
  const ReferenceElement& reference = reference_element(shape_);
  for (int q = 0; q < count(reference.rule); ++q) {
    const ShapeValues& at = reference.at_rule[q];
    const Mat3 jacobian = cell.jacobian(at);
    const Mat3 to_space = inverse(jacobian);
    const Vec3 position = cell.position(at);
    volumes_.push_back(reference.rule[q].weight * determinant(jacobian) * section.depth(position));
    for (int node = 0; node < nodes_; ++node) {
      Vec3& slope = gradients_.emplace_back(to_space * at.gradients[node]);
      if (section.axisymmetric()) slope[2] = at.values[node] / position[0];
    }
  }
  if (material.is_rubber) {
    relief_ = rubber_relief(cell, section, elasticity, volumes_);
    return;
  }
  relief_ = dilatation_relief(cell, section, elasticity, volumes_);
  if (const Dense modes = enhanced_strains(cell, section); modes.columns() > 0) {
    Dense stresses = linear_stresses(modes);
    Dense stiffness = transposed_times(modes, stresses);
    enhanced_amplitudes_ = transposed(stresses);
    solve_in_place(stiffness, enhanced_amplitudes_.data(), enhanced_amplitudes_.columns());
    enhanced_stresses_ = std::move(stresses);
  }
}

Mat3 DeformingCell::gradient(int point, const Vector& displacements) const {
  Mat3 sum;
  for (int node = 0; node < nodes_; ++node) {
    const Vec3& slope = gradients_[nodes_ * point + node];
    for (int i = 0; i < dimension_; ++i) {
      const double shift = displacements[dimension_ * node + i] - displacements[i];
      for (int k = 0; k < dimension_; ++k) sum[i][k] += shift * slope[k];
    }
    if (dimension_ == 2) sum[2][2] += displacements[2 * node] * slope[2];
  }
  return sum;
}

Mat3 DeformingCell::deformation(int point, const Vector& displacements) const {
  return is_finite_ ? Mat3::identity() + gradient(point, displacements) : Mat3::identity();
}

Vector DeformingCell::strains(const Vector& displacements) const {
  Vector result;
  result.reserve(6 * volumes_.size());
  for (int q = 0; q < points(); ++q) {
    const Mat3 h = gradient(q, displacements);
    const Mat3 twice = h + transpose(h) + (is_finite_ ? transpose(h) * h : Mat3{});
    result.insert(result.end(), {twice[0][0] / 2, twice[1][1] / 2, twice[2][2] / 2, twice[0][1],
                                 twice[1][2], twice[0][2]});
  }
  return result;
}

Dense DeformingCell::strain_slopes(const Vector& displacements) const {
  Dense slopes(6 * points(), dimension_ * nodes_);
  for (int q = 0; q < points(); ++q) {
    const Mat3 f = deformation(q, displacements);
    for (int k = 0; k < slopes.columns(); ++k) {
      const Vec3& row = f[k % dimension_];
      Vec3 slope = gradients_[nodes_ * q + k / dimension_];
      const double hoop = dimension_ == 2 ? std::exchange(slope[2], 0) : 0;
      double* strain = slopes.column(k) + 6 * q;
      for (int i = 0; i < 3; ++i) {
        strain[i] = row[i] * slope[i];
        strain[3 + i] = row[i] * slope[(i + 1) % 3] + row[(i + 1) % 3] * slope[i];
      }
      if (k % dimension_ == 0) strain[2] += f[2][2] * hoop;
    }
  }
  return slopes;
}

void DeformingCell::add_stress_stiffness(const Vector& stresses, double factor,
                                         Dense& tangent) const {
  for (int q = 0; q < points(); ++q) {
    const Mat3 stress = factor * stress_at(stresses, q);
    for (int b = 0; b < nodes_; ++b) {
      Vec3 pull = stress * gradients_[nodes_ * q + b];
      const double hoop = dimension_ == 2 ? std::exchange(pull[2], 0) : 0;
      for (int a = 0; a < nodes_; ++a) {
        const Vec3& slope = gradients_[nodes_ * q + a];
        const double stiffness = dot(slope, pull);
        for (int i = 0; i < dimension_; ++i)
          tangent(dimension_ * a + i, dimension_ * b + i) += stiffness;
        tangent(dimension_ * a, dimension_ * b) += slope[2] * hoop;
      }
    }
  }
}

Dense DeformingCell::linear_stresses(Dense strains) const {
  Dense result = enhanced_stresses_.columns() > 0
                     ? enhanced_stresses_ * (enhanced_amplitudes_ * strains)
                     : Dense(strains.rows(), strains.columns());
  for (int k = 0; k < strains.columns(); ++k) {
    relieve(strains.column(k), 1, relief_, *elasticity_);
    for (int row = 0; row < strains.rows(); ++row) {
      const double* strain = strains.column(k) + row - row % 6;
      double stress = 0;
      for (int j = 0; j < 6; ++j) stress += (*elasticity_)[row % 6][j] * strain[j];
      result(row, k) = volumes_[row / 6] * stress - result(row, k);
    }
  }
  return result;
}

DeformingCell::Stresses DeformingCell::stresses(const Vector& from, const Vector& to,
                                                const Dense& slopes, const StressRule& rule) const {
  if (material_->is_rubber) return rubber_stresses(from, to, slopes, rule);
  Vector change = to;
  add(change, -1, from);
  const Vector at_end = as_vector(linear_stresses(as_column(to)));
  const Vector of_change = as_vector(linear_stresses(as_column(change)));
  const double lead = rule.viscosity - (rule.is_mean ? rule.elasticity / 2 : 0);
  Stresses result{Vector(to.size()), linear_stresses(slopes), dot(at_end, to) / 2,
                  dot(of_change, change)};
  add(result.values, rule.elasticity, at_end);
  add(result.values, lead, of_change);
  result.slopes *= rule.elasticity + lead;
  return result;
}

CellResponse DeformingCell::respond(const Vector& from, const Vector& to,
                                    const StressRule& rule) const {
  Dense slopes = strain_slopes(to);
  const Stresses found = stresses(strains(from), strains(to), slopes, rule);
  if (rule.is_mean && is_finite_) {
    Vector middle(to.size());
    add(middle, 0.5, from);
    add(middle, 0.5, to);
    slopes = strain_slopes(middle);
  }
  CellResponse response{as_vector(transposed_times(slopes, as_column(found.values))),
                        transposed_times(slopes, found.slopes), found.energy, found.viscous_work};
  if (is_finite_) add_stress_stiffness(found.values, rule.is_mean ? 0.5 : 1, response.tangent);
  return response;
}

std::vector<Symmetric> DeformingCell::stresses(const Vector& displacements) const {
  const Vector strain = strains(displacements);
  const Vector found = stresses(strain, strain, Dense(count(strain), 0), {}).values;
  const Dense& to_nodes = reference_element(shape_).to_nodes;
  std::vector<Symmetric> result(nodes_);
  for (int q = 0; q < points(); ++q) {
    const Mat3 f = deformation(q, displacements);
    const Mat3 stress = 1 / (volumes_[q] * determinant(f)) * f * stress_at(found, q) * transpose(f);
    for (int node = 0; node < nodes_; ++node) {
      for (int i = 0; i < 3; ++i) {
        result[node][i] += to_nodes(node, q) * stress[i][i];
        result[node][3 + i] += to_nodes(node, q) * stress[i][(i + 1) % 3];
      }
    }
  }
  return result;
}

Vector DeformingCell::weighted_strains(const Vector& displacements) const {
  Vector result = strains(displacements);
  for (int i = 0; i < count(result); ++i)
    result[i] *= std::sqrt(material_->young * volumes_[i / 6]);
  return result;
}

bool DeformingCell::is_inverted(const Vector& displacements) const {
  for (int q = 0; q < points(); ++q) {
    const Mat3 f = deformation(q, displacements);
    if (!(determinant(f) > 0) || (dimension_ == 2 && f[2][2] <= 0)) return true;
  }
  return false;
}

double DeformingCell::greatest_gradient(const Vector& displacements) const {
  double most = 0;
  for (int q = 0; q < points(); ++q) most = std::max(most, norm(gradient(q, displacements)));
  return most;
}

}  // namespace stickslip
