#include <cstdlib>
#include <fstream>

#include "cases.h"
#include "stickslip/input/reference.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;
using Mode = Control::Mode;
using Names = std::vector<std::string>;

namespace {

const char* const joint = R"([parameters]
push = "2 * half"
half = 750
[material]
young = "200e3"
poisson = 0.3
density = 8e-9
[[support]]
name = "base"
on = ["bottom", 7]
x = "hold"
z = "0.1 * x"
[[rigid]]
name = "grip"
on = "top"
flexible = true
fz = "-push"
[[rigid]]
name = "floor"
shape = "plane"
at = [0, 0, -1]
normal = [0, 3, 4]
[[contact]]
name = "seat"
between = ["floor", ["a", "b"]]
points_on = "b"
friction = 0.3
gap = -0.01
[[contact]]
between = ["grip", "c"]
tied = true
[[load]]
name = "turn"
spin = { speed = 100, axis = [2, 0, 0], at = [0, 1, 0] }
[[load]]
name = "press"
on = "top"
traction = [1, "y", 3]
[[bolt]]
name = "bolt"
on = "shank"
axis = [0, 0, -2]
force = 500
[[step]]
name = "press"
set.seat.friction = 0
[[step]]
name = "forth"
increments = "0.3 / 0.1"
duration = 2
ramp = false
set.grip = { fx = 300, z = "hold", rz = "free" }
set.base = { x = "free", y = 0.5 }
set.turn.speed = 200
[[step]]
name = "back"
set.turn.spin.speed = 50
set.press.traction = [4, 5, 6]
set.bolt.force = 600
set.seat.gap = 0
[[step]]
repeat = { steps = ["forth", "back", "forth"], times = 2 })";

bool is(const Control& control, Mode mode, double value = 0) {
  return control.mode == mode && control.value({10, 20, 30}) == value;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_bare_case_has_the_defaults_and_one_step) {
  const Case input = parse("");
  const Case defaults;
  BOOST_TEST((input.kind == defaults.kind && input.linear == defaults.linear));
  BOOST_TEST((input.thickness == defaults.thickness && input.tolerance == defaults.tolerance));
  BOOST_TEST((input.output.fields == OutputWhen::increment));
  BOOST_TEST((input.output.contact == OutputWhen::step));
  BOOST_TEST((input.mesh.scale == 1 && input.mesh.refine == 0 && input.mesh.order == 0));
  BOOST_TEST(input.mesh.file == "dir/part.geo");
  BOOST_TEST_REQUIRE(input.passes.size() == 1);
  BOOST_TEST(input.steps.at(0).name == "load");
}

