#pragma once

#include <array>

#include "stickslip/contact/interface.h"

namespace stickslip::report {

/// Coordinates on a sheet. In 2D the second is zero.
using Spot = std::array<double, 2>;

/// The nodes of a face along its edge. In Gmsh's order the mid-side nodes follow the corners.
std::vector<int> round_edge(const ShapeInfo& shape);

/// The undeformed surface of a contact, laid flat: seen along its mean normal, or unrolled if it
/// goes round an axis.
class Sheet {
 public:
  struct Corner {
    Spot at;
    int point;  ///< the contact point whose values it shows
  };
  /// The nodes of a face, in order along its edge.
  using Outline = std::vector<Corner>;

  /// A place between two contact points.
  struct Sample {
    double at;
    std::array<int, 2> points;
    double weight;  ///< of the second
  };
  /// A stretch without holes, in ascending order.
  using Trace = std::vector<Sample>;

  /// It is turned to show the points that are `closed`, or all if none is.
  Sheet(const Model& model, const Interface& interface, const std::vector<bool>& closed);

  bool is_unrolled() const { return radius_ > 0; }
  /// Along the first coordinate, the second, and out of a flat sheet.
  const Mat3& axes() const { return axes_; }
  const std::string& label(int coordinate) const { return labels_[coordinate]; }
  /// What a reader needs to know beside the labels; empty for a flat sheet.
  const std::string& note() const { return note_; }
  Spot spot(const Vec3& position) const;
  const std::vector<Outline>& outlines() const { return outlines_; }

  /// The direction in which a coordinate grows at a point, whose normal is now `normal` on side A.
  Vec3 tangent(int coordinate, int point, const Vec3& normal) const;

  /// The line along one coordinate on which the other is `level`. In 2D, the whole contact.
  std::vector<Trace> cut(int coordinate, double level) const;

 private:
  void lay_flat(const Vec3& normal);
  void unroll(const std::vector<const ContactPoint*>& shown, const Vec3& direction);
  void add_outline(int face);

  const Model& model_;
  const Interface& interface_;
  Mat3 axes_;
  Vec3 centre_;
  double radius_ = 0;
  std::array<std::string, 2> labels_;
  std::string note_;
  std::vector<Outline> outlines_;
};

}  // namespace stickslip::report
