// The relief of the dilatation, in each cell alone.

#include "samples.h"
#include "stickslip/solid/deforming_cell.h"

namespace stickslip::testing {
namespace {

constexpr double poisson = 0.499;

Elasticity elasticity_for(const Sample& sample, double ratio = poisson) {
  return isotropic_elasticity(7, ratio, sample.section.kind);
}

bool is_enhanced(const Sample& sample) {
  return sample.cell.shape == Shape::quad4 || sample.cell.shape == Shape::hex8;
}

Vector bent(const Sample& sample, double size) {
  return sample.nodal([&](const Vec3& at) {
    return size * Vec3{std::sin(at[1] + at[0]), 0.2 * at[0] * at[0] - at[2], std::cos(at[0])};
  });
}

double relative_difference(Vector a, const Vector& b) {
  add(a, -1, b);
  return std::sqrt(dot(a, a) / dot(b, b));
}

void for_each_material(const Sample& sample,
                       const std::function<void(const DeformingCell&, bool is_rubber)>& test) {
  MaterialInput material;
  material.young = 7;
  material.poisson = poisson;
  const Elasticity elasticity = elasticity_for(sample);
  for (const bool is_rubber : {false, true}) {
    if (is_rubber && sample.section.kind == ModelKind::plane_stress) continue;
    BOOST_TEST_INFO_SCOPE("rubber: " << is_rubber);
    material.is_rubber = is_rubber;
    test({sample.cell, sample.section, material, elasticity, true}, is_rubber);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(incompressible_cells)

BOOST_AUTO_TEST_CASE(few_modes_are_stiff_and_none_is_spurious) {
  for_each_cell([](const Sample& sample) {
    const auto modes_at = [&](double ratio) {
      return eigenpairs(cell_stiffness(sample.cell, sample.section, elasticity_for(sample, ratio)));
    };
    const std::vector<EigenPair> ordinary = modes_at(0.3);
    int stiff = 0;
    const std::vector<EigenPair> modes = modes_at(0.4999999);
    for (int i = 0; i < count(modes); ++i) {
      BOOST_CHECK_GT(modes[i].value, 0.8 * ordinary[i].value - 1e-6);
      stiff += modes[i].value > 1e3 * ordinary.back().value ? 1 : 0;
    }
    const ShapeInfo& about = info(sample.cell.shape);
    if (about.corners == about.dimension + 1) BOOST_CHECK_LE(stiff, 1);
    if (!is_enhanced(sample)) BOOST_CHECK_LE(stiff, 1 + about.dimension);
  });
}

BOOST_AUTO_TEST_CASE(a_uniform_strain_gives_its_stress_and_its_forces) {
  for_each_cell([](const Sample& sample) {
    const Elasticity elasticity = elasticity_for(sample);
    const Vector moved = sample.nodal([](const Vec3& at) { return Vec3{0, 1e-3 * at[1], 0}; });
    Symmetric expected{};
    for (int i = 0; i < 6; ++i) expected[i] = 1e-3 * elasticity[i][1];
    for (const Symmetric& at_node : cell_stresses(sample.cell, sample.section, elasticity, moved)) {
      for (int i = 0; i < 6; ++i) BOOST_CHECK(is_near(at_node[i], expected[i], 1e-11));
    }
    const Vector forces = cell_stiffness(sample.cell, sample.section, elasticity) * moved;
    BOOST_CHECK(
        is_near(relative_difference(forces, sample.side_forces(as_matrix(expected))), 0, 1e-11));
  });
}

BOOST_AUTO_TEST_CASE(metals_and_stiff_fibres_get_no_relief) {
  for_each_cell([](const Sample& sample) {
    MaterialInput ply;
    ply.orthotropy = Orthotropy{{150, 10, 10}, {0.3, 0.3, 0.45}, {0.5, 0.5, 0.3}};
    ply.orthotropy->axes = frame_from(normalized({2, 1, 0}));
    Section released = sample.section;
    released.revision = Revision::first;
    for (const Elasticity& elasticity :
         {elasticity_for(sample, 0.349), elasticity_of(ply, sample.section.kind)}) {
      const Vector moved = bent(sample, 1);
      BOOST_CHECK_EQUAL(
          relative_difference(cell_stiffness(sample.cell, sample.section, elasticity) * moved,
                              cell_stiffness(sample.cell, released, elasticity) * moved),
          0);
    }
  });
}

BOOST_AUTO_TEST_CASE(at_small_strain_both_kernels_agree) {
  for_each_cell([](const Sample& sample) {
    for_each_material(sample, [&](const DeformingCell& cell, bool is_rubber) {
      if (is_rubber && is_enhanced(sample)) return;
      const Vector moved = bent(sample, 1e-7);
      const Dense stiffness = cell_stiffness(sample.cell, sample.section, elasticity_for(sample));
      BOOST_CHECK(is_near(
          relative_difference(cell.respond(moved, moved, {}).forces, stiffness * moved), 0, 1e-5));
    });
  });
}

BOOST_AUTO_TEST_CASE(at_large_strain_the_tangent_and_the_work_are_exact) {
  for_each_cell([](const Sample& sample) {
    for_each_material(sample, [&](const DeformingCell& cell, bool /*is_rubber*/) {
      const Vector from = bent(sample, 0.05);
      const Vector way = bent(sample, 1);
      const auto at = [&](double size) { return cell.respond(from, bent(sample, size), {true}); };
      const CellResponse response = at(0.15);
      Vector slope(way.size());
      add(slope, 0.5e6, at(0.15 + 1e-6).forces);
      add(slope, -0.5e6, at(0.15 - 1e-6).forces);
      BOOST_CHECK(is_near(relative_difference(response.tangent * way, slope), 0, 1e-6));
      BOOST_CHECK(
          is_close(0.1 * dot(response.forces, way), response.energy - at(0.05).energy, 1e-9));
    });
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
