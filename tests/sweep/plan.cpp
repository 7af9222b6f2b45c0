#include "stickslip/sweep/plan.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "stickslip/sweep/statistics.h"
#include "support/files.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

Variation parsed(const std::string& assignment) {
  return parse_variation(Comm::self(), assignment);
}

void expect_error(const SweepOptions& options, const std::string& phrase) {
  std::string message = "no error";
  try {
    const Plan plan(Comm::self(), options);
  } catch (const InputError& error) {
    message = error.what();
  }
  BOOST_TEST(message.find(phrase) != std::string::npos, phrase << " is in: " << message);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(planning)

BOOST_AUTO_TEST_CASE(lists_multiply_and_share_their_draws) {
  const Plan plan(Comm::self(), {{"a=1, 2", "u=uniform(0,1)", "b=0.1:0.3:3", "v=uniform(0,1)"}, 4});
  BOOST_TEST_REQUIRE(plan.members.size() == 24);
  for (int m = 0; m < 24; ++m) {
    const Vector expected{m < 12 ? 1.0 : 2.0, plan.members[m % 4][1],
                          Vector{0.1, 0.2, 0.3}[m / 4 % 3], plan.members[m % 4][3]};
    BOOST_TEST(plan.members[m] == expected);
    BOOST_TEST(plan.members[m][1] != plan.members[m][3]);
  }
}

BOOST_AUTO_TEST_CASE(draws_have_the_mean_and_deviation_that_are_asked_for) {
  const int n = 20000;
  for (const char* spec :
       {"a=normal(0.5,0.2)", "a=lognormal(0.5,0.2)", "a=uniform(0.15359,0.84641)"}) {
    BOOST_TEST_INFO_SCOPE(spec);
    const Vector draws = parsed(spec).draw(n, 1, 0);
    const double mean = std::accumulate(draws.begin(), draws.end(), 0.0) / n;
    BOOST_TEST(is_near(mean, 0.5, 4 * 0.2 / std::sqrt(n)));
    BOOST_TEST(is_close(std::sqrt(dot(draws, draws) / n - mean * mean), 0.2, 0.03));
    BOOST_TEST(parsed(spec).draw(3, 1, 0) == Vector(draws.begin(), draws.begin() + 3));
    BOOST_TEST(parsed(spec).draw(1, 2, 0)[0] != draws[0]);
  }
}

BOOST_AUTO_TEST_CASE(measured_values_are_taken_as_they_are_or_drawn_from) {
  const Scratch scratch;
  const std::string spec = "a=@" + scratch
                                       .write("a.csv",
                                              "\xEF\xBB\xBF"
                                              "angle\r\n1\r\n2 # wet\r\n\r\n3\r\n4\r\n5")
                                       .string();
  BOOST_TEST(Plan(Comm::self(), {{spec}}).members ==
             (std::vector<Vector>{{1}, {2}, {3}, {4}, {5}}));
  const Plan drawn(Comm::self(), {{spec}, 1000});
  BOOST_TEST(drawn.observations() == 5);
  BOOST_TEST(is_near(std::count(drawn.members.begin(), drawn.members.end(), Vector{5}), 200, 50));
  // Student's t for 95 % and 4 degrees of freedom is 2.132.
  BOOST_TEST(is_near(parsed(spec).bound(0.05), 3 - 2.132 * std::sqrt(2.5 * 1.2), 1e-3));
  expect_error({{"a=@" + scratch.write("b.csv", "25,5\n26,5\n").string()}},
               "b.csv:1: \"25,5\" is not a number");
  expect_error({{"a=@" + scratch.write("d.csv", "25\n#DIV/0!\n26\n").string()}}, "d.csv:2:");
  expect_error({{"a=@" + scratch.write("c.csv", "25\n").string()}}, "at least two");
}

BOOST_AUTO_TEST_CASE(bad_specs_are_refused) {
  expect_error({{"a"}}, "--vary a: a name or its values are missing");
  expect_error({{"a=1,,2"}}, "is not a number");
  expect_error({{"a=1:2"}}, "FROM:TO:COUNT");
  expect_error({{"a=0:1:0.1"}}, "whole COUNT");
  expect_error({{"a=norml(1,2)"}}, "Did you mean \"normal\"?");
  expect_error({{"a=normal(1)"}}, "two numbers");
  expect_error({{"a=normal(1,-1)"}}, "cannot be negative");
  expect_error({{"a=lognormal(-1,1)"}}, "must be positive");
  expect_error({{"a=uniform(2,1)"}}, "wrong way round");
  expect_error({{"a=@absent.txt"}}, "absent.txt: cannot open");
  expect_error({{"a=1", "a=2"}}, "varies twice");
  expect_error({{"a=1,2"}, 10}, "no --vary has a distribution");
  expect_error({{"a=normal(1,1)"}, 0}, "at least 1");
  expect_error({{"a=0:1:2000", "b=0:1:2000"}}, "Vary less");
}

BOOST_AUTO_TEST_CASE(the_interval_leaves_the_stated_tails) {
  const Probability one = probability_of(1, 0, 10, 10, 0.95);
  BOOST_TEST(one.estimate == 0.1);
  BOOST_TEST(is_close(1 - std::pow(1 - one.lower, 10), 0.025));
  BOOST_TEST(is_close(std::pow(1 - one.upper, 9) * (1 + 9 * one.upper), 0.025));
  BOOST_TEST(is_close(probability_of(0, 0, 1000, 10, 0.9).upper, 1 - std::pow(0.05, 0.1)));
  const Probability doubtful = probability_of(0, 1, 10, 10, 0.95);
  BOOST_TEST((doubtful.estimate == 0 && doubtful.lower == 0 && doubtful.upper == one.upper));
}

BOOST_AUTO_TEST_CASE(quantiles_interpolate) {
  BOOST_TEST(is_close(sample_quantile({4, 1, 2}, 0.75), 3));
  BOOST_TEST(std::isinf(sample_quantile({1, HUGE_VAL, HUGE_VAL}, 0.75)));
}

BOOST_AUTO_TEST_SUITE_END()
