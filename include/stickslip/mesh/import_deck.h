#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stickslip {

struct ImportedDeck {
  std::string case_text;
  /// Where a deck gives nodes and faces by number, the case needs groups of them. This file then
  /// includes the deck and adds those, and the case takes it as its mesh. Otherwise both are empty.
  std::filesystem::path sets_file;
  std::string sets_text;
  /// A line for each keyword or option that was not carried over, with its file and line.
  std::vector<std::string> left_out;
};

/// Translates the materials, contacts, boundaries, loads and steps of an Abaqus or CalculiX deck
/// for a case that is to be saved as `case_file`. It writes nothing and does not communicate.
ImportedDeck import_deck(const std::filesystem::path& deck, const std::filesystem::path& case_file);

}  // namespace stickslip
