#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace stickslip {

/// The number after `key` in a file of the kernel's, or with no key its first word.
inline std::optional<double> read_number(const std::filesystem::path& file,
                                         const std::string& key) {
  std::ifstream words(file);
  std::string word;
  while (word != key && words >> word) {
  }
  double number = 0;
  if (words >> number) return number;
  return std::nullopt;
}

}  // namespace stickslip
