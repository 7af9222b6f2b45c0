#include <random>

#include "cases.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

constexpr double tolerance = 1e-3;

Field field(const std::string& expression) {
  static const Case input = parse(R"(table = [
    { name = 'blip', points = [[0, 0], [0.3, 0], [0.3000001, 7], [0.3000002, 0], [0.6, 0], [0.6, 2]] },
    { name = 'map', points = [[0, 0, 0], [1, 0, 0], [0, 0.4, 1], [1, 0.4, 5], [0, 1, 0], [1, 1, 2]] },
    { name = 'cloud', points = [[0, 0, 0], [1, 0.1, 0], [0.4, 0.5, 5], [0.1, 0.9, 1], [0.8, 0.7, 2]] }])");
  return {expression, {}, {"c.toml", 7, "here"}, input.tables};
}

std::vector<double> knots_of(const std::string& expression, double start = 0) {
  return field(expression).knots({0.3, 0, 0}, start, 1, tolerance);
}

double highest_at_knots(const std::string& expression) {
  const Field f = field(expression);
  double highest = -HUGE_VAL;
  for (const double time : knots_of(expression))
    highest = std::max(highest, f({0.3, 0, 0}, {time, time}));
  return highest;
}

/// Compares the polygon through the knots with the expression, at random times between them.
void check_straight(const std::string& expression, double start = 0) {
  const Field f = field(expression);
  const auto at = [&](double time) { return f({0.3, 0, 0}, {start + time, time}); };
  const std::vector<double> knots = knots_of(expression, start);
  BOOST_TEST((knots.front() == 0 && knots.back() == 1), expression);
  std::mt19937 random(1);
  double low = at(0);
  double high = low;
  double worst = 0;
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const double a = knots[i - 1];
    const double b = knots[i];
    BOOST_REQUIRE(a < b);
    low = std::min(low, at(b));
    high = std::max(high, at(b));
    for (std::size_t n = 0; n <= 2000 / knots.size() && b - a > 1e-12; ++n) {
      const double w = std::uniform_real_distribution<>()(random);
      worst = std::max(worst, std::abs(at(a + w * (b - a)) - (1 - w) * at(a) - w * at(b)));
    }
  }
  BOOST_TEST(worst <= tolerance * (high - low) + 1e-12, expression << " is off by " << worst);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(knots)

// A chord of t² over a length h lies h²/4 off it.
BOOST_AUTO_TEST_CASE(are_fewer_where_the_course_is_slight_beside_others) {
  const std::vector<double> times = field("t^2").knots({}, 0, 1, tolerance, 1e6);
  BOOST_TEST(2 * times.size() < knots_of("t^2").size());
  for (std::size_t i = 1; i < times.size(); ++i)
    BOOST_TEST(std::pow(times[i] - times[i - 1], 2) / 4 <= 10 * tolerance);
}

BOOST_AUTO_TEST_CASE(lie_at_the_corners_of_a_polygon_alone) {
  const std::vector<std::pair<const char*, std::vector<double>>> cases{
      {"5 * x", {0, 1}},
      {"3 * t - step_time / 7 + x", {0, 1}},
      {"sin(t) * x - x * sin(t)", {0, 1}},
      {"min(1, step_time / 0.3)", {0, 0.3, 1}},
      {"step_time < 0.7 ? step_time : 1.4 - step_time", {0, 0.7, 1}},
      {"step_time > 0.7 ? 2 : 1", {0, 0.7, 0.7, 1}},
      {"60 * max(0, 1 - abs(step_time - 0.45) / 1e-6)", {0, 0.449999, 0.45, 0.450001, 1}},
      {"(t > 2.5 && t < 2.5001) ? 1 : 0", {0, 0.5, 0.5, 0.5001, 0.5001, 1}},
      {"blip(step_time)", {0, 0.3, 0.3000001, 0.3000002, 0.6, 0.6, 1}}};
  for (const auto& [expression, expected] : cases) {
    const std::vector<double> found = knots_of(expression, 2);
    BOOST_TEST_CONTEXT(expression) {
      BOOST_TEST(found == expected, boost::test_tools::tolerance(1e-12)
                                        << boost::test_tools::per_element());
    }
  }
}

