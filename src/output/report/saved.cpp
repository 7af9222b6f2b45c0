#include "saved.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "stickslip/output/tables.h"

namespace stickslip::report {
namespace {

namespace fs = std::filesystem;
using Record = std::vector<std::string>;

/// No name in a case has a comma or a quote, so no field is quoted. False at the end of the file.
bool read_record(std::istream& stream, Record& record) {
  std::string line;
  if (!std::getline(stream, line)) return false;
  record.assign(1, "");
  for (const char letter : line) {
    if (letter == ',') {
      record.emplace_back();
    } else {
      record.back() += letter;
    }
  }
  return true;
}

/// Text counts as zero. `first_fields` gets the first column as it is written.
std::map<std::string, Vector> read_table(const fs::path& file, Record& first_fields) {
  std::ifstream stream(file, std::ios::binary);
  Record header;
  if (!read_record(stream, header)) return {};
  std::vector<Vector> values(header.size());
  for (Record record; read_record(stream, record) && record.size() == header.size();) {
    first_fields.push_back(record[0]);
    for (int c = 0; c < count(record); ++c)
      values[c].push_back(std::strtod(record[c].c_str(), nullptr));
  }
  std::map<std::string, Vector> columns;
  for (int c = 0; c < count(header); ++c) columns.emplace(header[c], std::move(values[c]));
  return columns;
}

std::vector<PointResult> read_points(const fs::path& file) {
  Record nodes;
  std::map<std::string, Vector> columns = read_table(file, nodes);
  std::vector<PointResult> points(nodes.size());
  const auto column = [&](const std::string& name) -> const Vector& {
    columns[name].resize(nodes.size());
    return columns[name];
  };
  const Vector& pressures = column("contact_pressure");
  const Vector& gaps = column("gap");
  const Vector& depths = column("wear_depth");
  const Vector& statuses = column("contact_status");
  for (int p = 0; p < count(points); ++p) {
    points[p].node = std::strtol(nodes[p].c_str(), nullptr, 10);
    points[p].pressure = pressures[p];
    points[p].gap = gaps[p];
    points[p].state = {depths[p]};
    points[p].status = std::clamp(static_cast<int>(statuses[p]), 0, 2);
  }
  for (int d = 0; d < 3; ++d) {
    const Vector& normals = column(std::string("normal_") + "xyz"[d]);
    const Vector& slips = column(std::string("slip_") + "xyz"[d]);
    const Vector& shears = column(std::string("shear_") + "xyz"[d]);
    for (int p = 0; p < count(points); ++p) {
      points[p].normal[d] = normals[p];
      points[p].shear[d] = shears[p];
      points[p].slip[d] = slips[p];
    }
  }
  return points;
}

void subtract_slip(const std::vector<PointResult>& before, std::vector<PointResult>& points) {
  std::multimap<long, Vec3> by_node;
  for (const PointResult& point : before) by_node.emplace(point.node, point.slip);
  for (PointResult& point : points) {
    const auto [first, last] = by_node.equal_range(point.node);
    if (first != last) point.slip -= by_node.extract(first).mapped();
  }
}

}  // namespace

std::map<std::string, Vector> read_columns(const fs::path& file) {
  Record first_fields;
  return read_table(file, first_fields);
}

History::History(const Case& input, const fs::path& folder) {
  Record steps;
  columns = read_table(folder / "history.csv", steps);
  const Vector& cycles = (*this)["cycle"];
  const Vector& times = (*this)["time"];
  int pass = 0;
  for (int row = 0; row < count(cycles); ++row) {
    const auto fits = [&](const Pass& candidate) {
      return input.steps[candidate.step].name == steps[row] && candidate.cycle == cycles[row];
    };
    while (pass < count(input.passes) && !fits(input.passes[pass])) ++pass;
    if (pass == count(input.passes)) break;
    if (legs.empty() || legs.back().pass != pass) {
      has_jumps = has_jumps || (!legs.empty() && legs.back().pass + 1 < pass);
      const int cycle = input.passes[pass].cycle;
      legs.push_back(
          {pass, cycle == 1 ? steps[row] : fmt::format("{} ({})", steps[row], cycle), row, row});
    }
    legs.back().last_row = row;
    const double duration = input.steps[input.passes[pass].step].duration;
    if (input.has_bonds() && row > legs.back().first_row)
      has_snap_back = has_snap_back || times[row] - times[row - 1] < 2e-9 * duration;
  }
  for (auto& [name, values] : columns) values.resize(rows());
}

const Vector& History::operator[](const std::string& name) const {
  static const Vector none;
  const auto found = columns.find(name);
  return found == columns.end() ? none : found->second;
}

Vec3 History::vector(const std::string& name, int row) const {
  return {(*this)[name + 'x'][row], (*this)[name + 'y'][row], (*this)[name + 'z'][row]};
}

std::vector<ContactState> saved_states(const Case& input, int contact, const History& history,
                                       const fs::path& folder, int most) {
  const auto stem_of = [&](int of, const History::Leg& leg) {
    const Pass& pass = input.passes[leg.pass];
    return table_stem(input.contacts[of].name, pass_label(input.steps[pass.step].name, pass.cycle));
  };
  const auto file_of = [&](const std::string& stem) {
    return folder / "contact" / (stem + ".csv");
  };
  std::vector<History::Leg> written;
  for (const History::Leg& leg : history.legs) {
    // Where two tables came to one name, the folder does not say which is whose.
    std::error_code error;
    const std::string stem = stem_of(contact, leg);
    if (fs::exists(file_of(stem), error) && !fs::exists(file_of(stem + '~'), error))
      written.push_back(leg);
  }
  const int shown = std::min(most, count(written));
  std::vector<ContactState> states;
  for (int k = 0; k < shown; ++k) {
    const int index = k == 0 ? 0 : k * (count(written) - 1) / (shown - 1);
    const History::Leg& leg = written[index];
    ContactState& state =
        states.emplace_back(ContactState{leg, read_points(file_of(stem_of(contact, leg)))});
    if (leg.pass == 0) continue;
    state.has_slip = index > 0 && written[index - 1].pass + 1 == leg.pass;
    if (state.has_slip)
      subtract_slip(read_points(file_of(stem_of(contact, written[index - 1]))), state.points);
  }
  return states;
}

}  // namespace stickslip::report
