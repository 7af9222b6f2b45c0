#include "stickslip/linear/sparse_inverse.h"

#include <algorithm>
#include <numeric>

#include "stickslip/core/blas.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

constexpr int most_exact_points = 100;

/// Only a small cluster is screened on all sides by a few neighbours.
int cluster_size(int dimension) {
  return dimension == 2 ? 12 : 8;
}

/// GMRES then gains a decade in two or three iterations. More pay where the matrix is large.
int neighbour_count(int dimension, int points) {
  return dimension == 2 || points < 1200 ? 24 : 32;
}

using Indices = std::vector<int>::iterator;

/// Along a curve that fills the space: any run of 2ⁿ that starts at a multiple of that is compact.
void sort_by_boxes(Indices first, Indices last, const std::vector<Vec3>& places) {
  if (last - first < 2) return;
  int axis = 0;
  double longest = 0;
  for (int i = 0; i < 3; ++i) {
    const auto [low, high] =
        std::minmax_element(first, last, [&](int a, int b) { return places[a][i] < places[b][i]; });
    if (places[*high][i] - places[*low][i] <= longest) continue;
    longest = places[*high][i] - places[*low][i];
    axis = i;
  }
  int half = 1;
  while (2 * half < last - first) half *= 2;
  std::nth_element(first, first + half, last,
                   [&](int a, int b) { return places[a][axis] < places[b][axis]; });
  sort_by_boxes(first, first + half, places);
  sort_by_boxes(first + half, last, places);
}

std::vector<int> nearest(int most, const std::vector<int>& points, Span<int> others,
                         const std::vector<Vec3>& places) {
  std::vector<std::pair<double, int>> distances;
  for (const int other : others) {
    double least = HUGE_VAL;
    for (const int point : points) {
      const Vec3 way = places[point] - places[other];
      least = std::min(least, dot(way, way));
    }
    distances.emplace_back(least, other);
  }
  const int wanted = std::min(most, count(distances));
  std::partial_sort(distances.begin(), distances.begin() + wanted, distances.end());
  std::vector<int> found(wanted);
  for (int k = 0; k < wanted; ++k) found[k] = distances[k].second;
  return found;
}

Dense part_of(const Dense& matrix, int first_row, int rows, int first_column, int columns) {
  Dense part(rows, columns);
  for (int j = 0; j < columns; ++j)
    std::copy_n(matrix.column(first_column + j) + first_row, rows, part.column(j));
  return part;
}

bool factorise(Dense& matrix, std::vector<int>& pivots) {
  const int n = matrix.rows();
  pivots.resize(n);
  int info = 0;
  dgetrf_(&n, &n, matrix.data(), &n, pivots.data(), &info);
  return info == 0;
}

void substitute(const char* turn, const Dense& factors, const std::vector<int>& pivots,
                double* values, int columns) {
  const int n = factors.rows();
  int info = 0;
  dgetrs_(turn, &n, &columns, factors.column(0), &n, pivots.data(), values, &n, &info, 1);
}

}  // namespace

SparseInverse::SparseInverse(int dimension, int points, const std::vector<Vec3>& places,
                             const Submatrix& submatrix, const DenseTeam& team)
    : dimension_(dimension) {
  if (points == 0) return;
  std::vector<int> curve(places.size());
  std::iota(curve.begin(), curve.end(), 0);
  sort_by_boxes(curve.begin(), curve.end(), places);
  int stride = 1;
  while (count(curve) > most_exact_points * stride) stride *= 2;

  std::vector<int> order;
  for (int k = 0; k < count(curve); k += stride) order.push_back(curve[k]);
  clusters_.push_back({order});
  for (int point = count(places); point < points; ++point) clusters_[0].points.push_back(point);
  std::vector<int> forerunners{0};
  for (; stride > 1; stride /= 2) {
    for (int k = stride / 2; k < count(curve); k += stride) {
      if (k / stride % cluster_size(dimension) == 0) {
        clusters_.push_back({{}});
        forerunners.push_back(count(order));
      }
      clusters_.back().points.push_back(order.emplace_back(curve[k]));
    }
  }
  std::atomic<int> next = 0;
  team.share([&](int /*thread*/) {
    for (int c = next++; c < count(clusters_); c = next++) {
      Cluster& cluster = clusters_[c];
      cluster.neighbours = nearest(neighbour_count(dimension, points), cluster.points,
                                   {order.data(), forerunners[c]}, places);
      eliminate(cluster, submatrix);
    }
  });
}

