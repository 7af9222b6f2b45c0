#include <nlohmann/json.hpp>

#include "cli/workspace.h"
#include "output/reading.h"

using namespace stickslip::testing;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string symmetry_planes = R"(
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
)";

const std::string push = R"(
[[load]]
name = "push"
on = "top"
force = [0, 0, 0]
[[step]]
name = "press"
[[step]]
name = "push"
set.push.force = [2, 0, 0]
)";

const std::string dragged_box = R"(
[model]
kind = "3d"
[[group]]
name = "bottom"
where = "y < low + 1e-6"
[[group]]
name = "top"
where = "y > high - 1e-6"
[[material]]
young = "1e4 / (high - low)^2"
poisson = 0.3
[[rigid]]
name = "floor"
shape = "plane"
normal = [0, 1, 0]
at = [0, "low", 0]
[[rigid]]
name = "grip"
on = "top"
fy = -1
[[contact]]
name = "seat"
between = ["bottom", "floor"]
friction = 0.3
[[step]]
name = "press"
[[step]]
name = "drag"
increments = 5
set.grip.x = "(high - low) / 20"
)";

boost::test_tools::assertion_result has_foreign_meshes(boost::unit_test::test_unit_id /*unit*/) {
  boost::test_tools::assertion_result present(fs::exists(foreign_meshes()));
  if (!present) present.message() << "there is no " << foreign_meshes();
  return present;
}

json checked(const fs::path& file, int ranks = 1) {
  const Reply reply = invoke({"check", file, "--json"}, ranks);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  return json::parse(reply.out);
}

void expect_uniaxial_stress(const Grid& grid, double p) {
  BOOST_REQUIRE_EQUAL(grid->GetNumberOfCells(), 16);
  const std::array<double, 3> strain = {0.25 * p / 1000, 0.25 * p / 1000, -p / 1000};
  for (vtkIdType n = 0; n < grid->GetNumberOfPoints(); ++n) {
    for (int i = 0; i < 3; ++i) {
      BOOST_CHECK_SMALL(point_value(grid, "displacement", n, i) - strain[i] * grid->GetPoint(n)[i],
                        1e-11);
    }
    for (int i = 0; i < 6; ++i)
      BOOST_CHECK_SMALL(point_value(grid, "stress", n, i) - (i == 2 ? -p : 0), 1e-8);
    BOOST_CHECK_SMALL(point_value(grid, "von_mises", n) - p, 1e-8);
  }
}

