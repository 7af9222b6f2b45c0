// How a deck's cards act on each other, on a unit cube with E = 1000, Poisson's ratio 0 and a
// density of 1, which stands on BOT.
#include <boost/algorithm/string.hpp>

#include "cube_decks.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

std::string in_halves(const std::string& cards) {
  return step(cards, "*STATIC, DIRECT\n0.5, 1");
}

void check_column(const std::string& deck, const std::string& column,
                  const std::vector<double>& expected) {
  std::vector<HistoryRow> rows = run_deck(deck);
  if (rows.front().time == 0) rows.erase(rows.begin());
  BOOST_REQUIRE(rows.size() == expected.size());
  for (int row = 0; row < count(rows); ++row)
    BOOST_TEST(is_near(rows[row][column], expected[row], 1e-8), "row " << row << " of\n" << deck);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(deck_rules)

BOOST_AUTO_TEST_CASE(gravity_replaces_only_that_of_its_direction) {
  const std::string deck = cube_and(step("*DLOAD\nEALL, GRAV, 10, 0, 0, -1\n") +
                                    step("*DLOAD\nEALL, GRAV, 5, 3, 0, -4\n") +
                                    step("*DLOAD\nEALL, GRAV, 1, 0, 0, -7\n"));
  check_column(calculix + deck, "BOT.fz", {10, 14, 5});
  check_left_out(abaqus + deck, "a GRAV over another");
}

BOOST_AUTO_TEST_CASE(a_spin_ramps_the_square_of_its_speed) {
  const auto spin = [](int square) {
    return in_halves(fmt::format("*DLOAD\nEALL, CENTRIF, {}, 0, 0, 0, 0, 0, 1\n", square));
  };
  check_column(cube_and(spin(8) + spin(16) + in_halves("*DLOAD, OP=NEW\n")), "BOT.fx",
               {-2, -4, -6, -8, -4, 0});
  check_column(calculix + cube_and(spin(8) + spin(-4)), "BOT.fx", {-2, -4, -1, 0});
  check_left_out(
      calculix + cube_and(spin(8) + step("*DLOAD\nEALL, CENTRIF, 1, 0, 0, 0, 1, 0, 0\n")),
      "a second CENTRIF");
}

BOOST_AUTO_TEST_CASE(a_pressure_replaces_that_of_another_surface) {
  check_column(cube_and("*SURFACE, NAME=MORE\n1, S2\n1, S4\n" + step("*DSLOAD\nLID, P, 10\n") +
                        step("*DSLOAD\nMORE, P, 4\n")),
               "BOT.fz", {10, 4});
}

BOOST_AUTO_TEST_CASE(amplitudes_of_the_total_time_outlast_their_step) {
  const std::string steps = step("*DSLOAD, AMPLITUDE=A\nLID, P, 1\n") + in_halves("");
  for (const auto& [time, expected] :
       std::map<std::string, std::vector<double>>{{"TOTAL", {2, 3, 4}}, {"STEP", {2, 2, 2}}}) {
    const std::string amplitude = fmt::format("*AMPLITUDE, NAME=A, TIME={}\n0, 0, 2, 4\n", time);
    check_column(cube_and(amplitude + steps), "BOT.fz", expected);
  }
}

BOOST_AUTO_TEST_CASE(an_amplitude_that_is_defined_again_leaves_earlier_steps_alone) {
  const auto twice = [](const std::string& cards) {
    return cube_and("*AMPLITUDE, NAME=A\n0, 0, 1, 1\n" + step(cards) +
                    step("*AMPLITUDE, NAME=A\n0, 0, 1, 2\n" + cards));
  };
  const std::string pressed = twice("*DSLOAD, AMPLITUDE=A\nLID, P, 1\n");
  check_column(abaqus + pressed, "BOT.fz", {1, 2});
  check_column(calculix + pressed, "BOT.fz", {1, 1});
  check_left_out(calculix + twice("*BOUNDARY, AMPLITUDE=A\nTOP, 3, 3, 0.1\n"), "defined again");
}

BOOST_AUTO_TEST_CASE(a_long_amplitude_runs_and_a_jump_at_the_end_has_happened) {
  std::string cards = "*AMPLITUDE, NAME=A-1\n";
  for (int i = 0; i <= 300; ++i) cards += fmt::format("{}, {}\n", i / 300.0, i * i / 9e4);
  const std::string load = step("*DSLOAD, AMPLITUDE=A-1\nLID, P, 3\n", "*STATIC");
  BOOST_TEST(is_close(run_deck(cube_and(cards + load)).back()["BOT.fz"], 3));
  const auto ends = run_deck(cube_and("*AMPLITUDE, NAME=A-1\n0, 0, 1, 1, 1, 2\n" + load + step("")),
                             "0, 0, 1", Rows::step_ends);
  for (const HistoryRow& row : ends) BOOST_TEST(is_close(row["BOT.fz"], 6));
}

BOOST_AUTO_TEST_CASE(only_abaqus_ramps_a_displacement_in_a_dynamic_step) {
  const std::string deck =
      cube_and(step("*BOUNDARY\nTOP, 1, 2\nTOP, 3, 3, 0.004\n*CLOAD\n1, 1, 7\n"
                    "*NODE PRINT, NSET=TOP\nU\n",
                    "*DYNAMIC, DIRECT\n0.5, 1"));
  check_column(abaqus + deck, "p.uz", {0.002, 0.004});
  check_column(abaqus + deck, "BOT.fx", {-7, -7});
  check_column(calculix + deck, "p.uz", {0.004, 0.004});
  check_left_out(deck, "*STEP, a displacement without an amplitude");
}

BOOST_AUTO_TEST_CASE(only_calculix_loads_a_node_twice_that_a_set_lists_twice) {
  const std::string deck = cube_and("*NSET, NSET=TOP\n5\n" + step("*CLOAD\nTOP, 3, -1\n"));
  check_column(calculix + deck, "BOT.fz", {5});
  check_column(abaqus + deck, "BOT.fz", {4});
  check_left_out(deck + "*NODE PRINT\n", "lists a member twice");
}

BOOST_AUTO_TEST_CASE(constants_are_those_of_temperature_zero) {
  const std::string deck = boost::replace_first_copy(cube_and(step("*DSLOAD\nLID, P, 10\n")),
                                                     "1000., 0.", "800., 0., -10.\n400., 0., 30.");
  check_column(deck, "p.uz", {-10.0 / 700});
}

BOOST_AUTO_TEST_CASE(a_soft_contact_gives) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/node_given_twice.inp");
  // Two cubes and the layer are springs of 1000, 1000 and 500 in series.
  const HistoryRow end = run_deck(boost::replace_first_copy(deck, "1e8", "500")).back();
  BOOST_TEST(is_close(end["N_lo_z0.fz"], 0.5, 1e-6));
}

