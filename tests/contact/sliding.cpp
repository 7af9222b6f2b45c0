#include "stickslip/contact/sliding.h"

#include "stickslip/input/read_case.h"
#include "stickslip/mesh/blocks.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

/// By component of a constraint point, and by unknown.
struct Terms {
  Vector jumps;
  Vector forces;
  ContactTerms linearised;
};

Vec3 warp(const Vec3& at) {
  return {0.3 * at[1] + 0.1 * std::sin(at[2] + at[0]), 0.04 * std::cos(at[0] + 2 * at[2]),
          0.11 * at[1] + 0.05 * at[0]};
}

Vec3 wiggle(const Vec3& at) {
  return {std::sin(3 * at[0] + 7 * at[1]), std::cos(5 * at[0] + at[2] + 9 * at[1]),
          std::sin(at[0] - 4 * at[2] + 20 * at[1])};
}

/// Warps the mesh, and puts tractions on the points that are wanted.
void check_derivatives(const Mesh& mesh, const std::string& own, const std::string& other,
                       double radius, const std::function<bool(const ContactPoint&)>& is_wanted,
                       double fluid = 0) {
  const Comm comm = Comm::self();
  const int dimension = mesh.dimension;
  const Case input = parse_case(
      fmt::format("model = {{kind = '{}', kinematics = 'finite'}}\nmesh.file = 'a.msh'\n"
                  "material = [{{young = 1, poisson = 0}}]\n"
                  "rigid = [{{name = 'ball', shape = '{}', at = [2, {}{}], radius = {}}}]\n"
                  "contact = [{{between = ['{}', '{}'], points_on = '{}'}}]",
                  dimension == 3 ? "3d" : "plane_strain", dimension == 3 ? "sphere" : "cylinder",
                  -radius, dimension == 3 ? ", 1" : "", radius, own, other, own),
      "a.toml");
  Timings timings;
  const Model model = build_model(comm, input, mesh, timings);
  const Solid solid(comm, input, model);
  const std::vector<std::vector<DirichletConstraint>> dirichlet = dirichlet_constraints(solid);
  const ConstraintSet constraints(solid, dirichlet, std::vector<bool>(dirichlet.size()));
  const Sliding sliding(solid, constraints, 0);
  const std::vector<Vec3> tractions(sliding.interface().points.size(),
                                    {1, 0.4, dimension == 3 ? -0.3 : 0});

  std::vector<bool> wanted;
  for (const ContactPoint& point : sliding.interface().points) wanted.push_back(is_wanted(point));

  Vector way(solid.unknowns());
  const auto at = [&](double distance) {
    Model moved = model;
    for (int node = 0; node < model.shared_nodes; ++node) {
      const Vec3& meshed = model.nodes[node].position;
      for (int d = 0; d < dimension; ++d) {
        way[solid.unknown(node, d)] = wiggle(meshed)[d];
        moved.nodes[node].position[d] += warp(meshed)[d] + distance * wiggle(meshed)[d];
      }
    }
    const Solid placed(comm, input, moved);
    Terms terms{{}, Vector(way.size()), {}};
    for (const ContactKinematics& kinematics :
         sliding.evaluate_some(wanted,
                               {placed,
                                constraints,
                                meshed_placement(placed),
                                meshed_placement(solid),
                                tractions,
                                true,
                                false,
                                {},
                                Vector(tractions.size(), fluid)},
                               0, terms.linearised)) {
      for (int d = 0; d < dimension; ++d)
        terms.jumps.push_back(kinematics.jump[d] +
                              (d == 0 ? kinematics.compliance * tractions[0][0] : 0));
    }
    for (const auto& [row, column, value] : terms.linearised.force_map)
      terms.forces[row] += value * tractions[0][column % dimension];
    for (const auto& [row, column, value] : terms.linearised.wedge_map)
      terms.forces[row] += value * fluid;
    return terms;
  };

  Terms middle = at(0);
  Vector jumps(middle.jumps.size());
  for (const auto& [row, column, value] : middle.linearised.gap_jacobian)
    jumps[column] += value * way[row];
  std::vector<Entry> stiffness;
  middle.linearised.stiffness.add_entries(solid, stiffness);
  Vector forces(way.size());
  for (const auto& [row, column, value] : stiffness) forces[row] -= value * way[column];
  Vector unformed = middle.linearised.stiffness.times(solid, way);
  add(unformed, 1, forces);
  BOOST_CHECK(is_near(largest(unformed), 0, 1e-10));
  BOOST_CHECK_GT(std::min(largest(jumps), largest(forces)), 0.01);
  // The differences are of fourth order, as cover fades beside a corner within two degrees.
  constexpr double step = 2e-6;
  for (const auto& [steps, weight] : {std::pair(1, 8), {-1, -8}, {2, -1}, {-2, 1}}) {
    const Terms moved = at(steps * step);
    add(jumps, -weight / (12 * step), moved.jumps);
    add(forces, -weight / (12 * step), moved.forces);
  }
  BOOST_CHECK(is_near(largest(jumps), 0, 1e-6));
  BOOST_CHECK(is_near(largest(forces), 0, 1e-6));
}

