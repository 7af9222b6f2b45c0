#include <fmt/format.h>

#include "sections.h"

namespace stickslip::report {
namespace {

constexpr int most_listed_events = 50;
// Among the colours of a chart.
constexpr int blue = 0;
constexpr int red = 3;

Chart contour_chart(const std::string& name, const SlipContours& contours) {
  Chart chart{
      "Slip along " + name + " through time", {std::string(1, "xyz"[contours.axis]), {}}, {}, true};
  auto slip = contours.slips.begin();
  std::array<bool, 2> is_labelled{};
  for (const bool is_seismic : contours.is_seismic) {
    const char* label = is_seismic ? "in an earthquake" : "creep";
    Chart::Line line{std::exchange(is_labelled[is_seismic ? 1 : 0], true) ? "" : label,
                     {},
                     {},
                     Chart::Style::solid,
                     is_seismic ? red : blue};
    for (const double place : contours.places) {
      if (*slip++ < 0) continue;
      line.across.push_back(place);
      line.values.push_back(slip[-1]);
    }
    chart.lines.push_back(std::move(line));
  }
  return chart;
}

}  // namespace

std::string fault_charts(const Case& input, int contact, const History& history,
                         const Outcome& outcome) {
  const std::string& name = input.contacts[contact].name;
  std::string html;
  for (const SlipContours& contours : outcome.slip_contours) {
    if (contours.contact != contact) continue;
    Vector decades = history[name + ".max_slip_rate"];
    for (double& rate : decades) rate = std::log10(rate);
    html += chart_html(contour_chart(name, contours));
    html += chart_html(
        {"Greatest slip rate of " + name, {"time", history["time"]}, {{"log₁₀", decades}}});
  }
  Chart::Line magnitudes{"", {}, {}, Chart::Style::dots, red};
  for (const Event& event : outcome.events) {
    if (event.contact != name) continue;
    magnitudes.across.push_back(event.start);
    magnitudes.values.push_back(event.magnitude());
  }
  if (magnitudes.values.empty()) return html;
  return html +
         chart_html({"Magnitudes on " + name + ", for moments in N m", {"time", {}}, {magnitudes}});
}

TextRows event_rows(const ContactInput& contact, const Outcome& outcome) {
  TextRows rows{{"earthquake at", "duration", "slip rate", "slip", "moment", "magnitude"}};
  for (const Event& event : outcome.events) {
    if (event.contact != contact.name) continue;
    if (count(rows) > most_listed_events) {
      rows.push_back({"more in events.csv"});
      break;
    }
    rows.push_back(
        {fmt::format("{:.6g}", event.start), fmt::format("{:.3g}", event.end - event.start),
         fmt::format("{:.3g}", event.max_slip_rate), fmt::format("{:.3g}", event.max_slip),
         fmt::format("{:.3g}", event.seismic_moment), fmt::format("{:.2f}", event.magnitude())});
  }
  return rows;
}

std::string pore_side_note(const ContactInput& contact, const PoreSideUse& use) {
  if (use.difference == 0) return "";
  using Side = ContactInput::PoreSide;
  const char* rule = contact.pore_side == Side::max   ? "The greater"
                     : contact.pore_side == Side::min ? "The lesser"
                                                      : "That of one body";
  const std::string acted = contact.pore_side == Side::mean
                                ? "Their mean acted."
                                : fmt::format(
                                      "{} acted: that of {} on {:.0f} % of the area where they "
                                      "differed, and that of {} on {:.0f} %.",
                                      rule, contact.sides[0].name, 100 * use.share_of_a,
                                      contact.sides[1].name, 100 - 100 * use.share_of_a);
  return "<p>" +
         escape_html(fmt::format("The pore pressures of its sides differed by up to {:.4g}, at "
                                 "time {:.4g}. {} See pore_side.",
                                 use.difference, use.time, acted)) +
         "</p>\n";
}

}  // namespace stickslip::report
