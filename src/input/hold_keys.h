#pragma once

#include "schema.h"

namespace stickslip::input {

/// The keys of a hold file's "body", "contact" or "pose", or of its top level for "".
const Schema& hold_schema(const std::string& kind);

}  // namespace stickslip::input
