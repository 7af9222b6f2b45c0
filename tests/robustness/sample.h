#pragma once

#include <functional>
#include <optional>

#include "stickslip/mesh/mesh.h"

namespace stickslip::robustness {

/// Another way to write down the same model.
struct Variant {
  double length = 1;  ///< the numbers that a unit of length and of stress become
  double stress = 1;
  Vec3 shift;  ///< in sizes of the model
  /// About an oblique axis in 3D. It is only for samples that can turn.
  double angle = 0;
  bool reversed = false;  ///< swaps the sides of every contact
  std::string linear = "auto";
  double most_friction = 2;    ///< the coefficients are drawn from 0 to this
  double least_strain = 1e-5;  ///< of the softest body; the greatest is 1e-3
  double most_stiffness_ratio = 1e5;
  bool is_plastic = false;
  std::vector<int> increments;  ///< replaces those of the steps; 0 is automatic

  Mat3 rotation(int dimension) const;
};

/// Where statics says that a sample stops.
struct KnownLimit {
  double fraction = 0;  ///< of the last step
  std::vector<std::string> bodies;
  std::string motion;  ///< such as "slides in +x"
};

/// A generated model, with what is needed to check its solution.
struct Sample {
  struct Contact {
    std::array<std::string, 2> bodies;
    double friction = 0;
  };
  /// A force on a body: the columns of a support or a rigid, or else a known function of time.
  struct Force {
    std::string body;
    std::string table;
    std::function<Vec3(double)> at;
  };

  std::string family;
  std::string description;
  Mesh mesh;
  std::string text;  ///< the case file
  Variant variant;
  bool axisymmetric = false;
  bool can_turn = true;  ///< no control singles out an axis
  /// False if a body may come free of all load, or contacts are redundant: any solution will do.
  bool determinate = true;
  bool is_finite = false;
  bool is_dynamic = false;
  bool is_drawn = false;  ///< it has the default kinematics, and may be paired anew
  double motion = 0;      ///< a typical elastic displacement
  double force = 0;       ///< and the force that goes with it
  std::vector<Contact> contacts;
  std::vector<Force> forces;
  std::optional<KnownLimit> limit;
};

/// A model that has a solution by construction.
Sample solvable_sample(int seed, const Variant& variant = {});

/// One that slides far, deforms a lot or has a dynamic step.
Sample moving_sample(int seed, const Variant& variant = {});

/// One whose bodies yield, and whose load is reversed and all but taken off.
Sample plastic_sample(int seed, Variant variant = {});
/// An assembly of solids from a drawing, which Gmsh meshes.
Sample solid_sample(int seed, const Variant& variant = {});

/// A model whose last step goes past a known sliding or tipping limit.
Sample overloaded_sample(int seed, const Variant& variant = {});

}  // namespace stickslip::robustness
