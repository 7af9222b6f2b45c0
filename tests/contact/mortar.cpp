#include <algorithm>
#include <set>

#include "stickslip/contact/interface.h"
#include "stickslip/input/read_case.h"
#include "stickslip/mesh/blocks.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

/// The contact between the bodies "top" and "low" of a mesh.
struct Pairing {
  Pairing(const Mesh& mesh, const std::string& options = "", const std::string& kind = "") {
    const Comm comm = Comm::world();
    const Case input = parse_case(fmt::format("model.kind = '{}'\nmesh.file = 'a.msh'\n"
                                              "material = [{{young = 1, poisson = 0}}]\n"
                                              "[[contact]]\nbetween = ['top', 'low']\n{}",
                                              !kind.empty()         ? kind
                                              : mesh.dimension == 3 ? "3d"
                                                                    : "plane_strain",
                                              options),
                                  "a.toml");
    Timings timings;
    model = build_model(comm, input, comm.root() ? mesh : Mesh{}, timings);
    const Solid solid(comm, input, model);
    const std::vector<std::vector<DirichletConstraint>> dirichlet = dirichlet_constraints(solid);
    interface = pair_contact(solid, {solid, dirichlet, std::vector<bool>(dirichlet.size())}, 0);
  }

  /// The mean of a nodal field over one side of a point.
  double mean(const std::vector<Share>& shares,
              const std::function<double(const Vec3&)>& field) const {
    double sum = 0;
    for (const auto& [node, weight] : shares) sum += weight * field(model.nodes[node].position);
    return sum;
  }

  Model model;
  Interface interface;
};

/// "top" covers x from `left` to `right` and all z of "low", which is 6 wide and 2 deep.
Mesh stack(Shape top, Shape low, double left, double right, double gap) {
  Mesh mesh;
  add_block(mesh, "low", low, {3, 1, 1}, box_map({0, -2, 0}, {6, 0, 2}));
  add_block(mesh, "top", top, {4, 1, 2}, box_map({left, gap, 0}, {right, 2, 2}));
  return mesh;
}

void for_each_pair(const std::function<void(Shape, Shape)>& test) {
  for (const auto& [top, low] : {std::pair(Shape::quad4, Shape::tri3),
                                 {Shape::tri6, Shape::quad4},
                                 {Shape::quad8, Shape::quad9},
                                 {Shape::hex8, Shape::tet4},
                                 {Shape::tet10, Shape::hex20},
                                 {Shape::hex27, Shape::tet10},
                                 {Shape::wedge15, Shape::pyramid5}}) {
    BOOST_TEST_INFO_SCOPE(info(top).name << " on " << info(low).name);
    test(top, low);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(mortar)

BOOST_AUTO_TEST_CASE(each_point_has_one_owner_and_the_ranks_share_them_evenly,
                     *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  const Pairing pairing(stack(Shape::hex27, Shape::hex8, 0, 6, 0), "points_on = 'top'");
  const Interface& interface = pairing.interface;
  BOOST_TEST(interface.owned.total() == 9 * 5);
  BOOST_TEST(count(interface.points) < 1.25 * 45 / comm.size());
  const std::vector<int> nodes =
      interface.owned.all_values([&](int p) { return interface.points[p].node; });
  BOOST_TEST(std::set<int>(nodes.begin(), nodes.end()).size() == 45);
  BOOST_TEST(std::is_sorted(nodes.begin(), nodes.end()));
}

BOOST_AUTO_TEST_CASE(weights_sum_to_one_and_reproduce_linear_fields,
                     *boost::unit_test::label("parallel")) {
  for_each_pair([](Shape top, Shape low) {
    for (const auto& [left, right] : {std::pair(0.0, 6.0), {0.7, 4.1}, {-1.0, 2.0001}}) {
      for (const std::string side : {"top", "low"}) {
        BOOST_TEST_INFO_SCOPE("from " << left << " to " << right << ", points on " << side);
        const Pairing pairing(stack(top, low, left, right, 0.03), "points_on = '" + side + "'");
        const auto linear = [](const Vec3& at) { return 1 + 2 * at[0] - 3 * at[2]; };
        const auto one = [](const Vec3&) { return 1; };
        double area = 0;
        double moment = 0;
        for (const ContactPoint& point : pairing.interface.points) {
          BOOST_CHECK_GT(point.area, 0);
          BOOST_CHECK(is_close(pairing.mean(point.nonmortar, one), 1, 1e-13));
          BOOST_CHECK(is_close(pairing.mean(point.mortar, one), 1, 1e-13));
          BOOST_CHECK(is_near(pairing.mean(point.nonmortar, linear), linear(point.centre), 1e-9));
          BOOST_CHECK(is_near(pairing.mean(point.mortar, linear), linear(point.centre), 1e-9));
          BOOST_CHECK(is_close(point.gap, 0.03));
          BOOST_CHECK(is_close(point.frame[0][1], side == "top" ? 1 : -1));
          area += point.area;
          moment += point.area * point.centre[0];
        }
        Comm::world().sum_each(area, moment);
        const double from = std::max(left, 0.0);
        BOOST_CHECK(is_close(area, (right - from) * (info(top).dimension - 1)));
        BOOST_CHECK(is_close(moment / area, (right + from) / 2));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(second_order_faces_reproduce_quadratic_fields) {
  for_each_pair([](Shape top, Shape low) {
    if (info(top).order + info(low).order < 4) return;
    const Pairing pairing(stack(top, low, 0.7, 4.1, 0));
    const auto quadratic = [](const Vec3& at) { return std::pow(at[0] - 2 * at[2], 2); };
    for (const ContactPoint& point : pairing.interface.points) {
      BOOST_CHECK(is_near(pairing.mean(point.nonmortar, quadratic),
                          pairing.mean(point.mortar, quadratic), 1e-10));
    }
  });
}

BOOST_AUTO_TEST_CASE(the_dual_basis_leaves_each_point_its_own_node) {
  for (const Shape shape : {Shape::quad4, Shape::quad9, Shape::tet4, Shape::hex8, Shape::hex27}) {
    const Pairing pairing(stack(shape, shape, 0.7, 4.1, 0), "points_on = 'top'");
    BOOST_CHECK(!pairing.interface.points.empty());
    for (const ContactPoint& point : pairing.interface.points) {
      BOOST_REQUIRE_EQUAL(point.nonmortar.size(), 1);
      BOOST_CHECK_EQUAL(point.nonmortar[0].node, point.node);
    }
  }
}

BOOST_AUTO_TEST_CASE(points_on_the_axis_have_a_positive_area) {
  for (const Shape shape : {Shape::quad4, Shape::tri6}) {
    double area = 0;
    const Pairing pairing(stack(shape, shape, 0, 4.1, 0), "", "axisymmetric");
    for (const ContactPoint& point : pairing.interface.points) {
      BOOST_CHECK_GT(point.area, 1e-3);
      area += point.area;
    }
    BOOST_CHECK(is_close(area, pi * 4.1 * 4.1));
  }
}

BOOST_AUTO_TEST_CASE(the_finer_side_carries_the_points) {
  for (const Shape shape : {Shape::quad4, Shape::tet4}) {
    BOOST_CHECK_EQUAL(Pairing(stack(shape, shape, 0, 6, 0)).interface.side, 0);
    BOOST_CHECK_EQUAL(Pairing(stack(shape, shape, -20, 30, 0)).interface.side, 1);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
