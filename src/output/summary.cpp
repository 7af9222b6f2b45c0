#include "stickslip/output/summary.h"

#include "stickslip/core/version.h"
#include "stickslip/output/json.h"

namespace stickslip {
namespace {

Json describe(const HistoryRow& row) {
  return with_values({{"step", row.step},
                      {"cycle", row.cycle},
                      {"increment", row.increment},
                      {"time", row.time},
                      {"iterations", row.iterations}},
                     row.values);
}

Json describe(const std::vector<ContactSummary>& contacts) {
  Json list = Json::array();
  for (const ContactSummary& contact : contacts) {
    list.push_back({{"name", contact.name},
                    {"points_on", contact.points_on},
                    {"points", contact.points},
                    {"least_gap", contact.least_gap},
                    {"greatest_gap", contact.greatest_gap}});
  }
  return list;
}

Json describe(const Peak& peak) {
  return {{"value", peak.value},
          {"at", peak.at.entries},
          {"step", peak.step},
          {"cycle", peak.cycle},
          {"error", peak.error}};
}

void add_stresses(Json& json, const Outcome& outcome) {
  json["peaks"] = Json::object();
  for (const BodyPeaks& body : outcome.peaks) {
    for (const auto& [name, member] : peak_kinds)
      json["peaks"][body.body][name] = describe(body.*member);
  }
  json["fatigue"] = Json::object();
  for (const auto& [name, value, cycles, at, plane, safety_factor] : outcome.fatigue) {
    json["fatigue"][name] = {{"value", value},
                             {"cycles", std::isfinite(cycles) ? Json(cycles) : Json()},
                             {"at", at.entries},
                             {"plane", norm(plane) > 0 ? Json(plane.entries) : Json()},
                             {"safety_factor", or_null(safety_factor)}};
  }
}

void add_inventory(Json& json, const Overview& overview) {
  json["group_sizes"] = Json::array();
  json["loads"] = Json::array();
  json["probes"] = Json::array();
  for (const auto& [name, dimension, members, measure] : overview.group_sizes) {
    json["group_sizes"].push_back(
        {{"name", name}, {"dimension", dimension}, {"members", members}, {"measure", measure}});
  }
  for (const auto& [name, step, force] : overview.loads)
    json["loads"].push_back({{"name", name}, {"step", step}, {"resultant", force.entries}});
  for (const auto& [name, body] : overview.probes)
    json["probes"].push_back({{"name", name}, {"body", body}});
}

}  // namespace

const char* status_name(Status status) {
  if (status == Status::converged) return "converged";
  if (status == Status::interrupted) return "interrupted";
  return status == Status::no_equilibrium ? "no_equilibrium" : "not_converged";
}

std::string summary_json(const Overview& overview, const Outcome& outcome, const Usage& usage) {
  Json summary = {{"format", 1},
                  {"version", version()},
                  {"status", status_name(outcome.status)},
                  {"message", outcome.message},
                  {"dimension", overview.dimension},
                  {"nodes", overview.nodes},
                  {"cells", overview.cells},
                  {"unknowns", overview.unknowns},
                  {"bodies", overview.bodies},
                  {"ranks", usage.ranks},
                  {"increments", outcome.increments},
                  {"computed_cycles", outcome.computed_cycles},
                  {"cutbacks", outcome.cutbacks},
                  {"newton_iterations", outcome.newton_iterations},
                  {"linear_iterations", outcome.linear_iterations},
                  {"linear_solver", outcome.linear_solver},
                  {"kinematics", outcome.finite_from ? "finite" : "small"},
                  {"wall_seconds", usage.wall_seconds},
                  {"timings", usage.timings},
                  {"peak_memory_mb", usage.peak_memory_mb},
                  {"largest_rank_memory_mb", usage.largest_rank_memory_mb},
                  {"contacts", describe(overview.contacts)},
                  {"warnings", outcome.warnings}};
  add_inventory(summary, overview);
  add_stresses(summary, outcome);
  if (overview.sector)
    summary["sector"] = {{"angle", overview.sector->angle},
                         {"axis", overview.sector->axis.entries},
                         {"at", overview.sector->at.entries}};
  if (!outcome.slip_contours.empty()) {
    summary["time_steps"] = outcome.time_steps;
    summary["events"] = outcome.events.size();
  }
  if (outcome.limit) summary["limit"] = limit_json(*outcome.limit);
  summary["final"] = describe(outcome.final);
  return json_text(summary);
}

std::string overview_json(const Overview& overview) {
  Json json = {{"dimension", overview.dimension},
               {"nodes", overview.nodes},
               {"cells", overview.cells},
               {"unknowns", overview.unknowns},
               {"groups", overview.groups},
               {"bodies", overview.bodies},
               {"free_bodies", overview.free_bodies},
               {"contacts", describe(overview.contacts)},
               {"linear_solver", overview.linear_solver},
               {"expected_memory_mb", overview.expected_memory_mb},
               {"warnings", overview.warnings}};
  add_inventory(json, overview);
  return json_text(json);
}

}  // namespace stickslip
