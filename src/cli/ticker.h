#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace stickslip {

/// Calls a function ten times a second on a thread of its own, whatever the program is busy with.
/// That function must not use MPI.
class Ticker {
 public:
  explicit Ticker(const std::function<void()>& tick)
      : thread_([tick, ended = end_.get_future()] {
          while (ended.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout)
            tick();
        }) {}
  ~Ticker() {
    end_.set_value();
    thread_.join();
  }
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;

 private:
  std::promise<void> end_;
  std::thread thread_;
};

}  // namespace stickslip
