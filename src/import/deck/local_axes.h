#pragma once

#include "importer.h"

namespace stickslip {

/// The rectangular or cylindrical axes of a *TRANSFORM or an *ORIENTATION.
class LocalAxes {
 public:
  LocalAxes() = default;
  LocalAxes(Importer& importer, const Importer::Placed& placed);

  /// By rows.
  Mat3 at(const Vec3& position) const;
  bool is_on_axis(const Vec3& position) const;
  /// The rectangular ones that agree with these in a place.
  LocalAxes frozen_at(const Vec3& position) const;
  /// After a further turn about the axis that the card names for one.
  LocalAxes turned(double degrees) const;
  /// The value of `axes` in a case. Empty for the global ones.
  std::string toml(int dimension) const;

 private:
  Mat3 turn_ =
      Mat3::identity();  ///< of the global axes, or else of the radius, the tangent and the axis
  std::optional<Vec3> axis_;
  Vec3 origin_;
  int turning_axis_ = 0;
  double size_ = 0;  ///< the distance between the two points of the axis
};

/// The *ORIENTATION that an option of the card names. Nothing if it names none.
std::optional<LocalAxes> orientation_of(Importer& importer, const Importer::Placed& placed);
/// The one that a line of the instance `asking` names.
LocalAxes orientation_called(Importer& importer, int asking, const std::string& word, int line);

}  // namespace stickslip
