#include "stickslip/output/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

constexpr int left = 70;
constexpr int right = 500;
constexpr int top = 10;
constexpr int bottom = 260;
constexpr int most_buckets = 1500;
constexpr std::array colours{"#2166ac", "#e6781e", "#1b7837", "#b2182b", "#762a83",
                             "#666666", "#17a2b8", "#a6761d", "#e7298a"};

struct Range {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void add(const std::vector<double>& values) {
    for (const double value : values) {
      if (!std::isfinite(value)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
};

/// From the tick `first` to the tick `last`, which are multiples of a round step.
struct Axis {
  Axis(Range range, int from_pixel, int to_pixel) : from(from_pixel), to(to_pixel) {
    if (range.low > range.high) range = {0, 0};
    const double width = range.high - range.low;
    const double least_step = (width > 1e-290 + 1e-12 * std::abs(range.low) ? width : 1) / 7;
    const double decade = std::pow(10, std::floor(std::log10(least_step)));
    step = decade * (least_step <= 2 * decade ? 2 : least_step <= 5 * decade ? 5 : 10);
    first = std::floor(range.low / step + 0.02);
    steps = std::max(1, static_cast<int>(std::ceil(range.high / step - 0.02) - first));
  }

  double tick(int k) const { return (first + k) * step + 0.0; }
  double pixel(double value) const { return from + (to - from) * (value / step - first) / steps; }

  int from;
  int to;
  double step;
  double first;
  int steps;
};

std::string grid_of(const Axis& x, const Axis& y) {
  const auto shade = [](double tick) { return tick == 0 ? "#999" : "#e4e4e4"; };
  std::string svg;
  for (int k = 0; k <= x.steps; ++k) {
    svg += fmt::format(
        "<path d='M{0:.1f} {1}V{2}' stroke='{5}'/><text x='{0:.1f}' y='{3}' "
        "text-anchor='middle'>{4:g}</text>\n",
        x.pixel(x.tick(k)), top, bottom, bottom + 16, x.tick(k), shade(x.tick(k)));
  }
  for (int k = 0; k <= y.steps; ++k) {
    svg += fmt::format(
        "<path d='M{1} {0:.1f}H{2}' stroke='{5}'/><text x='{3}' y='{0:.1f}' dy='4' "
        "text-anchor='end'>{4:g}</text>\n",
        y.pixel(y.tick(k)), left, right, left - 6, y.tick(k), shade(y.tick(k)));
  }
  return svg;
}

/// A long line keeps the extremes of each stretch: every n-th point would miss the peaks of cycles.
std::set<int> points_to_draw(const std::vector<double>& x, const std::vector<double>& y) {
  const int size = count(y);
  const int stretch = 1 + size / most_buckets;
  std::set<int> kept;
  for (int start = 0; start < size; start += stretch) {
    const int end = std::min(size, start + stretch);
    for (const std::vector<double>* values : {&x, &y}) {
      const auto [least, most] =
          std::minmax_element(values->begin() + start, values->begin() + end);
      kept.insert(static_cast<int>(least - values->begin()));
      kept.insert(static_cast<int>(most - values->begin()));
    }
    for (int i = start; i < end; ++i) {
      if (!std::isfinite(x[i] + y[i])) kept.insert(i);
    }
  }
  return kept;
}

std::string path_of(const Chart::Line& line, const std::vector<double>& across, const Axis& x,
                    const Axis& y, const char* colour) {
  const bool dots = line.style == Chart::Style::dots || line.values.size() == 1;
  std::string path;
  bool joins = false;
  for (const int i : points_to_draw(across, line.values)) {
    const bool is_drawn = std::isfinite(across[i] + line.values[i]);
    if (is_drawn) {
      path += fmt::format("{}{:.1f},{:.1f}{}", joins ? ' ' : 'M', x.pixel(across[i]),
                          y.pixel(line.values[i]), dots ? "h0" : "");
    }
    joins = is_drawn && !dots;
  }
  return fmt::format("<path class='line' stroke='{}' stroke-width='{}'{} d='{}'/>\n", colour,
                     dots ? 4.5 : 1.5,
                     line.style == Chart::Style::dashed ? " stroke-dasharray='6 4'" : "", path);
}

}  // namespace

std::string escape_html(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '&' || letter == '<' || letter == '>') {
      escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&gt;";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string key_html(const std::string& colour, const std::string& label) {
  return fmt::format(" <span><i style='background:{}'></i>{}</span>", colour, escape_html(label));
}

std::string figure_html(const std::string& title, const std::string& legend, int height,
                        const std::string& svg) {
  return fmt::format(
      "<figure><figcaption><b>{}</b><br>{}</figcaption>\n"
      "<svg viewBox='0 0 {} {}' font-size='12'>\n{}</svg></figure>\n",
      escape_html(title), legend, figure_width, height, svg);
}

std::string chart_html(const Chart& chart) {
  if (chart.lines.empty()) return "";
  const auto across_of = [&](const Chart::Line& line) -> const std::vector<double>& {
    return line.across.empty() ? chart.across.values : line.across;
  };
  Range width = chart.is_spatial ? Range{} : Range{0, 0};
  Range height{0, 0};
  for (const Chart::Line& line : chart.lines) {
    width.add(across_of(line));
    height.add(line.values);
  }
  const Axis x(width, left, right);
  const Axis y(height, bottom, top);
  std::string svg = grid_of(x, y);
  std::string legend;
  for (int k = 0; k < count(chart.lines); ++k) {
    const Chart::Line& line = chart.lines[k];
    const char* colour = colours[(line.colour < 0 ? k : line.colour) % colours.size()];
    svg += path_of(line, across_of(line), x, y, colour);
    if (!line.label.empty()) legend += key_html(colour, line.label);
  }
  svg += fmt::format("<text x='{}' y='{}' text-anchor='middle'>{}</text>", (left + right) / 2,
                     bottom + 36, escape_html(chart.across.label));
  return figure_html(chart.title, legend, bottom + 45, svg);
}

}  // namespace stickslip
