#include "dialect.h"

#include <cctype>
#include <set>

#include "stickslip/mesh/formats/text.h"

namespace stickslip {
namespace {

struct Marks {
  bool abaqus = false;
  bool calculix = false;

  bool any() const { return abaqus || calculix; }
  Dialect dialect() const {
    return abaqus == calculix ? Dialect::unknown : abaqus ? Dialect::abaqus : Dialect::calculix;
  }
};

template <class Test>
bool any_line(const Deck& deck, const Card& card, const Test& test) {
  for (DataLines data(deck, card); data.next();) {
    if (test(data)) return true;
  }
  return false;
}

/// What CalculiX refuses or does not know.
bool needs_abaqus(const Deck& deck, const Card& card) {
  static const std::set<std::string> keywords{"PART", "ASSEMBLY", "INSTANCE", "PREPRINT", "SYSTEM"};
  const std::string& keyword = card.keyword;
  if (card.has_abaqus_syntax || keywords.count(keyword) > 0) return true;
  if (keyword == "OUTPUT") return card.has("FIELD") || card.has("HISTORY");
  if (keyword == "CONTACTPAIR") return !card.has("TYPE");
  if (keyword == "ELEMENT")
    return card.choice("TYPE").find('H') != std::string::npos && card.choice("TYPE")[0] == 'C';
  if (keyword == "RIGIDBODY")
    return card.has("TIENSET") || card.has("PINNSET") || card.has("ANALYTICALSURFACE");
  if (keyword == "CONTACT") return true;
  if (keyword == "NSET") return card.has("ELSET");
  if (keyword == "BOUNDARY") {
    return any_line(deck, card, [](const DataLines& data) {
      return !data[1].empty() && std::isalpha(static_cast<unsigned char>(data[1][0])) != 0;
    });
  }
  return keyword == "DLOAD" &&
         any_line(deck, card, [](const DataLines& data) { return data[0].empty(); });
}

/// What Abaqus refuses, or would have no use for: a stick slope, and a tension at large clearance.
bool needs_calculix(const Deck& deck, const Card& card) {
  if (DataLines data(deck, card);
      (card.keyword == "FRICTION" || card.choice("PRESSURE-OVERCLOSURE") == "LINEAR") &&
      data.next() && real_in(data[1]).value_or(0) > 0 && !data.next() &&
      card.options.size() == (card.keyword == "FRICTION" ? 0U : 1U))
    return true;
  return ((card.keyword == "STATIC" || card.keyword == "DYNAMIC") && card.has("SOLVER")) ||
         card.choice("TOTALS") == "ONLY" || card.has("ROTNODE") ||
         card.choice("PRESSURE-OVERCLOSURE") == "TIED" ||
         card.choice("TYPE").find("MORTAR") != std::string::npos;
}

Marks marks_of_cards(const Deck& deck) {
  Marks marks;
  bool after_step = false;
  for (const Card& card : deck.cards()) {
    marks.abaqus = marks.abaqus || needs_abaqus(deck, card);
    marks.calculix =
        marks.calculix || needs_calculix(deck, card) || (after_step && card.keyword == "BOUNDARY");
    after_step = card.keyword == "ENDSTEP" || (after_step && card.keyword != "STEP");
  }
  return marks;
}

void add_names(std::string_view line, Marks& marks) {
  const std::string text = upper_case(line);
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  marks.abaqus = marks.abaqus || has("ABAQUS");
  marks.calculix = marks.calculix || has("CALCULIX") || has("PREPOMAX");
}

}  // namespace

Dialect dialect_of(const Deck& deck, Evidence needed) {
  Marks declared;
  Marks named;
  bool by_cae = false;
  for (const std::string_view comment : deck.comments()) {
    add_names(comment, named);
    by_cae = by_cae || upper_case(comment).find("ABAQUS/") != std::string::npos;
    if (as_keyword(comment).rfind("**PROGRAM:", 0) == 0) add_names(comment, declared);
  }
  if (declared.any()) return declared.dialect();
  if (const Marks cards = marks_of_cards(deck); cards.any()) return cards.dialect();

  static const std::set<std::string> tables{"NODEPRINT", "ELPRINT",      "NODEFILE",
                                            "ELFILE",    "CONTACTPRINT", "CONTACTFILE"};
  bool has_tables = false;
  for (const Card& card : deck.cards()) {
    has_tables = has_tables || tables.count(card.keyword) > 0;
    if (card.keyword != "HEADING") continue;
    for (const Card::Passage& passage : card.data) add_names(passage.text, named);
  }
  // Meshers call the format Abaqus's whichever program it is for.
  if (named.abaqus && !named.calculix && has_tables && !by_cae) return Dialect::unknown;
  if (named.abaqus != named.calculix) return named.dialect();
  return has_tables && needed == Evidence::habit ? Dialect::calculix : Dialect::unknown;
}

}  // namespace stickslip
