#include "stickslip/output/series.h"

#include <fmt/format.h>

#include "stickslip/core/archive.h"

namespace stickslip {

std::string Series::next_stem() const {
  return fmt::format("frames/{}_{:05}", name_, frames_.size() + 1);
}

void Series::keep(const Archive& archive) {
  archive[name_].keep_columns("times files", frames_,
                              [](Frame& frame) { return std::tie(frame.time, frame.file); });
}

}  // namespace stickslip
