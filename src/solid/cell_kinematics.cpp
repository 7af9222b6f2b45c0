#include "stickslip/solid/cell_kinematics.h"

#include <utility>

namespace stickslip {

CellKinematics::CellKinematics(const Cell& cell, const Section& section, bool is_finite)
    : dimension_(section.dimension()), nodes_(count(cell.positions)), is_finite_(is_finite) {
  const ReferenceElement& reference = reference_element(cell.shape);
  volumes_.reserve(reference.rule.size());
  gradients_.reserve(reference.rule.size() * nodes_);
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
}

Mat3 CellKinematics::gradient(int point, const Vector& displacements) const {
  Vec3 x;
  Vec3 y;
  Vec3 z;
  for (int node = 0; node < nodes_; ++node) {
    const Vec3& slope = gradients_[nodes_ * point + node];
    const double* moved = &displacements[dimension_ * node];
    x += (moved[0] - displacements[0]) * slope;
    y += (moved[1] - displacements[1]) * slope;
    z += (dimension_ == 3 ? moved[2] - displacements[2] : moved[0]) * slope;
  }
  if (dimension_ == 2) x[2] = y[2] = z[0] = z[1] = 0;
  return {{x, y, z}};
}

Mat3 CellKinematics::deformation(int point, const Vector& displacements) const {
  return is_finite_ ? Mat3::identity() + gradient(point, displacements) : Mat3::identity();
}

Dense CellKinematics::strains(const Vector& displacements) const {
  Dense result(6 * points(), 1);
  for (int q = 0; q < points(); ++q) {
    const Mat3 h = gradient(q, displacements);
    const Mat3 twice = h + transpose(h) + (is_finite_ ? transpose(h) * h : Mat3{});
    for (int i = 0; i < 3; ++i) {
      result(6 * q + i, 0) = twice[i][i] / 2;
      result(6 * q + 3 + i, 0) = twice[i][(i + 1) % 3];
    }
  }
  return result;
}

Dense CellKinematics::strain_slopes(const Vector& displacements) const {
  Dense slopes(6 * points(), unknowns());
  for (int q = 0; q < points(); ++q) {
    const Mat3 f = deformation(q, displacements);
    for (int node = 0; node < nodes_; ++node) {
      Vec3 slope = gradients_[nodes_ * q + node];
      const double hoop = dimension_ == 2 ? std::exchange(slope[2], 0) : 0;
      for (int d = 0; d < dimension_; ++d) {
        const Vec3& row = f[d];
        double* strain = slopes.column(dimension_ * node + d) + 6 * q;
        for (int i = 0; i < 3; ++i) strain[i] = row[i] * slope[i];
        strain[3] = row[0] * slope[1] + row[1] * slope[0];
        strain[4] = row[1] * slope[2] + row[2] * slope[1];
        strain[5] = row[2] * slope[0] + row[0] * slope[2];
      }
      slopes(6 * q + 2, dimension_ * node) += f[2][2] * hoop;
    }
  }
  return slopes;
}

Vector CellKinematics::forces(const Dense& stresses, const Vector& displacements) const {
  Vector result(unknowns());
  for (int q = 0; q < points(); ++q) {
    const Mat3 nominal = deformation(q, displacements) * as_matrix(at_point(stresses, q));
    for (int node = 0; node < nodes_; ++node) {
      Vec3 slope = gradients_[nodes_ * q + node];
      if (dimension_ == 2) result[2 * node] += nominal[2][2] * std::exchange(slope[2], 0);
      for (int d = 0; d < dimension_; ++d) result[dimension_ * node + d] += dot(nominal[d], slope);
    }
  }
  return result;
}

void CellKinematics::add_geometric_stiffness(const Dense& stresses, double factor,
                                             Dense& tangent) const {
  if (!is_finite_) return;
  // By pair of nodes, which is symmetric: the part of all directions, and that of the hoop.
  std::vector<std::array<double, 2>> sums(nodes_ * (nodes_ + 1) / 2);
  for (int q = 0; q < points(); ++q) {
    const Mat3 stress = factor * as_matrix(at_point(stresses, q));
    const Vec3* slopes = &gradients_[nodes_ * q];
    auto sum = sums.begin();
    for (int b = 0; b < nodes_; ++b) {
      Vec3 pull = stress * slopes[b];
      const double hoop = dimension_ == 2 ? std::exchange(pull[2], 0) : 0;
      for (int a = 0; a <= b; ++a, ++sum) {
        (*sum)[0] += dot(slopes[a], pull);
        (*sum)[1] += slopes[a][2] * hoop;
      }
    }
  }
  auto sum = sums.begin();
  for (int b = 0; b < nodes_; ++b) {
    for (int a = 0; a <= b; ++a, ++sum) {
      for (int i = 0; i < dimension_; ++i) {
        const double stiffness = (*sum)[0] + (i == 0 ? (*sum)[1] : 0);
        tangent(dimension_ * a + i, dimension_ * b + i) += stiffness;
        if (a != b) tangent(dimension_ * b + i, dimension_ * a + i) += stiffness;
      }
    }
  }
}

}  // namespace stickslip
