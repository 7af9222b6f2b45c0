#include "stickslip/contact/mortar/moments.h"

#include <algorithm>

namespace stickslip {

int Moments::place(int node) {
  const auto found = std::find(nodes.begin(), nodes.end(), node);
  if (found != nodes.end()) return static_cast<int>(found - nodes.begin());
  nodes.push_back(node);
  nonmortar.emplace_back();
  mortar.emplace_back();
  return count(nodes) - 1;
}

void Moments::add(const Graded& factor, const Moments& other) {
  std::vector<int> places;
  places.reserve(other.nodes.size());
  for (const int node : other.nodes) places.push_back(place(node));
  const auto add_slopes = [&](Graded& sum, double scale, const Vector& slopes) {
    if (scale == 0 || slopes.empty()) return;
    sum.slopes.resize(3 * nodes.size());
    for (int i = 0; i < count(slopes); ++i)
      sum.slopes[3 * places[i / 3] + i % 3] += scale * slopes[i];
  };
  const auto add_product = [&](Graded& sum, const Graded& term) {
    sum.value += factor.value * term.value;
    add_slopes(sum, factor.value, term.slopes);
    add_slopes(sum, term.value, factor.slopes);
  };
  add_product(area, other.area);
  add_product(relief, other.relief);
  for (int d = 0; d < 3; ++d) {
    add_product(normal[d], other.normal[d]);
    add_product(old_normal[d], other.old_normal[d]);
    add_product(inward[d], other.inward[d]);
  }
  for (int i = 0; i < count(places); ++i) {
    add_product(nonmortar[places[i]], other.nonmortar[i]);
    add_product(mortar[places[i]], other.mortar[i]);
  }
}

std::vector<Share> shares_of(const Moments& moments, const std::vector<Graded>& weights) {
  std::vector<Share> shares;
  for (int i = 0; i < count(weights); ++i) {
    if (weights[i].value != 0)
      shares.push_back({moments.nodes[i], weights[i].value / moments.area.value});
  }
  return shares;
}

std::vector<Share> corner_shares(const Surface& surface, const Facet& facet, int corner) {
  const Span<int> nodes = surface.region.faces.nodes(facet.face);
  if (facet.corners[corner] < nodes.size()) return {{nodes[facet.corners[corner]], 1}};
  const PerFaceNode<Vec3> functions =
      face_functions(surface.faces[facet.face].shape, facet.reference.positions[corner]);
  std::vector<Share> shares(nodes.size());
  for (int k = 0; k < nodes.size(); ++k) shares[k] = {nodes[k], functions[k][0]};
  return shares;
}

FacetMoments::FacetMoments(const Surface& nonmortar, const Facet& facet, bool with_slopes)
    : with_slopes_(with_slopes),
      corners_(facet.flat.size),
      nonmortar_places_(enter(nonmortar, facet, 0)) {}

std::vector<int> FacetMoments::enter(const Surface& surface, const Facet& facet, int first_corner) {
  std::vector<int> places;
  for (const int node : surface.region.faces.nodes(facet.face)) {
    for (Moments& corner : corners_) corner.place(node);
    places.push_back(corners_[0].place(node));
  }
  for (int c = 0; c < 4; ++c) {
    std::vector<Share>& shares = corner_shares_[first_corner + c];
    shares = c < facet.flat.size ? corner_shares(surface, facet, c) : std::vector<Share>();
    for (Share& share : shares) share.node = corners_[0].place(share.node);
  }
  return places;
}

void FacetMoments::add_term(Graded& sum, double factor, const Dual<corner_variables>& term) const {
  sum.value += factor * term.value;
  for (int c = 0; with_slopes_ && c < count(corner_shares_); ++c) {
    const Vec3 slope{term.slopes[3 * c], term.slopes[3 * c + 1], term.slopes[3 * c + 2]};
    for (const auto& [place, weight] : corner_shares_[c])
      sum.add_slope(place, factor * weight * slope);
  }
}

void FacetMoments::add(const MovingOverlap& whole, const Dual<corner_variables>& weight) {
  add_term(coverage_, 1, whole.coverage);
  for (int c = 0; c < count(corners_); ++c) {
    add_term(corners_[c].area, 1, weight * whole.corners[c].area);
    for (int k = 0; k < count(nonmortar_places_); ++k)
      add_term(corners_[c].nonmortar[nonmortar_places_[k]], 1,
               weight * whole.corners[c].nonmortar[k]);
  }
}

void FacetMoments::add(const MovingOverlap& overlap, const Surface& mortar, const Facet& other,
                       const Vec3& old_normal, const Dual<corner_variables>& level) {
  const std::vector<int> places = enter(mortar, other, 4);
  add(overlap, 1);
  if (level.value < 1) add_term(coverage_, 1, (level - 1) * overlap.coverage);
  for (int c = 0; c < count(corners_); ++c) {
    const MovingOverlap::Corner& sums = overlap.corners[c];
    for (int d = 0; d < 3; ++d) {
      add_term(corners_[c].normal[d], 1, sums.area * overlap.normal[d]);
      add_term(corners_[c].old_normal[d], old_normal[d], sums.area);
    }
    for (int k = 0; k < count(places); ++k)
      add_term(corners_[c].mortar[places[k]], 1, sums.mortar[k]);
  }
}

void FacetMoments::add_inward(const Facet& facet) {
  const DualVector<corner_variables> normal = normalized(
      area_vector(corner_vectors<corner_variables>(facet, facet.centre, 0), facet.flat.size));
  for (int d = 0; d < 3; ++d) {
    Graded inward;
    add_term(inward, -1, normal[d]);
    for (Moments& corner : corners_) corner.inward[d] = corner.area * inward;
  }
}

}  // namespace stickslip
