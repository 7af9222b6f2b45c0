#include "robustness/audit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"

namespace stickslip::robustness {
namespace {

/// Of the greatest motion, traction, force or energy so far.
constexpr double tolerance = 1e-6;

class Auditor : public Observer {
 public:
  Auditor(const Sample& sample, const Comm& comm, Audit& audit)
      : sample_(sample),
        comm_(comm),
        audit_(audit),
        motion_(sample.motion),
        force_(sample.force),
        traction_(sample.force / std::pow(sample.variant.length, 2)) {}

  bool accept(double /*time*/) override {
    ++solved_since_row_;
    return true;
  }

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override {
    place_ = fmt::format("{}, increment {}", row.step, row.increment);
    const std::vector<ContactResult> contacts = state.contacts(false);
    measure(contacts);
    // Inside a subdivided increment, a point may have slipped in any direction.
    const bool is_whole = progress.increments == 0 || solved_since_row_ <= 1;
    for (int c = 0; c < count(contacts); ++c) {
      for (int p = 0; p < count(contacts[c].points); ++p) {
        const PointResult& point = contacts[c].points[p];
        check_point(point, sample_.contacts[c].friction);
        const PointResult was = earlier(c, p, point);
        if (sample_.is_finite || sample_.is_drawn || sample_.is_dynamic) {
          // Their slip turns with the surface, and a point may slide and stop in one time step.
          if (is_whole && point.status == 1 && !sample_.is_dynamic)
            require_zero(point.accumulated_slip - was.accumulated_slip, motion_,
                         "slip of a stuck point");
          if (point.status == 2)
            require_zero(norm(point.shear) - sample_.contacts[c].friction * point.pressure,
                         traction_, "slip inside the cone");
        } else if (is_whole)
          check_slip(point, point.slip - was.slip, sample_.contacts[c].friction);
      }
    }
    if (!sample_.is_dynamic) check_balance(row, contacts);
    check_energies(row);
    before_ = contacts;
    solved_since_row_ = 0;

    audit_.iterations.push_back(row.iterations);
    if (!progress.ends_step) return;
    audit_.rows.push_back(row.increment);
    audit_.trace.record(comm_, sample_, row, state);
  }

 private:
  /// The same point in the last row. Corner points and new pairings change the order.
  PointResult earlier(int contact, int index, const PointResult& point) const {
    if (before_.empty()) return {};
    const std::vector<PointResult>& points = before_[contact].points;
    const auto miss = [&](const PointResult& other) {
      return other.node == point.node ? std::abs(other.accumulated_slip - point.accumulated_slip)
                                      : HUGE_VAL;
    };
    if (!sample_.is_drawn && index < count(points) && points[index].node == point.node)
      return points[index];
    const auto best = std::min_element(
        points.begin(), points.end(),
        [&](const PointResult& a, const PointResult& b) { return miss(a) < miss(b); });
    return best != points.end() && miss(*best) < point.accumulated_slip ? *best : PointResult{};
  }

  void require_zero(double value, double scale, const std::string& what) {
    if (std::abs(value) <= tolerance * scale || !audit_.fault.empty()) return;
    audit_.fault = fmt::format("{}: {} ({:.2g} of its scale)", place_, what, value / scale);
  }

  void measure(const std::vector<ContactResult>& contacts) {
    for (const ContactResult& contact : contacts) {
      double force = 0;
      for (const PointResult& point : contact.points) {
        traction_ = std::max(traction_, point.pressure);
        motion_ = std::max(motion_, norm(point.slip));
        force += point.area * (point.pressure + norm(point.shear));
      }
      force_ = std::max(force_, force);
    }
  }

  void check_point(const PointResult& point, double friction) {
    require_zero(std::min(point.gap, 0.0), motion_, "penetration");
    require_zero(std::min(point.pressure, 0.0), traction_, "tension");
    if (point.pressure > tolerance * traction_)
      require_zero(point.gap, motion_, "pressure across a gap");
    require_zero(std::max(0.0, norm(point.shear) - friction * point.pressure), traction_,
                 "shear outside the cone");
  }

  void check_slip(const PointResult& point, const Vec3& slip, double friction) {
    const double bound = friction * point.pressure;
    if (norm(point.shear) < bound - tolerance * traction_)
      require_zero(norm(slip), motion_, "slip inside the cone");
    require_zero(norm(norm(slip) * point.shear + bound * slip), traction_ * motion_,
                 "shear that does not oppose the slip");
  }

