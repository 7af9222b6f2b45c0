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
    spin_until([&] { return has_failed_ || holds(); });
    if (has_failed_) throw Abandoned();
  }
  /// Waits until all threads have called it.
  void meet() const;

 private:
  struct Abandoned {};
  /// Most waits are shorter, and on a busy machine a thread that yields loses milliseconds.
  static constexpr int most_busy_tries = 300000;

  template <class Condition>
  static void spin_until(const Condition& holds) {
    for (long tries = 0; !holds(); ++tries) {
      if (tries > most_busy_tries) std::this_thread::yield();
    }
  }
  void start_helpers() const;
  /// Does its part of each job, until there is none.
  void help(int number) const;

  Comm comm_;
  std::vector<cpu_set_t> lent_;  ///< where each lending rank may run
  bool is_lent_ = false;
  mutable std::atomic<bool> has_failed_ = false;
  mutable std::atomic<int> arrivals_ = 0;
  /// They wait between the jobs of one `lead`, as waking an idle core takes as long as a product.
  mutable std::vector<std::thread> helpers_;
  mutable const std::function<void(int)>* job_ = nullptr;
  mutable std::atomic<int> jobs_ = 0;  ///< that they were given
  mutable std::atomic<int> busy_ = 0;  ///< with the last one
};

}  // namespace stickslip
