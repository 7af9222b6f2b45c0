// Materials with state that the program itself knows nothing of.

#include <algorithm>

#include "relay.h"
#include "support/materials_with_state.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

constexpr double young = 1000;
constexpr double yield = 1;
constexpr double hardening = 250;

const Specimens bars{
    {"plane_stress", Shape::quad4}, {"axisymmetric", Shape::tri6}, {"3d", Shape::hex8}};

const std::string rollers = R"(
  support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}`, {on = 'pad_zmin', z = 0}`,
             {name = 'top', on = 'pad_ymax'}]
  probe = [{name = 'p', at = [0.9, 0.6`, 1`]}]
)";

void in_both_kinematics(const Specimens& specimens,
                        const std::function<void(Specimen&, const std::string&)>& test) {
  for (const std::string kinematics : {"small", "finite"}) {
    BOOST_TEST_INFO_SCOPE(kinematics);
    for_each(specimens, [&](Specimen& model) {
      model.parameters["young"] = young;
      model.parameters["poisson"] = 0.3;
      model.add_box("pad", {3, 2, 1}, {0, 0}, {1, 1});
      test(model, "model.kinematics = '" + kinematics + "'\n");
    });
  }
}

/// The largest difference from the expected value, on this rank.
double state_error(const Stage& stage, const std::string& name, int component, double expected) {
  const auto field = std::find_if(stage.bulk.state.begin(), stage.bulk.state.end(),
                                  [&](const StateField& other) { return other.name == name; });
  BOOST_REQUIRE(field != stage.bulk.state.end());
  double error = 0;
  for (const double value : field->components.at(component))
    error = std::max(error, std::abs(value - expected));
  return error;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(material_state)

// A stress of 1.5 leaves a plastic strain of 0.002. Finite kinematics changes that by 3/2 of the
// strain.
BOOST_AUTO_TEST_CASE(a_bar_keeps_its_plastic_strain, *label("parallel")) {
  in_both_kinematics(bars, [](Specimen& model, const std::string& kinematics) {
    model.law = linear_hardening({young, 0.3}, yield, hardening);
    const Record record = model.run(kinematics + rollers + R"(
      step = [{increments = 7, set.top.y = 0.0035}, {increments = 2, set.top.y = 0.002}])");
    BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::converged, record.outcome.message);
    const double error = kinematics.find("small") != std::string::npos ? 1e-8 : 0.01;
    BOOST_CHECK(is_close(record.stages[0]["top.fy"], 1.5 * model.area(0, 1), error));
    BOOST_CHECK(is_close(record.stages[0]["p.syy"], 1.5, error));
    BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, error));
    BOOST_CHECK(is_near(state_error(record.last(), "plastic_strain", 0, -0.001), 0, 1e-3 * error));
    BOOST_CHECK(is_near(state_error(record.last(), "equivalent_plastic_strain", 0, 0.002), 0,
                        1e-3 * error));
    BOOST_CHECK(is_close(record["energy.plastic"], 0.002 * yield * model.area(0, 1), error));
    BOOST_CHECK(is_close(record["energy.plastic"] + record["energy.elastic"],
                         record["energy.external"], error));
  });
}

// Each increment that is refused would have let the stress relax further.
BOOST_AUTO_TEST_CASE(a_refused_increment_leaves_no_trace) {
  in_both_kinematics(bars, [](Specimen& model, const std::string& kinematics) {
    model.law = maxwell({young, 0.3}, 2);
    int calls = 0;
    model.accept = [&](double /*time*/) { return ++calls != 3 && calls != 14; };
    const Record record = model.solve(kinematics + rollers + R"(
      step = [{increments = 8, set.top.y = 1e-5}, {increments = 8}])");
    BOOST_CHECK_GT(record.outcome.cutbacks, 0);
    const double stress = 2e-5 * young * (1 - std::exp(-0.5)) * std::exp(-0.5);
    BOOST_CHECK(is_close(record["p.syy"], stress, 1e-3));
    BOOST_CHECK(
        is_near(state_error(record.last(), "creep_strain", 1, 1e-5 - stress / young), 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(automatic_increments_follow_a_relaxation) {
  in_both_kinematics({bars[0]}, [](Specimen& model, const std::string& kinematics) {
    model.law = maxwell({young, 0.3}, 0.2);
    const Record record = model.solve(kinematics + rollers + "step = [{set.top.y = 1e-5}, {}]");
    const double peak = 0.2e-5 * young * (1 - std::exp(-5));
    for (const HistoryRow& row : record.rows) {
      if (row.time > 1)
        BOOST_CHECK(is_near(row["p.syy"], peak * std::exp(5 - 5 * row.time), 0.02 * peak));
    }
    BOOST_CHECK(is_close(record.stages[0]["p.syy"], peak, 0.01));
  });
}

BOOST_AUTO_TEST_CASE(the_state_survives_stops_on_other_ranks, *label("parallel")) {
  const Specimens specimens{{"plane_strain", Shape::tri6}, {"3d", Shape::hex8}};
  in_both_kinematics(specimens, [](Specimen& model, const std::string& kinematics) {
    model.law = maxwell({young, 0.3}, 0.5);
    const std::string text = kinematics + R"(
      support = [{name = 'top', on = 'pad_ymax', x = 0, y = -0.01`, z = 0`}]
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['pad_ymin', 'floor'], friction = 0.3}]
      probe = [{name = 'p', at = [0.9, 0.2`, 1`]}]
      step = [{increments = 3},
              {kind = 'dynamic', duration = 0.1, increments = 3, ramp = true, set.top.x = 0.01}])";
    const Record record = check_relay(model, {text});
    BOOST_CHECK_GT(record["energy.plastic"], record["energy.elastic"]);
    model.solve(text);
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
