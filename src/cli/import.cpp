#include "import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "new_case.h"
#include "stickslip/cli/commands.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// With their texts.
std::map<fs::path, std::string> files_of(const ImportedDeck& imported, const fs::path& case_file) {
  std::map<fs::path, std::string> files = imported.data_files;
  files[case_file] = imported.case_text;
  if (!imported.sets_file.empty()) files[imported.sets_file] = imported.sets_text;
  return files;
}

bool would_replace(const std::pair<const fs::path, std::string>& file) {
  std::ostringstream text;
  text << std::ifstream(file.first, std::ios::binary).rdbuf();
  return !text.str().empty() && text.str() != file.second;
}

void write_case(const ImportOptions& options) {
  const fs::path file = case_path(options.deck, options.file);
  const ImportedDeck imported = import_deck(options.deck, file);
  const std::map<fs::path, std::string> all = files_of(imported, file);
  for (const auto& [target, text] : all) {
    if (!options.force) refuse_to_replace(target);
  }
  for (const auto& [target, text] : all) save(target, text);
  std::string files = file.string();
  if (!imported.sets_file.empty()) files += " and " + imported.sets_file.string();
  if (!imported.data_files.empty())
    files += fmt::format(", with {} CSV file{} beside it", imported.data_files.size(),
                         imported.data_files.size() > 1 ? "s" : "");
  if (!imported.left_out.empty()) {
    throw InputError(
        {options.deck.string(), 0, ""},
        fmt::format("these parts of the deck are not imported, and may change the answer: {}. "
                    "Wrote {} without them. Change the deck, or make up for them in the case and "
                    "delete its \"not_imported\".",
                    fmt::join(imported.left_out, "; "), files));
  }
  std::cout << fmt::format("Wrote {}.\n", files);
}

}  // namespace

fs::path import_for_run(const Comm& comm, const fs::path& deck, const fs::path& results) {
  std::string name;
  comm.on_root([&] {
    const fs::path stem = deck.filename().replace_extension(".toml");
    const ImportedDeck imported = import_deck(deck, results / "case" / stem);
    if (!imported.left_out.empty())
      throw InputError(
          {deck.string(), 0, ""},
          fmt::format(
              "these parts of the deck are not imported, and may change the answer: {}. Change the "
              "deck, or have stickslip import write a case and make up for them there.",
              fmt::join(imported.left_out, "; ")));
    // The folders are all as deep, so the paths in the case hold in each.
    for (int number = 1; name.empty(); ++number) {
      const fs::path folder = results / (number == 1 ? "case" : fmt::format("case-{}", number));
      std::map<fs::path, std::string> files;
      for (auto& [file, text] : files_of(imported, stem))
        files[folder / file.filename()] = std::move(text);
      if (std::any_of(files.begin(), files.end(), would_replace)) continue;
      std::error_code reported_by_save;
      fs::create_directories(folder, reported_by_save);
      for (const auto& [file, text] : files) save(file, text);
      name = (folder / stem).string();
    }
    std::cout << fmt::format("Imported {} as {}.\n", deck.string(), name);
  });
  comm.broadcast(name);
  return name;
}

ExitCode import_command(const Comm& comm, const ImportOptions& options) {
  comm.on_root([&] { write_case(options); });
  return ExitCode::done;
}

}  // namespace stickslip
