#include "stickslip/nonlinear/newton.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "solve/specimen.h"
#include "stickslip/stepping/committed_state.h"

namespace stickslip::testing {
namespace {

/// The first step of a case as one increment. It stands between Newton's method and the System, to
/// see each iterate.
class Experiment : public StepSolver {
 public:
  Experiment(const Specimen& model, const std::string& text)
      : setup(Comm::world(), model.input(text), [&](const Case& input, Timings& timings) {
          return build_model(Comm::world(), input, model.mesh, timings);
        }) {
    committed.begin_pass(0);
    loads_ = builder.build_for_try(committed.system(), committed.state(), {setup.input, 0}, 1);
  }

  Increment increment() const { return committed.increment_to(*loads_); }

  Attempt plain_newton() {
    Increment equations = increment();
    set_loads(committed.state(), *loads_);
    return newton(equations, *this, committed.state().iterate, 40);
  }
  Attempt with_relaxation(bool gives_up = false) {
    Increment equations = increment();
    return solve_increment(equations, *this, committed.state().iterate, {false, false, gives_up});
  }

  /// The sum of the tractions on the contact, in the first point's frame.
  Vec3 force(const Attempt& attempt) const {
    Vec3 sum;
    for (int p = 0; p < setup.contact_points(); ++p)
      sum += setup.point(p).area * attempt.iterate.tractions[p];
    setup.comm.sum_each(sum[0], sum[1], sum[2]);
    return sum;
  }

  Setup setup;
  LoadBuilder builder{setup};
  CommittedState committed{setup, builder, nullptr};
  Vector violations;  ///< of the laws, after each step
  Vector imbalances;  ///< of a nonlinear bulk, after each step
  int refusals = 0;   ///< so many systems from now on count as singular

 private:
  void set_loads(const State& from, const LoadState& to) override {
    committed.system().set_loads(from, to);
  }
  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    if (refusals-- > 0 || !committed.system().solve(linearisation, iterate)) return false;
    violations.push_back(increment().evaluate(iterate).residual);
    return true;
  }
  bool has_flowed() const override { return false; }
  Progression relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                          bool has_settled) override {
    const Progression progression = committed.system().relinearise(iterate, tractions, has_settled);
    imbalances.push_back(iterate.imbalance);
    return progression;
  }

  std::shared_ptr<const LoadState> loads_;
};

/// Near the solution each error, over `scale`, is below the square of the last, down to rounding.
void check_quadratic(const Vector& errors, double scale) {
  constexpr double rounding = 1e-13;
  BOOST_TEST_INFO_SCOPE(fmt::format("{}", fmt::join(errors, " ")));
  int near = 0;
  for (int k = 1; k < count(errors); ++k) {
    const double last = errors[k - 1] / scale;
    if (last > 0.2) continue;
    ++near;
    BOOST_TEST(errors[k] / scale < std::max(last * last, rounding));
  }
  BOOST_TEST(near >= 2);
}

Specimen pad(const std::string& kind, std::array<int, 3> cells) {
  Specimen model(kind, kind == "3d" ? Shape::hex8 : Shape::quad4);
  model.add_box("pad", cells, {-2, 0}, {2, 1});
  model.parameters["poisson"] = 0.3;
  return model;
}

const std::string floor_text =
    "rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]\n";

/// Only friction holds the pad, against `push` times what it can carry.
std::string pushed(double push) {
  return floor_text + fmt::format(R"(
    contact = [{{between = ['pad_ymin', 'floor'], friction = 0.25}}]
    load = [{{on = 'pad_ymax', force = [{}, -100`, 0`]}}])",
                                  25 * push);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(newton_method, *boost::unit_test::label("parallel"))

// The directions of slip are what is nonlinear here.
BOOST_AUTO_TEST_CASE(converges_quadratically_on_the_friction_cone) {
  Experiment twisted(pad("3d", {4, 1, 3}), floor_text + R"(
    contact = [{between = ['pad_ymin', 'floor'], friction = 0.3}]
    support = [{on = 'pad_ymax', x = '0.003 + 0.001 * z', y = -0.001, z = '-0.001 * x'}])");
  BOOST_REQUIRE(twisted.plain_newton().verdict == Verdict::converged);
  check_quadratic(twisted.violations, 1);
}

