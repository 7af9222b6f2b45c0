#include "stickslip/import/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace stickslip {

Draft::Table& Draft::add(const std::string& kind, const std::string& wish) {
  constexpr int longest_wish = 80;  // a case allows 100 bytes
  const bool is_function = kind == "table";
  std::string base = wish.empty() ? kind : wish.substr(0, longest_wish);
  const auto is_odd = [&](unsigned char c) {
    return std::isalnum(c) == 0 && (c != '-' || is_function);
  };
  std::replace_if(base.begin(), base.end(), is_odd, '_');
  if (base[0] == '-') base[0] = '_';  // a case's names cannot start like a formula
  std::string name = base;
  while (!names_.try_emplace(name, 1).second) name = fmt::format("{}_{}", base, ++names_[base]);
  return tables_.emplace_back(Table{kind, name, {}, {}});
}

void Draft::attach(Table& table, std::string csv) {
  const std::string name = fmt::format("{}_{}.csv", stem_, table.name);
  table.fixed.emplace_back("file", toml_string(name));
  files_[name] = std::move(csv);
}

std::string Draft::changes(int step) const {
  std::string text;
  for (const Table& table : tables_) {
    for (const auto& [key, values] : table.changing) {
      if (!values[step].empty() &&
          (values[step] != values[step - 1] || table.restated.count(key) > 0))
        text += fmt::format("set.{}.{} = {}\n", table.name, key, values[step]);
    }
  }
  return text;
}

std::string Draft::text() const {
  std::string text;
  int step = 0;
  for (const char* kind : {"table", "material", "rigid", "contact", "periodic", "equation",
                           "support", "bolt", "load", "temperature", "initial", "step"}) {
    for (const Table& table : tables_) {
      if (table.kind != kind) continue;
      text += fmt::format("\n[[{}]]\nname = \"{}\"\n", table.kind, table.name);
      for (const auto& [key, value] : table.fixed) text += fmt::format("{} = {}\n", key, value);
      for (const auto& [key, values] : table.changing) {
        if (!values[0].empty()) text += fmt::format("{} = {}\n", key, values[0]);
      }
      if (table.kind == "step" && step++ > 0) text += changes(step - 1);
    }
  }
  return text;
}

std::string toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    if (c < ' ' || c == 127 || c == '"' || c == '\\') {
      quoted += fmt::format("\\u{:04X}", c);
    } else {
      quoted += static_cast<char>(c);
    }
  }
  return quoted + '"';
}

std::string toml_number(double value) {
  return fmt::format("{:.15g}", value + 0.0);
}

std::string toml_list(const std::vector<std::string>& values) {
  std::string text = fmt::format("[{}]", fmt::join(values, ", "));
  if (text.size() < 90) return text;
  text = "[";
  for (std::size_t i = 0; i < values.size(); ++i)
    text += fmt::format("{}{},", i % 5 == 0 ? "\n  " : " ", values[i]);
  return text + "\n]";
}

std::string toml_vector(const Vec3& vector, int dimension) {
  std::vector<std::string> entries(dimension);
  for (int d = 0; d < dimension; ++d) entries[d] = toml_number(vector[d]);
  return toml_list(entries);
}

std::string toml_groups(std::vector<std::string> names) {
  for (std::string& name : names) name = toml_string(name);
  return names.size() == 1 ? names.front() : toml_list(names);
}

}  // namespace stickslip
