#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/usage.h"
#include "generated.h"

namespace stickslip {
namespace {

using Option = CommandUsage::Option;

enum class Expects { other, file, folder };

Expects expected_by(const Option& option) {
  const std::string& word = option.is_operand() ? option.names.front() : option.value;
  if (word == "DIR") return Expects::folder;
  const bool is_file = word == "CASE" || word == "FILE" || word == "MESH" || word == "DECK";
  return is_file ? Expects::file : Expects::other;
}

constexpr const char* bash_frame = R"(# Completion of stickslip for bash.
_stickslip() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} options kind=other
  if ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W "{}" -- "$word")
    return
  fi
  case ${{COMP_WORDS[1]}} in
{}  esac
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
  elif [[ $kind != other && $word != = && $before != = ]]; then
    mapfile -t COMPREPLY < <(compgen -A "$kind" -- "$word")
  fi
}}
complete -o filenames -F _stickslip stickslip
)";

std::string bash_case(const CommandUsage& command) {
  std::vector<std::string> names;
  std::string operand = "other";
  std::string values;
  for (const Option& option : command.options) {
    const Expects expects = expected_by(option);
    const char* kind = expects == Expects::other  ? "other"
                       : expects == Expects::file ? "file"
                                                  : "directory";
    if (option.is_operand()) {
      operand = kind;
      continue;
    }
    names.insert(names.end(), option.names.begin(), option.names.end());
    if (!option.value.empty())
      values += fmt::format("        {}) kind={} ;;\n", fmt::join(option.names, " | "), kind);
  }
  return fmt::format(
      "    {})\n      options=\"{}\"\n      case $before in\n{}        *) kind={} ;;\n"
      "      esac\n      ;;\n",
      command.name, fmt::join(names, " "), values, operand);
}

constexpr const char* zsh_frame = R"(#compdef stickslip
if ((CURRENT == 2)); then
  local -a choices=({}
  )
  _describe command choices
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)";

/// For use between single quotes, in a specification of _arguments.
std::string zsh_text(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '[' || letter == ']' || letter == ':') escaped += '\\';
    escaped += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return escaped;
}

std::string zsh_case(const CommandUsage& command) {
  std::string text = fmt::format("  {})\n    _arguments", command.name);
  for (const Option& option : command.options) {
    const Expects expects = expected_by(option);
    const char* action = expects == Expects::other  ? " "
                         : expects == Expects::file ? "_files"
                                                    : "_files -/";
    const std::string value =
        option.value.empty() ? "" : fmt::format(":{}:{}", zsh_text(option.value), action);
    for (const std::string& name : option.names) {
      text += option.repeats ? " \\\n      '*" : " \\\n      '";
      text += option.is_operand() ? fmt::format(":{}:{}'", zsh_text(option.doc), action)
                                  : fmt::format("{}[{}]{}'", name, zsh_text(option.doc), value);
    }
  }
  return text + "\n    ;;\n";
}

}  // namespace

std::string bash_completion() {
  const std::vector<CommandUsage> usages = command_usages();
  std::vector<std::string> first_words;
  std::string cases;
  for (auto command = usages.begin() + 1; command != usages.end(); ++command) {
    first_words.push_back(command->name);
    cases += bash_case(*command);
  }
  for (const Option& option : usages[0].options) first_words.push_back(option.names.back());
  return fmt::format(bash_frame, fmt::join(first_words, " "), cases);
}

std::string zsh_completion() {
  const std::vector<CommandUsage> usages = command_usages();
  std::string first_words;
  std::string cases;
  for (auto command = usages.begin() + 1; command != usages.end(); ++command) {
    first_words += fmt::format("\n    '{}:{}'", command->name, zsh_text(command->doc));
    cases += zsh_case(*command);
  }
  for (const Option& option : usages[0].options)
    first_words += fmt::format("\n    '{}:{}'", option.names.back(), zsh_text(option.doc));
  return fmt::format(zsh_frame, first_words, cases);
}

}  // namespace stickslip
