#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>

#include "run.h"
#include "stickslip/cli/commands.h"
#include "stickslip/core/paths.h"
#include "stickslip/mesh/read_mesh.h"
#include "stickslip/output/inventory.h"
#include "stickslip/output/json.h"
#include "stickslip/output/summary.h"
#include "stickslip/solve/simulation.h"

namespace stickslip {
namespace {

void print_line(const std::string& label, const std::string& text) {
  std::cout << fmt::format("{:<14}{}\n", label, text);
}

std::string listed(const std::vector<std::string>& names) {
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

std::string describe(const ContactSummary& contact) {
  if (contact.points == 0) return contact.name + ": no points";
  return fmt::format("{}: {} points on {}, initial gap {:.4g} to {:.4g}", contact.name,
                     contact.points, contact.points_on, contact.least_gap, contact.greatest_gap);
}

void print_case(const Case& input, const Overview& overview) {
  std::vector<std::string> steps;
  std::vector<int> cycles_of(input.steps.size());
  for (const Pass& pass : input.passes) ++cycles_of[pass.step];
  for (int s = 0; s < count(input.steps); ++s) {
    const int cycles = cycles_of[s];
    const std::string& name = input.steps[s].name;
    if (cycles > 0)
      steps.push_back(cycles == 1 ? name : fmt::format("{} ({} cycles)", name, cycles));
  }
  std::cout << input.file.string() << " is a valid case.\n";
  print_line("size", fmt::format("{}D, {} nodes, {} cells, {} unknowns", overview.dimension,
                                 overview.nodes, overview.cells, overview.unknowns));
  print_line("groups", listed(overview.groups));
  print_line("bodies", listed(overview.bodies));
  print_line("free bodies", listed(overview.free_bodies));
  for (const ContactSummary& contact : overview.contacts) print_line("contact", describe(contact));
  print_line("steps", listed(steps));
  print_line("linear solver", overview.linear_solver);
  print_line("memory", fmt::format("about {:.0f} MB", overview.expected_memory_mb));
  for (const TextRows& table : inventory_tables(overview)) std::cout << '\n' << in_columns(table);
  for (const std::string& message : overview.warnings) std::cerr << "Warning: " + message + '\n';
}

void check_case(const Comm& comm, const CheckOptions& options) {
  const Simulation simulation(comm, read_case_only(comm, options.file, options.overrides));
  if (!comm.root()) return;
  if (options.json) {
    std::cout << overview_json(simulation.overview());
  } else {
    print_case(simulation.input(), simulation.overview());
  }
}

/// Without a case, only the parameters of a .geo file can be set.
MeshOptions mesh_options(const CheckOptions& options) {
  MeshOptions result;
  for (const std::string& setting : options.overrides) {
    const Origin origin{"", 0, "--set " + setting};
    if (extension_of(options.file) != ".geo") {
      throw InputError(origin, "only a case or a .geo file has values to set.");
    }
    const std::size_t equals = setting.find('=');
    const std::string text = equals == std::string::npos ? "" : setting.substr(equals + 1);
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (equals == 0 || text.empty() || *end != '\0' || !std::isfinite(value)) {
      throw InputError(origin, "write NAME=NUMBER for a parameter of a .geo file.");
    }
    result.parameters[setting.substr(0, equals)] = value;
  }
  return result;
}

std::map<std::string, int> cell_types(const Mesh& mesh) {
  std::map<std::string, int> types;
  for (const Shape shape : mesh.cells.shapes) ++types[info(shape).name];
  return types;
}

struct Box {
  std::vector<double> lower;
  std::vector<double> upper;
};

Box bounding_box(const Mesh& mesh) {
  Box box{std::vector<double>(mesh.dimension, HUGE_VAL),
          std::vector<double>(mesh.dimension, -HUGE_VAL)};
  for (const Vec3& point : mesh.points) {
    for (int i = 0; i < mesh.dimension; ++i) {
      box.lower[i] = std::min(box.lower[i], point[i]);
      box.upper[i] = std::max(box.upper[i], point[i]);
    }
  }
  return box;
}

std::string name_of(const Group& group) {
  return group.name.empty() ? std::to_string(group.number) : group.name;
}

std::string mesh_json(const Mesh& mesh) {
  Json names = Json::array();
  Json details = Json::array();
  std::set<std::string> seen;
  for (const Group& group : mesh.groups) {
    if (seen.insert(name_of(group)).second) names.push_back(name_of(group));
    details.push_back({{"name", name_of(group)},
                       {"number", group.number},
                       {"dimension", group.dimension},
                       {"size", group.members.size()}});
  }
  const Box box = bounding_box(mesh);
  const Json json = {{"dimension", mesh.dimension},
                     {"nodes", mesh.points.size()},
                     {"cells", mesh.cells.size()},
                     {"cell_types", cell_types(mesh)},
                     {"bounding_box", {{"lower", box.lower}, {"upper", box.upper}}},
                     {"groups", names},
                     {"group_details", details}};
  return json_text(json);
}

/// A name that stands for groups of several dimensions gets one line, with a list in each column.
void print_groups(const std::vector<Group>& groups) {
  std::vector<std::array<std::string, 4>> rows{{"group", "number", "dimension", "elements"}};
  std::map<std::string, int> row_of;
  for (const Group& group : groups) {
    const auto [place, is_new] = row_of.emplace(name_of(group), count(rows));
    if (is_new) rows.push_back({name_of(group), "", "", ""});
    const std::array values{group.number, group.dimension, count(group.members)};
    for (int c = 0; c < 3; ++c)
      rows[place->second][c + 1] += fmt::format("{}{}", is_new ? "" : ", ", values[c]);
  }
  std::array<int, 4> widths{};
  for (const auto& row : rows) {
    for (int c = 0; c < 4; ++c) widths[c] = std::max(widths[c], count(row[c]));
  }
  for (const auto& row : rows) {
    std::cout << fmt::format("\n{:<{}}", row[0], widths[0]);
    for (int c = 1; c < 4; ++c) std::cout << fmt::format("  {:>{}}", row[c], widths[c]);
  }
  std::cout << '\n';
}

void print_mesh(const std::filesystem::path& file, const Mesh& mesh) {
  std::vector<std::string> types;
  for (const auto& [name, cells] : cell_types(mesh))
    types.push_back(fmt::format("{} {}", cells, name));
  const Box box = bounding_box(mesh);
  std::cout << file.string() << " is a valid mesh.\n";
  print_line("size", fmt::format("{}D, {} nodes, {} cells", mesh.dimension, mesh.points.size(),
                                 mesh.cells.size()));
  print_line("cell types", listed(types));
  print_line("bounding box", fmt::format("({:.6g}) to ({:.6g})", fmt::join(box.lower, ", "),
                                         fmt::join(box.upper, ", ")));
  if (mesh.groups.empty()) {
    print_line("groups", "none; a case can define them with [[group]]");
  } else {
    print_groups(mesh.groups);
  }
}

void check_mesh(const CheckOptions& options) {
  const Mesh mesh = read_mesh(options.file, mesh_options(options));
  if (options.json) {
    std::cout << mesh_json(mesh);
  } else {
    print_mesh(options.file, mesh);
  }
}

}  // namespace

ExitCode check_command(const Comm& comm, const CheckOptions& options) {
  if (extension_of(options.file) == ".toml") {
    check_case(comm, options);
  } else {
    comm.on_root([&] { check_mesh(options); });
  }
  return ExitCode::done;
}

}  // namespace stickslip
