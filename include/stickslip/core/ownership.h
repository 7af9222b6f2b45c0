#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "stickslip/core/comm.h"
#include "stickslip/core/span.h"

namespace stickslip {

/// The items of a list that this rank has. Their numbers in the whole list do not depend on how
/// many ranks there are.
class Ownership {
 public:
  /// Of an empty list.
  Ownership() = default;
  /// `numbers` are ascending.
  Ownership(const Comm& comm, std::vector<int> numbers, int total)
      : comm_(comm), numbers_(std::move(numbers)), total_(total) {}

  int total() const { return total_; }
  const std::vector<int>& numbers() const { return numbers_; }

  /// Where an item stands among this rank's, or -1.
  int place_of(int number) const {
    const auto found = std::lower_bound(numbers_.begin(), numbers_.end(), number);
    return found != numbers_.end() && *found == number ? static_cast<int>(found - numbers_.begin())
                                                       : -1;
  }

  /// From `width` values for each own item, those of all items. Collective, like the next.
  template <class T>
  std::vector<T> all_gather(const std::vector<T>& own, int width = 1) const {
    const std::vector<int> numbers = comm_.all_gather(numbers_);
    const std::vector<T> by_rank = comm_.all_gather(own);
    std::vector<T> all(by_rank.size());
    for (int k = 0; k < count(numbers); ++k)
      std::copy_n(by_rank.begin() + width * k, width, all.begin() + width * numbers[k]);
    return all;
  }

  /// The same for a function of an own item's place. Flags come as numbers.
  template <class Function>
  auto all_values(const Function& value_at) const {
    using Value = std::decay_t<decltype(value_at(0))>;
    std::vector<std::conditional_t<std::is_same_v<Value, bool>, char, Value>> own;
    own.reserve(numbers_.size());
    for (int place = 0; place < count(numbers_); ++place) own.push_back(value_at(place));
    return all_gather(own);
  }

  template <class T>
  std::vector<T> own_part(std::vector<T> all) const {
    std::vector<T> own;
    own.reserve(numbers_.size());
    for (const int number : numbers_) own.push_back(std::move(all[number]));
    return own;
  }

 private:
  Comm comm_ = Comm::self();
  std::vector<int> numbers_;
  int total_ = 0;
};

}  // namespace stickslip
