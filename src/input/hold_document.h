#pragma once

#include "value.h"

// What is done to a hold file as a whole, before its tables are read.
namespace stickslip::input {

/// Parses it, gives each table a name of its own, applies the overrides and refuses unknown keys.
/// The result has the entries "parameters", "contact" and "pose", which may be empty.
Value hold_document(const std::string& text, const std::string& file,
                    const std::vector<std::string>& overrides);

/// The file's parameters, with the values that a pose gives.
Value posed_parameters(Value parameters, const Value& pose);

}  // namespace stickslip::input
