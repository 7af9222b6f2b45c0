#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/workspace.h"
#include "output/reading.h"

using namespace stickslip::testing;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

/// Eleven increments, in which the block slips to and fro at its edges.
std::string fretting() {
  return replaced(block_case(), "mu = 0", "mu = 0.3\ntimes = 1") + R"(
[[rigid]]
name = "grip"
on = "top"
fz = 0
[[step]]
name = "press"
increments = 3
[[step]]
name = "to"
increments = 2
set.grip.x = 8e-4
[[step]]
name = "fro"
increments = 2
set.grip.x = -8e-4
[[step]]
repeat = { steps = ["to", "fro"], times = "times", jump = false }
)";
}

json summary_in(const fs::path& folder) {
  return json::parse(read_file(folder / "summary.json"));
}

void expect_same_table(const fs::path& file, const fs::path& reference) {
  const std::vector<CsvRow> rows = read_csv(file);
  const std::vector<CsvRow> expected = read_csv(reference);
  BOOST_REQUIRE_EQUAL(rows.size(), expected.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (const auto& [column, text] : expected[r].text) {
      if (column == "iterations" || rows[r].text.at(column) == text) continue;
      BOOST_TEST_INFO(file << ", " << column << " in row " << r + 1);
      const double value = expected[r][column];
      BOOST_CHECK_SMALL(rows[r][column] - value, 1e-7 * std::abs(value) + 1e-10);
    }
  }
}

/// How many points each line in the report has.
std::vector<long> drawings_in(const fs::path& folder) {
  const std::string page = read_file(folder / "report.html");
  std::vector<long> sizes;
  for (std::size_t at = 0; (at = page.find("<path class='line'", at)) != std::string::npos; ++at) {
    const std::string line = page.substr(at, page.find('>', at) - at);
    sizes.push_back(std::count(line.begin(), line.end(), ','));
  }
  BOOST_TEST(!sizes.empty());
  return sizes;
}

void expect_same_results(const fs::path& folder, const fs::path& reference) {
  BOOST_TEST(names_in(folder) == names_in(reference));
  BOOST_TEST(names_in(folder / "contact") == names_in(reference / "contact"));
  expect_same_table(folder / "history.csv", reference / "history.csv");
  expect_same_table(folder / "limit_surface.csv", reference / "limit_surface.csv");
  for (const auto& table : fs::directory_iterator(reference / "contact"))
    expect_same_table(folder / "contact" / table.path().filename(), table.path());
  for (const char* series : {"solution.pvd", "contact.pvd"}) {
    BOOST_TEST(read_file(folder / series) == read_file(reference / series));
    for (const auto& [time, file] : read_series(folder / series))
      BOOST_TEST(read_grid(file)->GetNumberOfCells() == (series[0] == 's' ? 16 : 8));
  }
  BOOST_TEST((drawings_in(folder) == drawings_in(reference)));
  for (const char* key : {"status", "increments", "warnings"})
    BOOST_TEST(summary_in(folder)[key] == summary_in(reference)[key]);
}

struct Fretting : Workspace {
  std::string file = write_case(fretting());
  fs::path checkpoint = results / "checkpoint.bin";

  Reply run(Words options, int ranks = 1) const {
    options.insert(options.begin(), {"run", file});
    return invoke(options, ranks);
  }
  void expect(int code, const Words& options, int ranks = 1) const {
    const Reply reply = run(options, ranks);
    BOOST_REQUIRE_MESSAGE(reply.code == code, reply.code << ": " << reply.errors);
  }
  void expect_as_unbroken(Words options = {}) const {
    const fs::path reference = scratch.path() / "unbroken";
    options.insert(options.end(), {"-o", reference});
    expect(0, options);
    expect_same_results(results, reference);
  }

