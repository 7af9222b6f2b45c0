#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "cli/workspace.h"
#include "support/near.h"

using namespace stickslip::testing;
using nlohmann::json;

namespace {

std::string example(const std::string& name) {
  return source_dir() / "examples" / name;
}

/// The block of area 2 under its pressure of 2, with friction 0.5, and then this.
std::string block_with(const std::string& tables, const std::string& contact = "friction = 0.5") {
  return R"(mesh.file = "block.msh"
material = [{ young = 1000, poisson = 0 }]
[[rigid]]
name = "floor"
shape = "plane"
normal = [0, 0, 1]
at = [0, 0, 0]
[[load]]
on = "top"
pressure = 2
[[contact]]
name = "seat"
between = ["block", "floor"]
)" + contact +
         '\n' + tables;
}

const std::string push = R"([[load]]
name = "ram"
on = "block"
force = [0, 0, 0]
[[step]]
name = "press"
[[step]]
name = "push"
set.ram.force = [10, 0, 0]
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(holds)

BOOST_AUTO_TEST_CASE(a_hold_file_gives_its_verdict_and_forces) {
  const Reply reply = invoke({"hold", example("rigid_statics/case.toml"), "--json"}, 2);
  BOOST_TEST(reply.code == 0);
  const json answer = json::parse(reply.out);
  BOOST_TEST((answer["supported"] == true && answer["environment_stable"] == true));
  BOOST_TEST((answer["manipulator_force"] == 0 && answer["min_friction_scale"] == 0));
  BOOST_TEST(is_close(answer["margin"], 0.2));
  BOOST_TEST(is_close(answer["forces"][0]["force"][2], 0.981));
}

BOOST_AUTO_TEST_CASE(poses_get_a_row_each_and_the_worst_decides) {
  const Reply reply = invoke({"hold", example("rigid_statics/ladder.toml"), "--json"}, 3);
  BOOST_TEST(reply.code == 3);
  const json answer = json::parse(reply.out);
  BOOST_TEST(answer["poses"].size() == 3);
  BOOST_TEST((answer["poses"][1]["supported"] == true && answer["supported"] == false));
  BOOST_TEST(is_close(answer["min_friction_scale"], 0.5 / 0.4));
  const std::string text = invoke({"hold", example("rigid_statics/ladder.toml")}).out;
  BOOST_TEST(text.find("contact \"floor\" slides in (1, 0)") != std::string::npos, text);
}

BOOST_FIXTURE_TEST_CASE(a_case_holds_up_to_its_cohesion_and_effective_pressure, Workspace) {
  const std::string file = write_case(
      block_with(push, "friction = { static = 0.5, cohesion = 0.25 }\npore_pressure = 0.5"));
  const Reply reply = invoke({"hold", file, "--json"}, 2);
  BOOST_TEST(reply.code == 3);
  const json answer = json::parse(reply.out);
  BOOST_TEST(answer["limit"]["step"] == "push");
  BOOST_TEST(is_close(answer["limit"]["values"]["ram.force.x"], 2 * (0.25 + 0.5 * 1.5), 0.002));
  BOOST_TEST(answer["limit"]["bodies"] == json{"block"});
  BOOST_TEST(answer["note"].get<std::string>().find("necessary") != std::string::npos);
  BOOST_TEST(!exists(results));
}

BOOST_FIXTURE_TEST_CASE(a_tie_or_a_prescribed_motion_holds_any_load, Workspace) {
  const Reply tied = invoke({"hold", write_case(block_with(push, "tied = true"))});
  BOOST_TEST(tied.code == 0);
  BOOST_TEST(tied.out.find("not sufficient") != std::string::npos);
  const std::string grip = R"([[rigid]]
name = "grip"
on = "top"
fz = 0
[[step]]
name = "drag"
set.grip.x = 0.1
[[step]]
name = "pull"
set.grip.fx = 2.1
)";
  const json steps =
      json::parse(invoke({"hold", write_case(block_with(grip)), "--json"}).out)["steps"];
  BOOST_TEST(steps[0]["supported"] == true);
  BOOST_TEST(is_close(steps[1]["min_friction_scale"], 1.05, 0.002));
}

BOOST_FIXTURE_TEST_CASE(a_run_writes_the_limit_surface, Workspace) {
  BOOST_TEST(invoke({"run", write_case(block_with(""))}, 2).code == 0);
  const std::string table = read_file(results / "limit_surface.csv");
  const std::string start = "contact,step,force,side_force,torque,ellipse_torque\nseat,load,";
  BOOST_TEST_REQUIRE(table.rfind(start, 0) == 0);
  BOOST_TEST(is_close(std::stod(table.substr(start.size())), 0.5 * 4));
  BOOST_TEST(read_file(results / "report.html").find("Limit surface of seat") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(a_sweep_writes_a_row_for_each_member_and_keeps_them_after_bad_input,
                        Workspace) {
  const std::string file = write_case(block_with(push));
  BOOST_TEST(invoke({"sweep", file, "--vary", "seat.friction=0.5,3", "--set", "ram.on=top", "--set",
                     "push.set.ram.force=[4,0,0]"},
                    2)
                 .code == 0);
  const std::string table = read_file(results / "sweep.csv");
  BOOST_TEST(table.rfind("seat.friction,status,limit.fraction,step,cycle,", 0) == 0);
  BOOST_TEST(table.find("\n3,converged,,push,") != std::string::npos, table);
  const std::string slipped = "\n0.5,no_equilibrium,";
  BOOST_TEST(is_close(std::stod(table.substr(table.find(slipped) + slipped.size())), 0.5, 0.005));

  expect_refusal(invoke({"sweep", file, "--vary", "seat.friction=normal(0.1,0.2)"}, 3),
                 "\"friction\" must be at least 0");
  expect_refusal(invoke({"sweep", file, "--vary", "seat.friction=1,2", "--set", "ram.on=tp"}, 2),
                 "no group \"tp\"");
  BOOST_TEST(read_file(results / "sweep.csv") == table);
}

BOOST_AUTO_TEST_CASE(the_wrong_kind_of_file_is_refused_by_name) {
  expect_refusal(invoke({"hold", example("gripper/hold.toml"), "--set", "edges=2"}, 2), "from 3");
  expect_refusal(invoke({"hold", example("terzaghi/case.toml")}, 2), "has no [[pore]]");
  expect_refusal(invoke({"hold", example("long_slide/case.toml")}), "has no finite kinematics");
  expect_refusal(invoke({"hold", example("rollers/case.toml")}), "has no friction but Coulomb's");
  expect_refusal(invoke({"run", example("gripper/hold.toml")}), "Use stickslip hold.");
}

BOOST_AUTO_TEST_SUITE_END()
