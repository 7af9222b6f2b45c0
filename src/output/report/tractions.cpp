#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "contact_view.h"
#include "sections.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip::report {
namespace {

constexpr int most_states = 6;
// As components. The shears go by their coordinate.
constexpr int pressure = -1;
constexpr int slip = -2;
constexpr int gap = -3;
constexpr int wear = -4;
/// A cut that finds less of the greatest pressure goes through that instead.
constexpr double least_peak = 0.95;

/// A contact may have been paired anew since a table was written. The points that it has gained
/// were open then. Empty if it has none of the table's.
std::vector<PointResult> on_present_points(const Model& model, const Interface& interface,
                                           const std::vector<PointResult>& saved) {
  std::multimap<long, const PointResult*> by_node;  // a node has a point for each smooth patch
  for (const PointResult& point : saved) by_node.emplace(point.node, &point);
  std::vector<PointResult> points(interface.points.size());
  for (int p = 0; p < count(points); ++p) {
    points[p].normal = (interface.side == 0 ? 1 : -1) * interface.points[p].frame[0];
    const auto [first, last] = by_node.equal_range(model.nodes[interface.points[p].place()].number);
    if (first == last) continue;
    points[p] = *first->second;
    by_node.erase(first);
  }
  if (by_node.size() == saved.size()) points.clear();
  return points;
}

void frame_closed_zone(ContactView& view) {
  struct Box {
    Spot low{HUGE_VAL, HUGE_VAL};
    Spot high{-HUGE_VAL, -HUGE_VAL};

    void add(const Sheet::Outline& outline) {
      for (const auto& [at, point] : outline) {
        low = {std::min(low[0], at[0]), std::min(low[1], at[1])};
        high = {std::max(high[0], at[0]), std::max(high[1], at[1])};
      }
    }
  };
  Box whole;
  Box closed;
  for (const Sheet::Outline& outline : view.sheet.outlines()) {
    whole.add(outline);
    for (const ContactState& state : view.states) {
      const auto is_closed = [&](auto& corner) { return state.points[corner.point].status != 0; };
      if (std::any_of(outline.begin(), outline.end(), is_closed)) closed.add(outline);
    }
  }
  for (int d = 0; d < 2; ++d) {
    const double margin = 0.1 * (closed.high[d] - closed.low[d]);
    view.low[d] = std::max(whole.low[d], closed.low[d] - margin);
    view.high[d] = std::min(whole.high[d], closed.high[d] + margin);
  }
}

double traction(const ContactView& view, const ContactState& state, int component, int p) {
  const PointResult& point = state.points[p];
  if (component == pressure) return point.pressure;
  if (component == slip) return norm(point.slip);
  if (component == wear) return point.state.empty() ? 0 : point.state[0];
  if (component == gap) return point.node > 0 ? point.gap : NAN;
  return dot(point.shear, view.sheet.tangent(component, p, point.normal));
}

/// A line on the sheet.
struct Cut {
  Cut(const ContactView& view, int along, const Spot& through)
      : coordinate(along), level(through[1 - along]) {
    // On a mirror plane, it would run along the very edge of the surface.
    const double margin = 1e-6 * (view.high[1 - along] - view.low[1 - along]);
    traces = view.sheet.cut(
        along, std::clamp(level, view.low[1 - along] + margin, view.high[1 - along] - margin));
    if (std::abs(level) < 1e3 * margin) level = 0;
  }

