// The decks in decks/. Most are a unit cube with E = 1000, Poisson's ratio 0 and a density of 1, or
// two such cubes. Expected values follow from statics and Hooke's law, unless a comment says
// otherwise.
#include <boost/algorithm/string.hpp>

#include "run_deck.h"
#include "support/hookean_bar.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

std::string deck_called(const std::string& name) {
  return read_file(source_dir() / "tests/import/decks" / (name + ".inp"));
}

/// With a probe "p" on node 5 of a cube.
std::vector<HistoryRow> run(const std::string& name, const std::string& probe = "0, 0, 1") {
  return run_deck(deck_called(name), probe);
}

/// That of the row at this time.
double value_at(const std::vector<HistoryRow>& rows, double time, const std::string& column) {
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const HistoryRow& r) {
    return std::abs(r.time - time) < 1e-9;
  });
  BOOST_REQUIRE(row != rows.end());
  return (*row)[column];
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decks)

BOOST_AUTO_TEST_CASE(a_pressure_shortens_the_cube_however_the_deck_is_written) {
  for (const char* name : {"amplitude_jump", "blank_in_name", "fortran_exponent", "node_normals",
                           "node_surface_named_as_set", "boundary_between_steps"})
    BOOST_TEST(is_close(value_at(run(name), 1, "p.uz"), -0.01), name);
}

BOOST_AUTO_TEST_CASE(each_load_keeps_its_amplitude, *boost::unit_test::label("parallel")) {
  const auto gravity = run("gravity_two_amplitudes");
  BOOST_TEST(is_close(value_at(gravity, 0.5, "BOT.fx"), -2, 1e-6));
  BOOST_TEST(is_close(value_at(gravity, 1, "BOT.fz"), 10, 1e-6));
  const auto forces = run("cload_two_amplitudes");
  BOOST_TEST(is_close(value_at(forces, 0.5, "BOT.fz"), 6));
  BOOST_TEST(is_close(value_at(forces, 1, "BOT.fz"), 10));
}

BOOST_AUTO_TEST_CASE(a_dynamic_step_ramps_if_it_is_told_to) {
  // One cell is an oscillator with the stiffness 1000 and a third of the mass. The midpoint rule
  // turns it by 2 atan(omega dt / 2) in each of 200 time steps.
  const double omega = std::sqrt(3000);
  const double swing = std::sin(400 * std::atan(omega * 0.005 / 2)) / omega;
  BOOST_TEST(is_close(run("dynamic_ramp").back()["p.uz"], -0.01 * (1 - swing), 1e-3));
}

BOOST_AUTO_TEST_CASE(a_short_pulse_leaves_its_slip) {
  BOOST_TEST(is_close(run("short_pulse").back()["TOP.fx"], -0.08, 0.02));
}

BOOST_AUTO_TEST_CASE(options_may_be_cut_short_and_go_on_in_the_next_line) {
  BOOST_TEST(is_close(run("gen_abbreviated").back()["BOT.fz"], 10));
  BOOST_TEST(is_close(run("nlgeom_continued").back()["TOP.fz"], 1000 * hookean_force(1.5), 1e-6));
}

BOOST_AUTO_TEST_CASE(a_plane_body_spins_about_an_axis_in_its_plane) {
  const HistoryRow end = run("centrif_plane_axis", "1, 10").back();
  BOOST_TEST(is_close(end["BOT.fx"], -1.5));
  BOOST_TEST(is_near(end["BOT.fy"], 0, 1e-10));
}

BOOST_AUTO_TEST_CASE(a_face_has_one_pressure_except_in_abaqus) {
  for (const auto& [name, force, in_abaqus] :
       {std::tuple("dsload_replaces_dload", 4, 14), std::tuple("dload_new_clears_dsload", 0, 10)}) {
    const std::string deck = deck_called(name);
    BOOST_TEST(is_near(run_deck(deck).back()["BOT.fz"], force, 1e-9));
    BOOST_TEST(is_close(run_deck("** Program: Abaqus\n" + deck).back()["BOT.fz"], in_abaqus));
    const std::string anonymous = boost::erase_all_copy(deck, "*NODE PRINT, NSET=TOP\nU\n");
    BOOST_TEST(boost::contains(left_out_of(anonymous), "the two programs differ"));
  }
}

BOOST_AUTO_TEST_CASE(a_surface_is_not_the_node_set_of_its_name) {
  const HistoryRow end = run("names_differ_in_case").back();
  BOOST_TEST(is_near(end["BOT.fz"], 0, 1e-10));
  BOOST_TEST(is_close(end["BOT.fx"], 10));
}