  /// Starts a run that would take hours. Once it has written a row, `act` gets its first rank.
  Reply meanwhile(int ranks, const std::function<void(pid_t)>& act) const {
    fs::remove_all(results);
    auto reply = std::async(std::launch::async, [&] { return run({"--set", "times=1e5"}, ranks); });
    return once_written("solution.pvd", std::move(reply), act);
  }
  Reply once_written(const std::string& name, std::future<Reply> reply,
                     const std::function<void(pid_t)>& act) const {
    for (bool is_written = false; !is_written;) {
      is_written = fs::exists(results / name);
      if (reply.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready)
        return reply.get();
    }
    const int descriptor = open((results / ".stickslip-lock").c_str(), O_RDONLY);
    struct flock holder {};
    holder.l_type = F_WRLCK;
    fcntl(descriptor, F_GETLK, &holder);
    close(descriptor);
    BOOST_REQUIRE_GT(holder.l_pid, 0);
    act(holder.l_pid);
    return reply.get();
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(checkpoints, Fretting)

BOOST_AUTO_TEST_CASE(a_run_in_pieces_leaves_the_files_of_an_unbroken_one) {
  for (const int ranks : {1, 3, 2, 1}) expect(5, {"--resume", "--walltime", "0"}, ranks);
  const json summary = summary_in(results);
  BOOST_TEST(summary["status"] == "interrupted");
  BOOST_TEST(summary["increments"] == 4);
  BOOST_TEST(summary["message"].get<std::string>().find("50 % into step \"to\"") !=
             std::string::npos);
  expect(0, {"--resume", "--walltime", "1-00:00:00"}, 2);
  BOOST_TEST(summary_in(results)["wall_seconds"] > summary["wall_seconds"]);
  expect_as_unbroken();
}

BOOST_AUTO_TEST_CASE(what_was_written_after_the_checkpoint_is_replaced) {
  expect(5, {"--walltime", "0"});
  const std::string early = read_file(checkpoint);
  expect(0, {"--resume"}, 3);
  std::ofstream(checkpoint, std::ios::binary) << early;
  std::ofstream(results / "history.csv", std::ios::app) << "fro,3,1,7.5";
  expect(5, {"--resume", "--walltime", "0"});
  BOOST_TEST(read_series(results / "solution.pvd").size() == 2U);
  BOOST_TEST(!fs::exists(results / "frames/solution_00002_1.vtu"));
  expect(0, {"--resume"});
  expect_as_unbroken();
}

BOOST_AUTO_TEST_CASE(a_finished_run_takes_more_repeats_and_a_dynamic_step) {
  const std::string text = replaced(fretting(), "poisson", "density = 1\npoisson");
  write_case(text + "[output]\ncycles = [1, 3]\n");
  expect(0, {});
  expect(0, {"--resume"});
  write_case("# A comment changes nothing.\n" + text + R"(
[[step]]
kind = "dynamic"
duration = 0.1
increments = 3
set.grip.fx = 0
[output]
cycles = [1, 3]
)");
  const Reply reply = run({"--resume", "--set", "times=2"}, 2);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  BOOST_TEST(reply.out.find("Resuming after row 11") != std::string::npos);
  expect_as_unbroken({"--set", "times=2"});
}

BOOST_AUTO_TEST_CASE(an_added_step_may_be_the_first_to_vary_a_load_with_place) {
  expect(0, {});
  write_case(fretting() + "[[step]]\nincrements = 3\nset.weight.pressure = \"1 + x\"\n");
  expect(5, {"--resume", "--walltime", "0"}, 2);
  expect(0, {"--resume"});
  expect_as_unbroken();
}

BOOST_AUTO_TEST_CASE(signals_end_a_run_with_a_checkpoint) {
  for (const auto& [signal, ranks] : {std::pair(SIGTERM, 1), {SIGUSR1, 1}, {SIGTERM, 2}}) {
    const Reply reply = meanwhile(ranks, [number = signal](pid_t root) { kill(root, number); });
    BOOST_TEST(reply.code == 5);
    BOOST_TEST(reply.errors.find(signal == SIGTERM ? "SIGTERM" : "SIGUSR1") != std::string::npos);
    const std::size_t rows = read_csv(results / "history.csv").size();
    BOOST_TEST(summary_in(results)["status"] == "interrupted");
    expect(5, {"--resume", "--set", "times=1e5", "--walltime", "0"});
    BOOST_TEST(read_csv(results / "history.csv").size() == rows + 1);
  }
}

// The last rank hangs in the system call that opens a pipe which nobody reads.
BOOST_AUTO_TEST_CASE(a_signal_ends_a_run_that_is_stuck) {
  for (const int ranks : {1, 2}) {
    fs::remove_all(results);
    fs::create_directories(results / "frames");
    const fs::path pipe = results / ("frames/solution_00004_" + std::to_string(ranks - 1) + ".vtu");
    BOOST_REQUIRE_EQUAL(mkfifo(pipe.c_str(), 0600), 0);
    const Reply reply = once_written(
        "frames/solution_00003.pvtu",
        std::async(std::launch::async, [&] { return run({}, ranks); }), [&](pid_t root) {
          while (read_file(results / ".stickslip-files").find("solution_00004") ==
                 std::string::npos)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
          if (ranks == 1) std::this_thread::sleep_for(std::chrono::milliseconds(2500));
          kill(root, SIGTERM);
        });
    BOOST_TEST(reply.code == 5);
    BOOST_TEST(reply.errors.find("Interrupted within an increment") != std::string::npos,
               reply.errors);
    if (ranks == 1)
      BOOST_TEST(reply.out.find("still at work after") != std::string::npos, reply.out);
    BOOST_TEST(summary_in(results)["status"] == "interrupted");
    fs::remove(pipe);
    BOOST_TEST(run({"--resume"}).out.find("Resuming after row") != std::string::npos);
  }
  expect_as_unbroken();
}

BOOST_AUTO_TEST_CASE(a_signal_ends_the_meshing) {
  scratch.write("slow.geo", "Sleep 30;\n");
  write_case(replaced(fretting(), "block.msh", "slow.geo"));
  const Reply reply =
      once_written(".stickslip-lock", std::async(std::launch::async, [&] { return run({}); }),
                   [](pid_t root) { kill(root, SIGUSR1); });
  BOOST_TEST(reply.code == 5);
  BOOST_TEST(summary_in(results)["message"] ==
             "Interrupted during the set-up. The run got SIGUSR1.");
}

BOOST_AUTO_TEST_CASE(a_forgotten_resume_loses_no_checkpoint) {
  expect(5, {"--walltime", "0"});
  const fs::path moved = results / "previous/1";
  BOOST_TEST(run({"--set", "mu=0.2"}, 2).out.find("--resume -o " + moved.string()) !=
             std::string::npos);
  BOOST_TEST(run({"--resume", "-o", moved}).out.find("Resuming after row 1 ") != std::string::npos);
  expect(0, {"--overwrite"});
  BOOST_TEST(names_in(results / "previous") == "1");
  expect_same_table(moved / "history.csv", results / "history.csv");
}

BOOST_AUTO_TEST_CASE(a_folder_serves_one_run_at_a_time_and_a_kill_frees_it) {
  const Reply killed = meanwhile(1, [&](pid_t root) {
    for (const Reply& reply :
         {run({}), run({"--resume"}, 2), invoke({"sweep", file, "--vary", "mu=0.2,0.3"})})
      expect_refusal(reply, "another run of stickslip is using this folder");
    kill(root, SIGKILL);
  });
  BOOST_TEST(killed.code != 0);
  BOOST_TEST(!fs::exists(results / "summary.json"));
  expect(5, {"--resume", "--set", "times=1e5", "--walltime", "0"});
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_the_last_checkpoint) {
  expect(5, {"--walltime", "0"});
  const std::string last = read_file(checkpoint);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{last.size() * 9 / 10, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Reply reply = run({"--resume", "--checkpoint-interval", "0"});
  setrlimit(RLIMIT_FSIZE, &before);
  BOOST_TEST(reply.code == 6);
  BOOST_TEST(reply.errors.find("checkpoint.bin: cannot write") != std::string::npos, reply.errors);
  BOOST_TEST((read_file(checkpoint) == last));
  expect(0, {"--resume"}, 2);
  expect_as_unbroken();
}

BOOST_AUTO_TEST_CASE(what_cannot_be_resumed_is_refused_and_nothing_is_lost) {
  expect(0, {});
  int turn = 0;
  const auto refuses = [&](const fs::path& changed, const std::string& text, const char* phrase) {
    const std::string original = read_file(changed);
    std::ofstream(changed, std::ios::binary) << text;
    const Contents before = contents(results);
    expect_refusal(run({"--resume"}, ++turn % 2 == 0 ? 3 : 1), phrase);
    BOOST_TEST((contents(results) == before));
    std::ofstream(changed, std::ios::binary) << original;
  };
  const std::string bytes = read_file(checkpoint);
  std::string flipped = bytes;
  flipped[bytes.size() / 2] ^= 1;
  refuses(checkpoint, flipped, "the checkpoint is damaged");
  refuses(checkpoint, bytes.substr(0, bytes.size() - 1), "the checkpoint is damaged");
  refuses(checkpoint, "", "the checkpoint is damaged");
  refuses(checkpoint, replaced(bytes, "checkpoint 4", "checkpoint 99"), "has format 99");
  refuses(mesh, replaced(block_mesh(), "23 1 0.5 0.25", "23 1 0.5 0.26"), "another mesh");
  refuses(results / "history.csv", read_file(results / "history.csv").substr(0, 2000),
          "this row is missing or changed");
  refuses(
      file, replaced(fretting(), "mu = 0.3", "mu = 0.2"),
      "contact[1].friction is \"mu\" with mu = 0.2, and the checkpoint has \"mu\" with mu = 0.3");
  refuses(file, replaced(fretting(), "increments = 3", ""), "step[1].increments is not given");
  refuses(file, replaced(fretting(), "x = 8e-4", "x = 8e-4\nset.grip.y = 0"), "step[2].set.grip.y");
  expect(0, {"--resume", "--set", "times=2"});
  refuses(file, fretting(), "a repeat has other \"times\"");
  expect_refusal(run({"--walltime", "soon"}), "--walltime is \"soon\"");
}

// Every later release has to pass this, with the folder as it is. An earlier release solved the
// first rows, so the end is only near that of an unbroken run.
BOOST_AUTO_TEST_CASE(the_slurm_job_requeues_itself_until_it_is_done) {
  const auto stand_in = [&](const std::string& command, const std::string& lines) {
    fs::permissions(scratch.write(command, "#!/bin/sh\n" + lines), fs::perms::owner_all);
  };
  stand_in("srun", "exec \"$@\"");
  stand_in("squeue", "if [ -e requeued ]; then echo UNLIMITED; else echo 0:00; fi");
  stand_in("scontrol", "echo \"$@\" >>requeued");
  const std::string job = "cd '" + scratch.path().string() +
                          "' && PATH=$PWD:$PATH SLURM_JOB_ID=7 " +
                          "STICKSLIP_PROGRAM='" STICKSLIP_PROGRAM "' exec '" +
                          (source_dir() / "scripts/requeue.slurm").string() + "' block.toml";
  for (const char* status : {"interrupted", "converged"}) {
    BOOST_TEST(execute({"sh", "-c", job}).code == 0);
    BOOST_TEST(summary_in(results)["status"] == status);
    BOOST_TEST(read_file(scratch.path() / "requeued") == "requeue 7\n");
  }
}

BOOST_AUTO_TEST_SUITE_END()
