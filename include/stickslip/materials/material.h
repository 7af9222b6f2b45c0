#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "stickslip/core/history.h"
#include "stickslip/materials/elasticity.h"

namespace stickslip {

/// An increment at one quadrature point. Shear strains are engineering ones.
struct MaterialTrial {
  Symmetric from{};
  Symmetric to{};
  bool is_mean = false;     ///< asks for the stress over the increment, not that at its end
  double* state = nullptr;  ///< the material's variables: the old ones, which it makes the new
  double duration = 0;
  Symmetric initial_stress{};  ///< effective. The cell adds it to the response
  ModelKind kind = ModelKind::three_d;
  /// For a plastic material: the dilatation beyond what the cell can keep at zero. The strains come
  /// without it. See plastic.h.
  double surplus_from = 0;
  double surplus_to = 0;
};

struct MaterialResponse {
  Symmetric stress{};
  Elasticity tangent{};    ///< by the strain at the end
  double energy = 0;       ///< stored at the end, per undeformed volume
  double dissipated = 0;   ///< in the increment, likewise
  double thickness = 1;    ///< the stretch across a sheet of rubber in plane stress
  double unaccounted = 0;  ///< the work of a mean stress that is neither stored nor dissipated
  /// The tension that works on the surplus, and the further derivatives.
  struct Surplus {
    double tension = 0;
    double stiffness = 0;
    Symmetric tension_by_strain{};
    Symmetric stress_by_surplus{};
  };
  Surplus surplus{};
};

/// A constitutive law with its constants. `hookean`, `hyperelastic` and `inelastic` make one.
///
/// All but rubber are laws of small strain. In finite kinematics the cell hands them the
/// logarithmic strain (Miehe, Apel and Lambrecht 2002).
class Material {
 public:
  virtual ~Material() = default;

  virtual MaterialResponse respond(const MaterialTrial& trial) const = 0;

  /// Whether the stress is `moduli` times the strain.
  virtual bool is_linear() const { return false; }
  /// Of a plastic material: the law that it follows until it first yields. Otherwise null.
  virtual const Material* elastic_range() const { return nullptr; }
  bool is_plastic() const { return elastic_range() != nullptr; }
  /// Whether its plastic flow may change the volume.
  virtual bool dilates() const { return false; }
  /// Of such a material that has not yielded yet: this reaches 1 where it does.
  virtual double yield_use(const Symmetric& /*stress*/, double /*surplus*/) const { return 0; }
  /// Null unless its constants vary in place. Throws an InputError, on this rank alone.
  virtual std::shared_ptr<const Material> at(const Vec3& /*position*/) const { return nullptr; }
  /// Whether it takes Green's strain and gives the second Piola-Kirchhoff stress.
  virtual bool needs_finite_kinematics() const { return false; }
  /// The K of an energy K/2 (J - 1)² that is left to the cell, which keeps it from locking.
  virtual double volume_modulus(ModelKind /*kind*/) const { return 0; }
  /// Those of stiffness-proportional damping, apart from `volume_modulus`.
  virtual const Elasticity& viscous_moduli(ModelKind kind) const { return moduli(kind); }

  const ElasticConstants& constants() const { return constants_; }
  /// At no strain.
  const Elasticity& moduli(ModelKind kind) const {
    return kind == ModelKind::plane_stress ? plane_stress_moduli_ : moduli_;
  }
  const std::vector<StateVariable>& variables() const { return variables_; }

 protected:
  explicit Material(const ElasticConstants& constants, std::vector<StateVariable> variables = {});

 private:
  ElasticConstants constants_;
  Elasticity moduli_;
  Elasticity plane_stress_moduli_;
  std::vector<StateVariable> variables_;
};

/// Hooke's law.
std::shared_ptr<const Material> hookean(const ElasticConstants& constants);
/// The same for an orthotropic material whose axes vary in place.
std::shared_ptr<const Material> hookean(const ElasticConstants& constants,
                                        std::function<Mat3(const Vec3&)> axes);

}  // namespace stickslip
