#pragma once

#include <fmt/format.h>

#include "stickslip/core/errors.h"

namespace stickslip {

/// What a mesh file may hold. The limits keep every index within an int, and the work in
/// proportion to the mesh. docs/meshes.md lists them.
struct SizeLimit {
  long most;
  const char* things;

  /// `where` gives the Origin, and is called only to refuse.
  template <class Where>
  void check(long amount, const Where& where) const {
    if (amount <= most) return;
    throw InputError(where(), fmt::format("{} {} are more than the limit of {}. If the file is not "
                                          "damaged, make do with fewer.",
                                          amount, things, most));
  }
};

namespace limits {

constexpr SizeLimit bytes{8'000'000'000, "bytes"};
constexpr SizeLimit lines{1'000'000'000, "lines"};
constexpr SizeLimit nodes{200'000'000, "nodes"};
constexpr SizeLimit elements{50'000'000, "elements"};
constexpr SizeLimit name_length{256, "characters in a name"};
constexpr SizeLimit parameter_line{256, "characters in a line of *PARAMETER"};
constexpr SizeLimit entity_groups{100, "physical groups of one entity"};
constexpr SizeLimit includes{10'000, "included files"};
constexpr SizeLimit include_depth{16, "includes within one another"};
/// By `refine` or from a .geo file, where one mistyped digit asks for more than any solver can
/// take.
constexpr long made_cells_per_rank = 3'000'000;

/// After scaling. Products of ten lengths and a few moduli then stay far within a double.
constexpr double largest_coordinate = 1e15;
constexpr double smallest_cell = 1e-15;
/// There the shape of a cell has five digits left.
constexpr double farthest_in_cell_sizes = 1e11;

/// Of all sets together, in a mesh with this many nodes, or elements.
constexpr SizeLimit set_members(long items) {
  return {1'000'000 + 100 * items, "members of sets"};
}

}  // namespace limits
}  // namespace stickslip