  void check_balance(const HistoryRow& row, const std::vector<ContactResult>& contacts) {
    std::map<std::string, Vec3> sums;
    for (const auto& [body, table, at] : sample_.forces) {
      sums[body] +=
          at ? at(row.time) : Vec3{row[table + ".fx"], row[table + ".fy"], row[table + ".fz"]};
    }
    for (int c = 0; c < count(contacts); ++c) {
      for (const PointResult& point : contacts[c].points) {
        const Vec3 force = point.area * (point.pressure * point.normal + point.shear);
        sums[sample_.contacts[c].bodies[0]] += force;
        sums[sample_.contacts[c].bodies[1]] -= force;
      }
    }
    for (const auto& [body, sum] : sums)
      require_zero(sample_.axisymmetric ? sum[1] : norm(sum), force_, body + " is out of balance");
  }

  void check_energies(const HistoryRow& row) {
    const double external =
        row["energy.external"] + (sample_.is_dynamic ? row["energy.initial"] : 0);
    work_ = std::max(work_, std::abs(external));
    numerical_ = std::max(numerical_, std::abs(row["energy.numerical"]));
    audit_.numerical_share = numerical_ / std::max(work_, tolerance * force_ * motion_);
    require_zero(external - row["energy.kinetic"] - row["energy.elastic"] - row["energy.friction"] -
                     row["energy.numerical"] -
                     (sample_.variant.is_plastic ? row["energy.plastic"] : 0),
                 std::max(work_, force_ * motion_), "the energies do not balance");
    if (sample_.is_dynamic && row["energy.numerical"] < -0.01 * work_ && row["energy.kinetic"] > 0)
      require_zero(row["energy.numerical"], work_, "energy from nothing");
  }

  const Sample& sample_;
  const Comm& comm_;
  Audit& audit_;
  std::string place_;
  std::vector<ContactResult> before_;
  int solved_since_row_ = 0;
  double motion_;
  double force_;
  double traction_;
  double work_ = 0;
  double numerical_ = 0;
};

std::string fault_of_ending(const Sample& sample, const Outcome& outcome) {
  if (!sample.limit) return outcome.status == Status::converged ? "" : outcome.message;
  if (outcome.status == Status::converged) return "it converged past its limit";
  if (!outcome.limit) return outcome.message;
  const KnownLimit& known = *sample.limit;
  std::vector<std::string> bodies = outcome.limit->bodies;
  std::sort(bodies.begin(), bodies.end());
  const bool is_right = outcome.limit->step == "step2" &&
                        std::abs(outcome.limit->fraction / known.fraction - 1) <= 2e-3 &&
                        bodies == known.bodies &&
                        outcome.message.find(known.motion) != std::string::npos;
  return is_right ? ""
                  : fmt::format("expected: {} {} at {:.4g} %. {}", fmt::join(known.bodies, ", "),
                                known.motion, 100 * known.fraction, outcome.message);
}

}  // namespace

Audit audit(const Sample& sample, const Comm& comm) {
  Audit result;
  try {
    Simulation simulation(comm, parse_case(sample.text, "case.toml"), sample.mesh);
    Auditor auditor(sample, comm, result);
    result.unknowns = simulation.overview().unknowns;
    result.outcome = simulation.run(auditor);
    if (result.fault.empty()) result.fault = fault_of_ending(sample, result.outcome);
    if (result.fault.empty() && simulation.input().linear != LinearChoice::automatic) {
      for (const std::string& warning : result.outcome.warnings) {
        if (warning.find("going on with the") != std::string::npos) result.fault = warning;
      }
    }
  } catch (const std::exception& error) {
    result.fault = error.what();
  }
  return result;
}

Accuracy accuracy_of(int seed, Variant variant) {
  Accuracy result;
  variant.increments = {0};
  result.automatic = audit(solvable_sample(seed, variant));
  if (!result.automatic.fault.empty()) return result;
  variant.increments = result.automatic.rows;
  for (int& increments : variant.increments) increments *= 10;
  result.fine = audit(solvable_sample(seed, variant));
  if (!result.fine.fault.empty()) return result;
  result.errors = result.automatic.trace.differences(result.fine.trace);
  result.errors.erase("traction");
  return result;
}

}  // namespace stickslip::robustness
