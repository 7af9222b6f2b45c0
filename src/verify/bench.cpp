#include "bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace stickslip::verify {
namespace {

class Recorder : public Observer {
 public:
  Recorder(Run& run, const Request& request) : run_(run), request_(request) {}

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override {
    run_.rows.push_back(row);
    if (request_.watch) request_.watch(row, state.contacts(false).front());
    if (!progress.ends_step) return;
    const std::vector<ContactResult> contacts = state.contacts(false);
    run_.ends.push_back({row, {}, {}, state.paths()});
    for (int c = count(contacts) - 1; c >= 0; --c) {
      if (run_.input.contacts[c].bond || !run_.input.has_bonds())
        run_.ends.back().points = contacts[c].points;
    }
    if (request_.with_bulk) run_.ends.back().bulk = state.bulk();
  }
  void finish(Snapshot& /*state*/, const BulkFields& fatigue) override { run_.fatigue = fatigue; }

 private:
  Run& run_;
  const Request& request_;
};

/// Percentages for errors of the mesh, powers of ten for those of the solver.
std::string ratio(double value, double tolerance) {
  return tolerance < 1e-4 ? fmt::format("{:.1e}", value) : fmt::format("{:.2f} %", 100 * value);
}

std::string number(double value) {
  return fmt::format("{:.6g}", value);
}

}  // namespace

const StepEnd& Run::end_of(const std::string& step, int cycle) const {
  for (const StepEnd& end : ends) {
    if (end.row.step == step && end.row.cycle == cycle) return end;
  }
  throw RunFailed(fmt::format("The run did not reach the step \"{}\".", step));
}

double Run::growth(const std::string& step, const std::string& column) const {
  const StepEnd* end = &end_of(step);
  return end->row[column] - std::prev(end)->row[column];
}

double greatest(const Run& run, const std::function<double(const HistoryRow&)>& value) {
  double most = 0;
  for (const HistoryRow& row : run.rows) {
    const double size = std::abs(value(row));
    if (std::isnan(size)) return size;
    most = std::max(most, size);
  }
  return most;
}

Bench::Bench(const Comm& comm, const VerifyOptions& options, std::ostream& out)
    : comm_(comm), options_(options), files_(comm), out_(out) {}

Run Bench::run(Request request) {
  std::vector<std::string> overrides = options_.overrides;
  overrides.insert(overrides.end(), request.overrides.begin(), request.overrides.end());
  Run run{files_.read("examples/" + request.file, overrides), {}, {}, {}};
  Simulation simulation = request.mesh ? Simulation(comm_, run.input, std::move(*request.mesh))
                                       : Simulation(comm_, run.input);
  ++runs_;
  unknowns_ = std::max(unknowns_, simulation.overview().unknowns);

  Recorder recorder(run, request);
  run.outcome = options_.solve ? options_.solve(simulation, recorder) : simulation.run(recorder);
  const Status status = run.outcome.status;
  if (status == Status::not_converged || status != request.expected.value_or(status)) {
    std::string name = request.file;
    for (const std::string& assignment : request.overrides) name += " --set " + assignment;
    const bool held = status == Status::converged;
    throw RunFailed(name + ": " + (held ? "it held to the end." : run.outcome.message));
  }
  return run;
}

void Bench::compare(const std::string& quantity, double computed, double reference,
                    double tolerance) {
  compare(quantity, computed, reference, tolerance, std::abs(reference));
}

void Bench::compare(const std::string& quantity, double computed, double reference,
                    double tolerance, double scale) {
  const double error = std::abs(computed - reference) / scale;
  print(quantity,
        {number(computed), number(reference), ratio(error, tolerance), ratio(tolerance, tolerance)},
        judge(error <= tolerance));
}

void Bench::small(const std::string& quantity, double error, double tolerance) {
  print(quantity,
        {fmt::format("{:.3g}", error), "0", ratio(error, tolerance), ratio(tolerance, tolerance)},
        judge(error <= tolerance));
}

void Bench::at_most(const std::string& quantity, double computed, double bound) {
  print(quantity, {fmt::format("{:.3g}", computed), "-", "-", number(bound)},
        judge(computed <= bound));
}

void Bench::examine(const std::string& title, void (*model)(Bench&)) {
  const Stopwatch watch;
  runs_ = 0;
  unknowns_ = 0;
  out_ << title << std::endl;
  try {
    model(*this);
  } catch (const RunFailed& failure) {
    out_ << fmt::format("  {}  {}\n", failure.what(), judge(false));
  }
  std::string size = runs_ > 1 ? fmt::format("{} runs, up to ", runs_) : "";
  if (unknowns_ > 0) size += fmt::format("{} unknowns, ", unknowns_);
  out_ << fmt::format("  ({}{:.1f} s)\n", size, watch.seconds());
}

void Bench::print(const std::string& quantity, const std::array<std::string, 4>& columns,
                  const std::string& verdict) {
  const auto line = [](const std::string& first, const std::array<std::string, 4>& rest) {
    return fmt::format("  {:<44}  {:>12}  {:>11}  {:>8}  {:>9}", first, rest[0], rest[1], rest[2],
                       rest[3]);
  };
  if (!std::exchange(headed_, true)) {
    out_ << line("quantity", {"computed", "reference", "error", "tolerance"}) << '\n';
  }
  out_ << line(quantity, columns) << "  " << verdict << std::endl;
}

std::string Bench::judge(bool passed) {
  ++checks_;
  if (!passed) ++failures_;
  return passed ? "ok" : "FAILED";
}

}  // namespace stickslip::verify
