#pragma once

#include <optional>

#include "stickslip/contact/geometry/placement.h"
#include "stickslip/contact/geometry/sheets.h"
#include "stickslip/contact/interface.h"
#include "stickslip/contact/search/search.h"
#include "stickslip/contact/search/self_contact.h"

namespace stickslip {

/// This rank's points of a contact at one moment.
struct PointStates {
  std::vector<bool> closed;
  std::vector<Vec3> jumps;
  std::vector<bool> worn;
};

/// Small kinematics pairs a contact once, which is right where its sides touch as they were meshed.
/// This follows their travel, and finds the shifts at which to pair them if they touch elsewhere.
/// Calls that take PointStates are collective, and give the same on all ranks.
class Tracker {
 public:
  /// The interface may be replaced by one with other shifts.
  Tracker(const Solid& solid, int contact, const Interface& interface);

  /// The greatest difference between the displacements on the two sides.
  double relative_motion(const LocalValues& displacements) const;
  /// Whether the points show enough travel to make `review` worth its displacements.
  bool is_in_doubt(const PointStates& from, const PointStates& to) const;

  struct Finding {
    Shifts shifts;  ///< none if only a shorter way can tell them
    bool is_miss;   ///< the sides pass through each other; else they are only paired inexactly
    Vec3 place;     ///< as meshed
  };
  /// For a straight way between two displacements. A sheet that turns would leave a long one, so
  /// `is_long` leaves out those that do not travel as a whole.
  std::optional<Finding> review(const PointStates& from, const PointStates& to,
                                const LocalValues& start, const LocalValues& end,
                                bool is_long = false);

 private:
  using SheetPair = std::array<int, 2>;
  struct Travel;
  struct Touch;

  /// A point that has just closed.
  struct Landing {
    SheetPair sheets;
    int number;
    Vec3 centre;
    Vec3 normal;
    double gap;  ///< as paired
    double size;
    double curvature;
    double last_gap;
    std::array<double, 2> offsets;  ///< beside its partners, before and after
  };
  using Landings = std::vector<Landing>;

  const Region& region(int side) const;
  SheetPair sheets_of(const ContactPoint& point) const;
  Vec3 shift_of(const SheetPair& sheets) const;
  Vec3 shape_motion(const LocalValues& displacements) const;
  /// By pair of sheets, the points that have just closed after a travel which the pairing ignores.
  std::map<SheetPair, Landings> stale_landings(const PointStates& from,
                                               const PointStates& to) const;
  Vec3 landing_shift(const SheetPair& sheets, const Landings& points, const Travel& travel) const;
  void make_surfaces();
  /// Where the nodes of either side enter the other.
  std::vector<Touch> touches(const Travel& travel);
  std::optional<Touch> touch_of_shape(int node, const Travel& travel) const;
  bool is_foreseen(const Touch& touch, bool needs_any_point,
                   const std::multimap<int, int>& points_by_node) const;

  const Solid& solid_;
  int contact_;
  const Interface& interface_;
  std::array<Sheets, 2> sheets_;  ///< like the rest, with the points' side first
  Placement meshed_;              ///< of the rigids

  // These are made when they are first needed, or before wear moves the nodes.
  std::vector<Surface> surfaces_;
  std::unique_ptr<Search> search_;
  std::optional<SelfContact> self_;
  std::array<std::map<int, std::vector<std::array<int, 2>>>, 2>
      uses_;  ///< faces and places in them
};

}  // namespace stickslip