void expect_even_pressure(const fs::path& results, double p) {
  const Grid surface = read_grid(read_series(results / "contact.pvd").at(1));
  BOOST_REQUIRE_EQUAL(surface->GetNumberOfCells(), 8);
  for (vtkIdType n = 0; n < surface->GetNumberOfPoints(); ++n) {
    BOOST_CHECK_SMALL(point_value(surface, "contact_pressure", n) - p, 1e-8);
    BOOST_CHECK_SMALL(point_value(surface, "gap", n), 1e-11);
  }
  double area = 0;
  for (const CsvRow& point : read_csv(results / "contact/seat.load.csv")) {
    area += point["area"];
    BOOST_CHECK_SMALL(point["contact_pressure"] - p, 1e-8);
    BOOST_CHECK_SMALL(point["szz"] + p, 1e-8);
  }
  BOOST_CHECK_SMALL(area - 2, 1e-12);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(runs, Workspace)

BOOST_AUTO_TEST_CASE(vtk_finds_the_closed_form_in_the_output) {
  const std::string file = write_case(block_case() + symmetry_planes);
  for (const int ranks : {2, 1}) {
    BOOST_TEST_INFO_SCOPE(ranks << " ranks");
    const Reply reply = invoke({"run", "--set", "p=3", file, "--", "-options_left", "0"}, ranks);
    BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
    BOOST_TEST(reply.out.find(results.string()) != std::string::npos);
    BOOST_TEST(reply.out.find('\033') == std::string::npos);
    expect_uniaxial_stress(read_grid(read_series(results / "solution.pvd").at(1)), 3);
    expect_even_pressure(results, 3);
    BOOST_TEST(fs::exists(results / "frames/solution_00001_1.vtu") == (ranks == 2));

    const json summary = json::parse(read_file(results / "summary.json"));
    const std::vector<CsvRow> history = read_csv(results / "history.csv");
    BOOST_TEST(summary["status"] == "converged");
    BOOST_TEST(read_file(results / "report.html").find("converged") != std::string::npos);
    BOOST_TEST(summary["ranks"] == ranks);
    const double share =
        summary["largest_rank_memory_mb"].get<double>() / summary["peak_memory_mb"].get<double>();
    BOOST_TEST((share >= 1.0 / ranks && share <= 1));
    BOOST_TEST(summary["increments"] == history.size());
    BOOST_TEST(summary["contacts"][0]["points_on"] == "bottom");
    BOOST_TEST(summary["final"]["seat.fz"] == history.back()["seat.fz"]);
    BOOST_CHECK_SMALL(history.back()["seat.fz"] - 6, 1e-8);
  }
}

BOOST_AUTO_TEST_CASE(a_block_pushed_past_its_friction_ends_at_the_limit) {
  const Reply reply = invoke({"run", write_case(block_case() + push), "--set", "mu=0.31"}, 2);
  BOOST_REQUIRE_MESSAGE(reply.code == 3, reply.errors);
  const json summary = json::parse(read_file(results / "summary.json"));
  BOOST_TEST(summary["status"] == "no_equilibrium");
  BOOST_TEST(reply.errors.find(summary["message"].get<std::string>()) != std::string::npos);
  const json& limit = summary.at("limit");
  BOOST_TEST(limit["step"] == "push");
  BOOST_TEST(limit["bodies"] == json::array({"block"}));
  const double fraction = limit["fraction"];
  BOOST_CHECK_SMALL(fraction - 0.31 * 4 / 2, 0.002);
  BOOST_CHECK_SMALL(read_csv(results / "history.csv").back()["seat.fx"] + 2 * fraction, 1e-7);
  BOOST_TEST(read_csv(results / "contact/seat.push.csv").size() == 15U);
}

BOOST_AUTO_TEST_CASE(a_stalled_multigrid_gives_way_to_the_direct_path) {
  const std::string file = write_case(block_case() + symmetry_planes);
  for (const int ranks : {1, 3}) {
    BOOST_TEST_INFO_SCOPE(ranks << " ranks");
    const Reply reply =
        invoke({"run", file, "--set", "solver.linear=multigrid", "--", "-ksp_max_it", "1"}, ranks);
    BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
    BOOST_TEST(reply.errors.find("multigrid stalled; going on with the direct path") !=
               std::string::npos);
    BOOST_TEST(json::parse(read_file(results / "summary.json"))["linear_solver"] == "direct");
    expect_even_pressure(results, 2);
  }
}

BOOST_AUTO_TEST_CASE(a_full_disk_is_a_system_failure) {
  fs::create_directory(results);
  fs::create_symlink("/dev/full", results / "history.csv");
  const Reply reply = invoke({"run", write_case(block_case() + symmetry_planes)}, 2);
  BOOST_TEST(reply.code == 6);
  BOOST_TEST(reply.errors.find("history.csv: cannot write") != std::string::npos, reply.errors);
}

BOOST_AUTO_TEST_CASE(no_name_reaches_the_paraview_script) {
  const std::string file =
      scratch.write("it's \"odd\".toml", block_case() + "[[step]]\nname = \"a; exit(1)\"\n");
  BOOST_TEST(invoke({"run", file}).code == 0);
  BOOST_TEST(read_file(scratch.path() / "it's \"odd\".out/view.py") ==
             read_file(source_dir() / "src/output/view.py"));
}

BOOST_AUTO_TEST_CASE(verify_counts_no_unknowns_without_a_mesh) {
  const Reply reply = invoke({"verify", "rigid_statics"});
  BOOST_TEST(reply.code == 0);
  BOOST_TEST(reply.out.find("(0 unknowns") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(check_describes_a_mesh_and_a_case_and_writes_nothing) {
  const json of_mesh = checked(mesh);
  const json of_case = checked(write_case(block_case()), 2);
  for (const json& report : {of_mesh, of_case}) {
    BOOST_TEST(report["dimension"] == 3);
    BOOST_TEST(report["nodes"] == 45);
    BOOST_TEST(report["cells"] == 16);
    BOOST_TEST(report["groups"].get<std::set<std::string>>().count("top") == 1U);
  }
  BOOST_TEST(of_mesh["bounding_box"]["upper"] == json::array({2, 1, 0.5}));
  BOOST_TEST(of_case["free_bodies"] == json::array({"block"}));
  BOOST_TEST(names_in(scratch.path()) == "block.msh block.toml");
  BOOST_TEST(checked(scratch.write("BLOCK.TOML", block_case()))["nodes"] == 45);
}

BOOST_AUTO_TEST_CASE(foreign_meshes_pass_the_check,
                     *boost::unit_test::precondition(has_foreign_meshes)) {
  const std::map<std::string, std::array<int, 3>> sizes = {
      {"skfem_beams.msh", {3, 289, 851}},          {"skfem_mixedtriquad.msh", {2, 56, 52}},
      {"skfem_quadratic_quad.msh", {2, 995, 237}}, {"polyfem_sphere_P2.msh", {3, 80, 30}},
      {"polyfem_box_cavity.msh", {3, 91, 251}},    {"polyfem_hybrid_lshape.msh", {3, 75, 120}}};
  for (const auto& [name, size] : sizes) {
    BOOST_TEST_INFO_SCOPE(name);
    const json report = checked(foreign_meshes() / name);
    BOOST_TEST(report["dimension"] == size[0]);
    BOOST_TEST(report["nodes"] == size[1]);
    BOOST_TEST(report["cells"] == size[2]);
  }
}

BOOST_AUTO_TEST_CASE(verify_keeps_the_results_that_it_checks) {
  const Reply reply = invoke({"verify", "path", "-o", results.string()}, 2);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  BOOST_TEST(reply.out.find("checks passed") != std::string::npos);
  BOOST_CHECK_SMALL(read_csv(results / "path/case.out/history.csv").back()["track.fx"] - 75, 1e-6);
  BOOST_TEST(exists(results / "path/case.out/contact.pvd"));
}

BOOST_AUTO_TEST_CASE(a_foreign_box_drags_with_its_friction,
                     *boost::unit_test::precondition(has_foreign_meshes)) {
  const fs::path box = foreign_meshes() / "polyfem_box_cavity.msh";
  const json bounds = checked(box)["bounding_box"];
  const std::string head = "[mesh]\nfile = " + json(box.string()).dump() +
                           "\n[parameters]\nlow = " + bounds["lower"][1].dump() +
                           "\nhigh = " + bounds["upper"][1].dump();
  const Reply reply = invoke({"run", write_case(head + dragged_box)}, 2);
  BOOST_REQUIRE_MESSAGE(reply.code == 0, reply.errors);
  const CsvRow last = read_csv(results / "history.csv").back();
  BOOST_CHECK_SMALL(last["seat.normal_force"] - 1, 1e-8);
  BOOST_CHECK_SMALL(last["grip.fx"] - 0.3, 1e-6);
  BOOST_TEST(last["seat.stick_area"] == 0);
}

// The whole block is rigid, and two planes close in on it.
BOOST_AUTO_TEST_CASE(an_impossible_squeeze_names_its_contact_and_leaves_the_iterate) {
  const Reply reply = invoke({"run", write_case(block_case() + R"(
[[rigid]]
on = "block"
fz = 0

[[rigid]]
name = "lid"
shape = "plane"
normal = [0, 0, -1]
at = [0, 0, 0.5]
z = -0.01

[[contact]]
name = "cap"
between = ["top", "lid"]
)")},
                             2);
  BOOST_REQUIRE_MESSAGE(reply.code == 4, reply.errors);
  BOOST_TEST(reply.errors.find("is furthest from its law at node") != std::string::npos,
             reply.errors);
  BOOST_TEST(json::parse(read_file(results / "summary.json"))["status"] == "not_converged");
  BOOST_TEST(exists(results / "failed_contact.vtu"));
}

BOOST_AUTO_TEST_SUITE_END()
