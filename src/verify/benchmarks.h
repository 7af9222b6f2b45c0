#pragma once

// One function for each model. It solves the example and compares the results with their reference.

#include "bench.h"

namespace stickslip::verify {

// patch.cpp
void patch_examples(Bench& bench);
void patch_pairings_2d(Bench& bench);
void patch_pairings_3d(Bench& bench);
void patch_shear(Bench& bench);

// sliding.cpp
void sled(Bench& bench);
void path(Bench& bench);
void wet_sled(Bench& bench);
void pyramid(Bench& bench);
void rollers(Bench& bench);

// large_sliding.cpp
void long_slide(Bench& bench);
void rigid_rotation(Bench& bench);
void carter(Bench& bench);
void cattaneo_mindlin_finite(Bench& bench);
void cattaneo_cylinder_finite(Bench& bench);

// dynamics.cpp
void pushed_block(Bench& bench);
void runout(Bench& bench);
void stick_slip(Bench& bench);
void bar_impact(Bench& bench);

// half_spaces.cpp
void hertz_sphere(Bench& bench);
void hertz_axisymmetric(Bench& bench);
void hertz_cylinder(Bench& bench);
void cattaneo_mindlin(Bench& bench);
void cattaneo_mindlin_tetrahedra(Bench& bench);
void cattaneo_cylinder(Bench& bench);
void mindlin_cycle(Bench& bench);
void fretting(Bench& bench);

// torsion.cpp
void torsion_sphere(Bench& bench);
void torsion_disc(Bench& bench);

// limits.cpp
void incline(Bench& bench);
void wet_slope(Bench& bench);
void water_table(Bench& bench);
void wedge(Bench& bench);
void arch(Bench& bench);
void traction_limit(Bench& bench);

/// Bisects for the least value that holds, within 4 % of a guess. The result is NaN unless it fails
/// at the one end and holds at the other.
double least_near(double guess, const std::function<bool(double)>& holds);

// rigid_statics.cpp
void hold_box(Bench& bench);
void hold_tipped(Bench& bench);
void hold_priority(Bench& bench);
void hold_slope(Bench& bench);
void hold_ladder(Bench& bench);
void hold_grip(Bench& bench);
void hold_pen(Bench& bench);
void hold_uncertain(Bench& bench);

// rigid_limits.cpp
void hold_incline(Bench& bench);
void hold_wedge(Bench& bench);
void hold_arch(Bench& bench);
void limit_surfaces(Bench& bench);

// cracks.cpp
void inclined_crack(Bench& bench);
void sneddon(Bench& bench);
void penny_crack(Bench& bench);

// consolidation.cpp
void terzaghi_whole(Bench& bench);
void terzaghi_cut(Bench& bench);
void mandel(Bench& bench);

// delamination.cpp
void bond_point(Bench& bench);
void dcb_plane(Bench& bench);
void dcb_solid(Bench& bench);
void enf_plane(Bench& bench);
void enf_solid(Bench& bench);
void enf_friction(Bench& bench);
void mmb(Bench& bench);
void clamped_shear(Bench& bench);

// plasticity.cpp
void hardening_path(Bench& bench);
void kinematic_path(Bench& bench);
void ratchet(Bench& bench);
void hill_sphere(Bench& bench);
void hill_cylinder(Bench& bench);
void prandtl_quadrilaterals(Bench& bench);
void prandtl_triangles(Bench& bench);
void first_yield(Bench& bench);
void plastic_sphere(Bench& bench);
void necking(Bench& bench);
void soil_slope(Bench& bench);

// thermal.cpp
void hot_cylinder(Bench& bench);
void cooled_hub(Bench& bench);

// sectors.cpp
void sector(Bench& bench);
void twisted_ring(Bench& bench);
void spinning_fit(Bench& bench);
void lobed_fit(Bench& bench);

// rough.cpp
void westergaard(Bench& bench);
void egg_crate(Bench& bench);
void rough(Bench& bench);
void rough_shear(Bench& bench);

// wear.cpp
void wear_block(Bench& bench);
void wear_partial_slip(Bench& bench);
void wear_gross_slip(Bench& bench);
void wear_sine(Bench& bench);
void wear_ring(Bench& bench);
void wear_cylinder(Bench& bench);
void wear_limit(Bench& bench);

// fatigue.cpp
void crossland(Bench& bench);
void critical_plane(Bench& bench);
void rainflow_counts(Bench& bench);
void fretting_edge(Bench& bench);
void sliding_sphere(Bench& bench);

// rate_state.cpp
void velocity_step(Bench& bench);
void critical_spring(Bench& bench);
void spring_step(Bench& bench);
void spring_cycle(Bench& bench);
void bp1(Bench& bench);
void bp3_normal(Bench& bench);
void bp3_thrust(Bench& bench);
void bp6_given(Bench& bench);
void bp6_flow(Bench& bench);

// apertures.cpp
void soft_joint(Bench& bench);
void kgd_viscous(Bench& bench);
void kgd_tough(Bench& bench);

// published.cpp
void greco_plate(Bench& bench);
void roller(Bench& bench);
void rounded_punch(Bench& bench);

}  // namespace stickslip::verify
