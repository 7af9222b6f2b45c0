#include "stickslip/input/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "document.h"
#include "schema.h"

namespace stickslip {
namespace {

using namespace input;

/// Text may be an expression, so it is followed by the value of each parameter that it names.
void spell_out(const Value& value, const Parameters& parameters, std::string& text) {
  text += fmt::format("{}={}(", value.key, value.describe());
  std::string words = value.text;
  const auto divides = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::replace_if(words.begin(), words.end(), divides, ' ');
  std::istringstream stream(words);
  for (std::string word; stream >> word;) {
    if (parameters.count(word) > 0) text += fmt::format("{} ", parameters.at(word));
  }
  for (const Value& item : value.items) spell_out(item, parameters, text);
  text += ')';
}

/// Leaves out what steps can set, and what they do set.
void spell_out_fixed(const Value& table, const std::string& kind, const Parameters& parameters,
                     std::string& text) {
  for (const Value& item : table.items) {
    if (!schema_of(kind).find(item.key)->settable) {
      if (item.key != "set") spell_out(item, parameters, text);
    } else if (item.is(Value::Kind::table)) {
      spell_out_fixed(item, item.key, parameters, text);
    }
  }
}

}  // namespace

bool InputFile::has(const std::string& key) const {
  return parse_document(text, path.string()).find(key) != nullptr;
}

std::string InputFile::structure() const {
  Value document = parse_document(text, path.string());
  name_tables(document);
  for (const std::string& assignment : overrides) apply_override(document, assignment);
  const Parameters parameters = evaluate_parameters(document.entry("parameters", {}));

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
