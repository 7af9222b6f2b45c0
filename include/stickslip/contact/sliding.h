#pragma once

#include "stickslip/contact/pairing.h"

namespace stickslip {

struct SlidingPoints;

/// A contact that is paired anew at each iterate, with all its terms differentiated.
class Sliding : public Pairing {
 public:
  /// `others` are as for pair_contact. Collective, like `evaluate`.
  Sliding(const Solid& solid, const ConstraintSet& constraints, int contact,
          const std::vector<Interface>& others = {});

  const Interface& interface() const { return interface_; }
  /// The meshed gap that a point's `gap` control replaces.
  double meshed_gap(int point) const { return meshed_gaps_[point]; }

  std::vector<ContactKinematics> evaluate(const PairingTrial& trial, int first_point,
                                          ContactTerms& terms) const override;
  /// The same for those of this rank's points that are wanted. The others have no area and no
  /// terms.
  std::vector<ContactKinematics> evaluate_some(const std::vector<bool>& is_wanted,
                                               const PairingTrial& trial, int first_point,
                                               ContactTerms& terms) const;

 private:
  void settle_gaps(const Solid& solid, const ConstraintSet& constraints);

  std::shared_ptr<const SlidingPoints> points_;
  Interface interface_;
  Vector meshed_gaps_;
};

}  // namespace stickslip