/// A block hangs over the edge of the other side.
void check_derivatives(Shape top, Shape low, const std::string& other, double radius = 20) {
  BOOST_TEST_INFO_SCOPE(info(top).name << " on " << other << ", " << info(low).name);
  Mesh mesh;
  add_block(mesh, "low", low, {3, 1, 1}, box_map({0, -2, 0}, {6, 0, 2}));
  add_block(mesh, "top", top, {3, 1, 2}, box_map({-0.9, 0.03, 0.23}, {4.1, 2, 1.7}));
  for (const double fluid : {0.0, 0.7})
    check_derivatives(
        mesh, "top_ymin", other, radius,
        [](const ContactPoint& point) { return !point.is_corner(); }, fluid);
}

}  // namespace

// A tilted block has a vertex or an edge near a face, and in 3D that edge runs over the face's
// border. At the least tilt the points recede.
BOOST_AUTO_TEST_CASE(corner_terms_match_finite_differences) {
  for (const Shape shape : {Shape::quad4, Shape::tri6, Shape::hex8, Shape::tet10}) {
    for (const double tilt : {0.5, 0.06, 0.03}) {
      BOOST_TEST_INFO_SCOPE(info(shape).name << ", tilt " << tilt);
      Mesh mesh;
      add_block(mesh, "low", shape, {3, 1, 1}, box_map({0, -2, 0}, {6, 0, 2}));
      add_block(mesh, "top", shape, {1, 1, 1}, [&](const Vec3& at) {
        return Vec3{2.3 + 2 * at[0] + 0.3 * at[2], 0.05 + 2 * (tilt * at[0] + at[1]) - 0.02 * at[2],
                    0.9 + 2.7 * at[2]};
      });
      const auto is_near_corner = [](const ContactPoint& point) {
        return point.is_corner() && point.gap < 0.1;
      };
      check_derivatives(mesh, "top", "low", 20, is_near_corner);
      check_derivatives(mesh, "low", "top", 20, is_near_corner);
    }
  }
}

BOOST_AUTO_TEST_CASE(sliding_terms_match_finite_differences) {
  for (const auto& [top, low] : {std::pair(Shape::quad4, Shape::tri3),
                                 {Shape::tri6, Shape::quad8},
                                 {Shape::hex8, Shape::tet4},
                                 {Shape::tet10, Shape::hex20}}) {
    check_derivatives(top, low, "low_ymax");
    check_derivatives(top, low, "ball");
    check_derivatives(top, low, "ball",
                      0.3);  // faces that turn away from it fade while they are near
  }
}

}  // namespace stickslip::testing
