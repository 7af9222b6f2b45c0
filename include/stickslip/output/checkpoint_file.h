#pragma once

#include <filesystem>

#include "stickslip/core/archive.h"
#include "stickslip/output/folder.h"

namespace stickslip {

constexpr const char* checkpoint_name = "checkpoint.bin";

/// Raise it when an earlier release would misread a checkpoint, and go on reading the earlier ones.
constexpr int checkpoint_format = 4;

/// Each rank writes its own runs. Collective, like the next.
void write_checkpoint(const Comm& comm, const SavedState& state, ResultFolder& folder);

/// Gives the names of the present format. Throws an InputError for a file that is damaged or of a
/// later format.
SavedState read_checkpoint(const Comm& comm, const std::filesystem::path& file);

}  // namespace stickslip