BOOST_AUTO_TEST_CASE(first_order_simplices_stay_so) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/collapsed_cell.inp");
  BOOST_TEST(boost::contains(imported(deck).case_text, "\norder = 1"));
  BOOST_TEST(!boost::contains(imported(cube_and("")).case_text, "order"));
}

BOOST_AUTO_TEST_CASE(whatever_is_not_understood_is_named) {
  for (const auto& [cards, subject] : std::vector<std::pair<std::string, std::string>>{
           {"*FROB\n", "*FROB"},
           {"*CONSTRAINT\n", "*CONSTRAINT"},
           {"*NSET, NSET=A, FROB\n1\n", "*NSET, FROB"},
           {"*RESTART, READ\n", "*RESTART, READ"},
           {"*MATERIAL, NAME=N\n1, 2\n", "*MATERIAL, its data lines"},
           {"*ELASTIC\n1., 0.\n", "*ELASTIC, in this place"},
           {"*AMPLITUDE, NAME=A, DEFINITION=USER\n",
            "DEFINITION=USER: there are no user subroutines"},
           {"*ELEMENT, TYPE=COH3D8\n2, 1, 2, 3, 4, 5, 6, 7, 8\n*FROB\n", "*FROB"},
           {"*ELEMENT, TYPE=S4, ELSET=S\n2, 5, 6, 7, 8\n*SHELL SECTION, ELSET=S\n", "TYPE=S4"},
           {"*ELEMENT, TYPE=T3D2, ELSET=B\n2, 1, 7\n*SOLID SECTION, ELSET=B, MATERIAL=M\n",
            "on T3D2 elements"},
           {step("") + "*BOUNDARY\nTOP, 1\n", "*BOUNDARY, in this place"},
           {"*STEP, NLGEOM\n*STATIC\n*END STEP\n*STEP, NLGEOM=NO\n*STATIC\n*END STEP\n",
            "NLGEOM=NO after NLGEOM"},
           {step("", "*STATIC, RIKS"), "*STATIC, RIKS"},
           {step("", "*DYNAMIC, EXPLICIT"), "*DYNAMIC, EXPLICIT"},
           {step("*BOUNDARY, TYPE=ACCELERATION\nTOP, 3, 3, 1\n"), "*BOUNDARY, TYPE=ACCELERATION"},
           {step("*BOUNDARY\nTOP, 4, 4, 0.1\n"), "degree of freedom 4"},
           {step("*CLOAD, FOLLOWER\nTOP, 3, 1\n"), "*CLOAD, FOLLOWER"},
           {step("*CLOAD\nTOP, 6, 1\n"), "degree of freedom 6"},
           {step("*DSLOAD\nLID, TRVEC, 1, 1, 0, 0\n"), "*DSLOAD, TRVEC"},
           {"*NSET, NSET=A\n99\n" + step("*CLOAD\nA, 3, 1\n"), "on an empty set"}})
    check_left_out(cube_and(cards), subject);
  BOOST_TEST(left_out_of(cube_and(
                 "*PREPRINT, ECHO=NO\n" +
                 step("*CONTROLS, PARAMETERS=FIELD\n1, 2\n*RESTART, WRITE\n*OUTPUT, FIELD\n",
                      "*STATIC, STABILIZE=2e-4\n0.1, 1., 1e-5, 0.1"))) == "");
}

