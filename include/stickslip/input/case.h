#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stickslip/core/model_kind.h"
#include "stickslip/fatigue/law.h"
#include "stickslip/input/field.h"
#include "stickslip/materials/axes.h"
#include "stickslip/materials/orthotropy.h"

namespace stickslip {

/// Groups of the mesh, each by its name or by its number in digits.
struct Selection {
  std::vector<std::string> groups;
  Origin origin;
};

/// One scalar that steps can change. Tables refer to theirs by an index into Case::controls.
struct Control {
  enum class Mode {
    free,    ///< not given, or released; for a gap, the meshed one
    motion,  ///< `value` is a prescribed motion
    hold,    ///< the motion stays what it is at the step's start
    value,   ///< `value` is a load, a gap or a coefficient
  };
  Mode mode = Mode::free;
  Field value;
};

inline bool is_prescribed(const Control& control) {
  return control.mode == Control::Mode::motion || control.mode == Control::Mode::hold;
}

struct MeshInput {
  std::filesystem::path file;  ///< as it can be opened from the working directory
  Parameters parameters;
  double scale = 1;
  int refine = 0;
  int order = 0;  ///< 0: not given
  Origin origin;
  bool plies = false;
};

struct GroupInput {
  enum class Kind { surface, body, points };
  std::string name;
  Kind kind = Kind::surface;
  std::optional<Field> where;  ///< true where it is not zero
  Selection of;
  Origin origin;
};

class Material;

struct MaterialInput {
  std::string name;
  Selection on;  ///< empty: everywhere
  double young = 0;
  double poisson = 0;
  std::optional<double> density;  ///< saturated, if it is porous
  Origin origin;
  bool porous = false;
  double biot = 0;
  double permeability = 0;  ///< 0: nothing flows
  double storage = 0;       ///< the inverse of Biot's modulus
  /// With it, `young` is the geometric mean and `poisson` is zero. They serve only as scales.
  std::optional<Orthotropy> orthotropy{};
  std::shared_ptr<const Material> law{};  ///< the elastic constants above are its own at no strain
  std::optional<Vec3> expansion{};        ///< along its axes
};

struct FluidInput {
  double viscosity = 1;  ///< given wherever something flows
  double density = 0;
  double compressibility = 0;
};

struct PoreInput {
  std::string name;
  Selection on;      ///< empty if it is on a contact
  int contact = -1;  ///< index of that contact
  int control = 0;   ///< motion or hold: the pressure; value: the total inflow; or free
  Origin origin;
};

struct InitialInput {
  std::string name;
  Selection on;                                ///< empty: wherever no other table gives the same
  std::optional<std::array<Field, 6>> stress;  ///< total; xx, yy, zz, xy, yz, xz
  std::optional<Field> pore_pressure;
  Origin origin;
  std::optional<std::array<Field, 3>> velocity{};
  std::vector<int> shapes{};  ///< the rigid shapes that `on` named; they are not in it any more

  bool is_everywhere() const { return on.groups.empty() && shapes.empty(); }
};

struct SupportInput {
  std::string name;  ///< "support1" and so on if the file gives none; likewise in other tables
  Selection on;
  std::array<int, 4> controls{};  ///< x, y, z, normal: free, motion or hold
  Origin origin;
  std::optional<Axes> axes{};

