#include "stickslip/input/hold_file.h"

#include <boost/test/unit_test.hpp>

using namespace stickslip;

namespace {

const std::string box = R"(gravity = [0, 0, -9.81]
parameters = { m = 2, twice = "2 * m" }
[[body]]
name = "box"
mass = "twice"
centre = [0, 0, 1]
[[body]]
name = "floor"
fixed = true
[[contact]]
between = ["box", "floor"]
points = [[0, 0, 0]]
normal = [0, 0, 2]
)";

std::string replaced(const std::string& from, const std::string& to) {
  return std::string(box).replace(box.find(from), from.size(), to);
}

void expect_error(const std::string& text, const std::string& phrase,
                  const std::vector<std::string>& overrides = {}) {
  std::string message = "no error";
  try {
    parse_hold(text, "box.toml", overrides);
  } catch (const InputError& error) {
    message = error.what();
  }
  BOOST_TEST(message.find(phrase) != std::string::npos, phrase << " is in: " << message);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(hold_file)

BOOST_AUTO_TEST_CASE(each_pose_starts_from_the_parameters) {
  const auto poses = parse_hold(box + "[[pose]]\nm = 5\n[[pose]]\nname = 'rest'\n", "box.toml");
  BOOST_TEST(poses.at(0).name == "pose1");
  BOOST_TEST(poses.at(0).bodies[0].mass == 10);
  BOOST_TEST(poses.at(1).name == "rest");
  BOOST_TEST(poses.at(1).bodies[0].mass == 4);
  BOOST_TEST(poses.at(1).contacts[0].normal[2] == 1);
}

BOOST_AUTO_TEST_CASE(overrides_reach_parameters_tables_and_the_top_level) {
  const HoldProblem problem = parse_hold(
      box, "box.toml", {"m=3", "edges=12", "floor.friction=0.3", "contact1.max_force=7"})[0];
  BOOST_TEST(problem.bodies[0].mass == 6);
  BOOST_TEST(problem.edges == 12);
  BOOST_TEST(problem.bodies[1].friction.value_or(0) == 0.3);
  BOOST_TEST(problem.contacts[0].max_force == 7);
}

BOOST_AUTO_TEST_CASE(bad_input_is_named_with_its_line) {
  expect_error(replaced("[0, 0, 2]", "[0, 0, 0]"),
               "box.toml:13: contact \"contact1\": \"normal\" is a direction");
  expect_error(replaced("mass = \"twice\"", "mass = -1"),
               "box.toml:5: body \"box\": \"mass\" must be at least 0");
  expect_error(replaced("\"floor\"]", "\"flor\"]"),
               ":11: contact \"contact1\": \"between\" names the unknown body \"flor\". Did you "
               "mean \"floor\"?");
  expect_error("edges = 2\n" + box, "box.toml:1: \"edges\" must be from 3");
  expect_error(box + "friction = -0.1", "\"friction\" must be at least 0");
  expect_error(box + "edges = 4", "It belongs above the first table.");
  expect_error(box + "fricton = 1", "Did you mean \"friction\"?");
  expect_error(box + "model = 'soft'", "\"radius\" is missing");
  expect_error(box + "radius = 1", "Add model = \"soft\"");
  expect_error(box + "direction = [0, 0, -1]", "lies along the normal");
  expect_error(replaced("[[0, 0, 0]]", "[0, 0, 0]"), "double brackets");
  expect_error(replaced("[[0, 0, 0]]", "[[0, 0]]"), "a list of 3 numbers");
  expect_error(replaced("fixed = true", ""), "\"mass\" is missing");
  expect_error(replaced("name = \"floor\"", "name = \"box\""), "has this name too");
  expect_error(replaced("\"floor\"]", "\"box\"]"), "one body twice");
  expect_error(box, "no body is free", {"box.fixed=true"});
  expect_error(box + "[[pose]]\nn = 1", "pose \"pose1\": there is no parameter \"n\"");
  expect_error(box + "[[pose]]\nm = -1", "This is in the pose \"pose1\" at line 14");
  expect_error(box + "[[pose]]\nm = 1", "would undo --set m=3", {"m=3"});
  expect_error("", "there is no [[body]]");
}

BOOST_AUTO_TEST_SUITE_END()
