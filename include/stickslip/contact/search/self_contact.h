#pragma once

#include "stickslip/contact/geometry/surface.h"
#include "stickslip/fem/solid.h"

namespace stickslip {

/// Says which faces may touch where both sides of a contact are one surface, and which of two then
/// carries the points.
class SelfContact {
 public:
  /// `surface` is the whole side, as meshed.
  SelfContact(const Solid& solid, int contact, const Surface& surface);

  /// Whether the first of two bodies carries the points.
  bool leads(int body, int other) const;
  /// Whether general contact leaves two faces, by their nodes, to another contact.
  bool is_left_out(Span<int> nodes, Span<int> others) const;
  /// Whether a facet may have its points against another at this gap. They are as meshed, with the
  /// nodes of their faces.
  bool admits(const Facet& facet, Span<int> nodes, const Facet& other, Span<int> others,
              double gap) const;
  /// Whether a corner may touch a face.
  bool admits(int corner, Span<int> nodes) const;
  /// Whether its point, and not the face's, stands for a crossing of their edges.
  bool admits_crossing(int corner, Span<int> nodes) const;
  /// Whether the corners of two faces may touch each other's.
  bool admits_corners(Span<int> nodes, Span<int> others) const;
  /// Whether two places among these nodes lie across a wall, by their separation as meshed and now.
  bool is_wall(const std::vector<int>& nodes, const Vec3& meshed, const Vec3& now,
               const Vec3& normal, double size) const;

  int body_of(int node) const { return model_.nodes[node].body; }

 private:
  /// Means over a body's faces.
  struct Character {
    int faces = 0;
    double log_modulus = 0;
    double log_size = 0;
  };

  const Model& model_;
  bool is_latest_;
  std::vector<Character> bodies_;
  std::multimap<int, std::array<int, 2>> sides_;  ///< by node: other contacts, and its side in each
};

}  // namespace stickslip
