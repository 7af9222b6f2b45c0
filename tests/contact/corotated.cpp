#include "stickslip/contact/coupling.h"
#include "stickslip/contact/pairing.h"
#include "stickslip/core/rotation.h"
#include "stickslip/input/read_case.h"
#include "stickslip/mesh/blocks.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

// These read a vector that has the unknowns of all ranks.
Vec3 whole_at_node(const Solid& solid, const Vector& whole, int node) {
  Vec3 value;
  for (int d = 0; d < solid.dimension(); ++d) value[d] = whole[solid.unknown(node, d)];
  return value;
}

Vec3 whole_at_rigid(const Solid& solid, const Vector& whole, int rigid, int first_motion) {
  const double* values = &whole[solid.scalar_unknown(Solid::rigid_scalar(rigid, first_motion))];
  return {values[0], values[1], values[2]};
}

Vec3 wiggle(const Vec3& at) {
  return {std::sin(3 * at[0] + 7 * at[1]), std::cos(5 * at[0] + at[2] + 9 * at[1]),
          std::sin(at[0] - 4 * at[2] + 20 * at[1])};
}

/// Two bent blocks across a gap, with one contact or one flexible grip.
class Joint {
 public:
  /// Jumps are by column, the rest by unknown, and all ranks have all.
  struct Values {
    Vector jumps;
    Vector forces;
    Vector jump_rates;  ///< along `way`
    Vector force_rates;
  };

  Joint(Shape top, Shape low, const std::string& tables)
      : dimension(info(top).dimension),
        input(parse_case(fmt::format("model.kind = '{}'\nmesh.file = 'a.msh'\n"
                                     "material = [{{young = 1, poisson = 0}}]\n{}",
                                     dimension == 3 ? "3d" : "plane_strain", tables),
                         "a.toml")),
        model(build_model(comm, input, comm.root() ? mesh_of(top, low) : Mesh{}, timings)),
        solid(comm, input, model),
        dirichlet(dirichlet_constraints(solid)),
        constraints(solid, dirichlet, prescribed()) {
    if (!input.contacts.empty()) interfaces.push_back(pair_contact(solid, constraints, 0));
    coupling = couple(solid, constraints, interfaces);
    pairing = interfaces.empty() ? flexible_grip_pairing(solid, constraints, 0)
                                 : corotated_pairing(solid, constraints, interfaces[0], 0);
    way.resize(solid.unknowns());
    for (int node = 0; node < model.shared_nodes; ++node) {
      const Vec3 free = (Mat3::identity() - constraints.held(node)) * wiggle(meshed(node));
      for (int d = 0; d < dimension; ++d) way[solid.unknown(node, d)] = free[d];
    }
    for (int motion = 0; motion < 6 * count(input.rigids); ++motion) {
      if (has_motion(input.kind, motion)) way[solid.scalar_unknown(motion)] = std::cos(motion);
    }
  }

  /// After a `distance` along `way`, all is turned by `angles` and moved.
  Placement placed(double distance, const Vec3& angles) const {
    const Mat3 turn = rotation_by(angles);
    const Vec3 shift = norm(angles) * Vec3{1, -2, 0};
    Placement placement = meshed_placement(solid);
    for (int node = 0; node < model.shared_nodes; ++node)
      placement.nodes[node] =
          turn * (meshed(node) + distance * whole_at_node(solid, way, node)) + shift;
    for (int r = 0; r < count(input.rigids); ++r) {
      const Vec3 nonmortar_angles = distance * whole_at_rigid(solid, way, r, 3);
      placement.centres[r] =
          turn * (placement.centres[r] + distance * whole_at_rigid(solid, way, r, 0)) + shift;
      placement.rotations[r] = turn * rotation_by(nonmortar_angles);
      placement.spins[r] = turn * spin_by_angles(nonmortar_angles);
    }
    return placement;
  }

