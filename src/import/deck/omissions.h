#pragma once

#include <set>
#include "stickslip/mesh/deck/inp_deck.h"

namespace stickslip {

/// What a deck has that is not imported, and that may change the answer.
class Omissions {
 public:
  /// Starts with the keywords, options and element types that are not understood.
  explicit Omissions(const Deck& deck);

  /// Lists the card, or with `what` a part of it.
  void add(const Card& card, const std::string& what = "", const std::string& note = "");
  /// For a card that acts on nothing, whatever it says.
  void excuse(const Card& card) { excused_.insert(card.line); }
  /// Each kind is listed once, at its first line.
  std::vector<std::string> lines() const;

 private:
  void check_words(const Card& card);
  void check_element_types();

  const Deck& deck_;
  /// The lines of the cards, by subject and note.
  std::map<std::pair<std::string, std::string>, std::set<int>> omissions_;
  std::set<int> excused_;
};

/// Whether its keyword and all its options are understood.
bool is_understood(const Card& card);

}  // namespace stickslip
