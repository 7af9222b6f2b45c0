#include "stickslip/solid/section_forces.h"

#include "stickslip/fem/configuration.h"
#include "stickslip/fem/face.h"
#include "stickslip/solid/element.h"

namespace stickslip {
namespace {

/// As for probes: beyond so many bolts, a solve of the bulk is cheaper than their functionals.
constexpr int most_bolt_functionals = 24;

/// The centroid of the section as seen along the axis, in the plane of `at` if there is one.
Vec3 centre_of(const Model& model, const Region& section, const BoltInput& bolt) {
  Vec3 sum;
  double area = 0;
  for (int f = 0; f < section.faces.size(); ++f) {
    const Face face(model, section.faces, f);
    for (const auto& [xi, weight] : face_rule(face.shape)) {
      const Face::Sample sample = face.at(xi);
      const double seen = weight * dot(sample.normal(), bolt.axis);
      sum += seen * sample.position;
      area += seen;
    }
  }
  const Vec3 centroid = sum / area;
  return centroid + dot(bolt.at.value_or(centroid) - centroid, bolt.axis) * bolt.axis;
}

}  // namespace

SectionForces::SectionForces(const Solid& solid) : solid_(solid) {
  const Model& model = solid.model();
  std::vector<int> first_points{0};
  for (int cell = 0; !model.bolts.empty() && cell < model.owned_cells; ++cell)
    first_points.push_back(first_points.back() +
                           count(reference_element(model.cells.shapes[cell]).rule));
  for (int bolt = 0; bolt < count(model.bolts); ++bolt) {
    centres_.push_back(centre_of(model, model.bolts[bolt], solid.input().bolts[bolt]));
    for (const int cell : model.bolt_cells[bolt]) {
      // Round an axis, all that is not along it cancels.
      if (cell < model.owned_cells && !solid.section().axisymmetric())
        shares_.push_back({bolt, cell, first_points[cell]});
    }
  }
}

// These are the cell's nodal forces, so the sum balances the loads however coarse the mesh is.
void SectionForces::add_resultant(const Share& share, const Cell& cell, const Vec3& centre,
                                  const std::vector<Symmetric>& stresses, double* readings) const {
  const Span<int> nodes = solid_.model().cells.nodes(share.cell);
  const ReferenceElement& reference = reference_element(cell.shape);
  for (int q = 0; q < count(reference.rule); ++q) {
    const ShapeValues& at = reference.at_rule[q];
    const Mat3 jacobian = cell.jacobian(at);
    Mat3 stress;
    for (int i = 0; i < nodes.size(); ++i) stress += at.values[i] * as_matrix(stresses[i]);
    const Mat3 by_gradient = reference.rule[q].weight * determinant(jacobian) *
                             solid_.section().depth(cell.position(at)) * stress * inverse(jacobian);
    for (int i = 0; i < nodes.size(); ++i) {
      if (place_in(solid_.model().bolts[share.bolt], nodes[i]) < 0) continue;
      const Vec3 force = by_gradient * at.gradients[i];
      const Vec3 moment = cross(cell.positions[i] - centre, force);
      for (int d = 0; d < 3; ++d) {
        readings[d] += force[d];
        readings[3 + d] += moment[d];
      }
    }
  }
}

int SectionForces::functionals() const {
  return count(centres_) <= most_bolt_functionals ? section_readings * count(centres_) : 0;
}

std::vector<Entry> SectionForces::columns() const {
  if (functionals() == 0) return {};
  const int dimension = solid_.dimension();
  std::vector<Entry> entries;
  for (const Share& share : shares_) {
    const Span<int> nodes = solid_.model().cells.nodes(share.cell);
    const Cell cell = solid_.cell(share.cell);
    const Element element = elastic_element_of(solid_, share.cell);
    const auto add_row = [&](int unknown, const Vector& displacements) {
      std::array<double, section_readings> row{};
      add_resultant(share, cell, centres_[share.bolt], element.stresses(displacements), row.data());
      for (int r = 0; r < section_readings; ++r)
        entries.push_back({unknown, section_readings * share.bolt + r, row[r]});
    };
    for (int k = 0; k < dimension * nodes.size(); ++k) {
      Vector unit(dimension * nodes.size());
      unit[k] = 1;
      add_row(solid_.unknown(nodes[k / dimension], k % dimension), unit);
    }
    for (const auto& [scalar, offset] : solid_.bolt_offsets(share.cell))
      add_row(solid_.scalar_unknown(scalar), offset);
  }
  return entries;
}

Vector SectionForces::offsets(const ConditionSource& conditions) const {
  Vector values(section_readings * centres_.size());
  if (!conditions && !solid_.input().has_initial_stress()) return values;
  for (const Share& share : shares_) {
    const Cell cell = solid_.cell(share.cell);
    add_resultant(
        share, cell, centres_[share.bolt],
        total_stresses(solid_, share.cell, Vector(solid_.dimension() * cell.positions.size()),
                       conditions ? conditions(share.cell) : CellConditions{}, nullptr),
        &values[section_readings * share.bolt]);
  }
  solid_.comm().sum(values);
  return values;
}

Vector SectionForces::readings(const LocalValues& displacements, const History& material,
                               const ConditionSource& conditions) const {
  const int dimension = solid_.dimension();
  const bool moves = solid_.input().finite;
  std::vector<Vec3> centres = centres_;
  for (int bolt = 0; moves && bolt < count(centres); ++bolt) {
    const std::vector<int>& nodes = solid_.model().bolts[bolt].nodes;
    const Mat3 turn = mean_rotation(solid_.model(), solid_.model().bolts[bolt], displacements);
    centres[bolt] = {};
    for (const int node : nodes) {
      const Vec3& meshed = solid_.model().nodes[node].position;
      centres[bolt] +=
          (meshed + displacements.nodes[node] + turn * (centres_[bolt] - meshed)) / count(nodes);
    }
  }
  Vector values(section_readings * centres.size());
  for (const Share& share : shares_) {
    const Vector motions = solid_.cell_displacements(share.cell, displacements);
    Cell cell = solid_.cell(share.cell);
    for (int k = 0; moves && k < count(motions); ++k)
      cell.positions[k / dimension][k % dimension] += motions[k];
    add_resultant(share, cell, centres[share.bolt],
                  total_stresses(solid_, share.cell, motions,
                                 conditions ? conditions(share.cell) : CellConditions{},
                                 material.at(share.first_point)),
                  &values[section_readings * share.bolt]);
  }
  solid_.comm().sum(values);
  return values;
}

}  // namespace stickslip
