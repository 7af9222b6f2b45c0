#include "stickslip/loading/saved_schedule.h"

#include <algorithm>

namespace stickslip {
namespace {

using Role = ControlTarget::Role;

// A uniform load is saved as its nominal value, and an added step may be the first to vary it.
Vector restored_load(const Archive& archive, const Layout& layout, const ControlTarget& target,
                     double nominal) {
  if (target.is_uniform) return nominal == 0 ? Vector() : Vector{nominal};
  Vector forces = nominal == 0 ? Vector() : target.nodal->forces(Field(nominal), {});
  Vector whole;  // format 1 has them on all unknowns
  layout.unknowns().serialize(archive, "forces", whole);
  return whole.empty() ? forces : target.nodal->pick(whole);
}

// They go as the first component of a displacement.
void serialize_temperatures(const Archive& archive, const Layout& layout, const Solid& solid,
                            const std::vector<int>& nodes, Vector& values) {
  Vector field(solid.own_unknowns());
  values.resize(nodes.size());
  for (int i = 0; i < count(nodes); ++i) solid.set_at_node(field, nodes[i], {values[i], 0, 0});
  layout.unknowns().serialize(archive, "temperatures", field);
  if (!archive.restores()) return;
  const LocalValues local = solid.localize(field);
  for (int i = 0; i < count(nodes); ++i) values[i] = local.nodes[nodes[i]][0];
}

// Those that depend on place are one sparse matrix, with a column for each component of each load.
void serialize_loads(const Archive& archive, const Layout& layout, const ControlSampler& sampler,
                     ControlValues& controls) {
  const Solid& solid = sampler.solid();
  std::vector<Entry> entries;
  for (int control = 0; !archive.restores() && control < sampler.controls(); ++control) {
    const ControlTarget& target = sampler.target(control);
    if (!target.nodal || target.is_uniform) continue;
    for (int i = 0; i < count(controls.values[control]); ++i) {
      entries.push_back({solid.first_unknown() + target.nodal->rows()[i],
                         3 * target.table + target.component, controls.values[control][i]});
    }
  }
  layout.unknowns().serialize_rows(archive, entries);
  if (!archive.restores()) return;
  for (const auto& [row, column, value] : entries) {
    const int control = solid.input().loads.at(column / 3).controls[column % 3];
    const std::vector<int>& rows = sampler.target(control).nodal.value().rows();
    const auto [first, last] =
        std::equal_range(rows.begin(), rows.end(), row - solid.first_unknown());
    controls.values[control].resize(rows.size());
    if (first != last) controls.values[control][first - rows.begin()] = value;
  }
}

}  // namespace

// A control goes by its name, as a new friction law moves the indices.
void serialize_values(const Archive& archive, const Layout& layout, const Schedule& schedule,
                      ControlValues& controls) {
  const ControlSampler& sampler = schedule.sampler();
  archive.serialize("time step_time", controls.clock.time, controls.clock.step_time);
  controls.values.resize(sampler.controls());
  controls.nominal.resize(sampler.controls());
  for (int control = 0; control < sampler.controls(); ++control) {
    const ControlTarget& target = sampler.target(control);
    if (target.role == Role::none) continue;
    const Archive own = archive[target.name][std::to_string(target.component)];
    Vector& values = controls.values[control];
    own.serialize("nominal", controls.nominal[control]);
    if (target.role == Role::load) {
      if (archive.restores())
        values = restored_load(own, layout, target, controls.nominal[control]);
    } else if (target.role == Role::pore && is_prescribed(schedule.given(control))) {
      const std::vector<int>& rows = sampler.fluid()->spots()[target.table].rows;
      Vector pressures(sampler.fluid()->own_unknowns());
      values.resize(rows.size());
      for (int i = 0; i < count(rows); ++i) pressures[rows[i]] = values[i];
      layout.pressures().serialize(own, "pressures", pressures);
      for (int i = 0; i < count(rows); ++i) values[i] = pressures.at(rows[i]);
    } else if (target.role == Role::temperature) {
      serialize_temperatures(own, layout, sampler.solid(), target.nodes, values);
    } else if (target.is_by_point()) {
      StableOrder(archive.comm(), sampler.points_of(target.table)).serialize(own, "values", values);
    } else {
      own.serialize("values", values);
    }
    // An added step may be the first to use a direction of a support.
    if (target.role == Role::support) values.resize(sampler.dirichlet(control).size());
  }
  serialize_loads(archive["loads"], layout, sampler, controls);
}

void serialize_pass(const Archive& archive, const Layout& layout, Schedule& schedule, int pass) {
  if (archive.restores()) schedule.skip_to(pass);
  ControlValues opening = schedule.opening();
  serialize_values(archive, layout, schedule, opening);
  if (archive.restores()) schedule.begin(pass, std::move(opening), {});
}

}  // namespace stickslip
