#include "stickslip/contact/search/facet_tree.h"

#include <deal.II/numerics/rtree.h>

#include <algorithm>
#include <boost/iterator/function_output_iterator.hpp>
#include <tuple>

namespace stickslip {
namespace {

namespace rtree = boost::geometry::index;
using Box = dealii::BoundingBox<3>;
using Leaf = std::pair<Box, int>;

/// Boxes are wider by this part of their size, for the sake of rounding.
constexpr double margin = 1e-6;

dealii::Point<3> point_of(const Vec3& place) {
  return {place[0], place[1], place[2]};
}

Box widened(const BoundingBox& box, const Vec3& by) {
  return Box(std::make_pair(point_of(box.low - by), point_of(box.high + by)));
}

BoundingBox bounds_of(Span<Vec3> corners) {
  BoundingBox box{corners[0], corners[0]};
  for (const Vec3& corner : corners) {
    for (int d = 0; d < 3; ++d) {
      box.low[d] = std::min(box.low[d], corner[d]);
      box.high[d] = std::max(box.high[d], corner[d]);
    }
  }
  return box;
}

BoundingBox bounds_of(const Facet& facet) {
  return bounds_of({facet.flat.positions.data(), facet.flat.size});
}

Box box_of(const Facet& facet) {
  return widened(bounds_of(facet), margin * facet.size * Vec3{1, 1, 1});
}

double squared_distance(const Vec3& point, const Box& box) {
  return boost::geometry::comparable_distance(point_of(point), box);
}

bool comes_before(const Facet* a, const Facet* b) {
  return a->number < b->number;
}

/// All that lies within a distance of a segment. It is much tighter than a box round a slanted one.
class Capsule {
 public:
  Capsule(Span<Vec3> corners, const Vec3& from, const Vec3& to) : way_(to - from) {
    for (const Vec3& corner : corners) start_ += corner / count(corners);
    for (const Vec3& corner : corners) radius_ = std::max(radius_, norm(corner - start_));
    start_ += from;
    if (const double square = dot(way_, way_); square > 0) gauge_ = way_ / square;
  }

  bool meets_ball(const Vec3& centre, double radius) const {
    const Vec3 offset = centre - start_;
    const Vec3 aside = offset - std::clamp(dot(offset, gauge_), 0.0, 1.0) * way_;
    const double reach = (1 + margin) * (radius_ + radius);
    return dot(aside, aside) <= reach * reach;
  }

  bool meets(const Box& box) const {
    const auto& [low, high] = box.get_boundary_points();
    const Vec3 half = Vec3{high[0] - low[0], high[1] - low[1], high[2] - low[2]} / 2;
    return meets_ball(Vec3{low[0], low[1], low[2]} + half, norm(half));
  }

 private:
  Vec3 start_;
  Vec3 way_;
  Vec3 gauge_;  ///< gives the part of the way that an offset goes
  double radius_ = 0;
};

}  // namespace

struct FacetTree::Tree {
  dealii::RTree<Leaf> leaves;
};

FacetTree::FacetTree(const Surface& surface)
    : facets_of_([&surface](int leaf) { return Span<Facet>(&surface.facets[leaf], 1); }) {
  std::vector<BoundingBox> boxes;
  boxes.reserve(surface.facets.size());
  for (const Facet& facet : surface.facets) boxes.push_back(bounds_of(facet));
  plant(boxes);
}

FacetTree::FacetTree(MovingSurface& surface)
    : facets_of_([&surface](int leaf) { return surface.cluster(leaf); }) {
  plant(surface.boxes());
}

// A leaf's box holds those of its facets, as none is larger than its diagonal.
void FacetTree::plant(const std::vector<BoundingBox>& boxes) {
  std::vector<Leaf> leaves;
  leaves.reserve(boxes.size());
  for (const BoundingBox& box : boxes) {
    leaves.emplace_back(widened(box, 2 * margin * box.diagonal() * Vec3{1, 1, 1}), count(leaves));
    bounds_.add(box.low);
    bounds_.add(box.high);
  }
  tree_ = std::make_shared<Tree>(Tree{dealii::pack_rtree(leaves)});
}

FacetTree::Facets FacetTree::along(Span<Vec3> corners, const Vec3& from, const Vec3& to,
                                   double piece,
                                   const std::function<bool(const Facet&)>& is_wanted) const {
  const BoundingBox start = bounds_of(corners);
  const Capsule capsule(corners, from, to);
  const Vec3 way = to - from;
  const Vec3 extent{std::abs(way[0]), std::abs(way[1]), std::abs(way[2])};
  std::vector<int> leaves;
  const auto keep = boost::make_function_output_iterator([&](const Leaf& leaf) {
    if (capsule.meets(leaf.first)) leaves.push_back(leaf.second);
  });
  for (std::vector<std::pair<double, double>> parts{{0.5, 0.5}}; !parts.empty();) {
    const auto [middle, half] = parts.back();
    parts.pop_back();
    const Vec3 shift = from + middle * way;
    const auto meets =
        rtree::intersects(widened({start.low + shift, start.high + shift}, half * extent));
    if (half * norm(way) <= piece || half < 5e-4) {
      tree_->leaves.query(meets, keep);
    } else if (tree_->leaves.qbegin(meets) != tree_->leaves.qend()) {
      for (const double sign : {-1, 1}) parts.emplace_back(middle + sign * half / 2, half / 2);
    }
  }
  std::sort(leaves.begin(), leaves.end());
  leaves.erase(std::unique(leaves.begin(), leaves.end()), leaves.end());
  Facets facets;
  for (const int leaf : leaves) {
    for (const Facet& facet : facets_of_(leaf)) {
      if (capsule.meets_ball(facet.centre, facet.radius) && is_wanted(facet))
        facets.push_back(&facet);
    }
  }
  std::sort(facets.begin(), facets.end(), comes_before);
  return facets;
}

FacetTree::Facets FacetTree::nearest(const Vec3& point, int wanted,
                                     const std::function<bool(int)>& admits) const {
  std::vector<std::tuple<double, int, const Facet*>> best;
  const auto is_settled = [&](double distance) {
    return count(best) == wanted && std::get<0>(best.back()) < distance;
  };
  for (int asked = wanted + 4, done = 0; done < count(tree_->leaves); done = asked, asked *= 4) {
    std::vector<Leaf> leaves;
    tree_->leaves.query(rtree::nearest(point_of(point), asked), std::back_inserter(leaves));
    std::vector<std::pair<double, int>> order;
    order.reserve(leaves.size());
    for (const auto& [box, leaf] : leaves) order.emplace_back(squared_distance(point, box), leaf);
    std::sort(order.begin(), order.end());
    best.clear();
    for (const auto& [distance, leaf] : order) {
      if (is_settled(distance)) break;
      for (const Facet& facet : facets_of_(leaf)) {
        const std::tuple entry(squared_distance(point, box_of(facet)), facet.number, &facet);
        if (is_settled(std::get<0>(entry)) || (admits && !admits(facet.face))) continue;
        best.insert(std::lower_bound(best.begin(), best.end(), entry), entry);
        if (count(best) > wanted) best.pop_back();
      }
    }
    if (is_settled(order.back().first)) break;
  }
  Facets facets;
  for (const auto& entry : best) facets.push_back(std::get<2>(entry));
  std::sort(facets.begin(), facets.end(), comes_before);
  return facets;
}

}  // namespace stickslip
