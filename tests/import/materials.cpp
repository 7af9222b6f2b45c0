// The laws, temperatures and initial states of decks. Expected values are those of a uniform
// stress.
#include "cube_decks.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;
using boost::unit_test::label;

namespace {

std::string stretched(double by) {
  return step(fmt::format("*BOUNDARY\nTOP, 3, 3, {}\n", by));
}

constexpr const char* elastic = "*ELASTIC\n1000., 0.25\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(deck_materials)

BOOST_AUTO_TEST_CASE(hardening_is_isotropic_or_kinematic) {
  // With a slope of 250 by the plastic strain, that by the total strain is 200.
  for (const auto& [cards, back] : std::map<std::string, double>{
           {"*PLASTIC\n10., 0.\n260., 1.\n", -12 - 200 * 0.016},
           {"*PLASTIC, HARDENING=KINEMATIC\n10., 0.\n260., 1.\n", -12},
           {"*PLASTIC, HARDENING=JOHNSON COOK\n10., 250., 1., 0., 0., 0.\n", -12 - 200 * 0.016},
           {"*PLASTIC, HARDENING=COMBINED, DATA TYPE=PARAMETERS\n10., 250., 0.\n", -12}}) {
    const auto rows = run_deck(cube_of(elastic + cards, stretched(0.02) + stretched(-0.02)),
                               "0, 0, 1", Rows::step_ends);
    BOOST_TEST(is_close(rows[0]["TOP.fz"], 12, 1e-8), cards);
    BOOST_TEST(is_close(rows[1]["TOP.fz"], back, 1e-8), cards);
  }
  check_left_out(cube_of(elastic + std::string("*PLASTIC\n10., 0.\n9., 1.\n"), ""),
                 "a yield stress that falls");
}

BOOST_AUTO_TEST_CASE(a_soil_has_the_cone_of_the_deck) {
  const std::string law =
      elastic + std::string("*DRUCKER PRAGER\n30., 1., 10.\n*DRUCKER PRAGER HARDENING\n5., 0.\n");
  const double slope = std::tan(pi / 6);
  const HistoryRow pressed = end_of(cube_of(law, stretched(-0.02)), "1, 0, 1");
  BOOST_TEST(is_close(pressed["TOP.fz"], -5, 1e-8));
  const double dilation = std::tan(pi / 18) / 3;
  BOOST_TEST(
      is_close(pressed["p.ux"], 0.25 * 0.005 + 0.015 * (0.5 + dilation) / (1 - dilation), 1e-7));
  BOOST_TEST(is_close(end_of(cube_of(law, stretched(0.02)))["TOP.fz"],
                      5 * (1 - slope / 3) / (1 + slope / 3), 1e-8));
}

BOOST_AUTO_TEST_CASE(each_rubber_has_the_force_of_its_energy) {
  const double stretch = 1.5;
  const double rise = stretch * stretch + 2 / stretch - 3;
  for (const auto& [law, slope] : std::map<std::string, double>{
           {"NEO HOOKE\n2., 0.", 2},
           {"MOONEY-RIVLIN\n2., 1., 0.", 2 + 1 / stretch},
           {"N=1\n2., 1., 0.", 2 + 1 / stretch},
           {"YEOH\n2., 0.5, 0.1, 0., 0., 0.", 2 + rise + 0.3 * rise * rise},
           {"OGDEN, N=2\n4., 2., 2., -2., 0., 0.", 2 + 1 / stretch}}) {
    const HistoryRow end =
        end_of(abaqus + cube_of("*HYPERELASTIC, " + law + '\n', stretched(stretch - 1)));
    BOOST_TEST(is_close(end["TOP.fz"], 2 * (stretch - 1 / (stretch * stretch)) * slope, 1e-3), law);
  }
}

BOOST_AUTO_TEST_CASE(an_orientation_turns_the_moduli_and_the_expansion) {
  const std::string law =
      "*ELASTIC, TYPE=ORTHO\n300., 0., 500., 0., 0., 700., 100., 100.\n100.\n*EXPANSION, "
      "TYPE=ORTHO\n1e-3, 2e-3, 3e-3\n";
  for (const auto& [axes, axis] :
       std::map<std::string, int>{{"\n0, 0, 1, 1, 0, 0", 0},
                                  {"\n1, 0, 0, 0, 1, 0\n1, 90.", 1},
                                  {", SYSTEM=CYLINDRICAL\n-1e7, 0, 0, -1e7, 1, 0", 1}}) {
    std::string deck =
        cube_of(law, "*ORIENTATION, NAME=O" + axes + '\n' +
                         step("*DSLOAD\nLID, P, -1\n*TEMPERATURE\nTOP, 4\nBOT, 4\n"));
    boost::replace_first(deck, "*SOLID SECTION,", "*SOLID SECTION, ORIENTATION=O,");
    BOOST_TEST(is_close(end_of(deck)["p.uz"], 1 / (300.0 + 200 * axis) + 4e-3 * (axis + 1), 1e-5),
               axes);
  }
}

BOOST_AUTO_TEST_CASE(temperatures_count_from_the_initial_ones, *label("parallel")) {
  const std::string start = "*INITIAL CONDITIONS, TYPE=TEMPERATURE\nTOP, 20\nBOT, 20\n";
  const std::string steps = step("*TEMPERATURE\nTOP, 120\n") + step("*TEMPERATURE, OP=NEW\n");
  const std::string law = "*ELASTIC\n1000., 0.\n*EXPANSION, ZERO=7\n1e-5\n";
  const auto rows =
      run_deck(cube_of(law, start + "*BOUNDARY\nTOP, 3, 3\n" + steps), "0, 0, 1", Rows::step_ends);
  BOOST_TEST(is_close(rows[0]["TOP.fz"], -1000 * 1e-5 * 50, 1e-8));
  BOOST_TEST(is_near(rows[1]["TOP.fz"], 0, 1e-10));
  check_left_out(cube_of("*ELASTIC\n1000., 0., 0.\n900., 0., 200.\n", start + steps),
                 "constants that change with the temperature");
}

BOOST_AUTO_TEST_CASE(an_initial_stress_relaxes_at_a_free_surface) {
  for (const char* stress : {"\n1, 0., 0., -10.", ", GEOSTATIC\n1, -20., 0., 0., 1., 0."})
    BOOST_TEST(is_close(end_of(cube_and("*INITIAL CONDITIONS, TYPE=STRESS" + std::string(stress) +
                                        '\n' + step("")))["p.uz"],
                        0.01, 1e-8),
               stress);
}

BOOST_AUTO_TEST_CASE(a_thrown_body_keeps_its_velocity) {
  std::string deck = cube_and("*INITIAL CONDITIONS, TYPE=VELOCITY\nTOP, 1, 3\nBOT, 1, 3\n" +
                              step("", "*DYNAMIC, DIRECT\n0.5, 2"));
  boost::erase_first(deck, "BOT, 1, 3\n");
  BOOST_TEST(is_close(end_of(deck)["p.ux"], 6, 1e-9));
}

BOOST_AUTO_TEST_CASE(parameters_and_amplitudes_have_their_values) {
  const std::string parameters =
      "*PARAMETER\na = 2 # a comment\nb = sqrt(a**2 * 4); name = 'LID'\nc = pow(b, 2) / 8.\n";
  BOOST_TEST(
      is_close(end_of(cube_and(parameters + step("*DSLOAD\n<name>, P, <c>\n")))["BOT.fz"], 2));
  check_refused([] { imported(cube_and("*PARAMETER\na = 1 / 2\n")); }, "divides two integers");
  for (const auto& [definition, value] : std::map<std::string, double>{
           {"SMOOTH STEP\n0, 1, 4, 3", 1 + 2 * (10 - 15.0 / 4 + 6.0 / 16) / 64},
           {"PERIODIC\n2, 3, 0.5, 1\n2, 0, 0, 4", 1 + 2 * std::cos(1.5) + 4 * std::sin(3)},
           {"EQUALLY SPACED, FIXED INTERVAL=0.4\n0, 1, 2, 4", 3}}) {
    const std::string deck = cube_and("*AMPLITUDE, NAME=A, DEFINITION=" + definition + '\n' +
                                      step("*DSLOAD, AMPLITUDE=A\nLID, P, 1\n") + step(""));
    for (const HistoryRow& row : run_deck(deck, "0, 0, 1", Rows::step_ends))
      BOOST_TEST(is_close(row["BOT.fz"], value, 1e-9), definition);
  }
}

BOOST_AUTO_TEST_CASE(velocities_and_body_forces_act) {
  BOOST_TEST(is_close(
      end_of(cube_and(step("*BOUNDARY, TYPE=VELOCITY\nTOP, 3, 3, 0.002\n", "*STATIC\n1, 3") +
                      step("")))["p.uz"],
      0.008));
  BOOST_TEST(is_close(end_of(cube_and(step("*DLOAD\nEALL, BZ, -3\n")))["BOT.fz"], 3));
}

BOOST_AUTO_TEST_CASE(zeros_after_the_constants_change_nothing) {
  const std::string padded = "*ELASTIC\n1000., 0.25, 0., 0., 0., 0.\n";
  BOOST_TEST(is_close(end_of(cube_of(padded, stretched(0.01)))["TOP.fz"], 10));
}

// A thin ring has the hoop stress b r, so it widens by b r² / E.
BOOST_AUTO_TEST_CASE(a_radial_body_force_widens_a_ring) {
  const std::string deck =
      "*NODE\n1, 99.5, 0\n2, 100.5, 0\n3, 100.5, 1\n4, 99.5, 1\n*ELEMENT, TYPE=CAX4, ELSET=E\n"
      "1, 1, 2, 3, 4\n*MATERIAL, NAME=M\n*ELASTIC\n1e6, 0\n*DENSITY\n2\n"
      "*SOLID SECTION, ELSET=E, MATERIAL=M\n*BOUNDARY\n1, 2, 2\n" +
      step("*DLOAD\nE, BR, 3\n");
  BOOST_TEST(is_close(run_deck(deck, "99.5, 0", Rows::step_ends).back()["p.ux"], 0.03, 1e-3));
}

BOOST_AUTO_TEST_SUITE_END()
