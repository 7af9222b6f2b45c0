#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "stickslip/cli/commands.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/paths.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

void save(const fs::path& file, const std::string& text) {
  const Origin origin{file.string(), 0, ""};
  std::ofstream stream(file, std::ios::binary);
  if (!stream) throw InputError(origin, "it cannot be written. Choose another place with -o.");
  if (!(stream << text).flush()) throw SystemError(origin.say("writing failed. Is the disk full?"));
}

void write_case(const ImportOptions& options) {
  const fs::path file =
      options.file.empty() ? fs::path(options.deck).replace_extension(".toml") : options.file;
  if (extension_of(file) != ".toml")
    throw InputError({file.string(), 0, ""}, "the name of a case must end in .toml.");
  const ImportedDeck imported = import_deck(options.deck, file);
  for (const fs::path& target : {file, imported.sets_file}) {
    if (std::error_code ignored; !options.force && fs::exists(target, ignored))
      throw InputError({target.string(), 0, ""}, "it exists. Add --force, or give another -o.");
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
