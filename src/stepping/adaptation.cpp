#include "stickslip/stepping/adaptation.h"

#include <algorithm>
#include <numeric>

namespace stickslip {
namespace {

/// One pairing finds a touch and a second refines it. More take turns between several touches.
constexpr int most_pairings = 5;

}  // namespace

Adaptation::Review Adaptation::review(const StepProgress& progress, const Trial& trial,
                                      const State& state, const EnergyBalance& balance) {
  const Case& input = context_.setup.input;
  CommittedState& from = context_.committed;
  if (input.finite) {
    const std::string obstacle = fixed_pairs_.obstacle(from.system(), from.state(), state, balance);
    if (!obstacle.empty()) return {true, {}, obstacle};
    return let_slide(progress, fixed_pairs_.outgrown(from.system(), from.state(), state, balance));
  }
  if (yield_.is_exceeded(from.system(), progress, context_.loads.schedule().uses_time(), trial.end,
                         state, balance)) {
    from.let_yield(progress);
    return {true};
  }
  Review found = pair_anew(progress, tracking_.review(from.system(), from.state(), from.balance(),
                                                      state, trial.attempt.evaluation));
  // At a limit of friction the slip means little, while a collapse may yet be stopped by the
  // motion.
  const bool is_ending = !input.has_yielded && context_.control.is_just_before_mechanism(trial.end);
  if (found.is_void || is_ending || !may_become_finite(input) ||
      !kinematics_.is_exceeded(from.system(), context_.loads.schedule(), progress, trial.end, state,
                               balance))
    return found;

  // Without a slender body, the cause is a strain or a motion that will soon make the sides slide.
  from.use_finite_kinematics(progress,
                             kinematics_.has_slender_body()
                                 ? fixed_pairs_.keepers(state, balance)
                                 : std::vector<bool>(input.contacts.size()),
                             state, balance);
  found = {true, std::vector<int>(input.contacts.size())};
  std::iota(found.contacts.begin(), found.contacts.end(), 0);
  return found;
}

Adaptation::Review Adaptation::review_mechanism(const StepProgress& progress, const Trial& trial) {
  if (context_.setup.input.finite || trial.attempt.is_collapse) return review_failure(progress);
  const CommittedState& from = context_.committed;
  return pair_anew(progress, tracking_.review_mechanism(from.system(), from.state(), from.balance(),
                                                        trial.attempt.mechanism));
}

Adaptation::Review Adaptation::review_failure(const StepProgress& progress) {
  std::vector<int> contacts;
  for (int contact = 0; contact < count(context_.setup.keeps_pairs); ++contact) {
    if (context_.setup.keeps_pairs[contact]) contacts.push_back(contact);
  }
  return let_slide(progress, std::move(contacts));
}

Adaptation::Review Adaptation::let_slide(const StepProgress& progress, std::vector<int> contacts) {
  if (contacts.empty()) return {};
  context_.committed.let_slide(contacts, progress);
  return {true, std::move(contacts)};
}

Adaptation::Review Adaptation::pair_anew(const StepProgress& progress,
                                         Tracking::Findings findings) {
  for (int contact = 0; contact < count(context_.setup.is_wet); ++contact) {
    const auto found = findings.find(contact);
    if (!context_.setup.is_pinned(contact) || found == findings.end()) continue;
    if (found->second.is_miss)
      return {true, {}, missed_touch(context_.setup, contact, found->second.place)};
    findings.erase(found);
  }
  if (findings.empty()) return {};
  const bool is_too_long = std::any_of(findings.begin(), findings.end(), [](const auto& entry) {
    return entry.second.shifts.empty();
  });
  if (is_too_long || ++pairings_ > most_pairings) {
    pairings_ = 0;
    return {context_.control.cut_for_pairing()};
  }
  Review done{true};
  std::map<int, Shifts> shifts;
  for (auto& [contact, finding] : findings) {
    done.contacts.push_back(contact);
    shifts[contact] = std::move(finding.shifts);
  }
  context_.committed.pair_again(shifts, progress);
  return done;
}

}  // namespace stickslip
