#include "cases.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

Field field(const std::string& expression) {
  return {expression, {{"E", 200}, {"load", 3}}, {"c.toml", 7, "here"}};
}

}  // namespace

BOOST_AUTO_TEST_CASE(expressions_of_parameters_are_constants) {
  const Field constant = field("2 * E + load^2");
  BOOST_TEST(constant() == 409);
  BOOST_TEST(!constant.uses_position());
  BOOST_TEST(!constant.uses_time());
  BOOST_TEST(field("pi")() == pi);
  BOOST_TEST(field("-2^2")() == -4);
  BOOST_TEST(field("max(1, load)")() == 3);
  BOOST_TEST(field("log(exp(2))")() == 2, boost::test_tools::tolerance(1e-15));
  BOOST_TEST(Field()() == 0);
}

BOOST_AUTO_TEST_CASE(place_and_time_reach_a_copy_that_outlives_its_source) {
  Field copy;
  {
    const Field source = field("x + 10*y + 100*z + 1000*t + 10000*step_time");
    copy = source;
  }
  BOOST_TEST(copy({1, 2, 3}, {4, 5}) == 54321);
  BOOST_TEST(copy({5, 4, 3}, {2, 1}) == 12345);
  BOOST_TEST((field("z").uses_position() && !field("z").uses_time()));
  BOOST_TEST((field("step_time").uses_time() && !field("step_time").uses_position()));
}

BOOST_AUTO_TEST_CASE(conditions_are_one_or_zero) {
  const Field inside = field("(x >= 0 && x <= 1) || y == 2 && z != 0");
  BOOST_TEST(inside({0.5, 0, 0}) == 1);
  BOOST_TEST(inside({2, 2, 1}) == 1);
  BOOST_TEST(inside({2, 2, 0}) == 0);
  BOOST_TEST(field("x < 0 ? 1 : x < 1 ? 2 : 3")({0.5, 0, 0}) == 2);
}

BOOST_AUTO_TEST_CASE(any_value_but_zero_is_true) {
  for (const char* expression : {"0.3 && 1", "-1e-300 || 0", "x && 0.5", "1e10 && 4294967296",
                                 "(0.3 && 1) ? 1 : 7", "x < 1 || ln(-x)", "1 - (0 && ln(-x))"})
    BOOST_TEST(field(expression)({0.25, 0, 0}) == 1, expression);
}

BOOST_AUTO_TEST_CASE(operators_and_functions_mean_what_they_do_in_mathematics) {
  const std::vector<std::pair<const char*, double>> cases{
      {"2^3^2", 512},          {"-x^2", -4},
      {"2^-x * 3", 0.75},      {"8 / -x / 2", -2},
      {"1 - +x - 1", -2},      {"1 || 0 && 0", 1},
      {"1 + 1 == x", 1},       {"0 ? 1 : 2 + 3", 5},
      {"sqrt (x * 8)", 4},     {"avg(1, x, 6)", 3},
      {"min(4, x, 3)", 2},     {"sum(x)", 2},
      {"log2(x^29)", 29},      {"log10(500 * x)", 3},
      {"asinh(1e-20)", 1e-20}, {"(x + 1e17) - 1e17 + 1", 1}};
  for (const auto& [expression, value] : cases)
    BOOST_TEST(field(expression)({2, 0, 0}) == value, expression);
}

BOOST_AUTO_TEST_CASE(bad_expressions_are_refused) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"x = 0", "Compare with =="},
      {"1,5", "it is a list"},
      {"0 < x < 1", "join comparisons"},
      {"x**2", "power with ^"},
      {" ", "it is empty"},
      {"laod", "Did you mean \"load\"?"},
      {"weight", "Define it in [parameters]"},
      {"(1 + 2", "cannot read"},
      {"1 +", "cannot read"},
      {"cube(2)", "cannot read"},
      {"\"a\"", "cannot read"},
      {"sin(0,5)", "decimals with a point"},
      {"(1,5) * 2", "cannot read"},
      {"1 ? 2", "cannot read"},
      {"max()", "cannot read"},
      {"load(1 + 2)", "product with *"},
      {"sqrt(-1) ? 1 : 2", "not a finite number"},
      {"sign(ln(-1))", "not a finite number"},
      {"1/0", "not a finite number"},
      {"sqrt(-1)", "not a finite number"}};
  for (const auto& bad : cases)
    check_message(refusal_of([&] { field(bad.first); }), "c.toml:7: here: ", bad.second);
}

BOOST_AUTO_TEST_CASE(a_singular_expression_fails_only_where_it_is_singular) {
  const Field singular = field("1 / x");
  BOOST_TEST(singular({4, 0, 0}) == 0.25);
  check_message(refusal_of([&] { singular({0, 1, 2}); }), "c.toml:7: here: ", "at (0, 1, 2)");
}
