#include "stickslip/solve/diagnosis.h"
#include "stickslip/fem/reference.h"
#include "stickslip/materials/plastic.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace stickslip {
namespace {

constexpr int most_named = 4;

std::string format_direction(const Vec3& vector, int dimension) {
  Vec3 unit = normalized(vector);
  for (int d = 0; d < 3; ++d) {
    if (std::abs(unit[d]) > 0.9995) return fmt::format("{}{}", unit[d] > 0 ? '+' : '-', "xyz"[d]);
    unit[d] = std::round(100 * unit[d]) / 100 + 0.0;
  }
  return format_point(unit, dimension);
}

struct Touch {
  bool closed = false;
  double fastest_slip = 0;
};

/// By rigid-body mode: whether it moves the body.
std::vector<bool> modes_of(const System& system, const BodyMotion& body) {
  std::vector<bool> moves(system.problem().modes);
  for (int mode = 0; mode < count(moves); ++mode) {
    Vector amplitudes(moves.size());
    amplitudes[mode] = 1;
    for (const BodyMotion& motion : system.rigid_modes().describe(amplitudes)) {
      if (motion.body == body.body && motion.rigid == body.rigid)
        moves[mode] = motion.travel() > 1e-9;
    }
  }
  return moves;
}

// What lies opposite a sliding point changes, and shows only in the motions that change its jump.
bool lies_on(const Setup& setup, const System& system, int point_index, const BodyMotion& motion,
             const std::vector<bool>& modes) {
  const ContactPoint& point = setup.point(point_index);
  const auto is_ours = [&](int node) { return setup.model.nodes[node].body == motion.body; };
  if (is_ours(point.node)) return true;
  if (!point.mortar.empty()) return is_ours(point.mortar.front().node);
  if (const int rigid = setup.interfaces[setup.contact_of(point_index)].rigid; rigid >= 0)
    return rigid == motion.rigid;
  const auto& shares = system.problem().mode_shares[point_index];
  return std::any_of(shares.begin(), shares.end(), [&](const auto& share) {
    const auto& [mode, jump] = share;
    return !modes.empty() && modes[mode];
  });
}

/// True if the mechanism neither opens nor slides any contact point, so that none has a say in it.
bool is_unsupported(const Setup& setup, const System& system, const Attempt& attempt,
                    double fastest) {
  double rate = 0;
  for (int point = 0; point < setup.contact_points(); ++point)
    rate = std::max(rate, norm(system.problem().mode_jump(point, attempt.mechanism)));
  return setup.comm.max(rate) <= 1e-4 * fastest;
}

/// The first few names, and a count of the rest.
std::string brief_list(std::vector<std::string> names) {
  if (count(names) <= most_named + 1) return quoted_list(names);
  const int rest = count(names) - most_named;
  names.resize(most_named);
  return fmt::format("\"{}\" and {} more", fmt::join(names, "\", \""), rest);
}

/// What the mechanism does at the loaded points of one body.
Touch touch_of(const Setup& setup, const System& system, const Attempt& attempt,
               const BodyMotion& motion) {
  Touch touch;
  const std::vector<bool> modes =
      setup.input.finite ? modes_of(system, motion) : std::vector<bool>();
  for (int point = 0; point < setup.contact_points(); ++point) {
    if (attempt.evaluation.responses[point].status == ContactStatus::open) continue;
    if (!lies_on(setup, system, point, motion, modes)) continue;
    touch.closed = true;
    // The amplitudes of a finite turn, taken as rates, would move even the point that it is about.
    if (attempt.evaluation.responses[point].status == ContactStatus::stick) continue;
    const Vec3 rate = system.problem().mode_jump(point, attempt.mechanism);
    touch.fastest_slip = std::max(touch.fastest_slip, shear_of(rate));
  }
  setup.comm.max_each(touch.closed, touch.fastest_slip);
  return touch;
}

std::string describe_motion(const BodyMotion& motion, const Touch& touch, int dimension) {
  const bool turns = 0.5 * motion.size * norm(motion.rotation) > 0.3 * norm(motion.translation);
  const bool slips = touch.fastest_slip > 0.02 * motion.travel();
  if (!turns) {
    const std::string way = format_direction(motion.translation, dimension);
    if (!touch.closed) return "moves in " + way + " with nothing to hold it";
    return (slips ? "slides in " : "is carried along in ") + way;
  }
  const std::string axis = "about " + format_direction(motion.rotation, 3);
  if (!touch.closed) return "turns " + axis + " with nothing to hold it";
  return slips ? "slides, turning " + axis : "tips " + axis;
}

std::string describe_point(const Setup& setup, const Attempt& attempt, int point) {
  if (point >= setup.contact_points())
    return "A flexible grip cannot follow its motion: look for supports that hold its group.";
  const Node& node = setup.model.nodes[setup.point(point).node];
  const double overlap = -attempt.iterate.jumps[point][0];
  const std::string how =
      overlap > 0 && std::isinf(attempt.evaluation.excess)
          ? fmt::format(
                "where it overlaps by {:.3g} at any pressure: the prescribed motions leave it no "
                "room",
                overlap)
          : fmt::format("by {:.2g} of the greatest traction", attempt.evaluation.residual);
  return fmt::format("Contact \"{}\" is furthest from its law at node {}, {}, {}.",
                     setup.input.contacts[setup.contact_of(point)].name, node.number,
                     format_point(node.position, setup.model.dimension), how);
}

std::string describe_worst_point(const Setup& setup, const Attempt& attempt) {
  const int owner = attempt.evaluation.worst_rank;
  if (owner < 0)
    return "The linear system is singular: look for contacts or supports that hold the same motion "
           "twice.";
  std::string text;
  if (setup.comm.rank() == owner)
    text = describe_point(setup, attempt, attempt.evaluation.worst_point);
  setup.comm.broadcast(text, owner);
  return text;
}

}  // namespace

