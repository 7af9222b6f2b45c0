#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "mesh/savers.h"
#include "run_deck.h"
#include "stickslip/mesh/blocks.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

/// Two instances of a unit square or cube, "Top 1" on "low", with E = 1000, Poisson's ratio 0, a
/// density of 3 and a friction of 0.25. The lower one stands on the ground. Plane ones are 2 thick.
std::string stack_deck(int dimension, const std::string& more) {
  Mesh mesh;
  const bool solid = dimension == 3;
  add_block(mesh, "b", solid ? Shape::hex8 : Shape::quad4, {1, 1, 1},
            box_map({0, 0, 0}, {1, 1, 1}));
  return fmt::format(R"(*Part, name=cube
{}*Nset, nset=every, elset=b
*Surface, name=lid
1, S{}
*Solid Section, elset=b, material="Mild steel"
2.
*End Part
*Assembly, name=all
*Instance, name=low, part=cube
*End Instance
*Instance, name="Top 1", part=cube
0, 1, 0
*End Instance
*End Assembly
*Material, name="mild steel"
*Density
3,
*Elastic
1000, 0
*Surface Interaction, name=rough
*Friction
0.25
*Boundary
low.b_ymin, ENCASTRE
{})",
                     inp_text(mesh), solid ? 5 : 3, more);
}

constexpr const char* contact_pair =
    "*Contact Pair, interaction=Rough\n\"Top 1\".b_ymin, low.lid\n";
constexpr const char* tie = "*Tie, name=glue\n\"Top 1\".b_ymin, low.lid\n";

/// With a probe "p" on the top.
std::vector<HistoryRow> run_stack(int dimension, const std::string& more) {
  return run_deck(stack_deck(dimension, more), dimension == 3 ? "0, 2, 0" : "0, 2",
                  Rows::step_ends);
}

double area_in(int dimension) {
  return dimension == 3 ? 1 : 2;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(deck_import)

BOOST_AUTO_TEST_CASE(loads_stay_until_they_are_replaced, *boost::unit_test::label("parallel")) {
  for (const int dimension : {2, 3}) {
    const auto rows = run_stack(dimension, fmt::format(R"({0}*Amplitude, name=hill
0, 0, 1, 3, 3, 1
*Step, name="press, hard"
*Static
*Dsload
Top 1.lid, P, 10
*End Step
*Step
*Static
*Dload
"Top 1".1, P{1}, 2
"Top 1".b, P{1}, 3
*End Step
*Step
*Static, direct
0.5, 2
*Dsload, op=new
*Dload, amplitude=hill
"Top 1".1, P{1}, 4
*End Step
*Step
*Static
*Cload
Top 1.b_ymax, 2, -1
*End Step
*Step
*Static
*Cload, op=new
*Dload, op=new
, GRAV, 10, 0, -2, 0
*End Step
)",
                                                       contact_pair, dimension == 3 ? 5 : 3));
    const double of_forces = (dimension == 3 ? 4 : 2) / area_in(dimension);
    // Under its own weight the column shortens as under half that weight on top.
    const std::vector<double> pressures{10, 15, 4 * 2, 8 + of_forces, 3 * 10};
    BOOST_REQUIRE(rows.size() == pressures.size());
    for (int step = 0; step < count(rows); ++step)
      BOOST_CHECK_CLOSE(rows[step]["p.uy"], -2 * pressures[step] / 1000, 1e-7);
    BOOST_TEST(rows[2].time == 4);
    BOOST_TEST(rows[0].step == "press__hard");
  }
}

