#pragma once

#include "stickslip/input/input_file.h"
#include "stickslip/output/hold_report.h"

namespace stickslip {

/// For a hold file or a case. It does not communicate.
HoldAnswer answer_for(const InputFile& file);

}  // namespace stickslip