  /// That of x, y or z at a place.
  Vec3 direction(int key, const Vec3& position) const {
    return axes ? (*axes)(position)[key] : Vec3::axis(key);
  }
};

struct LoadInput {
  enum class Kind { pressure, traction, force, gravity, spin, nodal_force };
  std::string name;
  Kind kind = Kind::pressure;
  Selection on;                   ///< empty: everywhere
  std::array<int, 3> controls{};  ///< a vector, or the pressure or spin speed and two zeros
  Vec3 axis;                      ///< of a spin; unit length
  Vec3 at;
  Origin origin;
};

struct TemperatureInput {
  std::string name;
  Selection on;     ///< empty: wherever no other table applies
  int control = 0;  ///< always a value
  Origin origin;
};

struct BoltInput {
  std::string name;
  Selection on;
  Vec3 axis;        ///< unit length
  int control = 0;  ///< value: the force; motion: the shortening; hold: the length is locked
  Origin origin;
  std::optional<Vec3> at{};  ///< where its section is sought; `on` is then its body
};

/// Lines and arcs in a plane through a rigid's reference point.
struct Profile {
  /// Two coordinates, and the radius of the arc that leads there: positive if it turns left, and
  /// zero for a line.
  std::vector<Vec3> points;
  Vec3 axis = Vec3::axis(1);      ///< of the second coordinate
  std::optional<Vec3> extrusion;  ///< without it, a solid model has it revolved about that axis
};

struct RigidInput {
  enum class Shape { group, plane, sphere, cylinder };
  std::string name;
  Shape shape = Shape::group;
  Selection on;
  std::optional<Vec3> at;
  Vec3 direction;  ///< a plane's normal or a cylinder's axis (z in 2D); unit length
  double radius = 0;
  bool flexible = false;
  std::array<int, 6> controls{};  ///< x, y, z, rx, ry, rz: motion (0 if not given), hold or value
  Origin origin;
  int fixed_to = -1;  ///< the rigid whose motion it shares
  double mass = 0;    ///< at the reference point
  Vec3 inertia{};     ///< about that point and the axes, as meshed
  std::array<double, 6> springs{};
  std::optional<Profile> profile{};  ///< it becomes the group that `on` names
};

/// The depth that a side loses for a unit of slip is `archard` times the pressure and `energy`
/// times the shear.
struct WearLaw {
  double archard = 0;
  double energy = 0;
};

/// A fluid that fills what is open to it.
struct PenetrationInput {
  Selection from;
  Selection to;     ///< may be empty
  int control = 0;  ///< always a value
};

struct ContactInput {
  struct Side {
    Selection on;    ///< empty if the side is a rigid shape, or a face of a cut
    int rigid = -1;  ///< index of that shape
    std::string name;
  };
  /// Which pressure acts in the contact where those of its two porous sides differ.
  enum class PoreSide { max, mean, body, min };
  std::string name;
  std::array<Side, 2> sides;  ///< A and B
  int points_on = -1;         ///< the side that carries the points, or -1 to let the solver pick
  bool tied = false;
  int friction = 0;  ///< control, always a value
  int gap = 0;       ///< control, free or a value
  Origin origin;
  Selection along;        ///< the inner surface to cut open; A is then its upper side
  int cohesion = 0;       ///< control, always a value
  int pore_pressure = 0;  ///< control, free or a value
  bool sealed = false;
  double transmissivity = 0;  ///< permeability times hydraulic aperture
  PoreSide pore_side = PoreSide::max;
  Selection pore_body;  ///< for PoreSide::body
  bool bond = false;
  /// For each of interface_laws(), the controls of its keys: free while the law does not apply.
  std::vector<std::vector<int>> laws{};
  std::optional<Vec3> direction{};
  bool compliance = false;
  bool is_self = false;           ///< both sides are the same surface
  std::optional<double> reach{};  ///< of a tie: the widest gap that it joins
  /// A side that is no shape is the skin of all bodies. The contacts with the shapes come right
  /// after the one of the bodies with each other.
  bool is_general = false;
  double adjust = 0;       ///< a meshed gap or overlap up to this counts as zero
  bool interferes = true;  ///< else so does an overlap of any depth
  bool separates = true;
  std::optional<Vec3> tie_compliance{};  ///< of a tie that gives: by the axes of a point's frame
  bool starts_active = true;
  std::array<std::optional<WearLaw>, 2> wear{};  ///< of A and B
  std::optional<double> radiation_damping{};     ///< left out: from the materials
  std::optional<Field> aperture{};
  std::optional<PenetrationInput> penetration{};
  std::optional<std::array<int, 3>> slip{};  ///< controls of a tie: the motion of A against B

