#pragma once

#include "stickslip/input/input_file.h"
#include "stickslip/model/stored_parts.h"

namespace stickslip {

/// Where the parts of this case for so many ranks are, if it was partitioned.
StoredParts parts_of(const InputFile& file, int ranks);

}  // namespace stickslip
