#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "stickslip/core/invariants.h"
#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"
#include "study.h"

namespace stickslip::sweep {
namespace {

/// Keeps the greatest stresses along each path at the end.
struct PathPeaks : Observer {
  void increment(const HistoryRow& /*row*/, const Progress& /*progress*/,
                 Snapshot& /*state*/) override {}
  void finish(Snapshot& state, const BulkFields& /*fatigue*/) override {
    for (const auto& [name, columns, rows] : state.paths()) {
      if (rows.empty()) continue;
      const auto first = std::find(columns.begin(), columns.end(), "sxx") - columns.begin();
      double equivalent = 0;
      double principal = -HUGE_VAL;
      for (const Vector& row : rows) {
        Symmetric stress;
        std::copy_n(row.begin() + first, 6, stress.begin());
        equivalent = std::max(equivalent, von_mises(stress));
        principal = std::max(principal, principal_values(stress)[0]);
      }
      values.emplace_back(name + ".von_mises", equivalent);
      values.emplace_back(name + ".principal_stress", principal);
    }
  }

  NamedValues values;
};

Member member_of(const Outcome& outcome) {
  const HistoryRow& row = outcome.final;
  Member member{outcome.status, outcome.message, row.step};
  if (outcome.status == Status::converged)
    member.message = fmt::format("{}", fmt::join(outcome.warnings, " "));
  member.results = {{"cycle", row.cycle},
                    {"increment", row.increment},
                    {"time", row.time},
                    {"iterations", row.iterations}};
  member.results.insert(member.results.end(), row.values.begin(), row.values.end());
  const auto add_place = [&](const std::string& name, const Vec3& at) {
    for (int d = 0; d < 3; ++d) member.results.emplace_back(name + '.' + "xyz"[d], at[d]);
  };
  for (const BodyPeaks& body : outcome.peaks) {
    for (const auto& [kind, peak] : peak_kinds) {
      const std::string name = fmt::format("peaks.{}.{}", body.body, kind);
      member.results.emplace_back(name, (body.*peak).value);
      if (peak == &BodyPeaks::principal_strain) continue;
      member.results.emplace_back(name + ".error", (body.*peak).error);
      add_place(name, (body.*peak).at);
    }
  }
  for (const FatigueSummary& fatigue : outcome.fatigue) {
    member.results.emplace_back(fatigue.name + ".value", fatigue.value);
    if (std::isfinite(fatigue.cycles))
      member.results.emplace_back(fatigue.name + ".cycles", fatigue.cycles);
    add_place(fatigue.name, fatigue.at);
  }
  if (outcome.limit) member.results.emplace_back("limit.fraction", outcome.limit->fraction);
  return member;
}

class CaseStudy : public Study {
 public:
  using Study::Study;

  Reading read(const Assignments& values) const override {
    const Case input = parse(values);
    Reading reading{input.parameters};
    reading.mesh = input.mesh.file;
    for (const StepInput& step : input.steps) {
      for (const ContactInput& contact : input.contacts) {
        if (step.changes.count(contact.friction) > 0)
          reading.friction += typical(step.changes.at(contact.friction).value);
      }
    }
    return reading;
  }

  Member run(const Assignments& values) override {
    std::unique_ptr<Simulation> simulation = std::move(last_);  // so that an error drops it
    const std::string wanted = structure(values);
    if (std::exchange(last_structure_, wanted) == wanted && simulation) {
      simulation->reload(parse(values));
    } else {
      simulation.reset();
      simulation = std::make_unique<Simulation>(Comm::self(), parse(values));
    }
    PathPeaks paths;
    Member member = member_of(simulation->run(paths));
    member.results.insert(member.results.end(), paths.values.begin(), paths.values.end());
    last_ = std::move(simulation);
    return member;
  }

  std::string structure(const Assignments& values) const override {
    return with(values).structure();
  }

 private:
  Case parse(const Assignments& values) const {
    const InputFile file = with(values);
    return parse_case(file.text, file.path, file.overrides);
  }

  /// A field need not have a value away from the mesh.
  static double typical(const Field& field) {
    try {
      return field({1, 1, 1}, {1, 1});
    } catch (const InputError&) {
      return 0;
    }
  }

  std::unique_ptr<Simulation> last_;
  std::string last_structure_;
};

}  // namespace

std::unique_ptr<Study> case_study(InputFile file) {
  return std::make_unique<CaseStudy>(std::move(file));
}

}  // namespace stickslip::sweep
