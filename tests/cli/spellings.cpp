// Case files as other editors save them and other people type them.

#include <boost/algorithm/string/replace.hpp>

#include "cli/workspace.h"
#include "output/reading.h"

using namespace stickslip::testing;
using boost::replace_all_copy;
namespace fs = std::filesystem;

namespace {

const std::string clean = replaced(block_case(), "mu = 0", "mu = 0.3");

}  // namespace

BOOST_FIXTURE_TEST_SUITE(spellings, Workspace)

BOOST_AUTO_TEST_CASE(another_editor_and_language_give_the_same_history) {
  BOOST_REQUIRE_EQUAL(invoke({"run", write_case(clean)}).code, 0);
  const auto as_windows = [](const std::string& text) {
    return "\xEF\xBB\xBF" + replace_all_copy(text, "\n", "\r\n");
  };
  const std::string name = "siège <b> & $(x) ..";
  std::string text = replaced(replaced(clean, "seat", name), "block.msh", "pièce brute.msh");
  text = replaced(replaced(text, "\"top\"", "\"côté haut\""), "1000", "\"1000\"");
  fs::create_directory(scratch.path() / "Mes études");
  scratch.write("Mes études/pièce brute.msh",
                as_windows(replaced(block_mesh(), "top", "côté haut")));
  const fs::path file =
      scratch.write("Mes études/cas n°1.toml", as_windows(replace_all_copy(text, " = ", "\t=\t")));

  const Reply reply = invoke({"run", file});
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  const fs::path folder = scratch.path() / "Mes études/cas n°1.out";
  BOOST_TEST(read_file(folder / "history.csv") ==
             replace_all_copy(read_file(results / "history.csv"), "seat", name));
  BOOST_TEST(names_in(folder / "contact") == name + ".load.csv");
  // The files for ParaView have no names from the input at all.
  for (const char* xml : {"solution.pvd", "contact.pvd", "frames/solution_00001.pvtu",
                          "frames/solution_00001_0.vtu", "frames/contact_00001.vtu"})
    BOOST_TEST((read_file(folder / xml) == read_file(results / xml)), xml);
  BOOST_TEST(invoke({"run", file, "--resume"}, 2).code == 0);
}

BOOST_AUTO_TEST_CASE(what_is_ambiguous_gets_a_message_with_its_cause) {
  const std::vector<std::array<const char*, 3>> slips{
      {"0.25", "0,25", "decimal point and no comma"},
      {"0.25", "\"0,25\"", "write decimals with a point"},
      {"\"mu\"", "{ static = 0,3, kinetic = 0,2 }", "decimal point and no comma"},
      {"young", "Young", "Did you mean \"young\"?"},
      {"[[material]]", "[[MATERIAL]]", "Did you mean \"material\"?"},
      {"seat", "si\xE8ge", "Save the file as UTF-8"},
      {"\n[model]\n", "\n[model]\r", "with LF or CRLF"},
      {"block.msh", "C:\\Users\\block.msh", "forward slashes"},
      {"\"seat\"", "“seat”", "typographic quotes"},
      {"seat", "=1+1", "for a formula"},
      {"seat", " @SUM(A1)", "for a formula"},
      {"seat", "../seat", "without slashes"}};
  for (const auto& [from, to, phrase] : slips)
    expect_refusal(invoke({"run", write_case(replaced(clean, from, to))}), phrase);
}

BOOST_AUTO_TEST_SUITE_END()
