#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sections.h"

namespace stickslip::report {
namespace {

using Words = std::vector<std::string>;

/// Below this part of its kind, a value is rounding.
constexpr double noise = 1e-7;

Chart::Line course_of(const History& history) {
  const Vector& times = history["time"];
  if (const Vector& cycles = history["cycle"];
      history.has_jumps && std::is_sorted(cycles.begin(), cycles.end()))
    return {"cycle", cycles};
  if (!history.has_snap_back) return {"time", times};
  Chart::Line rows{"row of the history", {}};
  for (int row = 0; row < count(times); ++row) rows.values.push_back(row + 1);
  return rows;
}

/// The columns TABLE.KEY through the run, less those that stay zero.
Chart chart_of(const History& history, const std::string& title, const std::string& table,
               const Words& keys, double scale = 0) {
  const std::string prefix = table + '.';
  for (const std::string& key : keys) scale = std::max(scale, largest(history[prefix + key]));
  Chart chart{title, course_of(history), {}};
  for (int k = 0; k < count(keys); ++k) {
    const Vector& values = history[prefix + keys[k]];
    if (largest(values) > noise * scale)
      chart.lines.push_back(
          {keys[k], values, {}, history.has_jumps ? Chart::Style::dots : Chart::Style::solid, k});
  }
  return chart;
}

Chart toughness_chart(const std::string& name, const History& history) {
  Chart chart{"Toughness of " + name, {"crack_area", history[name + ".crack_area"]}, {}};
  if (largest(chart.across.values) == 0) return chart;
  for (double& area : chart.across.values) area = area > 0 ? area : NAN;
  for (const char* key : {"apparent_toughness", "intrinsic_toughness"})
    chart.lines.push_back({key, history[name + '.' + key]});
  return chart;
}

/// What a support prescribes in each row. Not a number where no one value says that.
Vector prescribed_motion(const Case& input, int control, const History& history) {
  if (history.has_snap_back) return {};
  const Vector& times = history["time"];
  Vector motion(times.size(), NAN);
  const Control* present = &input.controls[control];
  for (const History::Leg& leg : history.legs) {
    const StepInput& step = input.steps[input.passes[leg.pass].step];
    if (step.changes.count(control) > 0) present = &step.changes.at(control);
    const auto& [mode, value] = *present;
    // The cycles before it may have been jumped over.
    const double start = std::max(leg.first_row > 0 ? times[leg.first_row - 1] : 0,
                                  times[leg.last_row] - step.duration);
    const double before = leg.first_row > 0 ? motion[leg.first_row - 1] : 0;
    for (int row = leg.first_row; row <= leg.last_row; ++row) {
      if (mode == Control::Mode::hold) motion[row] = before;
      if (mode != Control::Mode::motion || value.uses_position()) continue;
      motion[row] = value({}, {times[row], times[row] - start});
      if (step.ramp && !value.uses_time())
        motion[row] = before + (motion[row] - before) * (times[row] - start) / step.duration;
    }
  }
  return motion;
}

/// Cycles 1, 2, 10, 100 and so on, and the last.
std::set<int> cycles_to_draw(const History& history) {
  const int last = static_cast<int>(largest(history["cycle"]));
  std::set<int> cycles{1, std::min(2, last), last};
  for (int cycle = 10; cycle < last; cycle *= 10) cycles.insert(cycle);
  return cycles;
}

std::string loop_html(const Case& input, const History& history, const std::string& table,
                      const std::string& load, const std::string& motion, const Vector& motions) {
  const Vector& loads = history[table + '.' + load];
  const double work = largest(history["energy.external"]) + largest(history["energy.initial"]);
  if (!(largest(loads) * largest(motions) > noise * work)) return "";
  Chart chart{fmt::format("{}: {} against {}", table, load, motion), {motion, {}}, {}};
  const Vector& cycles = history["cycle"];
  const std::set<int> drawn = cycles_to_draw(history);
  for (const int cycle : drawn) {
    Chart::Line line{drawn.size() > 1 ? fmt::format("cycle {}", cycle) : "", {}};
    const auto add_point = [&](double across, double value) {
      line.across.push_back(across);
      line.values.push_back(value);
    };
    if (cycle == 1 && input.initials.empty()) add_point(0, 0);
    for (int row = 0; row < history.rows(); ++row) {
      if (cycles[row] != cycle) continue;
      if (row > 0 && cycles[row - 1] != cycle) {
        add_point(NAN, NAN);
        add_point(motions[row - 1], loads[row - 1]);
      }
      add_point(motions[row], loads[row]);
    }
    chart.lines.push_back(std::move(line));
  }
  return chart_html(chart);
}

}  // namespace

std::string contact_charts(const ContactInput& contact, const History& history) {
  const std::string& name = contact.name;
  std::string html =
      chart_html(chart_of(history, "Force in " + name, name, {"fx", "fy", "fz", "normal_force"})) +
      chart_html(chart_of(history, "Area of " + name, name, {"stick_area", "slip_area", "area"}));
  if (contact.wears()) {
    html += chart_html(chart_of(history, "Worn volume of " + name, name, {"wear_volume"}));
    html += chart_html(chart_of(history, "Greatest wear of " + name, name, {"max_wear"}));
  }
  if (contact.penetration)
    html += chart_html(chart_of(history, "Fluid pressure on " + name, name, {"penetration"}));
  if (!contact.bond) return html;
  html += chart_html(chart_of(history, "Crack in " + name, name, {"crack_area", "damaged_area"}));
  return html + chart_html(toughness_chart(name, history));
}

std::string loop_charts(const Case& input, const History& history) {
  const Words motions{"x", "y", "z", "rx", "ry", "rz"};
  const Words loads{"fx", "fy", "fz", "mx", "my", "mz"};
  std::string html;
  for (const RigidInput& rigid : input.rigids) {
    for (int m = 0; m < 6; ++m) {
      html += loop_html(input, history, rigid.name, loads[m], motions[m],
                        history[rigid.name + '.' + motions[m]]);
    }
  }
  for (const SupportInput& support : input.supports) {
    for (int m = 0; m < 3; ++m) {
      html += loop_html(input, history, support.name, loads[m], motions[m],
                        prescribed_motion(input, support.controls[m], history));
    }
  }
  return html;
}

std::string reading_charts(const Case& input, const History& history) {
  const Words forces{"fx", "fy", "fz"};
  double force = 0;
  for (const auto& [name, values] : history.columns) {
    const std::string key = name.substr(name.rfind('.') + 1);
    if (key == "fx" || key == "fy" || key == "fz") force = std::max(force, largest(values));
  }
  std::string html;
  const auto add_charts = [&](const auto& tables, const char* title, const Words& keys,
                              double scale = 0) {
    for (const auto& table : tables)
      html += chart_html(chart_of(history, title + table.name, table.name, keys, scale));
  };
  add_charts(input.supports, "Reaction of ", forces, force);
  add_charts(input.bolts, "Force in ", {"force", "shear"});
  add_charts(input.probes, "Displacement at ", {"ux", "uy", "uz"});
  add_charts(input.probes, "Velocity at ", {"vx", "vy", "vz"});
  add_charts(input.probes, "Pore pressure at ", {"pore_pressure"});
  add_charts(input.pores, "Flow into ", {"flow"});
  return html;
}

Chart energy_chart(const History& history) {
  return chart_of(history, "Energy", "energy",
                  {"external", "elastic", "kinetic", "friction", "fracture", "numerical", "fluid",
                   "damping", "initial", "material"});
}

}  // namespace stickslip::report
