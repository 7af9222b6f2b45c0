#include "stickslip/core/checksum.h"

#include <fmt/format.h>

#include <boost/crc.hpp>

namespace stickslip {

std::uint64_t checksum(std::string_view bytes, std::uint64_t before) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693> crc(before);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::string checksum_text(std::uint64_t sum) {
  return fmt::format("{:016x}", sum);
}

}  // namespace stickslip
