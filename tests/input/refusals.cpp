#include "cases.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

struct Refusal {
  const char* text;
  const char* message;
};

/// Each text follows `before`, and has its fault on its last line.
void check(const std::string& before, const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    const std::string text = before + '\n' + refusal.text;
    const auto line = 1 + std::count(text.begin(), text.end(), '\n');
    check_message(refusal_of([&] { parse(text); }), "dir/c.toml:" + std::to_string(line) + ": ",
                  refusal.message);
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(bad_structure) {
  check("", {{"model.kind = 3d", "not valid TOML"},
             {"[support]\n[support]", "double brackets"},
             {"model.kind = 1979-05-27", "no key takes a date"},
             {"[[materials]]", "Did you mean \"material\"?"},
             {"[[model]]", "must be one table"},
             {"load = 3", "Write [[load]]"},
             {"[model]\nyoung = 1", "It belongs in [[material]]"},
             {"[model]\ncolour = 1", "The keys here are kind, thickness"},
             {"[[material]]\nyuong = 1", "Did you mean \"young\"?"},
             {"material = { young = 1 }", "\"poisson\" is missing"},
             {"model.kind = 'plain_strain'", "Did you mean \"plane_strain\"?"},
             {"model.thickness = 2", "applies only to plane"},
             {"output.cycles = [0]", "from 1 to"},
             {"solver.tolerance = 0", "greater than 0"},
             {"group.where = 'x < 0'", "\"name\" is missing"},
             {"group = { name = 'a', where = 't > 0' }", "cannot depend on t"},
             {"[[step]]\nname = 'a/b'", "file names"},
             {"[[contact]]\nname = 'a,b'", "CSV headers"},
             {"[[step]]\nname = \"a\\n\"", "control characters"},
             {"[[load]]\nname = 'a'\n[[rigid]]\nname = 'a'", "load at line 2 has this name"},
             {"[[step]]\nname = 'a'\n[[step]]\nname = 'a'", "has this name too"}});
  check_message(refusal_of([] {
                  parse("", {"mesh.file=a.msh", "mesh.parameters.h=1"});
                }),
                "--set", "only a .geo file");
}

BOOST_AUTO_TEST_CASE(bad_parameters) {
  check("[parameters]", {{"a = 'a + 1'", "a -> a"},
                         {"t = 1", "reserved"},
                         {"a-b = 1", "only letters"},
                         {"a = inf", "finite"},
                         {"a = [1]", "not a list"},
                         {"a = 'x'", "cannot depend on x"},
                         {"width = 1\na = 'widht'", "Did you mean \"width\"?"}});
  check("", {{"parameters = { a = 'b', b = 'c', c = 'a' }", "a -> b -> c -> a"}});
}

BOOST_AUTO_TEST_CASE(bad_materials) {
  check("[[material]]", {{"poisson = 0\nyoung = 0", "\"young\" must be greater than 0, not 0."},
                         {"poisson = 0\nyoung = nan", "finite"},
                         {"poisson = 0\nyoung = true", "a number or an expression"},
                         {"poisson = 0\nyoung = 'x'", "cannot depend on x"},
                         {"young = 1\npoisson = 0.5", "less than 0.5"},
                         {"young = 1\npoisson = '-2/2'", "greater than -1"}});
  check("[[material]]\nyoung = 1\npoisson = 0",
        {{"density = -1", "at least 0"}, {"on = []", "empty list"}, {"on = 1.5", "of a group"}});
}

BOOST_AUTO_TEST_CASE(bad_supports_loads_and_rigids) {
  check("", {{"support.on = 'a'", "holds nothing"},
             {"load.on = 'a'", "give one of"},
             {"load.pressure = 1", "\"on\" is missing"},
             {"load = { on = 'a', pressure = 1, force = [1, 0, 0] }", "another [[load]]"},
             {"material = { young = 1, poisson = 0 }\nload.gravity = [0, 0, 1]", "\"density\""},
             {"load.gravity = [0, 1]", "list of 3"},
             {"load.spin.speed = 1", "\"spin.axis\" is missing"},
             {"load.spin = { speed = 'x', axis = [0, 0, 1] }", "cannot depend on x"},
             {"bolt = { on = 'a', axis = [0, 0, 0], force = 1 }", "cannot be zero"},
             {"bolt = { on = 'a', axis = [0, 0, 1] }", "no step sets it"},
             {"rigid.name = 'a'", "or a \"shape\""},
             {"rigid = { shape = 'sphere', radius = 1 }", "\"at\" is missing"},
             {"group.name = 'a'\nrigid = { name = 'a', shape = 'plane' }", "could mean either"}});
  check("[[rigid]]\non = 'a'", {{"x = 0\nfx = 1", "not both"},
                                {"x = 'y'", "cannot depend on x, y or z"},
                                {"fx = 'hold'", "is for the motions"},
                                {"radius = 1", "describes a shape"},
                                {"flexible = 1", "true or false"}});
  check("[[rigid]]\nshape = 'sphere'\nat = [0, 0, 0]",
        {{"on = 'a'", "not both"},
         {"radius = 0", "greater than 0"},
         {"flexible = true", "not to a shape"},
         {"normal = [0, 0, 1]", "only to a plane"},
         {"radius = 1\naxis = [0, 0, 1]", "only to a cylinder"}});
}

BOOST_AUTO_TEST_CASE(what_two_dimensions_lack) {
  check("model.kind = 'plane_strain'",
        {{"support = { on = 'a', z = 0 }", "in a 2D model"},
         {"rigid = { on = 'a', rx = 0 }", "in a 2D model"},
         {"rigid = { on = 'a', fz = 0 }", "in a 2D model"},
         {"probe.at = [0, 0, 0]", "list of 2"},
         {"load.spin = { speed = 1, axis = [0, 0, 1] }", "Leave it out"}});
  check("model.kind = 'axisymmetric'",
        {{"rigid = { on = 'a', x = 0 }", "only y or fy"},
         {"rigid = { on = 'a', mz = 0 }", "only y or fy"},
         {"rigid = { shape = 'plane', at = [0, 0], normal = [1, 1] }", "along y or x"},
         {"rigid = { shape = 'sphere', at = [1, 0], radius = 1 }", "on the axis"},
         {"rigid = { shape = 'cylinder', at = [0, 0], radius = 1 }", "use a \"plane\""},
         {"load.gravity = [1, 0]", "along y"},
         {"load.spin = { speed = 1, axis = [1, 0] }", "along y"},
         {"load.spin = { speed = 1, at = [1, 0] }", "on the axis"}});
}

BOOST_AUTO_TEST_CASE(bad_contacts) {
  check(
      "rigid = [{ name = 'p', shape = 'sphere', at = [0, 0, 0], radius = 1 },\n"
      "{ name = 'q', shape = 'sphere', at = [0, 0, 0], radius = 1 }]\n[[contact]]",
      {{"between = 'a'", "two sides"},
       {"between = ['p', 'q']", "two rigid shapes"},
       {"between = ['a', ['b', 'a']]", "make them the same"},
       {"between = ['a', ['b', 'p']]", "of its own"},
       {"between = ['a', 'p']\npoints_on = 'p'", "cannot be a rigid shape"},
       {"between = ['a', 'b']\npoints_on = 'c'", "one of the two sides"},
       {"between = ['a', 'b']\nfriction = -0.1", "at least 0"},
       {"between = ['a', 'b']\nfriction = nan", "finite"},
       {"between = 'all'\ntied = true", "needs two named sides"},
       {"between = ['a', 'b']\ngap = 0\nadjust = 1", "Remove one of them"},
       {"between = ['a', 'b']\ntied = true\nseparation = false", "no effect on a tie"},
       {"between = ['a', 'b']\ntied = true\nactive = false", "does not apply to a tie"},
       {"between = ['a', 'b']\ntied = true\nfriction = 0.1", "tied contact"}});
}

BOOST_AUTO_TEST_CASE(bad_steps) {
  check(
      "contact = { name = 'seat', between = ['a', 'b'] }\nrigid = { name = 'grip', on = 'c' }\n"
      "load = { name = 'push', on = 'c', pressure = 1 }\n[[step]]\nname = 'first'\n[[step]]",
      {{"increments = 0", "from 1 to"},
       {"increments = 2.5", "whole number"},
       {"duration = 0", "greater than 0"},
       {"set = 1", "must be one table"},
       {"set.grip = 1", "names no key"},
       {"set.girp.x = 1", "Did you mean \"grip\"?"},
       {"set.grip.fxx = 1", "unknown key \"set.grip.fxx\""},
       {"set.grip.on = 'd'", "cannot change in a step"},
       {"set.grip = { x = 1, fx = 1 }", "not both"},
       {"set.push.force = [1, 0, 0]", "a load that has \"pressure\""},
       {"set.seat.gap = 0", "gives a gap"},
       {"set.seat.friction = -1", "step \"step2\": \"set.seat.friction\" must be at least 0"},
       {"set.seat.compliance = 1", "cannot change in a step"},
       {"repeat = { steps = ['frist'], times = 1 }", "Did you mean \"first\"?"},
       {"repeat = { steps = ['step2'], times = 1 }", "not an earlier step"},
       {"repeat = { steps = ['first'] }", "\"repeat.times\" is missing"},
       {"repeat = { steps = ['first'], times = 1e12 }", "from 0 to"},
       {"repeat = { steps = ['first', 'first'], times = 1e7 }", "runs of steps"},
       {"repeat = { steps = ['first'], times = 1 }\nramp = true", "beside \"repeat\""}});
}

BOOST_AUTO_TEST_CASE(bad_faults) {
  check("[[contact]]", {{"along = []", "empty list"},
                        {"along = 'f'\nbetween = ['a', 'b']", "both given"},
                        {"along = 'f'\npoints_on = 'f'", "does not apply to a cut"}});
  check("", {{"contact.friction = 1", "or an inner surface"}});
  check("[[contact]]\nalong = 'f'", {{"friction = {}", "empty table"},
                                     {"friction = { angle = 90 }", "less than 90"},
                                     {"friction = { angle = 30, static = 0.5 }", "both given"},
                                     {"friction = { cohesion = -1 }", "at least 0"},
                                     {"friction = { angel = 30 }", "Did you mean \"angle\"?"},
                                     {"sealed = true", "between porous bodies"},
                                     {"pore_pressure = 1\ntransmissivity = 1", "has no effect"}});
}

BOOST_AUTO_TEST_CASE(bad_pores_and_initial_states) {
  check("", {{"material = { young = 1, poisson = 0, permeability = -1e-15 }",
              "\"permeability\" must be at least 0"},
             {"material = { young = 1, poisson = 0, biot = 1.1 }", "from 0 to 1"},
             {"material = { young = 1, poisson = 0, storage = 1 }", "applies to a porous material"},
             {"material = { young = 1, poisson = 0, permeability = 1 }", "\"viscosity\""},
             {"fluid.viscosity = 1\nload.gravity = [0, 0, -1]\n"
              "material = { young = 1, poisson = 0, density = 1, permeability = 1 }",
              "under gravity"},
             {"fluid.viscosity = 0", "greater than 0"},
             {"step.kind = 'consolidation'", "no material is porous"},
             {"pore = { on = 'a', pressure = 1 }", "no material is porous"},
             {"initial.on = 'a'", "give \"stress\", "},
             {"initial.stress = -1", "must be one table"},
             {"initial.stress.yx = 1", "unknown key \"stress.yx\""},
             {"model.kind = 'plane_strain'\ninitial.stress.xz = 1", "in a 2D model"},
             {"model.kind = 'plane_stress'\ninitial.stress.zz = 1", "zero in plane stress"}});
  check(
      "material = { young = 1, poisson = 0, biot = 1 }\n"
      "contact = [{ name = 'f', along = 'f' }, { name = 'g', along = 'g', pore_pressure = 1 }]",
      {{"pore.on = 'a'", "give \"pressure\" or \"inflow\""},
       {"pore = { on = 'a', pressure = 1, inflow = 1 }", "both given"},
       {"pore = { on = 'a', inflow = 'x' }", "cannot depend on x"},
       {"pore = { on = 'a', pressure = 'hold' }", "only in a step"},
       {"pore = { on = ['a', 'f'], pressure = 1 }", "of its own"},
       {"pore = { on = 'g', pressure = 1 }", "prescribes its own"},
       {"step.set.f.pore_pressure = 1", "one to start from"}});
}

BOOST_AUTO_TEST_CASE(bad_plies_bonds_and_fixings) {
  check("[[material]]\nyoung = [10, 1, 1]\nshear = [1, 1, 1]",
        {{"poisson = 0.3", "three numbers"},
         {"poisson = [4, 0, 0]", "would give out energy"},
         {"poisson = [0, 0, 0]\naxes = [1, 0, 0]", "two directions"},
         {"poisson = [0, 0, 0]\naxes = [[1, 0, 0], [1, 1, 0]]", "not at 45 degrees"}});
  check("[[material]]\nyoung = 1\npoisson = 0",
        {{"shear = [1, 1, 1]", "applies to an orthotropic"}});
  check(
      "[[contact]]\nalong = 'f'\n[contact.bond]\nnormal_strength = 10\nshear_strength = "
      "10\nnormal_toughness = 1",
      {{"shear_toughness = 0", "greater than 0"},
       {"shear_toughness = 1\nstiffness = 50", "greater than 50"}});
  check(
      "",
      {{"contact = {along = 'f', bond.normal_strength = 1}", "is missing"},
       {"rigid = [{name = 'a', on = 'a', fixed_to = 'b'}]", "no [[rigid]]"},
       {"rigid = [{name = 'a', on = 'a', fixed_to = 'b'}, {name = 'b', on = 'b', fixed_to = 'a'}]",
        "leads back"},
       {"rigid = [{name = 'a', on = 'a', fixed_to = 'b', x = 1}, {name = 'b', on = 'b'}]",
        "has no effect"}});
}

BOOST_AUTO_TEST_CASE(bad_friction_laws) {
  check("[[contact]]\nbetween = ['a', 'b']",
        {{"friction = { static = 0.3, kinetic = -0.1 }", "at least 0"},
         {"friction = { static = 0.3, edges = 2 }", "3"},
         {"friction = { static = 0.3, fast = 0.1 }", "slip_rate"},
         {"friction = { along = 0.3, across = 0 }", "direction"},
         {"compliance = { stiffness = 0 }", "greater than 0"}});
}

BOOST_AUTO_TEST_CASE(bad_dynamics) {
  check("step = [{ kind = 'dynamic' }]",
        {{"material = [{ young = 1, poisson = 0 }]", "\"density\""},
         {"material = [{ young = 1, poisson = 0, density = 0 }]", "\"density\""}});
  check("", {{"initial = [{ velocity = [1, 0, 0] }]", "kind = \"dynamic\""},
             {"step = [{ damping.mass = 1 }]", "dynamic"}});
}

BOOST_AUTO_TEST_CASE(a_material_law_refuses_what_it_cannot_take) {
  check("model.kinematics = 'small'",
        {{"material = { young = 1, poisson = 0, law = 'neo_hookean' }", "needs finite"}});
  check("[[material]]\nlaw = 'neo_hookean'\npoisson = 0",
        {{"young = [1, 1, 1]", "isotropic"},
         {"young = 1\nshear = [1, 1, 1]", "belongs to law = \"elastic\""}});
}
