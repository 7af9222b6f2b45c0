#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stickslip/core/dual.h"
#include "stickslip/core/history.h"
#include "stickslip/laws/law.h"

namespace stickslip {

/// It carries its derivatives by a point's traction and jump, so a law needs none of its own.
using Number = Dual<6>;

/// A shear traction, along the contact's `direction` and across it.
struct Shear {
  Number along;
  Number across;
};

/// What a friction coefficient may depend on.
struct Rubbing {
  Number pressure;  ///< effective
  Number slip_rate;
  bool has_slid = false;  ///< it slipped in the last increment, or has broken loose in this one
  Number slip{};          ///< the distance, in this increment
  double duration = 1;
  const double* before = nullptr;  ///< the law's state at the start of the increment
  const Number* after = nullptr;   ///< and at its end, as `evolve` has left it
};

struct Projection {
  Shear shear;
  double use = 0;  ///< the shear over its limit in that direction
};

/// The pressure of a soft layer, and its energies as in a Response.
struct Indentation {
  Number pressure;
  double stored = 0;
  double damped = 0;
};

/// One law's part of what a point has.
struct LawData {
  const double* values = nullptr;  ///< of its keys
  const double* state = nullptr;
  double* next_state = nullptr;  ///< may be null, as in the trial
};

/// What makes a contact differ from a hard wall with Coulomb friction. A law is one file in a
/// folder of src/laws/, and NAME.cpp defines `InterfaceLaw NAME_law()`.
///
/// It applies to a contact that gives its keys. Each of its functions gets their values at the
/// point, in their order, and may be left out.
struct InterfaceLaw {
  struct Key {
    const char* name;
    const char* doc = nullptr;  ///< null if the key is that of another law, and shared with it
    double least = 0;
    bool excludes_least = false;
    bool is_whole = false;
    std::optional<double> fallback{};  ///< where it is left out; not a number if the law decides
    std::vector<std::string> words{};  ///< that it is one of; its value is the word's place
  };
  /// The table of a contact that has the keys. Those under `friction` may vary in place and time. A
  /// law with a table of its own describes that in `doc`, and has constants.
  /// Another law may add its keys to that table, and then has no `doc`.
  std::string table = "friction";
  const char* doc = nullptr;
  /// The first is its own, has no fallback, and names the law.
  std::vector<Key> keys;
  /// Its variables at each point, under names of their own. They are committed, rolled back,
  /// carried over to a new pairing, checkpointed and written out.
  std::vector<StateVariable> state;

  /// Laws combine in this order. Within a stage they go by their names.
  enum class Stage { slip_history, slip_rate, pressure, last };
  Stage stage = Stage::last;
  /// The laws that do not apply where this one does, by their names.
  std::vector<std::string> supersedes;
  /// Why the values cannot go with each other or with this static coefficient; empty if they can.
  /// In a table of its own, that begins with the key at fault.
  std::string (*fault)(double friction, const double* values) = nullptr;
  /// Sets the state at the start of a run, when the point has this traction.
  void (*start)(const Vec3& traction, const double* values, double* state) = nullptr;

  /// Takes a closed point's state from the start of an increment to its end.
  void (*evolve)(const Number& friction, const Rubbing& rubbing, const double* values,
                 Number* state) = nullptr;
  /// Changes the coefficient, at the end of the increment.
  Number (*coefficient)(const Number& friction, const Rubbing& rubbing,
                        const double* values) = nullptr;
  /// The same as a mean over the increment's slip, if the state makes that differ. It gives the
  /// dissipation, and is the coefficient of a time step.
  Number (*mean_coefficient)(const Number& friction, const Rubbing& rubbing,
                             const double* values) = nullptr;
  /// The coefficient, for a law whose keys take the place of `static`.
  double (*base)(const double* values) = nullptr;
  /// The nearest shear that the point can carry. `bound` is the radius of the round cone that this
  /// replaces, and may be zero. A contact can have one such law.
  Projection (*project)(const Shear& trial, const Number& bound, const double* values) = nullptr;

  /// Replaces the cone, for a law under which any shear makes a point slide. It gives the shear of
  /// a closed point, and completes the response. A contact with it has no other friction law.
  Shear (*slide)(const PointTrial& trial, const Number& pressure, const Shear& predicted,
                 const LawData& own, Response& response) = nullptr;

  /// What it adds to the gap, from its committed state.
  double (*gap_shift)(const LawData& own) = nullptr;
  /// Replaces the hard wall: solves pressure + trial.stiffness × depth = `predicted` on its curve.
  Indentation (*indent)(const PointTrial& trial, const Number& predicted,
                        const LawData& own) = nullptr;
  /// Lets a point give before it slips: the shear if it sticks, in place of `predicted`.
  Shear (*stick)(const PointTrial& trial, const Shear& predicted, const LawData& own) = nullptr;
  /// Goes with `stick`: takes the shear that the point has in the end, and completes the response.
  void (*settle)(const LawData& own, Response& response) = nullptr;

  /// Replaces the whole response. A contact can have one law with this or with `indent`.
  Response (*respond)(const PointTrial& trial, const LawData& own) = nullptr;
  /// The part of the point that it holds together, from 0 to 1. Only the rest rubs.
  double (*joined)(const LawData& own) = nullptr;

  const char* name() const { return keys.front().name; }
  bool is_friction() const { return table == "friction"; }
};

/// Those of all the files, in the order in which they combine.
const std::vector<InterfaceLaw>& interface_laws();
std::vector<InterfaceLaw> in_order(std::vector<InterfaceLaw> laws);

/// The projection on Coulomb's round cone.
Projection project_on_disc(const Shear& trial, const Number& bound);

}  // namespace stickslip
