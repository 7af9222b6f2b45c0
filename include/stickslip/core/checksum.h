#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stickslip {

/// The CRC-64 of ECMA-182, of these bytes after others whose sum is `before`.
std::uint64_t checksum(std::string_view bytes, std::uint64_t before = 0);

inline std::uint64_t checksum(const std::vector<double>& numbers) {
  return checksum({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

/// What some bytes with this sum give to that of a longer text, in which `after` more follow them.
/// The exclusive or of such parts is the sum of the whole.
std::uint64_t checksum_part(std::uint64_t sum, std::uint64_t after);

/// Sixteen hexadecimal digits.
std::string checksum_text(std::uint64_t sum);

}  // namespace stickslip
