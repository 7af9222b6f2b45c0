#include "stickslip/solid/second_order.h"

#include "stickslip/fem/reference.h"
#include "stickslip/materials/material.h"
#include "stickslip/solid/bulk.h"
#include "stickslip/solid/initial_stress.h"

namespace stickslip {
namespace {

/// Above this ratio the cells relieve their dilatation.
constexpr double locking_poisson = 0.35;

/// The places of a body's integrals.
enum Sum { volume, mass, rotations, strains, energy, hot_strains, spins, body_sums = spins + 3 };

/// The gradients of a cell's functions at a point. In 2D their last entry is the hoop strain.
struct Sample {
  double volume = 0;
  Vec3 position;
  std::vector<Vec3> gradients;
  Mat3 stress_free;
};

/// A first-order cell gets one sample, their mean. What varies within it would only show locking.
std::vector<Sample> samples_of(const Cell& cell, const Section& section, const Dense& stress_free) {
  const ReferenceElement& reference = reference_element(cell.shape);
  std::vector<Sample> samples(info(cell.shape).order == 1 ? 1 : reference.rule.size());
  for (int q = 0; q < count(reference.rule); ++q) {
    const ShapeValues& at = reference.at_rule[q];
    const Mat3 jacobian = cell.jacobian(at);
    const Mat3 to_space = inverse(jacobian);
    const Vec3 position = cell.position(at);
    const double share = reference.rule[q].weight * determinant(jacobian) * section.depth(position);
    Sample& sample = samples[q % samples.size()];
    sample.volume += share;
    sample.position += share * position;
    if (stress_free.rows() > 0) {
      Symmetric strain = at_point(stress_free, q);
      for (int i = 3; i < 6; ++i) strain[i] /= 2;
      sample.stress_free += share * as_matrix(strain);
    }
    sample.gradients.resize(cell.positions.size());
    for (int node = 0; node < count(cell.positions); ++node) {
      Vec3 gradient = to_space * at.gradients[node];
      if (section.axisymmetric()) gradient[2] = at.values[node] / position[0];
      sample.gradients[node] += share * gradient;
    }
  }
  for (Sample& sample : samples) {
    sample.position = sample.position / sample.volume;
    sample.stress_free = (1 / sample.volume) * sample.stress_free;
    for (Vec3& gradient : sample.gradients) gradient = gradient / sample.volume;
  }
  return samples;
}

Mat3 gradient_at(const Sample& sample, int dimension, const Vector& values) {
  Mat3 sum;
  for (int node = 0; node < count(sample.gradients); ++node) {
    const Vec3& slope = sample.gradients[node];
    for (int i = 0; i < dimension; ++i) {
      for (int k = 0; k < dimension; ++k)
        sum[i][k] += (values[dimension * node + i] - values[i]) * slope[k];
    }
    if (dimension == 2) sum[2][2] += values[2 * node] * slope[2];
  }
  return sum;
}

Mat3 symmetric_part(const Mat3& tensor) {
  return 0.5 * (tensor + transpose(tensor));
}

double contracted(const Mat3& a, const Mat3& b) {
  return dot(a[0], b[0]) + dot(a[1], b[1]) + dot(a[2], b[2]);
}

Mat3 stress_of(const Elasticity& moduli, const Mat3& e) {
  const Symmetric strain{e[0][0], e[1][1], e[2][2], 2 * e[0][1], 2 * e[1][2], 2 * e[0][2]};
  Symmetric stress{};
  for (int i = 0; i < 6; ++i) {
    for (int k = 0; k < 6; ++k) stress[i] += moduli[i][k] * strain[k];
  }
  return as_matrix(stress);
}

/// Gives the strains the mean of their dilatations, as the cells do against locking.
void level_dilatations(const std::vector<Sample>& samples, std::vector<Mat3>& values) {
  const auto trace = [](const Mat3& e) { return e[0][0] + e[1][1] + e[2][2]; };
  double swelling = 0;
  double whole = 0;
  for (int q = 0; q < count(samples); ++q) {
    swelling += samples[q].volume * trace(values[q]);
    whole += samples[q].volume;
  }
  for (Mat3& strain : values) strain += (swelling / whole - trace(strain)) / 3 * Mat3::identity();
}

/// The part of a further strain that a material would store, were it to flow as it has so far.
double secant_share(const Material& law, const Mat3& stress, const Mat3& free_strain) {
  const auto distortion = [](const Mat3& e) {
    return norm(e - (e[0][0] + e[1][1] + e[2][2]) / 3 * Mat3::identity());
  };
  if (!law.is_plastic() || distortion(free_strain) == 0) return 1;
  const double use = law.yield_use(
      {stress[0][0], stress[1][1], stress[2][2], stress[0][1], stress[1][2], stress[0][2]}, 0);
  if (use == 0) return 1;
  const double at_yield =
      distortion(stress) / (2 * law.constants().shear_modulus() * std::min(use, 1.0));
  return at_yield / (at_yield + distortion(free_strain));
}

/// Returns the cell's forces.
Vector add_cell(const Solid& solid, int cell, const Vector& displacement, const Vector& correction,
                const Dense& stress_free, double* sums, double& second_energy) {
  const int dimension = solid.dimension();
  const ModelKind kind = solid.input().kind;
  const Cell geometry = solid.cell(cell);
  const Material& law = *solid.material(cell).law;
  const auto local = law.at(geometry.position(reference_element(geometry.shape).at_centre));
  const Elasticity& moduli = (local ? *local : law).moduli(kind);
  const std::vector<Sample> samples = samples_of(geometry, solid.section(), stress_free);
  std::vector<Mat3> gradients;
  std::vector<Mat3> first;
  std::vector<Mat3> second;
  for (const Sample& sample : samples) {
    const Mat3& h = gradients.emplace_back(gradient_at(sample, dimension, displacement));
    const Mat3& strain = first.emplace_back(symmetric_part(h));
    second.push_back(0.5 * (transpose(h) * h - strain * strain) +
                     symmetric_part(gradient_at(sample, dimension, correction)));
  }
  if ((solid.material(cell).poisson > locking_poisson || law.is_plastic()) &&
      kind != ModelKind::plane_stress) {
    level_dilatations(samples, first);
    level_dilatations(samples, second);
  }

  Vector forces(displacement.size());
  for (int q = 0; q < count(samples); ++q) {
    const auto& [share, position, slopes, free_strain] = samples[q];
    const Mat3 elastic = first[q] - free_strain;
    const Mat3 stress = stress_of(moduli, elastic);
    const Mat3 initial = as_matrix(
        initial_stress(solid.input(), solid.model().cell_settings[cell].initials, position));
    second[q] = secant_share(law, stress + initial, free_strain) * second[q];
    const Mat3 of_second = stress_of(moduli, second[q]);
    const Mat3 nominal =
        share * (of_second + gradients[q] * (stress + initial) - symmetric_part(first[q] * stress));
    for (int node = 0; node < count(slopes); ++node) {
      for (int i = 0; i < dimension; ++i) {
        for (int k = 0; k < dimension; ++k)
          forces[dimension * node + i] += nominal[i][k] * slopes[node][k];
      }
      if (dimension == 2) forces[2 * node] += nominal[2][2] * slopes[node][2];
    }
    const double square = contracted(first[q], first[q]);
    const double density = contracted(stress, elastic) / 2;
    const Mat3 spin = gradients[q] - symmetric_part(gradients[q]);
    sums[volume] += share;
    sums[mass] += share * solid.material(cell).density.value_or(0);
    for (int d = 0; d < 3; ++d) sums[spins + d] += share * spin[(d + 2) % 3][(d + 1) % 3];
    sums[rotations] += share * contracted(spin, spin) / 2;
    sums[strains] += share * (contracted(elastic, elastic) +
                              contracted(initial, initial) / std::pow(law.constants().young, 2));
    sums[energy] += share * density;
    sums[hot_strains] += share * density * square;
    second_energy += share * contracted(of_second, second[q]) / 2;
  }
  return forces;
}

}  // namespace

SecondOrderTerms second_order_terms(const Solid& solid, const LocalValues& displacement,
                                    const LocalValues& correction,
                                    const StressFreeStrains& stress_free) {
  const Model& model = solid.model();
  Vector forces(solid.local_unknowns());
  Vector sums(body_sums * model.bodies.size() + 1);
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    const Vector of_cell = add_cell(solid, cell, solid.cell_displacements(cell, displacement),
                                    solid.cell_displacements(cell, correction),
                                    stress_free ? stress_free(cell) : Dense(),
                                    &sums[body_sums * body_of(model, cell)], sums.back());
    solid.add_cell_forces(cell, of_cell, {}, forces);
  }
  solid.comm().sum(sums);
  SecondOrderTerms terms{solid.summed(forces), sums.back(), {}};
  for (int body = 0; body < count(model.bodies); ++body) {
    const double* sum = &sums[body_sums * body];
    terms.bodies.push_back(
        {sum[mass], Vec3{sum[spins], sum[spins + 1], sum[spins + 2]} / sum[volume],
         std::sqrt(sum[rotations] / sum[volume]), std::sqrt(sum[strains] / sum[volume]),
         sum[energy] > 0 ? std::sqrt(sum[hot_strains] / sum[energy]) : 0});
  }
  return terms;
}

}  // namespace stickslip
