#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/usage.h"
#include "generated.h"
#include "stickslip/core/version.h"

namespace stickslip {
namespace {

constexpr const char* description = R"(.SH DESCRIPTION
.B stickslip
enforces Coulomb friction exactly, on meshes that need not match.
A model is a mesh and a case file in TOML.
Each command runs the same under
.BR mpirun (1)
or
.BR srun (1).
)";

constexpr const char* ending = R"(.SH EXAMPLES
.nf
stickslip init joint.msh
stickslip check joint.toml
mpirun \-n 4 stickslip run joint.toml
paraview \-\-state=joint.out/view.py
.fi
.SH FILES
These lie in
.I share/stickslip
under the prefix of the installation.
.TP
.IR README.md ", " docs/
The manual, with every key of a case and every result.
.TP
.IR examples/ ", " meshes/
Cases to start from.
.TP
.IR case.schema.json ", " hold.schema.json
The keys of a case and of a hold file, for editors.
)";

/// A line that starts with \& is never a request.
std::string roff(const std::string& text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string sentence(const std::string& doc) {
  return roff(doc) + (doc.empty() || doc.back() == '?' ? "" : ".");
}

std::string form_of(const CommandUsage::Option& option, bool with_all_names) {
  if (option.is_operand()) return "\\fI" + option.names.front() + "\\fR";
  const std::string names =
      with_all_names ? fmt::format("{}", fmt::join(option.names, ", ")) : option.names.front();
  return "\\fB" + roff(names) + (option.value.empty() ? "" : " \\fI" + option.value) + "\\fR";
}

std::string synopsis(const CommandUsage& command) {
  std::string text = fmt::format(".SY \"stickslip {}\"\n", command.name);
  for (const CommandUsage::Option& option : command.options) {
    if (option.names.back() == "--help") continue;
    const std::string form = form_of(option, false);
    text += (option.required ? form : '[' + form + ']') + (option.repeats ? "...\n" : "\n");
  }
  return text + ".YS\n";
}

std::string options_of(const CommandUsage& command, bool with_help) {
  std::string text;
  for (const CommandUsage::Option& option : command.options) {
    if (with_help || option.names.back() != "--help")
      text += fmt::format(".TP\n{}\n{}\n", form_of(option, true), sentence(option.doc));
  }
  return text;
}

}  // namespace

std::string manual_page() {
  const std::vector<CommandUsage> usages = command_usages();
  std::string synopses;
  std::string commands;
  for (auto command = usages.begin() + 1; command != usages.end(); ++command) {
    synopses += synopsis(*command);
    commands += fmt::format(".SS {}\n{}\n{}", command->name, sentence(command->doc),
                            options_of(*command, false));
    if (!command->footer.empty()) commands += ".PP\n" + roff(command->footer) + '\n';
  }
  return fmt::format(
      ".TH STICKSLIP 1 \"\" \"stickslip {}\"\n.SH NAME\nstickslip \\- {}\n.SH SYNOPSIS\n{}{}"
      ".SH OPTIONS\n{}.SH COMMANDS\n{}.SH \"EXIT STATUS\"\n{}\n{}",
      version(), usages[0].doc, synopses, description, options_of(usages[0], true), commands,
      roff(usages[0].footer), ending);
}

}  // namespace stickslip
