#include "stickslip/solid/element.h"

#include <deal.II/lac/full_matrix.h>

#include "dilatation.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

using Table = dealii::FullMatrix<double>;

/// Row 6 q + i is strain component i at quadrature point q; there is a column for each unknown.
struct Strains {
  Table nodal;
  Table enhanced;
  Vector volumes;
};

/// Writes the strains of the displacements `function * axis(d)` into consecutive columns.
void put_gradient(Table& strains, int row, int column, const Vec3& gradient, int dimension) {
  strains(row, column) = strains(row + 3, column + 1) = gradient[0];
  strains(row + 1, column + 1) = strains(row + 3, column) = gradient[1];
  if (dimension == 2) return;
  strains(row + 2, column + 2) = strains(row + 4, column + 1) = strains(row + 5, column) =
      gradient[2];
  strains(row + 4, column + 2) = gradient[1];
  strains(row + 5, column + 2) = gradient[0];
}

/// A uniform stress must do no work on the enhanced strains.
void remove_mean(Table& strains, const Vector& volumes) {
  double volume = 0;
  for (const double share : volumes) volume += share;
  for (int i = 0; i < 6; ++i) {
    for (unsigned mode = 0; mode < strains.n(); ++mode) {
      double mean = 0;
      for (int q = 0; q < count(volumes); ++q)
        mean += volumes[q] * strains(6 * q + i, mode) / volume;
      for (int q = 0; q < count(volumes); ++q) strains(6 * q + i, mode) -= mean;
    }
  }
}

void enhance(Strains& strains, const Cell& cell, const Section& section,
             const Vector& determinants) {
  const ReferenceElement& reference = reference_element(cell.shape);
  const int dimension = section.dimension();
  const int dilatations = dimension == 3 ? 3 : section.kind == ModelKind::plane_stress ? 0 : 1;
  const int normal_strains = section.kind == ModelKind::plane_strain ? 2 : 3;
  const Mat3 jacobian = cell.jacobian(reference.at_centre);
  const Mat3 directions = transpose(inverse(jacobian));
  strains.enhanced.reinit(strains.nodal.m(), dimension * dimension + dilatations);
  for (int q = 0; q < count(reference.rule); ++q) {
    const Vec3 xi = reference.rule[q].position - reference.centre;
    const double scale = determinant(jacobian) / determinants[q];
    for (int d = 0; d < dimension; ++d) {
      put_gradient(strains.enhanced, 6 * q, dimension * d,
                   scale * xi[d] * normalized(directions[d]), dimension);
    }
    for (int d = 0; d < dilatations; ++d) {
      for (int i = 0; i < normal_strains; ++i) {
        strains.enhanced(6 * q + i, dimension * dimension + d) = scale * xi[d] * xi[(d + 1) % 3];
      }
    }
  }
  if (section.axisymmetric()) remove_mean(strains.enhanced, strains.volumes);
}

Strains strains_of(const Cell& cell, const Section& section) {
  const ReferenceElement& reference = reference_element(cell.shape);
  const int dimension = section.dimension();
  const int points = count(reference.rule);
  Strains strains{Table(6 * points, dimension * cell.positions.size()), Table(), Vector(points)};
  Vector determinants(points);
  for (int q = 0; q < points; ++q) {
    const ShapeValues& at = reference.at_rule[q];
    const Mat3 jacobian = cell.jacobian(at);
    const Mat3 to_space = inverse(jacobian);
    const Vec3 position = cell.position(at);
    determinants[q] = determinant(jacobian);
    strains.volumes[q] = reference.rule[q].weight * determinants[q] * section.depth(position);
    for (int node = 0; node < count(cell.positions); ++node) {
      put_gradient(strains.nodal, 6 * q, dimension * node, to_space * at.gradients[node],
                   dimension);
      if (section.axisymmetric())
        strains.nodal(6 * q + 2, 2 * node) = at.values[node] / position[0];
    }
  }
  if (cell.shape == Shape::quad4 || cell.shape == Shape::hex8)
    enhance(strains, cell, section, determinants);
  return strains;
}

Table weighted_stresses(const Table& strains, const Elasticity& elasticity, const Vector& weights) {
  Table stresses(strains.m(), strains.n());
  for (int q = 0; q < count(weights); ++q) {
    for (int i = 0; i < 6; ++i) {
      for (int j = 0; j < 6; ++j) {
        if (elasticity[i][j] == 0) continue;
        const double factor = weights[q] * elasticity[i][j];
        const double* from = &strains(6 * q + j, 0);
        double* to = &stresses(6 * q + i, 0);
        for (unsigned k = 0, n = strains.n(); k < n; ++k) to[k] += factor * from[k];
      }
    }
  }
  return stresses;
}

int normal_stresses(const Section& section) {
  return section.kind == ModelKind::plane_stress ? 2 : 3;
}

/// Adds to each column of `compatible` the enhanced strain that makes its energy least, or takes
/// the relieved dilatation out of it. `tensions` is a normal stress at no strain, by point.
void relax(Table& compatible, const Strains& strains, const Cell& cell, const Section& section,
           const Elasticity& elasticity, const Vector& tensions = {}) {
  const Dense relief = dilatation_relief(cell, section, elasticity, strains.volumes);
  const int columns = static_cast<int>(compatible.n());
  for (int k = 0; k < columns; ++k)
    relieve(&compatible(0, k), columns, relief, elasticity, tensions);

  const int modes = strains.enhanced.n();
  if (modes == 0) return;
  const Table stresses = weighted_stresses(strains.enhanced, elasticity, strains.volumes);
  Table compliance(modes, modes);
  Table forces(modes, compatible.n());
  Table amplitudes(modes, compatible.n());
  stresses.Tmmult(compliance, strains.enhanced);
  stresses.Tmmult(forces, compatible);
  for (int q = 0; q < count(tensions); ++q) {
    for (int mode = 0; mode < modes; ++mode) {
      for (int i = 0; i < normal_stresses(section); ++i)
        forces(mode, 0) += strains.volumes[q] * tensions[q] * strains.enhanced(6 * q + i, mode);
    }
  }
  compliance.gauss_jordan();
  compliance *= -1;
  compliance.mmult(amplitudes, forces);
  strains.enhanced.mmult(compatible, amplitudes, true);
}

}  // namespace

