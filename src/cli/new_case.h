#pragma once

#include <filesystem>
#include <fstream>

#include "stickslip/core/errors.h"
#include "stickslip/core/paths.h"

// For the commands that write a case.

namespace stickslip {

/// The file that is asked for, else the source's path with .toml.
inline std::filesystem::path case_path(std::filesystem::path source,
                                       const std::filesystem::path& asked) {
  std::filesystem::path file = asked.empty() ? source.replace_extension(".toml") : asked;
  if (extension_of(file) != ".toml")
    throw InputError({file.string(), 0, ""}, "the name of a case must end in .toml.");
  return file;
}

inline void refuse_to_replace(const std::filesystem::path& file) {
  if (std::error_code ignored; std::filesystem::exists(file, ignored))
    throw InputError({file.string(), 0, ""}, "it exists. Add --force, or give another -o.");
}

inline void save(const std::filesystem::path& file, const std::string& text) {
  const Origin origin{file.string(), 0, ""};
  std::ofstream stream(file, std::ios::binary);
  if (!stream) throw InputError(origin, "it cannot be written. Choose another place with -o.");
  if (!(stream << text).flush()) throw SystemError(origin.say("writing failed. Is the disk full?"));
}

}  // namespace stickslip
