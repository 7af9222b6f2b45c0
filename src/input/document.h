#pragma once

#include "overrides.h"
#include "stickslip/input/case.h"
#include "value.h"

// What is done to a case file as a whole, before its tables are read.
namespace stickslip::input {

/// Turns each table that may be repeated into a list, and names those that have no name.
void name_tables(Value& document);

/// Refuses names that clash, or that would break a file name or a CSV header.
void check_names(const Value& document);

/// The name of a table that `name_tables` has seen.
const std::string& name_of(const Value& table);

/// `contact "seat"`.
std::string subject_of(const std::string& kind, const Value& table);

/// Writes the choices, "hold" and "free" as they are declared, in whatever letter case they came.
void fold_keywords(Value& document, SchemaOf schema_for);

/// Parses a case, names its tables, applies the overrides and folds the keywords.
Value case_document(const std::string& text, const std::filesystem::path& file,
                    const std::vector<std::string>& overrides);

/// Gives a case, which has its `file`, its parameters and its tables. Either list may be null.
void evaluate_definitions(const Value* parameters, const Value* tables, Case& input);

}  // namespace stickslip::input
