#include "relations.h"

#include <fmt/format.h>

#include <algorithm>

namespace stickslip {
namespace {

class RelationReader {
 public:
  RelationReader(Importer& importer, const NodalControls& nodal)
      : importer_(importer), nodal_(nodal) {}

  /// The number of terms has a line of its own. A set stands for each of its nodes in turn.
  void read_equations(int instance, const Card& card) {
    for (DataLines data(importer_.deck, card); data.next();) {
      const long terms = data.integer(0);
      if (terms < 1 || data.size() > 1)
        data.fail(
            "an equation starts with the number of its terms, on a line of its own. Correct it.");
      const std::size_t first = all.size();
      for (long term = 0; term < terms;) {
        if (!data.next())
          importer_.deck.fail(
              card.line, fmt::format("an equation has fewer than its {} terms. Add them.", terms));
        for (int field = 0; field < data.size(); field += 3, ++term) {
          const std::vector<int> nodes = ordered_nodes(importer_, instance, data, field);
          if (term == 0) all.resize(first + nodes.size(), {&card, {}});
          if (nodes.size() != 1 && nodes.size() != all.size() - first)
            data.fail("a set must have one node, or as many as the equation's first. Correct it.");
          const long dof = data.integer(field + 1);
          if (dof < 1 || dof > 6) {
            importer_.leave_out(card, fmt::format("degree of freedom {}", dof));
            continue;
          }
          for (std::size_t i = first; i < all.size(); ++i) {
            const int node = nodes[(i - first) % nodes.size()];
            add(all[i], node, dof > 3,
                data.real(field + 2) * nodal_.axes_of(node)[static_cast<int>(dof - 1) % 3]);
          }
        }
      }
    }
  }

  /// Its node moves as the weighted mean of the others.
  void read_distributing_coupling(int instance, const Card& card) {
    const std::vector<int> members =
        importer_.mesh.elements().find(instance, importer_.deck.required(card, "ELSET"), card.line);
    if (members.size() != 1)
      importer_.deck.fail(card.line, "its set must have one element. Correct it.");
    if (importer_.dialect == Dialect::abaqus)
      return importer_.leave_out(card, "", "write it as *COUPLING with *DISTRIBUTING");
    const int reference = importer_.mesh.nodes_of(members[0]).front();
    for (int d = 0; d < importer_.dimension(); ++d) {
      Relation& relation = all.emplace_back(Relation{&card, {}});
      for (DataLines data(importer_.deck, card); data.next();) {
        for (const int node : ordered_nodes(importer_, instance, data, 0))
          add_difference(relation, node, reference, data.real(1, 1) * Vec3::axis(d));
      }
    }
  }

  void add_constraint(const MultiPointConstraint& constraint) {
    const auto& [card, type, nodes] = constraint;
    if (type == "BEAM" || type == "MEANROT") return;  // they are rigids
    if (type == "LINK" || type == "SLIDER" || type == "STRAIGHT" || type == "PLANE")
      return add_linearised(constraint);
    if (type != "PIN" && type != "TIE") return importer_.leave_out(*card, type);
    if (nodes.size() != 2 || (nodes[1].size() != 1 && nodes[1].size() != nodes[0].size()))
      importer_.deck.fail(card->line,
                          type + " joins two nodes, or two sets of one size. Correct it.");
    for (std::size_t i = 0; i < nodes[0].size(); ++i) {
      for (int d = 0; d < importer_.dimension(); ++d)
        add_difference(all.emplace_back(Relation{card, {}}), nodes[0][i],
                       nodes[1][i % nodes[1].size()], Vec3::axis(d));
    }
  }

  void add_coupling(const PartialCoupling& coupling) {
    const int reference = coupling.reference;
    for (int dof = importer_.dimension() == 3 ? 3 : 5; dof < 6; ++dof) {
      if (importer_.finite && !importer_.is_axisymmetric() && !nodal_.is_fixed({reference, dof}))
        importer_.leave_out(*coupling.card,
                            "with NLGEOM, a coupling in some directions to a node that turns");
    }
    for (const int node : coupling.nodes) {
      const Vec3& position = importer_.groups.position(node);
      for (const int d : coupling.directions) {
        const Vec3 direction = coupling.axes.at(position)[d];
        Relation& relation = all.emplace_back(Relation{coupling.card, {}});
        add_difference(relation, node, reference, direction);
        add(relation, reference, true,
            cross(direction, position - importer_.groups.position(reference)));
      }
    }
  }

