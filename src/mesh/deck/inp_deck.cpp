#include "stickslip/mesh/deck/inp_deck.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inp_parameters.h"
#include "stickslip/mesh/deck/inp_keywords.h"
#include "stickslip/mesh/formats/input_limits.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// Takes a line and its end, which is LF, CRLF or CR, off the text.
std::string_view take_line(std::string_view& rest) {
  const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
  const std::size_t size = std::find_if(rest.begin(), rest.end(), is_end) - rest.begin();
  const std::string_view line = rest.substr(0, size);
  rest.remove_prefix(std::min(rest.size(), size + (rest.substr(size, 2) == "\r\n" ? 2 : 1)));
  return trimmed(line);
}

bool is_comment(std::string_view line) {
  return line.empty() || line.substr(0, 2) == "**";
}

/// At the commas outside quotes.
void split(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  bool quoted = false;
  for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
    if (end < line.size() && line[end] == '"') quoted = !quoted;
    if (end < line.size() && (quoted || line[end] != ',')) continue;
    fields.push_back(trimmed(line.substr(start, end - start)));
    start = end + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::string unquoted(std::string_view text) {
  std::string plain(text);
  plain.erase(std::remove(plain.begin(), plain.end(), '"'), plain.end());
  return plain;
}

/// Many decks end a keyword line in a comma although data follow, and those may start with a set
/// called FIXED.
bool holds_options(const std::string& keyword_name, std::string_view line) {
  if (line.empty() || line.front() == '*') return false;
  if (line.find('=') != std::string_view::npos || keyword_name == "STEP") return true;
  const Keyword* keyword = find_keyword(keyword_name);
  std::vector<std::string_view> fields;
  split(line, fields);
  const auto is_flag = [&](std::string_view field) {
    constexpr std::size_t shortest = 3;  // a shorter word is rather the name of a set
    const auto found = keyword->options.find(keyword->full_option(as_keyword(field)));
    return field.size() >= shortest && found != keyword->options.end() && found->second.is_flag;
  };
  return keyword != nullptr && !fields.empty() &&
         std::all_of(fields.begin(), fields.end(), is_flag);
}

/// With its name and its choice spelt out.
void add_option(Card& card, std::string_view field) {
  const std::size_t equals = std::min(field.find('='), field.size());
  if (equals == 0) return;
  std::string name = as_keyword(field.substr(0, equals));
  std::string value = unquoted(trimmed(field.substr(std::min(equals + 1, field.size()))));
  if (const Keyword* keyword = find_keyword(card.keyword)) {
    const std::string written = std::exchange(name, keyword->full_option(name));
    card.has_abaqus_syntax = card.has_abaqus_syntax || name != written;
    const std::string choice = keyword->full_choice(name, as_keyword(value));
    if (choice != as_keyword(value)) {
      value = choice;
      // CalculiX reads ISO and ORTHO, and nothing else that is cut short.
      card.has_abaqus_syntax =
          card.has_abaqus_syntax || (card.keyword != "ELASTIC" && card.keyword != "EXPANSION");
    }
  }
  card.options[name] = value;
  card.spellings[name] = trimmed(field.substr(0, equals));
}

/// Empty unless the comment names the next card, in the way of Abaqus/CAE and PrePoMax.
std::string_view label_in(std::string_view comment) {
  for (const std::string_view start : {"** Name:", "** Interaction:", "** Constraint:"}) {
    if (comment.substr(0, start.size()) == start)
      return trimmed(comment.substr(start.size(), comment.find(" Type:") - start.size()));
  }
  return {};
}

}  // namespace

std::string as_keyword(std::string_view text) {
  std::string keyword = upper_case(text);
  keyword.erase(std::remove_if(keyword.begin(), keyword.end(), is_space), keyword.end());
  return keyword;
}

std::optional<double> real_in(std::string_view text) {
  if (const std::optional<double> value = number_in<double>(text)) return value;
  std::string fortran = upper_case(text);
  std::replace(fortran.begin(), fortran.end(), 'D', 'E');
  const std::size_t sign = fortran.find_first_of("+-", 1);
  if (sign != std::string::npos && fortran[sign - 1] != 'E') fortran.insert(sign, 1, 'E');
  return number_in<double>(fortran);
}

std::string Card::option(const std::string& name) const {
  const auto found = options.find(name);
  return found == options.end() ? "" : found->second;
}

std::string Card::choice(const std::string& name) const {
  return as_keyword(option(name));
}

Deck::Deck(const fs::path& file, Loader load) : load_(std::move(load)) {
  scan(file, {});
  if (cards_.empty()) {
    throw InputError({file.string(), 0, ""},
                     "this is not an Abaqus or CalculiX deck: it has no keyword such as *NODE.");
  }
  fill_in_parameters();
}

void Deck::fill_in_parameters() {
  const DeckParameters parameters(*this);
  if (parameters.empty()) return;
  for (Card& card : cards_) {
    for (auto& [name, value] : card.options) value = parameters.filled(value);
    for (Card::Passage& passage : card.data) {
      if (passage.text.find('<') == std::string_view::npos) continue;
      passage.text = contents_.emplace_back(parameters.filled(passage.text));
      limits::bytes.check(bytes_ += static_cast<long>(passage.text.size()),
                          [&] { return origin(card.line); });
    }
  }
}

