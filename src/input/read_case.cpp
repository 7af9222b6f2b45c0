#include "stickslip/input/read_case.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <functional>
#include <sstream>

#include "document.h"
#include "readers.h"
#include "stickslip/input/contact_laws.h"
#include "stickslip/input/input_file.h"

namespace stickslip {
namespace {

using input::Table;
using input::Value;
using Reader = std::function<void(const Table&, Case&)>;

/// Reads all the tables of one kind. A single table that is left out gives its defaults.
void read_tables(const Value& document, const std::string& kind, const Reader& read, Case& result) {
  const input::Schema& schema = input::schema_of(kind);
  Value absent;
  absent.origin = document.origin;
  const Value* given = document.find(kind);
  const Value& value = given != nullptr ? *given : absent;
  if (input::schema_of("").find(kind)->type == input::Type::table)
    return read(Table(value, schema, result, kind), result);
  for (const Value& item : value.items)
    read(Table(item, schema, result, input::subject_of(kind, item)), result);
}

std::string read_text(const std::filesystem::path& file) {
  const Origin origin{file.string(), 0, ""};
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored))
    throw InputError(origin, "this is a directory. Name the case file in it, such as case.toml.");
  std::ifstream stream(file, std::ios::binary);
  if (!stream)
    throw InputError(origin,
                     std::string("cannot open the case file: ") + std::strerror(errno) + '.');
  if (stream.peek() == '$')
    throw InputError(origin, "this looks like a mesh. Name a case file whose [mesh] refers to it.");
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

void refuse_partial_import(const Value& document) {
  const Value* list = document.find("not_imported");
  if (list == nullptr || (list->is(Value::Kind::list) && list->items.empty())) return;
  std::vector<std::string> entries;
  for (const Value& item : list->is(Value::Kind::list) ? list->items : std::vector{*list})
    entries.push_back(item.is(Value::Kind::text) ? item.text : item.describe());
  throw InputError(
      list->origin,
      fmt::format("the case lacks what \"not_imported\" lists, so its answer would not "
                  "be the deck's: {}. Model each of these in the case, then delete "
                  "the key.",
                  quoted_list(entries)));
}

}  // namespace

Value input::case_document(const std::string& text, const std::filesystem::path& file,
                           const std::vector<std::string>& overrides) {
  Value document = parse_document(text, file.string());
  if (document.items.empty())
    throw InputError(document.origin,
                     "the case file is empty. It needs a [mesh] and a [[material]].");
  name_tables(document);
  for (const std::string& assignment : overrides) apply_override(document, assignment, schema_of);
  fold_keywords(document, schema_of);
  return document;
}

Case parse_case(const std::string& text, const std::filesystem::path& file,
                const std::vector<std::string>& overrides) {
  using namespace input;
  const Value document = case_document(text, file, overrides);
  refuse_partial_import(document);

  Case result;
  result.file = file;
  const Table top_level(document, schema_of(""), result, "");
  check_names(document);
  evaluate_definitions(document.find("parameters"), document.find("table"), result);

  const std::vector<std::pair<const char*, Reader>> readers{
      {"model", read_model},       {"mesh", read_mesh},        {"solver", read_solver},
      {"output", read_output},     {"group", read_group},      {"material", read_material},
      {"probe", read_probe},       {"path", read_path},        {"support", read_support},
      {"load", read_load},         {"bolt", read_bolt},        {"rigid", read_rigid},
      {"rigid", read_fixing},      {"contact", read_contact},  {"pore", read_pore},
      {"fluid", read_fluid},       {"initial", read_initial},  {"temperature", read_temperature},
      {"equation", read_equation}, {"periodic", read_periodic}};
  for (const auto& [kind, read] : readers) read_tables(document, kind, read, result);
  read_tables(document, "step", StepReader(result), result);
  complete_steps(result);
  read_tables(document, "fatigue", read_fatigue, result);
  check_combinations(result);
  // Earthquakes take thousands of increments, and no cycle of theirs tells of the next.
  const Value* output = document.find("output");
  if (has_rate_state(result)) {
    result.jumping_repeats.clear();
    if (output == nullptr || output->find("fields") == nullptr)
      result.output.fields = OutputWhen::step;
  }
  return result;
}

std::string read_case_text(const Comm& comm, const std::filesystem::path& file) {
  std::string text;
  comm.on_root([&] { text = read_text(file); });
  comm.broadcast(text);
  return text;
}

Case read_case(const Comm& comm, const std::filesystem::path& file,
               const std::vector<std::string>& overrides) {
  const std::string text = read_case_text(comm, file);
  Case result;
  comm.agree([&] { result = parse_case(text, file, overrides); });
  return result;
}

}  // namespace stickslip
