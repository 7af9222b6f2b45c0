#include "stickslip/input/hold_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "document.h"
#include "hold_document.h"
#include "hold_keys.h"
#include "stickslip/core/span.h"
#include "table.h"

namespace stickslip {
namespace {

using namespace input;
using Role = HoldBody::Role;
using Model = HoldContact::Model;

/// A file is plane if its first centre has two entries.
bool is_plane(const Value& document) {
  for (const Value& body : document.find("body")->items) {
    if (const Value* centre = body.find("centre")) return centre->items.size() == 2;
  }
  return false;
}

HoldBody read_body(const Table& table, int dimension) {
  HoldBody body{table["name"].text()};
  if (table["fixed"].flag()) body.role = Role::fixed;
  if (table["manipulator"].flag()) body.role = Role::manipulator;
  const bool is_free = body.role == Role::free;
  if (is_free || table.has("mass")) body.mass = table["mass"].number();
  if (is_free || table.has("centre")) body.centre = table["centre"].point();
  for (const char* key : {"acceleration", "force", "moment"}) {
    if (!is_free) table.refuse(key, "has no effect on a body that is not free. Remove it.");
  }
  if (table.has("acceleration")) body.acceleration = table["acceleration"].point();
  if (table.has("force")) body.force = table["force"].point();
  if (table.has("moment"))
    body.moment = dimension == 3 ? table["moment"].point() : Vec3{0, 0, table["moment"].number()};
  if (table.has("friction")) body.friction = table["friction"].number();
  body.priority = table["priority"].whole();
  return body;
}

std::array<int, 2> read_pair(const Entry& between, const std::vector<std::string>& bodies) {
  const std::vector<Entry> sides = between.items();
  if (sides.size() != 2) between.fail("must list two bodies, as in [\"box\", \"floor\"].");
  std::array<int, 2> pair{};
  for (int side = 0; side < 2; ++side) {
    const std::string name = sides[side].text();
    pair[side] = static_cast<int>(std::find(bodies.begin(), bodies.end(), name) - bodies.begin());
    if (pair[side] < count(bodies)) continue;
    const std::string hint = did_you_mean(name, bodies);
    between.fail(fmt::format("names the unknown body \"{}\".{}", name,
                             hint.empty() ? " The bodies are " + quoted_list(bodies) + '.' : hint));
  }
  if (pair[0] == pair[1]) between.fail("names one body twice. Name two different ones.");
  return pair;
}

HoldContact read_contact(const Table& table, const std::vector<std::string>& bodies,
                         int dimension) {
  HoldContact contact{table["name"].text(), read_pair(table["between"], bodies)};
  const Entry points = table["points"];
  for (const Entry& point : points.items()) {
    if (!point.value().is(Value::Kind::list))
      points.fail("must be a list of points, in double brackets even if there is only one.");
    contact.points.push_back(point.point());
  }
  contact.normal = table["normal"].direction();
  if (table.has("friction")) contact.friction = table["friction"].number();
  if (table.has("max_force")) contact.max_force = table["max_force"].number();
  if (table.has("direction")) {
    contact.direction = table["direction"].direction();
    if (norm(cross(*contact.direction, contact.normal)) < 1e-6)
      table["direction"].fail("lies along the normal. Give a direction in the contact's plane.");
  }
  contact.model = static_cast<Model>(table["model"].choice());
  if (!table.has("model"))
    table.refuse("radius", "is that of a soft finger. Add model = \"soft\".");
  if (contact.model == Model::soft && dimension == 2)
    table["model"].fail(
        "cannot be \"soft\" in 2D, where nothing twists about a normal. Use \"hard\".");
  if (contact.model == Model::soft || table.has("radius"))
    contact.radius = table["radius"].number();
  return contact;
}

HoldProblem read_problem(const Value& document, const Value& parameters) {
  Case context;  // entries take their parameters and their dimension from it
  evaluate_definitions(&parameters, nullptr, context);
  if (is_plane(document)) context.kind = ModelKind::plane_strain;
  const auto table_of = [&](const char* kind, const Value& value) {
    return Table(value, hold_schema(kind), context, subject_of(kind, value));
  };

  HoldProblem problem;
  problem.parameters = context.parameters;
  problem.dimension = context.dimension();
  const Table top(document, hold_schema(""), context, "");
  if (top.has("gravity")) problem.gravity = top["gravity"].point();
  problem.edges = top["edges"].whole();
  problem.safety_factor = top["safety_factor"].number();

  std::vector<std::string> names;
  for (const Value& value : document.find("body")->items) {
    problem.bodies.push_back(read_body(table_of("body", value), problem.dimension));
    names.push_back(problem.bodies.back().name);
  }
  if (std::none_of(problem.bodies.begin(), problem.bodies.end(),
                   [](const HoldBody& body) { return body.role == Role::free; }))
    top.fail(
        "no body is free. Give one a mass and a centre, without \"fixed\" or \"manipulator\".");
  for (const Value& value : document.find("contact")->items)
    problem.contacts.push_back(read_contact(table_of("contact", value), names, problem.dimension));
  return problem;
}

}  // namespace

std::vector<HoldProblem> parse_hold(const std::string& text, const std::filesystem::path& file,
                                    const std::vector<std::string>& overrides) {
  const Value document = hold_document(text, file.string(), overrides);
  const Value& parameters = *document.find("parameters");
  std::vector<HoldProblem> problems;
  for (const Value& pose : document.find("pose")->items) {
    const Value posed = posed_parameters(parameters, pose);
    try {
      problems.push_back(read_problem(document, posed));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} This is in the {} at line {}.", error.what(),
                                   subject_of("pose", pose), pose.origin.line));
    }
    problems.back().name = name_of(pose);
  }
  if (problems.empty()) problems.push_back(read_problem(document, parameters));
  return problems;
}

}  // namespace stickslip
