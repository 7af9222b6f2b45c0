#include "import_timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "import_draft.h"

namespace stickslip {

double Amplitude::at(double time) const {
  double factor = points.front().second;
  for (int i = 1; i < count(points); ++i) {
    const auto [start, from] = points[i - 1];
    const auto [end, to] = points[i];
    factor += (to - from) * std::clamp((time - start) / (end - start), 0.0, 1.0);
  }
  return factor;
}

std::string Amplitude::expression() const {
  const char* time = total_time ? "t" : "step_time";
  std::string ramps;
  for (int i = 1; i < count(points); ++i) {
    const auto [start, from] = points[i - 1];
    const auto [end, to] = points[i];
    if (to == from) continue;
    ramps += fmt::format(" {} {} * min(max(({} - {}) / {}, 0), 1)", to > from ? '+' : '-',
                         toml_number(std::abs(to - from)), time, toml_number(start),
                         toml_number(end - start));
  }
  // A value that mentions time is not ramped.
  return toml_number(points.front().second) + (ramps.empty() ? " + 0 * t" : ramps);
}

std::string Amount::toml(double copies) const {
  if (holds) return "\"hold\"";
  const std::string number = toml_number(copies * value);
  return amplitude == nullptr ? number
                              : fmt::format("\"{} * ({})\"", number, amplitude->expression());
}

void Timeline::give(Key key, Amount amount, const std::string& set, bool adds) {
  Track& track = tracks_[key];
  track.history.resize(std::max(step_, 0) + 1);
  std::optional<Amount>& present = track.history.back();
  if (adds && present && track.given_in == step_) amount.value += present->value;
  if (amount.value == 0) amount.amplitude = nullptr;
  present = amount;
  track.set = set;
  track.given_in = step_;
}

void Timeline::clear() {
  for (auto& [key, track] : tracks_) {
    if (track.given_in < step_) track.history.back().reset();
  }
}

void Timeline::begin_step(double last_duration) {
  if (++step_ == 0) return;
  for (auto& [key, track] : tracks_) {
    std::optional<Amount> kept = track.history.back();
    if (kept && kept->amplitude != nullptr && !kept->amplitude->total_time)
      kept = Amount{kept->value * kept->amplitude->at(last_duration)};
    track.history.push_back(kept);
  }
}

}  // namespace stickslip
