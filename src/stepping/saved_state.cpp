#include "saved_state.h"

#include "checkpoint_structs.h"
#include "stickslip/solid/bulk.h"

namespace stickslip {
namespace {

void serialize_material(const Archive& archive, const Solid& solid, const Layout& layout,
                        State& state) {
  // A plastic material that has not yielded has its first state.
  if (solid.is_linear() || material_variables(solid.input()).empty()) return;
  History history = state.material ? *state.material : initial_material_state(solid);
  layout.serialize_by_point(archive, history);
  if (archive.restores()) state.material = std::make_shared<History>(std::move(history));
}

}  // namespace

void serialize_pairing(const Archive& archive, Setup& setup) {
  using Shift = std::pair<std::array<int, 2>, Vec3>;
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const Shifts& present = setup.interfaces[contact].shifts;
    if (!archive.restores() && present.empty()) continue;
    std::vector<Shift> shifts(present.begin(), present.end());
    archive[setup.input.contacts[contact].name].serialize_columns(
        "sheets shift", shifts, [](Shift& shift) { return std::tie(shift.first, shift.second); });
    if (archive.restores() && !shifts.empty())
      setup.pair_again(contact, {shifts.begin(), shifts.end()});
  }
}

void serialize_outline(const Archive& archive, const Setup& setup, const Layout& layout,
                       const Schedule& schedule, Handover& saved) {
  const Solid& solid = setup.solid;
  Iterate& iterate = saved.state.iterate;
  serialize_values(archive["loading"], layout, schedule, saved.values);
  layout.pressures().serialize(archive, "pressures", saved.pressures);
  archive.spread(StableOrder(setup.comm, setup.owned_points))
      .serialize("tractions jumps magnitude", iterate.tractions, iterate.jumps, iterate.magnitude);
  serialize_shared(archive["pose"], iterate.configuration,
                   [&](const Archive& own, Configuration& configuration) {
                     layout.unknowns().serialize(own, "displacement", configuration.displacement);
                     own.serialize("rotations", configuration.rotations);
                     if (own.restores())
                       configuration =
                           configuration_of(solid, configuration.displacement, solid.input().finite,
                                            configuration.rotations);
                   });
}

void serialize_state(const Archive& archive, const Setup& setup, const Layout& layout,
                     const Schedule& schedule, Handover& saved) {
  serialize_outline(archive, setup, layout, schedule, saved);
  const auto members = [&](const Archive& own, auto& part) {
    serialize_members(own, setup, layout, part);
  };
  serialize_shared(archive["movement"], saved.state.forces, members);
  if (archive.restores() || saved.state.motion)
    serialize_shared(archive["movement"], saved.state.motion, members);
  if (archive.restores())
    saved.state.is_moving = saved.state.motion && saved.state.motion->kinetic > 0;
  serialize_material(archive["material"], setup.solid, layout, saved.state);
  layout.unknowns().serialize(archive, "displacement", saved.displacement);
  archive.serialize("scalar_forces", saved.scalar_forces);
}

}  // namespace stickslip
