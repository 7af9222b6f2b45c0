#include "cut_loads.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stickslip/mesh/geometry.h"
#include "stickslip/model/model.h"

namespace stickslip {
namespace {

/// A `where` that reaches no deeper into an element, as a fraction of its edges, ends on its border
/// and has only a tolerance.
constexpr double depth_of_tolerance = 1.0 / 16;
/// Up to this depth it may be a tolerance, and deeper it is a cut.
constexpr double depth_of_cut = 0.25;
/// The fractions of a load that may be lost in cuts, and in cuts and doubtful tolerances together.
constexpr double most_lost_in_cuts = 0.005;
constexpr double most_lost = 0.025;
constexpr int bisections = 10;

/// A face or a cell, or the part of it in which `where` holds.
struct Portion {
  double measure = 0;
  Vec3 middle;
  double depth = 1;
};

std::vector<std::pair<int, int>> edges_of(Shape shape) {
  const ShapeInfo& about = info(shape);
  if (about.dimension == 1) return {{0, 1}};
  std::vector<std::pair<int, int>> edges;
  for (const ShapeInfo::Side& side : about.sides) {
    for (const auto& [a, b] : edges_of(side.shape))
      edges.emplace_back(side.nodes[a], side.nodes[b]);
  }
  return edges;
}

/// Goes by the edges that lead out of `where`. Points inside would find a cut wherever straight
/// edges stand for a curve on which `where` ends.
Portion covered_part(const Mesh& mesh, Shape shape, Span<int> nodes, const Field& where) {
  const auto holds = [&](const Vec3& at) {
    try {
      return where(at) != 0;
    } catch (const InputError&) {  // it needs a value at the nodes alone
      return false;
    }
  };
  Portion part{element_measure(mesh.points, shape, nodes), {}, 0};
  int crossings = 0;
  for (const auto& [a, b] : edges_of(shape)) {
    Vec3 in = mesh.points[nodes[a]];
    Vec3 out = mesh.points[nodes[b]];
    if (holds(in) == holds(out)) continue;
    if (holds(out)) std::swap(in, out);
    double depth = 0;
    for (int i = 1; i <= bisections; ++i) {
      if (holds(in + (depth + std::ldexp(1, -i)) * (out - in))) depth += std::ldexp(1, -i);
    }
    ++crossings;
    part.depth += depth;
    part.middle += in + depth / 2 * (out - in);
  }
  if (crossings == 0) {  // only mid-side nodes differ from the corners
    const double depth = holds(mesh.points[nodes[0]]) ? 1 : 0;
    return {depth * part.measure, mean_position(mesh.points, nodes), depth};
  }
  return {part.measure * part.depth / crossings, part.middle / crossings, part.depth / crossings};
}

/// One component of a load as some step gives it, at one moment of that step.
struct Intensity {
  const Field* field;
  Clock clock;

  double on(const Portion& portion) const {
    try {
      return portion.measure * std::abs((*field)(portion.middle, clock));
    } catch (const InputError&) {  // it need have no value outside its group
      return 0;
    }
  }
};

std::map<int, std::vector<Intensity>> intensities_by_control(const Case& input) {
  std::map<int, std::vector<Intensity>> all;
  std::set<int> has_uniform;
  double start = 0;
  for (const StepInput& step : input.steps) {
    for (const auto& [control, change] : step.changes) {
      const Field& field = change.value;
      if (!field.uses_position()) {
        static const Field one(1);
        if ((field.uses_time() || field() != 0) && has_uniform.insert(control).second)
          all[control].push_back({&one, {}});
        continue;
      }
      // No short period has both of these moments at its zeros.
      for (const double fraction : {0.382, 1.0})
        all[control].push_back(
            {&field, {start + fraction * step.duration, fraction * step.duration}});
    }
    start += step.duration;
  }
  return all;
}

/// All that one load acts on, and what the `where` of its groups leaves out.
class LoadedArea {
 public:
  LoadedArea(const Selector& selector, const std::vector<const Group*>& groups, bool on_cells,
             const Origin& origin)
      : mesh_(selector.mesh()) {
    for (const Group* group : groups) {
      if (on_cells) {
        for (const int cell : group->members) members_.insert({cell, -1});
      } else {
        const std::vector<CellSide> sides = group->dimension == mesh_.dimension
                                                ? selector.skin(selector.cells({group}), false)
                                                : selector.sides(*group, origin);
        members_.insert(sides.begin(), sides.end());
      }
    }
    for (const CellSide member : members_) {
      visit(member, [&](Shape shape, Span<int> nodes) {
        kept_.push_back(
            {element_measure(mesh_.points, shape, nodes), mean_position(mesh_.points, nodes)});
        for (int i = 0; !on_cells && i < info(shape).corners; ++i)
          normals_.emplace(nodes[i], normal_of(shape, nodes));
      });
    }
  }

  std::vector<Portion> left_out(const Fringe& fringe, const Field& where) const {
    std::vector<Portion> parts;
    for (const CellSide element : fringe) {
      if (members_.count(element) > 0) continue;
      visit(element, [&](Shape shape, Span<int> nodes) {
        if (element.side >= 0 && is_round_a_corner(shape, nodes)) return;
        const Portion part = covered_part(mesh_, shape, nodes, where);
        if (part.depth > depth_of_tolerance) parts.push_back(part);
      });
    }
    return parts;
  }

