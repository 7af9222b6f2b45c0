#include "samples.h"
#include "stickslip/core/rotation.h"
#include "stickslip/solid/deforming_cell.h"

namespace stickslip::testing {
namespace {

void for_each_material(const Sample& sample,
                       const std::function<void(const DeformingCell&)>& test) {
  MaterialInput material;
  material.young = 7;
  material.poisson = 0.3;
  for (const bool is_rubber : {false, true}) {
    if (is_rubber && sample.section.kind == ModelKind::plane_stress) continue;
    BOOST_TEST_INFO_SCOPE("rubber: " << is_rubber);
    material.is_rubber = is_rubber;
    test({sample.cell, sample.section, material, sample.elasticity, true});
  }
}

Vector bent(const Sample& sample, double size) {
  return sample.nodal([&](const Vec3& at) {
    return size * Vec3{std::sin(at[1] + at[0]), 0.2 * at[0] * at[0] - at[2], std::cos(at[0])};
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(deforming_cells)

BOOST_AUTO_TEST_CASE(derivatives_match_finite_differences) {
  for_each_cell([](const Sample& sample) {
    for_each_material(sample, [&](const DeformingCell& cell) {
      const Vector from = bent(sample, 0.05);
      const Vector to = bent(sample, 0.15);
      const Vector way = sample.nodal([](const Vec3& at) {
        return Vec3{at[1] * at[0], std::sin(3 * at[0]), at[1]};
      });
      for (const StressRule& rule : {StressRule{}, StressRule{true, 0.3}}) {
        const auto at = [&](double distance) {
          Vector moved = to;
          add(moved, distance, way);
          return cell.respond(from, moved, rule);
        };
        const CellResponse response = at(0);
        Vector miss = response.tangent * way;
        const double size = largest(miss);
        BOOST_CHECK(std::isfinite(size) && size > 0);
        add(miss, -0.5e6, at(1e-6).forces);
        add(miss, 0.5e6, at(-1e-6).forces);
        BOOST_CHECK(is_near(largest(miss), 0, 1e-6 * size));
        if (rule.is_mean) continue;
        BOOST_CHECK(is_close(dot(response.forces, way),
                             0.5e6 * (at(1e-6).energy - at(-1e-6).energy), 1e-6));
      }
    });
  });
}

BOOST_AUTO_TEST_CASE(the_mean_forces_do_the_work_that_is_stored) {
  for_each_cell([](const Sample& sample) {
    for_each_material(sample, [&](const DeformingCell& cell) {
      const Vector from = bent(sample, -0.1);
      const Vector to = bent(sample, 0.15);
      const CellResponse response = cell.respond(from, to, {true});
      BOOST_CHECK(is_close(dot(response.forces, to) - dot(response.forces, from),
                           response.energy - cell.respond(from, from, {}).energy, 1e-10));
    });
  });
}

BOOST_AUTO_TEST_CASE(a_large_rotation_gives_no_force) {
  for_each_cell([](const Sample& sample) {
    if (sample.section.kind == ModelKind::axisymmetric) return;
    const Mat3 turn = rotation_by({sample.section.dimension() == 3 ? 1.1 : 0, 0, 2});
    const Vector turned = sample.nodal([&](const Vec3& at) { return turn * at - at; });
    for_each_material(sample, [&](const DeformingCell& cell) {
      BOOST_CHECK(is_near(largest(cell.respond(turned, turned, {}).forces), 0, 1e-11));
      BOOST_CHECK(!cell.is_inverted(turned));
      BOOST_CHECK(cell.is_inverted(sample.nodal([](const Vec3& at) {
        return Vec3{0, -1.1 * at[1], 0};
      })));
    });
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
