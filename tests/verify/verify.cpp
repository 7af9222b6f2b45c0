#include "stickslip/verify/verify.h"

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "support/files.h"

using namespace stickslip;

namespace {

struct Report {
  bool passed;
  std::string text;

  bool says(const std::string& words) const { return text.find(words) != std::string::npos; }
};

Report report_of(const VerifyOptions& options) {
  std::ostringstream out;
  const bool passed = run_verification(Comm::world(), options, out);
  return {passed, out.str()};
}

VerifyOptions choose(const std::vector<std::string>& names,
                     const std::vector<std::string>& overrides = {}) {
  VerifyOptions options;
  options.names = names;
  options.overrides = overrides;
  return options;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_quick_benchmarks_pass) {
  VerifyOptions options;
  options.quick = true;
  const Report report = report_of(options);
  BOOST_TEST(report.passed, report.text);
}

BOOST_AUTO_TEST_CASE(benchmarks_pass_on_any_number_of_ranks, *boost::unit_test::label("parallel")) {
  const Report report = report_of(choose({"patch_shear", "path", "wedge"}));
  BOOST_TEST(report.passed, report.text);
  BOOST_TEST(report.text.empty() == !Comm::world().root());
}

BOOST_AUTO_TEST_CASE(a_mesh_that_is_too_coarse_fails) {
  const Report report = report_of(choose({"hertz_cylinder"}, {"cells=3"}));
  BOOST_TEST(!report.passed);
  BOOST_TEST(report.says("FAILED"));
}

BOOST_AUTO_TEST_CASE(a_run_that_ends_otherwise_than_expected_fails) {
  const Report report = report_of(choose({"traction_limit"}, {"push=3"}));
  BOOST_TEST(!report.passed);
  BOOST_TEST(report.says("it held to the end"));
}

BOOST_AUTO_TEST_CASE(a_misspelt_name_gets_a_suggestion, *boost::unit_test::label("parallel")) {
  BOOST_CHECK_EXCEPTION(report_of(choose({"herz_sphere"})), InputError, [](const InputError& e) {
    return std::string(e.what()).find("Did you mean \"hertz_sphere\"?") != std::string::npos;
  });
}

BOOST_AUTO_TEST_CASE(each_benchmark_has_its_table_on_the_page_of_a_case) {
  std::string pages;
  for (const auto& folder : std::filesystem::directory_iterator(testing::source_dir() / "examples"))
    if (exists(folder.path() / "case.toml"))
      pages += testing::read_file(folder.path() / "README.md");
  VerifyOptions options;
  options.list = true;
  std::istringstream lines(report_of(options).text);
  int benchmarks = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line[0] == ' ') continue;
    const std::string name = line.substr(0, line.find(' '));
    const bool shown = pages.find("| **`" + name + "`") != std::string::npos ||
                       pages.find("| **`" + name + "/") != std::string::npos;
    BOOST_TEST(shown, name << " is on a page");
    ++benchmarks;
  }
  BOOST_TEST(benchmarks > 0);
}

BOOST_AUTO_TEST_CASE(quick_leaves_out_slow_models_unless_they_are_named) {
  VerifyOptions options;
  options.list = options.quick = true;
  BOOST_TEST(!report_of(options).says("arch"));
  options.names = {"arch", "hertz_sphere/axisymmetric"};
  const Report report = report_of(options);
  BOOST_TEST(report.says("arch"));
  BOOST_TEST(report.says("hertz_sphere/axisymmetric"));
  BOOST_TEST(!report.says("hertz_sphere/hexahedra"));
}