  /// The fraction of a load that it loses, or zero if that is small enough.
  double loss(const Intensity& intensity, const std::vector<Portion>& parts) const {
    double lost = 0;
    double lost_in_cuts = 0;
    for (const Portion& part : parts) {
      lost += intensity.on(part);
      if (part.depth > depth_of_cut) lost_in_cuts += intensity.on(part);
    }
    double whole = lost;
    for (const Portion& member : kept_) whole += intensity.on(member);
    return lost > most_lost * whole || lost_in_cuts > most_lost_in_cuts * whole ? lost / whole : 0;
  }

 private:
  template <class Visitor>
  void visit(CellSide element, const Visitor& visitor) const {
    if (element.side < 0)
      return visitor(mesh_.cells.shapes[element.cell], mesh_.cells.nodes(element.cell));
    const SideNodes face(mesh_.cells, element);
    visitor(face.shape, face.nodes());
  }

  Vec3 normal_of(Shape shape, Span<int> nodes) const {
    return normalized(area_vector(mesh_.points, shape, nodes));
  }

  /// "z > 9.9" means the top of a block, and not also the rim of its sides.
  bool is_round_a_corner(Shape shape, Span<int> nodes) const {
    const Vec3 normal = normal_of(shape, nodes);
    bool touches = false;
    for (const int node : nodes) {
      for (auto [other, end] = normals_.equal_range(node); other != end; ++other) {
        if (dot(other->second, normal) > smooth_cosine) return false;
        touches = true;
      }
    }
    return touches;
  }

  const Mesh& mesh_;
  std::set<CellSide> members_;
  std::vector<Portion> kept_;
  std::multimap<int, Vec3> normals_;  ///< of the members at each node
};

[[noreturn]] void refuse(const LoadInput& load, const GroupInput& group, double loss,
                         const std::string& place) {
  const bool on_cells = group.kind == GroupInput::Kind::body;
  const char* example = load.kind == LoadInput::Kind::pressure
                            ? "pressure = \"x^2 + y^2 < 25 ? 10 : 0\""
                        : on_cells ? "\"z < 5 ? -9.81 : 0\""
                                   : "\"x^2 + y^2 < 25 ? 10 : 0\"";
  const std::string remedy =
      load.kind == LoadInput::Kind::spin
          ? "Let"
          : fmt::format(
                "Put the load on the whole {} and the condition into the load's expression, "
                "as in {}. Or let",
                on_cells ? "body" : "surface", example);
  throw InputError(
      load.origin,
      fmt::format(
          "the \"where\" of group \"{}\" cuts through {}, as at {}. A group takes only whole "
          "ones, so about {:.2g} % of the load would be lost. {} \"where\" end on a line of "
          "the mesh, with a small tolerance.",
          group.name, on_cells ? "cells" : "faces", place, std::min(100 * loss, 99.0), remedy));
}

}  // namespace

void refuse_cut_loads(const Case& input, const Selector& selector,
                      const std::vector<Fringe>& fringes) {
  const Mesh& mesh = selector.mesh();
  const Group* first_of_case = mesh.groups.data() + mesh.groups.size() - fringes.size();
  std::map<int, std::vector<Intensity>> intensities = intensities_by_control(input);
  for (const LoadInput& load : input.loads) {
    // Neither is an amount per area or volume.
    if (load.kind == LoadInput::Kind::force || load.kind == LoadInput::Kind::nodal_force) continue;
    const bool on_cells =
        load.kind == LoadInput::Kind::gravity || load.kind == LoadInput::Kind::spin;
    const char* purpose = on_cells ? (load.kind == LoadInput::Kind::spin ? "spin" : "gravity")
                          : load.kind == LoadInput::Kind::pressure ? "a pressure"
                                                                   : "a traction";
    const std::vector<const Group*> groups =
        selector.groups(load.on, on_cells ? Wanted::bodies : Wanted::surfaces_or_bodies, purpose);
    std::optional<LoadedArea> area;
    for (const Group* group : groups) {
      if (group < first_of_case) continue;
      const GroupInput& given = input.groups[group - first_of_case];
      Fringe fringe = fringes[group - first_of_case];
      if (!on_cells && group->dimension == mesh.dimension) {  // a body stands for its skin
        CellSet cells(mesh.cells.size());
        for (const CellSide element : fringe) cells[element.cell] = true;
        fringe = selector.skin(cells, false);
      }
      if (!given.where || fringe.empty()) continue;
      if (!area) area.emplace(selector, groups, on_cells, load.on.origin);
      const std::vector<Portion> parts = area->left_out(fringe, *given.where);
      if (parts.empty()) continue;
      for (const int control : load.controls) {
        for (const Intensity& intensity : intensities[control]) {
          if (const double loss = area->loss(intensity, parts); loss > 0)
            refuse(load, given, loss, point_text(parts.front().middle, mesh.dimension));
        }
      }
    }
  }
}

}  // namespace stickslip
