#include "timeline.h"

#include <algorithm>
#include <cmath>

namespace stickslip {
namespace {

constexpr double rounding = 1e-13;  // of a sum of durations

}  // namespace

bool Amplitude::jumps_at_end_of(const Importer::Step& step) const {
  const double time = (total_time ? step.start : 0) + step.duration;
  const auto first = std::partition_point(points.begin(), points.end(), [&](const auto& point) {
    return point.first < time * (1 - rounding);
  });
  return points.end() - first > 1 && first[1].first <= time * (1 + rounding);
}

double Amplitude::at_end_of(const Importer::Step& step) const {
  const double time = (total_time ? step.start : 0) + step.duration;
  const auto after = std::partition_point(points.begin(), points.end(), [&](const auto& point) {
    return point.first <= time * (1 + rounding);
  });
  if (after == points.begin()) return after->second;
  const auto [start, from] = after[-1];
  if (after == points.end()) {
    double sum = from;
    double phase = 0;
    for (const auto& [cosine, sine] : harmonics) {
      phase += frequency * (time - start);
      sum += cosine * std::cos(phase) + sine * std::sin(phase);
    }
    return sum;
  }
  const double part = (time - start) / (after->first - start);
  return from + (after->second - from) *
                    (is_smooth ? part * part * part * (10 - 15 * part + 6 * part * part) : part);
}

std::pair<double, double> Amplitude::bounds() const {
  double swing = 0;
  for (const auto& [cosine, sine] : harmonics) swing += std::hypot(cosine, sine);
  const auto [low, high] =
      std::minmax_element(points.begin(), points.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; });
  return {low->second - swing, high->second + swing};
}

Timeline::Track& Timeline::track_at(Key key) {
  Track& track = tracks_[key];
  track.history.resize(step_ + 1);
  return track;
}

void Timeline::replace(Key key, const Amount& amount, const std::string& set) {
  Track& track = track_at(key);
  track.history.back() = amount;
  track.set = set;
  track.card = card_;
  track.given_in = step_;
  track.has_plain_part = false;
}

void Timeline::add(Key key, double value, const Amplitude* amplitude, const std::string& set) {
  if (!is_given_now(key)) replace(key, {}, set);
  Track& track = track_at(key);
  Amount& amount = *track.history.back();
  (amplitude == nullptr ? amount.value : amount.scaled[amplitude]) += value;
  track.has_plain_part = track.has_plain_part || amplitude == nullptr;
  amount.blends = track.has_plain_part && !amount.scaled.empty();
}

double Timeline::withdraw(Key key) {
  if (!is_given_now(key)) return 0;
  Track& track = track_at(key);
  double sum = track.history.back()->value;
  for (const auto& [amplitude, factor] : track.history.back()->scaled) sum += factor;
  track.given_in = -1;
  return sum;
}

void Timeline::clear(bool also_of_this_step) {
  for (auto& [key, track] : tracks_) {
    if (track.given_in == step_ && !also_of_this_step) continue;
    track.history.back().reset();
    track.given_in = -1;
  }
}

void Timeline::zero() {
  for (auto& [key, track] : tracks_) {
    std::optional<Amount>& amount = track.history.back();
    track.given_in = -1;
    if (!amount || amount->scaled.empty()) {
      amount.reset();
      continue;
    }
    amount->value = 0;
    amount->blends = false;
    for (auto& [amplitude, factor] : amount->scaled) factor = 0;
  }
}

void Timeline::next_step(const Importer::Step& ended) {
  ++step_;
  for (auto& [key, track] : tracks_) {
    const std::optional<Amount> last = track.history.back();
    std::optional<Amount>& kept = track.history.emplace_back(last);
    if (!last) continue;
    kept->blends = false;
    for (const auto& [amplitude, factor] : last->scaled) {
      if (amplitude->total_time && factor != 0) continue;
      kept->value += factor * amplitude->at_end_of(ended);
      kept->scaled.erase(amplitude);
    }
  }
}

bool Timeline::is_given_now(Key key) const {
  const auto found = tracks_.find(key);
  return found != tracks_.end() && found->second.given_in == step_;
}

bool Timeline::is_carried_over(Key key) const {
  const auto found = tracks_.find(key);
  return found != tracks_.end() && found->second.given_in != step_ &&
         found->second.history.back().has_value();
}

}  // namespace stickslip
