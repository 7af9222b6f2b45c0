// Each kind of material at one point.

#include "stickslip/materials/hyperelastic.h"
#include "support/materials_with_state.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

const ElasticConstants constants{7, 0.3};

/// Gives no zz, yz or xz strain in plane stress.
MaterialTrial trial_in(ModelKind kind, bool is_mean) {
  MaterialTrial trial{{0.02, -0.01, 0.03, 0.04, 0.01, -0.02},
                      {0.2, -0.1, 0.05, 0.15, -0.1, 0.08},
                      is_mean,
                      nullptr,
                      0.5};
  trial.kind = kind;
  for (const int i : {2, 4, 5}) {
    if (kind == ModelKind::plane_stress) trial.from[i] = trial.to[i] = 0;
  }
  return trial;
}

MaterialResponse from_rest(const Material& material, MaterialTrial trial) {
  Vector state(width_of(material.variables()));
  trial.state = state.data();
  return material.respond(trial);
}

std::shared_ptr<const Material> gent() {
  return hyperelastic(20, [](const Invariant& i1, const Invariant& i2) {
    return -2 * log(1 - (i1 - 3) / 4) + sqrt(i2) / i1;
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(responses)

BOOST_AUTO_TEST_CASE(tangents_match_finite_differences) {
  for (const auto& material :
       {hookean(constants), gent(), linear_hardening(constants, 0.5, 1), maxwell(constants, 2)}) {
    for (const ModelKind kind : {ModelKind::three_d, ModelKind::plane_stress}) {
      for (const bool is_mean : {false, true}) {
        const Elasticity tangent = from_rest(*material, trial_in(kind, is_mean)).tangent;
        for (int j = 0; j < 6; ++j) {
          const auto at = [&](double change) {
            MaterialTrial trial = trial_in(kind, is_mean);
            trial.to[j] += change;
            return from_rest(*material, trial).stress;
          };
          for (int i = 0; i < 6; ++i)
            BOOST_CHECK(is_near(tangent[i][j], 0.5e6 * (at(1e-6)[i] - at(-1e-6)[i]), 1e-6));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_mean_stress_does_the_work_that_is_stored_or_dissipated) {
  for (const auto& material : {hookean(constants), gent(), maxwell(constants, 2)}) {
    for (const ModelKind kind : {ModelKind::three_d, ModelKind::plane_stress}) {
      const MaterialTrial trial = trial_in(kind, true);
      MaterialTrial start = trial;
      start.to = start.from;
      start.duration = 0;
      const MaterialResponse response = from_rest(*material, trial);
      double work = 0;
      for (int i = 0; i < 6; ++i) work += response.stress[i] * (trial.to[i] - trial.from[i]);
      BOOST_CHECK(is_close(
          work, response.energy + response.dissipated - from_rest(*material, start).energy, 1e-12));
    }
  }
}

BOOST_AUTO_TEST_CASE(at_no_strain_a_sheet_has_its_moduli) {
  for (const auto& material : {gent(), linear_hardening(constants, 0.5, 1)}) {
    MaterialTrial trial;
    trial.kind = ModelKind::plane_stress;
    const MaterialResponse response = from_rest(*material, trial);
    BOOST_CHECK_EQUAL(response.energy, 0);
    for (const int i : {0, 1, 3}) {
      for (const int j : {0, 1, 3})
        BOOST_CHECK(is_near(response.tangent[i][j], material->moduli(trial.kind)[i][j], 1e-12));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_sheet_yields_in_equibiaxial_tension_at_the_yield_stress) {
  MaterialTrial trial{{}, {0.3, 0.3}};
  trial.kind = ModelKind::plane_stress;
  const Symmetric stress = from_rest(*linear_hardening(constants, 0.5, 0), trial).stress;
  BOOST_CHECK(is_close(stress[0], 0.5, 1e-12));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
