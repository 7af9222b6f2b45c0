#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"
#include "study.h"

namespace stickslip::sweep {
namespace {

struct Silence : Observer {
  void increment(const HistoryRow& /*row*/, const Progress& /*progress*/,
                 Snapshot& /*state*/) override {}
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
    Silence silence;
    const Outcome outcome = simulation->run(silence);
    last_ = std::move(simulation);
    return member_of(outcome);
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
