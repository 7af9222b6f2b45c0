// Rigid bodies, couplings, equations, springs and bolts of decks. Expected values follow from
// statics and Hooke's law.
#include "cube_decks.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;
using boost::unit_test::label;

namespace {

/// Node 9 is above the middle of the lid, and node 10 beside that.
std::string with_nodes(const std::string& cards) {
  return cube_and("*NODE, NSET=RP\n9, 0.5, 0.5, 2\n*NODE\n10, 3, 0.5, 2\n" + cards);
}

constexpr const char* coupling = "*COUPLING, CONSTRAINT NAME=C, REF NODE=RP, SURFACE=LID\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(deck_constraints)

BOOST_AUTO_TEST_CASE(a_reference_node_passes_forces_and_moments_on, *label("parallel")) {
  const std::string loads = step("*CLOAD\n9, 1, 2\n9, 3, 5\n9, 5, 3\n");
  for (const std::string& cards :
       {coupling + std::string("*KINEMATIC\n"), coupling + std::string("*DISTRIBUTING\n"),
        std::string("*RIGID BODY, REF NODE=9, TIE NSET=TOP\n"),
        std::string("*KINEMATIC COUPLING, REF NODE=9\nTOP, 1, 3\n"),
        std::string("*MPC\nBEAM, TOP, 9\n")}) {
    const HistoryRow end = end_of(with_nodes(cards + loads));
    BOOST_TEST(is_close(end["BOT.fx"], -2, 1e-7), cards);
    BOOST_TEST(is_close(end["BOT.my"], -(3 + 2 * 2 - 5 * 0.5), 1e-7), cards);
  }
  const HistoryRow end = end_of(
      with_nodes("*RIGID BODY, REF NODE=9, ROT NODE=10, NSET=TOP\n" + step("*CLOAD\n10, 2, 3\n")));
  BOOST_TEST(is_close(end["BOT.my"], -3, 1e-7));
}

BOOST_AUTO_TEST_CASE(a_reference_node_changes_between_force_and_motion) {
  const auto rows = run_deck(
      with_nodes(coupling + std::string("*KINEMATIC\n") + step("*CLOAD\n9, 3, 5\n") +
                 step("*BOUNDARY\n9, 3, 3, 0.007\n") + step("*BOUNDARY, OP=NEW\nBOT, 1, 3\n")),
      "0, 0, 1", Rows::step_ends);
  for (int row = 0; row < 3; ++row)
    BOOST_TEST(is_close(rows[row]["RP.fz"], row == 1 ? 7 : 5, 1e-8));
}

BOOST_AUTO_TEST_CASE(a_plane_of_symmetry_holds_a_rigid_body) {
  const HistoryRow end = end_of(with_nodes(
      "*RIGID BODY, REF NODE=9, PIN NSET=TOP\n*BOUNDARY\nTOP, 1, 2\n*NODE\n9, 0.5, 0.5, 1\n" +
      step("*CLOAD\n9, 3, 5\n")));
  BOOST_TEST(is_close(end["p.uz"], 0.005, 1e-8));
  check_left_out(with_nodes("*RIGID BODY, REF NODE=9, PIN NSET=TOP\n*BOUNDARY\n5, 1, 1\n"),
                 "on other nodes of a rigid body");
}

BOOST_AUTO_TEST_CASE(a_node_in_no_cell_drives_its_equations, *label("parallel")) {
  const std::string held = "*BOUNDARY\n9, 4, 6\n";
  for (const std::string& cards :
       {std::string("*EQUATION\n2\nTOP, 3, 2., RP, 3, -2.\n"),
        coupling + std::string("*KINEMATIC\n3, 3\n") + held, "*MPC\nPIN, TOP, 9\n" + held}) {
    BOOST_TEST(is_close(end_of(with_nodes(cards + step("*CLOAD\n9, 3, 4\n")))["p.uz"], 0.004, 1e-8),
               cards);
    BOOST_TEST(is_close(end_of(with_nodes(cards + step("*BOUNDARY\n9, 3, 3, 0.003\n")))["BOT.fz"],
                        -3, 1e-8),
               cards);
  }
  const std::string mean =
      "*ELEMENT, TYPE=DCOUP3D, ELSET=D\n2, 9\n*DISTRIBUTING COUPLING, ELSET=D\nTOP, 1.\n";
  BOOST_TEST(is_close(end_of(with_nodes(mean + step("*CLOAD\n9, 3, 4\n")))["p.uz"], 0.004, 1e-8));
  BOOST_TEST(
      is_close(end_of(with_nodes(mean + step("*BOUNDARY\n9, 3, 3, 0.003\n")))["BOT.fz"], -3, 1e-8));
}

BOOST_AUTO_TEST_CASE(a_coupling_in_some_directions_has_its_arm) {
  const HistoryRow end =
      end_of(with_nodes(coupling + std::string("*KINEMATIC\n1, 2\n*BOUNDARY\n9, 3, 5\n") +
                        step("*CLOAD\n9, 1, 2\n9, 6, 3\n")));
  BOOST_TEST(is_close(end["BOT.fx"], -2, 1e-8));
  BOOST_TEST(is_close(end["BOT.mz"], -(3 - 2 * 0.5), 1e-8));
}

BOOST_AUTO_TEST_CASE(nodes_stay_in_a_plane) {
  const auto deck = with_nodes("*MPC\nPLANE, 5, 6, 7, 8\n" + step("*CLOAD\n5, 3, 1\n7, 3, 1\n"));
  BOOST_TEST(is_close(end_of(deck)["p.uz"], 0.002, 1e-8));
  check_left_out(boost::replace_first_copy(deck, "*STEP", "*STEP, NLGEOM"), "PLANE with NLGEOM");
}

BOOST_AUTO_TEST_CASE(a_transform_turns_supports_and_forces, *label("parallel")) {
  const std::string turned = "*TRANSFORM, NSET=TOP\n0, 0, 1, 1, 1, 0\n";
  BOOST_TEST(is_close(end_of(cube_and(turned + step("*BOUNDARY\nTOP, 1, 1, 0.002\n")))["TOP.fz"], 2,
                      1e-9));
  BOOST_TEST(is_close(end_of(cube_and(turned + step("*CLOAD\nTOP, 2, 1\n")))["BOT.fx"],
                      -4 / std::sqrt(2), 1e-9));
  const std::string round = "*TRANSFORM, NSET=TOP, TYPE=C\n0.5, 0.5, 0, 0.5, 0.5, 1\n";
  BOOST_TEST(is_close(end_of(cube_and(round + step("*CLOAD\nTOP, 2, 1\n")))["BOT.mz"],
                      -4 / std::sqrt(2), 1e-9));
  BOOST_TEST(is_close(end_of(cube_and(round + step("*BOUNDARY\nTOP, 1, 1, 0.001\n")))["p.ux"],
                      -0.001 / std::sqrt(2), 1e-9));
}

BOOST_AUTO_TEST_CASE(springs_and_masses_act_on_their_nodes, *label("parallel")) {
  const std::string earth =
      "*ELEMENT, TYPE=SPRING1, ELSET=S\n2, 5\n3, 6\n4, 7\n5, 8\n*SPRING, ELSET=S\n3\n250.\n";
  BOOST_TEST(
      is_close(end_of(cube_and(earth + step("*DSLOAD\nLID, P, 10\n")))["p.uz"], -0.005, 1e-7));
  const std::string grip = coupling + std::string("*KINEMATIC\n");
  const std::string pulled =
      "*ELEMENT, TYPE=SPRING2, ELSET=S\n2, 9, 10\n*SPRING, ELSET=S\n3, 1\n3000.\n";
  BOOST_TEST(
      is_close(end_of(with_nodes(grip + pulled + step("*BOUNDARY\n10, 1, 1, 0.004\n")))["p.uz"],
               0.003, 1e-7));
  const std::string mass = "*ELEMENT, TYPE=MASS, ELSET=W\n2, 9\n*MASS, ELSET=W\n4.\n";
  BOOST_TEST(
      is_close(end_of(with_nodes(grip + mass + step("*DLOAD\n, GRAV, 10, 0, 0, -1\n")))["BOT.fz"],
               50, 1e-9));
  BOOST_TEST(boost::contains(imported(with_nodes(grip + mass + step("", "*DYNAMIC"))).case_text,
                             "\nmass = 4\n"));
}

BOOST_AUTO_TEST_CASE(a_bolt_is_tightened_and_then_locked_or_shortened, *label("parallel")) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/pretension.inp");
  const auto rows = run_deck(
      deck + step("") + step("*BOUNDARY, FIXED\n100, 1, 1\n") + step("*BOUNDARY\n100, 1, 1, 0.\n"),
      "0, 0, 1", Rows::step_ends);
  for (int row = 0; row < 4; ++row)
    BOOST_TEST(is_near(rows[row]["CUT.force"], row < 3 ? 1 : 0, 1e-7));
}