  bool conducts() const { return transmissivity > 0 || aperture; }
  bool wears() const { return wear[0] || wear[1]; }
  /// Its sides start joined, whatever gap the mesh has.
  bool is_joined() const { return tied || bond; }
  bool counts_as_touching(double meshed_gap) const {
    return meshed_gap <= adjust && (meshed_gap >= -adjust || !interferes);
  }
  bool is_cut() const { return !along.groups.empty(); }
};

/// The sum of the terms of each of its relations is its value.
struct EquationInput {
  struct Term {
    Selection on;  ///< it stands for its mean displacement
    Vec3 factors;
    long node = -1;    ///< its number in the mesh, if `on` has no groups
    int relation = 0;  ///< from 0, and never falling
  };

  std::string name;
  std::vector<Term> terms;
  int control = 0;  ///< always a value
  Origin origin;
};

/// A place x of side A repeats at `turn` x + `shift` on side B, or the other way round.
struct PeriodicInput {
  std::string name;
  std::array<Selection, 2> sides;
  Mat3 turn = Mat3::identity();
  Vec3 shift;
  double angle = 0;  ///< in degrees; zero for a plain shift
  Vec3 axis;
  Vec3 at;
  Origin origin;
};

struct ProbeInput {
  std::string name;
  Vec3 at;
  Selection in;
  Origin origin;
};

struct PathInput {
  std::string name;
  Vec3 from;
  Vec3 to;
  int points = 0;
  Selection in;
  Origin origin;

  Vec3 position(int point) const { return from + point / (points - 1.0) * (to - from); }
};

struct FatigueInput {
  std::string name;
  Selection on;            ///< empty: all bodies
  std::vector<int> steps;  ///< of one cycle
  int last_start = 0;      ///< the pass at which they last start
  FatigueLaw law;
  double distance = 0;
  std::optional<double> shear_limit;
  Origin origin;
};

struct StepInput {
  enum class Kind { statics, consolidation, dynamic };
  std::string name;
  Kind kind = Kind::statics;
  double duration = 1;
  bool ramp = true;
  int increments = 0;  ///< 0: automatic
  /// Controls by index. The first step's include all the values of the tables, and each step that
  /// does not set a bolt's force holds that bolt.
  std::map<int, Control> changes;
  Origin origin;
  double mass_damping = 0;  ///< Rayleigh's two factors
  double stiffness_damping = 0;
  std::map<int, bool> switches{};  ///< contacts by index: whether they are active from here on
};

/// One run through a step.
struct Pass {
  int step = 0;
  int cycle = 1;
  int inactive = 0;  ///< index into Case::inactive_contacts
};

/// Cycles of passes, of which the solver need not compute all.
struct Repeat {
  int first_pass = 0;
  int steps = 0;
  int times = 0;
};

enum class LinearChoice { automatic, direct, condensed, multigrid };
enum class OutputWhen { none, step, increment };

struct OutputInput {
  OutputWhen fields = OutputWhen::increment;
  OutputWhen contact = OutputWhen::step;
  std::vector<int> cycles;  ///< empty: the first and last of each step
};

/// That of `model.kinematics`.
enum class Kinematics { automatic, small, finite };

/// A case file, checked as far as that can be done without its mesh.
struct Case {
  std::filesystem::path file;
  Parameters parameters;
  ModelKind kind = ModelKind::three_d;
  double thickness = 1;
  std::string units;  ///< a label
  MeshInput mesh;
  std::vector<GroupInput> groups;
  std::vector<MaterialInput> materials;
  /// Of the cells behind rigid surfaces, which never strain. Its index follows the others.
  MaterialInput backing;
  std::vector<SupportInput> supports;
  std::vector<LoadInput> loads;
  std::vector<TemperatureInput> temperatures;
  std::vector<BoltInput> bolts;
  std::vector<RigidInput> rigids;
  std::vector<ContactInput> contacts;
  std::vector<EquationInput> equations;
  std::vector<PeriodicInput> periodics;
  FluidInput fluid;
  std::vector<PoreInput> pores;
  std::vector<InitialInput> initials;
  std::vector<ProbeInput> probes;
  std::vector<PathInput> paths;
  std::vector<FatigueInput> fatigues;
  std::vector<Control> controls;  ///< as the tables give them
  std::vector<StepInput> steps;
  std::vector<Pass> passes;  ///< the steps in the order they run, repeats included
  std::vector<Repeat> jumping_repeats;
  std::vector<std::vector<int>> inactive_contacts{{}};  ///< the sets of them that passes have
  LinearChoice linear = LinearChoice::automatic;
  double tolerance = 1e-10;
  OutputInput output;
  Kinematics kinematics = Kinematics::automatic;
  bool finite = false;  ///< the kinematics in force; a run may turn it on if that is automatic
  Origin kinematics_origin;
  bool has_yielded = false;  ///< until a run turns it on, plastic materials count as linear
  std::shared_ptr<const DataTables> tables;  ///< may be null
  Revision revision = Revision::latest;

