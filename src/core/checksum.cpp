#include "stickslip/core/checksum.h"

#include <fmt/format.h>

#include <boost/crc.hpp>

namespace stickslip {
namespace {

constexpr std::uint64_t polynomial = 0x42F0E1EBA9EA3693;

/// Of polynomials over two elements, modulo the checksum's.
std::uint64_t product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t result = 0;
  for (int bit = 63; bit >= 0; --bit)
    result = (result << 1) ^ ((result >> 63) * polynomial) ^ (((a >> bit) & 1) * b);
  return result;
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t before) {
  boost::crc_optimal<64, polynomial> crc(before);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::uint64_t checksum_part(std::uint64_t sum, std::uint64_t after) {
  for (std::uint64_t power = 1 << 8; after > 0; after /= 2, power = product(power, power)) {
    if (after % 2 == 1) sum = product(sum, power);
  }
  return sum;
}

std::string checksum_text(std::uint64_t sum) {
  return fmt::format("{:016x}", sum);
}

}  // namespace stickslip