BOOST_AUTO_TEST_CASE(a_tie_joins_only_what_is_within_its_tolerance,
                     *boost::unit_test::label("parallel")) {
  BOOST_TEST(is_near(run("tie_gap").back()["TOP.fz"], 0, 1e-10));
  // A hinge along one edge. CalculiX 2.20 gives this with C3D8I, and 1.50 with C3D8, which locks.
  BOOST_TEST(is_close(run("tie_wedge").back()["TOP.fz"], 1.10, 0.05));
  // The slave nodes move onto the master, so the column is 2.5 long. Otherwise it is 2.2.
  for (const auto& [options, length] : {std::pair("", 2.5), std::pair(", ADJUST=NO", 2.2)}) {
    const std::string deck = boost::replace_first_copy(
        deck_called("tie_gap"), "NAME=T\n", fmt::format("NAME=T, POSITION TOL=0.4{}\n", options));
    BOOST_TEST(is_close(run_deck(deck).back()["TOP.fz"], 10 / length, 1e-6));
  }
}

BOOST_AUTO_TEST_CASE(a_tie_and_a_contact_on_one_joint_carry_the_load_once) {
  const HistoryRow end = run("tie_and_contact").back();
  BOOST_TEST(is_close(end["T.fz"], 1, 1e-6));
  BOOST_TEST(is_near(end["up_z0.fz"], 0, 1e-6));
}

BOOST_AUTO_TEST_CASE(what_both_programs_put_up_with_is_read) {
  for (const char* name : {"later_section_wins", "node_given_twice", "set_names_missing_element",
                           "elastic_with_field"})
    BOOST_TEST(is_close(run(name).back()["N_lo_z0.fz"], 1, 1e-6), name);
  BOOST_TEST(is_close(run("collapsed_cell", "0, 0").back()["BOTTOM.fy"], 1));
}

BOOST_AUTO_TEST_CASE(rigid_bodies_and_couplings_carry_their_loads,
                     *boost::unit_test::label("parallel")) {
  BOOST_TEST(is_close(run("rigid_body_load").back()["N_lo_z0.fz"], 1, 1e-6));
  BOOST_TEST(is_close(run("analytical_surface", "0, 0").back()["BOTTOM.fy"], 1, 1e-6));
  BOOST_TEST(is_close(run("coupling").back()["BOT.fz"], -100));
  BOOST_TEST(is_close(run("pretension").back()["N_sl_z0.fz"], 1, 1e-6));
}

BOOST_AUTO_TEST_CASE(contacts_are_general_removed_or_soft, *boost::unit_test::label("parallel")) {
  BOOST_TEST(is_close(run("general_contact").back()["N_lo_z0.fz"], 1, 1e-6));
  const auto removed = run("contact_removal");
  BOOST_TEST(is_close(value_at(removed, 1, "N_lo_z0.fz"), 1, 1e-6));
  BOOST_TEST(is_near(value_at(removed, 2, "N_lo_z0.fz"), 0, 1e-9));
  BOOST_TEST(is_close(run("soft_tie").back()["N_lo_z0.fz"], 0.5, 1e-6));
}

BOOST_AUTO_TEST_CASE(a_metal_yields) {
  // A uniform stress is a lower bound, as the clamp also shears the cube. On the one cell, CalculiX
  // 2.20 gives 250 with C3D8I, 258 with C3D8R and 400 with C3D8.
  const auto limit_load = [](int refinements) {
    const Scratch scratch;
    const std::string text =
        import_deck(scratch.write("a.inp", deck_called("plastic")), scratch.path() / "a.toml")
            .case_text;
    return run_case(boost::replace_first_copy(text, "[mesh]\n",
                                              fmt::format("[mesh]\nrefine = {}\n", refinements)),
                    scratch.path())
        .back()["TOP.fz"];
  };
  BOOST_TEST(is_close(limit_load(0), 250, 1e-6));
  const double fine = limit_load(3);
  BOOST_TEST(fine > 250);
  BOOST_TEST(is_close(fine, 250, 0.01));
  const std::string on_rollers =
      boost::replace_first_copy(deck_called("plastic"), "BOT,1,3", "BOT,3,3\n1,1,2\n2,2,2");
  BOOST_TEST(is_close(run_deck(on_rollers).back()["TOP.fz"], 250, 1e-8));
}

BOOST_AUTO_TEST_CASE(nodal_forces_keep_their_sum_on_a_finer_mesh) {
  for (const char* key : {"refine = 1", "order = 2"}) {
    const Scratch scratch;
    const auto deck = scratch.write("a.inp", deck_called("cload_two_amplitudes"));
    const ImportedDeck result = import_deck(deck, scratch.path() / "a.toml");
    if (!result.sets_file.empty()) scratch.write(result.sets_file, result.sets_text);
    for (const auto& [file, text] : result.data_files) scratch.write(file, text);
    const std::string text =
        boost::replace_first_copy(result.case_text, "[mesh]\n", fmt::format("[mesh]\n{}\n", key));
    BOOST_TEST(is_close(run_case(text, scratch.path()).back()["BOT.fz"], 10), key);
  }
}

BOOST_AUTO_TEST_CASE(a_twist_is_named) {
  const ImportedDeck result = imported(deck_called("cgax_twist"));
  BOOST_TEST(boost::contains(boost::join(result.left_out, "\n"), "*ELEMENT, TYPE=CGAX4"));
  check_refused([&] { parse_case(result.case_text, "a.toml"); }, "not_imported");
}

BOOST_AUTO_TEST_SUITE_END()
