#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "new_case.h"
#include "stickslip/cli/commands.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

void write_case(const ImportOptions& options) {
  const fs::path file = case_path(options.deck, options.file);
  const ImportedDeck imported = import_deck(options.deck, file);
  for (const fs::path& target : {file, imported.sets_file}) {
    if (!options.force) refuse_to_replace(target);
  }
  if (!imported.sets_file.empty()) save(imported.sets_file, imported.sets_text);
  save(file, imported.case_text);
  const std::string files =
      file.string() + (imported.sets_file.empty() ? "" : " and " + imported.sets_file.string());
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

ExitCode import_command(const Comm& comm, const ImportOptions& options) {
  comm.on_root([&] { write_case(options); });
  return ExitCode::done;
}

}  // namespace stickslip
