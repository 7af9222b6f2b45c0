#include "ties.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "stickslip/mesh/cells/interpolation.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// In widths of a face: the gap that comes of coordinates which are written with few digits.
constexpr double relative_rounding = 1e-4;

/// The point of a master face that is nearest to a slave node.
struct Foot {
  double distance = BoundingBox::far;
  double overhang = 0;  ///< the part of the distance that lies along the face, past its edge
  Vec3 position;
  std::vector<int> carriers;  ///< the master nodes that mostly move it
};

Vec3 clamped(Shape shape, Vec3 reference) {
  for (int d = 0; d < 2; ++d) reference[d] = std::clamp(reference[d], 0.0, 1.0);
  const double excess = info(shape).corners == 3 ? reference[0] + reference[1] - 1 : 0;
  return excess > 0 ? reference - Vec3{excess / 2, excess / 2, 0} : reference;
}

/// By Gauss-Newton iteration, which takes one step on a flat parallelogram.
Foot foot_on(const SideNodes& face, const std::vector<Vec3>& points, const Vec3& point) {
  constexpr int iterations = 6;
  constexpr double carrying_weight = 0.2;  // each point of any face has a node above this
  Vec3 reference = reference_centre(face.shape);
  for (int iteration = 0;; ++iteration) {
    const Interpolation at(face.shape, reference);
    Mat3 axes = at.jacobian(points, face.nodes());
    axes[2] = normalized(cross(axes[0], axes[1]));
    const Vec3 position = at.position(points, face.nodes());
    Vec3 step = (point - position) * inverse(axes);
    if (!std::isfinite(norm(step))) return {};
    const double height = std::exchange(step[2], 0);
    const Vec3 next = clamped(face.shape, reference + step);
    if (iteration < iterations && norm(next - reference) > 1e-12) {
      reference = next;
      continue;
    }
    Foot foot{norm(point - position), norm(point - position - height * axes[2]), position, {}};
    for (int i = 0; i < face.nodes().size(); ++i) {
      if (at.values[i] > carrying_weight) foot.carriers.push_back(face.nodes()[i]);
    }
    return foot;
  }
}

/// By slave node. Those that are farther than `radius` may have none.
std::map<int, Foot> feet_of(const RawMesh& mesh, const SurfacePair& pair, double radius) {
  const std::vector<Vec3>& points = mesh.points();
  std::map<int, Foot> feet;
  for (const CellSide side : pair.slave->sides) {
    const SideNodes face(mesh.elements(), side);
    for (const int node : face.nodes()) feet.try_emplace(node);
  }
  std::vector<int> nodes;
  nodes.reserve(feet.size());
  for (const auto& entry : feet) nodes.push_back(entry.first);
  const BoundingBox all = bounding_box(points, nodes);
  const auto extent = (all.high - all.low).entries;
  const int along =
      static_cast<int>(std::max_element(extent.begin(), extent.end()) - extent.begin());
  std::sort(nodes.begin(), nodes.end(),
            [&](int a, int b) { return points[a][along] < points[b][along]; });

  for (const CellSide side : pair.master->sides) {
    const SideNodes face(mesh.elements(), side);
    const BoundingBox box = bounding_box(points, face.nodes());
    const double bulge = info(face.shape).order == 2 ? box.diagonal() / 8 : 0;
    auto node = std::partition_point(nodes.begin(), nodes.end(), [&](int n) {
      return points[n][along] < box.low[along] - radius - bulge;
    });
    for (; node != nodes.end() && points[*node][along] <= box.high[along] + radius + bulge;
         ++node) {
      Vec3 outside;
      for (int d = 0; d < 3; ++d)
        outside[d] = std::max({0.0, box.low[d] - points[*node][d], points[*node][d] - box.high[d]});
      if (norm(outside) > radius + bulge) continue;
      Foot& best = feet.at(*node);
      if (norm(outside) > best.distance + bulge) continue;
      if (Foot foot = foot_on(face, points, points[*node]); foot.distance < best.distance)
        best = std::move(foot);
    }
  }
  return feet;
}

/// A default tolerance, and the range in which the program's own may lie.
struct Tolerance {
  double value;
  double low;
  double high;
};

/// Both programs take a share of a typical master face, each by a measure of its own.
Tolerance default_tolerance(const Importer& importer, const SurfacePair& pair, double width,
                            double width_of_all_masters) {
  constexpr double doubt = 1.5;
  const RawMesh& mesh = importer.mesh.raw();
  // 2.5 % of the distance from the centre to an edge of the triangles that it cuts the faces into.
  const bool quadratic = info(mesh.elements().shapes[pair.master->sides[0].cell]).order == 2;
  const double calculix = 0.025 * (quadratic ? 0.15 : 0.29) * width_of_all_masters;
  // 5 or 10 % of the diagonal.
  const double abaqus = (pair.card->choice("TYPE") == "NODETOSURFACE" ? 0.05 : 0.1) * width *
                        (importer.dimension() == 3 ? std::sqrt(2) : 1);
  if (importer.dialect == Dialect::unknown) return {calculix, calculix / doubt, abaqus * doubt};
  const double value = importer.dialect == Dialect::abaqus ? abaqus : calculix;
  return {value, value / doubt, value * doubt};
}