  Values at(double distance, const Vec3& angles, bool is_midpoint = false, double fluid = 0) const {
    const std::vector<Vec3> tractions(coupling.points.size(), {1, 0.4, dimension == 3 ? -0.3 : 0});
    ContactTerms terms;
    Values values{{}, Vector(way.size()), Vector(dimension * tractions.size()), Vector(way.size())};
    for (const ContactKinematics& point : tractions.empty()
                                              ? std::vector<ContactKinematics>()
                                              : pairing->evaluate({solid,
                                                                   constraints,
                                                                   placed(distance, angles),
                                                                   placed(0, 0.8 * angles),
                                                                   tractions,
                                                                   true,
                                                                   is_midpoint,
                                                                   {},
                                                                   Vector(tractions.size(), fluid)},
                                                                  0, terms))
      values.jumps.insert(values.jumps.end(), &point.jump.entries[0],
                          &point.jump.entries[0] + dimension);
    Vector turned = way;
    const auto turn = [&](int first, int size) {
      const Vec3 part =
          rotation_by(angles) * Vec3{way[first], way[first + 1], size == 3 ? way[first + 2] : 0};
      for (int d = 0; d < size; ++d) turned[first + d] = part[d];
    };
    for (int node = 0; node < model.shared_nodes; ++node) turn(solid.unknown(node, 0), dimension);
    if (!input.rigids.empty()) turn(solid.scalar_unknown(0), 3);
    for (const auto& [row, column, value] : terms.force_map)
      values.forces[row] += value * tractions[0][column % dimension];
    for (const auto& [row, column, value] : terms.wedge_map) values.forces[row] += value * fluid;
    for (const auto& [row, column, value] : terms.gap_jacobian)
      values.jump_rates[column] += value * turned[row];
    std::vector<Entry> stiffness;
    terms.stiffness.add_entries(solid, stiffness);
    for (const auto& [row, column, value] : stiffness)
      values.force_rates[row] -= value * turned[column];
    for (Vector* sum : {&values.forces, &values.force_rates}) comm.sum(*sum);
    for (Vector* own : {&values.jumps, &values.jump_rates}) *own = comm.all_gather(*own);
    return values;
  }

  /// The size of the resultant force and moment.
  double imbalance(const Vector& forces, const Placement& placement) const {
    Vec3 force;
    Vec3 moment;
    const auto take = [&](const Vec3& place, const Vec3& part) {
      force += part;
      moment += cross(place, part);
    };
    for (int node = 0; node < model.shared_nodes; ++node)
      take(placement.nodes[node], whole_at_node(solid, forces, node));
    for (int r = 0; r < count(input.rigids); ++r) {
      take(placement.centres[r], whole_at_rigid(solid, forces, r, 0));
      moment += whole_at_rigid(solid, forces, r, 3);
    }
    return norm(force) + norm(moment);
  }

  Vec3 large_turn() const {
    return dimension == 3 && input.supports.empty() ? Vec3{1.1, -2, 1.7} : Vec3{0, 0, 2.9};
  }

  Comm comm = Comm::world();
  Timings timings;
  int dimension;
  Case input;
  Model model;
  Solid solid;
  std::vector<std::vector<DirichletConstraint>> dirichlet;
  ConstraintSet constraints;
  std::vector<Interface> interfaces;
  Coupling coupling;
  std::unique_ptr<Pairing> pairing;
  Vector way;

 private:
  static Mesh mesh_of(Shape top, Shape low) {
    const auto bent = [](const Vec3& from, const Vec3& to) {
      return [=](const Vec3& unit) {
        const Vec3 at = box_map(from, to)(unit);
        return at + Vec3{0, 0.02 * at[0] * at[0], 0};
      };
    };
    Mesh mesh;
    add_block(mesh, "low", low, {3, 1, 1}, bent({0, -2, 0}, {6, 0, 2}));
    add_block(mesh, "top", top, {3, 1, 2}, bent({0.4, 0.2, 0}, {4.1, 2, 1.7}));
    return mesh;
  }
  std::vector<bool> prescribed() const {
    std::vector<bool> flags;
    for (const Control& control : input.controls)
      flags.push_back(control.mode == Control::Mode::motion);
    return flags;
  }
  const Vec3& meshed(int node) const { return model.nodes[node].position; }
};

