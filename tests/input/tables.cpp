#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cases.h"
#include "stickslip/input/input_file.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

Field call(const Case& input, const std::string& expression) {
  return {expression, input.parameters, {}, input.tables};
}

Field of_points(const std::string& points, const std::string& expression) {
  return call(parse("[[table]]\nname = 'f'\npoints = " + points), expression);
}

struct WithFile {
  InputFile with(const std::string& content) const {
    scratch.write("f.csv", content);
    return {folder / "c.toml", "mesh.file = 'a.msh'\ntable = { name = 'f', file = 'f.csv' }"};
  }
  Field read(const std::string& content, const std::string& expression = "f(x)") const {
    const InputFile file = with(content);
    return call(parse_case(file.text, file.path), expression);
  }

  Scratch scratch;
  std::filesystem::path folder = scratch.path();
};

double plane(const Vec3& at) {
  return 1 + 2 * at[0] - 3 * at[1] + 5 * at[2];
}

std::string points_of(const std::vector<Vec3>& places, int coordinates) {
  std::string text = "[";
  for (const Vec3& at : places) {
    text += '[';
    for (int d = 0; d < coordinates; ++d) text += fmt::format("{:e}, ", at[d]);
    text += fmt::format("{:.17e}],", plane(at));
  }
  return text + ']';
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tables, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(are_linear_between_points_and_level_beyond) {
  for (const char* points :
       {"[[0, 1], [2, 5], [2, -1], [4, 0]]", "[[4, 0], [2, -1], [2, 5], [0, 1], [0, 1]]"}) {
    const Field f = of_points(points, "f(x)");
    for (const auto& [x, value] : std::vector<std::pair<double, double>>{
             {-9, 1}, {0.5, 2}, {2, 5}, {2 + 4e-16, 5}, {2.002, -0.999}, {3, -0.5}, {9, 0}})
      BOOST_TEST(f({x, 0, 0}) == value);
  }
  BOOST_TEST(of_points("[[3, 30], [1, 10], [2, 0]]", "f(2.5)")() == 15);
  BOOST_TEST(of_points("[[3, 30]]", "f (7)")() == 30);
}

BOOST_AUTO_TEST_CASE(on_a_grid_are_multilinear_and_may_jump) {
  const Field product = of_points("[[2, 3, 6], [0, 1, 0], [0, 3, 0], [2, 1, 2]]", "f(x, y)");
  BOOST_TEST(product({0.5, 2.5, 0}) == 1.25);
  BOOST_TEST(product({9, 2.5, 0}) == 5);
  const Field step = of_points(
      "[[0,0,0], [0,1,1], [0,1,11], [0,2,12], [4,0,4], [4,1,5], [4,1,15], [4,2,16]]", "f(x, y)");
  BOOST_TEST(step({1, 0.5, 0}) == 1.5);
  BOOST_TEST(step({1, 1.5, 0}) == 12.5);
}

BOOST_AUTO_TEST_CASE(of_scattered_points_give_a_linear_function_exactly) {
  std::mt19937 random(1);
  const auto some = [&] { return static_cast<double>(random() % 1001) / 1000; };
  for (const int coordinates : {2, 3}) {
    const double depth = coordinates - 2;
    for (const bool on_lattice : {false, true}) {
      std::vector<Vec3> places;
      places.reserve(108);
      for (int i = 0; i < 8; ++i) places.emplace_back(i & 1, i >> 1 & 1, depth * (i >> 2));
      const auto next = [&] { return on_lattice ? std::round(10 * some()) / 10 : some(); };
      for (int i = 0; i < 100; ++i) places.push_back({next(), next(), depth * next()});
      const Field f =
          of_points(points_of(places, coordinates), depth > 0 ? "f(x, y, z)" : "f(x, y)");
      for (int i = 0; i < 200; ++i) {
        const Vec3 at{3 * next() - 1, next(), depth * (3 * some() - 1)};
        const Vec3 nearest{std::clamp(at[0], 0.0, 1.0), at[1], std::clamp(at[2], 0.0, 1.0)};
        BOOST_TEST(std::abs(f(at) - plane(nearest)) < 1e-10);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(of_scattered_points_may_be_few_or_flat) {
  BOOST_TEST(of_points("[[0, 0, 0], [1, 0, 2], [0, 1, 4]]", "f(0.25, 0.5)")() == 2.5);
  BOOST_TEST(of_points("[[0, 0, 0], [1, 1, 2], [3, 3, 0]]", "f(1, 3)")() == 1);
  BOOST_TEST(of_points("[[0, 0, 0], [1e3, 0, 2], [0, 1e-6, 4]]", "f(250, 5e-7)")() == 2.5);
  const std::string tilted = points_of({{0, 0, 0}, {1, 0, 1}, {0, 1, 2}, {0.9, 1, 2.9}}, 3);
  BOOST_TEST(of_points(tilted, "f(0.5, 0.25, 1)")() == plane({0.5, 0.25, 1}));
  // The Delaunay triangles of this kite share its short diagonal.
  BOOST_TEST(of_points("[[-3, 0, 0], [3, 0, 0], [0, 1, 6], [0, -1, 6]]", "f(1, 0)")() == 4);
}

BOOST_AUTO_TEST_CASE(and_parameters_use_each_other) {
  const Case input = parse(R"toml(
    parameters = { young = "stiffness(heat)", heat = 150, cold = 200 }
    table = [{ name = "stiffness", points = [[100, "cold"], [200, "cold / 2"]] }]
    material = [{ young = "young + stiffness(0)", poisson = 0 }])toml",
                           {"cold=400"});
  BOOST_TEST(input.materials[0].young == 700);
}

BOOST_AUTO_TEST_CASE(that_make_no_sense_are_refused) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"{ name = 'f' }", "give \"points\""},
           {"{ name = 'f', file = 'none.csv' }", "cannot read \"dir/none.csv\""},
           {"{ name = 'sin', points = [[0, 0]] }", "already have this name"},
           {"{ name = 'f', points = [0, 1] }", "must list points"},
           {"{ name = 'f', points = [[0, 1], [0, 1, 2]] }", "3 numbers after one of 2"},
           {"{ name = 'f', points = [[0, 't']] }", "cannot depend on t"},
           {"{ name = 'f', points = [[0, 'f(1)']] }", "f -> f"},
           {"{ name = 'f', points = [[0, 1], [0, 2], [0, 3]] }", "third time"},
           {"{ name = 'f', points = [[0, 0], [1, 1], [2, 2], [1, 3], [0, 4]] }", "turns back"},
           {"{ name = 'f', points = [[0, 0, 0], [1, 2, 1], [3, 1, 0], [1, 2, 2]] }", "full grid"}})
    check_message(refusal_of([&, &table = text] { parse("table = " + table); }),
                  "dir/c.toml:1: table ", message);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"f(x, y)", "takes 1 argument, not 2"}, {"2 * f", "as in f(t)"}, {"F(x)", "mean \"f\""}})
    check_message(refusal_of([&, &use = text] { of_points("[[0, 0]]", use); }), "", message);
}

