#include "importer.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "stickslip/mesh/deck/inp_keywords.h"

namespace stickslip {

Importer::Importer(const Deck& whole, Omissions& omissions, const std::string& stem)
    : deck(whole),
      dialect(dialect_of(whole, Evidence::proof)),
      likely_dialect(dialect_of(whole, Evidence::habit)),
      mesh(whole),
      groups(mesh),
      draft(stem),
      omissions_(omissions) {}

bool Importer::take(const Card& card, const std::string& keyword) {
  if (card.keyword == keyword) taken_.insert(&card);
  return card.keyword == keyword;
}

void Importer::leave_out(const Card& card, const std::string& what, const std::string& note) {
  omissions_.add(card, what, note);
}

void Importer::leave_out_the_rest() {
  std::set<const Card*> unused;  // in parts that have no instance
  bool in_part = false;
  for (const Card& card : deck.cards()) {
    in_part = card.keyword == "PART" || (in_part && card.keyword != "ENDPART");
    if (in_part) unused.insert(&card);
  }
  for (const Instance& instance : mesh.instances()) {
    for (const Card* card : instance.cards) unused.erase(card);
  }
  for (const Card& card : deck.cards()) {
    if (is_understood(card) && find_keyword(card.keyword)->role == Keyword::Role::physics &&
        taken_.count(&card) == 0 && unused.count(&card) == 0)
      leave_out(card, "in this place");
    const bool has_no_elements = card.has("ELSET") && outside() == 0 &&
                                 mesh.elements().find_set(0, card.option("ELSET")) == nullptr;
    if (find_keyword(card.keyword) == nullptr && has_no_elements) excuse(card);
  }
}

bool Importer::follows_calculix(const Card& card, const std::string& what, Evidence needed) {
  if ((needed == Evidence::proof ? dialect : likely_dialect) == Dialect::unknown)
    leave_out_as_ambiguous(card, what);
  return dialect != Dialect::abaqus;
}

void Importer::leave_out_as_ambiguous(const Card& card, const std::string& what) {
  leave_out(card, what,
            "the two programs differ here, so add a line '** Program: Abaqus' or "
            "'** Program: CalculiX' to the deck");
}

const Card* Importer::take_first(const Cards& cards, const std::string& keyword) {
  for (const Card* card : cards) {
    if (take(*card, keyword)) return is_understood(*card) ? card : nullptr;
  }
  return nullptr;
}

std::vector<Importer::Placed> Importer::take_all(const std::string& keyword) {
  std::vector<Placed> all;
  for (int instance = 0; instance <= outside(); ++instance) {
    for (const Card* card : instance == outside() ? model : mesh.instances()[instance].cards) {
      if (take(*card, keyword) && is_understood(*card)) all.push_back({instance, card});
    }
  }
  return all;
}

void Importer::excuse(const Card& card) {
  taken_.insert(&card);
  omissions_.excuse(card);
}

int Importer::node_in(const Placed& placed, const std::string& option) {
  const auto& [instance, card] = placed;
  const std::string word = deck.required(*card, option);
  const std::vector<int>& nodes = mesh.nodes().find(instance, word, card->line);
  if (std::set(nodes.begin(), nodes.end()).size() != 1)
    deck.fail(card->line, fmt::format("\"{}\" must be one node, and has {}. Correct the set.", word,
                                      nodes.size()));
  return nodes.front();
}

const ImportGroups::Surface& Importer::surface_called(int instance, const std::string& word,
                                                      int line) {
  const ImportGroups::Surface* surface = groups.surface(instance, word);
  if (surface == nullptr)
    deck.fail(line, fmt::format("the deck has no surface \"{}\". Define it.", word));
  return *surface;
}

bool Importer::is_dynamic() const {
  return std::any_of(steps.begin(), steps.end(), [](const Step& step) { return step.dynamic; });
}

std::string name_for(const Card& card, const std::string& set) {
  const bool is_made_up = set.empty() || set[0] == '_' || boost::contains(set, "._") ||
                          boost::starts_with(set, "Internal_");
  return is_made_up && !card.label.empty() ? card.label : set;
}

}  // namespace stickslip
