#include "stickslip/output/console.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "stickslip/core/version.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

std::string counted(long number, const char* noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string pass_name(const std::string& step, int cycle) {
  return cycle == 1 ? step : fmt::format("{} ({})", step, cycle);
}

std::string rough_duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 5400) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

bool output_is_terminal() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDOUT_FILENO) == 0 || kind == nullptr || std::string(kind) == "dumb") return false;
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return true;
  // Open MPI gives its ranks a pseudo-terminal even when its own output goes to a file.
  std::error_code error;
  const std::string target =
      std::filesystem::read_symlink(fmt::format("/proc/{}/fd/1", getppid()), error);
  const std::string own = std::filesystem::read_symlink("/proc/self/fd/1", error);
  return target != own && (target.rfind("/dev/pts/", 0) == 0 || target.rfind("/dev/tty", 0) == 0);
}

Console::Console(std::ostream& out, std::ostream& warnings, bool terminal, const Case& input)
    : out_(out), warnings_(warnings), terminal_(terminal), input_(input) {
  std::vector<int> last_cycles(input.steps.size());
  for (const Pass& pass : input.passes) last_cycles[pass.step] = pass.cycle;
  for (int step = 0; step < count(last_cycles); ++step)
    step_width_ =
        std::max(step_width_, count(pass_name(input.steps[step].name, last_cycles[step])));
}

Console::~Console() {
  erase_bar();
}

void Console::start(const Overview& overview, int ranks) {
  out_ << fmt::format("stickslip {}: {}\n", version(), input_.file.string())
       << fmt::format("{}D, {}, {}, {}; {}, {} linear solver\n", overview.dimension,
                      counted(overview.nodes, "node"), counted(overview.cells, "cell"),
                      counted(overview.unknowns, "unknown"), counted(ranks, "rank"),
                      overview.linear_solver);
  for (const ContactSummary& contact : overview.contacts) {
    out_ << fmt::format("contact \"{}\": {} on \"{}\"\n", contact.name,
                        counted(contact.points, "point"), contact.points_on);
  }
  for (const std::string& message : overview.warnings) warning(message);
  out_ << fmt::format("\n{:<{}}  increment  iterations  residual   open  stick   slip      time\n",
                      "step", step_width_)
       << std::flush;
  draw_bar(0);
}

void Console::increment(const HistoryRow& row, const Progress& progress, Snapshot& /*state*/) {
  if (progress.ends_step && last_time_ == row.time) return;
  last_time_ = row.time;
  const std::string place =
      progress.increments > 0 ? fmt::format("{}/{}", row.increment, progress.increments)
                              : fmt::format("{} {:3.0f}%", row.increment, 100 * progress.fraction);
  erase_bar();
  out_ << fmt::format("{:<{}}  {:>9}  {:>10}  {:>8.1e} {:>6} {:>6} {:>6} {:>7.1f} s\n",
                      pass_name(row.step, row.cycle), step_width_, place, row.iterations,
                      progress.residual, progress.open, progress.stick, progress.slip,
                      watch_.seconds())
       << std::flush;
  draw_bar((progress.pass + progress.fraction) / count(input_.passes));
}

void Console::warning(const std::string& message) {
  if (!warned_.insert(message).second) return;
  erase_bar();
  out_.flush();
  warnings_ << "Warning: " + message + '\n' << std::flush;
}

void Console::finish(const Outcome& outcome, const Usage& usage,
                     const std::filesystem::path& folder) {
  erase_bar();
  for (const std::string& message : outcome.warnings) warning(message);
  if (outcome.finite_from && input_.kinematics == Kinematics::automatic)
    out_ << fmt::format("\nThe kinematics were finite from time {:.4g} on.", *outcome.finite_from);
  for (const FatigueSummary& fatigue : outcome.fatigue) {
    out_ << fmt::format("\nFatigue \"{}\" is {:.4g}{} at {}.", fatigue.name, fatigue.value,
                        std::isfinite(fatigue.cycles)
                            ? fmt::format(", with a life of {:.3g} cycles", fatigue.cycles)
                            : "",
                        point_text(fatigue.at, input_.dimension()));
    if (fatigue.safety_factor)
      out_ << fmt::format(" Its safety factor is {:.3g}.", *fatigue.safety_factor);
  }
  out_ << fmt::format("\n{} {}, {} and {}: {:.1f} s, {:.0f} MB.\n",
                      outcome.status == Status::converged ? "Converged in" : "Stopped after",
                      counted(outcome.increments, "increment"),
                      counted(outcome.newton_iterations, "Newton iteration"),
                      counted(outcome.cutbacks, "cutback"), usage.wall_seconds,
                      usage.peak_memory_mb)
       << fmt::format("Results are in {}, with plots in report.html\n", folder.string());
  std::vector<std::string> views;
  for (const char* name : {"solution.pvd", "contact.pvd", "fatigue.vtu", "failed_iterate.pvtu",
                           "failed_contact.vtu"}) {
    std::error_code error;
    if (std::filesystem::exists(folder / name, error)) views.emplace_back(name);
  }
  if (!views.empty() && views[0].find(".pvd") != std::string::npos)
    views.insert(views.begin(), "view.py");
  if (!views.empty()) out_ << fmt::format("For ParaView: {}\n", fmt::join(views, ", "));
  out_.flush();
}

void Console::draw_bar(double done) {
  if (!terminal_) return;
  constexpr int width = 36;
  const int filled = std::clamp(static_cast<int>(done * width), 0, width);
  out_ << std::string(filled, '#') << std::string(width - filled, '-');
  // The first increment pays for the factorisation, so the pace is taken from the later ones.
  if (!first_mark_ && done > 0) first_mark_ = Mark{done, watch_.seconds()};
  if (first_mark_ && done > first_mark_->done) {
    const double pace = (watch_.seconds() - first_mark_->seconds) / (done - first_mark_->done);
    out_ << "  about " << rough_duration(pace * (1 - done)) << " left";
  }
  out_.flush();
  bar_shown_ = true;
}

void Console::erase_bar() {
  if (bar_shown_) out_ << erase_line << std::flush;
  bar_shown_ = false;
}

}  // namespace stickslip