void for_each_joint(const std::function<void(const Joint&)>& test) {
  const std::string tie =
      "contact = [{between = ['top_ymin', 'low_ymax'], points_on = 'top_ymin', tied = true}]\n";
  for (const auto& [top, low] :
       {std::pair(Shape::quad4, Shape::tri6), {Shape::tet10, Shape::hex8}}) {
    std::vector<std::string> joints{
        tie,
        "contact = [{between = ['top_ymin', 'low_ymax'], points_on = 'top_ymin', bond = "
        "{normal_strength = 1, shear_strength = 1, shear_toughness = 1, normal_toughness = 1}}]",
        "rigid = [{name = 'grip', on = 'top_ymax', flexible = true}]"};
    if (info(top).dimension == 2) {
      joints.emplace_back(
          "rigid = [{name = 'ball', shape = 'cylinder', at = [2, -20], radius = 20}]\n"
          "contact = [{between = ['top_ymin', 'ball']}]");
    } else {
      joints.emplace_back(
          "rigid = [{name = 'ball', shape = 'sphere', at = [2, -20, 1], radius = 20}]\n"
          "contact = [{between = ['top_ymin', 'ball'], tied = true}]");
      joints.push_back(tie + "support = [{on = 'top_zmin', z = 0}, {on = 'low_zmin', z = 0}]");
      joints.emplace_back(
          "group = [{name = 'line', kind = 'points', of = 'top', where = 'z + x < 0.41'}]\n"
          "rigid = [{name = 'grip', on = 'line', flexible = true}]");
    }
    for (const std::string& tables : joints) {
      BOOST_TEST_INFO_SCOPE(info(top).name << ": " << tables);
      test(Joint(top, low, tables));
    }
  }
}

double distance(Vector a, const Vector& b) {
  add(a, -1, b);
  return largest(a);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(corotated_pairs, *boost::unit_test::label("parallel"))

BOOST_AUTO_TEST_CASE(are_objective_and_linearise_to_the_fixed_ones) {
  for_each_joint([](const Joint& joint) {
    BOOST_CHECK_SMALL(largest(joint.at(0, joint.large_turn()).jumps), 1e-12);
    const Joint::Values strained = joint.at(0.1, {});
    BOOST_CHECK_GT(largest(strained.jumps), 0.001);
    BOOST_CHECK_SMALL(distance(joint.at(0.1, joint.large_turn()).jumps, strained.jumps), 1e-12);

    Vector linear(joint.dimension * joint.coupling.points.size());
    for (const auto& [row, column, value] : joint.coupling.columns)
      linear[column] += value * joint.way[row];
    linear = joint.comm.all_gather(linear);
    // On a plane of symmetry only the fixed pair lets the half patch tilt its arm.
    BOOST_CHECK_SMALL(distance(joint.at(0, {}).jump_rates, linear),
                      joint.input.supports.empty() ? 1e-9 : 1e-2);
  });
}

BOOST_AUTO_TEST_CASE(balance_and_match_finite_differences) {
  for_each_joint([](const Joint& joint) {
    const Vec3 turn = joint.large_turn();
    for (const auto& [is_midpoint, fluid] :
         {std::pair(false, 0.0), {true, 0.0}, {false, 0.7}, {true, 0.7}}) {
      Joint::Values middle = joint.at(0.1, turn, is_midpoint, fluid);
      Placement acting = joint.placed(0.1, turn);
      const Placement before = joint.placed(0, 0.8 * turn);
      for (const auto places : {&Placement::nodes, &Placement::centres}) {
        for (int i = 0; is_midpoint && i < count(acting.*places); ++i)
          (acting.*places)[i] = ((acting.*places)[i] + (before.*places)[i]) / 2;
      }
      if (joint.input.supports.empty() && fluid == 0)
        BOOST_CHECK_SMALL(joint.imbalance(middle.forces, acting), 1e-11);

      BOOST_CHECK_GT(std::min(largest(middle.jump_rates), largest(middle.force_rates)), 0.01);
      for (const double step : {1e-5, -1e-5}) {
        const Joint::Values moved = joint.at(0.1 + step, turn, is_midpoint, fluid);
        add(middle.jump_rates, -0.5 / step, moved.jumps);
        add(middle.force_rates, -0.5 / step, moved.forces);
      }
      BOOST_CHECK_SMALL(largest(middle.jump_rates), 1e-7);
      BOOST_CHECK_SMALL(largest(middle.force_rates), 1e-7);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
