#include "stickslip/verify/verify.h"

#include <fmt/format.h>

#include <algorithm>

#include "benchmarks.h"

namespace stickslip {
namespace {

using namespace verify;

enum class Cost { quick, slow };

struct Entry {
  std::string name;  ///< BENCHMARK, or BENCHMARK/MODEL if it has several
  void (*model)(Bench&);
  Cost cost;
  std::string summary;

  std::string benchmark() const { return name.substr(0, name.find('/')); }
};

std::vector<Entry> catalogue() {
  const Cost quick = Cost::quick;
  const Cost slow = Cost::slow;
  return {
      {"patch/examples", patch_examples, quick, "uniform pressure across unlike meshes"},
      {"patch/pairings_2d", patch_pairings_2d, quick, "the same for all pairs of plane cells"},
      {"patch/pairings_3d", patch_pairings_3d, quick, "the same for all pairs of solid cells"},
      {"patch_shear", patch_shear, quick, "uniform shear without slip"},
      {"sled", sled, quick, "a block dragged in any direction"},
      {"path", path, quick, "dissipation out and back under two loads"},
      {"wet_sled", wet_sled, quick, "friction on the effective pressure"},
      {"hertz_sphere/hexahedra", hertz_sphere, quick, "a sphere pressed on a flat"},
      {"hertz_sphere/axisymmetric", hertz_axisymmetric, quick, "the same as a section"},
      {"hertz_cylinder", hertz_cylinder, quick, "a cylinder pressed on a flat"},
      {"cattaneo_mindlin/hexahedra", cattaneo_mindlin, slow, "partial slip of a sphere"},
      {"cattaneo_mindlin/tetrahedra", cattaneo_mindlin_tetrahedra, slow,
       "the same on unstructured 10-node tetrahedra"},
      {"cattaneo_mindlin/finite", cattaneo_mindlin_finite, slow, "finite against small kinematics"},
      {"cattaneo_mindlin/finite_2d", cattaneo_cylinder_finite, slow, "the same in plane strain"},
      {"cattaneo_cylinder", cattaneo_cylinder, quick, "partial slip of a cylinder"},
      {"mindlin_cycle", mindlin_cycle, quick, "the hysteresis loop of a sphere"},
      {"fretting", fretting, quick, "a stick zone moved by bulk tension"},
      {"torsion/sphere", torsion_sphere, quick, "partial slip of a twisted sphere"},
      {"torsion/disc", torsion_disc, quick, "a disc that spins under uniform pressure"},
      {"incline", incline, quick, "the slope at which a block slides"},
      {"wet_slope", wet_slope, quick, "the water pressure at which a layer slides"},
      {"water_table", water_table, quick, "the water level at which a cutting fails"},
      {"wedge", wedge, quick, "the level force that drives a wedge uphill"},
      {"arch", arch, slow, "the least thickness and friction of a dry arch"},
      {"traction_limit", traction_limit, quick, "the push that a small robot resists"},
      {"rigid_statics/box", hold_box, quick, "a box on its face, an edge and its corners"},
      {"rigid_statics/tipped", hold_tipped, quick, "a box past its balance, and a finger"},
      {"rigid_statics/priority", hold_priority, quick, "the friction of a pair of bodies"},
      {"rigid_statics/slope", hold_slope, quick, "least friction on the pyramid"},
      {"rigid_statics/ladder", hold_ladder, quick, "a ladder against a smooth wall"},
      {"rigid_statics/grip", hold_grip, quick, "two pads that lift a payload"},
      {"rigid_statics/pen", hold_pen, quick, "torsion between hard and soft fingers"},
      {"rigid_statics/uncertain", hold_uncertain, slow, "a slope with uncertain friction"},
      {"rigid_statics/incline", hold_incline, quick, "the hold limit against the finite elements"},
      {"rigid_statics/wedge", hold_wedge, quick, "the same for the wedge"},
      {"rigid_statics/arch", hold_arch, slow, "the same for the arch"},
      {"rigid_statics/limit_surface", limit_surfaces, quick, "force against torque on a circle"},
      {"inclined_crack", inclined_crack, quick, "slip of a closed crack, dry and wet"},
      {"sneddon", sneddon, quick, "a crack that fluid opens"},
      {"penny_crack", penny_crack, slow, "slip of a circular patch under rising water"},
      {"terzaghi/whole", terzaghi_whole, quick, "consolidation of a loaded layer"},
      {"terzaghi/cut", terzaghi_cut, quick, "the same in 3D, across a contact of unlike meshes"},
      {"mandel", mandel, quick, "a slab that drains between rigid plates"},
      {"bond_point", bond_point, quick, "the energy that breaks a bond, in any mix of modes"},
      {"dcb/plane", dcb_plane, slow, "a double cantilever beam"},
      {"dcb/solid", dcb_solid, slow, "the same in 3D, with its curved front"},
      {"enf/plane", enf_plane, slow, "end-notched flexure, through its snap-back"},
      {"enf/solid", enf_solid, slow, "the same in 3D"},
      {"enf_friction", enf_friction, quick, "the rise of its peak load with friction"},
      {"mmb", mmb, slow, "mixed-mode bending under a rigid lever"},
      {"clamped_shear", clamped_shear, slow, "apparent and intrinsic toughness under a clamp"},
      {"pyramid", pyramid, quick, "the weakest direction of a friction pyramid"},
      {"rollers", rollers, quick, "friction in one direction only"},
      {"pushed_block", pushed_block, quick, "static friction holds, kinetic friction brakes"},
      {"runout", runout, quick, "the distance in which a thrown block stops"},
      {"stick_slip", stick_slip, quick, "a block that a spring pulls"},
      {"bar_impact", bar_impact, quick, "the pressure on a bar that hits a wall"},
      {"long_slide", long_slide, slow, "a block dragged over 100 cells"},
      {"rigid_rotation", rigid_rotation, quick, "a sheared joint turned through 360 degrees"},
      {"carter", carter, slow, "the stick zone and creep of a rolling wheel"},
      {"hardening_path", hardening_path, quick,
       "tension and shear with isotropic hardening (SSNP15)"},
      {"kinematic_path", kinematic_path, quick, "the same with kinematic hardening (SSNP14)"},
      {"ratchet", ratchet, quick, "cycles with Armstrong and Frederick's backstress"},
      {"hill_sphere", hill_sphere, quick, "a hollow sphere that yields under pressure"},
      {"hill_cylinder", hill_cylinder, quick, "a thick tube up to its collapse"},
      {"prandtl/quadrilaterals", prandtl_quadrilaterals, quick,
       "the limit pressure of a flat punch"},
      {"prandtl/triangles", prandtl_triangles, slow, "the same on 6-node triangles"},
      {"first_yield", first_yield, quick, "the load and the depth at which Hertz contacts yield"},
      {"plastic_sphere", plastic_sphere, slow, "a hemisphere that is flattened far beyond that"},
      {"necking", necking, quick, "the greatest force of a bar at finite strain"},
      {"soil_slope", soil_slope, slow, "the weight under which a slope fails in its soil"},
      {"hot_cylinder", hot_cylinder, quick, "a tube that is hot inside"},
      {"cooled_hub", cooled_hub, quick, "a shrink fit by cooling"},
      {"sector", sector, quick, "a frictional sector against its whole ring"},
      {"twisted_ring", twisted_ring, quick, "a sector under a torque"},
      {"spinning_fit", spinning_fit, quick, "the pressure, lift-off and torque of a spinning hub"},
      {"lobed_fit", lobed_fit, quick, "a sector that is cut off its mirror lines"},
      {"westergaard", westergaard, quick, "a periodic wave in partial contact"},
      {"egg_crate", egg_crate, slow, "waves in two directions"},
      {"rough", rough, slow, "a surface of 94 waves"},
      {"rough_shear", rough_shear, slow, "the same in partial slip"},
      {"wear_block", wear_block, quick, "a block that wears, under a load and under a held top"},
      {"wear_cycle/partial_slip", wear_partial_slip, slow, "jumps against all 2,000 cycles"},
      {"wear_cycle/gross_slip", wear_gross_slip, slow, "the same where the whole contact slides"},
      {"wear_sine", wear_sine, quick, "a wave that wears away"},
      {"wear_ring", wear_ring, quick, "a ring that turns until it wears evenly"},
      {"wear_cylinder", wear_cylinder, slow, "a sliding cylinder whose contact grows fivefold"},
      {"wear_limit", wear_limit, slow, "the shape to which a sphere frets"},
      {"crossland", crossland, quick, "an invariant criterion of fatigue (SZLZ107)"},
      {"critical_plane", critical_plane, quick, "the plane of greatest shear (SSLV135)"},
      {"rainflow", rainflow_counts, quick, "the cycles in a load sequence, and their damage"},
      {"fretting_edge", fretting_edge, slow, "stress and SWT below a pad's trailing edge"},
      {"sliding_sphere", sliding_sphere, slow, "the tension behind a sphere that slides"},
      {"velocity_step", velocity_step, quick, "rate-and-state friction after a jump of the speed"},
      {"critical_spring", critical_spring, quick,
       "the spring at which steady sliding turns unstable"},
      {"spring_step", spring_step, quick, "a slider whose spring's end speeds up"},
      {"spring_cycle", spring_cycle, quick, "a slider that sticks and slips"},
      {"bp1", bp1, slow, "earthquake cycles on a vertical fault (SEAS)"},
      {"bp3/normal", bp3_normal, slow, "the same on a normal fault that dips at 30 degrees"},
      {"bp3/thrust", bp3_thrust, slow, "the first earthquake of a thrust at 60 degrees"},
      {"bp6/given", bp6_given, slow, "creep under a given pore pressure (SEAS)"},
      {"bp6/flow", bp6_flow, slow, "the same with the flow along the fault solved for"},
      {"soft_joint", soft_joint, quick, "steady flow along a joint that it opens"},
      {"kgd_viscous", kgd_viscous, slow, "a fluid-driven crack that viscosity holds back"},
      {"kgd_tough", kgd_tough, slow, "one that toughness holds back"},
      {"greco_plate", greco_plate, quick, "a plate that opens, slips and sticks (SSNV128)"},
      {"roller", roller, quick, "a steel roller on aluminium (NAFEMS)"},
      {"rounded_punch", rounded_punch, quick, "a punch with a rounded edge (NAFEMS)"},
  };
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void refuse_unknown(const std::vector<std::string>& names) {
  std::vector<std::string> known;
  for (const Entry& entry : catalogue()) known.insert(known.end(), {entry.benchmark(), entry.name});
  for (const std::string& name : names) {
    if (contains(known, name)) continue;
    throw InputError(fmt::format("there is no benchmark \"{}\".{} See stickslip verify --list.",
                                 name, did_you_mean(name, known)));
  }
}

/// What is asked for by name is run even if it is slow.
std::vector<Entry> chosen(const VerifyOptions& options) {
  std::vector<Entry> entries;
  for (const Entry& entry : catalogue()) {
    const bool named =
        contains(options.names, entry.benchmark()) || contains(options.names, entry.name);
    const bool affordable = !options.quick || entry.cost == Cost::quick;
    if (options.names.empty() ? affordable : named) entries.push_back(entry);
  }
  return entries;
}

void list(const std::vector<Entry>& entries, std::ostream& out) {
  std::string last;
  for (const Entry& entry : entries) {
    const std::string benchmark = entry.benchmark();
    if (benchmark != last && benchmark != entry.name) out << benchmark << '\n';
    out << fmt::format("{:<31}{}\n", (benchmark == entry.name ? "" : "  ") + entry.name,
                       entry.summary);
    last = benchmark;
  }
}

}  // namespace

bool run_verification(const Comm& comm, const VerifyOptions& options, std::ostream& out) {
  refuse_unknown(options.names);
  std::ostream silent(nullptr);
  std::ostream& report = comm.root() ? out : silent;
  const std::vector<Entry> entries = chosen(options);
  if (options.list) {
    list(entries, report);
    return true;
  }

  Bench bench(comm, options, report);
  std::vector<std::string> failed;
  for (const Entry& entry : entries) {
    const int before = bench.failures();
    bench.examine(entry.name + ": " + entry.summary, entry.model);
    if (bench.failures() > before) failed.push_back(entry.name);
  }
  if (failed.empty()) {
    report << fmt::format("All {} checks passed.\n", bench.checks());
  } else {
    report << fmt::format("{} of {} checks failed, in {}.\n", bench.failures(), bench.checks(),
                          quoted_list(failed));
  }
  return failed.empty();
}

}  // namespace stickslip
