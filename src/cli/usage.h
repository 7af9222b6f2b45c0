#pragma once

#include <string>
#include <vector>

namespace stickslip {

/// The declaration of the command line as plain data, for the manual page and the completions.
struct CommandUsage {
  struct Option {
    std::vector<std::string> names;  ///< with their dashes; or the one name of an operand
    std::string value;               ///< such as "DIR"; empty for a flag and an operand
    std::string doc;
    bool required = false;
    bool repeats = false;

    bool is_operand() const { return names.front().front() != '-'; }
  };
  std::string name;
  std::string doc;
  std::string footer;
  std::vector<Option> options;
};

/// The program itself, then its commands.
std::vector<CommandUsage> command_usages();

}  // namespace stickslip
