#include "stickslip/fem/face.h"

#include <algorithm>
#include <map>

namespace stickslip {
namespace {

/// A value and its derivatives by the two reference coordinates.
using Jet = Vec3;

Jet times(const Jet& a, const Jet& b) {
  return {a[0] * b[0], a[0] * b[1] + a[1] * b[0], a[0] * b[2] + a[2] * b[0]};
}

bool is_line(Shape shape) {
  return shape == Shape::line2 || shape == Shape::line3;
}

}  // namespace

PerFaceNode<Jet> face_functions(Shape shape, const Vec3& xi) {
  const Jet one{1, 0, 0};
  const Jet u{xi[0], 1, 0};
  const Jet v{xi[1], 0, 1};
  const auto corner = [&](const Jet& w) { return times(w, 2 * w - one); };
  const auto parabolas = [&](const Jet& w) {
    return std::array<Jet, 3>{corner(one - w), corner(w), 4 * times(w, one - w)};
  };
  const Jet rest = one - u - v;
  switch (shape) {
    case Shape::line2:
      return {one - u, u};
    case Shape::line3:
      return {parabolas(u)[0], parabolas(u)[1], parabolas(u)[2]};
    case Shape::tri3:
      return {rest, u, v};
    case Shape::tri6:
      return {corner(rest),       corner(u),       corner(v),
              4 * times(rest, u), 4 * times(u, v), 4 * times(v, rest)};
    case Shape::quad4:
      return {times(one - u, one - v), times(u, one - v), times(u, v), times(one - u, v)};
    default:
      break;
  }
  constexpr std::array<int, 9> along_u{0, 1, 1, 0, 2, 1, 2, 0, 2};
  constexpr std::array<int, 9> along_v{0, 0, 1, 1, 0, 2, 1, 2, 2};
  const std::array<Jet, 3> of_u = parabolas(u);
  const std::array<Jet, 3> of_v = parabolas(v);
  PerFaceNode<Jet> functions;
  for (int node = 0; node < 9; ++node)
    functions[node] = times(of_u[along_u[node]], of_v[along_v[node]]);
  if (shape == Shape::quad8) {
    for (int node = 0; node < 8; ++node) functions[node] += (node < 4 ? -0.25 : 0.5) * functions[8];
  }
  return functions;
}

Face::Face(const Model& model, const Elements& faces, int index)
    : shape(faces.shapes[index]), size(faces.nodes(index).size()) {
  for (int node = 0; node < size; ++node)
    positions[node] = model.nodes[faces.nodes(index)[node]].position;
}

Face::Sample Face::at(const Vec3& xi) const {
  const PerFaceNode<Jet> functions = face_functions(shape, xi);
  Sample sample;
  for (int node = 0; node < size; ++node) {
    const Vec3 offset = positions[node] - positions[0];
    sample.values[node] = functions[node][0];
    sample.position += functions[node][0] * offset;
    sample.tangents[0] += functions[node][1] * offset;
    sample.tangents[1] += functions[node][2] * offset;
  }
  sample.position += positions[0];
  if (is_line(shape)) sample.tangents[1] = Vec3::axis(2);
  return sample;
}

Vec3 Face::reference_centre() const {
  if (is_line(shape)) return {0.5, 0, 0};
  return info(shape).corners == 3 ? Vec3{1.0 / 3, 1.0 / 3, 0} : Vec3{0.5, 0.5, 0};
}

Vec3 Face::pierce(const Vec3& point, const Vec3& direction, Vec3 xi) const {
  for (int iteration = 0; iteration < 20; ++iteration) {
    const Sample sample = at(xi);
    const Vec3 miss = point - sample.position;
    const double volume = dot(sample.normal(), direction);
    const Vec3 step{dot(cross(miss, sample.tangents[1]), direction) / volume,
                    dot(cross(sample.tangents[0], miss), direction) / volume, 0};
    const double length = norm(step);
    if (!std::isfinite(length)) break;
    xi += (length > 1 ? 1 / length : 1.0) * step;
    if (length < 1e-8 || (size <= 3 && shape != Shape::line3 && length <= 1)) break;
  }
  return xi;
}

const std::vector<QuadraturePoint>& face_rule(Shape shape, int points) {
  if (is_line(shape)) return gauss_rule(points);
  static std::map<std::pair<bool, int>, std::vector<QuadraturePoint>> rules;
  const bool triangle = info(shape).corners == 3;
  std::vector<QuadraturePoint>& rule = rules[{triangle, points}];
  if (!rule.empty()) return rule;
  for (const QuadraturePoint& u : gauss_rule(points)) {
    const double width = triangle ? 1 - u.position[0] : 1;
    for (const QuadraturePoint& v : gauss_rule(points)) {
      rule.push_back({{u.position[0], width * v.position[0], 0}, width * u.weight * v.weight});
    }
  }
  return rule;
}

double roughness_of(const Face& face, const PerFaceNode<Vec3>& normals) {
  const Vec3 central = normalized(face.at(face.reference_centre()).normal());
  double angle = 0;
  for (int node = 0; node < face.size; ++node)
    angle = std::max(angle, norm(normals[node] - central));
  return angle;
}

int place_in(const Region& region, int node) {
  const auto found = std::lower_bound(region.nodes.begin(), region.nodes.end(), node);
  return found != region.nodes.end() && *found == node
             ? static_cast<int>(found - region.nodes.begin())
             : -1;
}

Vector node_shares(const Model& model, const Region& region, const Section& section) {
  return node_shares(model, region, section, [](const Vec3&) { return 1; });
}

Vector node_shares(const Model& model, const Region& region, const Section& section,
                   const std::function<double(const Vec3&)>& field) {
  const bool discrete = region.dimension == 0 || region.dimension == model.dimension;
  const bool lines = region.dimension < model.dimension - 1;
  const Elements& elements = lines ? region.lines : region.faces;
  Vector shares(region.nodes.size());
  double total = 0;
  for (int f = 0; !discrete && f < elements.size(); ++f) {
    const Face face(model, elements, f);
    for (const auto& [xi, weight] : face_rule(face.shape)) {
      const Face::Sample sample = face.at(xi);
      const double measure = weight * norm(lines ? sample.tangents[0] : sample.normal()) *
                             section.depth(sample.position);
      const double amount = measure * field(sample.position);
      total += measure;
      for (int node = 0; node < face.size; ++node)
        shares[place_in(region, elements.nodes(f)[node])] += amount * sample.values[node];
    }
  }
  if (total > 0) return shares;  // else it is discrete, or all on the axis
  for (int i = 0; i < count(shares); ++i) shares[i] = field(model.nodes[region.nodes[i]].position);
  return shares;
}

Vec3 centroid(const Model& model, const Region& region, const Section& section) {
  const Vec3 base = model.nodes[region.nodes.front()].position;
  Vec3 moment;
  double total = 0;
  if (region.dimension == model.dimension) {  // as cones from the base to each piece of skin
    for (int f = 0; f < region.faces.size(); ++f) {
      const Face face(model, region.faces, f);
      for (const auto& [xi, weight] : face_rule(face.shape)) {
        const Face::Sample sample = face.at(xi);
        const double cone = weight * dot(sample.position - base, sample.normal());
        moment += cone * model.dimension / (model.dimension + 1) * (sample.position - base);
        total += cone;
      }
    }
  } else {
    const Vector shares = node_shares(model, region, section);
    for (int i = 0; i < count(shares); ++i) {
      moment += shares[i] * (model.nodes[region.nodes[i]].position - base);
      total += shares[i];
    }
  }
  return base + moment / total;
}

}  // namespace stickslip
