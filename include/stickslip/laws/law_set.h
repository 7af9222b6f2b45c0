#pragma once

#include "stickslip/laws/interface_law.h"

namespace stickslip {

/// The variables of a point in a model with these laws. If any is a friction law, they include
/// Rubbing::has_slid.
std::vector<StateVariable> state_of(const std::vector<const InterfaceLaw*>& laws);

/// The laws at one point, with the values of their keys and the places of their state. A `state` is
/// the point's row of a History.
class LawSet {
 public:
  struct Member {
    const InterfaceLaw* law;
    int first_value;
    int first_state;
  };

  LawSet() = default;
  /// `history` has their variables. The values start as zeros.
  LawSet(const std::vector<const InterfaceLaw*>& laws, const History& history);

  const std::vector<Member>& members() const { return members_; }
  LawData data(const Member& member, const double* state, double* next_state = nullptr) const;
  /// The first law that has this function, or null.
  template <class Function>
  const Member* find(Function InterfaceLaw::*function) const {
    for (const Member& member : members_) {
      if (member.law->*function != nullptr) return &member;
    }
    return nullptr;
  }

  bool has_friction_laws() const { return has_slid_ >= 0; }
  /// Whether contact and friction are plain Coulomb's wherever nothing joins the sides.
  bool is_coulomb() const;
  bool has_slid(const double* state) const { return has_friction_laws() && state[has_slid_] != 0; }
  void note_status(ContactStatus status, double* next_state) const;

  // As in InterfaceLaw, for all of them.
  void start(const Vec3& traction, double* state) const;
  double gap_shift(const double* state) const;
  double joined(const double* state) const;

  Vector values;          ///< of the keys, law after law
  Vec3 heading{0, 1, 0};  ///< the contact's `direction`, in the point's frame
  double radiation_damping = 0;

 private:
  std::vector<Member> members_;
  int has_slid_ = -1;
};

}  // namespace stickslip
