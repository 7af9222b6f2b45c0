#pragma once

#include <string>
#include <variant>
#include <vector>

#include "stickslip/cli/commands.h"

namespace stickslip {

/// Text that was asked for: the help or the version.
struct Answer {
  std::string text;
};

using Request = std::variant<Answer, RunRequest, CheckOptions, PartitionOptions, InitOptions,
                             ImportOptions, HoldOptions, SweepRequest, VerifyRequest>;

/// The arguments after `--`.
std::vector<std::string> petsc_options(const std::vector<std::string>& arguments);

/// Throws an InputError if the arguments make no sense.
Request parse_arguments(const std::vector<std::string>& arguments);

}  // namespace stickslip
