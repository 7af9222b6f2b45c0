#include "stickslip/linear/dense_team.h"

#include <pthread.h>

#include <algorithm>
#include <exception>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

/// A rank that waited in MPI would keep its core busy.
void sleep_until_all_arrive(const Comm& comm) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(comm.handle(), &request);
  for (int has_ended = 0; has_ended == 0;) {
    if (!comm.root()) std::this_thread::sleep_for(std::chrono::microseconds(100));
    MPI_Test(&request, &has_ended, MPI_STATUS_IGNORE);
  }
}

}  // namespace

DenseTeam::DenseTeam(const Comm& comm) : comm_(comm) {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  comm.on_machine([&](const Comm& machine) { lent_ = machine.all_gather(std::vector{cores}); });
  for (const cpu_set_t& theirs : lent_) CPU_OR(&cores, &cores, &theirs);
  lent_.resize(std::clamp(CPU_COUNT(&cores), 1, count(lent_)));
  lent_.erase(lent_.begin());
}

void DenseTeam::lead(bool is_long, const std::function<void()>& work) {
  std::exception_ptr failure;
  is_lent_ = is_long;
  try {
    if (comm_.root()) work();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  is_lent_ = false;
  job_ = nullptr;
  ++jobs_;
  for (std::thread& helper : helpers_) helper.join();
  helpers_.clear();
  if (is_long) sleep_until_all_arrive(comm_);
  comm_.agree([&] {
    if (failure) std::rethrow_exception(failure);
  });
}

void DenseTeam::meet() const {
  const int all = (arrivals_++ / size() + 1) * size();
  wait_until([&] { return arrivals_ >= all; });
}

// mpirun may have bound the root to one core. A new thread starts there, and is then moved.
void DenseTeam::start_helpers() const {
  jobs_ = 0;
  for (int number = 1; number < size(); ++number) {
    std::thread& helper = helpers_.emplace_back([this, number] { help(number); });
    pthread_setaffinity_np(helper.native_handle(), sizeof(cpu_set_t), &lent_[number - 1]);
  }
}

void DenseTeam::help(int number) const {
  while (jobs_ == 0) std::this_thread::yield();
  for (int done = 0;; ++done) {
    spin_until([&] { return jobs_ > done; });
    if (job_ == nullptr) return;
    (*job_)(number);
    --busy_;
  }
}

void DenseTeam::share(const std::function<void(int)>& work) const {
  std::vector<std::exception_ptr> failures(size());
  const std::function<void(int)> attempt = [&](int number) {
    try {
      work(number);
    } catch (const Abandoned&) {
      return;
    } catch (const std::exception&) {
      failures[number] = std::current_exception();
      has_failed_ = true;
    }
  };
  has_failed_ = false;
  arrivals_ = 0;
  if (count(helpers_) + 1 < size()) start_helpers();
  job_ = &attempt;
  busy_ = count(helpers_);
  ++jobs_;
  attempt(0);
  spin_until([&] { return busy_ == 0; });
  job_ = nullptr;
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace stickslip