  int coordinate;
  double level;
  std::vector<Sheet::Trace> traces;
};

Chart::Line computed(const ContactView& view, const Cut& cut, int state, int component) {
  const ContactState& shown = view.states[state];
  Chart::Line line{shown.leg.label, {}, {}, Chart::Style::solid, state};
  for (const Sheet::Trace& trace : cut.traces) {
    for (const auto& [at, points, weight] : trace) {
      if (at < view.low[cut.coordinate] || at > view.high[cut.coordinate]) continue;
      line.across.push_back(at);
      line.values.push_back((1 - weight) * traction(view, shown, component, points[0]) +
                            weight * traction(view, shown, component, points[1]));
    }
    line.across.push_back(NAN);
    line.values.push_back(NAN);
  }
  return line;
}

Chart::Line exact_line(const ContactView& view, const Cut& cut, int state, int component) {
  constexpr int intervals = 400;
  const HalfSpaces& form = *view.closed_forms[state];
  const int d = cut.coordinate;
  Chart::Line line{"", {}, {}, Chart::Style::solid, state};
  for (int i = 0; i <= intervals; ++i) {
    const double at = view.low[d] + (view.high[d] - view.low[d]) * i / intervals;
    const double radius = std::hypot(at - form.centre[d], cut.level - form.centre[1 - d]);
    line.across.push_back(at);
    line.values.push_back(component == pressure
                              ? form.partial_slip.hertz.pressure(radius)
                              : form.shear(radius) *
                                    dot(form.direction, view.sheet.axes()[component]));
  }
  return line;
}

Chart profile(const ContactView& view, const Cut& cut, int component) {
  const Sheet& sheet = view.sheet;
  Chart chart{component < 0 ? std::array{"Pressure", "Slip in the step", "Gap",
                                         "Depth of wear"}[pressure - component]
                            : "Shear along " + sheet.label(component),
              {sheet.label(cut.coordinate), {}},
              {},
              true};
  if (view.dimension == 3)
    chart.title += fmt::format(", where {} = {:.4g}", sheet.label(1 - cut.coordinate), cut.level);
  for (int state = 0; state < count(view.states); ++state) {
    if (component == slip && !view.states[state].has_slip) continue;
    chart.lines.push_back(computed(view, cut, state, component));
    const std::optional<HalfSpaces>& form = view.closed_forms[state];
    if (!form || component < pressure || (component != pressure && form->forces.empty())) continue;
    chart.lines.back().style = Chart::Style::dots;
    chart.lines.push_back(exact_line(view, cut, state, component));
  }
  return chart;
}

double peak_of(const Chart& chart) {
  double peak = 0;
  for (const Chart::Line& line : chart.lines) {
    for (const double value : line.values) peak = std::fmax(peak, std::abs(value));
  }
  return peak;
}

/// The centre of the closed form or of the pressure, unless its lines miss the peak.
std::vector<Cut> cuts_of(const ContactView& view, const Interface& interface) {
  Spot centre{};
  Spot peak{};
  double total = 0;
  double greatest = -1;
  for (const ContactState& state : view.states) {
    for (int p = 0; p < count(state.points); ++p) {
      const Spot at = view.sheet.spot(interface.points[p].centre);
      const double load = std::abs(state.points[p].pressure);
      if (load > greatest) peak = at;
      greatest = std::max(greatest, load);
      total += load * interface.points[p].area;
      for (int d = 0; d < 2 && total > 0; ++d)
        centre[d] += load * interface.points[p].area / total * (at[d] - centre[d]);
    }
  }
  double least = least_peak * greatest;
  for (const std::optional<HalfSpaces>& form : view.closed_forms) {
    if (form) std::tie(centre, least) = std::pair(form->centre, 0.0);
  }
  std::vector<Cut> cuts;
  for (int d = 0; d + 1 < view.dimension; ++d) {
    cuts.emplace_back(view, d, centre);
    if (peak_of(profile(view, cuts.back(), pressure)) <= least) cuts.back() = Cut(view, d, peak);
  }
  return cuts;
}

std::string profiles(const ContactView& view, const Interface& interface) {
  std::string html;
  for (const Cut& cut : cuts_of(view, interface)) {
    const Chart pressures = profile(view, cut, pressure);
    html += chart_html(pressures);
    std::vector<Chart> shears;
    double least = 1e-7 * peak_of(pressures);
    for (int d = 0; d + 1 < view.dimension; ++d) {
      shears.push_back(profile(view, cut, d));
      least = std::max(least, 0.25 * peak_of(shears.back()));
    }
    for (const Chart& chart : shears) html += peak_of(chart) > least ? chart_html(chart) : "";
    const double rounding = 1e-11 * (view.high[cut.coordinate] - view.low[cut.coordinate]);
    for (const int component : {wear, slip, gap}) {
      const Chart chart = profile(view, cut, component);
      if (cut.coordinate == 0 || component == wear)
        html += peak_of(chart) > rounding ? chart_html(chart) : "";
    }
  }
  return html;
}

std::string caption(const ContactView& view) {
  if (view.sheet.is_unrolled()) return "<p>" + view.sheet.note() + "</p>\n";
  const HalfSpaces* last = nullptr;
  bool has_shear = false;
  for (const std::optional<HalfSpaces>& form : view.closed_forms) {
    if (form) last = &*form;
    has_shear = has_shear || (form && !form->forces.empty());
  }
  if (last == nullptr) return "";
  return fmt::format(
      "<p>Dots are computed. Lines through them, and dashes on the maps, are the closed form for "
      "two half-spaces: Hertz's pressure{}. It takes the relative radius {:.4g} from the meshed "
      "gap, E* = {:.4g} from the materials and the forces from the run{}.</p>\n",
      has_shear ? " and Cattaneo and Mindlin's shear" : ", which leaves friction out",
      last->relative_radius, last->modulus,
      last->share < 1 ? fmt::format(", of which the model has 1/{:.0f}", 1 / last->share) : "");
}

}  // namespace

std::string traction_figures(const Setup& setup, int contact, const Interface& interface,
                             const History& history, const std::filesystem::path& folder) {
  if (interface.points.empty() || history.rows() == 0) return "";
  std::vector<ContactState> states;
  std::vector<bool> closed(interface.points.size());
  for (ContactState& state : saved_states(setup.input, contact, history, folder, most_states)) {
    state.points = on_present_points(setup.model, interface, state.points);
    if (state.points.empty()) continue;
    for (int p = 0; p < count(closed); ++p) closed[p] = closed[p] || state.points[p].status != 0;
    states.push_back(std::move(state));
  }
  if (states.empty()) return "<p>Profiles and maps need the tables in contact/.</p>\n";
  if (std::find(closed.begin(), closed.end(), true) == closed.end())
    return "<p>No face is closed at the end of a step.</p>\n";
  ContactView view{setup.model.dimension, Sheet(setup.model, interface, closed), std::move(states)};
  for (const ContactState& state : view.states) {
    view.closed_forms.push_back(setup.input.contacts[contact].wears() && state.leg.pass > 0
                                    ? std::nullopt
                                    : as_half_spaces(setup.input, setup.model, contact, interface,
                                                     view.sheet, history, state));
  }
  frame_closed_zone(view);
  for (int d = 0; d + 1 < view.dimension; ++d) {
    if (!(view.low[d] < view.high[d]))
      return "<p>The closed faces cannot be laid flat. See them in contact.pvd.</p>\n";
  }
  return caption(view) + profiles(view, interface) + status_maps(view);
}

}  // namespace stickslip::report
