#include <fmt/format.h>

#include "contact_view.h"
#include "stickslip/output/chart.h"

namespace stickslip::report {
namespace {

/// Of each status. src/output/view.py has the same.
constexpr std::array colours{"#dddddd", "#2166ac", "#e6781e"};
constexpr std::array names{"open", "stick", "slip"};
using Paths = std::array<std::string, 3>;

constexpr int left = 70;
constexpr int width = 430;

Spot between(const Spot& a, const Spot& b) {
  return {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2};
}

void add_polygon(std::string& path, const std::vector<Spot>& corners) {
  for (int k = 0; k < count(corners); ++k)
    path += fmt::format("{}{:.1f},{:.1f}", k == 0 ? 'M' : ' ', corners[k][0], corners[k][1]);
  path += 'z';
}

/// A face in one state is one polygon. Otherwise each of its nodes gets the part nearest to it.
void add_face(Paths& paths, const std::vector<Spot>& corners, const std::vector<int>& statuses) {
  const int size = count(corners);
  if (std::count(statuses.begin(), statuses.end(), statuses[0]) == size)
    return add_polygon(paths[statuses[0]], corners);
  Spot middle{};
  for (const Spot& corner : corners)
    middle = {middle[0] + corner[0] / size, middle[1] + corner[1] / size};
  for (int k = 0; k < size; ++k) {
    add_polygon(paths[statuses[k]], {corners[k], between(corners[k], corners[(k + 1) % size]),
                                     middle, between(corners[k], corners[(k + size - 1) % size])});
  }
}

std::string filled(const Paths& paths) {
  std::string svg;
  for (int status = 0; status < 3; ++status) {
    if (paths[status].empty()) continue;
    svg += fmt::format("<path class='{0}' fill='{1}' stroke='{1}' stroke-width='.6' d='{2}'/>\n",
                       names[status], colours[status], paths[status]);
  }
  return svg;
}

/// The radii of the contact and of its stick zone.
Vector borders_of(const HalfSpaces& form) {
  if (form.forces.empty()) return {form.partial_slip.hertz.radius};
  return {form.partial_slip.hertz.radius, form.stick_radius()};
}

std::string legend() {
  std::string html;
  for (int status = 0; status < 3; ++status) html += key_html(colours[status], names[status]);
  return html;
}

std::string text(double x, double y, const char* anchor, const std::string& words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     escape_html(words));
}

std::string number(double value) {
  return fmt::format("{:.4g}", value + 0.0);
}

/// A picture that is cut off at its frame, with the first coordinate written below it.
std::string framed(const ContactView& view, const Spot& size, const std::string& picture) {
  return fmt::format("<svg x='{}' y='5' width='{:.1f}' height='{:.1f}'>\n{}</svg>\n", left, size[0],
                     size[1], picture) +
         text(left, size[1] + 21, "start", number(view.low[0])) +
         text(left + size[0], size[1] + 21, "end", number(view.high[0])) +
         text(left + size[0] / 2, size[1] + 37, "middle", view.sheet.label(0));
}

std::string map_of(const ContactView& view, int state) {
  const Spot extent{view.high[0] - view.low[0], view.high[1] - view.low[1]};
  // To scale, unless that would leave a sliver.
  const double scale = std::min(width / extent[0], 260 / extent[1]);
  const Spot size{std::max(130.0, scale * extent[0]), std::max(40.0, scale * extent[1])};
  const auto pixel = [&](const Spot& at) -> Spot {
    return {(at[0] - view.low[0]) / extent[0] * size[0],
            (view.high[1] - at[1]) / extent[1] * size[1]};
  };
  Paths paths;
  for (const Sheet::Outline& outline : view.sheet.outlines()) {
    std::vector<Spot> corners;
    std::vector<int> statuses;
    for (const auto& [at, point] : outline) {
      corners.push_back(pixel(at));
      statuses.push_back(view.states[state].points[point].status);
    }
    add_face(paths, corners, statuses);
  }
  std::string picture = filled(paths);
  if (const std::optional<HalfSpaces>& form = view.closed_forms[state]) {
    for (const double radius : borders_of(*form)) {
      picture += fmt::format(
          "<ellipse cx='{:.1f}' cy='{:.1f}' rx='{:.1f}' ry='{:.1f}' fill='none' stroke='#000' "
          "stroke-dasharray='6 4'/>\n",
          pixel(form->centre)[0], pixel(form->centre)[1], radius / extent[0] * size[0],
          radius / extent[1] * size[1]);
    }
  }
  return figure_html("Stick and slip after " + view.states[state].leg.label, legend(),
                     static_cast<int>(size[1]) + 45,
                     framed(view, size, picture) + text(left - 6, 15, "end", number(view.high[1])) +
                         text(left - 6, size[1] / 2 + 10, "end", view.sheet.label(1)) +
                         text(left - 6, size[1] + 5, "end", number(view.low[1])));
}

std::string bands_of(const ContactView& view) {
  constexpr double pitch = 40;
  const auto pixel = [&](double at) {
    return (at - view.low[0]) / (view.high[0] - view.low[0]) * width;
  };
  Paths paths;
  std::string marks;
  for (int state = 0; state < count(view.states); ++state) {
    const double top = pitch * state + 18;
    const double bottom = pitch * (state + 1);
    for (const Sheet::Outline& outline : view.sheet.outlines()) {
      for (int k = 0; k < count(outline); ++k) {
        const Spot& at = outline[k].at;
        const double from = pixel(between(at, outline[std::max(k - 1, 0)].at)[0]);
        const double to = pixel(between(at, outline[std::min(k + 1, count(outline) - 1)].at)[0]);
        add_polygon(paths[view.states[state].points[outline[k].point].status],
                    {{from, top}, {to, top}, {to, bottom}, {from, bottom}});
      }
    }
    marks += text(0, top - 4, "start", view.states[state].leg.label);
    const std::optional<HalfSpaces>& form = view.closed_forms[state];
    if (!form) continue;
    for (const double radius : borders_of(*form)) {
      marks += fmt::format(
          "<path d='M{0:.1f} {2}V{3}M{1:.1f} {2}V{3}' stroke='#000' stroke-dasharray='6 2'/>\n",
          pixel(form->centre[0] - radius), pixel(form->centre[0] + radius), top, bottom);
    }
  }
  const Spot size{width, pitch * count(view.states)};
  return figure_html("Stick and slip at the ends of steps", legend(),
                     static_cast<int>(size[1]) + 45, framed(view, size, filled(paths) + marks));
}

}  // namespace

std::string status_maps(const ContactView& view) {
  if (view.dimension == 2) return bands_of(view);
  std::string html;
  for (int state = 0; state < count(view.states); ++state) html += map_of(view, state);
  return html;
}

}  // namespace stickslip::report
