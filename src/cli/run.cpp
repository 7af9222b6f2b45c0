#include "run.h"

#include <algorithm>
#include <iostream>
#include <optional>
#include <utility>

#include "checkpoints.h"
#include "heartbeat.h"
#include "import.h"
#include "partition.h"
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
#include "stickslip/output/tables.h"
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
  void finish(Snapshot& state, const BulkFields& fatigue) override {
    for (Observer* member : members_) member->finish(state, fatigue);
  }
  void warning(const std::string& message) override {
    for (Observer* member : members_) member->warning(message);
  }

 private:
  std::vector<Observer*> members_;
};

/// A run that fails sooner than this, in seconds, leaves nothing that is missed.
constexpr double worth_keeping = 10;

/// A run on its way into a folder, which is locked. Calls are collective.
class Recording {
 public:
  Recording(const Comm& comm, Simulation& simulation, const std::filesystem::path& path,
            const Checkpoints::Past& past)
      : comm_(comm),
        simulation_(simulation),
        folder_(comm, path, past.succession),
        surfaces_(simulation.input()) {
    or_withdraw([&] {
      // First in the manifest, it outlasts a resumption, and goes before the files that it needs.
      comm.on_root([&] { folder_.claim(checkpoint_name); });
      writer_.emplace(comm, folder_, simulation.input(), simulation.timings(), past.history);
      comm.on_root([&] { folder_.write("view.py", view_script()); });
    });
    std::cout << folder_.take_notes();
  }

  void attach(Checkpoints& checkpoints) {
    checkpoints_ = &checkpoints;
    checkpoints.attach(folder_, [this](const Archive& archive) {
      writer_->serialize(archive["series"]);
      surfaces_.serialize(archive["limit_surfaces"]);
    });
  }

  Outcome run(const Stopwatch& watch, Observer& follower) {
    std::ostream silent(nullptr);
    std::ostream& out = comm_.root() ? std::cout : silent;
    std::ostream& errors = comm_.root() ? std::cerr : silent;
    Console console(out, errors, output_is_terminal(), simulation_.input());
    console.start(simulation_.overview(), comm_.size());
    Pictures pictures(simulation_);
    Observers observers{&*writer_, &console, &surfaces_, &pictures, &follower, checkpoints_};
    Outcome outcome;
    or_withdraw([&] { outcome = simulation_.run(observers); });
    if (checkpoints_ != nullptr) checkpoints_->close();

    Usage usage{comm_.size(), watch.seconds(), comm_.sum(peak_memory_mb()), simulation_.timings(),
                comm_.max(peak_memory_mb())};
    if (checkpoints_ != nullptr) checkpoints_->complete(outcome, usage);
    const std::string page =
        report_html(simulation_, folder_.path(), outcome, usage, surfaces_.charts(), &pictures);
    comm_.on_root([&] {
      if (!surfaces_.csv().empty()) folder_.write("limit_surface.csv", surfaces_.csv());
      if (!outcome.slip_contours.empty()) folder_.write("events.csv", event_table(outcome.events));
      folder_.write("report.html", page);
      folder_.write(summary_name, summary_json(simulation_.overview(), outcome, usage));
      console.finish(outcome, usage, folder_.path());
      folder_.prune(outcome.status == Status::converged);
      out << folder_.take_notes();
    });
    return outcome;
  }

 private:
  /// If the work ends in an error from which no run can be resumed, the earlier results come back.
  void or_withdraw(const std::function<void()>& work) {
    const auto withdraw = [&] {
      if (checkpoints_ != nullptr) checkpoints_->close();
      folder_.withdraw(age_.seconds() > worth_keeping);
      std::cout << folder_.take_notes();
    };
    try {
      work();
    } catch (const InputError&) {
      comm_.on_root(withdraw);
      throw;
    } catch (const SystemError&) {
      comm_.on_root([&] {
        if (!std::filesystem::exists(folder_.path() / checkpoint_name)) withdraw();
      });
      throw;
    }
  }

