#pragma once

#include "stickslip/core/dense.h"
#include "stickslip/core/small.h"
#include "stickslip/linear/dense_team.h"

namespace stickslip {

/// An approximate inverse of a dense matrix that couples points through an elastic body.
///
/// Closed points screen each other: given a point's nearest ones, those beyond add little. So the
/// points are ordered from a coarse selection to a fine one, and each cluster of them is eliminated
/// against its nearest forerunners alone (Vecchia 1988; Schäfer, Katzfuss and Owhadi 2021). That
/// takes a time in proportion to their number, for plates as for solids. A few points form one
/// cluster, and their inverse is exact.
class SparseInverse {
 public:
  /// It gives the matrix for some of the points. Several threads call it at once.
  using Submatrix = std::function<Dense(const std::vector<int>&)>;

  /// The points beyond those that have `places` concern whole bodies.
  SparseInverse(int dimension, int points, const std::vector<Vec3>& places,
                const Submatrix& submatrix, const DenseTeam& team);

  /// For a matrix whose rows have changed at some points.
  void renew(const std::vector<bool>& has_changed, const Submatrix& submatrix,
             const DenseTeam& team);

  bool is_regular() const;
  bool is_exact() const { return clusters_.size() <= 1; }
  Vector operator*(const Vector& values) const { return part_times(values, 0, 1); }
  /// The same on the threads of a team.
  Vector times(const Vector& values, const DenseTeam& team) const;

 private:
  /// With N its neighbours, and the matrix [A B; C D] for those and itself.
  struct Cluster {
    std::vector<int> points;
    std::vector<int> neighbours{};
    Dense spread{};    ///< A⁻¹ B
    Dense gathered{};  ///< (C A⁻¹)ᵀ
    Dense rest{};      ///< the LU factors of D - C A⁻¹ B
    std::vector<int> pivots{};
    bool is_regular = false;
  };
  void eliminate(Cluster& cluster, const Submatrix& submatrix) const;
  /// The terms of every so many clusters.
  Vector part_times(const Vector& values, int first, int stride) const;

  int dimension_;
  std::vector<Cluster> clusters_;
};

}  // namespace stickslip
