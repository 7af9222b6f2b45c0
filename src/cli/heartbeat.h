#pragma once

#include <atomic>
#include <optional>

#include "stickslip/solve/results.h"
#include "ticker.h"

namespace stickslip {

/// Says what the program is busy with, whenever it has printed nothing for a while.
class Heartbeat : public Observer {
 public:
  explicit Heartbeat(bool speaks);

  /// Something has just been printed.
  void restart() { last_line_ = watch_.seconds(); }
  void increment(const HistoryRow& /*row*/, const Progress& /*progress*/,
                 Snapshot& /*state*/) override {
    restart();
  }

 private:
  void tick();

  Stopwatch watch_;
  std::atomic<double> last_line_{0};
  double last_beat_ = 0;
  std::optional<Ticker> ticker_;
};

}  // namespace stickslip
