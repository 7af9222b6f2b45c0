#include "stickslip/contact/mortar/points.h"

#include <algorithm>
#include <map>

#include "stickslip/contact/mortar/merging.h"
#include "stickslip/contact/wedges.h"

namespace stickslip {
namespace {

struct Sums {
  double area = 0;
  double weight = 0;  // of the next four
  double size = 0;
  double compliance = 0;
  double roughness = 0;
  double mortar_roughness = 0;
  double nonmortar_gap = 0;
  double mortar_gap = 0;
  int order = 2;  // the least of both sides
  bool is_seated = false;
  bool is_smoothed = true;
  Vec3 mortar_normal;
  Vec3 inward;                // the non-mortar side's normal, reversed
  std::vector<Vec3> normals;  // of the node's own patches
  Vec3 tilt;  // times the area: how far the shares of tied neighbours turn their mean
  std::array<std::map<int, double>, 2> weights;
};

std::vector<Share> shares_of(const std::map<int, double>& weights, double area) {
  std::vector<Share> shares;
  double total = 0;
  for (const auto& [node, weight] : weights) {
    if (std::abs(weight) < 1e-12 * area) continue;
    shares.push_back({node, weight});
    total += weight;
  }
  for (Share& share : shares) share.weight /= total;
  return shares;
}

/// Of two equally smooth sides, the one that the other stands on.
bool is_ground(const Surface& nonmortar, const Surface& mortar) {
  return nonmortar.tips.empty() == mortar.tips.empty() ? nonmortar.area > mortar.area
                                                       : nonmortar.tips.empty();
}

/// The normal comes from the smoother side, so that a flat is never tilted by what stands on it.
void set_frame(ContactPoint& point, const Sums& sums, bool nonmortar_is_ground, const Mat3& held) {
  Vec3 nonmortar;
  for (const Vec3& normal : sums.normals) nonmortar += normal;
  nonmortar = -normalized(nonmortar);
  double nonmortar_error = sums.roughness / sums.weight;
  for (const Vec3& normal : sums.normals)
    nonmortar_error = std::max(nonmortar_error, norm(nonmortar + normal));
  const double mortar_error = sums.mortar_roughness / sums.weight;

  const double nonmortar_doubt =
      std::pow(nonmortar_error + (nonmortar_is_ground ? 1e-13 : 1e-7), 2);
  const double mortar_doubt = std::pow(mortar_error + (nonmortar_is_ground ? 1e-7 : 1e-13), 2);
  if (norm(sums.tilt) > 0) nonmortar = normalized(nonmortar - sums.tilt / sums.area);
  const Vec3 blend = mortar_doubt * nonmortar + nonmortar_doubt * normalized(sums.mortar_normal);
  point.gap = (mortar_doubt * sums.nonmortar_gap + nonmortar_doubt * sums.mortar_gap) /
              (norm(blend) * sums.area);
  Vec3 normal = normalized(blend);
  const double error = std::min(nonmortar_error, mortar_error);

  // A symmetry plane hides half of a node's faces, which tilts its normal out of that plane.
  if (norm(held * normal) < std::min(0.5, 2 * error + 1e-9))
    normal = normalized(normal - held * normal);
  point.frame = frame_from(normal);
}

/// A tip touches the place right below it, however little of its flanks the other side covers.
void stand_on_tip(const Model& model, int node, const Surface& mortar, const Facet& below,
                  Sums& sums) {
  if (dot(normalized(sums.mortar_normal), below.normal) < smooth_cosine) return;
  const Vec3& position = model.nodes[node].position;
  const Face& face = mortar.faces[below.face];
  const Face::Sample foot = face.at(face.pierce(position, below.normal, face.reference_centre()));
  sums.nonmortar_gap = sums.mortar_gap = sums.area * dot(position - foot.position, below.normal);
  sums.mortar_normal = {};
  sums.roughness = sums.weight;
  sums.weights = {};
  sums.weights[0][node] = sums.area;
  for (int k = 0; k < face.size; ++k) {
    sums.mortar_normal += foot.values[k] * mortar.normals[below.face][k];
    sums.weights[1][mortar.region.faces.nodes(below.face)[k]] = sums.area * foot.values[k];
  }
}

void add_turned(const Sums& from, const Mat3& turn, Sums& to) {
  for (const auto member :
       {&Sums::area, &Sums::weight, &Sums::size, &Sums::compliance, &Sums::roughness,
        &Sums::mortar_roughness, &Sums::nonmortar_gap, &Sums::mortar_gap})
    to.*member += from.*member;
  to.order = std::min(to.order, from.order);
  to.is_seated = to.is_seated || from.is_seated;
  to.is_smoothed = to.is_smoothed && from.is_smoothed;
  to.mortar_normal += turn * from.mortar_normal;
  to.inward += turn * from.inward;
}

Vec3 centre_of(const Model& model, int node, const std::vector<Share>& shares) {
  const Vec3& position = model.nodes[node].position;
  Vec3 centre = position;
  for (const auto& [other, weight] : shares)
    centre += weight * (model.nodes[other].position - position);
  return centre;
}

/// Makes one point of those from `first` on that lie at twin nodes, as they are in the whole model.
void join_twins(const Model& model, int first, std::vector<ContactPoint>& points,
                std::vector<Sums>& sums, std::vector<int>& point_of_term) {
  if (model.twins.empty()) return;
  std::multimap<int, int> kept;  // by node
  std::vector<int> places(points.size());
  int next = first;
  for (int p = first; p < count(points); ++p) {
    places[p] = -1;
    const int node = points[p].node;
    const auto twins = model.twins.find(node);
    for (const auto& [twin, turn] :
         twins == model.twins.end() ? std::vector<NodeTerm>() : twins->second) {
      for (auto [use, end] = kept.equal_range(twin); use != end && places[p] < 0; ++use) {
        if (dot(turn * sums[use->second].normals.front(), sums[p].normals.front()) < smooth_cosine)
          continue;
        places[p] = use->second;
        const std::vector<Share> nonmortar = shares_of(sums[p].weights[0], sums[p].area);
        points[places[p]].twins.push_back({node, transpose(turn), sums[p].area,
                                           centre_of(model, node, nonmortar), nonmortar,
                                           shares_of(sums[p].weights[1], sums[p].area)});
        add_turned(sums[p], transpose(turn), sums[places[p]]);
      }
    }
    if (places[p] >= 0) continue;
    kept.emplace(node, places[p] = next++);
    std::swap(points[places[p]], points[p]);
    std::swap(sums[places[p]], sums[p]);
  }
  points.resize(next);
  sums.resize(next);
  for (int& point : point_of_term) point = point < 0 ? point : places[point];
}

void add_drawing(const Surface& nonmortar, const std::vector<MortarTerm>& terms,
                 const std::vector<int>& point_of_term, Interface& interface) {
  std::map<std::pair<int, int>, int> vertices;
  for (int first = 0; first < count(terms); first += nonmortar.faces[terms[first].face].size) {
    const Face& face = nonmortar.faces[terms[first].face];
    const auto begin = point_of_term.begin() + first;
    if (*std::min_element(begin, begin + face.size) < 0) continue;
    std::vector<int> corners;
    for (int t = first; t < first + face.size; ++t) {
      const auto [vertex, fresh] = vertices.emplace(
          std::pair(node_of(nonmortar, terms[t]), point_of_term[t]), count(interface.vertex_nodes));
      if (fresh) {
        interface.vertex_nodes.push_back(node_of(nonmortar, terms[t]));
        interface.vertex_points.push_back(point_of_term[t]);
      }
      corners.push_back(vertex->second);
    }
    interface.faces.add(face.shape, corners);
  }
}

}  // namespace

void form_points(const Model& model, const Surface& nonmortar, const Surface* mortar,
                 const MortarIntegrals& integrals, const ConstraintSet& constraints,
                 const std::vector<bool>& seat, Interface& interface) {
  const std::vector<MortarTerm>& terms = integrals.terms;
  const std::vector<int> merged_multipliers =
      merge_multipliers(nonmortar, mortar, integrals, constraints, interface.tied_nodes);
  std::map<std::pair<int, int>, int> points;  // by node and merged multiplier
  for (const int multiplier : merged_multipliers) {
    if (multiplier >= 0) points[{node_of(nonmortar, terms[multiplier]), multiplier}] = 0;
  }
  const int first_point = count(interface.points);
  for (auto& [key, index] : points) {
    index = count(interface.points);
    interface.points.emplace_back().node = key.first;
  }

  const Vector face_sizes = nonmortar.face_sizes();
  std::vector<Sums> sums(interface.points.size());
  std::vector<int> point_of_term(terms.size(), -1);
  std::vector<int> first_term(nonmortar.faces.size());
  for (int t = 0; t < count(terms); ++t) {
    const MortarTerm& term = terms[t];
    first_term[term.face] = t - term.node;
    if (merged_multipliers[t] < 0) continue;
    point_of_term[t] =
        points[{node_of(nonmortar, terms[merged_multipliers[t]]), merged_multipliers[t]}];
    Sums& sum = sums[point_of_term[t]];
    sum.area += term.area;
    sum.nonmortar_gap += term.nonmortar_gap;
    sum.mortar_gap += term.mortar_gap;
    sum.mortar_normal += term.mortar_normal;
    sum.inward -= term.area * nonmortar.normals[term.face][term.node];
    if (std::binary_search(interface.tied_nodes.begin(), interface.tied_nodes.end(),
                           node_of(nonmortar, term))) {
      const MortarTerm& heir = terms[merged_multipliers[t]];
      sum.tilt += term.area * (nonmortar.normals[term.face][term.node] -
                               nonmortar.normals[heir.face][heir.node]);
    }
    if (node_of(nonmortar, term) != interface.points[point_of_term[t]].node) continue;
    sum.is_seated = sum.is_seated || seat.empty() || seat[term.face];
    sum.is_smoothed = sum.is_smoothed && term.is_smoothed;
    sum.order =
        std::min({sum.order, term.mortar_order, info(nonmortar.faces[term.face].shape).order});
    const double weight = std::abs(term.area);
    sum.weight += weight;
    sum.size += weight * face_sizes[term.face];
    sum.compliance += weight * (1 / nonmortar.moduli[term.face] + term.mortar_compliance);
    sum.roughness += weight * nonmortar.roughness[term.face];
    sum.mortar_roughness += weight * term.mortar_roughness;
    const Vec3& normal = nonmortar.normals[term.face][term.node];
    if (std::none_of(sum.normals.begin(), sum.normals.end(),
                     [&](const Vec3& known) { return norm(known - normal) == 0; }))
      sum.normals.push_back(normal);
  }
  for (const MortarWeight& weight : integrals.weights) {
    const int point = point_of_term[first_term[weight.face] + weight.node];
    if (point >= 0) sums[point].weights[weight.mortar ? 1 : 0][weight.other] += weight.value;
  }

  join_twins(model, first_point, interface.points, sums, point_of_term);
  for (int p = first_point; p < count(sums); ++p) {
    ContactPoint& point = interface.points[p];
    Sums& sum = sums[p];
    point.curvature = 2 * (sum.roughness + sum.mortar_roughness) / sum.size;
    const auto tip = nonmortar.tips.find(point.node);
    if (mortar != nullptr && tip != nonmortar.tips.end())
      stand_on_tip(model, point.node, *mortar, *tip->second, sum);
    point.area = sum.area;
    point.size = sum.size / sum.weight;
    point.stiffness = sum.weight / (sum.compliance * point.size);
    point.is_seated = sum.is_seated;
    point.is_smoothed = sum.is_smoothed;
    point.nonmortar = shares_of(sum.weights[0], sum.area);
    point.mortar = shares_of(sum.weights[1], sum.area);

    point.centre = centre_of(model, point.node, point.nonmortar);
    if (mortar == nullptr) {
      point.frame[0] = sum.inward / sum.area;
      continue;
    }
    set_frame(point, sum, is_ground(nonmortar, *mortar), constraints.held(point.node));
    point.leans = leans_between(point, sum.inward / sum.area, normalized(sum.mortar_normal));
    if (sum.order == 2 && nonmortar.tips.empty()) point.spread = norm(sum.mortar_normal) / sum.area;
    if (sum.order == 1 && !sum.is_smoothed)
      point.sag = std::min(sum.roughness, sum.mortar_roughness) / sum.weight * point.size / 4;
  }
  add_drawing(nonmortar, terms, point_of_term, interface);
}

}  // namespace stickslip
