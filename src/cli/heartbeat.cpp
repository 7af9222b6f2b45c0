#include "heartbeat.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "stickslip/core/phase.h"
#include "stickslip/output/console.h"

namespace stickslip {
namespace {

/// In seconds. The pauses grow with the silence, so that hours of it do not fill a log.
constexpr double shortest_pause = 5;
constexpr double longest_pause = 30;

}  // namespace

Heartbeat::Heartbeat(bool speaks) {
  if (speaks) ticker_.emplace([this] { tick(); });
}

void Heartbeat::tick() {
  const double now = watch_.seconds();
  const double silence = now - last_line_;
  if (std::min(silence, now - last_beat_) < std::clamp(silence / 8, shortest_pause, longest_pause))
    return;
  last_beat_ = now;
  const std::string phase = present_phase();
  std::cout << fmt::format("{}  still at work after {:.0f} s{}\n",
                           output_is_terminal() ? erase_line : "", silence,
                           phase.empty() ? "" : ": " + phase)
            << std::flush;
}

}  // namespace stickslip
