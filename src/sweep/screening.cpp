#include "screening.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "stickslip/core/span.h"

namespace stickslip::sweep {
namespace {

/// Empty if the file takes the values.
std::string objection(const Study& study, const Plan& plan, const Vector& values) {
  const Assignments assignments = plan.assignments(values);
  try {
    study.read(assignments);
    return {};
  } catch (const InputError& error) {
    std::string message = error.what();
    for (int v = 0; v < count(values); ++v) {  // the values went in as overrides
      const std::string as_set = "--set " + assignments[v];
      const std::size_t place = message.find(as_set);
      if (place != std::string::npos)
        message.replace(place, as_set.size(), plan.variations[v].origin.file);
    }
    return message;
  }
}

/// Blames a random value if the member is fine with that one at its median.
[[noreturn]] void refuse(const Study& study, const Plan& plan, int member) {
  const Vector& values = plan.members[member];
  const Vector centre = plan.centre(member / plan.samples);
  std::string message = objection(study, plan, values);
  for (int v = 0; v < count(values); ++v) {
    const Variation& variation = plan.variations[v];
    Vector tamed = values;
    tamed[v] = centre[v];
    if (!variation.is_random() || !objection(study, plan, tamed).empty()) continue;
    const std::string prefix = variation.origin.say("");
    if (message.rfind(prefix, 0) == 0) message.erase(0, prefix.size());
    throw InputError(
        variation.origin,
        fmt::format(
            "sample {} is {:.6g}, which cannot be used: {} {}", member % plan.samples + 1,
            values[v], message,
            variation.kind == Variation::Kind::measured
                ? "Check the measured values."
                : "Choose a distribution that stays in range, such as lognormal(MEAN,DEVIATION)."));
  }
  if (message.rfind("--vary", 0) != 0)
    message +=
        fmt::format(" This is in the member with {}.", fmt::join(plan.assignments(values), ", "));
  throw InputError(message);
}

}  // namespace

void screen_members(const Comm& comm, const Study& study, const Plan& plan) {
  const int members = count(plan.members);
  int first = comm.rank();
  while (first < members && objection(study, plan, plan.members[first]).empty())
    first += comm.size();
  first = static_cast<int>(comm.min(first));
  if (first < members) refuse(study, plan, first);
}

}  // namespace stickslip::sweep