Vec3 Cell::position(const ShapeValues& at) const {
  Vec3 offset;
  for (int node = 1; node < count(positions); ++node)
    offset += at.values[node] * (positions[node] - positions[0]);
  return positions[0] + offset;
}

Mat3 Cell::jacobian(const ShapeValues& at) const {
  Mat3 result;
  for (int node = 1; node < count(positions); ++node)
    result += outer(at.gradients[node], positions[node] - positions[0]);
  if (info(shape).dimension == 2) result[2][2] = 1;
  return result;
}

std::optional<Vec3> Cell::locate(const Vec3& point) const {
  Vec3 xi = reference_element(shape).centre;
  for (int iteration = 0; iteration < 30 && norm(xi) < 10; ++iteration) {
    const ShapeValues at = cell_shape_values(shape, xi);
    const Vec3 step = (point - position(at)) * inverse(jacobian(at));
    xi += step;
    if (norm(step) < 1e-7) return xi;
  }
  return std::nullopt;
}

Dense cell_stiffness(const Cell& cell, const Section& section, const Elasticity& elasticity) {
  const Strains strains = strains_of(cell, section);
  Table relaxed = strains.nodal;
  relax(relaxed, strains, cell, section, elasticity);
  const int n = strains.nodal.n();
  Table product(n, n);
  // Enhanced strains do no work, so they may stand on both sides, which squares their rounding.
  const Table& tested = strains.enhanced.n() > 0 ? relaxed : strains.nodal;
  tested.Tmmult(product, weighted_stresses(relaxed, elasticity, strains.volumes));
  Dense stiffness(n, n);
  std::copy_n(&product(0, 0), n * n, stiffness.data());
  return stiffness;
}

Dense enhanced_strains(const Cell& cell, const Section& section) {
  const Table modes = strains_of(cell, section).enhanced;
  Dense result(static_cast<int>(modes.m()), static_cast<int>(modes.n()));
  for (int k = 0; k < result.columns(); ++k) {
    for (int i = 0; i < result.rows(); ++i) result(i, k) = modes(i, k);
  }
  return result;
}

Dense cell_expansion(const Cell& cell, const Section& section, const Elasticity& elasticity) {
  Strains strains = strains_of(cell, section);
  relax(strains.nodal, strains, cell, section, elasticity);
  const ReferenceElement& reference = reference_element(cell.shape);
  Dense expansion(strains.nodal.n(), count(cell.positions));
  for (int q = 0; q < count(reference.rule); ++q) {
    for (int k = 0; k < expansion.rows(); ++k) {
      double swelling = 0;
      for (int i = 0; i < normal_stresses(section); ++i)
        swelling += strains.volumes[q] * strains.nodal(6 * q + i, k);
      for (int node = 0; node < expansion.columns(); ++node)
        expansion(k, node) += swelling * reference.at_rule[q].values[node];
    }
  }
  return expansion;
}

// Body forces do not load the enhanced strains, so a stress that balances them must not either.
Vector cell_forces(const Cell& cell, const Section& section,
                   const std::function<Symmetric(const Vec3&)>& stress) {
  const Strains strains = strains_of(cell, section);
  const ReferenceElement& reference = reference_element(cell.shape);
  Vector forces(strains.nodal.n());
  for (int q = 0; q < count(reference.rule); ++q) {
    const Symmetric here = stress(cell.position(reference.at_rule[q]));
    for (int i = 0; i < 6; ++i) {
      for (int k = 0; k < count(forces); ++k)
        forces[k] += strains.volumes[q] * here[i] * strains.nodal(6 * q + i, k);
    }
  }
  return forces;
}

std::vector<Symmetric> cell_stresses(const Cell& cell, const Section& section,
                                     const Elasticity& elasticity, const Vector& displacements,
                                     const Vector& pushes) {
  const Strains strains = strains_of(cell, section);
  Table strain(strains.nodal.m(), 1);
  strains.nodal.mmult(strain, Table(displacements.size(), 1, displacements.data()));
  Vector tensions;
  for (int q = 0; !pushes.empty() && q < count(strains.volumes); ++q)
    tensions.push_back(-dot(reference_element(cell.shape).at_rule[q].values, pushes));
  relax(strain, strains, cell, section, elasticity, tensions);
  Table stress = weighted_stresses(strain, elasticity, Vector(strains.volumes.size(), 1.0));
  for (int q = 0; q < count(tensions); ++q) {
    for (int i = 0; i < normal_stresses(section); ++i) stress(6 * q + i, 0) += tensions[q];
  }

  const Dense& to_nodes = reference_element(cell.shape).to_nodes;
  std::vector<Symmetric> stresses(cell.positions.size());
  for (int q = 0; q < to_nodes.columns(); ++q) {
    for (int node = 0; node < to_nodes.rows(); ++node) {
      for (int i = 0; i < 6; ++i) stresses[node][i] += to_nodes(node, q) * stress(6 * q + i, 0);
    }
  }
  return stresses;
}

}  // namespace stickslip
