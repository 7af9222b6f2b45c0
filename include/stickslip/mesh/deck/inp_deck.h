#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include "stickslip/core/errors.h"
#include "stickslip/core/small.h"
#include "stickslip/core/span.h"

namespace stickslip {

/// A keyword line of an Abaqus or CalculiX deck, with the data lines that follow it. Lines are
/// counted through the deck and all that it includes; Deck::origin tells the file.
struct Card {
  /// Lines that are consecutive in one file. They may include comments.
  struct Passage {
    std::string_view text;
    int line = 0;
  };

  std::string keyword;       ///< in upper case, without its star and spaces: SOLIDSECTION
  std::string_view written;  ///< the keyword as the file has it
  int line = 0;
  std::map<std::string, std::string> options;    ///< named like keywords; values without quotes
  std::map<std::string, std::string> spellings;  ///< the names of the options as the file has them
  std::vector<Passage> data;
  int records = 0;  ///< data lines that do not end in a comma
  /// It cuts a word short or goes on in another line, as only Abaqus allows.
  bool has_abaqus_syntax = false;
  /// What a preprocessor calls it in the comment before, as in "** Name: Load-1   Type: Pressure".
  std::string label;

  bool has(const std::string& option) const { return options.count(option) > 0; }
  /// Empty if the card lacks it.
  std::string option(const std::string& name) const;
  /// An option's value in the form of a keyword, for those that are one of a few words.
  std::string choice(const std::string& name) const;
};

/// The cards of a deck, with *INCLUDE and INPUT= replaced by the files that they name.
class Deck {
 public:
  using Loader = std::function<std::string(const std::filesystem::path&, const Origin& asked_at)>;

  Deck(const std::filesystem::path& file, Loader load);
  Deck(const Deck&) = delete;  // the cards point into it
  Deck& operator=(const Deck&) = delete;

  const std::string& file() const { return stretches_.front().file; }
  const std::vector<Card>& cards() const { return cards_; }
  const std::vector<std::string_view>& comments() const { return comments_; }
  Origin origin(int line) const;
  [[noreturn]] void fail(int line, const std::string& message) const;
  /// The value of an option that the card must have.
  std::string required(const Card& card, const std::string& option) const;
  /// The same for one that is a number.
  double number(const Card& card, const std::string& option) const;

 private:
  /// From the deck's line `first` on, the lines are those of `file` from `line` on.
  struct Stretch {
    int first;
    std::string file;
    int line;
  };

  void scan(const std::filesystem::path& file, const Origin& asked_at);
  std::string_view next_line(std::string_view& rest);
  Card read_card(std::string_view text, std::string_view& rest);
  void include(const Card& card);
  void fill_in_parameters();

  Loader load_;
  std::deque<std::string> contents_;
  std::vector<Card> cards_;
  std::vector<std::string_view> comments_;
  std::vector<Stretch> stretches_;
  std::vector<std::filesystem::path> open_;  ///< the files being scanned, outermost first
  int lines_ = 0;
  long bytes_ = 0;
};

/// Goes through the data lines of a card. Fields are counted from 0.
class DataLines {
 public:
  DataLines(const Deck& deck, const Card& card) : deck_(deck), card_(card) {}

  /// Goes to the next line that has a field. False at the end.
  bool next();
  int line() const { return line_; }
  std::string_view text() const { return text_; }
  /// Empty fields at the end do not count.
  int size() const { return count(fields_); }
  /// Empty past the last.
  std::string_view operator[](int field) const { return field < size() ? fields_[field] : ""; }

  /// The field without its quotes.
  std::string name(int field) const;
  long integer(int field) const;
  double real(int field, double if_empty = 0) const;
  /// From three fields.
  Vec3 point(int field) const { return {real(field), real(field + 1), real(field + 2)}; }
  [[noreturn]] void fail(const std::string& message) const { deck_.fail(line_, message); }

 private:
  [[noreturn]] void fail_number(int field, const char* expected) const;

  const Deck& deck_;
  const Card& card_;
  int passage_ = 0;
  std::string_view rest_;
  std::string_view text_;
  int line_ = 0;
  std::vector<std::string_view> fields_;
};

/// A number in any of Fortran's forms, such as 1.D3 or 1.+3.
std::optional<double> real_in(std::string_view text);

/// In upper case and without spaces, as keywords and names are compared.
std::string as_keyword(std::string_view text);

}  // namespace stickslip
