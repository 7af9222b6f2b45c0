#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// The area `import` defines this. Programs know the header by this path.
namespace stickslip {

struct ImportedDeck {
  std::string case_text;
  /// The case may need groups that the deck lacks, or nodes that a tie has moved. This file then
  /// includes the deck and adds those, and the case takes it as its mesh. Otherwise both are empty.
  std::filesystem::path sets_file;
  std::string sets_text;
  /// Long tables that the case names, with their texts.
  std::map<std::filesystem::path, std::string> data_files;
  /// A line for each thing that is not imported and may change the answer, with its file and line.
  /// The case has them as `not_imported`, and so does not run.
  std::vector<std::string> left_out;
};

/// Translates the materials, contacts, boundaries, loads and steps of an Abaqus or CalculiX deck
/// for a case that is to be saved as `case_file`. It writes nothing and does not communicate.
ImportedDeck import_deck(const std::filesystem::path& deck, const std::filesystem::path& case_file);

}  // namespace stickslip
