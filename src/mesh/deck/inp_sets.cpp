#include "stickslip/mesh/deck/inp_sets.h"

#include <algorithm>

#include "stickslip/mesh/formats/input_limits.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {

DeckSets::DeckSets(const Deck& deck, const std::vector<Instance>& instances,
                   const Numbering& numbers, const char* kind)
    : deck_(deck), instances_(instances), numbers_(numbers), kind_(kind) {
  for (int i = 0; i + 1 < count(instances); ++i) instance_names_[as_keyword(instances[i].name)] = i;
  for (const Card* card : instances.back().cards) {
    for (const char* option : {"NSET", "ELSET"})
      outer_names_.insert(as_keyword(card->option(option)));
    if (card->keyword == "SURFACE") outer_names_.insert(as_keyword(card->option("NAME")));
  }
}

long DeckSets::number(int instance, const DataLines& data, int field) const {
  const long own = data.integer(field);
  if (own < 0 || own >= stride) {
    data.fail(fmt::format("{} number {} is not between 0 and {}. Renumber the mesh.", kind_, own,
                          stride - 1));
  }
  return instance * stride + own;
}

long DeckSets::qualified_number(int instance, const DataLines& data, int field) const {
  const int member = numbered(instance, data.name(field)).value_or(-1);
  return member >= 0 ? numbers_[member] : number(instance, data, field);
}

std::string DeckSets::group_name(int instance, const std::string& name) const {
  const std::string& prefix = instances_[instance].name;
  const bool is_unique = instance_names_.size() == 1 && outer_names_.count(as_keyword(name)) == 0;
  return prefix.empty() || is_unique ? name : prefix + '.' + name;
}

std::string DeckSets::word_for(int member) const {
  const std::string& instance = instances_[numbers_[member] / stride].name;
  const std::string number = std::to_string(numbers_[member] % stride);
  return instance.empty() ? number : fmt::format("\"{}\".{}", instance, number);
}

DeckSets::Set& DeckSets::define(int instance, const Card& card, const std::string& option) {
  const std::string name = deck_.required(card, option);
  Set& set = sets_[{instance, as_keyword(name)}];
  const std::string group = group_name(instance, name);
  if (set.name.empty()) set.name = group;
  set.is_unsorted = set.is_unsorted || card.has("UNSORTED");
  if (upper_case(set.name) != upper_case(group)) {
    deck_.fail(card.line, fmt::format("the sets \"{}\" and \"{}\" differ only in blanks, which do "
                                      "not count. Rename one, or spell both alike.",
                                      set.name, group));
  }
  return set;
}

int DeckSets::instance_of(const Card& card, int instance) const {
  if (!card.has("INSTANCE")) return instance;
  const std::string name = deck_.required(card, "INSTANCE");
  const auto found = instance_names_.find(as_keyword(name));
  if (found == instance_names_.end())
    deck_.fail(card.line, fmt::format("the deck has no instance \"{}\". Define it.", name));
  return found->second;
}

void DeckSets::read(int instance, const Card& card) {
  Set& set = define(instance, card, card.keyword);
  const int owner = instance_of(card, instance);
  std::vector<int> added;  // apart, because a set may name itself
  for (DataLines data(deck_, card); data.next();) {
    if (card.has("GENERATE")) {
      generate(owner, data, added);
      continue;
    }
    for (int field = 0; field < data.size(); ++field) {
      if (data[field].empty() || numbered(owner, data.name(field)) == -1) continue;
      const std::vector<int>& found = find(owner, data.name(field), data.line());
      added.insert(added.end(), found.begin(), found.end());
    }
  }
  set.members.insert(set.members.end(), added.begin(), added.end());
}

/// A range may span gaps in the numbering, and reach far past its end.
void DeckSets::generate(int instance, const DataLines& data, std::vector<int>& members) {
  const long first = number(instance, data, 0);
  const long last = data.size() > 1 ? number(instance, data, 1) : first;
  const long step = data.size() > 2 ? data.integer(2) : 1;
  if (data.size() > 3 || last < first || step < 1)
    data.fail("GENERATE takes a first number, a last that is no less, and a positive step.");
  const long length = (last - first) / step + 1;
  spend(std::min<long>(length, numbers_.size()), data.line());
  if (length <= numbers_.size()) {
    for (long i = 0; i < length; ++i) {
      if (const int index = numbers_.find(first + i * step); index >= 0) members.push_back(index);
    }
    return;
  }
  for (int index = 0; index < numbers_.size(); ++index) {
    const long own = numbers_[index];
    if (own >= first && own <= last && (own - first) % step == 0) members.push_back(index);
  }
}

std::pair<int, std::string> DeckSets::qualified(int instance, const std::string& word) const {
  std::pair<int, std::string> key{instance, as_keyword(word)};
  const std::string& name = key.second;
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    const auto found = instance_names_.find(name.substr(0, dot));
    if (found != instance_names_.end() && sets_.count(key) == 0)
      return {found->second, name.substr(dot + 1)};
  }
  return key;
}

const DeckSets::Set* DeckSets::find_set(int instance, const std::string& word) const {
  const auto found = sets_.find(qualified(instance, word));
  return found == sets_.end() ? nullptr : &found->second;
}

std::optional<int> DeckSets::numbered(int instance, const std::string& word) const {
  // `1 2` lacks a comma, and is not 12.
  if (word.find_first_of(" \t", word.rfind('.') + 1) != std::string::npos) return std::nullopt;
  const auto [owner, name] = qualified(instance, word);
  const std::optional<long> own = number_in<long>(name);
  if (!own) return std::nullopt;
  return *own >= 0 && *own < stride ? numbers_.find(owner * stride + *own) : -1;
}

const std::vector<int>& DeckSets::find(int instance, const std::string& word, int line) {
  if (const std::optional<int> member = numbered(instance, word)) {
    single_ = {*member};
    if (*member >= 0) return single_;
    deck_.fail(line, fmt::format("the deck has no {} {}. Define it, or take it out of this line.",
                                 kind_, word));
  }
  const auto [owner, name] = qualified(instance, word);
  const auto found = sets_.find({owner, name});
  if (found == sets_.end()) refuse_unknown(owner, word, line);
  spend(count(found->second.members), line);
  return found->second.members;
}

void DeckSets::spend(long members, int line) {
  limits::set_members(numbers_.size()).check(spent_ += members, [&] { return deck_.origin(line); });
}

void DeckSets::refuse_unknown(int instance, const std::string& word, int line) const {
  std::vector<std::string> known;
  for (const auto& [key, set] : sets_) {
    if (key.first == instance) known.push_back(set.name);
  }
  deck_.fail(line, fmt::format("the deck has no {} set \"{}\".{} Define it before it is used.",
                               kind_, word, did_you_mean(word, known)));
}

}  // namespace stickslip
