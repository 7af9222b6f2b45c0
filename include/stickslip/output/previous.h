#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stickslip/output/folder.h"

// The earlier results of a folder, in its previous/1, previous/2 and so on. Nothing here
// communicates.

namespace stickslip {

constexpr const char* previous_name = "previous";

/// With a higher number than all that are there. It is not made yet.
std::filesystem::path next_previous(const std::filesystem::path& folder);

/// How to go on with the unfinished work in `results`, as a sentence; empty if there is none.
std::string resuming_advice(const std::filesystem::path& results, Product product);

/// The same for the newest unfinished run among the earlier results of `folder`.
std::string advice_on_previous(const std::filesystem::path& folder);

/// Removes the earlier results that are not to be kept, and returns where they were. Only complete
/// results push out complete or unfinished ones, and only once a further run `has_completed`.
std::vector<std::filesystem::path> prune_previous(const std::filesystem::path& folder,
                                                  Product product, bool has_completed);

}  // namespace stickslip
