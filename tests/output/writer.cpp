#include "stickslip/output/writer.h"

#include <sstream>

#include "output/reading.h"
#include "stickslip/output/console.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;
namespace fs = std::filesystem;

namespace {

/// A triangle in pure shear on each rank but the second, and two contacts of one edge each.
struct FakeState : Snapshot {
  BulkFields fields;
  int recoveries = 0;

  FakeState() {
    const int rank = Comm::world().rank();
    if (rank == 1) return;
    fields.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    fields.node_numbers = {1, 2, 1L << 40};
    fields.displacements.assign(3, {0.1, 0.2, 0});
    fields.stresses.assign(3, {5, 5, 5, 2, 0, 0});
    fields.strains.assign(3, {0, 0, 0, 0.01, 0, 0});
    fields.stress_errors.assign(3, 0.5);
    fields.cells.add(Shape::tri3, std::vector{0, 1, 2});
    fields.cell_bodies = {rank};
    fields.cell_materials = {7};
  }
  const BulkFields& bulk() override {
    ++recoveries;
    return fields;
  }
  std::vector<ContactResult> contacts(bool recover_bulk) override {
    recoveries += recover_bulk ? 1 : 0;
    return {edge("a", 0), edge("b", 2)};
  }
  /// The pressure is x / 3.
  static ContactResult edge(const std::string& name, double x) {
    ContactResult contact{
        name, std::vector<PointResult>(2), {}, {{x + 1, 0, 0}, {x, 0, 0}}, {1, 0}};
    contact.faces.add(Shape::line2, std::vector{0, 1});
    contact.variables = {{"hidden", 1, 0, false}, {"age"}, {"set", 3}};
    for (int p = 0; p < 2; ++p) {
      contact.points[p].position = {x + p, 0, 0};
      contact.points[p].pressure = (x + p) / 3;
      contact.points[p].pore_pressure = -1;
      contact.points[p].state = {9, x + p, 1, 2, 3};
    }
    return contact;
  }
};

/// Three cycles of one step, with two increments each.
struct FakeRun {
  Comm comm = Comm::world();
  Scratch scratch;
  fs::path path;
  Case input;
  FakeState state;
  Timings timings;

  FakeRun() {
    std::string shared = scratch.path();
    comm.broadcast(shared);
    path = fs::path(shared) / "results";
    input.steps.emplace_back().name = "rub";
    input.passes = {{0, 1}, {0, 2}, {0, 3}};
    input.contacts.resize(2);
  }
  ~FakeRun() { MPI_Barrier(comm.handle()); }

