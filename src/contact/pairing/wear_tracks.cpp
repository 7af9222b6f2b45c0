#include "stickslip/contact/wear_tracks.h"

#include <numeric>
#include <set>
#include <utility>

#include "stickslip/fem/face.h"

namespace stickslip {

WearTracks::WearTracks(const Solid& solid) : comm_(solid.comm()), model_(solid.model()) {
  for (int contact = 0; contact < count(model_.contacts); ++contact) {
    for (int side = 0; side < 2; ++side) {
      const Region& region = model_.contacts[contact][side];
      const bool wears = solid.input().contacts[contact].wear[side].has_value();
      starts_.push_back(starts_.back() + (wears ? count(region.nodes) : 0));
      areas_.resize(starts_.back());
      for (int f = 0; wears && f < region.faces.size(); ++f) {
        const Face face(model_, region.faces, f);
        const ShapeInfo& shape = info(face.shape);
        const auto place_of = [&](int i) { return place(contact, side, region.faces.nodes(f)[i]); };
        for (const auto& [xi, weight] : face_rule(face.shape)) {
          const Face::Sample sample = face.at(xi);
          const double area =
              weight * norm(sample.normal()) * solid.section().depth(sample.position);
          for (int i = 0; i < face.size; ++i) areas_[place_of(i)] += area * sample.values[i];
        }
        for (int i = shape.corners; i < face.size; ++i) {
          std::vector<int>& parents = parents_[place_of(i)] = shape.parents[i];
          for (int& parent : parents) parent = place_of(parent);
        }
      }
    }
  }
  take_to_corners(areas_);
}

int WearTracks::place(int contact, int side, int node) const {
  const int first = starts_[2 * contact + side];
  const int own =
      first < starts_[2 * contact + side + 1] ? place_in(model_.contacts[contact][side], node) : -1;
  return own < 0 ? -1 : first + own;
}

void WearTracks::take_to_corners(Vector& values) const {
  for (const auto& [place, parents] : parents_) {
    const double share = std::exchange(values[place], 0) / count(parents);
    for (const int parent : parents) values[parent] += share;
  }
}

Vector WearTracks::depths_of(Vector volumes) const {
  comm_.sum(volumes);
  take_to_corners(volumes);
  for (int place = 0; place < size(); ++place)
    volumes[place] = areas_[place] > 0 ? volumes[place] / areas_[place] : 0;
  for (const auto& [place, parents] : parents_) {
    for (const int parent : parents) volumes[place] += volumes[parent] / count(parents);
  }
  return volumes;
}

// By Dijkstra's method. A face round the corner from a node's deepest one is no wall of its scar.
Vector WearTracks::eased(Vector depths, double slope) const {
  struct Use {
    std::vector<int> places;
    Vec3 normal;
  };
  std::vector<std::vector<int>> stars(size());
  std::vector<Use> faces;
  std::vector<std::pair<double, Vec3>> deepest(size());
  std::vector<Vec3> positions(size());
  for (int side = 0; side + 1 < count(starts_); ++side) {
    const Elements& all = model_.contacts[side / 2][side % 2].faces;
    for (int f = 0; starts_[side] < starts_[side + 1] && f < all.size(); ++f) {
      Face face(model_, all, f);
      double depth = 0;
      Use& use = faces.emplace_back();
      for (int i = 0; i < face.size; ++i) {
        face.positions[i] = model_.meshed_position(all.nodes(f)[i]);
        const int at = use.places.emplace_back(place(side / 2, side % 2, all.nodes(f)[i]));
        positions[at] = face.positions[i];
        stars[at].push_back(count(faces) - 1);
        depth += depths[at] / face.size;
      }
      use.normal = normalized(face.at(face.reference_centre()).normal());
      for (const int at : use.places) {
        if (depth > deepest[at].first) deepest[at] = {depth, use.normal};
      }
    }
  }
  std::set<std::pair<double, int>> front;
  for (int at = 0; at < size(); ++at) front.emplace(depths[at], at);
  while (!front.empty()) {
    const auto [depth, from] = front.extract(front.begin()).value();
    for (const int f : stars[from]) {
      for (const int to : faces[f].places) {
        const double most = depth + slope * norm(positions[to] - positions[from]);
        if (most >= depths[to] || dot(faces[f].normal, deepest[to].second) < 0.5) continue;
        front.erase({depths[to], to});
        front.emplace(depths[to] = most, to);
      }
    }
  }
  return depths;
}

Vector WearTracks::by_node(const Vector& depths) const {
  Vector sums(model_.shared_nodes);
  for (int side = 0; side + 1 < count(starts_); ++side) {
    for (int place = starts_[side]; place < starts_[side + 1]; ++place)
      sums[model_.contacts[side / 2][side % 2].nodes[place - starts_[side]]] += depths[place];
  }
  return sums;
}

double WearTracks::volume(int contact, const Vector& depths) const {
  const int first = starts_[2 * contact];
  return std::inner_product(areas_.begin() + first, areas_.begin() + starts_[2 * contact + 2],
                            depths.begin() + first, 0.0);
}

double WearTracks::deepest(int contact, const Vector& depths) const {
  return largest(
      {depths.begin() + starts_[2 * contact], depths.begin() + starts_[2 * contact + 2]});
}

}  // namespace stickslip
