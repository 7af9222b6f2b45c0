#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <fstream>
#include <numeric>

#include "robustness/audit.h"
#include "stickslip/algebra/runtime.h"
#include "stickslip/mesh/write_msh.h"

namespace stickslip::robustness {
namespace {

struct Options {
  int count = 0;
  int first = 1;
  std::vector<int> seeds;
  bool limits = false;
  bool moving = false;
  bool solids = false;
  bool plastic = false;
  bool accuracy = false;
  bool verbose = false;
  std::string folder;
  Variant variant;

  Sample sample(int seed) const {
    if (plastic) return plastic_sample(seed, variant);
    if (solids) return solid_sample(seed, variant);
    if (moving) return moving_sample(seed, variant);
    return limits ? overloaded_sample(seed, variant) : solvable_sample(seed, variant);
  }
};

struct Tally {
  int models = 0;
  int passed = 0;
  int cutbacks = 0;
  long most_iterations = 0;  ///< in one run
  std::vector<long> unknowns;
  std::vector<int> iterations;

  void add(const Audit& result) {
    ++models;
    passed += result.fault.empty() ? 1 : 0;
    cutbacks += result.outcome.cutbacks;
    most_iterations = std::max<long>(most_iterations, result.outcome.newton_iterations);
    unknowns.push_back(result.unknowns);
    iterations.insert(iterations.end(), result.iterations.begin(), result.iterations.end());
  }
  int median() {
    std::sort(iterations.begin(), iterations.end());
    return iterations.empty() ? 0 : iterations[iterations.size() / 2];
  }
  void print(const std::string& name) {
    const double total = std::accumulate(iterations.begin(), iterations.end(), 0.0);
    std::sort(unknowns.begin(), unknowns.end());
    fmt::print("{:<12} {:>6} {:>7.1f} % {:>10} {:>8} {:>6} {:>6.1f} {:>6} {:>9}\n", name, models,
               100.0 * passed / std::max(1, models), iterations.size(), cutbacks, median(),
               total / std::max(1, count(iterations)), most_iterations,
               unknowns.empty() ? 0 : unknowns[unknowns.size() / 2]);
  }
};

void write_sample(const Sample& sample, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  write_msh(sample.mesh, folder / "mesh.msh");
  std::ofstream file(folder / "case.toml");
  file.exceptions(std::ios::failbit | std::ios::badbit);
  // A mesh in memory keeps its order, but a file's triangles and tetrahedra are raised by default.
  std::string text = sample.text;
  const std::vector<Shape>& shapes = sample.mesh.cells.shapes;
  const std::string heading = "[mesh]\n";
  if (std::all_of(shapes.begin(), shapes.end(), [](Shape shape) { return info(shape).order == 1; }))
    text.insert(text.find(heading) + heading.size(), "order = 1\n");
  file << "# " << sample.family << ": " << sample.description << "\n\n" << text;
}

/// Counts an error above 1 % as a fault.
Audit audit_accuracy(int seed, const Options& options, std::string& remarks) {
  auto [result, fine, errors] = accuracy_of(seed, options.variant);
  errors["energy.numerical"] = result.numerical_share;
  if (!fine.fault.empty()) result.fault = "in finer increments: " + fine.fault;
  for (const auto& [name, error] : errors) {
    remarks += fmt::format(", {} {:.2f} %", name, 100 * error);
    if (error > 0.01 && result.fault.empty()) result.fault = name + " is off by more than 1 %";
  }
  return result;
}

bool run_all(const Options& options) {
  std::map<std::string, Tally> families;
  Tally all;
  int yielded = 0;
  for (const int seed : options.seeds) {
    const auto start = std::chrono::steady_clock::now();
    const Sample sample = options.sample(seed);
    if (options.accuracy && !sample.determinate) continue;
    std::string remarks;
    const Audit result = options.accuracy ? audit_accuracy(seed, options, remarks) : audit(sample);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    families[sample.family].add(result);
    all.add(result);
    if (options.plastic && result.fault.empty() && result.outcome.final["energy.plastic"] > 0)
      ++yielded;
    if (options.verbose || !result.fault.empty()) {
      fmt::print(
          "seed {}: {} unknowns, {} increments, {} iterations, {} cycles, {} cutbacks, {:.2f} s{}; "
          "{}: {}\n",
          seed, result.unknowns, result.outcome.increments, result.outcome.newton_iterations,
          result.outcome.linear_iterations, result.outcome.cutbacks, time.count(), remarks,
          sample.family, sample.description);
    }
    if (!result.fault.empty()) fmt::print("  FAILED {}: {}\n", seed, result.fault);
    std::fflush(stdout);
  }
  fmt::print("\n{:<12} {:>6} {:>9} {:>10} {:>8} {:>6} {:>6} {:>6} {:>9}\n", "family", "models",
             "passed", "increments", "cutbacks", "median", "mean", "worst", "unknowns");
  for (auto& [name, tally] : families) tally.print(name);
  all.print("all");
  fmt::print(
      "The median and the mean are of the Newton iterations in an increment, and the worst of "
      "those in a run. The unknowns are the median.\n");
  if (options.plastic) fmt::print("{} of the models have yielded.\n", yielded);
  if (options.solids || options.plastic) return all.passed >= 0.98 * all.models;
  if (options.moving) return all.passed >= 0.97 * all.models;
  return all.passed >= 0.99 * all.models && (options.limits || all.median() <= 5);
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Solves seeded models with default settings, and checks each solution.");
  app.add_option("-n,--count", options.count, "How many models")->check(CLI::PositiveNumber);
  app.add_option("-s,--seed", options.first, "The first seed")->check(CLI::NonNegativeNumber);
  app.add_option("seeds", options.seeds, "These models only")->check(CLI::NonNegativeNumber);
  app.add_option("--linear", options.variant.linear, "The linear path")
      ->check(CLI::IsMember({"auto", "direct", "condensed", "multigrid"}));
  app.add_option("--friction", options.variant.most_friction, "The greatest coefficient")
      ->check(CLI::NonNegativeNumber);
  CLI::Option* limits = app.add_flag("--limits", options.limits, "Load past a known limit");
  CLI::Option* moving =
      app.add_flag("--moving", options.moving, "Finite sliding and dynamics; 100 models")
          ->excludes(limits);
  CLI::Option* solids =
      app.add_flag("--solids", options.solids, "Assemblies from drawings; 200 models")
          ->excludes(limits)
          ->excludes(moving);
  CLI::Option* plastic = app.add_flag("--plastic", options.plastic, "Bodies that yield; 100 models")
                             ->excludes(limits)
                             ->excludes(moving)
                             ->excludes(solids);
  app.add_flag("--accuracy", options.accuracy, "Compare automatic increments with finer ones")
      ->excludes(limits)
      ->excludes(moving)
      ->excludes(solids)
      ->excludes(plastic);
  app.add_option("--write", options.folder, "Only write the first model to this folder");
  app.add_flag("-v,--verbose", options.verbose, "Print a line for every model");
  CLI11_PARSE(app, argc, argv);

  if (options.seeds.empty()) {
    options.seeds.resize(options.count > 0                   ? options.count
                         : options.moving || options.plastic ? 100
                         : options.solids                    ? 200
                                                             : 500);
    std::iota(options.seeds.begin(), options.seeds.end(), options.first);
  }
  const Runtime runtime;
  if (!options.folder.empty()) {
    write_sample(options.sample(options.seeds.front()), options.folder);
    return 0;
  }
  return run_all(options) ? 0 : 1;
}

}  // namespace
}  // namespace stickslip::robustness

int main(int argc, char** argv) {
  try {
    return stickslip::robustness::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
