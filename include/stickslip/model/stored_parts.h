#pragma once

#include "stickslip/model/model.h"

namespace stickslip {

/// A model that was cut for some number of ranks beforehand, with a file for each.
struct StoredParts {
  std::filesystem::path folder;
  std::string stamp;  ///< of the case, in one word

  /// Reads the mesh and cuts it. One rank does this alone. Returns the cells of each part.
  std::vector<int> write(const Case& input, int ranks) const;

  /// Each rank reads what all have in common, its own part, and a slice of the mesh file to check
  /// it. Throws an InputError if the case, the mesh or the program has changed. Collective.
  Model read(const Comm& comm, const Case& input, Timings& timings) const;
};

}  // namespace stickslip
