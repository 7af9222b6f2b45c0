// The contact options of decks, on two cubes that are springs of 1000 in series.
#include "cube_decks.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;
using boost::unit_test::label;

namespace {

std::string moved(double by, const std::string& cards = "") {
  return step(fmt::format("*BOUNDARY\nN_up_z1, 3, 3, {}\n{}", by, cards), "*STATIC");
}

std::string pair_with(const std::string& laws, const std::string& options = "") {
  return "*SURFACE INTERACTION, NAME=I\n" + laws + "*CONTACT PAIR, INTERACTION=I" + options +
         "\nup_z0, lo_z1\n";
}

/// The underside of the upper cube is drawn at this height, which leaves it 2 - `height` long.
std::string underside_at(double height) {
  return fmt::format("*NODE\n9, 0, 0, {0}\n10, 1, 0, {0}\n11, 1, 1, {0}\n12, 0, 1, {0}\n", height);
}

double force_of(const std::string& cards) {
  return end_of(two_cubes_and(cards))["N_lo_z0.fz"];
}

}  // namespace

BOOST_AUTO_TEST_SUITE(deck_contacts)

BOOST_AUTO_TEST_CASE(adjust_and_general_contact_take_an_overlap_out_without_strain,
                     *label("parallel")) {
  const std::string overlap = underside_at(0.99);
  BOOST_TEST(is_close(force_of(overlap + pair_with("") + moved(0)), 10 / 2.01, 1e-6));
  BOOST_TEST(
      is_close(force_of(overlap + pair_with("", ", ADJUST=0.") + moved(-0.002)), 2 / 2.01, 1e-6));
  BOOST_TEST(
      is_close(force_of(overlap + pair_with("", ", ADJUST=N_up_z0") + moved(-0.002)), 1, 1e-6));
  BOOST_TEST(is_close(force_of(underside_at(1.01) + pair_with("", ", ADJUST=0.02") + moved(-0.002)),
                      2 / 1.99, 1e-6));
  const std::string general = overlap + "*CONTACT\n*CONTACT INCLUSIONS, ALL EXTERIOR\n";
  BOOST_TEST(is_close(force_of(general + moved(-0.002)), 2 / 2.01, 1e-6));
  BOOST_TEST(
      is_near(force_of(general + "*CONTACT EXCLUSIONS\nup_z0, lo_z1\n" + moved(-0.002)), 0, 1e-9));
  BOOST_TEST(is_close(force_of(general +
                               "*CONTACT INITIALIZATION DATA, NAME=F, INTERFERENCE FIT\n*CONTACT "
                               "INITIALIZATION ASSIGNMENT\nup_z0, lo_z1, F\n" +
                               moved(0)),
                      10 / 2.01, 1e-6));
}

BOOST_AUTO_TEST_CASE(a_clearance_and_an_interference_replace_the_gap) {
  BOOST_TEST(
      is_close(force_of(pair_with("") + "*CLEARANCE, SLAVE=up_z0, MASTER=lo_z1, VALUE=0.002\n" +
                        moved(-0.006)),
               2, 1e-6));
  BOOST_TEST(
      is_close(force_of(pair_with("") + "*AMPLITUDE, NAME=A\n0, 0, 1, 1\n" +
                        moved(0, "*CONTACT INTERFERENCE, AMPLITUDE=A\nup_z0, lo_z1, -0.004\n")),
               2, 1e-6));
  BOOST_TEST(is_close(force_of(underside_at(0.99) + pair_with("") +
                               moved(0, "*CONTACT INTERFERENCE, SHRINK\nup_z0, lo_z1\n")),
                      10 / 2.01, 1e-6));
}

BOOST_AUTO_TEST_CASE(sides_are_soft_or_do_not_part) {
  BOOST_TEST(is_close(force_of(pair_with("*SURFACE BEHAVIOR, NO SEPARATION\n*FRICTION, ROUGH\n") +
                               moved(-0.001) + moved(0.002)),
                      -1, 1e-6));
  BOOST_TEST(is_close(
      force_of(pair_with("*SURFACE BEHAVIOR, PRESSURE-OVERCLOSURE=TABULAR\n0., 0.\n500., 1.\n") +
               moved(-0.002)),
      0.5, 1e-6));
  check_left_out(
      two_cubes_and(pair_with("*SURFACE BEHAVIOR, PRESSURE-OVERCLOSURE=EXPONENTIAL\n0.1, 1.\n")),
      "a soft EXPONENTIAL law");
  const std::string sheared = pair_with("*FRICTION\n0.5, 20.\n", ", TYPE=SURFACE TO SURFACE") +
                              "*BOUNDARY\nN_lo, 1, 3\nN_up, 1, 2\n" + moved(-0.002) +
                              step("*BOUNDARY\nN_up, 1, 1, 0.01\n");
  BOOST_TEST(is_close(end_of(two_cubes_and(sheared))["up_z0.fx"], -20 * 0.01, 1e-6));
}

BOOST_AUTO_TEST_CASE(cohesive_contact_gives_and_breaks) {
  const std::string glue = "*COHESIVE BEHAVIOR\n500., 500., 500.\n";
  BOOST_TEST(is_close(force_of(pair_with(glue) + moved(0.002)), -0.5, 1e-6));
  // It softens from 1 at an opening of 0.002 to nothing at 0.02.
  const std::string damage =
      "*DAMAGE INITIATION, CRITERION=QUADS\n1., 2., 2.\n*DAMAGE EVOLUTION, TYPE=ENERGY, MIXED MODE "
      "BEHAVIOR=BK, POWER=2\n0.01, 0.05, 0.05\n";
  BOOST_TEST(is_close(force_of(pair_with(glue + damage) + moved(0.011 + 0.5 / 500)), -0.5, 1e-5));
}

BOOST_AUTO_TEST_CASE(an_initial_stress_acts_once_on_a_joint, *label("parallel")) {
  for (const std::string& joint : {pair_with(""), std::string("*TIE, NAME=T\nup_z0, lo_z1\n"),
                                   std::string("*CONTACT\n*CONTACT INCLUSIONS, ALL EXTERIOR\n")}) {
    for (const auto& [cells, force] :
         {std::pair("up, 0., 0., -2.\n", 1), std::pair("lo, 0., 0., -2.\n", 1),
          std::pair("lo, 0., 0., -2.\nup, 0., 0., -2.\n", 2)}) {
      const HistoryRow end =
          end_of(two_cubes_and(joint + "*INITIAL CONDITIONS, TYPE=STRESS\n" + cells + moved(0)));
      BOOST_TEST(is_close(end["N_lo_z0.fz"], force, 1e-7), joint << cells);
      BOOST_TEST(is_close(end["N_up_z1.fz"], -force, 1e-7), joint << cells);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_slave_surface_may_be_of_nodes) {
  for (const char* nodes : {"N_up_z0", "9\n10\n11"})
    BOOST_TEST(
        is_close(force_of(fmt::format("*SURFACE, NAME=S, TYPE=NODE\n{}\n*SURFACE INTERACTION, "
                                      "NAME=I\n*CONTACT PAIR, INTERACTION=I\nS, lo_z1\n",
                                      nodes) +
                          moved(-0.002)),
                 1, 1e-6),
        nodes);
}

BOOST_AUTO_TEST_SUITE_END()
