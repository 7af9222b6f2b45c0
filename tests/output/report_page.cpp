#include "stickslip/output/report_page.h"

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "stickslip/input/read_case.h"
#include "stickslip/mesh/blocks.h"
#include "stickslip/output/writer.h"
#include "support/files.h"

namespace stickslip::testing {
namespace {

using Words = std::vector<std::string>;
using Pixels = std::vector<std::array<double, 2>>;

bool has(const std::string& page, const std::string& part) {
  return page.find(part) != std::string::npos;
}

/// The same on all ranks.
std::string report_of(Simulation& simulation) {
  const Comm comm = Comm::world();
  const Scratch scratch;
  std::string path = scratch.path();
  comm.broadcast(path);
  ResultFolder folder(comm, path);
  ResultWriter writer(comm, folder, simulation.input(), simulation.timings());
  const Outcome outcome = simulation.run(writer);
  std::string page = report_html(simulation, path, outcome, {});
  comm.broadcast(page);
  return page;
}

/// `more` is added to the example's text. The case gets a name that tells nothing.
std::string report_of(const std::string& example, const Words& overrides,
                      const std::string& more = "") {
  const std::filesystem::path file = source_dir() / "examples" / example;
  Case input = parse_case(read_file(file) + more, file, overrides);
  input.file = "case.toml";
  input.output.fields = OutputWhen::none;
  Simulation simulation(Comm::world(), input);
  return report_of(simulation);
}

std::string figure(const std::string& page, const std::string& title) {
  const std::size_t start = page.find("<b>" + title + "</b>");
  BOOST_TEST_REQUIRE(start != std::string::npos, "there is no figure " << title);
  return page.substr(start, page.find("</figure>", start) - start);
}

/// The points of each path of a class.
std::vector<Pixels> paths_in(const std::string& svg, const std::string& kind = "line") {
  std::vector<Pixels> paths;
  for (std::size_t at = 0; (at = svg.find("class='" + kind, at)) != std::string::npos;) {
    at = svg.find(" d='", at) + 4;
    std::istringstream path(svg.substr(at, svg.find('\'', at) - at));
    paths.emplace_back();
    for (std::string x; std::getline(path, x, ',');) {
      double y = 0;
      if (!(path >> y)) break;
      paths.back().push_back({std::stod(x.substr(x.find_last_of("M ") + 1)), y});
    }
  }
  return paths;
}

/// In pixels, of which the plot has 430 by 250.
double mean_distance(const Pixels& dots, const Pixels& line) {
  double sum = 0;
  for (const auto& [x, y] : dots) {
    double least = HUGE_VAL;
    for (const auto& point : line) least = std::min(least, std::hypot(point[0] - x, point[1] - y));
    sum += least;
  }
  return sum / count(dots);
}

/// Looks at the last `states` of a figure, each of which has its dots and then its closed form.
void expect_dots_on_lines(const std::string& svg, int states) {
  const std::vector<Pixels> paths = paths_in(svg);
  BOOST_TEST_REQUIRE(count(paths) >= 2 * states);
  for (int k = count(paths) - 2 * states; k < count(paths); k += 2) {
    BOOST_TEST(paths[k + 1].size() == 401U);
    BOOST_TEST(mean_distance(paths[k], paths[k + 1]) < 3);
  }
}

/// A unit square on a floor, pressed and then moved to and fro by its top.
std::string report_of_square(const std::string& name, const std::string& more) {
  Mesh mesh;
  add_block(mesh, "block", Shape::quad4, {4, 2, 1}, box_map({0, 0, 0}, {1, 1, 0}));
  const std::string text = R"(
model = { kind = "plane_strain", kinematics = "small" }
mesh.file = "square.msh"
material = [{ young = 1000, poisson = 0 }]
rigid = [{ name = "floor", shape = "plane", normal = [0, 1], at = [0, 0] }]
contact = [{ name = NAME, between = ["block_ymin", "floor"], friction = 0.1 }]
support = [{ name = "top", on = "block_ymax", x = 0, y = -0.01 }]
step = [{ name = "press", increments = 1 },
        { name = NAME, increments = 4, set.top.x = 0.04 },
        { name = "back", increments = 4, set.top.x = -0.04 },
        { repeat = { steps = [NAME, "back"], times = 11 } }]
)" + more;
  std::string named = text;
  for (int k = 0; named.find("NAME") != std::string::npos; ++k)
    named.replace(named.find("NAME"), 4, '"' + name + (k == 0 ? "\"" : " step\""));
  Simulation simulation(Comm::world(), parse_case(named, "<script>.toml"), mesh);
  return report_of(simulation);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(report_page)

// The plot spans the pixels from 70 to 500 across, and from 260 up to 10.
BOOST_AUTO_TEST_CASE(a_chart_puts_its_values_between_round_ticks) {
  const std::string svg = chart_html({"t", {"x", {0, 5, 10}}, {{"y", {-2, 0, 8}}}});
  BOOST_TEST(has(svg, "M70.0,260.0 285.0,210.0 500.0,10.0"));
  BOOST_TEST(!has(chart_html({"t", {"x", {0}}, {{"y", {0}}}}), "nan"));
  BOOST_TEST(has(chart_html({"t", {"x", {0, 5, 10}}, {{"y", {-2, NAN, 8}}}}), "260.0M500.0"));
}

BOOST_AUTO_TEST_CASE(a_long_line_keeps_its_peaks) {
  Chart chart{"t", {"x", {}}, {{"y", std::vector<double>(100001)}}};
  for (int i = 0; i <= 100000; ++i) chart.across.values.push_back(i);
  chart.lines[0].values[50003] = 10;
  const std::string svg = chart_html(chart);
  BOOST_TEST(has(svg, "285.0,10.0"));
  BOOST_TEST(svg.size() < 100000U);
}

BOOST_AUTO_TEST_CASE(a_sheared_cylinder_gets_its_closed_forms,
                     *boost::unit_test::label("parallel")) {
  const std::string page = report_of("cattaneo_cylinder/case.toml", {"cells=12", "radius=150"});
  BOOST_TEST(has(page, "relative radius 150 from the meshed gap, E* = 1.099e+05"));
  expect_dots_on_lines(figure(page, "Pressure"), 4);
  expect_dots_on_lines(figure(page, "Shear along x"), 3);
  const std::string map = figure(page, "Stick and slip at the ends of steps");
  BOOST_TEST((has(map, "class='open'") && has(map, "class='stick'") && has(map, "class='slip'")));
}

BOOST_AUTO_TEST_CASE(half_a_sphere_follows_them_through_a_cycle) {
  const std::string page = report_of("mindlin_cycle/case.toml", {"cells=8"});
  BOOST_TEST(has(page, "the model has 1/2"));
  expect_dots_on_lines(figure(page, "Pressure, where y = 0"), 5);
  expect_dots_on_lines(figure(page, "Shear along x, where x = 0"), 4);

  // At 80 % of the limit, the stick zone has 0.2^(1/3) of the contact's width.
  const std::string map = figure(page, "Stick and slip after push");
  const auto width = [&](const char* status) {
    const Pixels corners = paths_in(map, status).at(0);
    const auto [least, most] = std::minmax_element(corners.begin(), corners.end());
    return (*most)[0] - (*least)[0];
  };
  BOOST_TEST(std::abs(width("stick") / width("slip") - std::cbrt(0.2)) < 1.0 / 8);
}

BOOST_AUTO_TEST_CASE(each_side_brings_its_own_material) {
  const std::string page = report_of("hertz_sphere/axisymmetric.toml", {"cells=12"},
                                     "[[material]]\non = \"block\"\nyoung = 100e3\npoisson = 0\n");
  BOOST_TEST(has(page, "E* = 6.873e+04"));  // 1 / (0.91 / 200e3 + 1 / 100e3)
  expect_dots_on_lines(figure(page, "Pressure"), 1);
}

BOOST_AUTO_TEST_CASE(no_closed_form_is_drawn_where_it_does_not_hold) {
  const std::string punch = report_of("rounded_punch/case.toml", {});
  BOOST_TEST((has(punch, "<b>Pressure</b>") && !has(punch, "Hertz")));
  const std::string stretched = report_of("fretting/case.toml", {"cells=8"});
  BOOST_TEST((has(stretched, "Hertz") && !has(stretched, "Mindlin")));
  const std::string unlike =
      report_of("cattaneo_cylinder/case.toml", {"cells=8"},
                "[[material]]\non = \"block\"\nyoung = 150e3\npoisson = 0.3\n");
  BOOST_TEST((has(unlike, "Hertz") && !has(unlike, "Mindlin")));
}

// The top goes to ±0.04 against a friction of 0.1 times 10, and those are the plot's right and top.
BOOST_AUTO_TEST_CASE(a_moved_support_gets_a_loop_for_some_cycles) {
  const std::string loops = figure(report_of_square("seat", ""), "top: fx against x");
  BOOST_TEST((has(loops, "cycle 10") && has(loops, "cycle 12") && !has(loops, "cycle 11")));
  BOOST_TEST((has(loops, ">0.04<") && has(loops, ">-0.04<") && has(loops, ">1<")));
  const Pixels last = paths_in(loops).back();
  BOOST_TEST_REQUIRE(last.size() == 9U);
  BOOST_TEST(std::hypot(last[4][0] - 500, last[4][1] - 10) < 3);
  BOOST_TEST(std::hypot(last[2][0] - 285, last[2][1] - 10) < 3);
  BOOST_TEST((last.front() == last.back()));
}

BOOST_AUTO_TEST_CASE(names_stay_text) {
  const std::string page = report_of_square("<script>é&<!--", "");
  const std::string shown = "&lt;script&gt;é&amp;&lt;!--";
  BOOST_TEST((!has(page, "<script") && !has(page, "<!--")));
  BOOST_TEST(has(figure(page, "Pressure"), shown + " step (12)"));
  BOOST_TEST(paths_in(figure(page, "Force in " + shown)).at(0).size() == 97U);
}

BOOST_AUTO_TEST_CASE(without_tables_the_page_says_what_is_missing) {
  const std::string page = report_of_square("seat", "output.contact = \"none\"");
  BOOST_TEST((has(page, "need the tables in contact/") && has(page, "<b>Force in seat</b>")));
}

BOOST_AUTO_TEST_CASE(the_accounts_of_a_dynamic_run_add_up) {
  const std::string page = report_of("bar_impact/case.toml", {});
  const std::string energy = figure(page, "Energy");
  BOOST_TEST((has(energy, "kinetic") && has(energy, "initial") && !has(energy, "fluid")));
  const std::size_t put_in = page.find("<td>sum</td><td>") + 16;
  const double spent = std::stod(page.substr(page.find("<td>", put_in) + 4));
  BOOST_TEST(spent > 0);
  BOOST_TEST(std::stod(page.substr(put_in)) == spent, boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_CASE(a_bond_gets_its_toughness_and_a_snap_back_is_drawn_by_rows) {
  const std::string page = report_of("enf/case.toml", {});
  BOOST_TEST(has(figure(page, "Toughness of ply"), "apparent_toughness"));
  BOOST_TEST(has(figure(page, "Crack in ply"), "row of the history"));
}

BOOST_AUTO_TEST_CASE(a_run_without_rows_still_tells_how_it_ended) {
  const Scratch empty;
  const Simulation simulation(Comm::world(),
                              read_case(Comm::world(), source_dir() / "examples/wedge/case.toml"));
  Outcome outcome;
  outcome.status = Status::not_converged;
  outcome.message = "<failed>";
  outcome.warnings = {"a & b"};
  const std::string page = report_html(simulation, empty.path(), outcome, {});
  BOOST_TEST((has(page, "&lt;failed&gt;") && has(page, "a &amp; b") && !has(page, "<figure")));
}

// Both sides are whole bodies, and open faces look every way, as round the shank under a bolt's
// head.
BOOST_AUTO_TEST_CASE(the_map_faces_what_is_closed) {
  Mesh mesh;
  add_block(mesh, "block", Shape::hex8, {2, 2, 2}, box_map({0, 0, 0}, {1, 1, 4}));
  add_block(mesh, "box", Shape::hex8, {1, 1, 1}, box_map({-1, -1, -1}, {2, 2, 0}));
  add_block(mesh, "left", Shape::hex8, {1, 1, 1}, box_map({-1, -1, 0.1}, {-0.1, 2, 4}));
  add_block(mesh, "right", Shape::hex8, {1, 1, 1}, box_map({1.1, -1, 0.1}, {2, 2, 4}));
  Simulation simulation(Comm::world(),
                        parse_case(R"(
model.kind = "3d"
mesh.file = "slot.msh"
material = [{ young = 1000, poisson = 0 }]
contact = [{ name = "seat", between = ["block", ["box_zmax", "left_xmax", "right_xmin"]] }]
support = [{ on = ["box", "left", "right"], x = 0, y = 0, z = 0 },
           { on = "block_zmax", x = 0, y = 0, z = -0.01 }]
load = [{ name = "push", on = "block_zmax", pressure = 7 }]
step = [{ name = "press", increments = 1 }]
)",
                                   "case.toml"),
                        mesh);
  const std::string page = report_of(simulation);
  BOOST_TEST(has(figure(page, "Stick and slip after press"), "class='slip'"));
  BOOST_TEST(!has(page, "unrolled"));
  BOOST_TEST(has(page, "<td>push</td><td>press</td><td>0</td><td>0</td><td>-7</td>"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
