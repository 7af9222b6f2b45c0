#pragma once

#include "schema.h"
#include "value.h"

namespace stickslip::input {

/// Gives the declaration of a table by its kind, or that of the top level for "".
using SchemaOf = const Schema& (*)(const std::string&);

/// Applies `NAME=VALUE` to any kind of file. NAME may also be a value of the top level.
void apply_override(Value& document, const std::string& assignment, SchemaOf schema_for);

}  // namespace stickslip::input