BOOST_AUTO_TEST_CASE(analytical_surfaces_press_in_3d) {
  const std::string rest =
      "*RIGID BODY, REF NODE=9, ANALYTICAL SURFACE=DIE\n*SURFACE INTERACTION, NAME=I\n*CONTACT "
      "PAIR, INTERACTION=I\nLID, DIE\n*BOUNDARY\n9, 1, 6\n" +
      step("*BOUNDARY\n9, 3, 3, -0.002\n");
  for (const char* shape :
       {"CYLINDER, FILLET RADIUS=0.5\n0, 0, 1, 1, 0, 1\n0, 1, 1\nSTART, -2, 3\nLINE, -2, 0\nLINE, "
        "3, 0\n",
        "REVOLUTION\n0.5, 0.5, 1, 0.5, 0.5, 2\nSTART, 0, 0\nLINE, 2, 0\nCIRCL, 3, 1, 2, 1\n"})
    BOOST_TEST(is_close(end_of(with_nodes("*SURFACE, NAME=DIE, TYPE=" + std::string(shape) +
                                          rest))["BOT.fz"],
                        2, 1e-5),
               shape);
}

BOOST_AUTO_TEST_CASE(a_meshed_rigid_surface_presses, *label("parallel")) {
  const std::string die =
      "*NODE\n11, -1, -1, 1\n12, 2, -1, 1\n13, 2, 2, 1\n14, -1, 2, 1\n*ELEMENT, TYPE=R3D4, "
      "ELSET=R\n2, 11, 12, 13, 14\n*SURFACE, NAME=DIE\nR, SNEG\n";
  const std::string rest = "*RIGID BODY, REF NODE=9, ELSET=R\n*BOUNDARY\n9, 1, 2\n9, 4, 6\n" +
                           step("*CLOAD\n9, 3, -2\n");
  for (const char* contact :
       {"*SURFACE INTERACTION, NAME=I\n*CONTACT PAIR, INTERACTION=I\nLID, DIE\n",
        "*CONTACT\n*CONTACT INCLUSIONS, ALL EXTERIOR\n"})
    BOOST_TEST(is_close(end_of(with_nodes(std::string(die).append(contact).append(rest)))["p.uz"],
                        -0.002, 1e-5),
               contact);
  check_left_out(with_nodes(die), "rigid elements in no *RIGID BODY");
}

BOOST_AUTO_TEST_CASE(names_from_a_deck_stay_text) {
  const std::string name = "=x\\']] #{ y";
  const std::string deck = with_nodes(
      "*NSET, NSET=\"" + name + "\"\n9\n*COUPLING, CONSTRAINT NAME=C, REF NODE=\"" + name +
      "\", SURFACE=LID\n*KINEMATIC\n*AMPLITUDE, NAME=\"" + name + "\"\n0, 0, 1, 1\n" +
      step("** Name: " + name + "\"\n*DSLOAD, AMPLITUDE=\"" + name + "\"\nLID, P, 1\n"));
  BOOST_TEST(is_close(end_of(deck)["BOT.fz"], 1));
}

BOOST_AUTO_TEST_SUITE_END()
