#include <fmt/format.h>
#include <fmt/ranges.h>

#include "stickslip/output/columns.h"
#include "stickslip/output/hold_report.h"
#include "stickslip/solve/diagnosis.h"

namespace stickslip {
namespace {

using Action = Escape::Contact::Action;

constexpr int most_named = 6;

std::string yes_no(bool flag) {
  return flag ? "yes" : "no";
}

std::string figure(const std::optional<double>& value, const char* otherwise) {
  return value && std::isfinite(*value) ? fmt::format("{:.6g}", *value) : otherwise;
}

/// Rounded to a multiple of `step`.
std::string rounded(Vec3 vector, int dimension, double step) {
  for (double& entry : vector.entries) entry = step > 0 ? std::round(entry / step) * step + 0.0 : 0;
  return format_point(vector, dimension);
}

std::string direction(const Vec3& vector, int dimension) {
  return rounded(normalized(vector), dimension, 0.01);
}

std::string describe(const Escape::Body& body, int dimension) {
  std::vector<std::string> motions;
  if (norm(body.translation) > 0.01)
    motions.push_back("moves in " + direction(body.translation, dimension));
  if (norm(body.rotation) > 0) motions.push_back("turns about " + direction(body.rotation, 3));
  return fmt::format(
      "body \"{}\" {}", body.name,
      motions.empty() ? "shifts a little" : fmt::format("{}", fmt::join(motions, " and ")));
}

std::string describe(const Escape::Contact& contact, int dimension) {
  constexpr std::array words{"opens", "pivots", "slides", "twists", "gives way at its max_force"};
  std::string text =
      fmt::format("contact \"{}\" {}", contact.name, words[static_cast<int>(contact.action)]);
  if (norm(contact.direction) == 0) return text;
  return text + (contact.action == Action::slides ? " in " + direction(contact.direction, dimension)
                                                  : " about " + direction(contact.direction, 3));
}

template <class Item>
std::string lines_of(const std::vector<Item>& items, int dimension) {
  std::string text;
  for (int k = 0; k < std::min(count(items), most_named); ++k)
    text += fmt::format("  {}\n", describe(items[k], dimension));
  if (count(items) > most_named) text += fmt::format("  and {} more\n", count(items) - most_named);
  return text;
}

std::string force_table(const RigidModel& model, const ContactForces& forces) {
  TextRows rows{{"contact", "normal force", "force on the first side"}};
  for (int c = 0; c < count(forces); ++c) {
    const auto [force, normal_force] = resultant(model.contacts[c], forces[c]);
    const double step = std::pow(10, std::floor(std::log10(largest(model.loads))) - 6);
    rows.push_back(
        {model.contacts[c].name, figure(normal_force, ""), rounded(force, model.dimension, step)});
  }
  return in_columns(rows);
}

std::string verdict_table(const HoldAnswer& answer) {
  TextRows rows{{answer.from_case ? "step" : "pose", "supported", "environment stable",
                 "manipulator force", "least friction scale", "margin", "force closure"}};
  for (int k = 0; k < count(answer.reports); ++k) {
    const HoldReport& report = answer.reports[k];
    rows.push_back({answer.names[k], yes_no(report.supported), yes_no(report.environment_stable),
                    figure(report.manipulator_force, "-"),
                    figure(report.min_friction_scale, "none holds"),
                    figure(report.margin, "unbounded"), yes_no(report.force_closure)});
  }
  for (auto& row : rows) {
    if (answer.from_case) row.erase(row.begin() + 2, row.begin() + 4);  // it has no manipulators
  }
  if (!answer.names[0].empty()) return in_columns(rows);
  TextRows turned;
  for (int c = 1; c < count(rows[0]); ++c) turned.push_back({rows[0][c], rows[1][c]});
  return in_columns(turned);
}

std::string describe(const Limit& limit) {
  const std::string step = fmt::format(
      "step \"{}\"{}", limit.step, limit.cycle > 1 ? fmt::format(" in cycle {}", limit.cycle) : "");
  if (limit.fraction == 0) return fmt::format("It fails from the start of {}.\n", step);
  std::string text = fmt::format("It holds for {:.2f} % of {}", 100 * limit.fraction, step);
  for (const auto& [name, value] : limit.values) text += fmt::format(", {} = {:.6g}", name, value);
  return text + ".\n";
}

}  // namespace

std::string hold_text(const HoldAnswer& answer) {
  const int worst = governing(answer.reports);
  const HoldReport& report = answer.reports[worst];
  const RigidModel& model = answer.models[worst];
  const std::string& name = answer.names[worst];
  const std::string where = name.empty() ? "" : fmt::format(" in \"{}\"", name);

  std::string text =
      fmt::format("{}: {}\n\n{}\n", answer.file,
                  report.supported ? "it holds." : "it does not hold.", verdict_table(answer));
  if (answer.limit) text += describe(*answer.limit);
  if (!report.supported) {
    text += fmt::format("The motion that escapes{}:\n{}{}", where,
                        lines_of(report.escape.bodies, model.dimension),
                        lines_of(report.escape.contacts, model.dimension));
  } else if (largest(model.loads) == 0) {
    text += fmt::format("No load{} acts on a motion that only contact can hold.\n", where);
  } else {
    text += fmt::format("Forces that hold{}:\n{}", where, force_table(model, report.forces));
  }
  return answer.from_case ? fmt::format("{}\n{}\n", text, hold_caveat) : text;
}

}  // namespace stickslip
