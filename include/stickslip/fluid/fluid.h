#pragma once

#include <optional>

#include "stickslip/fluid/contact_flow.h"
#include "stickslip/solid/recovery.h"

namespace stickslip {

/// Biot's equations for the pressures p and the displacements u, from the start (u = 0, p = p₀):
///
///     forces on the solid   Q (p - p₀)
///     fluid taken in        Qᵀ u + S (p - p₀)
///     fluid that flows off  H p - seepage, per time
///
/// All have a row for each unknown of the Fluid, the links' too.
struct FlowMatrices {
  Matrix expansion;  ///< Q
  Matrix storage;    ///< S, with the term that keeps the undrained pressure from oscillating
  Matrix conductance;
  // A row for each link.
  Matrix nonmortar_sides;
  Matrix mortar_sides;
  /// The seepage for a unit of each control of gravity, or of the square of a spin's speed.
  std::map<int, Vector> seepages;
  /// By control of gravity: what a displacement adds to those, as it lifts the fluid.
  std::map<int, Matrix> lifts;
  /// For dynamic steps: the entries of S off its diagonal, and the same times the square of the
  /// time that a wave in the drained solid takes from the one node to the other.
  std::vector<Entry> smoothing;
  std::vector<Entry> smoothing_transits;
  Vector volumes;
  Vector storages;  ///< the lumped storage alone
  /// The fluid that a unit of pressure makes room for by straining the solid around it.
  Vector compliances;
  Vector initial_pressures;
};

/// Where a `[[pore]]` acts on this rank.
struct PoreSpot {
  std::vector<int> rows;  ///< among this rank's
  std::vector<Vec3> positions;
  Vector spread;  ///< a unit of inflow
};

/// The pore fluid of a model: its unknowns, and all that stays the same through a run. Calls that
/// take or give a distributed vector are collective.
class Fluid {
 public:
  Fluid(const Solid& solid, const ConstraintSet& constraints,
        const std::vector<Interface>& interfaces);
  Fluid(const Fluid&) = delete;
  Fluid& operator=(const Fluid&) = delete;

  /// Call it when dry contacts have got other points.
  void wet(const std::vector<Interface>& interfaces);

  const Solid& solid() const { return solid_; }
  const PoreSpace& space() const { return space_; }
  const ContactFlow& contacts() const { return contacts_; }
  const FlowMatrices& matrices() const { return matrices_; }
  const std::vector<PoreSpot>& spots() const { return spots_; }
  const std::vector<PoreRule>& rules() const { return rules_; }
  /// See Wetting::entries.
  const Matrix& sides() const { return sides_; }

  /// The pressures of the bodies, and on the last rank the interface pressure nodes.
  int own_pressures() const;
  /// Those and, on the last rank, the links.
  int own_unknowns() const;
  int pressures() const { return space_.unknowns() + count(contacts_.pressure_nodes); }
  /// The place of an unknown among this rank's, or -1.
  int row_of(int unknown) const;

  /// For each row, the `[[pore]]` that prescribes it: the first if there are several. Else -1.
  std::vector<int> holders(const std::vector<bool>& prescribed) const;
  /// The rows that no equation governs in this kind of step. They keep their pressure.
  std::vector<bool> inert_rows(StepInput::Kind kind) const;
  /// 1 for a pressure that is neither prescribed nor inert, else 0.
  Vector free_rows(const std::vector<bool>& prescribed, StepInput::Kind kind) const;

  /// S for a time step with inertia. In a short one that holds the solid, which then stores less
  /// and needs less against oscillation. All of that term would slow down the undrained waves.
  Matrix storage_with_inertia(double duration) const;

  // `nominal` has the present value of each control. Displacements count only in finite kinematics.
  Vector seepage(const Vector& nominal, const std::optional<Vector>& displacement) const;
  /// By cell: the force of gravity on a unit volume of fluid.
  std::vector<Vec3> unit_weights(const Vector& nominal) const;
  ConditionSource source(const Vector& pressures, const Vector& nominal,
                         const LocalValues* displacements) const;

 private:
  const Solid& solid_;
  PoreSpace space_;
  ContactFlow contacts_;
  FlowMatrices matrices_;
  std::vector<PoreSpot> spots_;
  std::vector<PoreRule> rules_;
  Matrix sides_;
};

/// Refuses a step in which nothing determines some pressure. `controls` are those in force, and
/// `basis` is that of the step's ConstraintSet. Collective.
void require_determined(const Fluid& fluid, const StepInput& step,
                        const std::vector<Control>& controls, const Matrix& basis);

}  // namespace stickslip
