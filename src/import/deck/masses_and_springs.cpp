// A case has these on its rigids. A node of the mesh gets a flexible one of its own.
#include <fmt/format.h>

#include <algorithm>

#include "rigids.h"

namespace stickslip {
namespace {

using State = Course::State;

/// The rigids' motions are solved for in dense matrices.
constexpr int most_own_rigids = 200;

class DiscreteReader {
 public:
  DiscreteReader(Importer& importer, Conditions& conditions, std::vector<DeckRigid>& bodies)
      : importer_(importer), conditions_(conditions), nodal_(conditions.nodal), bodies_(bodies) {
    for (int index = 0; index < count(bodies); ++index) {
      for (const int node : bodies[index].nodes) owners_[node] = index;
      for (const int node : bodies[index].carried) owners_[node] = index;
      owners_[bodies[index].rotation_node] = index;
    }
  }

  void read(const std::string& keyword, void (DiscreteReader::*add)(int, DataLines&)) {
    for (const auto& [instance, card] : importer_.take_all(keyword)) {
      card_ = card;
      const std::vector<int> members = importer_.mesh.elements().find(
          instance, importer_.deck.required(*card, "ELSET"), card->line);
      for (const int member : std::set(members.begin(), members.end())) {
        DataLines data(importer_.deck, *card);
        if (!data.next()) importer_.deck.fail(card->line, "its value is missing. Add it.");
        (this->*add)(member, data);
        if (data.next()) importer_.leave_out(*card, "a value that varies");
      }
    }
  }

  void add_mass(int member, DataLines& data) {
    const int node = importer_.mesh.nodes_of(member).front();
    const double mass = data.real(0);
    for (const auto& [key, track] : conditions_.accelerations.tracks()) {
      const Conditions::BodyLoad& load = conditions_.body_loads[key.first];
      if (!load.target.empty() && std::count(load.masses.begin(), load.masses.end(), member) == 0)
        continue;
      if (load.spins) {
        importer_.leave_out(*load.card, "CENTRIF on a point mass");
        continue;
      }
      // Gravity on everything acts on the mass of a rigid by itself.
      if (load.target.empty() && importer_.is_dynamic()) continue;
      for (int d = 0; d < 3; ++d)
        nodal_.add_force({node, d}, mass * load.direction[d],
                         {series_of(importer_, track), "", load.card});
    }
    if (DeckRigid* body = importer_.is_dynamic() ? body_at(node) : nullptr) body->mass += mass;
  }

  void add_inertia(int member, DataLines& data) {
    if (!importer_.is_dynamic()) return;
    if (norm(data.point(3)) != 0) importer_.leave_out(*card_, "products of inertia");
    if (DeckRigid* body = body_at(importer_.mesh.nodes_of(member).front()))
      body->inertia += data.point(0);
  }

  void add_spring(int member, DataLines& data) {
    const std::string type = importer_.mesh.card_of(member).choice("TYPE");
    const std::vector<int> nodes = importer_.mesh.nodes_of(member);
    if (count(nodes) != (type == "SPRING1" ? 1 : 2))
      data.fail("the set has an element that is no spring, or lacks a node. Correct it.");
    std::vector<Timeline::Key> ends;
    if (type == "SPRINGA") {
      ends = axial_ends(nodes);
    } else {
      for (const int node : nodes) {
        const long dof = data.integer(count(ends));
        if (dof < 1 || dof > 6) data.fail("the degree of freedom must be from 1 to 6. Correct it.");
        ends.emplace_back(node, dof - 1);
      }
      if (!data.next()) data.fail("a line with the stiffness must follow. Add it.");
    }
    if (ends.empty())
      return importer_.leave_out(*card_, "a spring that does not stay along x, y or z");
    const auto is_driven = [&](Timeline::Key end) {
      return is_always(nodal_.motion(end), State::given);
    };
    if (ends.size() == 2 && !is_driven(ends[1])) std::swap(ends[0], ends[1]);
    if (ends.size() == 2 && !is_driven(ends[1]))
      return importer_.leave_out(*card_, "a spring between two nodes that are free",
                                 "one end must be held or moved");
    if (!is_driven(ends[0])) attach(ends, data.real(0));
  }

