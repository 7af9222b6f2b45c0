#pragma once

#include <set>

#include "stickslip/mesh/assembly/numbering.h"
#include "stickslip/mesh/deck/inp_instances.h"

namespace stickslip {

/// The nodes or the elements of a deck, and their sets, as each instance knows them. Members are
/// indices into a Numbering, in which instance i adds i times `stride` to the deck's numbers.
class DeckSets {
 public:
  static constexpr long stride = 1'000'000'000;

  struct Set {
    std::string name;          ///< that of its group
    std::vector<int> members;  ///< each as often as it is listed
    bool is_unsorted = false;  ///< its order counts
  };

  /// `kind` is "node" or "element".
  DeckSets(const Deck& deck, const std::vector<Instance>& instances, const Numbering& numbers,
           const char* kind);

  /// The number in a field, as the Numbering has it.
  long number(int instance, const DataLines& data, int field) const;
  /// The same for an INSTANCE.NUMBER, which must be defined.
  long qualified_number(int instance, const DataLines& data, int field) const;
  /// The set that an option of the card names. It is created if it is new.
  Set& define(int instance, const Card& card, const std::string& option);
  /// Reads an *NSET or an *ELSET. As both programs do, it passes over numbers that are not defined.
  void read(int instance, const Card& card);

  /// What a number or the name of a set stands for, either of which may start with `INSTANCE.`.
  /// It is valid until the next call.
  const std::vector<int>& find(int instance, const std::string& word, int line);
  /// The set of that name, if there is one.
  const Set* find_set(int instance, const std::string& word) const;
  /// The instance that the card's INSTANCE option names, else the given one.
  int instance_of(const Card& card, int instance) const;
  /// The name of a group of this instance: `INSTANCE.NAME` if `NAME` would not do.
  std::string group_name(int instance, const std::string& name) const;
  /// The instance that a word is about, and the rest of the word in the form of a keyword.
  std::pair<int, std::string> qualified(int instance, const std::string& word) const;
  /// How a card outside the instances refers to a member.
  std::string word_for(int member) const;

  /// By instance, and by name in the form of a keyword.
  const std::map<std::pair<int, std::string>, Set>& sets() const { return sets_; }

 private:
  /// If the word is a number: the member, or -1 if the deck does not define it.
  std::optional<int> numbered(int instance, const std::string& word) const;
  /// Counts members against the limit.
  void spend(long members, int line);
  void generate(int instance, const DataLines& data, std::vector<int>& members);
  [[noreturn]] void refuse_unknown(int instance, const std::string& word, int line) const;

  const Deck& deck_;
  const std::vector<Instance>& instances_;
  const Numbering& numbers_;
  const char* kind_;
  std::map<std::string, int> instance_names_;
  std::set<std::string> outer_names_;  ///< of the sets and surfaces outside all instances
  std::map<std::pair<int, std::string>, Set> sets_;
  std::vector<int> single_;
  long spent_ = 0;
};

}  // namespace stickslip
