#pragma once

#include "conditions.h"
#include "couplings.h"
#include "formulas.h"

namespace stickslip {

/// All that becomes a [[rigid]]: rigid bodies, couplings, and nodes with a mass or a spring.
class Rigids {
 public:
  Rigids(Importer& importer, Conditions& conditions);

  const std::vector<DeckRigid>& all() const { return bodies_; }
  const std::vector<PartialCoupling>& partial_couplings() const { return partial_; }
  /// Whether a node of no cell stands for the motion of one of them.
  bool moves(int node) const { return moved_.count(node) > 0; }

  /// The name by which a contact refers to a rigid surface. Empty if no rigid body has it.
  std::string side_of(const Importer::Placed& shape);
  std::string side_of(const ImportGroups::Surface& facets);
  /// For general contact.
  void expose_all();

  /// Takes the conditions on their nodes.
  void write(Formulas& formulas);

 private:
  /// What contacts have asked for.
  struct Sides {
    std::vector<std::string> groups;
    std::set<int> facets;                                  ///< of those groups
    std::vector<std::pair<Draft::Table*, Vec3>> profiles;  ///< each with its `at`
  };

  void join_bodies(std::vector<DeckRigid> bodies);
  void choose_reference(DeckRigid& body);
  void check_facets();
  std::vector<std::string> groups_of(int index);
  Draft::Table* add_table(int index);

  Importer& importer_;
  Conditions& conditions_;
  std::vector<DeckRigid> bodies_;
  std::vector<PartialCoupling> partial_;
  std::set<int> moved_;
  std::map<int, int> facet_bodies_;
  std::map<int, Sides> sides_;  ///< by body
  std::map<std::pair<int, const Card*>, std::string> shape_names_;
  std::map<const ImportGroups::Surface*, std::string> facet_names_;
};

/// Gives the bodies their point masses and springs, and makes a body of each other node that has
/// one.
void add_masses_and_springs(Importer& importer, Conditions& conditions,
                            std::vector<DeckRigid>& bodies);

/// Takes the motions and the loads of a body's nodes, and gives them to its table, if it has one.
void add_rigid_controls(Importer& importer, NodalControls& nodal, const DeckRigid& body,
                        Formulas& formulas, Draft::Table* table);

}  // namespace stickslip
