#include "stickslip/contact/owners.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "stickslip/fem/face.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// This rank's, by recursive coordinate bisection.
std::vector<int> bisected(const Comm& comm, const Model& model, std::vector<int> nodes) {
  auto begin = nodes.begin();
  auto end = nodes.end();
  for (int first = 0, ranks = comm.size(); ranks > 1 && begin != end;) {
    BoundingBox box;
    std::for_each(begin, end, [&](int node) { box.add(model.nodes[node].position); });
    const int axis = box.longest_axis();
    const auto key = [&](int node) { return std::pair(model.nodes[node].position[axis], node); };
    const int lower = ranks / 2;
    const auto middle = begin + (end - begin) * lower / ranks;
    std::nth_element(begin, middle, end, [&](int a, int b) { return key(a) < key(b); });
    if (comm.rank() < first + lower) {
      end = middle;
      ranks = lower;
    } else {
      begin = middle;
      first += lower;
      ranks -= lower;
    }
  }
  return {begin, end};
}

/// Those near the other side, which will have the points that cost the most, are shared out apart
/// from the rest.
std::vector<int> own_nodes(const Comm& comm, const Model& model, const Region& side,
                           const Region& opposite) {
  constexpr double near_part = 0.03;  // of the smaller side
  std::array<BoundingBox, 2> boxes;
  for (const int node : side.nodes) boxes[0].add(model.nodes[node].position);
  for (const int node : opposite.nodes) boxes[1].add(model.nodes[node].position);
  if (opposite.nodes.empty()) boxes[1] = boxes[0];
  const auto distance = [&](int node) {
    Vec3 way = model.nodes[node].position;
    for (int d = 0; d < 3; ++d) way[d] -= std::clamp(way[d], boxes[1].low[d], boxes[1].high[d]);
    return norm(way);
  };
  double reach = HUGE_VAL;
  for (const int node : side.nodes) reach = std::min(reach, distance(node));
  reach += near_part * std::min(boxes[0].diagonal(), boxes[1].diagonal());
  std::array<std::vector<int>, 2> by_reach;
  for (const int node : side.nodes) by_reach[distance(node) <= reach ? 0 : 1].push_back(node);
  std::vector<int> own = bisected(comm, model, by_reach[0]);
  for (const int node : bisected(comm, model, by_reach[1])) own.push_back(node);
  return own;
}

}  // namespace

PointOwners::PointOwners(const Solid& solid, int contact) : comm_(solid.comm()) {
  const std::array<Region, 2>& sides = solid.model().contacts[contact];
  nodes_ = own_nodes(comm_, solid.model(), sides[0], sides[1]);
  for (const int node : own_nodes(comm_, solid.model(), sides[1], sides[0])) {
    if (place_in(sides[0], node) < 0) nodes_.push_back(node);
  }
  std::sort(nodes_.begin(), nodes_.end());
}

bool PointOwners::is_mine(int node) const {
  return std::binary_search(nodes_.begin(), nodes_.end(), node);
}

Ownership PointOwners::ownership(const std::vector<ContactPoint>& all) const {
  std::vector<int> numbers;
  for (int p = 0; p < count(all); ++p) {
    if (is_mine(all[p].place())) numbers.push_back(p);
  }
  return {comm_, std::move(numbers), count(all)};
}

Interface own_part(const Solid& solid, int contact, Interface whole) {
  whole.owned = PointOwners(solid, contact).ownership(whole.points);
  whole.points = whole.owned.own_part(std::move(whole.points));
  return whole;
}

Interface with_all_points(const Comm& comm, Interface interface) {
  const Ownership owned = std::move(interface.owned);
  const std::vector<ContactPoint> own =
      std::exchange(interface.points, std::vector<ContactPoint>(owned.total()));
  const auto take = [&](auto member) {
    const auto values = owned.all_values([&](int p) { return own[p].*member; });
    for (int p = 0; p < count(values); ++p) interface.points[p].*member = values[p];
  };
  for (const auto member : {&ContactPoint::node, &ContactPoint::corner}) take(member);
  for (const auto member : {&ContactPoint::area, &ContactPoint::gap, &ContactPoint::size})
    take(member);
  take(&ContactPoint::centre);
  take(&ContactPoint::frame);

  struct Part {
    int point;
    Share share;
  };
  for (const auto side : {&ContactPoint::nonmortar, &ContactPoint::mortar}) {
    std::vector<Part> parts;
    for (int p = 0; p < count(own); ++p) {
      for (const Share& share : own[p].*side) parts.push_back({owned.numbers()[p], share});
    }
    for (const auto& [point, share] : comm.all_gather(parts))
      (interface.points[point].*side).push_back(share);
  }
  std::vector<int> numbers(owned.total());
  std::iota(numbers.begin(), numbers.end(), 0);
  interface.owned = {Comm::self(), std::move(numbers), owned.total()};
  return interface;
}

}  // namespace stickslip
