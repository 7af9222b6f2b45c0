#pragma once

#include "stickslip/loading/saved_schedule.h"
#include "stickslip/stepping/committed_state.h"

// A checkpoint holds a Handover: physical displacements and tractions. So neither the ranks, nor
// the linear path, nor the switchable constraints that added steps need have to be the same when it
// is restored. Calls are collective.
namespace stickslip {

/// Saves the shifts of the contacts that were paired anew, or pairs them so again.
void serialize_pairing(const Archive& archive, Setup& setup);

/// The control values, the pressures and the iterate: all that the predictor needs of a state.
void serialize_outline(const Archive& archive, const Setup& setup, const Layout& layout,
                       const Schedule& schedule, Handover& saved);

/// That, and the rest.
void serialize_state(const Archive& archive, const Setup& setup, const Layout& layout,
                     const Schedule& schedule, Handover& saved);

}  // namespace stickslip
