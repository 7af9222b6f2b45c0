// What holds for any model, tried on seeded ones.
#include <boost/test/unit_test.hpp>

#include "robustness/audit.h"

namespace stickslip::robustness {
namespace {

using boost::unit_test::label;

/// At high friction the solution need not be unique, so comparisons keep it low.
Variant plain() {
  Variant variant;
  variant.most_friction = 0.5;
  variant.increments = {4, 5};
  return variant;
}

Variant on_path(const std::string& linear) {
  Variant variant = plain();
  variant.linear = linear;
  return variant;
}

Audit passed(const Sample& sample, const Comm& comm = Comm::self()) {
  Audit result = audit(sample, comm);
  BOOST_REQUIRE_MESSAGE(result.fault.empty(), sample.description << ": " << result.fault);
  return result;
}

void check_agreement(const Audit& found, const Audit& expected, double tolerance) {
  for (const auto& [field, difference] : found.trace.differences(expected.trace))
    BOOST_CHECK_MESSAGE(difference <= tolerance, field << " differs by " << difference);
}

/// Those whose solutions can be compared.
std::vector<int> seeds_up_to(int last) {
  std::vector<int> seeds;
  for (int seed = 1; seed <= last; ++seed) {
    if (solvable_sample(seed, plain()).determinate) seeds.push_back(seed);
  }
  return seeds;
}

void check_variants(const Variant& reference, const std::vector<Variant>& variants) {
  for (const int seed : seeds_up_to(20)) {
    const Audit expected = passed(solvable_sample(seed, reference));
    for (int v = 0; v < count(variants); ++v) {
      const Sample sample = solvable_sample(seed, variants[v]);
      if (variants[v].angle != 0 && !sample.can_turn) continue;
      BOOST_TEST_CONTEXT("seed " << seed << ", variant " << v) {
        check_agreement(passed(sample), expected, 1e-6);
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(properties)

BOOST_AUTO_TEST_CASE(an_old_factor_leads_to_the_direct_paths_answer, *label("parallel")) {
  for (int seed = 1; seed <= 4; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const Audit found = passed(moving_sample(seed, on_path("condensed")), Comm::world());
    BOOST_TEST(found.outcome.linear_iterations > 0);
    check_agreement(found, passed(moving_sample(seed, on_path("direct")), Comm::world()), 1e-6);
  }
}

// Leaves that graze each other in finite kinematics, and a clip that is paired anew as it bears.
BOOST_AUTO_TEST_CASE(hard_assemblies_converge_and_balance) {
  for (const int seed : {2117, 2008})
    BOOST_TEST(passed(solid_sample(seed, {})).outcome.newton_iterations < 200);
}

// The redundant contacts of this wall delay so many pivots that MUMPS's first workspace is too
// small.
BOOST_AUTO_TEST_CASE(direct_path_enlarges_its_workspace) {
  Variant variant;
  variant.linear = "direct";
  passed(solvable_sample(494, variant));
}

BOOST_AUTO_TEST_CASE(seeded_models_obey_the_laws_and_balance) {
  for (int seed = 1; seed <= 40; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      passed(solvable_sample(seed));
    }
  }
}

// A stiff block lands on an edge and slides. In such time steps inertia makes its contact points
// far stiffer than their cells.
BOOST_AUTO_TEST_CASE(tiny_time_steps_need_no_cutback) {
  Sample sample = moving_sample(1007, {});
  sample.text.erase(sample.text.find("[[step]]"));
  // The first step only brings the bodies into contact, in time steps far too long for the impact.
  sample.text += "[[step]]\nkind = 'dynamic'\nduration = 0.27353\nincrements = 15\n";
  const int before = passed(sample).outcome.cutbacks;
  sample.text += "[[step]]\nkind = 'dynamic'\nduration = 2e-4\nincrements = 5\n";
  const Outcome outcome = passed(sample).outcome;
  BOOST_CHECK_GT(outcome.final["joint0.slip_area"], 0);
  BOOST_CHECK_EQUAL(outcome.cutbacks, before);
}

BOOST_AUTO_TEST_CASE(known_limits_are_found_with_their_bodies_and_motion) {
  for (int seed = 1; seed <= 12; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      BOOST_CHECK(passed(overloaded_sample(seed)).outcome.status == Status::no_equilibrium);
    }
  }
}

// The plain model is in mm and MPa.
BOOST_AUTO_TEST_CASE(units_do_not_matter) {
  Variant metres = plain();
  metres.length = 1e-3;
  metres.stress = 1e6;
  Variant microns = plain();
  microns.length = 1e3;
  microns.stress = 1e-6;
  check_variants(plain(), {metres, microns});
}

// Out there, a coordinate is rounded to 1e-12 of the size. That changes the model itself by more
// than 1e-6 unless all its bodies strain by about 1e-4.
BOOST_AUTO_TEST_CASE(place_does_not_matter) {
  Variant near = plain();
  near.least_strain = 1e-3;
  near.most_stiffness_ratio = 10;
  Variant far = near;
  far.shift = 1e4 * normalized({1, -1, 1});
  check_variants(near, {far});
}

BOOST_AUTO_TEST_CASE(attitude_does_not_matter) {
  Variant turned = plain();
  turned.angle = 0.7;
  check_variants(plain(), {turned});
}

BOOST_AUTO_TEST_CASE(the_order_of_the_sides_does_not_matter) {
  Variant reversed = plain();
  reversed.reversed = true;
  check_variants(plain(), {reversed});
}

// Multigrid stops at a residual, in which the tiny points beside an axis count for little.
BOOST_AUTO_TEST_CASE(linear_paths_agree) {
  for (const int seed : seeds_up_to(20)) {
    const Audit expected = passed(solvable_sample(seed, on_path("direct")));
    for (const auto& [path, tolerance] : {std::pair("condensed", 1e-7), {"multigrid", 1e-6}}) {
      BOOST_TEST_CONTEXT("seed " << seed << ", " << path) {
        check_agreement(passed(solvable_sample(seed, on_path(path))), expected, tolerance);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(rank_counts_agree, *label("parallel")) {
  for (const int seed : seeds_up_to(10)) {
    const std::array<const char*, 3> paths{"direct", "condensed", "multigrid"};
    const Sample sample = solvable_sample(seed, on_path(paths.at(seed % 3)));
    BOOST_TEST_CONTEXT("seed " << seed) {
      check_agreement(passed(sample, Comm::world()), passed(sample), 1e-7);
    }
  }
}

BOOST_AUTO_TEST_CASE(automatic_increments_are_within_a_percent_of_finer_ones) {
  for (const int seed : seeds_up_to(10)) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      const auto [automatic, fine, errors] = accuracy_of(seed, plain());
      BOOST_REQUIRE_EQUAL(automatic.fault + fine.fault, "");
      BOOST_CHECK_LT(automatic.numerical_share, 0.01);
      for (const auto& [field, error] : errors)
        BOOST_CHECK_MESSAGE(error < 0.01, field << " is off by " << error);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::robustness
