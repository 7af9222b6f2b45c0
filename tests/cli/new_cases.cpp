#include <boost/test/unit_test.hpp>

#include "workspace.h"

using namespace stickslip::testing;

BOOST_AUTO_TEST_CASE(an_imported_deck_runs_and_its_case_is_not_replaced_unasked) {
  const Scratch scratch;
  const std::string deck = scratch.write("a.inp", R"(*NODE
1, 0, 0
2, 1, 0
3, 0, 1
*ELEMENT, TYPE=CPS3, ELSET=all
1, 1, 2, 3
*MATERIAL, NAME=m
*ELASTIC
100, 0
*SOLID SECTION, ELSET=all, MATERIAL=m
*STEP
*BOUNDARY
1, 1, 2
2, 1, 2
*CLOAD
3, 2, 1
*NODE PRINT
*END STEP
)");
  const Reply reply = invoke({"import", deck}, 2);
  BOOST_TEST(reply.code == 0);
  BOOST_TEST(invoke({"run", scratch.path() / "a.toml"}).code == 0);
  expect_refusal(invoke({"import", deck}), "a.toml: it exists. Add --force");

  scratch.write("a.inp", read_file(deck) + "*CREEP\n*SHELL SECTION\n");
  expect_refusal(invoke({"run", deck}, 2), "a.inp:20: *SHELL SECTION: there are no shells");
  const Reply refusal = invoke({"import", deck, "--force"}, 2);
  expect_refusal(refusal, "a.inp:19: *CREEP");
  expect_refusal(refusal, "a.inp:20: *SHELL SECTION");
  expect_refusal(invoke({"run", scratch.path() / "a.toml"}), "not_imported");
}

BOOST_AUTO_TEST_CASE(a_deck_runs_as_it_is_and_no_case_is_replaced) {
  const Scratch scratch;
  const std::string deck =
      scratch.write("a.inp", read_file(source_dir() / "tests/import/decks/coupling.inp"));
  scratch.write("a.toml", "mine");
  BOOST_TEST(invoke({"run", deck}, 2).code == 0);
  BOOST_TEST(invoke({"run", deck, "--resume"}).out.find("a.out/case/a.toml") != std::string::npos);
  scratch.write("a.out/case/a.toml", "edited");
  BOOST_TEST(invoke({"run", deck}).code == 0);
  BOOST_TEST(read_file(scratch.path() / "a.toml") == "mine");
  BOOST_TEST(read_file(scratch.path() / "a.out/case/a.toml") == "edited");
  BOOST_TEST(std::filesystem::exists(scratch.path() / "a.out/history.csv"));
}

BOOST_AUTO_TEST_CASE(init_writes_a_valid_case_and_does_not_replace_one_unasked) {
  const Scratch scratch;
  const std::string mesh = source_dir() / "examples/tutorial/parts.msh";
  const std::string file = scratch.path() / "my parts.toml";
  const Reply reply = invoke({"init", mesh, "-o", file}, 2);
  BOOST_TEST(reply.code == 0);
  BOOST_TEST(reply.out.find("Proposed a contact between [\"block\", \"base\"].\nWrote") == 0U);
  BOOST_TEST(invoke({"check", file}).code == 0);
  scratch.write("my parts.toml", "mine");
  expect_refusal(invoke({"init", mesh, "-o", file}, 3), "it exists. Add --force");
  expect_refusal(invoke({"init", mesh + ".msh", "-o", file, "--force"}), "parts.msh.msh");
  BOOST_TEST(read_file(file) == "mine");
}

BOOST_AUTO_TEST_CASE(check_lists_a_name_once_though_cells_and_nodes_share_it) {
  const Scratch scratch;
  const std::string deck = scratch.write("a.inp", R"(*NODE
1, 0, 0
2, 1, 0
3, 0, 1
*ELEMENT, TYPE=CPS3, ELSET=part
1, 1, 2, 3
*NSET, NSET=part
1
)");
  const std::string text = invoke({"check", deck}).out;
  BOOST_TEST(text.find("\npart ") != std::string::npos);
  BOOST_TEST(text.find("\npart ") == text.rfind("\npart "));
  BOOST_TEST(invoke({"check", deck, "--json"}).out.find("[\n    \"part\"\n  ]") !=
             std::string::npos);
}
