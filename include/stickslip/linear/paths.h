#pragma once

#include "stickslip/linear/costs.h"

namespace stickslip {

// Each adds what it spends to `costs`.

/// Factorises the whole nonsymmetric system whenever it has changed.
std::unique_ptr<LinearPath> direct_path(const NewtonSystem& problem, LinearLog& log, Costs& costs);

/// Factorises the bulk once, and iterates on the dense compliance of the constraint points. It
/// takes no FlowStep and no Nonlinearity.
std::unique_ptr<LinearPath> condensed_path(const NewtonSystem& problem, LinearLog& log,
                                           Costs& costs);

/// The same for a Nonlinearity: GMRES, with the factor and the compliance of an earlier tangent and
/// the present laws.
std::unique_ptr<LinearPath> condensed_tangent_path(const NewtonSystem& problem, LinearLog& log,
                                                   Costs& costs);

/// GMRES with algebraic multigrid.
std::unique_ptr<LinearPath> multigrid_path(const NewtonSystem& problem, LinearLog& log,
                                           Costs& costs);

}  // namespace stickslip
