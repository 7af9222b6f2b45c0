#include "adaptive_rule.h"

#include <algorithm>
#include <cmath>

namespace stickslip {
namespace {

using Function = std::function<double(const Vec3&)>;

/// Of a part's mean value, relative to the greatest value in it.
constexpr double tolerance = 1e-4;

/// The parts along a jump double with each level on a surface, and stay one on a line.
constexpr int surface_levels = 5;
constexpr int line_levels = 14;

/// A corner is sampled this far towards the centre, so that a jump on an edge counts for nothing.
constexpr double inset = 1e-3;

/// The reference face, shrunk. The middle one of a triangle's four has a negative size.
struct Part {
  Vec3 origin;
  double size = 1;

  Vec3 at(const Vec3& xi) const { return origin + size * xi; }
};

class Refinement {
 public:
  Refinement(const Face& face, const Function& field)
      : face_(face), shape_(info(face.shape)), field_(field) {}

  void add(const Part& part, int levels, std::vector<QuadraturePoint>& rule) const {
    if (levels > 0 && !is_resolved(part)) {
      for (const Part& child : children(part)) add(child, levels - 1, rule);
      return;
    }
    const double share = std::pow(std::abs(part.size), shape_.dimension);
    for (const auto& [xi, weight] : face_rule(face_.shape))
      rule.push_back({part.at(xi), share * weight});
  }

 private:
  struct Range {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
  };

  double value(const Vec3& xi) const { return field_(face_.at(xi).position); }

  std::vector<Part> children(const Part& part) const {
    std::vector<Part> parts;
    parts.reserve(4);
    for (int corner = 0; corner < shape_.corners; ++corner)
      parts.push_back({part.at(shape_.positions[corner] / 2), part.size / 2});
    if (shape_.corners == 3) parts.push_back({part.at({0.5, 0.5, 0}), -part.size / 2});
    return parts;
  }

  double mean(const Part& part, Range& range) const {
    double sum = 0;
    double weights = 0;
    for (const auto& [xi, weight] : face_rule(face_.shape)) {
      const double sample = value(part.at(xi));
      range = {std::min(range.least, sample), std::max(range.most, sample)};
      sum += weight * sample;
      weights += weight;
    }
    return sum / weights;
  }

  /// Its children give the same mean, and no corner hides a jump from all their points.
  bool is_resolved(const Part& part) const {
    Range range;
    double change = mean(part, range);
    const std::vector<Part> parts = children(part);
    for (const Part& child : parts) change -= mean(child, range) / count(parts);
    const double allowed = tolerance * std::max(range.most, -range.least);
    if (std::abs(change) > allowed) return false;
    const double margin = range.most - range.least + allowed;
    for (int corner = 0; corner < shape_.corners; ++corner) {
      const double sample =
          value(part.at((1 - inset) * shape_.positions[corner] + inset * face_.reference_centre()));
      if (sample < range.least - margin || sample > range.most + margin) return false;
    }
    return true;
  }

  const Face& face_;
  const ShapeInfo& shape_;
  const Function& field_;
};

}  // namespace

std::vector<QuadraturePoint> adaptive_rule(const Face& face, const Function& field) {
  std::vector<QuadraturePoint> rule;
  Refinement(face, field)
      .add({}, info(face.shape).dimension == 1 ? line_levels : surface_levels, rule);
  return rule;
}

}  // namespace stickslip