void Deck::scan(const fs::path& file, const Origin& asked_at) {
  std::string_view rest = without_bom(contents_.emplace_back(load_(file, asked_at)), file.string());
  bytes_ += static_cast<long>(rest.size());
  limits::bytes.check(bytes_, [&] { return asked_at; });
  open_.push_back(file.lexically_normal());
  stretches_.push_back({lines_ + 1, file.string(), 1});
  bool in_passage = false;
  std::string_view label;
  while (!rest.empty()) {
    const std::string_view text = next_line(rest);
    if (is_comment(text)) {
      if (!text.empty()) comments_.push_back(text);
      if (!label_in(text).empty()) label = label_in(text);
      continue;
    }
    if (text.front() == '*') {
      in_passage = false;
      Card card = read_card(text, rest);
      card.label = std::exchange(label, {});
      if (card.keyword != "INCLUDE") cards_.push_back(card);
      const bool has_data_file = card.has("INPUT") && card.keyword != "SUBMODEL";
      if (card.keyword == "INCLUDE" || has_data_file) include(card);
    } else if (!cards_.empty()) {
      Card& card = cards_.back();
      if (!in_passage) card.data.push_back({text, lines_});
      in_passage = true;
      std::string_view& passage = card.data.back().text;
      passage = {passage.data(), text.size() + (text.data() - passage.data())};
      if (text.back() != ',') ++card.records;
    }
  }
  open_.pop_back();
}

std::string_view Deck::next_line(std::string_view& rest) {
  limits::lines.check(++lines_, [&] { return origin(lines_); });
  return take_line(rest);
}

Card Deck::read_card(std::string_view text, std::string_view& rest) {
  Card card;
  card.line = lines_;
  std::vector<std::string_view> fields;
  split(text, fields);
  card.written = fields.front();
  const std::string word = as_keyword(card.written.substr(1));
  card.keyword = full_keyword(word);
  card.has_abaqus_syntax = card.keyword != word;
  fields.erase(fields.begin());
  while (true) {
    for (const std::string_view field : fields) add_option(card, field);
    if (text.back() != ',') return card;
    std::string_view ahead = rest;
    while (!ahead.empty() && is_comment(text = take_line(ahead))) text = {};
    if (ahead.size() == rest.size() || !holds_options(card.keyword, text)) return card;
    card.has_abaqus_syntax = true;
    while (rest.size() > ahead.size()) next_line(rest);
    split(text, fields);
  }
}

void Deck::include(const Card& card) {
  const auto where = [&] { return origin(card.line); };
  std::string name = card.option("INPUT");
  if (name.empty()) fail(card.line, "the name of a file is missing. Add INPUT=FILE.");
  std::replace(name.begin(), name.end(), '\\', '/');
  // Abaqus and CalculiX look in the job's folder; those of the included files serve too.
  fs::path file;
  for (const fs::path& outer : open_) {
    file = outer.parent_path() / name;
    if (std::error_code ignored; fs::exists(file, ignored)) break;
  }
  if (std::count(open_.begin(), open_.end(), file.lexically_normal()) > 0)
    fail(card.line, fmt::format("\"{}\" includes itself. Remove this line.", name));
  limits::include_depth.check(count(open_), where);
  limits::includes.check(count(contents_), where);
  const Origin next = origin(lines_ + 1);
  scan(file, where());
  stretches_.push_back({lines_ + 1, next.file, next.line});
}

Origin Deck::origin(int line) const {
  if (line == 0) return {file(), 0, ""};
  const Stretch& stretch = *std::prev(std::partition_point(
      stretches_.begin(), stretches_.end(), [&](const Stretch& s) { return s.first <= line; }));
  return {stretch.file, stretch.line + line - stretch.first, ""};
}

void Deck::fail(int line, const std::string& message) const {
  throw InputError(origin(line), message);
}

std::string Deck::required(const Card& card, const std::string& option) const {
  std::string value = card.option(option);
  if (value.empty())
    fail(card.line, fmt::format("{} needs {}=. Add it.", printable(card.written), option));
  limits::name_length.check(count(value), [&] { return origin(card.line); });
  return value;
}

double Deck::number(const Card& card, const std::string& option) const {
  const std::optional<double> value = real_in(required(card, option));
  if (!value || !std::isfinite(*value))
    fail(card.line,
         fmt::format("{} must be a number, not \"{}\". Correct it.",
                     printable(card.spellings.at(option)), printable(card.option(option))));
  return *value;
}

bool DataLines::next() {
  for (fields_.clear(); fields_.empty(); ++line_) {
    if (rest_.empty()) {
      if (passage_ == count(card_.data)) return false;
      rest_ = card_.data[passage_].text;
      line_ = card_.data[passage_++].line - 1;
    }
    text_ = take_line(rest_);
    if (!is_comment(text_)) split(text_, fields_);
  }
  return true;
}

std::string DataLines::name(int field) const {
  limits::name_length.check(static_cast<long>((*this)[field].size()),
                            [&] { return deck_.origin(line_); });
  return unquoted((*this)[field]);
}

long DataLines::integer(int field) const {
  const std::optional<long> value = number_in<long>((*this)[field]);
  if (!value) fail_number(field, "a whole number");
  return *value;
}

double DataLines::real(int field, double if_empty) const {
  if ((*this)[field].empty()) return if_empty;
  const std::optional<double> value = real_in((*this)[field]);
  if (!value || !std::isfinite(*value)) fail_number(field, "a number");
  return *value;
}

void DataLines::fail_number(int field, const char* expected) const {
  const std::string_view text = (*this)[field];
  const auto has = [&](const char* signs) { return text.find_first_of(signs) != text.npos; };
  const char* remedy = has("\"'")    ? "Write numbers without quotes."
                       : has("<")    ? "Define it under *PARAMETER."
                       : has(" \t;") ? "Put commas between the values."
                       : card_.keyword == "NODE" || card_.keyword == "ELEMENT"
                           ? "Correct the line, or export the mesh again."
                           : "Correct the line.";
  fail(fmt::format("{} has \"{}\" where {} should be. {}", printable(card_.written),
                   printable(text), expected, remedy));
}

}  // namespace stickslip
