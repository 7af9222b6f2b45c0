#pragma once

#include <sched.h>

#include <atomic>
#include <thread>

#include "stickslip/core/comm.h"

namespace stickslip {

/// Lends the root the cores of the other ranks on its machine. Its threads then work on one copy of
/// a dense matrix, in any order, which ranks could do only by sending parts of it to and fro.
class DenseTeam {
 public:
  /// Collective.
  explicit DenseTeam(const Comm& comm);

  /// Like Comm::on_root. If the work `is_long` the other ranks sleep, and `share` takes their
  /// cores.
  void lead(bool is_long, const std::function<void()>& work);

  /// The number of threads that `share` runs.
  int size() const { return is_lent_ ? 1 + static_cast<int>(lent_.size()) : 1; }
  /// Calls `work` once on each thread, with its number. It must not communicate.
  void share(const std::function<void(int)>& work) const;

  // Within `share`. They throw if another thread has.
  template <class Condition>
  void wait_until(const Condition& holds) const {
    for (int tries = 0; !holds(); ++tries) {
      if (has_failed_) throw Abandoned();
      if (tries > most_busy_tries) std::this_thread::yield();
    }
  }
  /// Waits until all threads have called it.
  void meet() const;

 private:
  struct Abandoned {};
  /// Most waits are shorter, and on a busy machine a thread that yields loses milliseconds.
  static constexpr int most_busy_tries = 300000;

  Comm comm_;
  std::vector<cpu_set_t> lent_;  ///< where each lending rank may run
  bool is_lent_ = false;
  mutable std::atomic<bool> has_failed_ = false;
  mutable std::atomic<int> arrivals_ = 0;
};

}  // namespace stickslip