BOOST_FIXTURE_TEST_CASE(load_from_files_as_they_are_saved, WithFile,
                        *boost::unit_test::label("parallel")) {
  for (const char* content :
       {"0,-1\n0.5,1200.5\n", "\ufeff0;-1\r\n0,5;1200,5", "0\t-1\r0,5\t1.200,5\r",
        "  0   -1\n 0,5  1200,5\n", "0, -1\n.5, +1.2005D3\n", "\"0\",\"-1\"\n\"0,5\",\"1200,5\"\n",
        "Rig 3, run 12, as measured\n\nt,F\ns,N\n0.5,\"1,200.5\"\n,\n0,\u22121\nEnd of data\n",
        "sep=;\nSamples;2\n;t;;F;\n;0;;-1;\n;;;;\n;0.5;;1200.5;\n", "# t F\n0 -1\n% x\n0.5 1200.5",
        "t,F,note\n0,-1,start\nt,F,note\n0.5,1200.5,\n", ",t,F\n0,0,-1\n1,0.5,1200.5\n"}) {
    BOOST_TEST_CONTEXT(content) {
      const Field f = read(content);
      BOOST_TEST(f({0.25, 0, 0}) == 599.75);
      BOOST_TEST(f({0, 0, 0}) == -1);
    }
  }
  BOOST_TEST(read("y\\x;0;1;4\n2;0;1;4\n0;20;21;24\n", "f(3, 0.5)")() == 18);
  BOOST_TEST(read("Height\nX (mm) / Y (mm),0,2\n0,20,0\n4,24,4\n", "f(3, 0.5)")() == 18);
}

