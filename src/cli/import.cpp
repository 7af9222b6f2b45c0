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
  std::cout << fmt::format("Wrote {}{}.\n", file.string(),
                           imported.sets_file.empty() ? "" : " and " + imported.sets_file.string());
  if (!imported.left_out.empty())
    std::cout << fmt::format("Not carried over:\n  {}\n", fmt::join(imported.left_out, "\n  "));
}

}  // namespace

ExitCode import_command(const Comm& comm, const ImportOptions& options) {
  comm.on_root([&] { write_case(options); });
  return ExitCode::done;
}

}  // namespace stickslip
