#include "arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>

#include "stickslip/core/errors.h"
#include "stickslip/core/version.h"
#include "stopping.h"
#include "usage.h"

namespace stickslip {
namespace {

using Words = std::vector<std::string>;

constexpr const char* no_command =
    "stickslip: name a command: run, check, partition, init, import, hold, sweep or verify. "
    "See stickslip --help.";
constexpr const char* exit_codes =
    "Exit codes: 0 done, 1 a verify check failed, 2 bad input, 3 no equilibrium,\n"
    "4 did not converge, 5 stopped early with a checkpoint, 6 the system failed (disk, memory).";

void add_overrides(CLI::App& command, Words& overrides) {
  command.add_option("--set", overrides, "Replace a parameter, or TABLE_NAME.KEY; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_folder(CLI::App& command, std::filesystem::path& folder) {
  command
      .add_option("-o,--output", folder, "Where results go (default: the file with .out for .toml)")
      ->type_name("DIR");
}

void add_overwrite(CLI::App& command, bool& overwrite) {
  command.add_flag("--overwrite", overwrite,
                   "Remove the folder's earlier results, which otherwise move to previous/N");
}

void add_time(CLI::App& command, const std::string& name, std::optional<double>& seconds,
              const std::string& help) {
  const auto read = [name, &seconds](const std::string& text) { seconds = seconds_in(name, text); };
  command.add_option_function<std::string>(name, read, help)->type_name("TIME");
}

CLI::App* add_run(CLI::App& app, RunRequest& request) {
  RunOptions& options = request.run;
  CLI::App* command = app.add_subcommand("run", "Solve a case; the same under mpirun or srun");
  command->add_option("CASE", options.file, "The case file, or an Abaqus or CalculiX deck")
      ->type_name("")
      ->required();
  add_folder(*command, options.folder);
  add_overwrite(*command, request.overwrite);
  add_overrides(*command, options.overrides);
  command->add_flag("--resume", request.resume, "Go on from the checkpoint, if there is one");
  add_time(*command, "--walltime", request.walltime, "Stop with a checkpoint within this time");
  add_time(*command, "--checkpoint-interval", request.checkpoint_interval,
           "Between checkpoints (default: so that they take 2 % of the run)");
  command->footer("TIME is seconds, MM:SS, H:MM:SS or D-H:MM:SS. Arguments after -- go to PETSc.");
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Validate a case or a mesh without solving");
  command->add_option("FILE", options.file, "A case (.toml) or a mesh")->type_name("")->required();
  command->add_flag("--json", options.json, "Print JSON");
  add_overrides(*command, options.overrides);
  return command;
}

CLI::App* add_partition(CLI::App& app, PartitionOptions& options) {
  CLI::App* command =
      app.add_subcommand("partition", "Cut a model once, so that each rank reads only its part");
  command->add_option("CASE", options.file, "The case file")->type_name("")->required();
  command->add_option("-n,--ranks", options.ranks, "The ranks that will run it")
      ->type_name("RANKS")
      ->required();
  add_overrides(*command, options.overrides);
  return command;
}

CLI::App* add_init(CLI::App& app, InitOptions& options) {
  CLI::App* command = app.add_subcommand("init", "Start a case from a mesh, and propose contacts");
  command->add_option("MESH", options.mesh, "The mesh file")->type_name("")->required();
  command->add_option("-o,--output", options.file, "The case (default: the mesh with .toml)")
      ->type_name("CASE");
  command->add_flag("--force", options.force, "Replace the case if it exists");
  return command;
}

CLI::App* add_import(CLI::App& app, ImportOptions& options) {
  CLI::App* command = app.add_subcommand("import", "Write a case from an Abaqus or CalculiX deck");
  command->add_option("DECK", options.deck, "An .inp file")->type_name("")->required();
  command->add_option("-o,--output", options.file, "The case (default: the deck with .toml)")
      ->type_name("CASE");
  command->add_flag("--force", options.force, "Replace the case if it exists");
  return command;
}

CLI::App* add_hold(CLI::App& app, HoldOptions& options) {
  CLI::App* command = app.add_subcommand("hold", "Rigid statics: can friction hold these bodies?");
  command->add_option("FILE", options.file, "A hold file or a case")->type_name("")->required();
  command->add_flag("--json", options.json, "Print JSON");
  add_overrides(*command, options.overrides);
  return command;
}

CLI::App* add_sweep(CLI::App& app, SweepRequest& request) {
  SweepOptions& options = request.options;
  CLI::App* command = app.add_subcommand("sweep", "Many runs of a case or a hold file");
  command->add_option("FILE", request.run.file, "A case or a hold file")->type_name("")->required();
  command
      ->add_option("--vary", options.variations, "What varies; may be repeated, and lists multiply")
      ->type_name("NAME=SPEC")
      ->allow_extra_args(false)
      ->required();
  command->add_option("--samples", options.samples, "Draws from the distributions (default: 100)")
      ->type_name("N");
  command->add_option("--seed", options.seed, "Of those draws (default: 1)")->type_name("S");
  command->add_option("--confidence", options.confidence, "Of intervals and bounds (default: 0.95)")
      ->type_name("C");
  command->add_option("--clamp", options.clamp, "Find the least value of this parameter that holds")
      ->type_name("NAME");
  command->add_option("--safety-factor", options.safety_factor, "On the clamp force (default: 1)")
      ->type_name("F");
  command->add_flag("--resume", options.resume, "Keep the members that an earlier sweep finished");
  add_folder(*command, request.run.folder);
  add_overwrite(*command, options.overwrite);
  add_overrides(*command, request.run.overrides);
  command->footer(
      "SPEC is a,b,c or FROM:TO:COUNT, normal(MEAN,DEVIATION), lognormal(MEAN,DEVIATION),\n"
      "uniform(LOW,HIGH), or @FILE with measured values. Quote brackets from the shell.");
  return command;
}

CLI::App* add_verify(CLI::App& app, VerifyRequest& request) {
  VerifyOptions& options = request.options;
  CLI::App* command = app.add_subcommand("verify", "Compare benchmarks with their references");
  command->add_option("NAME", options.names, "Benchmarks to run (default: all)")->type_name("");
  command->add_flag("--list", options.list, "List the benchmarks");
  command->add_flag("--quick", options.quick, "Leave out the large models");
  command
      ->add_option("-o,--output", request.folder,
                   "Show progress and keep the results, in DIR/EXAMPLE/CASE.out")
      ->type_name("DIR");
  add_overwrite(*command, request.overwrite);
  add_overrides(*command, options.overrides);
  return command;
}

/// All commands. Parsing leaves the options of the one that was named in `request`.
struct CommandLine {
  CommandLine() {
    app.set_version_flag("--version", fmt::format("stickslip {}", version()));
    app.require_subcommand(0, 1);  // so that an unknown option is named first
    add(add_run);
    add(add_check);
    add(add_partition);
    add(add_init);
    add(add_import);
    add(add_hold);
    add(add_sweep);
    add(add_verify);
    app.footer(exit_codes);
  }

  template <class Options>
  void add(CLI::App* (*declare)(CLI::App&, Options&)) {
    const auto options = std::make_shared<Options>();
    declare(app, *options)->callback([this, options] { request = *options; });
  }

  CLI::App app{"A parallel finite element solver for frictional contact.", "stickslip"};
  std::optional<Request> request;
};

CommandUsage usage_of(const CLI::App& command) {
  CommandUsage usage{command.get_name(), command.get_description(), command.get_footer(), {}};
  for (const CLI::Option* option : command.get_options()) {
    Words names;
    for (const std::string& name : option->get_snames()) names.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    if (names.empty()) names.push_back(option->get_name());
    usage.options.push_back({names, option->get_expected() == 0 ? "" : option->get_type_name(),
                             option->get_description(), option->get_required(),
                             option->get_expected_max() > 1});
  }
  return usage;
}

/// Refuses an unknown command, and by name what is planned but not built.
void screen(const Words& words) {
  const Words commands = {"run", "check", "partition", "init", "import", "hold", "sweep", "verify"};
  if (words.empty()) throw InputError(no_command);
  const std::string& first = words.front();
  if (first[0] != '-' && std::find(commands.begin(), commands.end(), first) == commands.end()) {
    throw InputError(fmt::format("stickslip: there is no command \"{}\".{} The commands are {}.",
                                 first, did_you_mean(first, commands), quoted_list(commands)));
  }
}

}  // namespace

std::vector<CommandUsage> command_usages() {
  const CommandLine line;
  std::vector<CommandUsage> usages{usage_of(line.app)};
  for (const CLI::App* command : line.app.get_subcommands(nullptr))
    usages.push_back(usage_of(*command));
  return usages;
}

Words petsc_options(const Words& arguments) {
  const auto divider = std::find(arguments.begin(), arguments.end(), "--");
  return divider == arguments.end() ? Words() : Words(divider + 1, arguments.end());
}

Request parse_arguments(const Words& arguments) {
  const Words words(arguments.begin(), std::find(arguments.begin(), arguments.end(), "--"));
  screen(words);

  CommandLine line;
  CLI::App& app = line.app;
  try {
    app.parse(Words(words.rbegin(), words.rend()));  // CLI11 takes them from the back
  } catch (const CLI::CallForHelp&) {
    return Answer{app.help()};
  } catch (const CLI::CallForVersion& answer) {
    return Answer{fmt::format("{}\n", answer.what())};
  } catch (const CLI::ParseError& error) {
    const std::string command = words[0][0] == '-' ? "stickslip" : "stickslip " + words[0];
    throw InputError(fmt::format("{0}: {1}. See {0} --help.", command, error.what()));
  }
  if (line.request) return *line.request;
  throw InputError(no_command);
}

}  // namespace stickslip
