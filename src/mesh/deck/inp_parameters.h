#pragma once

#include "stickslip/mesh/deck/inp_deck.h"

namespace stickslip {

/// The values of a deck's *PARAMETER cards, whose lines are assignments in Python's syntax.
class DeckParameters {
 public:
  explicit DeckParameters(const Deck& deck);

  bool empty() const { return values_.empty(); }
  /// With each <name> of a parameter replaced by its last value.
  std::string filled(std::string_view text) const;

 private:
  struct Value {
    std::string text;
    std::optional<double> number;  ///< nothing for a string
    bool is_whole = false;         ///< an integer, for Python
  };

  Value evaluate(std::string expression, const DataLines& data) const;
  bool is_whole(const std::string& expression, const DataLines& data) const;

  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace stickslip