BOOST_AUTO_TEST_CASE(a_tie_whose_reading_is_in_doubt_is_named) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/tie_gap.inp");
  std::string anonymous = boost::replace_all_copy(deck, "1.3", "1.05");
  BOOST_TEST(is_near(run_deck(anonymous).back()["TOP.fz"], 0, 1e-10));
  boost::erase_first(anonymous, "*NODE PRINT, NSET=TOP, TOTALS=ONLY\nRF\n");
  BOOST_TEST(is_close(run_deck(abaqus + anonymous).back()["TOP.fz"], 4, 1e-6));
  check_left_out(anonymous, "a gap near the default tolerance");
  const std::string held = boost::replace_first_copy(deck, "TOP, 1, 2\n", "TOP, 1, 2\n9, 1\n");
  const std::string contact = boost::replace_first_copy(
      deck, "*TIE, NAME=T",
      "*SURFACE INTERACTION, NAME=I\n*SURFACE BEHAVIOR, PRESSURE-OVERCLOSURE=TIED\n1e7\n"
      "*CONTACT PAIR, INTERACTION=I, TYPE=SURFACE TO SURFACE");
  check_left_out(contact, "TIED across a gap");
  BOOST_TEST(is_close(run_deck(boost::replace_all_copy(contact, "1.3", "1.")).back()["TOP.fz"], 4));
  check_left_out(boost::replace_all_copy(held, "1.3", "1."), "on slave nodes");
}

BOOST_AUTO_TEST_SUITE_END()
