#pragma once

#include <array>
#include <cmath>

namespace stickslip {

constexpr double pi = 3.14159265358979323846;

/// Vectors have three entries in every model; in 2D the third is zero.
struct Vec3 {
  std::array<double, 3> entries{};

  constexpr Vec3() = default;
  constexpr Vec3(double x, double y, double z) : entries{x, y, z} {}

  static Vec3 axis(int i) {
    Vec3 unit;
    unit[i] = 1;
    return unit;
  }
  double& operator[](int i) { return entries[i]; }
  double operator[](int i) const { return entries[i]; }
};

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vec3 operator*(double s, const Vec3& a) {
  return {s * a[0], s * a[1], s * a[2]};
}
inline Vec3 operator/(const Vec3& a, double s) {
  return {a[0] / s, a[1] / s, a[2] / s};
}
inline Vec3 operator-(const Vec3& a) {
  return -1 * a;
}
inline Vec3& operator+=(Vec3& a, const Vec3& b) {
  return a = a + b;
}
inline Vec3& operator-=(Vec3& a, const Vec3& b) {
  return a = a - b;
}
inline double dot(const Vec3& a, const Vec3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline double norm(const Vec3& a) {
  return std::sqrt(dot(a, a));
}
inline Vec3 normalized(const Vec3& a) {
  return a / norm(a);
}
/// The size of the tangential part of a traction or jump that is given as normal and two tangents.
inline double shear_of(const Vec3& local) {
  return std::hypot(local[1], local[2]);
}
inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// A 3 by 3 matrix, stored by rows.
struct Mat3 {
  std::array<Vec3, 3> rows{};

  static Mat3 identity() { return {{Vec3::axis(0), Vec3::axis(1), Vec3::axis(2)}}; }
  Vec3& operator[](int i) { return rows[i]; }
  const Vec3& operator[](int i) const { return rows[i]; }
};

inline Mat3 operator+(const Mat3& a, const Mat3& b) {
  return {{a[0] + b[0], a[1] + b[1], a[2] + b[2]}};
}
inline Mat3 operator-(const Mat3& a, const Mat3& b) {
  return {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}};
}
inline Mat3 operator*(double s, const Mat3& a) {
  return {{s * a[0], s * a[1], s * a[2]}};
}
inline Mat3& operator+=(Mat3& a, const Mat3& b) {
  return a = a + b;
}
inline Vec3 operator*(const Mat3& a, const Vec3& v) {
  return {dot(a[0], v), dot(a[1], v), dot(a[2], v)};
}
/// The transpose of `a` times `v`.
inline Vec3 operator*(const Vec3& v, const Mat3& a) {
  return v[0] * a[0] + v[1] * a[1] + v[2] * a[2];
}
inline Mat3 operator*(const Mat3& a, const Mat3& b) {
  return {{a[0] * b, a[1] * b, a[2] * b}};
}
inline Mat3 outer(const Vec3& a, const Vec3& b) {
  return {{a[0] * b, a[1] * b, a[2] * b}};
}
inline Mat3 transpose(const Mat3& a) {
  return {{Vec3{a[0][0], a[1][0], a[2][0]}, Vec3{a[0][1], a[1][1], a[2][1]},
           Vec3{a[0][2], a[1][2], a[2][2]}}};
}
inline double norm(const Mat3& a) {
  return std::sqrt(dot(a[0], a[0]) + dot(a[1], a[1]) + dot(a[2], a[2]));
}
inline double determinant(const Mat3& a) {
  return dot(a[0], cross(a[1], a[2]));
}
inline Mat3 inverse(const Mat3& a) {
  return (1 / determinant(a)) *
         transpose({{cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1])}});
}

/// A right-handed orthonormal frame, by rows, that starts with the unit vector `first`. If that
/// lies in the xy plane, so does the second row.
inline Mat3 frame_from(const Vec3& first) {
  const Vec3 second = normalized(cross(Vec3::axis(std::abs(first[2]) < 0.9 ? 2 : 1), first));
  return {{first, second, cross(first, second)}};
}

/// A symmetric tensor in the order xx, yy, zz, xy, yz, xz, which is also VTK's.
using Symmetric = std::array<double, 6>;

inline Mat3 as_matrix(const Symmetric& s) {
  return {{Vec3{s[0], s[3], s[5]}, Vec3{s[3], s[1], s[4]}, Vec3{s[5], s[4], s[2]}}};
}

}  // namespace stickslip