BOOST_AUTO_TEST_CASE(reach_the_top_of_any_pulse, *boost::unit_test::tolerance(2 * tolerance)) {
  BOOST_TEST(highest_at_knots("9 * exp(-((t - 0.123456) / 1e-9)^2)") == 9);
  BOOST_TEST(highest_at_knots("t + 9 / cosh((t - 0.37) * 1e8)") == 9.37);
  BOOST_TEST(highest_at_knots("9 / (1 + 1e14 * (t * t - 0.3)^2)") == 9);
  BOOST_TEST(highest_at_knots("sin(7 * t) > 1 - 1e-12 ? 9 : 0") == 9);
  BOOST_TEST(highest_at_knots("max(0, sqrt(81 - 1e12 * (t - 0.6)^2))") == 9);
  BOOST_TEST(highest_at_knots("blip(t * t)") == 7);
}

BOOST_AUTO_TEST_CASE(follow_every_function) {
  for (const char* expression : {"sin(2 * pi * 256 * t)",
                                 "cos(40 * t^2) * exp(-3 * t)",
                                 "tan(1.5 * t)",
                                 "sqrt(t - t * t)",
                                 "asin(2 * t - 1) + acos(t) * atan(9 * t)",
                                 "ln(t + 0.01) + log2(2 - t) * log10(t + 0.1)",
                                 "sinh(4 * t) - cosh(9 * t - 4) * tanh(50 * t - 20)",
                                 "(t - 0.4)^3 + 2^t + (t + 0.1)^-t",
                                 "asinh(30 * t - 9) + acosh(1 + t) + atanh(1.9 * t - 0.95)",
                                 "erf(30 * t - 9) + erfc(20 * t - 15)",
                                 "rint(20 * t) - 20 * t",
                                 "atan2(sin(9 * t), cos(9 * t))",
                                 "sign(sin(30 * t)) * abs(cos(11 * t))",
                                 "t^t + 0^(t + 1)",
                                 "t > 0 ? sin(9 * t) / t : 9",
                                 "t > 0.5 ? (t - 0.5) * ln(t - 0.5) : 0",
                                 "1 / (1 + exp(1e4 * (t - 0.5)))",
                                 "(t < 0.2 || t - 0.9 > 0) + avg(t, 2, t^2)",
                                 "map(x, t) + map(2 * t - 0.5, sin(9 * t))",
                                 "cloud(x, 2 * t - 0.5)",
                                 "cloud(0.5 + cos(9 * t) * t, 0.5 + sin(9 * t) * t)"})
    check_straight(expression);
  check_straight("sin(2 * pi * 50 * t)", 1e4);
  // A chord of angle a misses a sine by a^2/8, so about 50 a cycle are the fewest.
  BOOST_TEST(knots_of("sin(2 * pi * 256 * t)").size() < 256 * 100U);
}

BOOST_AUTO_TEST_CASE(refuse_poles_and_gaps) {
  for (const char* expression :
       {"1e-3 / (step_time - 0.5)", "1e-9 / (t * t - 2)", "tan(t)", "ln(abs(t^3 - 3))",
        "1 / sqrt(abs(sin(2 * t)))", "sqrt(abs(step_time - 0.3) - 1e-9)"})
    check_message(refusal_of([&] { knots_of(expression, 1); }), "c.toml:7: here: ", "not a finite");
  check_message(refusal_of([] { knots_of("1 / (step_time - 0.25)", 1); }),
                "c.toml:7: here: ", "t = 1.25 and step_time = 0.25");
}

BOOST_AUTO_TEST_SUITE_END()
