#include "omissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "stickslip/mesh/deck/inp_keywords.h"
#include "stickslip/mesh/deck/inp_types.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {

namespace {

/// For the physics that a case does not have.
std::string advice_for(const std::string& word) {
  static const std::vector<std::pair<std::regex, const char*>> kinds{
      {std::regex("(SHELL|MEMBRANE|BEAM).*|(S|SC|STRI|SAX|M3D|B|PIPE)[0-9].*"),
       "there are no shells, membranes or beams, so mesh it with solids"},
      {std::regex("EXPLICIT"), "there are no explicit steps, so make it implicit"},
      {std::regex("DISTRIBUTION(TABLE)?"),
       "give a rectangular or a cylindrical orientation, and one section to a set"},
      {std::regex("USER.*|UEL.*"), "there are no user subroutines"},
      {std::regex(
           ".*(FREQUENCY|BUCKLE|DYNAMICS?|TRANSFER|-DISPLACEMENT)|VISCO|SOILS|RIKS|PERTURBATION"),
       "a step is static or dynamic"}};
  constexpr int longest = 40;
  for (const auto& [pattern, advice] : kinds) {
    if (std::regex_match(word.substr(0, longest), pattern)) return advice;
  }
  return "";
}

}  // namespace

Omissions::Omissions(const Deck& deck) : deck_(deck) {
  for (const Card& card : deck.cards()) check_words(card);
  check_element_types();
}

void Omissions::check_words(const Card& card) {
  const Keyword* keyword = find_keyword(card.keyword);
  if (keyword == nullptr) {
    const std::string advice = advice_for(card.keyword);
    return add(card, "",
               advice.empty()
                   ? std::string(trimmed(did_you_mean(card.keyword, keywords_like(card.keyword))))
                   : advice);
  }
  for (const auto& [option, value] : card.options) {
    if (keyword->accepts(option, as_keyword(value))) continue;
    const std::string& written = card.spellings.at(option);
    const bool is_choice = keyword->options.count(option) > 0;
    add(card, upper_case(is_choice ? fmt::format("{}={}", written, value) : written),
        advice_for(is_choice ? as_keyword(value) : option));
  }
  if (!keyword->has_data && DataLines(deck_, card).next()) add(card, "its data lines");
}

/// Gmsh writes the edges of groups as T3D elements, which do nothing unless they have a section.
void Omissions::check_element_types() {
  static const std::set<std::string> others{"T3D2",    "T3D3",    "R2D2",    "RAX2",
                                            "R3D3",    "R3D4",    "MASS",    "ROTARYI",
                                            "SPRING1", "SPRING2", "SPRINGA", "DCOUP3D"};
  for (const Card& card : deck_.cards()) {
    if (card.keyword != "ELEMENT" || !card.has("TYPE")) continue;
    const std::string type = card.choice("TYPE");
    if (model_kind_of(type).empty() && others.count(type) == 0)
      add(card, "TYPE=" + type, advice_for(type));
  }
}

void Omissions::add(const Card& card, const std::string& what, const std::string& note) {
  std::string subject = upper_case(printable(card.written)) + (what.empty() ? "" : ", " + what);
  constexpr std::size_t longest = 160;
  subject.resize(std::min(subject.size(), longest));
  std::replace_if(
      subject.begin(), subject.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  omissions_[{subject, note}].insert(card.line);
}

std::vector<std::string> Omissions::lines() const {
  std::multimap<int, std::string> by_line;
  for (const auto& [key, all] : omissions_) {
    const auto& [subject, note] = key;
    std::vector<int> own;
    std::copy_if(all.begin(), all.end(), std::back_inserter(own),
                 [&](int line) { return excused_.count(line) == 0; });
    if (own.empty()) continue;
    by_line.emplace(own.front(),
                    fmt::format("{}{}{}{}", subject,
                                own.size() > 1 ? fmt::format(" ({} times)", own.size()) : "",
                                note.empty() ? "" : ": ", note));
  }
  std::vector<std::string> all;
  all.reserve(by_line.size());
  for (const auto& [line, text] : by_line) all.push_back(deck_.origin(line).say(text));
  return all;
}

bool is_understood(const Card& card) {
  const Keyword* keyword = find_keyword(card.keyword);
  return keyword != nullptr &&
         std::all_of(card.options.begin(), card.options.end(), [&](const auto& option) {
           return keyword->accepts(option.first, as_keyword(option.second));
         });
}

}  // namespace stickslip