  std::vector<Relation> all;

 private:
  /// A LINK keeps a distance. The others keep nodes on the line through two, or the plane through
  /// three.
  void add_linearised(const MultiPointConstraint& constraint) {
    const auto& [card, type, fields] = constraint;
    std::vector<int> nodes;
    for (const std::vector<int>& field : fields)
      nodes.insert(nodes.end(), field.begin(), field.end());
    const int defining = type == "PLANE" ? 3 : 2;
    if (count(nodes) < defining)
      importer_.deck.fail(card->line, type + " has too few nodes. Add them.");
    if (type == "SLIDER") std::rotate(nodes.begin(), nodes.end() - defining, nodes.end());
    const auto arm = [&](int i) {
      return importer_.groups.position(nodes[i]) - importer_.groups.position(nodes[0]);
    };
    const auto moves_alike = [&](int d) {
      return is_always(nodal_.motion({nodes[0], d}), Course::State::given) &&
             nodal_.motion({nodes[0], d}) == nodal_.motion({nodes[1], d});
    };
    if (type == "LINK" && moves_alike(0) && moves_alike(1) &&
        (importer_.dimension() == 2 || moves_alike(2)))
      return;
    Mat3 axes = frame_from(normalized(arm(1)));
    axes[0] = arm(1);
    if (defining == 3) axes = {{arm(1), arm(2), normalized(cross(arm(1), arm(2)))}};
    if (!std::isnormal(determinant(axes)))
      importer_.deck.fail(card->line, "the nodes that define this " + type +
                                          " coincide, or lie on a line. Choose others.");
    if (importer_.finite || (type == "LINK" && nodes.size() > 2))
      return importer_.leave_out(*card,
                                 type + (importer_.finite ? " with NLGEOM" : " between sets"));
    if (type == "LINK")
      return add_difference(all.emplace_back(Relation{card, {}}), nodes[0], nodes[1],
                            normalized(arm(1)));
    for (int i = defining; i < count(nodes); ++i) {
      const Vec3 weights = arm(i) * inverse(axes);
      for (int normal = defining - 1; normal < 3; ++normal) {
        Relation& relation = all.emplace_back(Relation{card, {}});
        add_difference(relation, nodes[i], nodes[0], axes[normal]);
        for (int k = 1; k < defining; ++k)
          add_difference(relation, nodes[0], nodes[k], weights[k - 1] * axes[normal]);
      }
    }
  }

  /// A node's displacement or its rotation, times a global vector.
  void add(Relation& relation, int node, bool turns, const Vec3& factors) {
    const bool is_meshed = importer_.groups.is_in_cell(node);
    const Vec3 own = is_meshed ? factors : nodal_.axes_of(node) * factors;
    for (int d = 0; d < 3; ++d) {
      const bool exists = importer_.dimension() == 3 || (turns ? d == 2 : d < 2 || !is_meshed);
      if (std::abs(own[d]) <= 1e-12 * norm(own) || !exists) continue;
      if (turns && is_meshed) {
        importer_.leave_out(*relation.card, "a rotation of a node of a cell");
      } else {
        relation.terms[{node, (turns ? 3 : 0) + d}] += own[d];
      }
    }
  }

  void add_difference(Relation& relation, int node, int other, const Vec3& factors) {
    add(relation, node, false, factors);
    add(relation, other, false, -factors);
  }

  Importer& importer_;
  const NodalControls& nodal_;
};

}  // namespace

std::vector<Relation> read_relations(Importer& importer, const NodalControls& nodal,
                                     const Rigids& rigids) {
  RelationReader reader(importer, nodal);
  for (const auto& [instance, card] : importer.take_all("EQUATION"))
    reader.read_equations(instance, *card);
  for (const auto& [instance, card] : importer.take_all("DISTRIBUTINGCOUPLING"))
    reader.read_distributing_coupling(instance, *card);
  for (const MultiPointConstraint& constraint : read_multi_point_constraints(importer))
    reader.add_constraint(constraint);
  for (const PartialCoupling& coupling : rigids.partial_couplings()) reader.add_coupling(coupling);
  return std::move(reader.all);
}

}  // namespace stickslip
