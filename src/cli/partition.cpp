#include "partition.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "run.h"
#include "stickslip/core/checksum.h"

namespace stickslip {
namespace {

/// The mesh goes by its content. Steps count, as they say which groups are ever loaded or held.
bool shapes_parts(const Statement& statement) {
  return statement.key != "mesh.file" && statement.key.rfind("solver.", 0) != 0 &&
         statement.key.rfind("output.", 0) != 0;
}

}  // namespace

StoredParts parts_of(const InputFile& file, int ranks) {
  constexpr int layout = 1;  // of a Part: it counts up when that gets a member
  std::uint64_t sum = layout;
  for (const Statement& statement : file.statements()) {
    if (shapes_parts(statement)) sum += checksum(statement.key + '=' + statement.value);
  }
  return {folder_for({file.path, {}, {}}).replace_extension(fmt::format(".parts-{}", ranks)),
          checksum_text(sum)};
}

ExitCode partition_command(const Comm& comm, const PartitionOptions& options) {
  if (options.ranks < 1)
    throw InputError({"", 0, fmt::format("-n {}", options.ranks)}, "give at least one rank.");
  const InputFile file{options.file, read_case_text(comm, options.file), options.overrides};
  const Case input = case_in(comm, file);
  comm.on_root([&] {
    const StoredParts parts = parts_of(file, options.ranks);
    const std::vector<int> cells = parts.write(input, options.ranks);
    const auto [least, most] = std::minmax_element(cells.begin(), cells.end());
    std::cout << fmt::format("{} has the parts, of {} to {} cells. A run with -n {} reads them.\n",
                             parts.folder.string(), *least, *most, options.ranks);
  });
  return ExitCode::done;
}

}  // namespace stickslip
