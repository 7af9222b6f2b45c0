#pragma once

#include "stickslip/core/small.h"
#include "stickslip/fatigue/law.h"

namespace stickslip {

/// What one place goes through in a cycle, whose last state leads to its first again.
struct StressCycle {
  std::vector<Symmetric> stresses;
  std::vector<Symmetric> strains;  ///< as tensors; only if the law needs them
  double young = 0;
  double poisson = 0;
};

struct Judgement {
  double value = 0;
  double damage = 0;  ///< by Miner's rule, of the cycle and all smaller ones within it
  Vec3 plane;         ///< the normal of the critical one; zero for an invariant
};

Judgement judge(const FatigueLaw& law, const StressCycle& cycle);

}  // namespace stickslip
