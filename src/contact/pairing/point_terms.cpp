// A point's jump and frame depend on its nodes only through a few sums. They are differentiated by
// those automatically, and the sums' own derivatives come with the integrals.

#include "stickslip/contact/pairing/point_terms.h"

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/pairing/restraint.h"
#include "stickslip/core/rotation.h"

namespace stickslip {
namespace {

// The places of the sums. Against a shape, its own motion takes the place of the two normals.
enum Sum {
  area = 0,
  separation = 1,
  old_separation = 4,
  edge = 7,
  normal = 10,
  old_normal = 13,
  shape_shift = normal,
  shape_spin = old_normal,
  own_gap = 16,  ///< that to a shape, or the relief
  inward = 17,
  sum_count = 20
};
using Scalar = Dual<sum_count>;
using Triple = DualVector<sum_count>;
using Sums = std::array<Graded, sum_count>;
using Frame = std::array<Triple, 3>;

/// Below this part of its area a point gives way, so that its force ends with its cover.
constexpr double least_cover = 0.05;

Scalar scalar_of(const Sums& sums, int place) {
  return Scalar::variable(sums[place].value, place);
}

Triple triple_of(const Sums& sums, int first) {
  return {scalar_of(sums, first), scalar_of(sums, first + 1), scalar_of(sums, first + 2)};
}

Vector slopes_of(const Scalar& scalar, const Sums& sums, int places) {
  Vector slopes(3 * static_cast<std::size_t>(places));
  for (int s = 0; s < sum_count; ++s) {
    if (scalar.slopes[s] != 0) add(slopes, scalar.slopes[s], sums[s].slopes);
  }
  return slopes;
}

Vec3 at_place(const Vector& slopes, int place) {
  if (3 * place >= count(slopes)) return {};
  return {slopes[3 * place], slopes[3 * place + 1], slopes[3 * place + 2]};
}

Frame frame_of(const Triple& pushing, const Triple& along, const Mat3& prescribed) {
  const Triple unit = normalized(pushing - prescribed * pushing);
  Triple tangent = along - dot(along, unit) * unit;
  // Only a corner that points away from the other side can have its chord along the normal.
  if (norm(tangent.value()) < 1e-9 * norm(along.value()))
    tangent = cross(unit, Triple(Vec3::axis(std::abs(unit.value()[2]) < 0.9 ? 2 : 0)));
  tangent = normalized(tangent);
  return {unit, tangent, cross(unit, tangent)};
}

/// A node's part in the point's separation and force.
struct Link {
  int place;
  const Graded* weight;
  Mat3 block;  ///< with the sign of its side
  int side;    ///< 1 for the mortar one
};

struct Geometry {
  Frame frame;
  Triple jump;
  Triple lever;  ///< from the reference point of the rigid that moves a shape
};

Geometry between_meshes(const Sums& sums, const Vec3& old_edge, const Mat3& prescribed) {
  const Frame now = frame_of(triple_of(sums, normal), triple_of(sums, edge), prescribed);
  const Frame before = frame_of(triple_of(sums, old_normal), old_edge, prescribed);
  Triple jump;
  for (int i = 0; i < 3; ++i) {
    jump[i] = dot(now[i], triple_of(sums, separation));
    if (i > 0) jump[i] += -dot(before[i], triple_of(sums, old_separation));
  }
  jump[0] += scalar_of(sums, own_gap);
  return {now, 1 / scalar_of(sums, area) * jump, {}};
}

Geometry against_shape(const PairingTrial& moment, int rigid, int node, const Sums& sums,
                       const Mat3& prescribed) {
  const Case& input = moment.solid.input();
  const Placement& now = moment.now;
  const Placement& before = moment.before;
  const int carrier = input.carrier(rigid);
  const Triple spin = triple_of(sums, shape_spin);
  const auto spun = [&](const Triple& arm) { return arm + cross(spin, arm); };
  const Scalar per_area = 1 / scalar_of(sums, area);
  const Triple lever = per_area * triple_of(sums, separation) - triple_of(sums, shape_shift) +
                       (now.nodes[node] - now.centres[carrier]);
  const Triple old_lever =
      per_area * triple_of(sums, old_separation) + (before.nodes[node] - before.centres[carrier]);
  const Triple pushing =
      way_from(input.rigids[rigid], spun(now.rotations[rigid] * input.rigids[rigid].direction),
               lever - spun(now.centres[rigid] - now.centres[carrier]));
  const Frame frame = frame_of(pushing, triple_of(sums, edge), prescribed);
  const Triple slip =
      lever - spun(now.rotations[rigid] * transpose(before.rotations[rigid]) * old_lever);
  return {frame,
          {per_area * scalar_of(sums, own_gap), dot(frame[1], slip), dot(frame[2], slip)},
          lever};
}

/// The Leans, in global axes. A mesh is seen along the non-mortar normal, and a shape along its
/// own.
std::array<Triple, 2> leans_of(const Sums& sums, const Triple& unit, const Mat3& prescribed,
                               bool meets_shape) {
  const Triple sum = triple_of(sums, inward);
  const Triple own = normalized(sum - prescribed * sum);
  const Scalar cosine = dot(own, unit);
  if (!(cosine.value > least_wedge_cosine)) return {};
  return {own - unit, ((meets_shape ? cosine : 1 / cosine) - 1) * unit};
}

/// The shape's translation and rotation are the two places after the nodes.
void add_shape_sums(const PairingTrial& moment, int rigid, const Moments& moments, Sums& sums) {
  const int carrier = moment.solid.input().carrier(rigid);
  const int shift = count(moments.nodes);
  const Mat3& spins = moment.now.spins[carrier];
  for (int d = 0; d < 3; ++d) {
    sums[shape_shift + d].add_slope(shift, Vec3::axis(d));
    sums[shape_spin + d].add_slope(shift + 1, spins[d]);
  }
  Graded& gap = sums[own_gap];
  for (int i = 0; i < shift; ++i) {
    const Vec3& position = moment.now.nodes[moments.nodes[i]];
    const Distance distance =
        distance_from_shape(moment.solid.input(), moment.now, rigid, position);
    const Vec3 slope = moments.nonmortar[i].value * distance.normal;
    gap.add(distance.gap, moments.nonmortar[i]);
    gap.add_slope(i, slope);
    gap.add_slope(shift, -slope);
    gap.add_slope(shift + 1, cross(slope, position - moment.now.centres[carrier]) * spins);
  }
}

Sums sums_of(const PairingTrial& moment, const Moments& moments, const std::vector<Link>& links,
             int node) {
  Sums sums;
  sums[area] = moments.area;
  sums[own_gap] = moments.relief;
  for (const auto& [place, weight, block, side] : links) {
    const int other = moments.nodes[place];
    const Vec3 now = block * (moment.now.nodes[other] - moment.now.nodes[node]);
    const Vec3 before = block * (moment.before.nodes[other] - moment.before.nodes[node]);
    for (int d = 0; d < 3; ++d) {
      sums[separation + d].add(now[d], *weight);
      sums[separation + d].add_slope(place, weight->value * block[d]);
      sums[old_separation + d].add(before[d], *weight);
    }
  }
  for (int d = 0; d < 3; ++d) {
    sums[normal + d] = moments.normal[d];
    sums[old_normal + d] = moments.old_normal[d];
    sums[inward + d] = moments.inward[d];
  }
  return sums;
}

}  // namespace

ContactKinematics PointTerms::add(int point_index, const ContactPoint& point,
                                  const std::array<int, 2>& chord, Moments moments) {
  const Solid& solid = moment_.solid;
  const int carrier = solid.input().carrier(shape_);
  const std::array<int, 2> ends{moments.place(chord[0]), moments.place(chord[1])};
  ContactPoint paired;
  paired.nonmortar = shares_of(moments, moments.nonmortar);
  paired.mortar = shares_of(moments, moments.mortar);
  paired.node = point.is_corner() ? heaviest(paired.nonmortar) : point.node;
  for (const auto& [node, weight] : paired.nonmortar)
    paired.centre += weight * moment_.now.nodes[node];
  const Restraint restraint(solid, moment_.constraints, paired, carrier);

  std::vector<Link> links;
  std::vector<int> blocks = moments.nodes;  // by place
  for (int i = 0; i < count(moments.nodes); ++i) {
    const int node = moments.nodes[i];

    if (moments.nonmortar[i].value != 0 || !moments.nonmortar[i].slopes.empty())
      links.push_back({i, &moments.nonmortar[i], restraint.block(paired.nonmortar, node), 0});
    if (moments.mortar[i].value != 0)
      links.push_back({i, &moments.mortar[i], -1 * restraint.block(paired.mortar, node), 1});
  }
  Sums sums = sums_of(moment_, moments, links, paired.node);
  for (int d = 0; d < 3; ++d) {
    sums[edge + d].value = moment_.now.nodes[chord[1]][d] - moment_.now.nodes[chord[0]][d];
    sums[edge + d].add_slope(ends[0], -Vec3::axis(d));
    sums[edge + d].add_slope(ends[1], Vec3::axis(d));
  }
  const Vec3 facing =
      shape_ >= 0 ? distance_from_shape(solid.input(), moment_.now, shape_, paired.centre).normal
                  : normalized(triple_of(sums, normal).value());
  if (!restraint.leaves_free(facing)) return {};
  // A symmetry plane hides half of what lies opposite, which tilts the normal out of that plane.
  const Mat3 hidden = norm(restraint.prescribed() * facing) < 0.5 ? restraint.prescribed() : Mat3{};
  if (shape_ >= 0) {
    add_shape_sums(moment_, shape_, moments, sums);
    blocks.insert(blocks.end(), {terms_.translation(carrier), terms_.rotation(carrier)});
  }
  auto [frame, jump, lever] =
      shape_ >= 0
          ? against_shape(moment_, shape_, paired.node, sums, hidden)
          : between_meshes(sums, moment_.before.nodes[chord[1]] - moment_.before.nodes[chord[0]],
                           hidden);

  const Vec3& traction = moment_.tractions[point_index];
  const Scalar lack = 1 - scalar_of(sums, area) / (least_cover * point.area);
  const Scalar compliance = lack.value > 0 ? lack * lack / point.stiffness : 0;
  jump[0] += traction[0] * (compliance - compliance.value);
  ContactKinematics kinematics{{{frame[0].value(), frame[1].value(), frame[2].value()}},
                               paired.centre,
                               moments.area.value,
                               jump.value(),
                               compliance.value,
                               {}};
  kinematics.relief = moments.relief.value;
  kinematics.regularisation = prescribed_regularisation * kinematics.frame *
                                  restraint.prescribed() * transpose(kinematics.frame) +
                              redundant_regularisation * Mat3::identity();

  const double fluid = point.is_corner() ? 0 : moment_.fluid_pressure(point_index);
  const std::array<Triple, 2> leans =
      fluid != 0 ? leans_of(sums, frame[0], hidden, shape_ >= 0) : std::array<Triple, 2>{};

  const int places = count(blocks);
  for (const auto& [place, weight, block, side] : links) {
    terms_.add_force(point_index, blocks[place], weight->value * kinematics.frame * block);
    if (fluid != 0)
      terms_.add_wedge_force(point_index, blocks[place],
                             weight->value * (block * leans[side].value()));
  }
  if (shape_ >= 0) {
    const Vec3 on_shape = -kinematics.area * leans[1].value();
    terms_.add_wedge_force(point_index, blocks[places - 2], on_shape);
    terms_.add_wedge_force(point_index, blocks[places - 1], cross(lever.value(), on_shape));
    terms_.add_force(point_index, blocks[places - 2], -kinematics.area * kinematics.frame);
    terms_.add_force(point_index, blocks[places - 1],
                     kinematics.area * kinematics.frame * crossing(lever.value()));
  }
  if (!moment_.with_derivatives) return kinematics;

  const auto blocks_of = [&](const Triple& vector) {
    ContactStiffness::Slopes made(places);
    for (int d = 0; d < 3; ++d) {
      const Vector slopes = slopes_of(vector[d], sums, places);
      for (int place = 0; place < places; ++place) {
        made[place].block = blocks[place];
        made[place].matrix[d] = at_place(slopes, place);
      }
    }
    return made;
  };
  for (const auto& [block, rate] : blocks_of(jump))
    terms_.add_gap_derivative(point_index, block, rate);
  if (norm(traction) == 0) return kinematics;

  const Triple push = Scalar(traction[0]) * frame[0] + Scalar(traction[1]) * frame[1] +
                      Scalar(traction[2]) * frame[2];
  const std::array pushes{push + Scalar(fluid) * leans[0], push + Scalar(fluid) * leans[1]};
  ContactStiffness::Slopes columns = blocks_of(pushes[0]);
  const std::array turnings{columns, fluid != 0 ? blocks_of(pushes[1]) : columns};
  for (const auto& [row, weight, block, side] : links) {
    const Vec3 force = pushes[side].value();
    const ContactStiffness::Slopes& turning = turnings[side];
    for (int place = 0; place < places; ++place)
      columns[place].matrix =
          -1 * block *
          (outer(force, at_place(weight->slopes, place)) + weight->value * turning[place].matrix);
    terms_.stiffness().add_row(blocks[row], columns);
  }
  for (int part = 0; shape_ >= 0 && part < 2; ++part)
    terms_.stiffness().add_row(
        blocks[places - 2 + part],
        blocks_of(scalar_of(sums, area) * (part == 0 ? pushes[1] : cross(lever, pushes[1]))));
  return kinematics;
}

}  // namespace stickslip