BOOST_AUTO_TEST_CASE(tables_fill_the_case) {
  const Case input = parse(joint);
  BOOST_TEST(input.parameters.at("push") == 1500);
  const MaterialInput& material = input.materials.at(0);
  BOOST_TEST((material.young == 200e3 && material.poisson == 0.3 && material.density == 8e-9));
  BOOST_TEST(material.on.groups.empty());

  const SupportInput& base = input.supports.at(0);
  BOOST_TEST(base.on.groups == (Names{"bottom", "7"}));
  BOOST_TEST(base.on.origin.say("") == "dir/c.toml:10: support \"base\": ");
  BOOST_TEST(is(input.controls[base.controls[0]], Mode::motion));
  BOOST_TEST(is(input.controls[base.controls[1]], Mode::free));
  BOOST_TEST(is(input.controls[base.controls[2]], Mode::motion, 1));
  BOOST_TEST(input.controls[base.controls[2]].value.origin().say("") ==
             "dir/c.toml:12: support \"base\": z: ");

  const RigidInput& grip = input.rigids.at(0);
  BOOST_TEST((grip.flexible && !grip.at));
  BOOST_TEST(is(input.controls[grip.controls[0]], Mode::motion));
  BOOST_TEST(is(input.controls[grip.controls[2]], Mode::value, -1500));
  BOOST_TEST((input.rigids.at(1).shape == RigidInput::Shape::plane));
  BOOST_TEST(norm(input.rigids[1].direction - Vec3(0, 0.6, 0.8)) < 1e-15);

  const ContactInput& seat = input.contacts.at(0);
  BOOST_TEST((seat.sides[0].rigid == 1 && seat.sides[0].on.groups.empty()));
  BOOST_TEST(seat.sides[1].on.groups == (Names{"a", "b"}));
  BOOST_TEST(seat.points_on == 1);
  BOOST_TEST(is(input.controls[seat.gap], Mode::value, -0.01));
  const ContactInput& tie = input.contacts.at(1);
  BOOST_TEST((tie.tied && tie.name == "contact2" && tie.points_on == -1));
  BOOST_TEST((tie.sides[0].rigid == -1 && tie.sides[0].on.groups == Names{"grip"}));
  BOOST_TEST(is(input.controls[tie.friction], Mode::value));
  BOOST_TEST(is(input.controls[tie.gap], Mode::free));

  const LoadInput& turn = input.loads.at(0);
  BOOST_TEST((turn.kind == LoadInput::Kind::spin && turn.axis[0] == 1 && turn.at[1] == 1));
  BOOST_TEST(is(input.controls[turn.controls[0]], Mode::value, 100));
  BOOST_TEST(is(input.controls[turn.controls[1]], Mode::value));
  BOOST_TEST(is(input.controls[input.loads.at(1).controls[1]], Mode::value, 20));
  BOOST_TEST(input.bolts.at(0).axis[2] == -1);
}

BOOST_AUTO_TEST_CASE(steps_list_what_changes) {
  const Case input = parse(joint);
  BOOST_TEST_REQUIRE(input.steps.size() == 3);
  const int bolt = input.bolts[0].control;
  const auto& press = input.steps[0].changes;
  BOOST_TEST(press.size() == input.controls.size());
  BOOST_TEST(is(press.at(input.contacts[0].friction), Mode::value, 0));
  BOOST_TEST(is(press.at(bolt), Mode::value, 500));

  const StepInput& forth = input.steps[1];
  BOOST_TEST((forth.increments == 3 && forth.duration == 2 && !forth.ramp));
  BOOST_TEST(forth.changes.size() == 7);
  BOOST_TEST(is(forth.changes.at(input.rigids[0].controls[0]), Mode::value, 300));
  BOOST_TEST(is(forth.changes.at(input.rigids[0].controls[2]), Mode::hold));
  BOOST_TEST(is(forth.changes.at(input.rigids[0].controls[5]), Mode::value, 0));
  BOOST_TEST(is(forth.changes.at(input.supports[0].controls[0]), Mode::free));
  BOOST_TEST(is(forth.changes.at(input.supports[0].controls[1]), Mode::motion, 0.5));
  BOOST_TEST(is(forth.changes.at(input.loads[0].controls[0]), Mode::value, 200));
  BOOST_TEST(is(forth.changes.at(bolt), Mode::hold));

  const auto& back = input.steps[2].changes;
  BOOST_TEST(is(back.at(input.loads[0].controls[0]), Mode::value, 50));
  BOOST_TEST(is(back.at(input.loads[1].controls[2]), Mode::value, 6));
  BOOST_TEST(is(back.at(input.contacts[0].gap), Mode::value, 0));
  BOOST_TEST(is(back.at(bolt), Mode::value, 600));
}

BOOST_AUTO_TEST_CASE(a_cycle_counts_the_runs_of_its_step) {
  const Case input = parse(joint);
  std::string order;
  for (const Pass& pass : input.passes)
    order += input.steps[pass.step].name + std::to_string(pass.cycle) + ' ';
  BOOST_TEST(order == "press1 forth1 back1 forth2 back2 forth3 forth4 back3 forth5 ");
}

