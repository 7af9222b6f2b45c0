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
  BOOST_TEST(reply.out.find("a.inp:17: *NODE PRINT") != std::string::npos);
  BOOST_TEST(invoke({"run", scratch.path() / "a.toml"}).code == 0);
  expect_refusal(invoke({"import", deck}), "a.toml: it exists. Add --force");
}