  /// Hands out half cycle `n`, from 1.
  void show(Observer& observer, int n, bool stops = false) {
    const int pass = (n - 1) / 2;
    const int increment = n - 2 * pass;
    const HistoryRow row{input.steps[0].name, pass + 1, increment, n / 2.0, 3, {{"a.fx", n / 7.0}}};
    observer.increment(row, {pass, 2, increment / 2.0, stops || increment == 2}, state);
  }
  void solve() {
    ResultFolder folder(comm, path);
    ResultWriter writer(comm, folder, input, timings);
    for (int n = 1; n <= 6; ++n) show(writer, n);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(writing, FakeRun)

BOOST_AUTO_TEST_CASE(vtk_joins_the_pieces_even_if_one_is_empty,
                     *boost::unit_test::label("parallel")) {
  solve();
  const Grid grid = read_grid(read_series(path / "solution.pvd").at(3));
  BOOST_REQUIRE_EQUAL(grid->GetNumberOfCells(), std::max(1, comm.size() - 1));
  const vtkIdType last = grid->GetNumberOfPoints() - 1;
  BOOST_TEST(point_value(grid, "displacement", last, 1) == 0.2);
  BOOST_TEST(point_value(grid, "stress", last, 3) == 2);
  BOOST_TEST(point_value(grid, "von_mises", last) == std::sqrt(12.0));
  BOOST_TEST(std::abs(point_value(grid, "principal_stress", last, 2) - 3) < 1e-12);
  BOOST_TEST(point_value(grid, "strain", last, 3) == 0.01);
  BOOST_TEST(point_value(grid, "stress_error", last) == 0.5);
  BOOST_TEST(point_value(grid, "node", last) == std::ldexp(1, 40));
  BOOST_TEST(grid->GetPointData()->GetArray("stress")->GetComponentName(3) == "XY");
  BOOST_TEST(grid->GetCellData()->GetArray("material")->GetTuple1(0) == 7);
}

BOOST_AUTO_TEST_CASE(a_model_with_pores_has_their_fields, *boost::unit_test::label("parallel")) {
  BulkFields& fields = state.fields;
  fields.has_pores = true;
  fields.pore_pressures.assign(fields.positions.size(), 4);
  fields.effective_stresses.assign(fields.positions.size(), {9, 9, 9, 2, 0, 0});
  fields.fluid_fluxes.assign(fields.positions.size(), {0, 3, 0});
  solve();
  const Grid grid = read_grid(read_series(path / "solution.pvd").at(3));
  const vtkIdType last = grid->GetNumberOfPoints() - 1;
  BOOST_TEST(point_value(grid, "pore_pressure", last) == 4);
  BOOST_TEST(point_value(grid, "effective_stress", last, 2) == 9);
  BOOST_TEST(point_value(grid, "fluid_flux", last, 1) == 3);
}

BOOST_AUTO_TEST_CASE(the_joined_pieces_have_every_array_of_a_piece,
                     *boost::unit_test::label("parallel")) {
  state.fields.has_velocities = true;
  state.fields.velocities.assign(state.fields.positions.size(), {0, 0, 6});
  const std::size_t points = state.fields.positions.size();
  state.fields.state = {{"fibre", {Vector(points, 1), Vector(points, 2), Vector(points, 3)}}};
  solve();
  const Grid grid = read_grid(path / "frames/solution_00001.pvtu");
  const Grid piece = read_grid(path / "frames/solution_00001_0.vtu");
  BOOST_TEST(point_value(grid, "velocity", 0, 2) == 6);
  BOOST_TEST(point_value(grid, "fibre", 1, 2) == 3);
  BOOST_TEST(grid->GetPointData()->GetNumberOfArrays() ==
             piece->GetPointData()->GetNumberOfArrays());
}

BOOST_AUTO_TEST_CASE(the_state_of_laws_is_written_by_its_names) {
  solve();
  const Grid grid = read_grid(read_series(path / "contact.pvd").at(3));
  BOOST_TEST(point_value(grid, "age", 2) == 3);
  BOOST_TEST(point_value(grid, "set", 2, 1) == 2);
  BOOST_TEST(grid->GetPointData()->HasArray("hidden") == 0);
  const CsvRow row = read_csv(path / "contact/b.rub.csv").back();
  BOOST_TEST(row["age"] == 3);
  BOOST_TEST(row["set_z"] == 3);
  BOOST_TEST(row.text.count("hidden") == 0U);
}

BOOST_AUTO_TEST_CASE(contacts_share_one_grid) {
  solve();
  const Grid grid = read_grid(read_series(path / "contact.pvd").at(3));
  BOOST_REQUIRE_EQUAL(grid->GetNumberOfPoints(), 4);
  for (int p = 0; p < 4; ++p) {
    BOOST_TEST(point_value(grid, "contact_pressure", p) == grid->GetPoint(p)[0] / 3);
    BOOST_TEST(point_value(grid, "effective_pressure", p) == grid->GetPoint(p)[0] / 3 + 1);
  }
  BOOST_TEST(grid->GetCell(1)->GetBounds()[0] == 2);
  BOOST_TEST(grid->GetCellData()->GetArray("contact")->GetTuple1(1) == 1);
}

BOOST_AUTO_TEST_CASE(tables_keep_every_digit_and_any_name) {
  input.steps[0].name = "in/out, fast";
  solve();
  const std::vector<CsvRow> history = read_csv(path / "history.csv");
  BOOST_REQUIRE_EQUAL(history.size(), 6U);
  BOOST_TEST(history[4].text.at("step") == "in/out, fast");
  BOOST_TEST(history[4]["a.fx"] == 5 / 7.0);
  BOOST_TEST(read_csv(path / "contact/b.in_out, fast.csv").at(0)["effective_pressure"] ==
             2 / 3.0 + 1);
}

BOOST_AUTO_TEST_CASE(the_first_and_last_cycles_are_the_default) {
  solve();
  BOOST_TEST(names_in(path / "contact") == "a.rub.3.csv a.rub.csv b.rub.3.csv b.rub.csv");
  BOOST_TEST(read_series(path / "solution.pvd").size() == 4U);
  BOOST_TEST(read_series(path / "contact.pvd").size() == 4U);
}

BOOST_AUTO_TEST_CASE(output_follows_the_options) {
  input.output = {OutputWhen::step, OutputWhen::increment, {2}};
  solve();
  BOOST_TEST(names_in(path / "contact") ==
             "a.rub.2.csv a.rub.2.i0001.csv a.rub.2.i0002.csv "
             "b.rub.2.csv b.rub.2.i0001.csv b.rub.2.i0002.csv");
  BOOST_TEST(read_series(path / "solution.pvd").size() == 1U);
  BOOST_TEST(read_series(path / "contact.pvd").size() == 2U);
}

BOOST_AUTO_TEST_CASE(nothing_is_recovered_that_is_not_written) {
  input.output = {OutputWhen::none, OutputWhen::none, {}};
  solve();
  BOOST_TEST(state.recoveries == 0);
  BOOST_TEST(names_in(path) == ".stickslip-files history.csv");
}

BOOST_AUTO_TEST_CASE(a_stopped_run_keeps_its_last_state_once,
                     *boost::unit_test::label("parallel")) {
  ResultFolder folder(comm, path);
  ResultWriter writer(comm, folder, input, timings);
  for (int n = 1; n <= 3; ++n) show(writer, n);
  show(writer, 3, true);
  writer.failure(state);
  BOOST_TEST(read_csv(path / "history.csv").size() == 3U);
  BOOST_TEST(read_series(path / "solution.pvd").count(1.5) == 1U);
  BOOST_TEST(fs::exists(path / "contact/a.rub.2.csv"));
  BOOST_TEST(read_grid(path / "failed_iterate.pvtu")->GetNumberOfCells() > 0);
  BOOST_TEST(read_grid(path / "failed_contact.vtu")->GetNumberOfCells() == 2);
}

BOOST_AUTO_TEST_CASE(overwriting_removes_earlier_results_and_nothing_else) {
  solve();
  scratch.write("results/contact/a.mine.csv", "mine");
  const fs::path outside = scratch.write("outside.txt", "mine");
  std::ofstream(path / ".stickslip-files", std::ios::app) << "../outside.txt\n"
                                                          << outside.string() << '\n';
  const ResultFolder folder(comm, path, {Product::run, true});
  BOOST_TEST(names_in(path) == ".stickslip-files contact");
  BOOST_TEST(names_in(path / "contact") == "a.mine.csv");
  BOOST_TEST(fs::exists(outside));
}

BOOST_AUTO_TEST_CASE(probing_leaves_no_trace) {
  ResultFolder::probe(comm, path / "deep" / "er");
  BOOST_TEST(fs::is_empty(scratch.path()));
  BOOST_CHECK_THROW(ResultFolder::probe(comm, scratch.write("file", "") / "results"), InputError);
}

BOOST_AUTO_TEST_CASE(a_failed_write_on_one_rank_stops_all, *boost::unit_test::label("parallel")) {
  comm.on_root([&] {
    fs::create_directories(path /
                           ("frames/solution_00002_" + std::to_string(comm.size() - 1) + ".vtu"));
  });
  BOOST_CHECK_THROW(solve(), SystemError);
  BOOST_TEST(read_series(path / "solution.pvd").size() == 1U);
}

BOOST_AUTO_TEST_CASE(only_a_terminal_gets_the_bar) {
  for (const bool terminal : {false, true}) {
    std::ostringstream out;
    std::ostringstream warnings;
    Console console(out, warnings, terminal, input);
    for (int n = 1; n <= 3; ++n) show(console, n);
    console.warning("coarse");
    console.warning("coarse");
    const auto shows = [&](const char* text) { return out.str().find(text) != std::string::npos; };
    BOOST_TEST(shows("rub (2)"));
    BOOST_TEST(shows("#-") == terminal);
    BOOST_TEST(shows("s left") == terminal);
    BOOST_TEST(shows("\r") == terminal);
    BOOST_TEST(warnings.str() == "Warning: coarse\n");
  }
}

BOOST_AUTO_TEST_SUITE_END()
