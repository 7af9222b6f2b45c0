// What holds for a file as a whole: its keywords, its limits and a partial import.
#include <fmt/format.h>

#include "cases.h"
#include "stickslip/input/hold_file.h"
#include "stickslip/input/input_file.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

constexpr const char* hold_file = R"(
body = [{ name = 'a', mass = 1, centre = [0, 0] }, { name = 'b', fixed = true }]
contact = [{ between = ['a', 'b'], points = [[0, 0]], normal = [0, 1], model = 'FrictionLess' }])";

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_partial_import_is_refused) {
  check_message(refusal_of([] { parse("not_imported = ['*PLASTIC', '*MPC']\nstep = { x = 1 }"); }),
                "dir/c.toml:1: ", "\"*PLASTIC\" and \"*MPC\". Model each");
  check_message(refusal_of([] { parse("not_imported = '*MPC'"); }), "dir/c.toml:1: ", "*MPC");
  BOOST_CHECK_NO_THROW(parse("not_imported = []"));
}

BOOST_AUTO_TEST_CASE(keywords_are_taken_in_any_letter_case) {
  const auto statements = [](const char* shape, const char* hold, const char* side,
                             const std::vector<std::string>& overrides) {
    const std::string text = fmt::format(
        "mesh.file = 'a.msh'\nmaterial = {{ young = 1, poisson = 0, biot = 1 }}\n"
        "rigid = {{ name = 'r', shape = '{}', at = [0, 0, 0], normal = [0, 0, 1] }}\n"
        "step = {{ set.r.x = '{}' }}\n"
        "contact = {{ name = 'c', between = ['a', 'r'], pore_side = '{}' }}",
        shape, hold, side);
    const Case input = parse_case(text, "c.toml", overrides);
    BOOST_TEST((input.contacts[0].pore_side == ContactInput::PoreSide::mean));
    std::string all;
    for (const Statement& statement : InputFile{"c.toml", text, overrides}.statements())
      all += statement.key + statement.value;
    return all;
  };
  BOOST_TEST(statements("Plane", "HOLD", "Mean", {"r.y=Free", "model.kind=3D", "c.sealed=True"}) ==
             statements("plane", "hold", "mean", {"r.y=free", "model.kind=3d", "c.sealed=true"}));
  BOOST_TEST(
      (parse_hold(hold_file, "h.toml")[0].contacts[0].model == HoldContact::Model::frictionless));
  const Case named = parse("parameters.Free = 3\nsupport = { on = 'a', x = 'Free' }");
  BOOST_TEST(named.controls[0].value() == 3);
}

BOOST_AUTO_TEST_CASE(deep_nesting_is_refused) {
  const std::string key = repeated("a.", 100'000) + 'a';
  for (const std::string& text :
       {key + " = 1", '[' + key + ']', repeated("'a' . ", 1000) + "a = 1",
        "a = " + repeated("[", 100'000), "a = " + repeated("{ a = ", 100'000)}) {
    check_message(refusal_of([&] { parse("# '''\n" + text); }), "dir/c.toml:2: ", "limit of 32");
    check_message(refusal_of([&] { parse_hold(text, "h.toml"); }), "h.toml:1: ", "limit of 32");
  }
  for (const std::string& change : {"mesh." + key + "=1", "mesh.scale={" + key + "=1}"})
    check_message(refusal_of([&] { parse("", {change}); }), "--set mesh.", "limit of 32");
  const std::string sum = repeated("0.5 + ", 100) + '0';
  BOOST_TEST(parse("parameters.a = '" + sum + "' # " + key, {"mesh.scale=" + sum}).mesh.scale ==
             50);
}

BOOST_AUTO_TEST_CASE(expressions_have_a_longest_length_and_any_depth) {
  const Field deep(repeated("1+(", 4000) + 'x' + repeated(")", 4000), {}, {});
  BOOST_TEST(deep({1, 0, 0}) == 4001);
  BOOST_TEST(Field(repeated("x+", 9999) + 'x', {}, {})({1, 0, 0}) == 10'000);
  check_message(refusal_of([] { Field(repeated("x+", 9999) + "10", {}, {})(); }), "cannot read",
                "limit of 19999");
}

BOOST_AUTO_TEST_CASE(a_chain_of_parameters_may_be_long) {
  constexpr int links = 30'000;
  std::string text = "[parameters]\n";
  for (int i = 0; i < links; ++i) text += fmt::format("p{} = 'p{} + 1'\n", i, i + 1);
  BOOST_TEST(parse(text + fmt::format("p{} = 0", links)).parameters.at("p0") == links);
}
