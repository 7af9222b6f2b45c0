#pragma once

#include <functional>
#include <optional>
#include <stdexcept>

#include "embedded.h"
#include "stickslip/verify/verify.h"

namespace stickslip::verify {

/// The tolerance of answers that the method gives exactly on any mesh.
constexpr double solver_tolerance = 1e-8;

/// The state at the end of a step, or the last good one before a limit.
struct StepEnd {
  HistoryRow row;
  std::vector<PointResult> points;  ///< of the first contact that has a bond, else of the first
  BulkFields bulk;                  ///< at this rank's nodes, if asked for
  std::vector<PathResult> paths{};
};

struct Run {
  Case input;
  Outcome outcome;
  std::vector<HistoryRow> rows;
  std::vector<StepEnd> ends;
  BulkFields fatigue{};  ///< at this rank's nodes

  double parameter(const std::string& name) const { return input.parameters.at(name); }
  const StepEnd& end_of(const std::string& step, int cycle = 1) const;
  /// How much a history column grew during a step that is not the first.
  double growth(const std::string& step, const std::string& column) const;
};

/// The greatest magnitude of a function of the rows. It is NaN if any value is.
double greatest(const Run& run, const std::function<double(const HistoryRow&)>& value);

struct Request {
  std::string file;  ///< under examples/
  std::vector<std::string> overrides{};
  std::optional<Status> expected = Status::converged;  ///< empty: an answer or a limit
  bool with_bulk = false;
  std::optional<Mesh> mesh{};                                            ///< in place of the case's
  std::function<void(const HistoryRow&, const ContactResult&)> watch{};  ///< of the first contact
};

/// A run ended in a way that leaves nothing to compare.
class RunFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a benchmark works with: it solves examples, and prints and counts checks.
class Bench {
 public:
  Bench(const Comm& comm, const VerifyOptions& options, std::ostream& out);

  const Comm& comm() const { return comm_; }
  Run run(Request request);

  /// The error is relative to the reference.
  void compare(const std::string& quantity, double computed, double reference, double tolerance);
  /// The error is relative to `scale`.
  void compare(const std::string& quantity, double computed, double reference, double tolerance,
               double scale);
  /// For a quantity that is itself a relative error.
  void small(const std::string& quantity, double error, double tolerance);
  void at_most(const std::string& quantity, double computed, double bound);

  /// Runs one model's checks under a title.
  void examine(const std::string& title, void (*model)(Bench&));
  int checks() const { return checks_; }
  int failures() const { return failures_; }

 private:
  void print(const std::string& quantity, const std::array<std::string, 4>& columns,
             const std::string& verdict);
  std::string judge(bool passed);

  Comm comm_;
  const VerifyOptions& options_;
  Unpacked files_;
  std::ostream& out_;
  bool headed_ = false;
  int checks_ = 0;
  int failures_ = 0;
  int runs_ = 0;       ///< of the present model
  long unknowns_ = 0;  ///< the most among those runs
};

}  // namespace stickslip::verify
