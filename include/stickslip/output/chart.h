#pragma once

#include <string>
#include <vector>

namespace stickslip {

/// Lines over one abscissa. A value that is not a number breaks its line.
struct Chart {
  enum class Style { solid, dashed, dots };
  struct Line {
    std::string label;  ///< empty: not in the legend
    std::vector<double> values;
    std::vector<double> across{};  ///< its own abscissae, in place of the chart's
    Style style = Style::solid;
    int colour = -1;  ///< by default its place among the lines
  };
  std::string title;
  Line across;
  std::vector<Line> lines;
  bool is_spatial = false;  ///< the abscissa is a place, and need not reach zero
};

/// An HTML figure with the chart as inline SVG; nothing for a chart without lines.
std::string chart_html(const Chart& chart);

/// Puts SVG into an HTML figure. The legend is HTML already.
std::string figure_html(const std::string& title, const std::string& legend, int height,
                        const std::string& svg);
constexpr int figure_width = 525;

/// An entry of a legend.
std::string key_html(const std::string& colour, const std::string& label);

/// Fit for an element's content, though not for an attribute.
std::string escape_html(const std::string& text);

}  // namespace stickslip
