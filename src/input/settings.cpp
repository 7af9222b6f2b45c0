// The tables that no step can change.
#include <algorithm>
#include <cctype>
#include <set>

#include "readers.h"

namespace stickslip::input {
namespace {

bool is_geo(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension == ".geo";
}

}  // namespace

// The choices of each key are declared in the order of their enumeration.

void read_model(const Table& table, Case& input) {
  input.kind = static_cast<ModelKind>(table["kind"].choice());
  if (input.kind != ModelKind::plane_strain && input.kind != ModelKind::plane_stress)
    table.refuse("thickness", "applies only to plane_strain and plane_stress models. Remove it.");
  input.thickness = table["thickness"].number();
  if (table.has("units")) input.units = table["units"].text();
  input.kinematics = static_cast<Kinematics>(table["kinematics"].choice());
  input.finite = input.kinematics == Kinematics::finite;
  input.kinematics_origin = table["kinematics"].value().about("model");
}

void read_mesh(const Table& table, Case& input) {
  MeshInput& mesh = input.mesh;
  mesh.origin = table["file"].value().about("mesh");
  mesh.file = input.file.parent_path() / table["file"].text();
  mesh.scale = table["scale"].number();
  mesh.refine = table["refine"].whole();
  mesh.plies = table["plies"].flag();
  if (table.has("order")) mesh.order = table["order"].whole();

  if (!table.has("parameters")) return;
  const Key key("", Type::number, "");
  for (const Value& item : table.value().find("parameters")->items) {
    const Entry entry(item, key, input, "mesh", "parameters." + item.key);
    if (!is_geo(mesh.file)) entry.fail("has no effect: only a .geo file takes parameters.");
    mesh.parameters[item.key] = entry.number();
  }
}

void read_solver(const Table& table, Case& input) {
  input.linear = static_cast<LinearChoice>(table["linear"].choice());
  input.tolerance = table["tolerance"].number();
}

void read_output(const Table& table, Case& input) {
  input.output.fields = static_cast<OutputWhen>(table["fields"].choice());
  input.output.contact = static_cast<OutputWhen>(table["contact"].choice());
  if (!table.has("cycles")) return;
  std::set<int> cycles;
  for (const Entry& cycle : table["cycles"].items()) cycles.insert(cycle.whole());
  input.output.cycles.assign(cycles.begin(), cycles.end());
}

void read_group(const Table& table, Case& input) {
  GroupInput& group = input.groups.emplace_back();
  group.name = table["name"].text();
  group.origin = table.origin();
  group.kind = static_cast<GroupInput::Kind>(table["kind"].choice());
  if (table.has("where")) group.where = table["where"].field();
  group.of = table.selection("of");
}

void read_probe(const Table& table, Case& input) {
  input.probes.push_back(
      {table["name"].text(), table["at"].point(), table.selection("in"), table.origin()});
}

void read_path(const Table& table, Case& input) {
  const PathInput& path = input.paths.emplace_back(
      PathInput{table["name"].text(), table["from"].point(), table["to"].point(),
                table["points"].whole(), table.selection("in"), table.origin()});
  if (norm(path.to - path.from) == 0)
    table["to"].fail("is the same as \"from\". Use a [[probe]] for one point.");
}

}  // namespace stickslip::input
