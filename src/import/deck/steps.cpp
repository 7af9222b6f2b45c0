#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "importer.h"

namespace stickslip {
namespace {

using Step = Importer::Step;

/// CalculiX takes what stands between two steps as part of the later one.
void split_into_steps(Importer& importer) {
  Step next;
  for (const Card* card : importer.mesh.instances().back().cards) {
    if (importer.take(*card, "STEP")) {
      if (next.opening != nullptr) break;
      next.opening = card;
    }
    const bool is_model = importer.steps.empty() && next.opening == nullptr;
    (is_model ? importer.model : next.cards).push_back(card);
    if (next.opening != nullptr && importer.take(*card, "ENDSTEP"))
      importer.steps.push_back(std::exchange(next, {}));
  }
  if (next.opening != nullptr) {
    importer.deck.fail(next.opening->line,
                       "*STEP has no *END STEP. Add it, or if the file is cut off, copy it again.");
  }
}

/// Steps that leave the state as it is have no part in the load path.
bool is_perturbation(const Step& step) {
  static const std::set<std::string> procedures{"FREQUENCY",    "COMPLEXFREQUENCY",    "BUCKLE",
                                                "MODALDYNAMIC", "STEADYSTATEDYNAMICS", "GREEN"};
  return step.opening->has("PERTURBATION") ||
         std::any_of(step.cards.begin(), step.cards.end(),
                     [](const Card* card) { return procedures.count(card->keyword) > 0; });
}

/// Its line has the first increment, the duration, and bounds on the increments.
void read_procedure(const Importer& importer, const Card& card, Step& step) {
  // A quasi-static application has inertia only to steady the iteration.
  step.dynamic = card.keyword == "DYNAMIC" && card.choice("APPLICATION") != "QUASI-STATIC";
  DataLines data(importer.deck, card);
  if (!data.next()) return;
  if (data.real(1) != 0) step.duration = data.real(1);
  if (step.duration < 0 || data.real(2) > step.duration || data.size() > 5) {
    data.fail(
        "this line takes an increment, the step's duration, and a least and a greatest increment. "
        "Correct it, and write numbers with a decimal point.");
  }
  constexpr double most_increments = 1e6;  // of a case
  if (card.has("DIRECT") && card.choice("DIRECT") != "NO" && data.real(0) > 0)
    step.increments =
        std::clamp(std::ceil(step.duration / data.real(0) - 1e-6), 1.0, most_increments);
  if (data.next()) data.fail("a procedure takes one line of data. Remove this one.");
}

void read_step(Importer& importer, Step& step) {
  int procedures = 0;
  bool is_geostatic = false;
  for (const Card* card : step.cards) {
    if (!importer.take(*card, "STATIC") && !importer.take(*card, "DYNAMIC") &&
        !importer.take(*card, "GEOSTATIC"))
      continue;
    is_geostatic = card->keyword == "GEOSTATIC";
    if (++procedures > 1) importer.leave_out(*card, "as a step's second procedure");
    if (is_understood(*card)) read_procedure(importer, *card, step);
  }
  const std::string amplitude = step.opening->choice("AMPLITUDE");
  step.ramps_loads = step.ramps_motions =
      amplitude.empty() ? !step.dynamic && !is_geostatic : amplitude == "RAMP";
}

/// NLGEOM stays until it is switched off, which Abaqus does not allow.
void read_kinematics(Importer& importer) {
  bool finite = false;
  for (const Step& step : importer.steps) {
    const Card& card = *step.opening;
    const bool before = finite;
    if (card.has("NLGEOM"))
      finite = card.choice("NLGEOM") != "NO" || (before && importer.dialect == Dialect::abaqus);
    if (before && !finite)
      importer.leave_out(card, "NLGEOM=NO after NLGEOM", "the case has it in all steps");
    importer.finite = importer.finite || finite;
  }
}

}  // namespace

void read_steps(Importer& importer) {
  split_into_steps(importer);
  std::vector<Step>& steps = importer.steps;
  for (const Step& step : steps) {
    if (!is_perturbation(step)) continue;
    for (const Card* card : step.cards) importer.take(*card, card->keyword);
  }
  steps.erase(std::remove_if(steps.begin(), steps.end(), is_perturbation), steps.end());
  double time = 0;
  for (Step& step : steps) {
    read_step(importer, step);
    step.start = std::exchange(time, time + step.duration);
  }
  read_kinematics(importer);
  if (steps.empty()) steps.emplace_back();
}

void import_steps(Importer& importer) {
  int number = 0;
  for (const Step& step : importer.steps) {
    const std::string name = step.opening == nullptr ? "" : step.opening->option("NAME");
    ++number;
    auto& keys =
        importer.draft.add("step", name.empty() ? fmt::format("step{}", number) : name).fixed;
    if (step.dynamic) keys.emplace_back("kind", toml_string("dynamic"));
    if (step.dynamic) keys.insert(keys.end(), importer.damping.begin(), importer.damping.end());
    if (step.duration != 1) keys.emplace_back("duration", toml_number(step.duration));
    if (step.ramps_motions == step.dynamic)
      keys.emplace_back("ramp", step.dynamic ? "true" : "false");
    if (step.increments > 0) keys.emplace_back("increments", toml_number(step.increments));
  }
}

}  // namespace stickslip
