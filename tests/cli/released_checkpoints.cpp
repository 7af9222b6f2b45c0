// In format_1, the folder NAME has the first rows of NAME.toml and their checkpoint, as release
// 0.1.0 wrote them. NAME.final.csv is the last row that the release then gave. They stand for what
// users have stored, so they must never be written again.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/workspace.h"
#include "output/reading.h"

using namespace stickslip::testing;
namespace fs = std::filesystem;

namespace {

/// Columns of one kind, such as all forces, are compared on one scale.
std::string kind_of(const std::string& column) {
  if (column.rfind("energy.", 0) == 0) return "energy";
  const std::string name = column.substr(column.rfind('.') + 1);
  if (name.size() <= 3 && name.find_first_of("xyz") != std::string::npos)
    return name[0] == 'm' ? "f" : name.substr(0, name.find_first_of("xyz"));
  return name.find("area") != std::string::npos ? "area" : name;
}

void expect_released_figures(const std::string& name, int ranks, double tolerance = 1e-7) {
  BOOST_TEST_INFO_SCOPE(name);
  const Scratch copy;
  fs::copy(source_dir() / "tests/cli/format_1", copy.path(), fs::copy_options::recursive);
  const fs::path stem = copy.path() / name;
  const std::size_t rows = read_csv(stem / "history.csv").size();
  const Reply reply = invoke({"run", stem.string() + ".toml", "-o", stem, "--resume"}, ranks);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  BOOST_TEST(reply.out.find("Resuming after row " + std::to_string(rows)) != std::string::npos);

  const auto history = read_csv(stem / "history.csv");
  const nlohmann::json summary = nlohmann::json::parse(std::ifstream(stem / "summary.json"));
  BOOST_TEST(history.size() == summary["increments"]);
  auto released = read_csv(stem.string() + ".final.csv").back().text;
  for (const char* column : {"step", "increment", "iterations"}) released.erase(column);
  std::map<std::string, double> scales;
  for (const auto& [column, value] : released)
    scales[kind_of(column)] = std::max(scales[kind_of(column)], std::abs(std::stod(value)));
  for (const auto& [column, value] : released) {
    BOOST_TEST_INFO_SCOPE(column);
    BOOST_CHECK_SMALL(std::stod(history.back().text.at(column)) - std::stod(value),
                      tolerance * scales[kind_of(column)] + 1e-9);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(released_checkpoints)

BOOST_AUTO_TEST_CASE(keep_their_cells) {
  expect_released_figures("tetrahedra", 2);
  expect_released_figures("rubbery", 1);
  expect_released_figures("arc", 1);
}

BOOST_AUTO_TEST_CASE(keep_their_pairing) {
  for (const char* name : {"fit", "tie", "gap"}) expect_released_figures(name, 1);
}

BOOST_AUTO_TEST_CASE(keep_their_bolts_stresses_and_fluid) {
  expect_released_figures("bolt", 1);
  expect_released_figures("stressed", 1);
  expect_released_figures("wet", 2);
}

BOOST_AUTO_TEST_CASE(go_on_through_a_snap_back) {
  expect_released_figures("snap", 1, 1e-5);
}

BOOST_AUTO_TEST_CASE(keep_their_time_steps) {
  expect_released_figures("moving", 2);
  expect_released_figures("paced", 1);
}

BOOST_AUTO_TEST_SUITE_END()