  /// The far ends have done all that they do.
  void drop_far_ends() {
    for (const Timeline::Key& end : far_ends_) {
      if (!importer_.groups.is_in_cell(end.first) && owners_.count(end.first) == 0)
        nodal_.take_motion(end);
    }
  }

 private:
  /// With NLGEOM the spring would turn if an end moved across it.
  std::vector<Timeline::Key> axial_ends(const std::vector<int>& nodes) const {
    const Vec3 axis =
        normalized(importer_.groups.position(nodes[1]) - importer_.groups.position(nodes[0]));
    std::vector<Timeline::Key> ends;
    for (int d = 0; d < importer_.dimension(); ++d) {
      if (std::abs(axis[d]) > 1 - 1e-9) {
        ends = {{nodes[0], d}, {nodes[1], d}};
      } else if (importer_.finite &&
                 !(nodal_.is_fixed({nodes[0], d}) && nodal_.is_fixed({nodes[1], d}))) {
        return {};
      }
    }
    return ends;
  }

  /// A far end that moves adds a force to that of a spring to the ground.
  void attach(const std::vector<Timeline::Key>& ends, double stiffness) {
    const auto [node, dof] = ends[0];
    DeckRigid* body = body_at(node);
    if (body == nullptr) return;
    if (std::any_of(ends.begin(), ends.end(),
                    [&](Timeline::Key end) { return nodal_.transform_of(end.first) != nullptr; }))
      importer_.leave_out(*card_, "on a node with a *TRANSFORM");
    body->springs[node == body->rotation_node ? 3 + dof % 3 : dof] += stiffness;
    if (ends.size() == 1) return;
    nodal_.add_local_force(ends[0], stiffness, {nodal_.motion(ends[1]), "", card_});
    far_ends_.insert(ends[1]);
  }

  /// Null if it is not imported.
  DeckRigid* body_at(int node) {
    if (owners_.count(node) == 0 && importer_.groups.is_in_cell(node) &&
        own_rigids_++ < most_own_rigids) {
      owners_[node] = count(bodies_);
      DeckRigid& body = bodies_.emplace_back();
      body.card = card_;
      body.wish = name_for(*card_, card_->option("ELSET"));
      body.reference = node;
      body.at = importer_.groups.position(node);
      body.is_flexible = true;
      body.nodes = {node};
    }
    DeckRigid* body = owners_.count(node) > 0 ? &bodies_[owners_[node]] : nullptr;
    if (body != nullptr && body->turn_axis < 0 &&
        (node == body->rotation_node || norm(importer_.groups.position(node) - body->at) == 0))
      return body;
    importer_.leave_out(
        *card_, own_rigids_ > most_own_rigids
                    ? fmt::format("on over {} nodes", most_own_rigids)
                    : "on a node that is neither a reference node nor a free one of a cell");
    return nullptr;
  }

  Importer& importer_;
  const Conditions& conditions_;
  NodalControls& nodal_;
  std::vector<DeckRigid>& bodies_;
  std::map<int, int> owners_;  ///< by node
  std::set<Timeline::Key> far_ends_;
  int own_rigids_ = 0;
  const Card* card_ = nullptr;  ///< at hand
};

}  // namespace

void add_masses_and_springs(Importer& importer, Conditions& conditions,
                            std::vector<DeckRigid>& bodies) {
  DiscreteReader reader(importer, conditions, bodies);
  reader.read("MASS", &DiscreteReader::add_mass);
  reader.read("ROTARYINERTIA", &DiscreteReader::add_inertia);
  reader.read("SPRING", &DiscreteReader::add_spring);
  reader.drop_far_ends();
}

}  // namespace stickslip
