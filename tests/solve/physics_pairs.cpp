// Every pair of physics, in both kinematics and on each linear path that serves it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "specimen.h"

namespace stickslip::testing {
namespace {

constexpr double load = 20;

/// What one kind of physics adds to a frame, in whose open side a block is clamped.
struct Physics {
  std::string name;
  std::string joint{};  ///< the keys of one of the two contacts
  std::string tables{};
  std::string stand{};  ///< further keys of the rigid that carries all
  std::string base{};   ///< of the lowest block's material
  std::string step{};   ///< the kind of the loading step
};

const std::vector<Physics> all_physics{
    {"slip", "friction = {static = 0.12, kinetic = 0.06, weakening_slip = 4e-3}"},
    {"layer", "friction = 0.6, compliance = {stiffness = 2e5}, pore_pressure = 2"},
    {"tie", "tied = true"},
    {"bond",
     "friction = 0.3, bond = {normal_strength = 5, shear_strength = 1, normal_toughness = 4e-3, "
     "shear_toughness = 4e-3}"},
    {"bolt", "",
     "group = [{name = 'half', kind = 'body', of = 'stud', where = 'y < 1.01'},\n"
     "{name = 'cut', of = 'half', where = 'abs(y - 1) < 0.01'}]\n"
     "bolt = [{on = 'cut', axis = [0, 1`, 0`], force = 2}]\n"},
    {"flexible grip", "", "", ", flexible = true"},
    {"initial stress", "",
     "initial = [{on = ['base', 'middle'], stress.xx = -8, stress.yy = -5}]\n"},
    {"pore fluid", "",
     "fluid.viscosity = 1\npore = [{on = 'base_xmin', pressure = 4}, {on = 'base_xmax', pressure = "
     "0}]\n",
     "", ", biot = 0.8, permeability = 4e-5, storage = 4e-7", "consolidation"},
    {"inertia", "", "", "", "", "dynamic"},
};

Specimen stack_of(std::mt19937& dice) {
  Specimen model =
      dice() % 6 == 0 ? Specimen("3d", Shape::hex8) : Specimen("plane_strain", Shape::quad4);
  model.add_box("top", {3, 1, 1}, {0, 2}, {3, 3});
  model.add_box("stud", {1, 2, 1}, {2, 0}, {3, 2});
  model.add_box("foot", {3, 1, 1}, {0, -1}, {3, 0});
  model.add_prism("base", {2, 1, 1}, [](const Vec3& at) {
    return Vec3{at[0] * (2 - at[1] / 2), at[1], 0};
  });
  model.weld();
  model.add_box("middle", {std::uniform_int_distribution(3, 4)(dice), 1, 1}, {0, 1}, {1.5, 2});
  model.parameters["young"] = 2.5e4 * load;
  model.parameters["poisson"] = std::uniform_real_distribution(0.1, 0.35)(dice);
  model.parameters["push"] = std::uniform_real_distribution(0.3, 0.6)(dice) * load;
  return model;
}

/// All its loads are pressures, which turn with the stand.
std::string text_of(const Physics& a, const Physics& b, const std::string& kinematics, bool turns) {
  const auto joint = [](const Physics& physics) {
    return physics.joint.empty() ? "friction = 0.6" : physics.joint;
  };
  const std::string& kind = b.step.empty() ? a.step : b.step;
  return fmt::format(R"(model.kinematics = '{}'
    material = [{{on = 'base', young = 'young', poisson = 'poisson', density = 2{}}},
                {{on = ['middle', 'top', 'stud', 'foot'], young = 'young', poisson = 'poisson', density = 2}}]
    rigid = [{{name = 'stand', on = 'foot_ymin', at = [0, 0`, 0`]{}}}]
    contact = [{{name = 'lower', between = ['middle_ymin', 'base_ymax'], {}}},
               {{name = 'upper', between = ['middle_ymax', 'top'], {}}}]
    load = [{{on = 'top_ymax', pressure = {}}}, {{name = 'side', on = 'top_xmin', pressure = 0}}]
    probe = [{{name = 'p', at = [0.7, 1.5`, 1`]}}]
    step = [{{increments = 1}}, {{increments = 2, duration = 0.01, set.side.pressure = 'push'{}}},
            {{increments = 1}}{}]
    {}{})",
                     kinematics, a.base + b.base, a.stand + b.stand, joint(a), joint(b), load,
                     kind.empty() ? "" : ", kind = '" + kind + "'",
                     turns ? ", {increments = 5, set.stand.rz = 'pi / 2'}" : "", a.tables,
                     b.tables);
}

void check_agreement(const Record& record, const Record& reference) {
  const double force = load * 1.5 * depth;
  const double travel = std::hypot(reference["p.ux"], reference["p.uy"]);
  const std::vector<std::pair<std::string, double>> scales{
      {"p.ux", travel},    {"p.uy", travel},    {"p.sxx", load},     {"p.syy", load},
      {"p.sxy", load},     {"lower.fx", force}, {"lower.fy", force}, {"upper.fx", force},
      {"upper.fy", force}, {"stand.mz", force}};
  for (int stage = 0; stage < count(reference.stages); ++stage) {
    for (const auto& [column, scale] : scales) {
      BOOST_TEST_INFO(column << " in step " << stage + 1);
      BOOST_CHECK(
          is_near(record.stages[stage][column], reference.stages[stage][column], 0.01 * scale));
    }
  }
}

void check_quarter_turn(const Stage& before, const Stage& after) {
  const double tolerance = 1e-4 * load;
  BOOST_CHECK(is_near(after["p.sxx"], before["p.syy"], tolerance));
  BOOST_CHECK(is_near(after["p.syy"], before["p.sxx"], tolerance));
  BOOST_CHECK(is_near(after["p.sxy"], -before["p.sxy"], tolerance));
  double change = 0;
  for (int contact = 0; contact < 2; ++contact) {
    for (int p = 0; p < count(before.points(contact)); ++p) {
      const PointResult& was = before.points(contact)[p];
      const PointResult& is = after.points(contact)[p];
      change = std::max({change, std::abs(is.pressure - was.pressure),
                         norm(is.shear - Vec3{-was.shear[1], was.shear[0], was.shear[2]})});
    }
  }
  BOOST_CHECK(is_near(change, 0, tolerance));
}

void check_pair(const Physics& a, const Physics& b, std::mt19937& dice) {
  Specimen model = stack_of(dice);
  BOOST_TEST_INFO_SCOPE(a.name << " with " << b.name << ", " << model.kind);
  const Record reference = model.on_path("direct").solve(text_of(a, b, "small", false));
  const bool has_flow = !(a.base + b.base).empty();
  for (const std::string path : {"condensed", "multigrid"}) {
    BOOST_TEST_INFO_SCOPE("small, " << path);
    if (path == "condensed" && has_flow) continue;
    check_agreement(model.on_path(path).solve(text_of(a, b, "small", false)), reference);
  }
  // On so small a model, the messages of many multigrid cycles would take minutes.
  const bool turns_directly = dice() % 2 == 0 || Comm::world().size() > 1;
  for (const std::string path : {"direct", "multigrid"}) {
    BOOST_TEST_INFO_SCOPE("finite, " << path);
    const bool turns = turns_directly == (path == "direct");
    const Record record = model.on_path(path).solve(text_of(a, b, "finite", turns));
    BOOST_TEST(record.outcome.linear_solver == path);
    check_agreement(record, reference);
    if (turns) check_quarter_turn(record.stages[2], record.stages[3]);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(physics_pairs)

BOOST_AUTO_TEST_CASE(agree_at_small_strain_and_turn_rigidly, *boost::unit_test::label("parallel")) {
  std::mt19937 dice(1);
  // Three ranks may share two cores, and take six times as long. A third of the pairs has every
  // physics too.
  const int stride = Comm::world().size() > 2 ? 3 : 1;
  for (int second = 0; second < count(all_physics); ++second) {
    for (int first = second % stride; first < second; first += stride)
      check_pair(all_physics[first], all_physics[second], dice);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