BOOST_AUTO_TEST_CASE(converges_quadratically_in_finite_kinematics) {
  for (const char* kind : {"plane_strain", "3d"}) {
    Experiment bent(pad(kind, {4, 1, 1}), R"(
      model.kinematics = 'finite'
      solver.linear = 'direct'
      support = [{on = 'pad_xmin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'pad_xmax', force = [0, 1000`, 0`]}])");
    BOOST_REQUIRE(bent.plain_newton().verdict == Verdict::converged);
    check_quadratic(bent.imbalances, bent.imbalances.front());
  }
}

// Without friction the equations are linear for each set of closed points. So the error does not
// fade: it vanishes with the step that has the right set.
BOOST_AUTO_TEST_CASE(the_active_set_terminates) {
  Experiment pressed(pad("plane_strain", {40, 4, 1}), floor_text + R"(
    contact = [{between = ['pad_ymin', 'floor'], gap = '0.001 * x^2'}]
    support = [{on = 'pad_xmin', x = 0}]
    load = [{on = 'pad_ymax', force = [0, -100]}])");
  const Attempt attempt = pressed.plain_newton();
  BOOST_REQUIRE(attempt.verdict == Verdict::converged);
  BOOST_REQUIRE((attempt.iterations > 2 && attempt.iterations <= 10));
  BOOST_TEST(pressed.violations.back() < 1e-11);
  BOOST_TEST(pressed.violations.rbegin()[1] > 1e-4);
  BOOST_CHECK(is_near(pressed.force(attempt)[0], 100, 1e-8));

  int closed = 0;
  for (int p = 0; p < pressed.setup.contact_points(); ++p) {
    const double pressure = attempt.iterate.tractions[p][0] / steel_modulus;
    BOOST_CHECK(is_near(std::min(pressure, attempt.iterate.jumps[p][0]), 0, 1e-13));
    closed += pressure > 1e-13 ? 1 : 0;
  }
  pressed.setup.comm.sum_each(closed);
  BOOST_TEST((closed > 3 && closed < 38));
}

BOOST_AUTO_TEST_CASE(a_load_beyond_the_cone_is_a_mechanism_along_it) {
  for (const char* kind : {"plane_strain", "3d"}) {
    const Specimen model = pad(kind, {4, 2, 2});
    Experiment held(model, pushed(0.99));
    const Attempt rest = held.with_relaxation();
    BOOST_REQUIRE(rest.verdict == Verdict::converged);
    BOOST_CHECK(is_near(shear_of(held.force(rest)), 0.99 * 25, 1e-7));

    Experiment sliding(model, pushed(-1.01));
    const Attempt attempt = sliding.with_relaxation();
    BOOST_REQUIRE(attempt.verdict == Verdict::mechanism);
    const std::vector<BodyMotion> motions =
        sliding.committed.system().rigid_modes().describe(attempt.mechanism);
    BOOST_CHECK(is_near(normalized(motions.at(0).translation)[0], -1, 1e-3));
  }
}

BOOST_AUTO_TEST_CASE(relaxation_leaves_no_damping_in_the_solution) {
  const Specimen model = pad("plane_strain", {12, 3, 1});
  const Attempt plain = Experiment(model, pushed(0.8)).plain_newton();
  BOOST_REQUIRE(plain.verdict == Verdict::converged);

  Experiment hindered(model, pushed(0.8));
  hindered.refusals = 2;  // those of Newton's method and of the interior-point search
  BOOST_CHECK(hindered.with_relaxation(true).verdict == Verdict::failed);
  hindered.refusals = 2;
  const Attempt relaxed = hindered.with_relaxation();
  BOOST_REQUIRE(relaxed.verdict == Verdict::converged);
  for (int p = 0; p < hindered.setup.contact_points(); ++p)
    BOOST_CHECK(is_near(norm(relaxed.iterate.tractions[p] - plain.iterate.tractions[p]), 0, 1e-7));

  hindered.refusals = 1000;
  const Attempt hopeless = hindered.with_relaxation();
  BOOST_CHECK(hopeless.verdict == Verdict::failed);
  BOOST_TEST(hopeless.iterations < 20);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing
