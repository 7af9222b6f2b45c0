#pragma once

#include "importer.h"

namespace stickslip {

/// What tells whether a stiffness of a contact is a mere penalty.
struct ContactScales {
  double young = 0;  ///< of the softer side
  double width = 0;  ///< of a slave face
  double depth = 0;  ///< of the model, across the contact
};

/// The *SURFACE INTERACTION cards, with the changes of their friction.
class Interactions {
 public:
  enum class Joint { none, tied, cohesive };

  explicit Interactions(Importer& importer);

  /// Gives a contact the laws of the interaction that a line of the deck names.
  Joint apply(const std::string& name, int line, const ContactScales& scales, Draft::Table& table);
  /// The cards of interactions that no contact has act on nothing.
  void excuse_unused();

 private:
  struct Interaction {
    Importer::Cards cards;
    std::map<int, const Card*> changes;  ///< a *FRICTION, by step
    bool is_used = false;
  };

  Importer& importer_;
  std::map<std::string, Interaction> all_;  ///< by name in the form of a keyword
};

}  // namespace stickslip
