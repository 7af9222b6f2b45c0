#include <boost/test/unit_test.hpp>
#include <fstream>

#include "stickslip/sweep/sweep_report.h"
#include "support/files.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;
namespace fs = std::filesystem;

namespace {

/// The gripper's two files need clamp * friction to be at least this.
constexpr double needed = 0.75 * (9.81 + 5) / 2;

InputFile gripper(const std::string& name, const std::vector<std::string>& overrides = {}) {
  const fs::path path = source_dir() / "examples/gripper" / name;
  return {path, read_file(path), overrides};
}

/// The root's scratch folder.
struct Shared {
  Shared() { Comm::world().broadcast(path); }
  Scratch scratch;
  std::string path = scratch.path() / "out";
};

}  // namespace

BOOST_AUTO_TEST_SUITE(sweeps)

BOOST_AUTO_TEST_CASE(both_routes_slip_and_size_as_statics_says,
                     *boost::unit_test::label("parallel")) {
  for (const char* name : {"hold.toml", "case.toml"}) {
    BOOST_TEST_INFO_SCOPE(name);
    const SweepResult result = run_sweep(Comm::world(), gripper(name),
                                         {{"friction=uniform(0.3,0.5)"}, 10, 3, 0.9, "clamp", 2});
    int slips = 0;
    for (int m = 0; m < 10; ++m) {
      const double reserve = 14 * result.plan.members[m][0] / needed;
      const Member& member = result.members[m];
      BOOST_TEST((member.status == (reserve > 1 ? Status::converged : Status::no_equilibrium)));
      if (reserve > 1) continue;
      ++slips;
      BOOST_TEST(member.results.back().first == "limit.fraction");
      BOOST_TEST(is_close(member.results.back().second, reserve, 0.005));
    }
    BOOST_TEST((slips > 0 && slips < 10));
    BOOST_TEST(slip_probability(result, 0).value_or(Probability()).estimate == slips / 10.0);
    BOOST_TEST(is_close(result.clamps.at(0).force.value_or(0), 2 * needed / 0.32, 0.002));
  }
}

BOOST_AUTO_TEST_CASE(manipulators_are_sized_at_low_friction_and_the_median_load) {
  const SweepResult result = run_sweep(Comm::self(), gripper("hold.toml", {"clamp=1"}),
                                       {{"angle=normal(25,2)", "mass=uniform(0.5,1)"}, 2});
  const double friction = std::tan((25 - 1.644854 * 2) * pi / 180);
  BOOST_TEST(is_close(result.clamps.at(0).force.value_or(0), 2 * needed / friction, 1e-6));
}

BOOST_AUTO_TEST_CASE(a_member_that_fails_leaves_the_others, *boost::unit_test::label("parallel")) {
  // The reader cannot tell that the first value makes the friction negative on a part of the pad.
  const InputFile file = gripper("case.toml", {"left.friction='friction + y'"});
  const SweepResult result = run_sweep(Comm::world(), file, {{"friction=0.001,0.6,0.2,0.6"}});
  const std::vector<std::string> expected{"failed", "converged", "no_equilibrium", "converged"};
  for (int m = 0; m < 4; ++m) BOOST_TEST(status_name(result.members[m]) == expected[m]);
  BOOST_TEST(result.members[0].message.find("cannot be negative") != std::string::npos);
  BOOST_CHECK_THROW(run_sweep(Comm::world(), file, {{"friction=0.001,0.002"}}), InputError);
}

BOOST_AUTO_TEST_CASE(an_interrupted_sweep_resumes, *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  const Shared folder;
  SweepOptions options{{"friction=normal(0.4,0.05)"}, 18};
  const SweepProgress interrupt = [](int done, int /*share*/) {
    if (done == 2) throw SystemError("interrupted");
  };
  BOOST_CHECK_THROW(run_sweep(comm, gripper("hold.toml"), options, folder.path, interrupt),
                    SystemError);
  comm.on_root([&] {
    std::ofstream(fs::directory_iterator(fs::path(folder.path) / "sweep-journal")->path(),
                  std::ios::app)
        << "{\"values\":[0.4";
  });

  options.resume = true;
  int runs = 0;
  const SweepResult result = run_sweep(comm, gripper("hold.toml"), options, folder.path,
                                       [&](int /*done*/, int /*share*/) { ++runs; });
  BOOST_TEST(result.resumed == 2 * comm.size());
  BOOST_TEST(comm.sum(runs) == 18 - result.resumed);
  const std::string table = read_file(fs::path(folder.path) / "sweep.csv");
  BOOST_TEST(table == sweep_csv(run_sweep(Comm::self(), gripper("hold.toml"), options)));

  BOOST_CHECK_THROW(run_sweep(comm, gripper("hold.toml", {"mass=1"}), options, folder.path),
                    InputError);
  options.samples = 20;
  BOOST_TEST(run_sweep(comm, gripper("hold.toml"), options, folder.path).resumed == 18);
}

BOOST_AUTO_TEST_CASE(another_sweep_moves_the_results_and_the_journal_aside,
                     *boost::unit_test::label("parallel")) {
  const Shared folder;
  const fs::path moved = fs::path(folder.path) / "previous/1";
  SweepOptions options{{"friction=0.3,0.4"}};
  const SweepResult first = run_sweep(Comm::world(), gripper("hold.toml"), options, folder.path);
  run_sweep(Comm::world(), gripper("hold.toml", {"mass=1"}), options, folder.path);
  BOOST_TEST(read_file(moved / "sweep.csv") == sweep_csv(first));
  options.resume = true;
  BOOST_TEST(run_sweep(Comm::world(), gripper("hold.toml"), options, moved).resumed == 2);
}

BOOST_AUTO_TEST_CASE(a_member_does_not_depend_on_those_before_it) {
  // The grip goes from load to motion, and in the second file a support is freed too.
  const std::string held = "lift.set.jaw.x=hold";
  for (const InputFile& file :
       {gripper("case.toml", {held}), gripper("case.toml", {held, "lift.set.fixed_jaw.y=free"})}) {
    const SweepResult all = run_sweep(
        Comm::self(), file, {{"friction=0.2,0.6", "material2.young=1e9,2e9", "clamp=14,25"}});
    for (std::size_t m = 0; m < all.members.size(); ++m) {
      const Member alone =
          run_sweep(Comm::self(), file, {all.plan.assignments(all.plan.members[m])}).members[0];
      BOOST_TEST((all.members[m].status == alone.status && alone.is_decided()));
      for (std::size_t c = 0; c < alone.results.size(); ++c) {
        const auto& [name, value] = alone.results[c];
        if (name == "energy.elastic" || name == "left.max_pressure" || name == "limit.fraction")
          BOOST_TEST(is_close(all.members[m].results.at(c).second, value, 1e-6));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(friction_and_loads_are_no_part_of_the_structure) {
  const std::string plain = gripper("case.toml").structure();
  for (const char* change : {"angle=20", "clamp=3", "mass=2", "left.friction=1"})
    BOOST_TEST(gripper("case.toml", {change}).structure() == plain, change);
  BOOST_TEST(gripper("case.toml", {"material1.young=1e9"}).structure() != plain);
  BOOST_TEST(gripper("case.toml", {"left.friction={static=1, kinetic=0.5}"}).structure() != plain);
  const std::string thickness = "model.thickness='mass / 20'";
  BOOST_TEST(gripper("case.toml", {thickness, "mass=2"}).structure() !=
             gripper("case.toml", {thickness}).structure());
}

BOOST_AUTO_TEST_SUITE_END()
