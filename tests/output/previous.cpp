#include "stickslip/output/previous.h"

#include <boost/test/unit_test.hpp>
#include <chrono>

#include "output/reading.h"
#include "stickslip/core/errors.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;
namespace fs = std::filesystem;

namespace {

struct Runs {
  Comm comm = Comm::self();
  Scratch scratch;
  fs::path path = scratch.path();
  int runs = 0;

  /// Each run writes its number. One without a status is killed.
  std::string run(const std::string& status, const Succession& succession = {}) {
    ResultFolder folder(comm, path, succession);
    const std::string number = std::to_string(++runs);
    for (const char* name : {"checkpoint.bin", "view.py", "frames/a.vtu"})
      folder.write(name, number);
    folder.open("history.csv", "", "");
    folder.extend("history.csv", number);
    if (status.empty()) return "";
    folder.write("summary.json", R"({"status": ")" + status + "\"}");
    folder.prune(status == "converged");
    return folder.take_notes();
  }
  std::string previous() const { return names_in(path / "previous"); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(earlier_results, Runs)

BOOST_AUTO_TEST_CASE(the_newest_three_stay) {
  for (int k = 0; k < 6; ++k) run("converged");
  BOOST_TEST(previous() == "3 4 5");
  BOOST_TEST(read_file(path / "previous/4/frames/a.vtu") == "4");
  BOOST_TEST(read_file(path / "history.csv") == "6");
  run("converged", {Product::run, true});
  BOOST_TEST(previous() == "3 4 5");
}

BOOST_AUTO_TEST_CASE(failures_push_out_only_each_other) {
  run("converged");
  run("interrupted");
  BOOST_TEST(run("not_converged").find("--resume -o " + (path / "previous/2").string()) !=
             std::string::npos);
  for (const char* status : {"no_equilibrium", "not_converged", "no_equilibrium", "converged"})
    run(status);
  BOOST_TEST(previous() == "1 2 6");
}

BOOST_AUTO_TEST_CASE(a_checkpoint_stays_until_three_later_runs_have_converged) {
  for (const char* status : {"converged", "", "", "", "converged", "converged", "converged"})
    run(status);
  BOOST_TEST(previous() == "1 2 3 4 5 6");
  run("converged");
  BOOST_TEST(previous() == "5 6 7");
}

BOOST_AUTO_TEST_CASE(a_run_that_withdraws_leaves_the_folder_as_it_was) {
  run("converged");
  const std::string before = names_in(path);
  ResultFolder folder(comm, path);
  folder.write("frames/b.vtu", "2");
  folder.withdraw(false);
  BOOST_TEST(names_in(path) == before);
  BOOST_TEST(names_in(path / "frames") == "a.vtu");
  BOOST_TEST(read_file(path / "history.csv") == "1");
}

BOOST_AUTO_TEST_CASE(what_the_user_wrote_or_edited_outlasts_every_run) {
  scratch.write("history.csv", "mine");
  BOOST_CHECK_THROW(ResultFolder::refuse_foreign(comm, path, Product::run), InputError);
  fs::remove(path / "history.csv");
  fs::create_directory(path / "frames");
  scratch.write("frames/a.vtu", "in the way");
  run("converged");
  scratch.write("view.py", "x");  // as long as ours
  run("converged");
  scratch.write("previous/2/notes.txt", "added");
  scratch.write("history.csv", "replaced");
  run("converged", {Product::run, true});
  scratch.write("view.py", "edited");
  run("converged", {Product::run, false, 5});
  for (int k = 0; k < 4; ++k) run("converged");
  BOOST_TEST(read_file(path / "previous/1/frames/a.vtu") == "in the way");
  BOOST_TEST(names_in(path / "previous/2") == "notes.txt view.py");
  BOOST_TEST(read_file(path / "previous/3/history.csv") == "replaced");
  BOOST_TEST(read_file(path / "previous/4/view.py") == "edited");
  BOOST_TEST(previous() == "1 2 3 4 6 7 8");
}

BOOST_AUTO_TEST_CASE(a_manifest_without_checksums_goes_by_the_age_of_the_files) {
  scratch.write("history.csv", "0");
  scratch.write("summary.json", R"({"status": "converged"})");
  const fs::path manifest =
      scratch.write(".stickslip-files", "history.csv\nview.py\nsummary.json\n");
  fs::last_write_time(scratch.write("view.py", "edited"),
                      fs::last_write_time(manifest) + std::chrono::milliseconds(20));
  run("converged");
  BOOST_TEST(read_file(path / "previous/1/history.csv") == "0");
  for (int k = 0; k < 3; ++k) run("converged");
  BOOST_TEST(names_in(path / "previous/1") == "view.py");
}

BOOST_AUTO_TEST_SUITE_END()
