#include "stickslip/output/tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace stickslip {
namespace {

void append(std::string& line, double value) {
  fmt::format_to(std::back_inserter(line), ",{}", value + 0.0);  // adding zero turns -0 into 0
}

void append(std::string& line, const Vec3& vector) {
  for (const double entry : vector.entries) append(line, entry);
}

std::string point_line(const PointResult& point, const std::vector<StateVariable>& variables) {
  std::string line = std::to_string(point.node);
  append(line, point.position);
  append(line, point.normal);
  append(line, point.area);
  append(line, point.gap);
  append(line, point.pressure);
  append(line, point.pressure - point.pore_pressure);
  append(line, point.pore_pressure);
  append(line, point.shear);
  append(line, point.slip);
  append(line, point.accumulated_slip);
  append(line, point.status);
  append(line, point.dissipation);
  append(line, point.damage);
  for (const double component : point.stress) append(line, component);
  append(line, point.fracture_energy);
  append(line, point.stored_energy);
  for (const double component : point.stress_b) append(line, component);
  const double* values = point.state.data();
  for (const StateVariable& variable : variables) {
    for (int i = 0; variable.is_written && i < variable.size; ++i) append(line, values[i]);
    values += variable.size;
  }
  return line + '\n';
}

std::string column_name(const StateVariable& variable, int component) {
  if (variable.size == 1) return variable.name;
  return variable.size == 3 ? fmt::format("{}_{}", variable.name, "xyz"[component])
                            : fmt::format("{}_{}", variable.name, component);
}

}  // namespace

std::string csv_text(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string history_header(const HistoryRow& row) {
  std::string line = "step,cycle,increment,time,iterations";
  for (const auto& [name, value] : row.values) line += ',' + csv_text(name);
  return line;
}

std::string history_line(const HistoryRow& row) {
  std::string line = fmt::format("{},{},{},{},{}", csv_text(row.step), row.cycle, row.increment,
                                 row.time, row.iterations);
  for (const auto& [name, value] : row.values) append(line, value);
  return line;
}

std::string pass_label(const std::string& step, int cycle) {
  return cycle == 1 ? step : fmt::format("{}.{}", step, cycle);
}

std::string table_stem(const std::string& contact, const std::string& label) {
  std::string stem = contact + '.' + label;
  const auto unfit = [](unsigned char letter) { return letter == '/' || letter < ' '; };
  std::replace_if(stem.begin(), stem.end(), unfit, '_');
  return stem;
}

std::string contact_table(const ContactResult& contact) {
  std::string text =
      "node,x,y,z,normal_x,normal_y,normal_z,area,gap,contact_pressure,effective_pressure,"
      "pore_pressure,shear_x,shear_y,shear_z,slip_x,slip_y,slip_z,accumulated_slip,"
      "contact_status,frictional_dissipation,damage,sxx,syy,szz,sxy,syz,sxz,fracture_energy,"
      "stored_energy,sxx_b,syy_b,szz_b,sxy_b,syz_b,sxz_b";
  for (const StateVariable& variable : contact.variables) {
    for (int i = 0; variable.is_written && i < variable.size; ++i)
      text += ',' + csv_text(column_name(variable, i));
  }
  text += '\n';
  for (const PointResult& point : contact.points) text += point_line(point, contact.variables);
  return text;
}

std::string event_table(const std::vector<Event>& events) {
  std::string text = "contact,start,end,max_slip_rate,max_slip,seismic_moment,magnitude\n";
  for (const Event& event : events) {
    text += csv_text(event.contact);
    for (const double value : {event.start, event.end, event.max_slip_rate, event.max_slip,
                               event.seismic_moment, event.magnitude()})
      append(text, value);
    text += '\n';
  }
  return text;
}

std::string path_table(const PathResult& path) {
  std::string text = fmt::format("{}\n", fmt::join(path.columns, ","));
  for (const Vector& row : path.rows) {
    std::string line;
    for (const double value : row) append(line, value);
    text += line.substr(1) + '\n';
  }
  return text;
}

}  // namespace stickslip