BOOST_AUTO_TEST_CASE(friction_changes_and_boundaries_override_each_other) {
  for (const int dimension : {2, 3}) {
    const auto rows = run_stack(dimension, fmt::format(R"({}*Step
*Static
*Boundary
low.every, 1, 6
Top 1.every, 1, 3
Top 1.b_ymax, 2, 2, -0.01
*Boundary
Top 1.b_ymin, 2, , 0
*End Step
*Step
*Static
*Boundary, op=new
low.every, PINNED
Top 1.b_ymax, 2, 2, -0.01
Top 1.b_ymax, ZSYMM
Top 1.b_ymax, 1, 1, 0.05
*End Step
*Step
*Static
*Change Friction, interaction=rough
*Friction
0.1
*Boundary
Top 1.b_ymax, 1, 1, 0.06
*End Step
)",
                                                       contact_pair));
    BOOST_CHECK_CLOSE(rows[0]["p.uy"], -0.01, 1e-7);
    for (const auto& [step, friction] : {std::pair(1, 0.25), std::pair(2, 0.1)}) {
      const double normal = rows[step]["Top_1_b_ymin.normal_force"];
      BOOST_CHECK_CLOSE(normal, 10 * area_in(dimension), 1e-6);
      BOOST_CHECK_CLOSE(rows[step]["Top_1_b_ymin.fx"], -friction * normal, 1e-6);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tie_carries_a_spinning_body) {
  const auto rows = run_stack(
      3, fmt::format(
             "{}*Step\n*Static\n*Dload\nTop 1.b, CENTRIF, 4, 0, -1, 0, 1, 0, 0\n*End Step\n", tie));
  // The mass is 3, and its centre lies 2.5 from the axis in y.
  BOOST_CHECK_CLOSE(rows[0]["glue.fy"], -3 * 4 * 2.5, 1e-7);
}

BOOST_AUTO_TEST_CASE(a_tie_moves_the_nodes_of_an_instance) {
  for (const int dimension : {2, 3}) {
    std::string deck = stack_deck(
        dimension, fmt::format("{}*Step\n*Static\n*Dsload\nTop 1.lid, P, 10\n*End Step\n", tie));
    boost::replace_first(deck, "\n0, 1, 0\n", "\n0, 1.03, 0\n");
    const auto rows = run_deck(deck, dimension == 3 ? "0, 2.03, 0" : "0, 2.03");
    BOOST_CHECK_CLOSE(rows.back()["p.uy"], -2.03 * 10 / 1000, 1e-7);
  }
}

BOOST_AUTO_TEST_CASE(kinds_and_orthotropic_constants_are_carried) {
  const std::string deck = boost::replace_first_copy(
      stack_deck(2, ""), "*Elastic\n1000, 0",
      "*Elastic, type=engineering constants\n100, 20, 30, .1, .2, .3, 7, 8\n9");
  for (const auto& [type, kind] :
       {std::pair("CPE4", ModelKind::plane_strain), std::pair("CPS4R", ModelKind::plane_stress),
        std::pair("CAX4", ModelKind::axisymmetric)}) {
    const ImportedDeck result = imported(boost::replace_first_copy(deck, "CPE4", type));
    BOOST_TEST((parse_case(result.case_text, "a.toml").kind == kind));
    BOOST_TEST(boost::contains(result.case_text, "file = \"a.inp\""));
    BOOST_TEST(boost::contains(
        result.case_text, "young = [100, 20, 30]\npoisson = [0.1, 0.2, 0.3]\nshear = [7, 8, 9]"));
  }
}

BOOST_AUTO_TEST_CASE(all_that_is_not_carried_over_is_listed) {
  const std::string deck = stack_deck(3, R"(*Creep
*Node
9, 5, 5, 5
*Element, type=DASHPOT1
9, 9
*Contact Pair, interaction=rough, mechanical constraint=x
Top 1.b_ymin, low.lid
*Step, perturbation
*Cload
low.1, 1, 5
*End Step
*Step
*Visco
*Boundary
low.1, 11, 11, 20
*Cload
9, 1, 5
*Dload
low.1, HP, 5
*Node Print
*Field
*FIELD
*End Step
)");
  const ImportedDeck result = imported(deck);
  std::vector<std::string> subjects;
  for (const std::string& line : result.left_out) {
    const std::size_t star = line.find('*');
    subjects.push_back(line.substr(star, line.find(':', star) - star));
  }
  const std::vector<std::string> expected{"*CREEP",
                                          "*ELEMENT, TYPE=DASHPOT1",
                                          "*CONTACT PAIR, MECHANICAL CONSTRAINT",
                                          "*STEP, PERTURBATION",
                                          "*VISCO",
                                          "*BOUNDARY, degrees of freedom 11 to 11",
                                          "*CLOAD, on nodes that move no cell",
                                          "*DLOAD, HP",
                                          "*FIELD (2 times)"};
  BOOST_TEST(subjects == expected, boost::test_tools::per_element());
  const auto line = 1 + std::count(deck.begin(), deck.begin() + deck.find("*Creep"), '\n');
  BOOST_TEST(boost::contains(result.case_text, fmt::format("a.inp:{}: *CREEP\",\n", line)));
  const std::string rest = result.case_text.substr(result.case_text.find("[model]"));
  BOOST_TEST(parse_case(rest, "a.toml").loads.empty());
}

BOOST_AUTO_TEST_CASE(large_motion_and_inertia_are_carried_over) {
  const std::string steps =
      "*Step, nlgeom\n*Static\n*End Step\n*Step\n*Dynamic, direct\n0.1, 2\n*End Step\n";
  const Case input = parse_case(imported(stack_deck(2, steps)).case_text, "a.toml");
  BOOST_TEST(input.finite);
  BOOST_TEST((input.steps.back().kind == StepInput::Kind::dynamic));
  BOOST_TEST(input.steps.back().increments == 20);
}

BOOST_AUTO_TEST_CASE(bad_decks_are_refused) {
  const auto check = [](const std::string& more, const std::string& expected) {
    check_refused([&] { imported(stack_deck(2, more)); }, expected);
  };
  check("*Contact Pair, interaction=smooth\nlow.lid, Top 1.lid\n",
        "the deck has no interaction \"smooth\"");
  check("*Solid Section, elset=low.b, material=wood\n2.\n", "the deck has no material \"wood\"");
  check("*Boundary\nnowhere, 1\n", "the deck has no node set \"nowhere\"");
  check("*Boundary\nlow.1, 1, 1, 0,5\n", "Write numbers with a decimal point");
  check("*Dload\nlow.1, P5, 1\n", "a quad4 has no face \"P5\"");
  check("*Amplitude, name=a\n1, 0, 0.5, 1\n", "the times of an amplitude must not fall");
  check("*Boundary, amplitude=a\n", "the deck has no amplitude \"a\"");
  check("*Tie, name=t\nlow.lid, b\n", "the deck has no surface \"b\"");
  check("*Material, name=m\n*Elastic\n2e5, 0,3\n*Solid Section, elset=low.b, material=m\n2.\n",
        "decimal comma");
  check("*Step\n*Static\n", "*STEP has no *END STEP");
  check_refused([] { import_deck("a.msh", "a.toml"); }, "Give an .inp file");
}

BOOST_AUTO_TEST_SUITE_END()
