// Cells of the materials that a case names, beyond their elastic range and with thermal strain.

#include "samples.h"
#include "stickslip/input/read_case.h"

namespace stickslip::testing {
namespace {

std::shared_ptr<const Material> law_of(const std::string& keys) {
  return parse_case("mesh.file = 'none.msh'\nmaterial = {" + keys + "}", "case.toml", {})
      .materials.front()
      .law;
}

const std::vector<std::string> plastic_laws{
    "yield = 0.05", "yield = [[0.05, 0], [0.1, 0.013], [0.4, 1]]",
    "yield = 0.05, backstress = [{modulus = 0.5}, {modulus = 4, recall = 30}]",
    "cohesion = 0.4, friction_angle = 15, dilation_angle = 5",
    "cohesion = 0.01, friction_angle = 40, dilation_angle = 40"};

/// From a state that has yielded another way, as the cell warms unevenly.
void check_tangent(const Sample& sample, const Material& law, bool is_finite,
                   const StressRule& rule) {
  const Element cell(sample.cell, sample.section, law, is_finite);
  const Vector rest(sample.bent(0).size());
  const Vector from = sample.nodal([](const Vec3& at) {
    return 0.03 * Vec3{at[1], -at[1] * at[1], at[0]};
  });
  const Vector to = sample.bent(0.15);
  const Vector way = sample.nodal([](const Vec3& at) {
    return Vec3{at[1] * at[0], std::sin(3 * at[0]), at[1]};
  });
  History state(law.variables(), cell.points());
  cell.respond({rest, from, {}, nullptr, state.at(0)});
  ThermalStrains thermal{Dense(6 * cell.points(), 1), Dense(6 * cell.points(), 1)};
  for (int i = 0; i < thermal.to.rows(); ++i) thermal.to(i, 0) = i % 6 < 3 ? 1e-4 * (i - i % 6) : 0;
  const auto at = [&](double distance) {
    Vector moved = to;
    add(moved, distance, way);
    return cell.respond({from, moved, rule, state.at(0), nullptr, nullptr, true, 1, &thermal});
  };
  Vector miss = at(0).tangent * way;
  add(miss, -0.5e7, at(1e-7).forces);
  add(miss, 0.5e7, at(-1e-7).forces);
  // The tangent keeps 1e-7 of the elastic one, which a sheet near the apex of a cone magnifies.
  BOOST_CHECK(is_near(largest(miss), 0, 1e-5 * largest(cell.stiffness() * way)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(plastic_cells)

BOOST_AUTO_TEST_CASE(tangents_match_finite_differences) {
  for_each_cell([](const Sample& sample) {
    for (const std::string& keys : plastic_laws) {
      const auto law = law_of("young = 7, poisson = 0.3, " + keys);
      for (const bool is_finite : {false, true}) {
        BOOST_TEST_INFO_SCOPE(keys << ", finite: " << is_finite);
        check_tangent(sample, *law, is_finite, {});
        check_tangent(sample, *law, is_finite, {true, 0.3});
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(so_do_those_of_the_rubbers) {
  for_each_cell([](const Sample& sample) {
    for (const char* keys :
         {"law = 'yeoh', c10 = 1, c20 = -0.1, c30 = 0.05, bulk = 20",
          "law = 'ogden', mu = [1, 0.01, 0.2], alpha = [1.3, 8, -2], bulk = 20"}) {
      BOOST_TEST_INFO_SCOPE(keys);
      check_tangent(sample, *law_of(keys), true, {});
      check_tangent(sample, *law_of(keys), true, {true, 0.3});
    }
  });
}

BOOST_AUTO_TEST_CASE(within_the_elastic_range_a_cell_is_an_elastic_one) {
  for_each_cell([](const Sample& sample) {
    const auto law = law_of("young = 7, poisson = 0.3, yield = 100");
    const Vector moved = sample.bent(0.1);
    const CellResponse response =
        Element(sample.cell, sample.section, *law, false).respond({moved, moved});
    const Vector forces = sample.stiffness() * moved;
    BOOST_CHECK(is_near(relative_difference(response.forces, forces), 0, 1e-12));
    BOOST_CHECK(is_near(relative_difference(response.tangent * moved, forces), 0, 1e-12));
    BOOST_CHECK(is_close(response.energy, dot(forces, moved) / 2, 1e-12));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
