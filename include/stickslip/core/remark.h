#pragma once

#include <cmath>
#include <string>
#include <utility>

#include "stickslip/core/comm.h"

namespace stickslip {

/// A message about the first of some items, of which each rank sees a part.
class Remark {
 public:
  void offer(int number, std::string text) {
    if (number >= number_) return;
    number_ = number;
    text_ = std::move(text);
  }
  bool is_offered() const { return number_ < HUGE_VAL; }

  /// Empty if no rank has one. Collective.
  std::string first(const Comm& comm) const {
    std::string text = text_;
    comm.broadcast(text, comm.rank_of_least({number_, 0}));
    return text;
  }

 private:
  double number_ = HUGE_VAL;
  std::string text_;
};

}  // namespace stickslip
