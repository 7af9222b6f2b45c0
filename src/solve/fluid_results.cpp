#include "fluid_results.h"

#include <algorithm>

#include "stickslip/fem/face.h"
#include "stickslip/stepping/faults.h"

namespace stickslip {

void add_fault_columns(const Setup& setup, const State& state, const EnergyBalance& balance,
                       NamedValues& row) {
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    const ContactInput& input = setup.input.contacts[contact];
    if (has_rate_state(setup.input, input))
      row.emplace_back(input.name + ".max_slip_rate",
                       summarise_fault(setup, contact, state, balance).rate);
    const std::vector<int>& leaking = state.loads->leaking;
    if (!input.penetration) continue;
    row.emplace_back(input.name + ".penetration",
                     state.loads->controls.values[input.penetration->control][0]);
    row.emplace_back(input.name + ".leaks", std::count(leaking.begin(), leaking.end(), contact));
  }
}

Vector wedge_resultant(const System& system, const State& state, int contact,
                       const Vector& stretches) {
  const Setup& setup = system.setup();
  const Solid& solid = setup.solid;
  const Configuration* now = setup.input.finite ? state.iterate.configuration.get() : nullptr;
  const int carrier = setup.input.carrier(setup.input.contacts[contact].sides[0].rigid);
  Vector resultant(6);
  for (const auto& [row, column, value] :
       now != nullptr ? state.forces->wedge_map : system.wedge_map()) {
    const int point = column / solid.dimension();
    const int p = point - setup.first_points[contact];
    if (p < 0 || p >= count(stretches)) continue;
    const double force = value * stretches[p] * state.loads->pore_pressures[point];
    int motion = row - solid.scalar_unknown(0);
    Vec3 place;
    if (motion < 0) {
      const int node = solid.local_place(row) / solid.dimension();
      if (place_in(setup.model.contacts[contact][0], node) < 0) continue;
      motion = solid.local_place(row) % solid.dimension();
      place = setup.model.nodes[node].position + (now != nullptr ? now->local.nodes[node] : Vec3{});
    } else {
      if (motion / 6 != carrier) continue;
      motion %= 6;
      place = now != nullptr ? centre_of(solid, *now, carrier) : solid.reference_point(carrier);
    }
    if (motion >= 3) resultant[motion] += force;
    for (int k = 0; motion < 3 && k < 6; ++k) resultant[k] += force * unit_motion(k, place)[motion];
  }
  if (solid.section().axisymmetric()) std::fill(resultant.begin() + 2, resultant.end(), 0);
  return resultant;
}

void add_apertures(const Setup& setup, std::vector<ContactResult>& contacts) {
  for (int contact = 0; setup.input.has_apertures() && contact < count(contacts); ++contact) {
    const std::optional<Field>& field = setup.input.contacts[contact].aperture;
    contacts[contact].variables.push_back({"aperture"});
    for (PointResult& point : contacts[contact].points) {
      const double closed = field ? (*field)(point.position) : 0;
      point.state.push_back(field ? std::max(closed + point.gap, CubicLaw::least_width * closed)
                                  : 0);
    }
  }
}

void add_penetration(const Setup& setup, const State& state, std::vector<ContactResult>& contacts) {
  if (state.loads->wet_faces.empty()) return;
  // By node: the least pressure on the faces around it, among those of the seal that presses there.
  Vector pressures(setup.model.shared_nodes);
  for (const auto& [faces, samples] : state.loads->wet_faces) {
    std::map<int, double> least;
    auto first = samples.begin();
    for (int f = 0; f < faces->size(); ++f) {
      const auto last = first + count(face_rule(faces->shapes[f]));
      const double pressure = *std::min_element(std::exchange(first, last), last);
      for (const int node : faces->nodes(f)) {
        double& known = least.emplace(node, pressure).first->second;
        known = std::min(known, pressure);
      }
    }
    for (const auto& [node, pressure] : least) pressures[node] += pressure;
  }
  for (int contact = 0; contact < count(contacts); ++contact) {
    for (int p = 0; p < count(contacts[contact].points); ++p) {
      const double pressure = pressures[setup.interfaces[contact].points[p].place()];
      contacts[contact].points[p].pore_pressure += pressure;
      contacts[contact].points[p].pressure += pressure;
    }
  }
}

void raise_pore_sides(const Setup& setup, const PoreSides& sides, const State& state,
                      std::vector<PoreSideUse>& uses) {
  const std::vector<PoreSides::Split> splits = sides.splits(state.loads->pressures);
  const double tie = 1e-6 * setup.comm.max(largest(state.loads->pressures));
  uses.resize(setup.interfaces.size());
  for (int contact = 0; contact < count(uses); ++contact) {
    PoreSideUse use{0, state.loads->controls.clock.time, 0};
    double area = 0;
    for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1];
         ++point) {
      const auto [lead, share] = splits[point];
      if (std::abs(lead) <= tie) continue;
      use.difference = std::max(use.difference, std::abs(lead));
      use.share_of_a +=
          setup.point(point).area * (setup.interfaces[contact].side == 0 ? share : 1 - share);
      area += setup.point(point).area;
    }
    setup.comm.max_each(use.difference);
    setup.comm.sum_each(use.share_of_a, area);
    if (use.difference > uses[contact].difference)
      uses[contact] = {use.difference, use.time, use.share_of_a / area};
  }
}

}  // namespace stickslip
