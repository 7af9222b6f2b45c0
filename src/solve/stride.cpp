#include "stickslip/solve/stride.h"

#include <algorithm>
#include <cmath>

namespace stickslip {
namespace {

bool brackets_limit(double from, double to) {
  return to - from <= std::max(1e-3 * to, 1e-6);
}

}  // namespace

double Stride::next(double done, double stop) const {
  double end = done + size_;
  if (barrier_ <= 1)
    end = std::min(end, brackets_limit(done, barrier_) ? barrier_ : (done + barrier_) / 2);
  return end > stop - 1e-3 * size_ ? std::min(stop, barrier_) : end;
}

bool Stride::is_bisecting(double from, double to) const {
  return barrier_ <= 1 && !brackets_limit(from, to);
}

void Stride::succeeded(double from, double to, double error) {
  if (to >= barrier_) barrier_ = 2;
  const double growth = error < 1e-3 ? 8 : error < 0.03 ? 4 : error < 0.2 ? 2 : 1;
  const double most = error < 1e-3 ? std::clamp(2 * (to - from), usual_, longest_) : usual_;
  size_ = std::min(most, std::max(size_, growth * (to - from)));
}

bool Stride::shorten_for_error(double from, double to, double error) {
  // A snap does not shrink with the increment, and a tiny change of load drowns in the tolerance.
  if (to - from < std::max(finest_ > 0 ? 1e-7 : 1e-9, finest_ * to)) return false;
  size_ = (to - from) / std::exp2(std::clamp(std::ceil(std::log2(error) / 1.5), 1.0, 4.0));
  return true;
}

bool Stride::shorten_for_failure(double from, double to) {
  size_ = (to - from) / 4;
  return size_ > 1e-4 * usual_;
}

bool Stride::shorten_for_mechanism(double from, double to) {
  if (brackets_limit(from, to)) return false;
  // If nothing has held yet, nothing may hold at all.
  if (from == 0) size_ = barrier_ <= 1 ? to / 16 : to / 2;
  barrier_ = to;
  return true;
}

}  // namespace stickslip
