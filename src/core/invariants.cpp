#include "stickslip/core/invariants.h"

#include <algorithm>
#include <functional>

#include "stickslip/core/dense.h"

namespace stickslip {

// By Jacobi's rotations. The cubic's roots lose half their digits where two are equal, and a call
// of LAPACK takes ten times as long.
Vec3 principal_values(const Symmetric& tensor) {
  Vec3 normal{tensor[0], tensor[1], tensor[2]};
  Vec3 shear{tensor[3], tensor[4], tensor[5]};  // entry i couples the axes i and i + 1
  for (int turn = 0; turn < 24 && dot(shear, shear) > 1e-30 * dot(normal, normal); ++turn) {
    const int i = turn % 3;
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    if (shear[i] == 0) continue;
    const double cotangent = (normal[j] - normal[i]) / (2 * shear[i]);
    const double tangent = std::copysign(1.0, cotangent) /
                           (std::abs(cotangent) + std::sqrt(1 + cotangent * cotangent));
    const double cosine = 1 / std::sqrt(1 + tangent * tangent);
    normal[i] -= tangent * shear[i];
    normal[j] += tangent * shear[i];
    const double of_i = shear[k];
    shear[k] = cosine * (of_i - tangent * shear[j]);
    shear[j] = cosine * (shear[j] + tangent * of_i);
    shear[i] = 0;
  }
  std::sort(normal.entries.begin(), normal.entries.end(), std::greater());
  return normal;
}

std::vector<std::pair<double, Vec3>> principal_axes(const Mat3& matrix) {
  Dense dense(3, 3);
  for (int i = 0; i < 9; ++i) dense(i / 3, i % 3) = matrix[i / 3][i % 3];
  std::vector<std::pair<double, Vec3>> axes;
  for (const auto& [value, vector] : eigenpairs(dense))
    axes.emplace_back(value, Vec3{vector[0], vector[1], vector[2]});
  return axes;
}

}  // namespace stickslip
