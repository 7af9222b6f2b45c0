// The files in which a run and a sweep give stresses and lives.

#include <nlohmann/json.hpp>

#include "cli/workspace.h"
#include "output/reading.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

// Its shear has the amplitude p/8.
const std::string pulsed_block = block_case() + R"(
[[group]]
name = "left"
where = "x < 1e-6"
[[group]]
name = "front"
where = "y < 1e-6"
[[support]]
on = "left"
x = 0
[[support]]
on = "front"
y = 0
[[path]]
name = "up"
from = [1, 0.5, 0]
to = [1, 0.5, 1]
points = 5
[[fatigue]]
name = "crack"
steps = ["ease", "again"]
criterion = "findley"
k = 0
curve = [[1, 1e4], [0.1, 1e6]]
[[step]]
name = "press"
[[step]]
name = "ease"
set.weight.pressure = "p / 2"
[[step]]
name = "again"
set.weight.pressure = "p"
)";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(stresses, Workspace)

BOOST_AUTO_TEST_CASE(the_report_of_a_run_that_ends_unloaded_shows_it_loaded) {
  const std::string released =
      pulsed_block + "[[step]]\nname = 'release'\nset.weight.pressure = 0\n";
  BOOST_REQUIRE_EQUAL(invoke({"run", write_case(released)}).code, 0);
  const std::string page = read_file(results / "report.html");
  BOOST_TEST(page.find("Von Mises stress at time 1,") != std::string::npos);
  BOOST_TEST(page.find(" 2, at the ring") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_run_writes_its_paths_peaks_and_lives) {
  const Reply reply = invoke({"run", write_case(pulsed_block)}, 2);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  const std::vector<CsvRow> rows = read_csv(results / "paths" / "up.ease.csv");
  BOOST_REQUIRE_EQUAL(rows.size(), 3U);
  BOOST_TEST(rows[2]["distance"] == 0.5);
  BOOST_TEST(is_close(rows[2]["szz"], -1));
  BOOST_TEST(is_close(rows[2]["uz"], -5e-4));
  const auto summary = nlohmann::json::parse(read_file(results / "summary.json"));
  BOOST_TEST(is_close(summary["peaks"]["block"]["von_mises"]["value"], 2));
  BOOST_TEST(is_close(summary["fatigue"]["crack"]["cycles"], 16e4, 1e-5));
  BOOST_TEST(
      is_close(point_value(read_grid(results / "fatigue.vtu"), "crack.value", 0), 0.25, 1e-5));
  const std::string page = read_file(results / "report.html");
  for (const char* part : {"The model", "life in cycles", "Stress along up after again"})
    BOOST_TEST(page.find(part) != std::string::npos, part);
}

BOOST_AUTO_TEST_CASE(a_sweep_reports_and_plots_them) {
  BOOST_REQUIRE_EQUAL(invoke({"sweep", write_case(pulsed_block), "--vary", "p=1,2"}).code, 0);
  for (const CsvRow& row : read_csv(results / "sweep.csv")) {
    BOOST_TEST(is_close(row["peaks.block.von_mises"], row["p"]));
    BOOST_TEST(is_close(row["peaks.block.principal_strain"], 0.25e-3 * row["p"]));
    BOOST_TEST(is_close(row["up.von_mises"], row["p"]));
    BOOST_TEST(is_close(row["crack.cycles"], 64e4 / row["p"] / row["p"], 1e-5));
  }
  BOOST_TEST(read_file(results / "sweep.html").find("crack.cycles") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
