// The impulse of an impact obeys the law of friction, on the coarsest mesh.

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

constexpr double mass = 2 * 4 * depth;

/// A block, one cell thick, hits the floor at a speed of 1. A time step takes it 1e-4 further.
/// Checks that the rows' forces sum to its change of momentum, and that it never gains energy.
Record hit(Specimen model, double gap, const std::string& friction, const Vec3& velocity,
           const std::string& more = "") {
  model.add_box("block", {4, 1, 1}, {0, gap}, {4, 1 + gap});
  model.parameters["young"] = 2e6;
  model.parameters["poisson"] = model.is_3d() ? 0 : 0.3;  // so that nothing slips sideways
  Record record = model.solve(fmt::format(R"(
    rigid = [{{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}}]
    contact = [{{name = 'hit', between = ['block_ymin', 'floor'], friction = {}}}]
    initial = [{{velocity = [{}, -1`, {}`]}}]
    step = [{{kind = 'dynamic', duration = 0.004, increments = 40}}]
    {})",
                                          friction, velocity[0], velocity[2], more));
  Vec3 momentum = mass * Vec3{velocity[0], -1, model.is_3d() ? velocity[2] : 0};
  double energy = record["energy.initial"];
  for (const HistoryRow& row : record.rows) {
    momentum += 1e-4 * Vec3{row["hit.fx"], row["hit.fy"], row["hit.fz"]};
    const Vec3 reported{row["momentum.x"], row["momentum.y"], row["momentum.z"]};
    BOOST_CHECK(is_near(norm(momentum - reported), 0, 1e-6 * mass));
    const double left = row["energy.kinetic"] + row["energy.elastic"];
    BOOST_CHECK_LE(left, energy * (1 + 1e-10));
    energy = left;
  }
  return record;
}

double normal_impulse(const Record& record) {
  return record["momentum.y"] + mass;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(impacts)

BOOST_AUTO_TEST_CASE(a_sliding_impact_loses_mu_times_its_normal_impulse, *label("parallel")) {
  // It touches early in a time step, late in it, and at its very end.
  for (const double gap : {1e-6, 9e-5, 1e-4}) {
    for_each(first_order, [gap](Specimen& model) {
      const Record record = hit(model, gap, "0.2", {5, 0, 0});
      BOOST_CHECK_GT(normal_impulse(record), mass);
      const double lost = 5 * mass - record["momentum.x"];
      BOOST_CHECK(is_close(lost, 0.2 * normal_impulse(record), 1e-7));
      BOOST_CHECK(is_close(record["energy.friction"], lost * (5 - lost / mass / 2), 0.06));
      for (const HistoryRow& row : record.rows)
        BOOST_CHECK(is_near(-row["hit.fx"], 0.2 * row["hit.fy"], 1e-7 * row["hit.fy"]));
    });
  }
}

BOOST_AUTO_TEST_CASE(its_friction_opposes_an_oblique_slip, *label("parallel")) {
  const Record record =
      hit({"3d", Shape::hex8}, 1e-6, "0.2", {30, 0, 40}, "model.kinematics = 'finite'");
  const double most = 0.2 * normal_impulse(record);
  BOOST_CHECK(is_close(30 * mass - record["momentum.x"], 0.6 * most, 0.005));
  BOOST_CHECK(is_close(40 * mass - record["momentum.z"], 0.8 * most, 0.005));
}

BOOST_AUTO_TEST_CASE(it_follows_the_friction_laws) {
  const Specimen plane("plane_strain", Shape::quad4);
  for (const char* law : {"{static = 0.5, kinetic = 0.1}", "{along = 0.1, across = 0.4}",
                          "{static = 0.4, fast = 0.1, slip_rate = 0.1}"}) {
    const Record record = hit(plane, 1e-6, law, {5, 0, 0});
    BOOST_CHECK(is_close(5 * mass - record["momentum.x"], 0.1 * normal_impulse(record), 1e-6));
  }
  const Record record = hit(plane, 1e-6, "{static = 0.1, cohesion = 50}", {5, 0, 0});
  double bound = 0.1 * normal_impulse(record);
  for (const HistoryRow& row : record.rows) bound += 1e-4 * 50 * row["hit.area"];
  BOOST_CHECK(is_close(5 * mass - record["momentum.x"], bound, 0.01));
}

BOOST_AUTO_TEST_CASE(a_slow_slide_is_stopped_and_not_turned_round, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("block", {2, 1, 1}, {0, 1e-6}, {4, 1});
    for (const double speed : {0.1, 0.5}) {
      model.parameters["speed"] = speed;
      const Record record = model.solve(R"(
        rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
                 {on = 'block', fx = 0, fy = 0}]
        contact = [{between = ['block_ymin', 'floor'], friction = 0.2}]
        initial = [{on = 'block', velocity = ['speed', -1`, 0`]}]
        step = [{kind = 'dynamic', duration = 0.001, increments = 4}])");
      BOOST_CHECK(is_near(record["momentum.x"] / mass, std::max(0.0, speed - 0.2), 1e-5));
    }
  });
}

// The punch takes a thousand periods of the beam. It touches early or late in a usual time step.
BOOST_AUTO_TEST_CASE(a_slow_punch_bends_a_beam_as_in_statics, *label("parallel")) {
  for (const double gap : {0.0020, 0.002098}) {
    Specimen model{"plane_stress", Shape::quad4};
    model.add_box("beam", {20, 1, 1}, {0, -1}, {40, 0});
    const Record record = model.solve(fmt::format(R"(
      material = {{young = 2e5, poisson = 0, density = 4e-9}}
      support = [{{on = 'beam_xmin', x = 0, y = 0}}]
      rigid = [{{name = 'punch', shape = 'plane', at = [40, {}], normal = [-0.05, -1], y = '-0.02 * t'}}]
      contact = [{{name = 'tip', between = ['beam_ymax', 'punch']}}]
      step = [{{kind = 'dynamic', duration = 1}}])",
                                                  gap));
    const double stiffness = model.area(0, 1) * 2e5 / (4 * 40 * 40 * 40);
    BOOST_CHECK(is_close(-record["tip.fy"], stiffness * (0.02 - gap), 0.01));
    BOOST_CHECK_LT(count(record.rows), 400);
  }
}

BOOST_AUTO_TEST_CASE(high_friction_gives_no_energy) {
  for_each(first_order, [](Specimen& model) {
    for (const char* friction : {"0.7", "2"}) hit(model, 3e-5, friction, {2, 0, 1});
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
