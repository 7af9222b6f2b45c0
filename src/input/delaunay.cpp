#include "delaunay.h"

#include <algorithm>
#include <cstdio>
#include <new>

#include "stickslip/core/span.h"

extern "C" {
#include <libqhull_r/libqhull_r.h>
}

namespace stickslip::input {
namespace {

/// One run of Qhull, whose messages go nowhere.
class Qhull {
 public:
  Qhull() : silence_(std::fopen("/dev/null", "w")) { qh_zero(&state_, silence_); }
  ~Qhull() {
    qh_freeqhull(&state_, False);
    int blocks = 0;
    int bytes = 0;
    qh_memfreeshort(&state_, &blocks, &bytes);
    if (silence_ != nullptr) std::fclose(silence_);
  }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;

  /// Gives Qhull's exit code.
  int run(int dimension, std::vector<double>& points) {
    // Qz and Q12 admit points on one circle, as a grid has them, and Qt splits their cells.
    std::string options = "qhull d Qbb Qz Q12 Qt";
    return qh_new_qhull(&state_, dimension, count(points) / dimension, points.data(), False,
                        options.data(), nullptr, silence_);
  }

  Triangulation lower_hull(int corners) {
    Triangulation result;
    for (facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
      if (facet->upperdelaunay) continue;
      result.cells.push_back(simplex(facet, corners, -1));
      for (int i = 0; i < corners; ++i) {
        if (static_cast<facetT*>(facet->neighbors->e[i].p)->upperdelaunay)
          result.hull.push_back(simplex(facet, corners, i));
      }
    }
    return result;
  }

 private:
  Simplex simplex(facetT* facet, int corners, int left_out) {
    Simplex rows{-1, -1, -1, -1};
    for (int i = 0; i < corners; ++i) {
      if (i != left_out)
        rows[i] = qh_pointid(&state_, static_cast<vertexT*>(facet->vertices->e[i].p)->point);
    }
    std::sort(rows.begin(), rows.end(), [](unsigned a, unsigned b) { return a < b; });
    return rows;
  }

  std::FILE* silence_;
  qhT state_{};
};

}  // namespace

Triangulation triangulate(const Rows& table) {
  std::vector<double> points;
  for (const Row& row : table.rows)
    points.insert(points.end(), row.at.entries.begin(), row.at.entries.begin() + table.coordinates);
  const auto qhull = std::make_unique<Qhull>();
  const int code = qhull->run(table.coordinates, points);
  if (code == qh_ERRmem) throw std::bad_alloc();
  Triangulation result;
  if (code == qh_ERRnone) result = qhull->lower_hull(table.coordinates + 1);
  const auto is_given = [&](const Simplex& cell) {
    return cell[0] >= 0 && cell[table.coordinates] >= 0 &&
           cell[table.coordinates] < count(table.rows);
  };
  if (result.hull.empty() || !std::all_of(result.cells.begin(), result.cells.end(), is_given))
    throw InputError(
        table.origin,
        "its points cannot be joined by triangles, as some all but coincide or all lie "
        "nearly flat. Round the coordinates, or leave out one that hardly varies.");
  return result;
}

}  // namespace stickslip::input
