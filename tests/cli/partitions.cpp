#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "cli/workspace.h"

using namespace stickslip::testing;

BOOST_AUTO_TEST_SUITE(partitions)

// A pressure of 2 acts on an area of 2.
BOOST_AUTO_TEST_CASE(ranks_read_their_parts_and_not_the_mesh) {
  const Workspace space;
  const std::string file = space.write_case(block_case());
  BOOST_TEST_REQUIRE(invoke({"partition", file, "-n", "3"}).code == 0);
  for (const int ranks : {3, 2}) {
    BOOST_TEST_REQUIRE(invoke({"run", file, "--set", "output.fields=none"}, ranks).code == 0);
    const auto summary =
        nlohmann::json::parse(contents(space.results).at(space.results / "summary.json"));
    BOOST_TEST(summary["timings"].contains("mesh") == (ranks == 2));
    BOOST_TEST(summary["final"]["seat.normal_force"].get<double>() == 4,
               boost::test_tools::tolerance(1e-9));
  }
}

BOOST_AUTO_TEST_CASE(parts_that_no_longer_fit_are_refused) {
  const Workspace space;
  const std::string file = space.write_case(block_case());
  const std::string again = "Run stickslip partition again";
  BOOST_TEST_REQUIRE(invoke({"partition", file, "-n", "1"}).code == 0);
  expect_refusal(invoke({"run", file, "--set", "mu=0.1"}), again);
  space.scratch.write("block.msh", block_mesh(true));
  expect_refusal(invoke({"run", file}), again);
  space.scratch.write("block.msh", block_mesh());
  BOOST_TEST(invoke({"run", file}).code == 0);

  space.scratch.write("block.parts-1/part-0", "notes of the user");
  expect_refusal(invoke({"run", file}), again);
  expect_refusal(invoke({"partition", file, "-n", "1"}), "did not write this file");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_partitioned_is_refused) {
  const Workspace space;
  const std::string file = space.write_case(block_case());
  expect_refusal(invoke({"partition", file, "-n", "0"}), "at least one rank");
  expect_refusal(invoke({"partition", file, "-n", "17"}), "only 16 cells");
  space.scratch.write("whole.geo", "Merge \"block.msh\";\n");
  expect_refusal(invoke({"partition", file, "-n", "2", "--set", "mesh.file=whole.geo"}),
                 "reads other files");
}

BOOST_AUTO_TEST_SUITE_END()