  const MaterialInput& material(int index) const {
    return is_backing(index) ? backing : materials[index];
  }
  bool is_backing(int index) const { return index == static_cast<int>(materials.size()); }
  int dimension() const { return dimension_of(kind); }
  bool has_porous_material() const {
    return std::any_of(materials.begin(), materials.end(),
                       [](const MaterialInput& material) { return material.porous; });
  }
  /// The rigid whose scalars move this one.
  int carrier(int rigid) const {
    return rigid >= 0 && rigids[rigid].fixed_to >= 0 ? carrier(rigids[rigid].fixed_to) : rigid;
  }
  bool has_bonds() const {
    return std::any_of(contacts.begin(), contacts.end(),
                       [](const ContactInput& contact) { return contact.bond; });
  }
  bool has_apertures() const {
    return std::any_of(contacts.begin(), contacts.end(),
                       [](const ContactInput& contact) { return contact.aperture.has_value(); });
  }
  bool has_penetration() const {
    return std::any_of(contacts.begin(), contacts.end(),
                       [](const ContactInput& contact) { return contact.penetration.has_value(); });
  }
  bool has_wear() const {
    return std::any_of(contacts.begin(), contacts.end(),
                       [](const ContactInput& contact) { return contact.wears(); });
  }
  /// Whether these steps run one after the other from a pass on.
  bool runs_from(int pass, const std::vector<int>& cycle) const {
    return pass + cycle.size() <= passes.size() &&
           std::equal(cycle.begin(), cycle.end(), passes.begin() + pass,
                      [](int step, const Pass& run) { return run.step == step; });
  }
  /// Whether the tables or any step give a control that is otherwise free.
  bool is_ever_given(int control) const {
    return controls[control].mode != Control::Mode::free ||
           std::any_of(steps.begin(), steps.end(), [&](const StepInput& step) {
             const auto change = step.changes.find(control);
             return change != step.changes.end() && change->second.mode != Control::Mode::free;
           });
  }
  /// Whether a contact is paired anew as the bodies move.
  bool slides(const ContactInput& contact) const { return finite && !contact.is_joined(); }
  bool follows(const LoadInput& load) const {
    return finite && load.kind == LoadInput::Kind::pressure;
  }
  bool is_dynamic() const {
    return std::any_of(steps.begin(), steps.end(),
                       [](const StepInput& step) { return step.kind == StepInput::Kind::dynamic; });
  }
  bool has_initial_stress() const {
    return std::any_of(initials.begin(), initials.end(),
                       [](const InitialInput& initial) { return initial.stress.has_value(); });
  }
};

}  // namespace stickslip