void SparseInverse::renew(const std::vector<bool>& has_changed, const Submatrix& submatrix,
                          const DenseTeam& team) {
  const auto is_touched = [&](const std::vector<int>& points) {
    return std::any_of(points.begin(), points.end(), [&](int point) { return has_changed[point]; });
  };
  std::atomic<int> next = 0;
  team.share([&](int /*thread*/) {
    for (int c = next++; c < count(clusters_); c = next++) {
      Cluster& cluster = clusters_[c];
      if (is_touched(cluster.points) || is_touched(cluster.neighbours))
        eliminate(cluster, submatrix);
    }
  });
}

void SparseInverse::eliminate(Cluster& cluster, const Submatrix& submatrix) const {
  cluster.is_regular = false;
  std::vector<int> all = cluster.neighbours;
  all.insert(all.end(), cluster.points.begin(), cluster.points.end());
  const Dense whole = submatrix(all);
  const int m = dimension_ * count(cluster.neighbours);
  const int n = whole.rows() - m;
  cluster.rest = part_of(whole, m, n, m, n);
  cluster.spread = part_of(whole, 0, m, m, n);
  const Dense lower = part_of(whole, m, n, 0, m);
  cluster.gathered = transposed(lower);
  if (m > 0) {
    Dense others = part_of(whole, 0, m, 0, m);
    if (!factorise(others, cluster.pivots)) return;
    substitute("N", others, cluster.pivots, cluster.spread.data(), n);
    substitute("T", others, cluster.pivots, cluster.gathered.data(), n);
    const Dense screened = lower * cluster.spread;
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < n; ++i) cluster.rest(i, j) -= screened(i, j);
    }
  }
  cluster.is_regular = factorise(cluster.rest, cluster.pivots);
}

bool SparseInverse::is_regular() const {
  return std::all_of(clusters_.begin(), clusters_.end(),
                     [](const Cluster& cluster) { return cluster.is_regular; });
}

Vector SparseInverse::times(const Vector& values, const DenseTeam& team) const {
  std::vector<Vector> parts(team.size());
  team.share([&](int thread) { parts[thread] = part_times(values, thread, team.size()); });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

Vector SparseInverse::part_times(const Vector& values, int first, int stride) const {
  Vector result(values.size());
  const auto taken = [&](const std::vector<int>& points) {
    Vector part(dimension_ * points.size());
    for (int k = 0; k < count(points); ++k)
      std::copy_n(&values[dimension_ * points[k]], dimension_, &part[dimension_ * k]);
    return part;
  };
  const auto put = [&](const std::vector<int>& points, double factor, const Vector& part) {
    for (int k = 0; k < count(points); ++k) {
      for (int i = 0; i < dimension_; ++i)
        result[dimension_ * points[k] + i] += factor * part[dimension_ * k + i];
    }
  };
  for (int c = first; c < count(clusters_); c += stride) {
    const Cluster& cluster = clusters_[c];
    Vector own = taken(cluster.points);
    const Vector near = taken(cluster.neighbours);
    const int m = count(near);
    for (int j = 0; j < count(own); ++j)
      own[j] -= ddot_(&m, cluster.gathered.column(j), &blas::one, near.data(), &blas::one);
    substitute("N", cluster.rest, cluster.pivots, own.data(), 1);
    put(cluster.points, 1, own);
    put(cluster.neighbours, -1, cluster.spread * own);
  }
  return result;
}

}  // namespace stickslip
