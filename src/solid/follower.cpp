#include "stickslip/solid/follower.h"

#include "stickslip/core/rotation.h"
#include "stickslip/fem/face.h"

namespace stickslip {

Vector pressure_samples(const Solid& solid, int load, const Field& field, const Clock& clock) {
  const Elements& faces = solid.model().loads[load].faces;
  Vector pressures;
  for (int f = 0; f < faces.size(); ++f) {
    const Face face(solid.model(), faces, f);
    for (const QuadraturePoint& point : face_rule(face.shape))
      pressures.push_back(field(face.at(point.position).position, clock));
  }
  return pressures;
}

void add_follower_terms(const Solid& solid, const Elements& faces, const Vector& pressures,
                        const std::vector<Vec3>& displacements, Vector& forces, double factor,
                        std::vector<Entry>* stiffness) {
  const int dimension = solid.dimension();
  for (int f = 0, first = 0; f < faces.size() && !pressures.empty(); ++f) {
    const std::vector<QuadraturePoint>& rule = face_rule(faces.shapes[f]);
    const double* pressure = &pressures[first];
    first += count(rule);
    if (f % solid.comm().size() != solid.comm().rank()) continue;
    const Span<int> nodes = faces.nodes(f);
    Face face(solid.model(), faces, f);
    for (int a = 0; a < face.size; ++a) face.positions[a] += displacements[nodes[a]];

    PerFaceNode<PerFaceNode<Mat3>> blocks{};
    for (const auto& [xi, weight] : rule) {
      const Face::Sample sample = face.at(xi);
      const PerFaceNode<Vec3> functions = face_functions(face.shape, xi);
      const double push = -weight * *pressure++;
      const double depth = solid.section().depth(sample.position);
      for (int b = 0; b < face.size; ++b) {
        const auto [value, along, across] = functions[b].entries;
        Mat3 slope = depth * crossing(across * sample.tangents[0] - along * sample.tangents[1]);
        if (solid.section().axisymmetric())
          slope += 2 * pi * value * outer(sample.normal(), Vec3::axis(0));
        for (int a = 0; a < face.size; ++a) blocks[a][b] += push * sample.values[a] * slope;
        for (int d = 0; d < dimension; ++d)
          forces[dimension * nodes[b] + d] += push * value * depth * sample.normal()[d];
      }
    }
    for (int i = 0; stiffness != nullptr && i < dimension * face.size; ++i) {
      for (int k = 0; k < dimension * face.size; ++k) {
        stiffness->push_back(
            {solid.unknown(nodes[i / dimension], i % dimension),
             solid.unknown(nodes[k / dimension], k % dimension),
             factor * blocks[i / dimension][k / dimension][i % dimension][k % dimension]});
      }
    }
  }
}

}  // namespace stickslip
