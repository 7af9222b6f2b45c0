#pragma once

#include <set>

#include "stickslip/contact/interface.h"
#include "stickslip/fluid/pore_space.h"

namespace stickslip {

/// A pressure unknown, and the flow component that it belongs to.
struct PressureUnknown {
  int unknown;
  int flow_component;
};

/// Keeps the pressure continuous across a contact: its two weighted sums are equal. Its multiplier
/// is the fluid that crosses.
struct Link {
  std::vector<Term> nonmortar;
  std::vector<Term> mortar;
};

/// A pressure in a contact that is not that of the body beside it. It is a flow component of its
/// own.
struct InterfacePressureNode {
  int contact;
  Vec3 position;
  double initial_pressure;
};

/// The fluid in a contact that has a transmissivity, an aperture or a `[[pore]]`.
struct Channel {
  Elements faces;  ///< the corners of the covered faces; empty for other contacts
  std::map<int, PressureUnknown> pressure_unknowns;  ///< by node
  std::set<int> wetted_nodes;                        ///< the mortar side's nodes that it is open to
  Vector apertures;  ///< by face, when closed; empty without the cubic law
};

/// Which side's pressure acts at a contact point.
enum class PoreRule { given, shared, nonmortar, mortar, mean, greater, lesser };

/// How the contacts take part in the flow. All is the same on every rank. The unknowns of the
/// interface pressure nodes follow those of the bodies, and those of the links come last.
struct ContactFlow {
  std::vector<Channel> channels;  ///< by contact
  std::vector<InterfacePressureNode> pressure_nodes;
  std::vector<Link> links;
  std::vector<std::pair<int, int>> joined_flow_components;
};

/// By contact, whether it has a channel, or exchanges fluid or pressure with a porous side. It
/// refuses a self-contact that does. Collective, like the next.
std::vector<bool> wet_contacts(const Solid& solid);

ContactFlow connect_contacts(const Solid& solid, const ConstraintSet& constraints,
                             const std::vector<Interface>& interfaces, const PoreSpace& space);

struct Wetting {
  std::vector<PoreRule> rules;  ///< for this rank's points of all contacts in order
  /// Columns 2 i and 2 i + 1 give the pressure on the non-mortar and the mortar side of point i,
  /// counted over all ranks.
  std::vector<Entry> entries;
};

/// Collective.
Wetting wet_points(const Solid& solid, const std::vector<Interface>& interfaces,
                   const PoreSpace& space, const ContactFlow& flow);

}  // namespace stickslip
