#include "checkpoints.h"

#include <fmt/format.h>

#include <iostream>

#include "stickslip/core/version.h"
#include "stickslip/output/checkpoint_file.h"
#include "stickslip/output/history_file.h"
#include "stickslip/output/previous.h"

namespace stickslip {
namespace {

constexpr double share_of_run = 0.02;
constexpr double least_interval = 1;  ///< in seconds

/// A run that gets stuck mostly does so as a step begins, and can then be stopped only at its last
/// checkpoint. So it may spend these seconds, beyond its share, on checkpoints at the ends of
/// steps.
constexpr double allowance = 0.1;

void serialize_usage(const Archive& archive, Usage& usage) {
  archive.serialize("wall_seconds", usage.wall_seconds);
  std::vector<std::pair<std::string, double>> phases(usage.timings.begin(), usage.timings.end());
  archive.serialize_columns("phases seconds", phases, [](std::pair<std::string, double>& phase) {
    return std::tie(phase.first, phase.second);
  });
  usage.timings = {phases.begin(), phases.end()};
}

/// Also if that cannot be told: reading it then gives the cause.
bool has_checkpoint(const Comm& comm, const std::filesystem::path& folder) {
  std::error_code error;
  const bool is_absent =
      comm.root() && !std::filesystem::exists(folder / checkpoint_name, error) && !error;
  return comm.max(is_absent ? 1 : 0) == 0;
}

}  // namespace

Revision revision_in(const Comm& comm, const std::filesystem::path& folder) {
  if (!has_checkpoint(comm, folder)) return Revision::latest;
  SavedState state = read_checkpoint(comm, folder / checkpoint_name);
  int revision = static_cast<int>(Revision::first);
  Archive(comm, state, Archive::Way::restore).serialize("revision", revision);
  if (revision > static_cast<int>(Revision::latest)) {
    throw InputError({(folder / checkpoint_name).string(), 0, ""},
                     "the checkpoint is from a later version. Resume it with that one.");
  }
  return static_cast<Revision>(revision);
}

Checkpoints::Checkpoints(const Comm& comm, Simulation& simulation, const RunRequest& request,
                         std::vector<Statement> statements, const Stopwatch& watch,
                         Watchdog& watchdog)
    : comm_(comm),
      simulation_(simulation),
      request_(request),
      statements_(std::move(statements)),
      watch_(watch),
      watchdog_(watchdog),
      stopper_(comm, watch, request.walltime),
      outline_(statements_, simulation.input()),
      mesh_(simulation.mesh_fingerprint()) {}

Checkpoints::Past Checkpoints::take_up(const std::filesystem::path& folder) {
  Past past{{Product::run, request_.overwrite}, {}};
  if (!request_.resume) return past;
  const std::filesystem::path file = folder / checkpoint_name;
  if (!has_checkpoint(comm_, folder)) {
    if (comm_.root())
      std::cout << fmt::format("{} has no checkpoint, so the run starts afresh.{}\n",
                               folder.string(), advice_on_previous(folder));
    return past;
  }

  const Timed timed(simulation_.timings(), "checkpoint");
  SavedState& state = saved_.emplace(read_checkpoint(comm_, file));
  const Archive archive(comm_, state, Archive::Way::restore);
  CaseOutline earlier;
  earlier.serialize(archive["case"]);
  earlier.require_start_of(statements_, simulation_.input());
  std::string mesh;
  archive.serialize("mesh files", mesh, past.succession.kept.emplace());
  if (mesh != mesh_) {
    throw InputError({file.string(), 0, ""},
                     fmt::format("the checkpoint is from another mesh than {}. Put back the mesh "
                                 "that the run began with, or start afresh without --resume.",
                                 simulation_.input().mesh.file.string()));
  }

  serialize_usage(archive["usage"], earlier_);
  const Outcome& so_far = simulation_.serialize(archive["solver"]);
  comm_.on_root([&] {
    past.history = recall_history(folder / history_name, so_far);
    past.succession.vouched = {checkpoint_name};
    if (only_adds_rows(folder / history_name, past.history))
      past.succession.vouched.emplace_back(history_name);
    std::cout << fmt::format("Resuming after row {} of the history, at time {:g}.\n",
                             so_far.increments, so_far.final.time);
    if (simulation_.input().revision != Revision::latest)
      std::cout << "An earlier version began this run, so it keeps that one's cells, pairing and "
                   "time steps. Start afresh to get today's.\n";
  });
  watchdog_.note_checkpoint(so_far, false);
  return past;
}

void Checkpoints::attach(ResultFolder& folder, Serializer serialize_outputs) {
  folder_ = &folder;
  serialize_outputs_ = std::move(serialize_outputs);
  if (saved_) serialize_outputs_(Archive(comm_, *saved_, Archive::Way::restore)["output"]);
  saved_.reset();
  watchdog_.attach(folder, simulation_.overview(), earlier_);
  since_last_ = Stopwatch();
}

bool Checkpoints::goes_on(bool is_last) {
  reason_ = stopper_.reason(2 * cost_);
  const bool ends = is_last || !reason_.empty();
  if (ends) watchdog_.stand_down();
  if (ends || comm_.max(is_due() ? 1 : 0) > 0) save();
  is_at_milestone_ = false;
  return reason_.empty();
}

bool Checkpoints::is_due() const {
  const double seconds = since_last_.seconds();
  if (request_.checkpoint_interval) return seconds >= *request_.checkpoint_interval;
  return seconds >= std::max(least_interval, cost_ / share_of_run) ||
         (is_at_milestone_ && total_cost_ < allowance + share_of_run * watch_.seconds());
}

void Checkpoints::save() {
  Usage usage = with_earlier({comm_.size(), watch_.seconds(), 0, simulation_.timings()});
  const Timed timed(simulation_.timings(), "checkpoint");
  const Stopwatch cost;
  SavedState state;
  const Archive archive(comm_, state, Archive::Way::save);
  std::string writer = version();
  int files = folder_->claims();
  int revision = static_cast<int>(simulation_.input().revision);
  archive.serialize("version revision mesh files", writer, revision, mesh_, files);
  outline_.serialize(archive["case"]);
  serialize_usage(archive["usage"], usage);
  const Outcome& so_far = simulation_.serialize(archive["solver"]);
  serialize_outputs_(archive["output"]);
  write_checkpoint(comm_, state, *folder_);
  watchdog_.note_checkpoint(so_far, true);
  cost_ = cost.seconds();
  total_cost_ += cost_;
  since_last_ = Stopwatch();
}

Usage Checkpoints::with_earlier(Usage usage) const {
  usage.wall_seconds += earlier_.wall_seconds;
  for (const auto& [phase, seconds] : earlier_.timings) usage.timings[phase] += seconds;
  return usage;
}

void Checkpoints::complete(Outcome& outcome, Usage& usage) const {
  usage = with_earlier(std::move(usage));
  if (outcome.status == Status::interrupted)
    outcome.message += ' ' + reason_ + " Go on from the checkpoint with --resume.";
}

}  // namespace stickslip
