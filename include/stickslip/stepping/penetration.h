#pragma once

#include "stickslip/contact/flood.h"
#include "stickslip/nonlinear/system.h"

namespace stickslip {

class Archive;

/// The fluids that fill what is open to them. A try starts with the faces that were open to a fluid
/// before, and is repeated while it opens more. Calls are collective.
class Penetration {
 public:
  explicit Penetration(const Setup& setup);

  /// Starts a try that ends at `time`, unless it repeats the last.
  void start(const System& system, const State& from, double time);
  /// With the faces of the present try, or with those of the committed state.
  void press(const ControlValues& controls, bool is_try, CoupledLoads& loads) const;
  /// False if the fluid gets further. It asks to `cut` an increment in which a seal starts to leak.
  bool confirms(const System& system, const State& to, const std::function<bool()>& cut);
  void commit();

  /// Of the seals that have started to leak since the last call.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

  void serialize(const Archive& archive);

 private:
  struct Wetness {
    std::vector<bool> faces;  ///< of the flood's side
    std::vector<int> facing;  ///< see Flood::facing_faces
    bool leaks = false;
    std::vector<bool> vented;  ///< while it does: by node, what was outside the seal and stays dry
  };
  struct Seal {
    int contact;
    int control;
    Flood flood;
    /// By face of the two sides: no other seal presses on it.
    std::array<std::vector<bool>, 2> is_own{};
    Wetness committed{};
    Wetness tried{};
    Flood::Reach before{};
    bool has_warned = false;
  };
  std::vector<bool> bearing_nodes(const System& system, const State& state) const;

  const Setup& setup_;
  std::vector<Seal> seals_;
  std::optional<double> repeated_time_;
  std::vector<std::string> warnings_;
};

}  // namespace stickslip
