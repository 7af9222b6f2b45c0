#include "stickslip/sweep/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

constexpr int default_samples = 100;

void check_options(const SweepOptions& options, bool is_random) {
  if (options.variations.empty()) throw InputError("a sweep needs at least one --vary NAME=SPEC.");
  if (options.samples && !is_random)
    throw InputError("--samples: no --vary has a distribution to draw from. Remove it.");
  if (options.samples.value_or(1) < 1) throw InputError("--samples: it must be at least 1.");
  if (!(options.confidence >= 0.5 && options.confidence < 1))
    throw InputError("--confidence: it must be at least 0.5 and less than 1, such as 0.95.");
  const double factor = options.safety_factor.value_or(1);
  if (!(factor > 0 && factor < HUGE_VAL))
    throw InputError("--safety-factor: it must be a positive number.");
}

}  // namespace

Plan::Plan(const Comm& comm, const SweepOptions& options) {
  std::vector<int> random;
  double combinations = 1;
  for (const std::string& assignment : options.variations) {
    Variation variation = parse_variation(comm, assignment);
    for (const Variation& earlier : variations) {
      if (earlier.name == variation.name)
        throw InputError(variation.origin,
                         fmt::format("\"{}\" varies twice. Remove one of them.", earlier.name));
    }
    if (variation.is_random()) random.push_back(count(variations));
    combinations *= variation.is_random() ? 1 : count(variation.values);
    variations.push_back(std::move(variation));
  }
  check_options(options, is_random());

  // Measured values that are all that is random are taken as they are.
  const bool as_measured = !options.samples && random.size() == 1 &&
                           variations[random[0]].kind == Variation::Kind::measured;
  if (is_random())
    samples = as_measured ? count(variations[random[0]].values)
                          : options.samples.value_or(default_samples);
  if (combinations * samples > most_members)
    throw InputError(
        fmt::format("the sweep would have {:g} members, and at most {} are possible. Vary less.",
                    combinations * samples, most_members));

  members.assign(static_cast<int>(combinations) * samples, Vector(variations.size()));
  int period = samples;
  for (int v = count(variations) - 1; v >= 0; --v) {
    const Variation& variation = variations[v];
    const int stream =
        static_cast<int>(std::find(random.begin(), random.end(), v) - random.begin());
    const Vector values = variation.is_random() && !as_measured
                              ? variation.draw(samples, options.seed, stream)
                              : variation.values;
    for (int m = 0; m < count(members); ++m)
      members[m][v] = values[(variation.is_random() ? m : m / period) % count(values)];
    if (!variation.is_random()) period *= count(values);
  }
}

bool Plan::is_random() const {
  return std::any_of(variations.begin(), variations.end(),
                     [](const Variation& variation) { return variation.is_random(); });
}

int Plan::observations() const {
  int least = samples;
  for (const Variation& variation : variations) {
    if (variation.kind == Variation::Kind::measured)
      least = std::min(least, count(variation.values));
  }
  return least;
}

Vector Plan::centre(int group) const {
  Vector values = members[group * samples];
  for (int v = 0; v < count(values); ++v) {
    if (variations[v].is_random()) values[v] = variations[v].bound(0.5);
  }
  return values;
}

std::vector<std::string> Plan::assignments(const Vector& values) const {
  std::vector<std::string> list;
  list.reserve(values.size());
  for (int v = 0; v < count(values); ++v)
    list.push_back(fmt::format("{}={}", variations[v].name, values[v]));
  return list;
}

}  // namespace stickslip
