#include "raster.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/output/chart.h"

namespace stickslip::report {
namespace {

constexpr int width = figure_width;
constexpr int most_height = 340;
constexpr int margin = 6;
constexpr int shades = 4;
constexpr int codes = shades * Raster::most_colours;
constexpr double depths_in_pixel = 64;

}  // namespace

Raster::Raster(const Mat3& view, const BoundingBox& box) : view_(view), centre_(box.centre()) {
  const Vec3 size = box.high - box.low;
  scale_ = std::min((width - 2 * margin) / size[0], (most_height - 2 * margin) / size[1]);
  height_ = static_cast<int>(scale_ * size[1]) + 2 * margin;
  pixels_.assign(static_cast<std::size_t>(width) * height_, -HUGE_VAL);
}

Vec3 Raster::pixel(const Vec3& position) const {
  const Vec3 way = scale_ * (view_ * position - centre_);
  return {width / 2.0 + way[0], height_ / 2.0 - way[1], way[2]};
}

void Raster::put(int x, int y, double depth, int code) {
  if (x < 0 || x >= width || y < 0 || y >= height_) return;
  double& nearest = pixels_[static_cast<std::size_t>(width) * y + x];
  nearest = std::max(nearest, std::round(depths_in_pixel * depth) * codes + code);
}

void Raster::add_polygon(const std::vector<Vertex>& outline, bool is_on_top) {
  const int size = count(outline);
  Vec3 normal;
  Vertex middle{{}, 0};
  for (int k = 0; k < size; ++k) {
    normal += cross(outline[k].position - outline[0].position,
                    outline[(k + 1) % size].position - outline[0].position);
    middle = {middle.position + outline[k].position / size,
              middle.colour + outline[k].colour / size};
  }
  normal = view_ * normalized(normal);
  if (!(normal[2] > 0)) return;
  const double light = normal[2] > 0.999 ? 1 : dot(normal, normalized({-0.3, 0.7, 0.65}));
  const int shade = std::clamp(static_cast<int>(shades * (1 - light)), 0, shades - 1);
  const Vec3 lift{0, 0, is_on_top ? 0.5 : 0};
  for (int k = 0; k < size; ++k) {
    const Vertex& next = outline[(k + 1) % size];
    add_triangle({pixel(middle.position) + lift, pixel(outline[k].position) + lift,
                  pixel(next.position) + lift},
                 {middle.colour, outline[k].colour, next.colour}, shade);
  }
}

void Raster::add_triangle(const std::array<Vec3, 3>& corners, const Vec3& colours, int shade) {
  const auto& [a, b, c] = corners;
  const double area = cross(b - a, c - a)[2];
  if (area == 0) return;
  const auto range = [&](int d, int size) {
    const auto [low, high] = std::minmax({corners[0][d], corners[1][d], corners[2][d]});
    return std::pair(static_cast<int>(std::clamp(std::ceil(low), 0.0, 1.0 * size)),
                     static_cast<int>(std::clamp(std::floor(high), -1.0, size - 1.0)));
  };
  const auto [left, right] = range(0, width);
  const auto [top, bottom] = range(1, height_);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const Vec3 at{1.0 * x, 1.0 * y, 0};
      const Vec3 weights =
          Vec3{cross(b - at, c - at)[2], cross(c - at, a - at)[2], cross(a - at, b - at)[2]} / area;
      if (std::min({weights[0], weights[1], weights[2]}) < -1e-9) continue;
      const int colour = std::clamp(static_cast<int>(dot(weights, colours)), 0, most_colours - 1);
      put(x, y, dot(weights, {a[2], b[2], c[2]}), most_colours * shade + colour);
    }
  }
}

void Raster::add_line(const Vec3& from, const Vec3& to, int colour) {
  const Vec3 start = pixel(from);
  const Vec3 way = pixel(to) - start;
  const int steps = 1 + static_cast<int>(std::min(norm(way), 2.0 * width));
  for (int step = 0; step <= steps; ++step) {
    const Vec3 at = start + 1.0 * step / steps * way;
    for (int k = 0; k < 16; ++k)
      put(static_cast<int>(at[0]) + k % 4 - 1, static_cast<int>(at[1]) + k / 4 - 1, at[2] + 3,
          colour);
  }
}

std::string Raster::mark(const Vec3& position) const {
  const Vec3 at = pixel(position);
  return fmt::format(
      "<circle cx='{:.1f}' cy='{:.1f}' r='7' fill='none' stroke='#000' stroke-width='1.5'/>\n",
      at[0], at[1]);
}

// Each run of one colour in a row is a stroke.
std::string Raster::svg(const Comm& comm, const std::vector<std::string>& colours) const {
  Vector all = pixels_;
  comm.max(all);
  const auto code_at = [&](int x, int y) {
    const double value = x < width ? all[static_cast<std::size_t>(width) * y + x] : -HUGE_VAL;
    return std::isfinite(value) ? static_cast<int>(value - codes * std::floor(value / codes)) : -1;
  };
  std::map<int, std::string> paths;
  for (int y = 0; y < height_; ++y) {
    for (int start = 0, x = 1; x <= width; ++x) {
      const int code = code_at(start, y);
      if (code_at(x, y) == code) continue;
      if (code >= 0) paths[code] += fmt::format("M{} {}h{}", start, y, x - start);
      start = x;
    }
  }
  std::string text = "<g fill='none' stroke-width='1.7' shape-rendering='crispEdges'>\n";
  for (const auto& [code, path] : paths) {
    const std::string& colour = colours[std::min(code % most_colours, count(colours) - 1)];
    std::string shaded = "#";
    for (int part = 0; part < 3; ++part) {
      const int shade = code / most_colours;
      shaded += fmt::format(
          "{:02x}", std::stoi(colour.substr(1 + 2 * part, 2), nullptr, 16) * (10 - shade) / 10);
    }
    text += fmt::format("<path stroke='{}' d='{}'/>\n", shaded, path);
  }
  return text + "</g>\n";
}

}  // namespace stickslip::report