BOOST_AUTO_TEST_CASE(plane_models_and_inline_tables) {
  const Case input = parse(R"(model = { kind = "plane_stress", thickness = 2 }
solver = { linear = "condensed", tolerance = 1e-8 }
output = { fields = "none", contact = "increment", cycles = [10, 1, "2 * 5"] }
group = [{ name = "base", where = "y < 1e-6", of = 1 }, { name = "all", kind = "body" }]
support = [{ name = "base", on = "base", normal = 0 }, { on = "a", x = 0 },
           { name = "support2", on = "b" }]
load = [{ spin.speed = "t" }, { gravity = [0, -9.81] }]
rigid = [{ shape = "cylinder", at = [1, 2], radius = 3, mz = 4 }]
probe = [{ at = [5, 6], in = "all" }]
step = [{ set.support2.y = 1 }])");
  BOOST_TEST((input.kind == ModelKind::plane_stress && input.thickness == 2));
  BOOST_TEST((input.linear == LinearChoice::condensed && input.tolerance == 1e-8));
  BOOST_TEST((input.output.fields == OutputWhen::none));
  BOOST_TEST((input.output.contact == OutputWhen::increment));
  BOOST_TEST(input.output.cycles == (std::vector<int>{1, 10}));
  BOOST_TEST(input.groups.at(0).where.value()({0, 1, 0}) == 0);
  BOOST_TEST(input.groups[0].of.groups == Names{"1"});
  BOOST_TEST((input.groups.at(1).kind == GroupInput::Kind::body && !input.groups[1].where));
  BOOST_TEST(input.supports.at(1).name == "support2_");
  BOOST_TEST(input.loads.at(0).axis[2] == 1);
  BOOST_TEST(is(input.controls[input.loads.at(1).controls[2]], Mode::value));
  BOOST_TEST((input.rigids.at(0).shape == RigidInput::Shape::cylinder));
  BOOST_TEST((input.rigids[0].direction[2] == 1 && input.rigids[0].radius == 3));
  BOOST_TEST(is(input.controls[input.rigids[0].controls[5]], Mode::value, 4));
  BOOST_TEST(norm(input.probes.at(0).at - Vec3(5, 6, 0)) == 0);
  BOOST_TEST(parse("model.kind = 'axisymmetric'\nload.spin.speed = 1").loads.at(0).axis[1] == 1);
}

BOOST_AUTO_TEST_CASE(overrides_reach_parameters_tables_and_steps) {
  const Case input = parse(
      joint, {"half=5", "seat.friction = half/10", "material1.young=7", "mesh.parameters.h=push",
              "mesh.order=2", "solver.linear=direct", "press.increments=4",
              "press.traction=[7, 8, 9]", "forth.set.grip.fx=.5", "step4.repeat.times=0"});
  BOOST_TEST(is(input.controls[input.rigids[0].controls[2]], Mode::value, -10));
  BOOST_TEST(is(input.controls[input.contacts[0].friction], Mode::value, 0.5));
  BOOST_TEST(input.materials[0].young == 7);
  BOOST_TEST((input.mesh.parameters.at("h") == 10 && input.mesh.order == 2));
  BOOST_TEST((input.linear == LinearChoice::direct));
  BOOST_TEST(input.steps[0].increments == 4);
  BOOST_TEST(is(input.controls[input.loads[1].controls[0]], Mode::value, 7));
  BOOST_TEST(is(input.steps[1].changes.at(input.rigids[0].controls[0]), Mode::value, 0.5));
  BOOST_TEST(input.passes.size() == 3);
}

BOOST_AUTO_TEST_CASE(bad_overrides_are_quoted) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"hafl=1", "Did you mean \"half\"?"},
      {"saet.friction=1", "Did you mean \"seat\"?"},
      {"seat.fiction=1", "Did you mean \"friction\"?"},
      {"seat.friction=-1", "at least 0"},
      {"half=nan", "finite"},
      {"half", "NAME=VALUE"},
      {"half=", "NAME=VALUE"},
      {"seat.=1", "a key must follow"},
      {"turn.spin.axis.x=1", "is not a table"},
      {"seat.name=3", "text in quotes"}};
  for (const auto& bad : cases)
    check_message(refusal_of([&] { parse(joint, {bad.first}); }), "--set " + bad.first + ": ",
                  bad.second);
}

