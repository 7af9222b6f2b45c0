// Composite solid sections. Expected values are those of laminate theory and of statics.
#include "cube_decks.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;
using boost::unit_test::label;

namespace {

/// The cube, with these cards in place of its section. M has E = 1000, STIFF three times that, and
/// FIBRE has 5000, 200 and 100.
std::string laminate(const std::string& section, const std::string& cards) {
  return boost::replace_first_copy(cube_and(cards), "*SOLID SECTION, ELSET=EALL, MATERIAL=M\n", R"(
*MATERIAL, NAME=STIFF
*ELASTIC
3000., 0.
*MATERIAL, NAME=FIBRE
*ELASTIC, TYPE=ENGINEERING CONSTANTS
5000., 200., 100., 0., 0., 0., 50., 50.
50.
*ORIENTATION, NAME=UP
0., 0., 1., 1., 0., 0.
3, 0.
*ORIENTATION, NAME=FLAT
1., 0., 0., 0., 1., 0.
*SOLID SECTION, ELSET=EALL, COMPOSITE)" + section);
}

const std::string stretch = step("*BOUNDARY\nTOP, 3, 3, 0.001\n");
constexpr const char* two_plies = "1., 1, M\n3., 1, STIFF\n";

/// Joins the cube at x = 1.
std::string with_neighbour(const std::string& deck, const std::string& element) {
  return boost::replace_first_copy(deck, "*NSET, NSET=BOT\n", R"(*NODE
9, 2., 0., 0.
10, 2., 1., 0.
11, 2., 0., 1.
12, 2., 1., 1.
)" + element + "*SOLID SECTION, ELSET=BESIDE, MATERIAL=M\n*NSET, NSET=BOT\n");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(layups)

BOOST_AUTO_TEST_CASE(plies_across_the_load_act_in_series, *label("parallel")) {
  const HistoryRow end = end_of(laminate("\n" + std::string(two_plies), stretch), "0, 0, 0.25");
  const double force = 0.001 / (0.25 / 1000 + 0.75 / 3000);
  BOOST_TEST(is_close(end["TOP.fz"], force));
  BOOST_TEST(is_close(end["p.uz"], force * 0.25 / 1000));
}

BOOST_AUTO_TEST_CASE(plies_along_the_load_lie_in_the_order_of_the_stack_direction) {
  // The first moments about the origin of the strips from 0 to 1/4, and from there to 1.
  const double moment = 0.001 * (1000 * 1.0 / 32 + 3000 * 15.0 / 32);
  for (const auto& [direction, column, sign] : {std::tuple(1, "TOP.my", -1), {2, "TOP.mx", 1}}) {
    const HistoryRow end =
        end_of(laminate(fmt::format(", STACK DIRECTION={}\n{}", direction, two_plies), stretch));
    BOOST_TEST(is_close(end["TOP.fz"], 2.5));
    BOOST_TEST(is_close(end[column], sign * moment));
  }
}

BOOST_AUTO_TEST_CASE(a_ply_turns_about_the_named_axis_or_has_its_own_orientation) {
  const HistoryRow end = end_of(
      laminate(", ORIENTATION=UP, STACK DIRECTION=2, SYMMETRIC, LAYUP=L\n"
               "0.1, 3, FIBRE, 0., Ply-1\n0.2, 3, FIBRE, 90., Ply-2\n0.1, 3, FIBRE, FLAT, Ply-3\n",
               stretch));
  BOOST_TEST(is_close(end["TOP.fz"], 0.001 * (5000 + 2 * 200 + 100) / 4));
  BOOST_TEST(is_close(end["TOP.mx"], end["TOP.fz"] / 2));
}

BOOST_AUTO_TEST_CASE(loads_keep_their_sums_on_the_thinner_cells) {
  for (const char* load : {"*CLOAD\nTOP, 3, -1.\n", "*DSLOAD\nLID, P, 4.\n"}) {
    const std::string section = ", STACK DIRECTION=1\n" + std::string(two_plies);
    BOOST_TEST(is_close(end_of(laminate(section, step(load)))["BOT.fz"], 4), load);
  }
}

BOOST_AUTO_TEST_CASE(inner_plies_are_held_between_two_supports) {
  // The edge from node 8 to node 7 goes through the plies.
  const std::string sets = "*NSET, NSET=LEFT\n8\n*NSET, NSET=RIGHT\n7\n";
  for (const auto& [lines, middle] :
       std::map<std::string, double>{{"LEFT, 2, 2, 0.001\nRIGHT, 2, 2, 0.001\n", 0.001},
                                     {"8, 2, 2, 0.001\nRIGHT, 2, 2, 0.005\n", 0.002}}) {
    const std::string deck = laminate(", STACK DIRECTION=1\n" + std::string(two_plies),
                                      sets + step(fmt::format("*BOUNDARY\n{}", lines)));
    BOOST_TEST(is_close(end_of(deck, "0.25, 1, 1")["p.uy"], middle), lines);
  }
}

BOOST_AUTO_TEST_CASE(a_cut_goes_on_through_hexahedra_and_wedges_only) {
  const std::string deck =
      laminate("\n1., 1, M\n2., 1, M\n", step("*DSLOAD\nLID, P, 4.\n*DLOAD\n2, P1, 4.\n"));
  // Both neighbours stand on their heads.
  for (const auto& [element, base] :
       {std::pair("*ELEMENT, TYPE=C3D8, ELSET=BESIDE\n2, 6, 7, 12, 11, 2, 3, 10, 9\n", "9, 10"),
        {"*ELEMENT, TYPE=C3D6, ELSET=BESIDE\n2, 6, 7, 11, 2, 3, 9\n", "9"}}) {
    const std::string held = fmt::format("{}*NSET, NSET=BOT\n{}\n", element, base);
    BOOST_TEST(is_close(end_of(with_neighbour(deck, held), "1, 0, 0.5")["p.uz"], -0.002), element);
  }
  const Scratch scratch;
  MeshOptions options;
  options.plies = true;
  const auto file = scratch.write(
      "a.inp", with_neighbour(deck, "*ELEMENT, TYPE=C3D4, ELSET=BESIDE\n2, 2, 9, 3, 6\n"));
  check_refused([&] { read_mesh(file, options); }, "cannot be cut");
}

BOOST_AUTO_TEST_CASE(what_the_cut_would_change_is_named) {
  const std::string section = "\n" + std::string(two_plies);
  check_left_out(laminate(section + "*EQUATION\n2\n5, 3, 1., 6, 3, -1.\n", stretch),
                 "of the nodes of a composite section");
  check_left_out(laminate(section + "*SOLID SECTION, ELSET=EALL, MATERIAL=M\n", stretch),
                 "on cells with another section");
  check_left_out(laminate("\n1., 1, FIBRE, 45.\n", stretch), "angle without an orientation");
  check_refused([&] { imported(laminate("\n0., 1, M\n", stretch)); }, "a positive thickness");
  check_refused([&] { imported(laminate("\n1., M, 90.\n", stretch)); }, "in that order");
  check_refused([&] { imported(laminate(", MATERIAL=M" + section, stretch)); }, "no MATERIAL=");
  check_left_out(boost::replace_first_copy(laminate(section, stretch), "COMPOSITE", "MATERIAL=M"),
                 "data that only plies have");
}

BOOST_AUTO_TEST_SUITE_END()