BOOST_FIXTURE_TEST_CASE(in_doubtful_files_are_refused_by_line, WithFile) {
  struct Refusal {
    std::string content;
    const char* line;
    const char* message;
  };
  for (const Refusal& refusal :
       std::vector<Refusal>{{"", "", "no rows"},
                            {std::string("\xFF\xFE"
                                         "0\0",
                                         4),
                             "", "UTF-16"},
                            {"t,F\n0,1O\n1,2\n2,3\n", ":2", "holds \"1O\""},
                            {"0 NaN NaN\n1 2 3\n2 3 4\n", ":1", "NaN"},
                            {"0,0\n1,\n2,3\n", ":2", "is empty"},
                            {"0,0\n#N/A,1\n2,3\n", ":2", "#N/A"},
                            {"0,0\n1,NaN\n2,3\n", ":2", "NaN"},
                            {"0,0\n1,2,5\n2,3\n", ":2", "decimals with a point"},
                            {"0;0\n1;1,250\n", ":2", "between thousands"},
                            {"0;0\n1;1.250\n", ":2", "between thousands"},
                            {"0;0.5\n1;1,5\n", ":2", "in one way"},
                            {"0,0\n1,1\nSecond run\n2,3\n", ":3", "between rows"},
                            {"0,0\n1,1\nTotal,1\n", ":3", "holds \"Total\""},
                            {"0 s;1 N\n", ":1", "without units"},
                            {",0,1\n0,5,6\n1,7,8\n", ":1", "y\\x"},
                            {"1,2,3,4,5\n", ":1", "5 columns"}})
    check_message(refusal_of([&] { read(refusal.content); }),
                  (folder / "f.csv").string() + refusal.line + ": table \"f\": ", refusal.message);
}

BOOST_FIXTURE_TEST_CASE(whose_columns_are_named_in_another_order_are_refused, WithFile) {
  const std::string map = "Y (mm),X (mm),h\n0,0,0\n1,0,1\n0,1,10\n1,1,11\n";
  BOOST_TEST(read(map, "f(y, x)")({1, 0.5, 0}) == 10.5);
  check_message(refusal_of([&] { read(map, "1 + f(2 * x - 1, y)"); }), "", "argument 2");
  check_message(refusal_of([&] { read("F;Time\nN;s\n5;0\n", "f(step_time)"); }), "", "column 2");
  BOOST_TEST(read("x,y\n0,5\n", "f(y)")() == 5);
}

BOOST_FIXTURE_TEST_CASE(count_in_a_checkpoint_by_their_numbers, WithFile) {
  const auto stated = [&](const char* content) { return with(content).statements().front().value; };
  BOOST_TEST(stated("0,0\n1,2.5\n") == stated("t;F\n0;0\n1;2,5\n"));
  BOOST_TEST(stated("0,0\n1,2.5\n") != stated("0,0\n1,2.6\n"));
}

BOOST_AUTO_TEST_SUITE_END()
