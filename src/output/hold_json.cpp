#include "stickslip/core/span.h"
#include "stickslip/output/hold_report.h"
#include "stickslip/output/json.h"

namespace stickslip {
namespace {

Json vector_json(const Vec3& vector, int dimension) {
  Json list = Json::array();
  for (int i = 0; i < dimension; ++i) list.push_back(vector[i] + 0.0);
  return list;
}

/// Of a case's many points, only those that carry a force are listed.
Json forces_json(const RigidModel& model, const ContactForces& forces, bool all_points) {
  Json list = Json::array();
  for (int c = 0; c < count(forces); ++c) {
    const RigidContact& contact = model.contacts[c];
    Json points = Json::array();
    for (int p = 0; p < count(forces[c]); ++p) {
      const RigidPoint& point = contact.points[p];
      const auto& [force, torque] = forces[c][p];
      if (!all_points && norm(force) == 0) continue;
      points.push_back({{"at", vector_json(point.position, model.dimension)},
                        {"force", vector_json(force * point.frame, model.dimension)},
                        {"normal_force", force[0]},
                        {"torque", torque},
                        {"friction", point.friction}});
    }
    const Resultant sum = resultant(contact, forces[c]);
    list.push_back({{"contact", contact.name},
                    {"force", vector_json(sum.force, model.dimension)},
                    {"normal_force", sum.normal_force},
                    {"points", points}});
  }
  return list;
}

Json escape_json(const Escape& escape, int dimension) {
  constexpr std::array actions{"opens", "pivots", "slides", "twists", "yields"};
  Json json = {{"bodies", Json::array()}, {"contacts", Json::array()}};
  for (const auto& [name, translation, rotation] : escape.bodies)
    json["bodies"].push_back({{"name", name},
                              {"translation", vector_json(translation, dimension)},
                              {"rotation", vector_json(rotation, 3)}});
  for (const auto& [name, action, direction] : escape.contacts)
    json["contacts"].push_back({{"name", name},
                                {"action", actions[static_cast<int>(action)]},
                                {"direction", vector_json(direction, 3)}});
  return json;
}

Json report_json(const HoldReport& report, const RigidModel& model, bool from_case) {
  return {{"supported", report.supported},
          {"environment_stable", report.environment_stable},
          {"manipulator_force", or_null(report.manipulator_force)},
          {"min_friction_scale", or_null(report.min_friction_scale)},
          {"margin", report.margin},  // null if it is infinite
          {"force_closure", report.force_closure},
          {"held_fraction", report.held_fraction},
          {"forces", forces_json(model, report.forces, !from_case)},
          {"escape", report.supported ? Json() : escape_json(report.escape, model.dimension)}};
}

}  // namespace

std::string hold_json(const HoldAnswer& answer) {
  Json json = {{"format", 1}};
  json.update(report_json(worst_of(answer.reports), answer.models[governing(answer.reports)],
                          answer.from_case));
  if (answer.limit) json["limit"] = limit_json(*answer.limit);
  if (answer.from_case) json["note"] = hold_caveat;
  for (int k = 0; k < count(answer.names) && !answer.names[k].empty(); ++k) {
    Json row = {{"name", answer.names[k]}, {"parameters", answer.parameters[k]}};
    row.update(report_json(answer.reports[k], answer.models[k], answer.from_case));
    json[answer.from_case ? "steps" : "poses"].push_back(row);
  }
  return json_text(json);
}

}  // namespace stickslip
