#include "stickslip/solid/element.h"

#include <algorithm>
#include <utility>

#include "logarithmic_strain.h"
#include "stacked.h"
#include "volume_change.h"

namespace stickslip {
namespace {

/// Cauchy's stress of a second Piola-Kirchhoff stress, times `factor`.
Symmetric pushed_forward(const Symmetric& stress, const Mat3& f, double factor) {
  const Mat3 s = factor / determinant(f) * f * as_matrix(stress) * transpose(f);
  return {s[0][0], s[1][1], s[2][2], s[0][1], s[1][2], s[0][2]};
}

void add(Symmetric& y, double factor, const Symmetric& x) {
  for (int i = 0; i < 6; ++i) y[i] += factor * x[i];
}

}  // namespace

Element::Element(const Cell& cell, const Section& section, const Material& material, bool is_finite,
                 const Prestress& prestress, const std::vector<StateVariable>& variables)
    : reference_(&reference_element(cell.shape)),
      normal_stresses_(section.kind == ModelKind::plane_stress ? 2 : 3),
      kinematics_(cell, section, is_finite),
      material_(cell, section, material, is_finite, kinematics_.volumes(), variables),
      initial_pushes_(prestress.pushes) {
  if (prestress.stresses.empty() && prestress.pushes.empty()) return;
  prestress_ = tension_stresses(at_points(initial_pushes_));
  for (int q = 0; q < count(prestress.stresses); ++q) {
    for (int i = 0; i < 6; ++i)
      prestress_(6 * q + i, 0) += kinematics_.volumes()[q] * prestress.stresses[q][i];
  }
}

Vector Element::at_points(const Vector& by_node) const {
  Vector values(points());
  for (int q = 0; !by_node.empty() && q < points(); ++q)
    values[q] = dot(reference_->at_rule[q].values, by_node);
  return values;
}

// The enhanced strains and the relief give way to a tension as they do to the material's stress.
Dense Element::tension_stresses(const Vector& tensions) const {
  Dense stresses(6 * points(), 1);
  for (int q = 0; q < points(); ++q) {
    for (int i = 0; i < normal_stresses_; ++i)
      stresses(6 * q + i, 0) = kinematics_.volumes()[q] * tensions[q];
  }
  return material_.assumed().stresses(material_.assumed().stresses(std::move(stresses)));
}

// p (I - J C⁻¹)
void Element::add_turned_pressure(const StackedStrains& strains, bool is_mean, const Vector& pushes,
                                  StackedStresses& stresses) const {
  if (!kinematics_.is_finite()) return;
  Vector tensions = products(kinematics_.volumes(), pushes);
  for (int q = 0; q < points(); ++q) {
    for (int i = 0; i < 3; ++i) stresses.values(6 * q + i, 0) += tensions[q];
    tensions[q] *= -1;
  }
  VolumeChange(strains, is_mean).add_stresses(tensions, {}, stresses);
}

Dense Element::add_prestress(const StackedStrains& strains, bool is_mean, const Vector& pushes,
                             double factor, StackedStresses& stresses) const {
  Dense at_rest(6 * points(), 1);
  add(at_rest, factor, prestress_);
  if (!pushes.empty()) {
    Vector pressures = at_points(pushes);
    for (double& pressure : pressures) pressure *= factor;
    add(at_rest, -1, tension_stresses(pressures));
    add_turned_pressure(strains, is_mean, pressures, stresses);
  }
  add(stresses.values, 1, at_rest);
  return at_rest;
}

CellResponse Element::respond(const CellTrial& trial) const {
  const StressRule& rule = trial.rule;
  const StackedStrains strains{
      kinematics_.strains(trial.from), kinematics_.strains(trial.to),
      trial.with_tangent ? kinematics_.strain_slopes(trial.to) : Dense(6 * points(), 0)};
  StackedStresses found = material_.respond(strains, trial, prestress_);
  CellResponse response{
      Vector(trial.to.size()), {}, found.energy, found.viscous_work, found.dissipated};

  response.unaccounted = found.unaccounted;
  response.thermal_work = found.thermal_work;
  if (trial.thermal != nullptr)
    response.thermal_force =
        largest(kinematics_.forces(material_.elastic_stresses(trial.thermal->to), trial.to));
  const Vector& pushes = trial.pushes != nullptr ? *trial.pushes : initial_pushes_;
  if (kinematics_.is_finite() && (prestress_.rows() > 0 || !pushes.empty())) {
    const Vector none(trial.to.size());
    const Dense at_rest = add_prestress(strains, rule.is_mean, pushes, rule.elasticity, found);
    response.at_rest = kinematics_.forces(at_rest, none);
    add(response.forces, -1, response.at_rest);
    for (int q = 0; 6 * q < prestress_.rows(); ++q) {
      const Mat3 h = kinematics_.gradient(q, trial.to);
      const Mat3 work = h * as_matrix(at_point(prestress_, q));
      for (int i = 0; i < 3; ++i) response.energy += dot(work[i], h[i]) / 2;
    }
  }

  const bool is_midway = rule.is_mean && kinematics_.is_finite();
  Vector tested = trial.to;
  for (int k = 0; is_midway && k < count(tested); ++k) tested[k] = (trial.from[k] + tested[k]) / 2;
  add(response.forces, 1, kinematics_.forces(found.values, tested));
  if (!trial.with_tangent) return response;
  response.tangent = is_midway ? transposed_times(kinematics_.strain_slopes(tested), found.slopes)
                               : transposed_times(strains.slopes, found.slopes);
  kinematics_.add_geometric_stiffness(found.values, is_midway ? 0.5 : 1, response.tangent);
  return response;
}

Dense Element::stiffness() const {
  const Dense felt =
      material_.assumed().strains(kinematics_.strain_slopes(Vector(kinematics_.unknowns())));
  return transposed_times(felt, material_.elastic_stresses(felt));
}

Vector Element::swelling(const Vector& displacements) const {
  const Dense strains = kinematics_.strains(displacements);
  const Dense felt = material_.assumed().strains(material_.assumed().strains(strains));
  Vector result(kinematics_.nodes());
  for (int q = 0; q < points(); ++q) {
    double change = 0;
    for (int i = 0; i < normal_stresses_; ++i) change += felt(6 * q + i, 0);
    if (kinematics_.is_finite()) {
      // J - 1 less the trace of Green's strain, without cancellation.
      const Mat3 h = kinematics_.gradient(q, displacements);
      change += determinant(h) - norm(h) * norm(h) / 2;
      for (int i = 0, j = 1; i < 3; ++i, j = (j + 1) % 3)
        change += h[i][i] * h[j][j] - h[i][j] * h[j][i];
    }
    add(result, kinematics_.volumes()[q] * change, reference_->at_rule[q].values);
  }
  return result;
}

Dense Element::expansion(const Vector& displacements) const {
  const Dense slopes = kinematics_.strain_slopes(displacements);
  const Dense felt = material_.assumed().strains(material_.assumed().strains(slopes));
  Dense changes(points(), kinematics_.unknowns());
  if (kinematics_.is_finite()) {
    const Dense strains = kinematics_.strains(displacements);
    changes = VolumeChange({strains, strains, slopes}, false).slopes();
  }
  Dense weights(points(), kinematics_.nodes());
  for (int q = 0; q < points(); ++q) {
    for (int k = 0; k < changes.columns(); ++k) {
      for (int i = 0; i < normal_stresses_; ++i)
        changes(q, k) += felt(6 * q + i, k) - (kinematics_.is_finite() ? slopes(6 * q + i, k) : 0);
    }
    for (int node = 0; node < weights.columns(); ++node)
      weights(q, node) = kinematics_.volumes()[q] * reference_->at_rule[q].values[node];
  }
  return transposed_times(changes, weights);
}

// The initial stress need not be of first order, as the extrapolation is. So it is taken out at the
// points and put back at the nodes, both times with the cell's mean deformation.
std::vector<Symmetric> Element::stresses(const Vector& displacements, const double* state,
                                         const Vector& rise, const std::vector<Symmetric>& initial,
                                         const Dense& thermal) const {
  const Dense strain = kinematics_.strains(displacements);
  const StackedStrains strains{strain, strain, Dense(strain.rows(), 0)};
  const ThermalStrains steady{thermal, thermal};
  CellTrial trial{displacements, displacements, {}, state};
  if (thermal.rows() > 0) trial.thermal = &steady;
  StackedStresses found = material_.respond(strains, trial, prestress_);
  Vector pushes = rise.empty() ? initial_pushes_ : rise;
  if (!rise.empty() && !initial_pushes_.empty()) add(pushes, 1, initial_pushes_);
  if (prestress_.rows() > 0 || !pushes.empty()) add_prestress(strains, false, pushes, 1, found);
  Dense at_start = prestress_;
  if (!initial_pushes_.empty()) add(at_start, -1, tension_stresses(at_points(initial_pushes_)));

  const Mat3 mean = initial.empty() ? Mat3{} : deformation(displacements);
  double thickness = 0;
  for (int q = 0; !initial.empty() && q < points(); ++q)
    thickness += found.thicknesses[q] / points();
  std::vector<Symmetric> result(kinematics_.nodes());
  for (int node = 0; node < count(initial); ++node)
    result[node] = pushed_forward(initial[node], mean, 1 / thickness);
  for (int q = 0; q < points(); ++q) {
    const double volume = kinematics_.volumes()[q];
    Symmetric stress = at_point(found.values, q);
    if (normal_stresses_ == 2) stress[2] = 0;
    if (kinematics_.is_finite())
      stress = pushed_forward(stress, kinematics_.deformation(q, displacements),
                              1 / found.thicknesses[q]);
    if (!initial.empty() && at_start.rows() > 0)
      add(stress, -1, pushed_forward(at_point(at_start, q), mean, 1 / thickness));
    for (int node = 0; node < count(result); ++node)
      add(result[node], reference_->to_nodes(node, q) / volume, stress);
  }
  return result;
}

std::vector<Symmetric> Element::strains(const Vector& displacements) const {
  Dense values = kinematics_.strains(displacements);
  if (kinematics_.is_finite())
    values = LogarithmicStrain(values, LogarithmicStrain::gauss()).values();
  if (!material_.law().needs_finite_kinematics())
    values = material_.assumed().strains(std::move(values));
  std::vector<Symmetric> result(kinematics_.nodes());
  for (int q = 0; q < points(); ++q) {
    Symmetric strain = at_point(values, q);
    for (int i = 3; i < 6; ++i) strain[i] /= 2;
    for (int node = 0; node < count(result); ++node)
      add(result[node], reference_->to_nodes(node, q), strain);
  }
  return result;
}

Mat3 Element::deformation(const Vector& displacements) const {
  Mat3 mean;
  for (int q = 0; q < points(); ++q)
    mean += 1.0 / points() * kinematics_.deformation(q, displacements);
  return mean;
}

double Element::yield_use(const Vector& displacements, const Dense& thermal) const {
  Dense strains = kinematics_.strains(displacements);
  add(strains, -1, thermal);
  return material_.yield_use(strains, prestress_);
}

Vector Element::weighted_strains(const Vector& displacements) const {
  Vector result = as_vector(kinematics_.strains(displacements));
  for (int i = 0; i < count(result); ++i)
    result[i] *= std::sqrt(material_.law().constants().young * kinematics_.volumes()[i / 6]);
  return result;
}

bool Element::is_inverted(const Vector& displacements) const {
  const bool is_plane = kinematics_.unknowns() == 2 * kinematics_.nodes();
  for (int q = 0; q < points(); ++q) {
    const Mat3 f = kinematics_.deformation(q, displacements);
    if (!(determinant(f) > 0) || (is_plane && f[2][2] <= 0)) return true;
  }
  return false;
}

double Element::greatest_gradient(const Vector& displacements) const {
  double most = 0;
  for (int q = 0; q < points(); ++q)
    most = std::max(most, norm(kinematics_.gradient(q, displacements)));
  return most;
}

}  // namespace stickslip
