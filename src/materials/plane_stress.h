#pragma once

#include <functional>

#include "stickslip/materials/tensor.h"

namespace stickslip {

/// The strain with the zz component at which `stress` has none, and with that component's
/// derivatives by the others. The search starts from the given one and stays above `least`. It ends
/// with a step of less than `precision`.
Tensor with_free_thickness(Tensor strain, const std::function<Tensor(const Tensor&)>& stress,
                           double precision, double least = -HUGE_VAL);

}  // namespace stickslip
