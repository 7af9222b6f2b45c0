#include <boost/test/unit_test.hpp>

#include "cli/workspace.h"
#include "stickslip/core/version.h"

using namespace stickslip::testing;
namespace fs = std::filesystem;

namespace {

struct Mistake {
  std::string from;
  std::string to;
  std::string phrase;
};

const std::vector<Mistake> mistakes = {
    {"young", "yuong", "Did you mean \"young\"?"},
    {"on = \"top\"", "on = \"tpo\"", "Did you mean \"top\"?"},
    {"block.msh", "absent.msh", "absent.msh"},
    {"block.msh", "cut.msh", "cut.msh"},
    {"block.msh", "tangled.msh", "inverted"},
    {"[[material]]\non = \"block\"",
     "[[group]]\nname = \"half\"\nkind = \"body\"\nwhere = \"x < 1.1\"\n[[material]]\non = "
     "\"half\"",
     "no material"},
    {"poisson = 0.25", "poisson = 0.5", "poisson"},
    {"mu = 0", "mu = -0.1", "friction"},
    {"friction = \"mu\"", "friction = nan", "friction"},
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(refusals, Workspace)

BOOST_AUTO_TEST_CASE(bad_input_gets_one_message_and_spares_earlier_results) {
  scratch.write("cut.msh", block_mesh().substr(0, block_mesh().size() * 2 / 3));
  scratch.write("tangled.msh", block_mesh(true));
  BOOST_REQUIRE_EQUAL(invoke({"run", write_case(block_case()), "--set", "mu=0.3"}).code, 0);
  const auto before = contents(results);
  for (const auto& [from, to, phrase] : mistakes) {
    const std::string file = write_case(replaced(block_case(), from, to));
    for (const int ranks : {1, 3}) expect_refusal(invoke({"run", file}, ranks), phrase);
    BOOST_TEST((contents(results) == before));
  }
}

// Only the second increment finds the place and the time at which this has no value.
BOOST_AUTO_TEST_CASE(a_bad_value_in_mid_run_spares_earlier_results) {
  const std::string file = write_case(block_case() + "[[step]]\nincrements = 4\n");
  BOOST_REQUIRE_EQUAL(invoke({"run", file}).code, 0);
  const Contents before = contents(results);
  const char* pressure =
      "weight.pressure=sqrt(abs(step_time - 0.5) + max(0, abs(x - 0.25) - 0.2) - 1e-9)";
  for (const int ranks : {1, 2}) {
    const Reply reply = invoke({"run", file, "--set", pressure}, ranks);
    BOOST_TEST(reply.code == 2, reply.errors);
    BOOST_TEST((contents(results) == before));
  }
}

BOOST_AUTO_TEST_CASE(a_file_of_the_users_with_the_name_of_a_result_is_left_alone) {
  const std::string file = write_case(block_case());
  fs::create_directory(results);
  scratch.write("block.out/report.html", "mine");
  scratch.write("block.out/sweep.csv", "mine");
  const Contents before = contents(results);
  expect_refusal(invoke({"run", file, "--overwrite"}, 2), "report.html: stickslip has no record");
  expect_refusal(invoke({"sweep", file, "--vary", "p=1,2"}), "sweep.csv: stickslip has no record");
  BOOST_TEST((contents(results) == before));
}

BOOST_AUTO_TEST_CASE(a_refused_run_leaves_no_folder) {
  const std::string file = write_case(replaced(block_case(), "block.msh", "absent.msh"));
  expect_refusal(invoke({"run", file}), "absent.msh");
  BOOST_TEST(!fs::exists(results));
}

BOOST_AUTO_TEST_CASE(an_unwritable_folder_is_found_before_the_mesh_is_read) {
  const std::string file = write_case(replaced(block_case(), "block.msh", "absent.msh"));
  for (const int ranks : {1, 3}) {
    expect_refusal(invoke({"run", file, "-o", mesh / "results"}, ranks), "cannot write results");
  }
}

BOOST_AUTO_TEST_CASE(wrong_usage_is_bad_input) {
  expect_refusal(invoke({}), "name a command");
  expect_refusal(invoke({"chekc", mesh}), "Did you mean \"check\"?");
  expect_refusal(invoke({"run"}), "CASE");
  expect_refusal(invoke({"--vresion"}), "--vresion");
  expect_refusal(invoke({"check", mesh, "--jsno"}, 2), "--jsno");
  expect_refusal(invoke({"check", mesh, "--set", "h=1"}), "h=1");
  expect_refusal(invoke({"verify", "no_such_benchmark"}), "no_such_benchmark");
}

BOOST_AUTO_TEST_CASE(a_bad_petsc_option_is_bad_input) {
  const std::string file = write_case(block_case());
  expect_refusal(invoke({"run", file, "--", "-ksp_type", "nonsense"}, 2), "nonsense");
  expect_refusal(invoke({"run", file, "--", "-pc_hypre_boomeramg_P_max", "many"}), "many");
  BOOST_TEST(!fs::exists(results));
}

BOOST_AUTO_TEST_CASE(help_and_version_are_printed_once) {
  const Reply version = invoke({"--version"}, 2);
  BOOST_TEST(version.code == 0);
  BOOST_TEST(version.out == std::string("stickslip ") + stickslip::version() + '\n');
  const Reply help = invoke({"run", "--help"});
  BOOST_TEST(help.code == 0);
  BOOST_TEST(help.out.find("--set NAME=VALUE") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
