// An elastic slip e before Coulomb's, as a rough surface or a coating has:
//
//     shear = -shear_stiffness e,  and e stops growing where that reaches the friction cone
#include "stickslip/laws/interface_law.h"

namespace stickslip {
namespace {

/// Solves shear - trial.stiffness × slip = `predicted` with all the slip elastic.
Shear stick(const PointTrial& trial, const Shear& predicted, const LawData& own) {
  const double share = own.values[0] / (own.values[0] + trial.stiffness);
  return {share * (predicted.along - trial.stiffness * own.state[1]),
          share * (predicted.across - trial.stiffness * own.state[2])};
}

void settle(const LawData& own, Response& response) {
  for (const int i : {1, 2}) {
    const double slip = -response.traction[i] / own.values[0];
    response.elastic_slip[i] = slip - own.state[i];
    response.stored += own.values[0] * slip * slip / 2;
    if (own.next_state != nullptr) own.next_state[i] = slip;
  }
}

}  // namespace

InterfaceLaw shear_compliance_law() {
  InterfaceLaw law;
  law.table = "compliance";
  law.keys = {{"shear_stiffness", "Shear per slip while it sticks. Left out: rigid.", 0, true}};
  law.state = {{"elastic_slip", 3, 0, false}};
  law.start = [](const Vec3& traction, const double* values, double* state) {
    for (const int i : {1, 2}) state[i] = -traction[i] / values[0];
  };
  law.stick = stick;
  law.settle = settle;
  return law;
}

}  // namespace stickslip
