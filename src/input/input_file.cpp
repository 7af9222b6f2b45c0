#include "stickslip/input/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "data_tables.h"
#include "document.h"
#include "schema.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

using namespace input;

/// Text may be an expression, so it is followed by the value of each parameter that it names.
std::string spelling_of(const Value& value, const Parameters& parameters) {
  std::string text = value.describe();
  std::string words = value.text;
  const auto divides = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::replace_if(words.begin(), words.end(), divides, ' ');
  std::istringstream stream(words);
  for (std::string word; stream >> word;) {
    if (parameters.count(word) > 0) text += fmt::format(" with {} = {}", word, parameters.at(word));
  }
  return text;
}

void spell_out(const Value& value, const Parameters& parameters, std::string& text) {
  text += fmt::format("{}={}(", value.key, spelling_of(value, parameters));
  for (const Value& item : value.items) spell_out(item, parameters, text);
  text += ')';
}

void spell_keys(const Value& value, std::string& text) {
  text += value.key + '(';
  for (const Value& item : value.items) spell_keys(item, text);
  text += ')';
}

/// Leaves out the values of what steps can set, and of what they do set. Its keys choose the laws.
void spell_out_fixed(const Value& table, const std::string& kind, const Parameters& parameters,
                     std::string& text) {
  for (const Value& item : table.items) {
    const bool is_settable = schema_of(kind).find(item.key)->settable;
    if (!is_settable && item.key != "set") {
      spell_out(item, parameters, text);
      continue;
    }
    spell_keys(item, text);
    if (is_settable && item.is(Value::Kind::table))
      spell_out_fixed(item, item.key, parameters, text);
  }
}

/// `start` has the key so far and the step.
void add_statements(const Value& value, const Parameters& parameters, const Statement& start,
                    std::vector<Statement>& statements) {
  if (value.items.empty())
    statements.push_back({start.key, spelling_of(value, parameters), value.origin, start.step});
  for (int i = 0; i < count(value.items); ++i) {
    const Value& item = value.items[i];
    Statement inner = start;
    inner.key += value.is(Value::Kind::list) ? fmt::format("[{}]", i + 1) : '.' + item.key;
    if (start.key == "step") inner.step = i + 1;
    add_statements(item, parameters, inner, statements);
  }
}

/// A case with its parameters and tables alone.
Case definitions_in(const Value& document, const std::filesystem::path& file) {
  Case definitions;
  definitions.file = file;
  evaluate_definitions(document.find("parameters"), document.find("table"), definitions);
  // While they are in use, the next member of a sweep does not build them again.
  thread_local std::shared_ptr<const DataTables> last;
  last = definitions.tables;
  return definitions;
}

/// A `[[table]]` goes by its numbers, wherever they are written. So does a file of equations.
std::vector<Statement> table_statements(const Value& document, const Case& definitions) {
  std::vector<Statement> statements;
  const Value* tables = document.find("table");
  for (int i = 0; tables != nullptr && i < count(tables->items); ++i) {
    const Value& table = tables->items[i];
    statements.push_back(
        {"table." + name_of(table),
         "data with the checksum " + definitions.tables->find(name_of(table))->checksum,
         table.origin});
  }
  const Value* equations = document.find("equation");
  for (int i = 0; equations != nullptr && i < count(equations->items); ++i) {
    if (const Value* file = equations->items[i].find("file"))
      statements.push_back(
          {fmt::format("equation[{}].terms", i + 1),
           "data with the checksum " +
               checksum_of(read_rows(definitions.file.parent_path() / file->text, file->origin)),
           file->origin});
  }
  return statements;
}

}  // namespace

bool InputFile::has(const std::string& key) const {
  return parse_document(text, path.string()).find(key) != nullptr;
}

std::string InputFile::structure() const {
  const Value document = case_document(text, path, overrides);
  const Parameters parameters = definitions_in(document, path).parameters;

  std::string result;
  for (const Value& entry : document.items) {
    if (entry.key == "parameters") continue;
    if (!entry.is(Value::Kind::list)) {
      spell_out(entry, parameters, result);
      continue;
    }
    for (const Value& table : entry.items) spell_out_fixed(table, entry.key, parameters, result);
  }
  return result;
}

std::vector<Statement> InputFile::statements() const {
  const Value document = case_document(text, path, overrides);
  const Case definitions = definitions_in(document, path);
  std::vector<Statement> result = table_statements(document, definitions);
  for (const Value& entry : document.items) {
    if (entry.key != "parameters" && entry.key != "table" && !entry.items.empty())
      add_statements(entry, definitions.parameters, {entry.key, "", {}}, result);
  }
  // That is the one step of a case without any.
  if (std::none_of(result.begin(), result.end(), [](const Statement& s) { return s.step > 0; }))
    result.push_back({"step[1].name", "\"load\"", document.origin, 1});
  return result;
}

std::string InputFile::table_data() const {
  if (!has("table") && !has("equation")) return "";
  const Value document = case_document(text, path, overrides);
  std::string result;
  for (const Statement& table : table_statements(document, definitions_in(document, path)))
    result += table.value + '\n';
  return result;
}

std::string read_text_file(const Comm& comm, const std::filesystem::path& file,
                           const std::string& what) {
  std::string text;
  comm.on_root([&] {
    const Origin origin{file.string(), 0, ""};
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored))
      throw InputError(origin, fmt::format("this is a directory. Name the {} in it.", what));
    const std::ifstream stream(file, std::ios::binary);
    if (!stream)
      throw InputError(origin, fmt::format("cannot open the {}: {}.", what, std::strerror(errno)));
    std::ostringstream content;
    content << stream.rdbuf();
    text = content.str();
  });
  comm.broadcast(text);
  return text;
}

}  // namespace stickslip
