#pragma once

#include <algorithm>
#include <numeric>

#include "stickslip/core/comm.h"
#include "stickslip/core/span.h"

namespace stickslip {

/// Consecutive numbers, of which each rank has a run.
class Runs {
 public:
  Runs() = default;
  /// Collective.
  Runs(const Comm& comm, int own) : rank_(comm.rank()), starts_(comm.all_gather(std::vector{own})) {
    starts_.push_back(0);
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0);
  }

  int total() const { return starts_.back(); }
  int first() const { return starts_[rank_]; }
  int own() const { return starts_[rank_ + 1] - first(); }
  bool owns(int number) const { return number >= first() && number < starts_[rank_ + 1]; }
  int owner(int number) const {
    return static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), number) -
                            starts_.begin()) -
           1;
  }
  /// By rank, and then the total.
  const std::vector<int>& starts() const { return starts_; }

 private:
  int rank_ = 0;
  std::vector<int> starts_{0, 0};
};

/// Sends each of some items to one rank, and answers back the same way. Calls are collective.
class Exchange {
 public:
  /// `ranks` are where the items go.
  Exchange(const Comm& comm, const std::vector<int>& ranks);

  /// What the ranks send this one, in their order.
  template <class T>
  std::vector<T> send(const std::vector<T>& items) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> sorted(places_.size());
    for (int i = 0; i < count(places_); ++i) sorted[places_[i]] = items[i];
    std::vector<T> received(received_.back());
    pass(sorted.data(), sent_, received.data(), received_, sizeof(T));
    return received;
  }

  /// Takes an answer to each item that was received, and gives one for each that was sent.
  template <class T>
  std::vector<T> answer(const std::vector<T>& answers) const {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> sorted(places_.size());
    pass(answers.data(), received_, sorted.data(), sent_, sizeof(T));
    std::vector<T> result(places_.size());
    for (int i = 0; i < count(places_); ++i) result[i] = sorted[places_[i]];
    return result;
  }

  /// By rank, where its items start among the received ones, and then their number.
  const std::vector<int>& received_starts() const { return received_; }

 private:
  void pass(const void* from, const std::vector<int>& from_starts, void* to,
            const std::vector<int>& to_starts, int item_size) const;

  Comm comm_;
  std::vector<int> places_;  ///< of the items, sorted by rank
  std::vector<int> sent_;    ///< like `received_starts`
  std::vector<int> received_;
};

/// Sends each item to the rank that `rank_of` gives for it, and returns what comes in.
template <class T, class RankOf>
std::vector<T> send_each(const Comm& comm, const std::vector<T>& items, const RankOf& rank_of) {
  std::vector<int> ranks(items.size());
  std::transform(items.begin(), items.end(), ranks.begin(), rank_of);
  return Exchange(comm, ranks).send(items);
}

/// The values that any rank has, ascending and each once. Collective.
template <class T>
std::vector<T> union_of(const Comm& comm, std::vector<T> values) {
  const auto tidy = [&] {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
  };
  tidy();
  values = comm.all_gather(values);
  tidy();
  return values;
}

/// Each rank has a run of a list, in the order of the ranks. This gives it one of `wanted` values
/// instead. Collective.
std::vector<double> in_other_runs(const Comm& comm, const std::vector<double>& values, int wanted);

}  // namespace stickslip
