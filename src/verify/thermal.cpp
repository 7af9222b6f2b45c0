// Thermal strain.

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip::verify {

// Timoshenko and Goodier's tube, with T = T₀ ln(b/r) / ln(b/a).
void hot_cylinder(Bench& bench) {
  const HistoryRow row = bench.run({"hot_cylinder/case.toml"}).outcome.final;
  const double ratio = 1.4;
  const double scale = 1e-5 * 200000 * 100 / (2 * (1 - 0.3) * std::log(ratio));
  const double outer = 2 * std::log(ratio) / (ratio * ratio - 1);
  bench.compare("hoop stress inside", row["inside.syy"], scale * (1 - ratio * ratio * outer),
                0.005);
  bench.compare("hoop stress outside", row["outside.syy"], scale * (1 - outer), 0.005);
}

// A gap moves the side without the points. The two sides' faces miss the circle by different
// amounts, so cooling is the same as a gap only if the hub is that side.
void cooled_hub(Bench& bench) {
  const auto difference = [&](const std::string& side) {
    const std::string choice = "fit.points_on=" + side;
    const std::vector<PointResult> cooled =
        bench.run({"cooled_hub/case.toml", {choice}}).end_of("shrink").points;
    const std::vector<PointResult> fitted =
        bench.run({"shrink_fit/case.toml", {choice, "torque=0"}}).end_of("shrink").points;
    double miss = 0;
    double peak = 0;
    for (int p = 0; p < count(cooled); ++p) {
      miss = std::max(miss, std::abs(cooled[p].pressure - fitted.at(p).pressure));
      peak = std::max(peak, fitted[p].pressure);
    }
    return miss / peak;
  };
  bench.small("pressure against a gap's, points on the shaft", difference("seat"), 1e-6);
  bench.small("the same with the points on the hub", difference("bore"), 1e-3);
}

}  // namespace stickslip::verify
