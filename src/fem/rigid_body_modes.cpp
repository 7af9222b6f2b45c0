#include "stickslip/fem/rigid_body_modes.h"

#include <algorithm>
#include <map>
#include <set>

namespace stickslip {
namespace {

/// Of an equation or a periodic tie. Faces that map on each other only nearly must not stop a turn.
constexpr double relation_weight = 0.03;

/// A negative `scalar` stands for a motion of cells.
bool has_mass(const Solid& solid, int scalar) {
  if (scalar < 0) return true;
  if (scalar >= solid.bolt_scalar(0)) return false;
  const RigidInput& rigid = solid.input().rigids[scalar / 6];
  return (scalar % 6 < 3 ? rigid.mass : rigid.inertia[scalar % 3]) > 0;
}

}  // namespace

RigidBodyModes::RigidBodyModes(const Solid& solid, const ConstraintSet& constraints,
                               bool has_inertia)
    : solid_(solid), constraints_(constraints) {
  const Model& model = solid.model();
  for (const Body& body : model.bodies) length_ = std::max(length_, body.size);
  find_modes(has_inertia);
  choose_pins();

  std::vector<Entry> shapes;
  for (int m = 0; m < size(); ++m) {
    for (int node = 0; node < count(model.nodes); ++node)
      solid.add_at_node(shapes, node, m, displacement(modes_[m], node));
  }
  std::vector<Entry> means = shapes;
  for (int m = 0; m < size(); ++m) {
    for (int scalar = 0; scalar < solid.scalars(); ++scalar) {
      solid.add_at_scalar(shapes, scalar, m,
                          modes_[m][scalar_parameter(scalar)] / scalar_length(scalar));
      solid.add_at_scalar(means, scalar, m,
                          modes_[m][scalar_parameter(scalar)] * scalar_length(scalar));
    }
  }
  shapes_ = solid.tall(size(), shapes);
  means_ = solid.tall(size(), means);
}

double RigidBodyModes::scalar_length(int scalar) const {
  return scalar < solid_.bolt_scalar(0) && scalar % 6 >= 3 ? length_ : 1;
}

Vec3 RigidBodyModes::piece_displacement(int piece, int motion, const Vec3& position) const {
  const Body& about = solid_.model().bodies[solid_.model().piece_bodies[piece]];
  return has_motion(solid_.input().kind, motion)
             ? unit_motion(motion, (position - about.centre) / about.size)
             : Vec3{};
}

Vec3 RigidBodyModes::displacement(const Vector& mode, int node) const {
  const Node& about = solid_.model().nodes[node];
  Vec3 sum;
  if (constraints_.rigid_of(node) >= 0) return sum;
  for (int motion = 0; motion < 6; ++motion) {
    const double amplitude = mode[6 * about.piece + motion];
    if (amplitude != 0) sum += amplitude * piece_displacement(about.piece, motion, about.position);
  }
  return node < solid_.model().shared_nodes ? sum - constraints_.idle(node) * sum : sum;
}

// The modes are the null space of the sum of the squared violations of all constraints.
void RigidBodyModes::find_modes(bool has_inertia) {
  const Model& model = solid_.model();
  const int parameters = scalar_parameter(solid_.scalars());
  Dense violation(parameters, parameters);
  using Terms = std::vector<std::pair<int, Vec3>>;
  const auto add_square = [&](const Terms& terms) {
    for (const auto& [i, a] : terms) {
      for (const auto& [j, b] : terms) violation(i, j) += dot(a, b);
    }
  };
  for (int node = 0; node < model.shared_nodes; ++node) {
    const Node& about = model.nodes[node];
    const int rigid = constraints_.rigid_of(node);
    const Mat3 held = rigid >= 0 ? Mat3::identity() : constraints_.held(node);
    if (norm(held) == 0) continue;
    Terms terms;
    for (int motion = 0; motion < 6; ++motion) {
      terms.emplace_back(6 * about.piece + motion,
                         held * piece_displacement(about.piece, motion, about.position));
      const int scalar = Solid::rigid_scalar(rigid, motion);
      if (rigid < 0 || !constraints_.is_free(scalar)) continue;
      terms.emplace_back(
          scalar_parameter(scalar),
          -solid_.rigid_displacement(rigid, motion, about.position) / scalar_length(scalar));
    }
    add_square(terms);
  }
  for (int seam = 0; seam < count(model.seams.nodes); ++seam) {
    const Node& about = model.nodes[model.seams.nodes[seam]];
    const int piece = model.seams.pieces[seam];
    const int bolt = model.seams.bolts[seam];
    Terms terms;
    for (int motion = 0; motion < 6 && piece != about.piece; ++motion) {
      terms.emplace_back(6 * piece + motion, piece_displacement(piece, motion, about.position));
      terms.emplace_back(6 * about.piece + motion,
                         -piece_displacement(about.piece, motion, about.position));
    }
    if (bolt >= 0 && constraints_.is_free(solid_.bolt_scalar(bolt))) {
      terms.emplace_back(scalar_parameter(solid_.bolt_scalar(bolt)), solid_.bolt_axis(bolt));
    }
    add_square(terms);
  }
  for (const auto& [node, direction, sum] : constraints_.dependents().all()) {
    std::map<int, double> weights;
    const auto add = [&](int other, const Vec3& factors) {
      const Node& about = model.nodes[other];
      for (int motion = 0; motion < 6; ++motion)
        weights[6 * about.piece + motion] +=
            dot(factors, piece_displacement(about.piece, motion, about.position));
    };
    add(node, -direction);
    for (const auto& [other, factors] : sum.nodes) add(other, factors);
    Terms terms;
    for (const auto& [parameter, weight] : weights)
      terms.emplace_back(parameter, relation_weight * weight * direction);
    add_square(terms);
  }
  for (int i = 0; i < parameters; ++i) {
    const int scalar = i - scalar_parameter(0);
    const bool exists =
        scalar < 0 ? has_motion(solid_.input().kind, i % 6) : constraints_.is_free(scalar);
    if (!exists || (has_inertia && has_mass(solid_, scalar))) violation(i, i) += 1;
  }
  modes_ = null_space(violation, 1e-11);
}

// Gram-Schmidt with pivoting: each pin is the place that the modes not yet pinned move most.
void RigidBodyModes::choose_pins() {
  std::vector<Pin> places;
  for (int scalar = 0; scalar < solid_.scalars(); ++scalar) {
    Pin& place = places.emplace_back(Pin{-1, scalar, {}});
    for (const Vector& mode : modes_) place.motions.push_back(mode[scalar_parameter(scalar)]);
  }
  std::vector<int> nodes;
  for (const Body& body : solid_.model().bodies)
    nodes.insert(nodes.end(), body.anchors.begin(), body.anchors.end());
  // An anchor that is a dependent takes no pin, so the nodes that it follows stand in.
  const std::set<int> anchors(nodes.begin(), nodes.end());
  for (const Dependent& dependent : constraints_.dependents().all()) {
    if (anchors.count(dependent.node) == 0) continue;
    for (const auto& [node, weights] : dependent.sum.nodes) nodes.push_back(node);
  }
  for (const int node : nodes) {
    for (int d = 0; d < solid_.dimension(); ++d) {
      Pin& place = places.emplace_back(Pin{node, d, {}});
      for (const Vector& mode : modes_) place.motions.push_back(displacement(mode, node)[d]);
    }
  }
  std::vector<Vector> rest(places.size());
  Vector squares(places.size());
  for (int i = 0; i < count(places); ++i) {
    rest[i] = places[i].motions;
    squares[i] = dot(rest[i], rest[i]);
  }
  while (count(pins_) < size()) {
    int best = 0;
    for (int i = 1; i < count(rest); ++i) {
      if (squares[i] > 1.001 * squares[best]) best = i;
    }
    pins_.push_back(places[best]);
    const Vector taken = rest[best];
    const double square = squares[best];
    std::vector<int> moving;
    for (int mode = 0; mode < size(); ++mode) {
      if (taken[mode] != 0) moving.push_back(mode);
    }
    for (int i = 0; i < count(rest); ++i) {
      Vector& other = rest[i];
      if (std::all_of(moving.begin(), moving.end(), [&](int mode) { return other[mode] == 0; }))
        continue;
      add(other, -dot(other, taken) / square, taken);
      squares[i] = dot(other, other);
    }
  }
}

std::vector<Entry> RigidBodyModes::pins(const Vector& diagonal) const {
  double total = 0;
  for (int i = 0; i < solid_.dimension() * solid_.model().owned_nodes; ++i) total += diagonal[i];
  const double typical = solid_.comm().sum(total) / solid_.scalar_unknown(0);
  std::vector<Entry> entries;
  for (const Pin& pin : pins_) {
    const int unknown =
        pin.node < 0 ? solid_.scalar_unknown(pin.index) : solid_.unknown(pin.node, pin.index);
    if (pin.node < 0) {
      solid_.add_at_scalar(entries, pin.index, unknown,
                           typical * std::pow(scalar_length(pin.index), 2));
    } else if (solid_.model().owns(pin.node)) {
      entries.push_back({unknown, unknown, diagonal[unknown - solid_.first_unknown()]});
    }
  }
  return entries;
}

Vector RigidBodyModes::amplitudes(const LocalValues& displacements) const {
  Dense motions(size(), size());
  Vector result(size());
  for (int i = 0; i < size(); ++i) {
    const Pin& pin = pins_[i];
    result[i] = pin.node < 0 ? displacements.scalars[pin.index] * scalar_length(pin.index)
                             : displacements.nodes[pin.node][pin.index];
    for (int m = 0; m < size(); ++m) motions(i, m) = pin.motions[m];
  }
  solve_in_place(motions, result.data());
  return result;
}

std::vector<BodyMotion> RigidBodyModes::describe(const Vector& amplitudes) const {
  Vector sum(scalar_parameter(solid_.scalars()));
  for (int m = 0; m < size(); ++m) add(sum, amplitudes[m], modes_[m]);
  const auto three = [&](int first) { return Vec3{sum[first], sum[first + 1], sum[first + 2]}; };
  std::vector<BodyMotion> motions;
  motions.resize(solid_.model().bodies.size());
  for (int piece = 0; piece < count(solid_.model().piece_bodies); ++piece) {
    const int body = solid_.model().piece_bodies[piece];
    const Body& about = solid_.model().bodies[body];
    const BodyMotion motion{
        about.name, body, -1, three(6 * piece), three(6 * piece + 3) / about.size, about.size};
    if (motion.travel() >= motions[body].travel()) motions[body] = motion;  // its fastest piece
  }
  for (int rigid = 0; rigid < count(solid_.input().rigids); ++rigid) {
    const RigidInput& about = solid_.input().rigids[rigid];
    const int first = scalar_parameter(Solid::rigid_scalar(rigid, 0));
    const BodyMotion motion{about.name, -1, rigid, three(first), three(first + 3) / length_,
                            length_};
    // A grip goes by the name of its body, unless it turns without it, as a hinge can.
    const std::vector<int>& nodes = solid_.model().rigids[rigid].nodes;
    if (nodes.empty() ||
        motions[solid_.model().nodes[nodes.front()].body].travel() < 1e-6 * motion.travel())
      motions.push_back(motion);
  }
  return motions;
}

}  // namespace stickslip
