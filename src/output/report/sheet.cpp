#include "sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/dense.h"

namespace stickslip::report {
namespace {

/// The length of the mean of the normals. It is 0.64 for half a cylinder, and 0.5 for half a ball.
constexpr double least_flatness = 0.7;
/// The mean square of the normals along one line, for flat faces that look both ways, as in a
/// clamp.
constexpr double least_parallelism = 0.99;
/// An open face is left out of a flat sheet if it looks at the viewer by less than this cosine.
constexpr double edge_on = 0.1;

int largest_component(const Vec3& vector) {
  const auto by_size = [](double a, double b) { return std::abs(a) < std::abs(b); };
  const auto& entries = vector.entries;
  return static_cast<int>(std::max_element(entries.begin(), entries.end(), by_size) -
                          entries.begin());
}

Vec3 forwards(const Vec3& direction) {
  return direction[largest_component(direction)] < 0 ? -direction : direction;
}

std::string name_of(const Vec3& direction) {
  const int axis = largest_component(direction);
  if (direction[axis] > 1 - 1e-9) return {"xyz"[axis]};
  const auto rounded = [&](int d) { return std::round(100 * direction[d]) / 100 + 0.0; };
  return fmt::format("({:g}, {:g}, {:g})", rounded(0), rounded(1), rounded(2));
}

}  // namespace

std::vector<int> round_edge(const ShapeInfo& shape) {
  if (shape.dimension == 1) return shape.order == 2 ? std::vector{0, 2, 1} : std::vector{0, 1};
  std::vector<int> nodes;
  for (int corner = 0; corner < shape.corners; ++corner) {
    nodes.push_back(corner);
    if (shape.order == 2) nodes.push_back(shape.corners + corner);
  }
  return nodes;
}

Sheet::Sheet(const Model& model, const Interface& interface, const std::vector<bool>& closed)
    : model_(model), interface_(interface) {
  const bool shows_all = std::find(closed.begin(), closed.end(), true) == closed.end();
  std::vector<const ContactPoint*> shown;
  Vec3 normal;
  Dense spread(3, 3);
  double area = 0;
  for (int p = 0; p < count(interface.points); ++p) {
    if (!closed[p] && !shows_all) continue;
    const ContactPoint& point = *shown.emplace_back(&interface.points[p]);
    normal += point.area * point.frame[0];
    for (int k = 0; k < 9; ++k)
      spread(k / 3, k % 3) += point.area * point.frame[0][k / 3] * point.frame[0][k % 3];
    area += point.area;
  }
  const std::vector<EigenPair> principal = eigenpairs(spread);
  const auto direction = [&](int k) {
    return Vec3{principal[k].vector[0], principal[k].vector[1], principal[k].vector[2]};
  };
  const bool is_flat = norm(normal) >= least_flatness * area;
  const bool is_clamp = principal[2].value > least_parallelism * area;
  if (!is_flat && !is_clamp) unroll(shown, direction(0));
  if (!is_unrolled()) lay_flat(is_flat && area > 0 ? normalized(normal) : direction(2));

  for (int face = 0; face < interface.faces.size(); ++face) {
    const Span<int> vertices = interface.faces.nodes(face);
    const bool is_seen = std::any_of(vertices.begin(), vertices.end(), [&](int vertex) {
      const int p = interface.vertex_points[vertex];
      const Vec3& facing = interface.points[p].frame[0];
      return closed[p] || is_unrolled() || !is_flat || dot(facing, normal) > edge_on * norm(normal);
    });
    if (is_seen) add_outline(face);
  }
}

// Within 25 degrees of an axis it is seen along that, so that places can be read off.
void Sheet::lay_flat(const Vec3& normal) {
  const int up = largest_component(normal);
  const Vec3 out = std::abs(normal[up]) > 0.9 ? Vec3::axis(up) : normal;
  const Vec3 wish = Vec3::axis(up == 0 ? 1 : 0);
  const Vec3 first = normalized(wish - dot(wish, out) * out);
  axes_ = {{first, forwards(cross(out, first)), out}};
  labels_ = {name_of(axes_[0]), name_of(axes_[1])};
}

// The axis is the `direction` that the normals avoid, and the centre the point nearest to them all.
void Sheet::unroll(const std::vector<const ContactPoint*>& shown, const Vec3& direction) {
  Vec3 axis = model_.dimension == 2 ? Vec3::axis(2) : forwards(direction);
  if (axis[largest_component(axis)] > 0.999) axis = Vec3::axis(largest_component(axis));
  const Vec3 wish = Vec3::axis(largest_component(axis) == 0 ? 1 : 0);
  const Vec3 zero = normalized(wish - dot(wish, axis) * axis);
  axes_ = {{cross(axis, zero), axis, zero}};

  Mat3 matrix;
  Vec3 right_side;
  double area = 0;
  for (const ContactPoint* point : shown) {
    const Mat3 weight =
        point->area * ((1 + 1e-6) * Mat3::identity() - outer(point->frame[0], point->frame[0]));
    matrix += weight;
    right_side += weight * point->centre;
    area += point->area;
  }
  centre_ = inverse(matrix) * right_side;
  for (const ContactPoint* point : shown)
    radius_ += point->area / area * norm(cross(axis, point->centre - centre_));
  labels_ = {"arc", name_of(axis)};
  note_ =
      fmt::format("The surface is unrolled: arc runs about {}, from {} and at a radius of {:.4g}.",
                  name_of(axis), name_of(zero), radius_);
}

Spot Sheet::spot(const Vec3& position) const {
  const double second = dot(position, axes_[1]);
  if (!is_unrolled()) return {dot(position, axes_[0]), second};
  const Vec3 arm = axes_ * (position - centre_);
  return {radius_ * std::atan2(arm[0], arm[2]), second};
}

void Sheet::add_outline(int face) {
  Outline& outline = outlines_.emplace_back();
  for (const int k : round_edge(info(interface_.faces.shapes[face]))) {
    const int vertex = interface_.faces.nodes(face)[k];
    Spot at = spot(model_.nodes[interface_.vertex_nodes[vertex]].position);
    if (is_unrolled() && !outline.empty())
      at[0] = outline[0].at[0] + std::remainder(at[0] - outline[0].at[0], 2 * pi * radius_);
    outline.push_back({at, interface_.vertex_points[vertex]});
  }
}

Vec3 Sheet::tangent(int coordinate, int point, const Vec3& normal) const {
  const Vec3 first = cross(axes_[1], normal);
  if (coordinate == 1 || norm(first) < 1e-6) {
    const Vec3 along = axes_[coordinate] - dot(axes_[coordinate], normal) * normal;
    return norm(along) > 1e-6 ? normalized(along) : Vec3{};
  }
  // The sense is settled in the undeformed position, and turns with the normal from there.
  const ContactPoint& meshed = interface_.points[point];
  const Vec3 way = is_unrolled() ? cross(axes_[1], meshed.centre - centre_) : axes_[0];
  const Vec3 meshed_normal = (interface_.side == 0 ? 1 : -1) * meshed.frame[0];
  return (dot(cross(axes_[1], meshed_normal), way) < 0 ? -1 : 1) * normalized(first);
}

std::vector<Sheet::Trace> Sheet::cut(int coordinate, double level) const {
  const int other = 1 - coordinate;
  const auto by_place = [](const Sample& a, const Sample& b) { return a.at < b.at; };
  std::vector<Trace> pieces;
  for (const Outline& outline : outlines_) {
    Trace piece;
    for (int k = 0; k < count(outline); ++k) {
      const Corner& a = outline[k];
      const Corner& b = outline[(k + 1) % outline.size()];
      if (model_.dimension == 2) {
        piece.push_back({a.at[0], {a.point, a.point}, 0});
      } else if ((a.at[other] < level) != (b.at[other] < level)) {
        const double weight = (level - a.at[other]) / (b.at[other] - a.at[other]);
        piece.push_back({(1 - weight) * a.at[coordinate] + weight * b.at[coordinate],
                         {a.point, b.point},
                         weight});
      }
    }
    std::sort(piece.begin(), piece.end(), by_place);
    if (!piece.empty()) pieces.push_back(std::move(piece));
  }
  std::sort(pieces.begin(), pieces.end(),
            [&](const Trace& a, const Trace& b) { return by_place(a.front(), b.front()); });
  std::vector<Trace> traces;
  const double slack = pieces.empty() ? 0 : 1e-7 * (pieces.back().back().at - pieces[0][0].at);
  for (const Trace& piece : pieces) {
    const bool joins = !traces.empty() && std::abs(piece[0].at - traces.back().back().at) <= slack;
    if (!joins) traces.emplace_back();
    traces.back().insert(traces.back().end(), piece.begin() + (joins ? 1 : 0), piece.end());
  }
  return traces;
}

}  // namespace stickslip::report