/// Where a gap widens, the doubt only shifts the edge of the joint by a node or so.
void check_default(Importer& importer, const Card& card, const std::map<int, Foot>& feet,
                   const Tolerance& tolerance) {
  int sure = 0;
  int doubtful = 0;
  for (const auto& [node, foot] : feet) {
    if (foot.distance > tolerance.high || foot.overhang > tolerance.low) continue;
    ++(foot.distance <= tolerance.low ? sure : doubtful);
  }
  if (doubtful > 0 && (doubtful >= sure || importer.dialect == Dialect::unknown))
    importer.leave_out(card, "a gap near the default tolerance", "give POSITION TOLERANCE");
}

/// CalculiX does not tie a slave node in a direction in which it is prescribed.
bool is_held_apart(const Timeline& motions, int node, const Foot& foot) {
  const auto& tracks = motions.tracks();
  for (auto own = tracks.lower_bound({node, 0}); own != tracks.end() && own->first.first == node;
       ++own) {
    for (const int carrier : foot.carriers) {
      const auto other = tracks.find({carrier, own->first.second});
      if (other == tracks.end() || other->second.history != own->second.history) return true;
    }
  }
  return false;
}

/// Zero if the card has none.
double given_tolerance(Importer& importer, const Card& card) {
  const std::string option = card.keyword == "TIE" ? "POSITIONTOLERANCE" : "ADJUST";
  if (!card.has(option)) return 0;
  const std::optional<double> value = real_in(card.option(option));
  if (value && std::isfinite(*value) && *value >= 0) return *value;
  importer.leave_out(card, card.spellings.at(option) + '=' + card.option(option));
  return 0;
}

}  // namespace

double mean_width(const RawMesh& mesh, const std::vector<CellSide>& sides) {
  double sum = 0;
  for (const CellSide side : sides) {
    const SideNodes face(mesh.elements(), side);
    const int corners = info(face.shape).corners;
    for (int i = 0; i < corners; ++i) {
      sum += norm(mesh.points()[face.nodes()[i]] - mesh.points()[face.nodes()[(i + 1) % corners]]) /
             corners;
    }
  }
  return sides.empty() ? 0 : sum / count(sides);
}

void adjust_nodes(Importer& importer, const SurfacePair& pair, const std::vector<int>& nodes) {
  const RawMesh& mesh = importer.mesh.raw();
  const double width =
      std::max(mean_width(mesh, pair.master->sides), mean_width(mesh, pair.slave->sides));
  const std::map<int, Foot> feet = feet_of(mesh, pair, 2 * width);
  for (const int node : nodes) {
    const auto foot = feet.find(node);
    if (foot != feet.end() && !foot->second.carriers.empty() &&
        foot->second.overhang < foot->second.distance / 2)
      importer.groups.move_node(node, foot->second.position);
  }
}

bool is_flush(const RawMesh& mesh, const SurfacePair& pair, double tolerance) {
  const double width = mean_width(mesh, pair.master->sides);
  bool touches = false;
  for (const auto& [node, foot] : feet_of(mesh, pair, 2 * width)) {
    const bool is_on = foot.distance <= std::max(tolerance, relative_rounding * width);
    if (!is_on && !foot.carriers.empty() && foot.overhang < foot.distance / 2) return false;
    touches = touches || is_on;
  }
  return touches;
}

std::optional<double> import_tie(Importer& importer, const Conditions& conditions,
                                 const SurfacePair& pair, double width_of_all_masters) {
  const Card& card = *pair.card;
  const double width = mean_width(importer.mesh.raw(), pair.master->sides);
  const double rounding = relative_rounding * width;
  const Tolerance usual = default_tolerance(importer, pair, width, width_of_all_masters);
  const double given = given_tolerance(importer, card);
  const bool is_default = card.keyword == "TIE" && given == 0;
  const double tolerance = is_default ? usual.value : given > 0 ? given : rounding;
  const std::map<int, Foot> feet =
      feet_of(importer.mesh.raw(), pair, is_default ? usual.high : tolerance);
  if (is_default) check_default(importer, card, feet, usual);

  bool joins_all = true;
  for (const auto& [node, foot] : feet) {
    if (foot.distance > tolerance || foot.overhang > usual.value) {
      joins_all = false;
      continue;
    }
    if (foot.distance > rounding && card.choice("ADJUST") != "NO")
      importer.groups.move_node(node, foot.position);
    if (importer.dialect != Dialect::abaqus && is_held_apart(conditions.motions, node, foot))
      importer.leave_out(card, "a *BOUNDARY on slave nodes that the master nodes lack",
                         "CalculiX would untie them, so put it on the master");
  }
  if (joins_all) return std::nullopt;
  return tolerance;
}

}  // namespace stickslip
