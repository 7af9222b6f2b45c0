#include "run.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "checkpoints.h"
#include "stickslip/cli/commands.h"
#include "stickslip/core/paths.h"
#include "stickslip/input/input_file.h"
#include "stickslip/input/read_case.h"
#include "stickslip/output/checkpoint_file.h"
#include "stickslip/output/console.h"
#include "stickslip/output/folder_lock.h"
#include "stickslip/output/limit_surfaces.h"
#include "stickslip/output/report_page.h"
#include "stickslip/output/summary.h"
#include "stickslip/output/view_script.h"
#include "stickslip/output/writer.h"
#include "stickslip/solve/simulation.h"

namespace stickslip {
namespace {

/// Passes each call on to several observers, in order. Null ones are left out.
class Observers : public Observer {
 public:
  Observers(std::initializer_list<Observer*> members) {
    for (Observer* member : members) {
      if (member != nullptr) members_.push_back(member);
    }
  }

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override {
    for (Observer* member : members_) member->increment(row, progress, state);
  }
  bool accept(double time) override {
    return std::all_of(members_.begin(), members_.end(),
                       [time](Observer* member) { return member->accept(time); });
  }
  bool goes_on(bool is_last) override {
    return std::all_of(members_.begin(), members_.end(),
                       [is_last](Observer* member) { return member->goes_on(is_last); });
  }
  void failure(Snapshot& iterate) override {
    for (Observer* member : members_) member->failure(iterate);
  }
  void warning(const std::string& message) override {
    for (Observer* member : members_) member->warning(message);
  }

 private:
  std::vector<Observer*> members_;
};

bool is_hold_file(const InputFile& file) try {
  return file.has("body") && !file.is_case();
} catch (const InputError&) {
  return false;
}

Case case_in(const Comm& comm, const InputFile& file) try {
  Case input;
  comm.agree([&] { input = parse_case(file.text, file.path, file.overrides); });
  return input;
} catch (const InputError&) {
  if (!is_hold_file(file)) throw;
  throw InputError({file.path.string(), 0, ""},
                   "this is a hold file, not a case. Use stickslip hold.");
}

}  // namespace

Case read_case_only(const Comm& comm, const std::filesystem::path& file,
                    const std::vector<std::string>& overrides) {
  return case_in(comm, {file, read_case_text(comm, file), overrides});
}

std::filesystem::path folder_for(const RunOptions& options) {
  if (!options.folder.empty()) return options.folder;
  std::filesystem::path folder = options.file;
  if (extension_of(folder) == ".toml") folder.replace_extension();
  return folder += ".out";
}

Outcome solve_into(const Comm& comm, Simulation& simulation, const std::filesystem::path& path,
                   const Stopwatch& watch, Observer* follower, Checkpoints* checkpoints) {
  const FolderLock lock(comm, path);
  const Checkpoints::Past past =
      checkpoints != nullptr ? checkpoints->take_up(path) : Checkpoints::Past();
  ResultFolder folder(comm, path, past.files);
  // First in the manifest, it outlasts a resumption, and goes before the files that it needs.
  comm.on_root([&] { folder.claim(checkpoint_name); });
  ResultWriter writer(comm, folder, simulation.input(), simulation.timings(), past.history);
  comm.on_root([&] { folder.write("view.py", view_script()); });
  std::ostream silent(nullptr);
  std::ostream& out = comm.root() ? std::cout : silent;
  std::ostream& errors = comm.root() ? std::cerr : silent;
  Console console(out, errors, output_is_terminal(), simulation.input());
  console.start(simulation.overview(), comm.size());

  LimitSurfaces surfaces(simulation.input());
  Observers observers{&writer, &console, &surfaces, follower, checkpoints};
  if (checkpoints != nullptr) {
    checkpoints->attach(folder, [&](const Archive& archive) {
      writer.keep(archive["series"]);
      surfaces.keep(archive["limit_surfaces"]);
    });
  }
  Outcome outcome = simulation.run(observers);
  Usage usage{comm.size(), watch.seconds(), comm.sum(peak_memory_mb()), simulation.timings(),
              comm.max(peak_memory_mb())};
  if (checkpoints != nullptr) checkpoints->complete(outcome, usage);
  comm.on_root([&] {
    if (!surfaces.csv().empty()) folder.write("limit_surface.csv", surfaces.csv());
    folder.write("report.html", report_html(simulation, path, outcome, usage, surfaces.charts()));
    folder.write("summary.json", summary_json(simulation.overview(), outcome, usage));
    console.finish(outcome, usage, folder.path());
  });
  return outcome;
}

ExitCode run_command(const Comm& comm, const RunRequest& request) {
  const RunOptions& options = request.run;
  const Stopwatch watch;
  const InputFile file{options.file, read_case_text(comm, options.file), options.overrides};
  Case input = case_in(comm, file);
  ResultFolder::probe(comm, folder_for(options));
  FolderLock::probe(comm, folder_for(options));
  if (request.resume) input.revision = revision_in(comm, folder_for(options));
  Simulation simulation(comm, std::move(input));
  Checkpoints checkpoints(comm, simulation, request, file.statements(), watch);

  // Only now that the input is accepted do earlier results make way.
  const Outcome outcome =
      solve_into(comm, simulation, folder_for(options), watch, nullptr, &checkpoints);
  if (outcome.status == Status::converged) return ExitCode::done;
  if (comm.root()) std::cerr << outcome.message + '\n';
  if (outcome.status == Status::interrupted) return ExitCode::interrupted;
  return outcome.status == Status::no_equilibrium ? ExitCode::no_equilibrium
                                                  : ExitCode::not_converged;
}

}  // namespace stickslip