  Comm comm_;
  Simulation& simulation_;
  Stopwatch age_;
  ResultFolder folder_;
  std::optional<ResultWriter> writer_;
  LimitSurfaces surfaces_;
  Checkpoints* checkpoints_ = nullptr;
};

bool is_hold_file(const InputFile& file) try {
  return file.has("body") && !file.is_case();
} catch (const InputError&) {
  return false;
}

}  // namespace

Case case_in(const Comm& comm, const InputFile& file) try {
  Case input;
  comm.agree([&] { input = parse_case(file.text, file.path, file.overrides); });
  return input;
} catch (const InputError&) {
  if (!is_hold_file(file)) throw;
  throw InputError({file.path.string(), 0, ""},
                   "this is a hold file, not a case. Use stickslip hold.");
}

Case read_case_only(const Comm& comm, const std::filesystem::path& file,
                    const std::vector<std::string>& overrides) {
  return case_in(comm, {file, read_case_text(comm, file), overrides});
}

std::filesystem::path folder_for(const RunOptions& options) {
  if (!options.folder.empty()) return options.folder;
  std::filesystem::path folder = options.file;
  if (extension_of(folder) == ".toml" || extension_of(folder) == ".inp") folder.replace_extension();
  return folder += ".out";
}

Outcome solve_into(const Comm& comm, Simulation& simulation, const std::filesystem::path& path,
                   const Stopwatch& watch, Observer& follower, bool overwrite) {
  ResultFolder::probe(comm, path);
  const FolderLock lock(comm, path);
  ResultFolder::refuse_foreign(comm, path, Product::run);
  return Recording(comm, simulation, path, {{Product::run, overwrite}, {}}).run(watch, follower);
}

ExitCode run_command(const Comm& comm, const RunRequest& request) {
  const RunOptions& options = request.run;
  const std::filesystem::path path = folder_for(options);
  const Stopwatch watch;
  const bool is_deck = extension_of(options.file) == ".inp";
  InputFile file{options.file, is_deck ? "" : read_case_text(comm, options.file),
                 options.overrides};
  ResultFolder::probe(comm, path);
  FolderLock lock(comm, path);
  // A checkpoint vouches for its folder, even in a copy that has lost the hidden manifest.
  std::error_code error;
  if (comm.max(request.resume && std::filesystem::exists(path / checkpoint_name, error) ? 1 : 0) ==
      0)
    ResultFolder::refuse_foreign(comm, path, Product::run);

  if (is_deck) {
    file.path = import_for_run(comm, options.file, path);
    file.text = read_case_text(comm, file.path);
  }

  // The watchdog comes last, so that it is gone before what it looks at.
  std::optional<Simulation> simulation;
  std::optional<Recording> recording;
  Heartbeat heartbeat(comm.root());
  Watchdog watchdog(comm, request, watch, lock);
  Case input = case_in(comm, file);
  if (request.resume) input.revision = revision_in(comm, path);
  const StoredParts parts = parts_of(file, comm.size());
  if (input.revision == Revision::latest &&
      comm.max(comm.root() && std::filesystem::exists(parts.folder, error) ? 1 : 0) > 0) {
    simulation.emplace(comm, std::move(input), parts);
  } else {
    simulation.emplace(comm, std::move(input));
  }
  Checkpoints checkpoints(comm, *simulation, request, file.statements(), watch, watchdog);
  const Checkpoints::Past past = checkpoints.take_up(path);
  {
    // Only now that the input is accepted do earlier results make way.
    const auto paused = watchdog.pause();
    recording.emplace(comm, *simulation, path, past).attach(checkpoints);
  }
  Observers followers{&heartbeat, &watchdog};
  const Outcome outcome = recording->run(watch, followers);
  if (outcome.status == Status::converged) return ExitCode::done;
  if (comm.root()) std::cerr << outcome.message + '\n';
  if (outcome.status == Status::interrupted) return ExitCode::interrupted;
  return outcome.status == Status::no_equilibrium ? ExitCode::no_equilibrium
                                                  : ExitCode::not_converged;
}

}  // namespace stickslip