BOOST_AUTO_TEST_CASE(faults_pores_and_initial_states) {
  const Case input = parse(R"(
    material = [{young = 1, poisson = 0, permeability = 2}, {young = 1, poisson = 0, on = 'cap'}]
    fluid.viscosity = 3
    contact = [{name = 'f', along = 'f', friction = {angle = 45, cohesion = 4}, pore_side = 'cap'},
               {along = 'g', friction.angle = '30 + x', pore_pressure = 5}]
    pore = [{name = 'well', on = 'f', inflow = 6}, {on = 'top', pressure = 0}]
    initial = [{stress = {yy = '-y', xz = 7}}]
    step = [{}, {kind = 'consolidation', set.well.pressure = 8, set.f.friction.cohesion = 0}])");
  BOOST_TEST((input.materials[0].porous && input.materials[0].biot == 1));
  BOOST_TEST((!input.materials[1].porous && input.materials[1].biot == 0));
  const ContactInput& fault = input.contacts[0];
  BOOST_TEST((fault.is_cut() && fault.pore_side == ContactInput::PoreSide::body));
  BOOST_TEST(std::abs(input.controls[fault.friction].value() - 1) < 1e-15);
  BOOST_TEST(input.controls[fault.cohesion].value() == 4);
  BOOST_TEST(std::abs(input.controls[input.contacts[1].friction].value({30, 0, 0}) - std::sqrt(3)) <
             1e-14);
  BOOST_TEST((input.pores[0].contact == 0 && input.pores[1].contact == -1));
  BOOST_TEST((input.controls[input.pores[0].control].mode == Control::Mode::value));
  const std::array<Field, 6> stress = input.initials[0].stress.value_or(std::array<Field, 6>{});
  BOOST_TEST((stress[0]() == 0 && stress[1]({0, 2, 0}) == -2 && stress[5]() == 7));
  BOOST_TEST((input.steps[0].ramp && !input.steps[1].ramp));
  BOOST_TEST(input.steps[1].changes.size() == 2);
  BOOST_TEST(is_prescribed(input.steps[1].changes.at(input.pores[0].control)));
}

BOOST_AUTO_TEST_CASE(all_ranks_share_the_roots_file, *boost::unit_test::label("parallel")) {
  const Scratch scratch;
  const auto read = [&](const std::filesystem::path& file) {
    return refusal_of([&] { read_case(Comm::world(), file); });
  };
  const std::string windows = "\xEF\xBB\xBF[mesh]\r\nfile = '/a.msh'\r\n";
  const auto file = scratch.write("a.toml", Comm::world().root() ? windows : "");
  BOOST_TEST(read_case(Comm::world(), file).mesh.file == "/a.msh");
  check_message(read(scratch.write("b.toml", windows + "scale = 0\r\n")), "", "b.toml:3: mesh: ");
  check_message(read(scratch.path()), "", "is a directory");
  check_message(read(scratch.path() / "none.toml"), "", "none.toml: cannot open");
  check_message(read(scratch.write("c.toml", "# nothing\n")), "", "is empty");
  check_message(read(scratch.write("d.toml", "")), "", "is empty");
  check_message(read(scratch.write("e.msh", "$MeshFormat\n")), "", "looks like a mesh");
  check_message(read(scratch.write("f.toml", "[model]\n")), "", "[mesh] is missing");
}

BOOST_AUTO_TEST_CASE(reference_page) {
  const auto file = source_dir() / "docs" / "case-file.md";
  const std::string fresh = with_key_tables(read_file(file));
  if (std::getenv("STICKSLIP_UPDATE_DOCS") != nullptr) std::ofstream(file) << fresh;
  BOOST_TEST((read_file(file) == fresh), file << " is stale. Its last section says what to run.");

  const std::string fence = "```toml\n";
  const std::size_t start = fresh.find(fence) + fence.size();
  const Case example = parse_case(fresh.substr(start, fresh.find("```", start) - start), file);
  BOOST_TEST(example.steps.size() == 2);
}