std::string step_title(const Case& input, int pass) {
  const auto [step, cycle, inactive] = input.passes[pass];
  return fmt::format("step \"{}\"{}", input.steps[step].name,
                     cycle > 1 ? fmt::format(", cycle {},", cycle) : "");
}

Mechanism describe_mechanism(const Setup& setup, const System& system, const Attempt& attempt) {
  const std::vector<BodyMotion> motions = system.rigid_modes().describe(attempt.mechanism);
  double fastest = 0;
  for (const BodyMotion& motion : motions) fastest = std::max(fastest, motion.travel());
  Mechanism mechanism{{}, {}, is_unsupported(setup, system, attempt, fastest)};
  struct Clause {
    std::vector<std::string> names;
    double travel = 0;
  };
  std::map<std::string, Clause> by_motion;
  for (const BodyMotion& motion : motions) {
    if (motion.travel() <= 0.02 * fastest) continue;
    mechanism.bodies.push_back(motion.name);
    const Touch touch =
        mechanism.is_unsupported ? Touch{} : touch_of(setup, system, attempt, motion);
    Clause& clause = by_motion[describe_motion(motion, touch, setup.model.dimension)];
    clause.names.push_back(motion.name);
    clause.travel = std::max(clause.travel, motion.travel());
  }

  std::vector<std::pair<std::string, Clause>> clauses(by_motion.begin(), by_motion.end());
  std::stable_sort(clauses.begin(), clauses.end(),
                   [](const auto& a, const auto& b) { return a.second.travel > b.second.travel; });
  std::vector<std::string> parts;
  int untold = count(mechanism.bodies);
  for (const auto& [what, clause] : clauses) {
    if (count(parts) == most_named) break;
    parts.push_back(fmt::format("{} {} {}",
                                clause.names.size() == 1 ? "body" : "each of the bodies",
                                brief_list(clause.names), what));
    untold -= count(clause.names);
  }
  if (untold > 0)
    parts.push_back(
        fmt::format("{} more {} less", untold, untold == 1 ? "body moves" : "bodies move"));
  mechanism.description = fmt::format("{}", fmt::join(parts, "; "));
  return mechanism;
}

Mechanism describe_collapse(const Setup& setup, const System& system, const State& committed) {
  const Model& model = setup.model;
  const History& now = system.corrector().terms().material;
  const int place = now.offset(equivalent_strain_name);
  Vector flows(model.bodies.size());
  std::array<double, 2> greatest{0, 0};  // negative, and the cell's place in the mesh
  Vec3 centre;
  for (int cell = 0, point = 0; cell < model.owned_cells; ++cell) {
    const ReferenceElement& reference = reference_element(model.cells.shapes[cell]);
    double flow = 0;
    for (const int end = point + count(reference.rule); point < end; ++point)
      flow = std::max(flow, now.at(point)[place] - committed.material->at(point)[place]);
    flows[body_of(model, cell)] = std::max(flows[body_of(model, cell)], flow);
    const std::array key{-flow, 1.0 * model.cell_indices[cell]};
    if (!(key < greatest)) continue;
    greatest = key;
    centre = setup.solid.cell(cell).position(reference.at_centre);
  }
  setup.comm.max(flows);
  centre = setup.comm.value_of(setup.comm.rank_of_least(greatest), centre);
  Mechanism mechanism;
  for (int body = 0; body < count(flows); ++body) {
    if (flows[body] >= 0.1 * largest(flows)) mechanism.bodies.push_back(model.bodies[body].name);
  }
  const bool is_one = mechanism.bodies.size() == 1;
  mechanism.description =
      fmt::format("{} {} {} by plastic flow, which is greatest at {}",
                  is_one ? "body" : "the bodies", brief_list(mechanism.bodies),
                  is_one ? "collapses" : "collapse", format_point(centre, model.dimension));
  return mechanism;
}

std::string describe_failure(const Setup& setup, const System& system, const Attempt& attempt) {
  if (!system.is_incremental()) return describe_worst_point(setup, attempt);
  if (const std::optional<Bulk::Place>& cell = system.corrector().inverted_cell()) {
    const bool may_be_small =
        setup.solid.has_plasticity() && setup.input.kinematics == Kinematics::automatic;
    return fmt::format(
        "The cell at {} in body \"{}\", with node {}, inverts. Load it less, or round a sharp "
        "corner that presses there.{}",
        format_point(cell->centre, setup.model.dimension), setup.model.bodies[cell->body].name,
        cell->node,
        may_be_small ? " For a limit load on the undeformed shape, give kinematics = \"small\"."
                     : "");
  }
  if (attempt.iterate.imbalance < attempt.evaluation.excess)
    return describe_worst_point(setup, attempt);
  return "The forces find no balance nearby: a body may buckle, snap or be crushed here. Go on "
         "with a prescribed motion, or with a dynamic step.";
}

}  // namespace stickslip
