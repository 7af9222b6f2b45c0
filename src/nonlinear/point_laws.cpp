#include "stickslip/nonlinear/point_laws.h"

#include <fmt/format.h>

namespace stickslip {
namespace {

Vec3 heading_at(const ContactInput& contact, const ContactPoint& point, int dimension) {
  Vec3 heading = point.frame * contact.direction.value_or(Vec3::axis(0));
  heading[0] = 0;
  return dimension == 3 && norm(heading) > 1e-9 ? normalized(heading) : Vec3::axis(1);
}

std::string fault_of(const InterfaceLaw& law, const double* values, double friction) {
  for (const InterfaceLaw::Key& key : law.keys) {
    const double value = values[&key - law.keys.data()];
    if (value < key.least || (key.excludes_least && value == key.least))
      return fmt::format("\"{}\" is {:g}, but must be {} {:g}.", key.name, value,
                         key.excludes_least ? "greater than" : "at least", key.least);
  }
  return law.fault != nullptr ? law.fault(friction, values) : "";
}

/// By node of a contact's sides: the least density there, or zero.
std::map<int, double> densities_of(const Setup& setup, int contact) {
  std::map<int, double> densities;
  for (const Region& side : setup.model.contacts[contact]) {
    for (int f = 0; f < side.faces.size(); ++f) {
      const double density = setup.input.material(side.face_materials[f]).density.value_or(0);
      for (const int node : side.faces.nodes(f)) {
        double& least = densities.emplace(node, density).first->second;
        least = std::min(least, density);
      }
    }
  }
  return densities;
}

std::vector<LawSet> own_laws(const Setup& setup, const ControlValues& controls, Vector& friction) {
  std::vector<LawSet> points;
  for (int c = 0; c < count(setup.interfaces); ++c) {
    const ContactInput& contact = setup.input.contacts[c];
    const auto is_given = [&](int control) { return !controls.values[control].empty(); };
    const ContactLaws laws(setup.input, contact, setup.interface_variables, is_given);
    const ContactLaws unglued(setup.input, contact, setup.interface_variables, is_given, false);
    if (laws.empty()) continue;
    points.resize(setup.contact_points());
    std::map<int, double> densities;
    if (!contact.radiation_damping && has_rate_state(setup.input, contact))
      densities = densities_of(setup, c);
    for (int p = 0; p < count(setup.interfaces[c].points); ++p) {
      const int point_index = setup.first_points[c] + p;
      const ContactPoint& point = setup.interfaces[c].points[p];
      LawSet& set = points[point_index] =
          (point.is_spare ? unglued : laws)
              .at_point([&](int control) { return controls.values[control][p]; },
                        friction[point_index]);
      set.heading = heading_at(contact, point, setup.model.dimension);
      set.radiation_damping = contact.radiation_damping.value_or(
          densities.empty() ? 0 : std::sqrt(point.shear_modulus * densities[point.node]) / 2);
      for (const LawSet::Member& member : set.members()) {
        if (!member.law->is_friction()) continue;  // constants are checked as they are read
        const std::string fault =
            fault_of(*member.law, &set.values[member.first_value], friction[point_index]);
        if (fault.empty()) continue;
        throw InputError(contact.origin, fmt::format("at node {} and time {:.4g}, {}",
                                                     setup.model.nodes[point.node].number,
                                                     controls.clock.time, fault));
      }
    }
  }
  return points;
}

}  // namespace

std::vector<LawSet> point_laws(const Setup& setup, const ControlValues& controls,
                               Vector& friction) {
  std::vector<LawSet> points;
  setup.comm.agree([&] { points = own_laws(setup, controls, friction); });
  return points;
}

}  // namespace stickslip
