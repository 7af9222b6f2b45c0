// Automatic time steps keep the phase of the vibration that carries the energy.

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// A rigid mass of 4 whose spring gives it a period of 1.
std::string bob(Specimen& model, const std::string& keys) {
  model.add_box("bob", {1, 1, 1}, {0, 0}, {1, 1});
  return "[[rigid]]\nname = 'm'\non = 'bob'\nspring.x = '16 * pi^2'\n" + keys + '\n';
}

}  // namespace

BOOST_AUTO_TEST_SUITE(vibrations)

BOOST_AUTO_TEST_CASE(a_resonance_keeps_growing) {
  Specimen model("plane_strain", Shape::quad4);
  const Record record = model.solve(R"(
    load = [{on = 'bob_xmax', force = ['4 * sin(2 * pi * t)', 0]}]
    step = [{kind = 'dynamic', duration = 100}]
    )" + bob(model, ""));
  BOOST_CHECK(is_close(record["m.x"], -100 / (4 * pi), 0.003));
  BOOST_CHECK_LT(record.outcome.increments, 100 * 80);
  BOOST_CHECK_EQUAL(record.warnings(), "");
}

BOOST_AUTO_TEST_CASE(a_free_vibration_keeps_its_phase_while_it_drifts) {
  Specimen model("plane_strain", Shape::quad4);
  const Record record = model.solve(R"(
    initial = [{velocity = [1, 1]}]
    step = [{kind = 'dynamic', duration = 100}]
    )" + bob(model, "fy = 0"));
  BOOST_CHECK(is_near(2 * pi * record["m.x"], 0, 0.15));
  BOOST_CHECK(is_close(record["momentum.x"], 4, 0.02));
}

// x = (sin(ω t / 10) − sin(ω t) / 10) / 0.99 ω², whose second part is the free vibration.
BOOST_AUTO_TEST_CASE(a_vibration_keeps_its_phase_on_a_slow_motion) {
  Specimen model("plane_strain", Shape::quad4);
  const Record record = model.solve(R"(
    load = [{on = 'bob_xmax', force = ['4 * sin(0.2 * pi * t)', 0]}]
    step = [{kind = 'dynamic', duration = 40}]
    )" + bob(model, ""));
  BOOST_CHECK(is_near(10 * 0.99 * 4 * pi * pi * record["m.x"], 0, 0.15));
}

BOOST_AUTO_TEST_CASE(the_count_of_periods_survives_a_checkpoint, *label("parallel")) {
  Specimen model("3d", Shape::hex8);
  check_relay(model, {R"(
    initial = [{velocity = [1, 0, 0]}]
    step = [{kind = 'dynamic', duration = 3, increments = 60}, {kind = 'dynamic', duration = 0.1}]
    )" + bob(model, "")});
}

BOOST_AUTO_TEST_CASE(a_vibration_of_too_many_periods_is_named_and_not_followed) {
  Specimen model("plane_strain", Shape::quad4);
  const Record record = model.solve(R"(
    initial = [{velocity = [1, 0]}]
    step = [{kind = 'dynamic', duration = 1e6}]
    )" + bob(model, ""));
  BOOST_CHECK(mentions(record.warnings(), "phase is lost"));
  BOOST_CHECK_LT(record.outcome.newton_iterations, 7000);
}

// A ring that is moved outwards as a whole is strained, and swings back in half of 2π r √(ρ/E).
BOOST_AUTO_TEST_CASE(a_thin_ring_breathes) {
  Specimen model("axisymmetric", Shape::quad4);
  model.add_box("ring", {1, 1, 1}, {9.95, 0}, {10.05, 0.1});
  const Record record = model.solve(R"toml(
    initial = [{velocity = [0.1, 0]}]
    probe = [{name = 'p', at = [10, 0.05]}]
    step = [{kind = 'dynamic', duration = 'pi * 10 * sqrt(2 / young)', increments = 100}])toml");
  BOOST_CHECK(is_close(record["p.vx"], -0.1, 1e-3));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
