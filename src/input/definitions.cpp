// `[parameters]` and the `[[table]]`s, which may use each other in any order.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "data_tables.h"
#include "document.h"
#include "expression.h"
#include "stickslip/core/span.h"
#include "table.h"

namespace stickslip::input {
namespace {

using Kind = Value::Kind;

void check_spelling(const std::string& name, const Origin& origin) {
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::all_of(name.begin(), name.end(), fits))
    throw InputError(origin,
                     "a name has only letters, digits and _, and does not start with a digit.");
}

Rows rows_of(const Entry& points, const Origin& origin) {
  Rows table{0, {}, origin};
  for (const Entry& point : points.items()) {
    const int columns = count(point.value().items);
    if (!point.value().is(Kind::list) || columns < 2 || columns > 4)
      point.fail(
          "must list points of one to three coordinates and a value, as in [[0, 0], [1, 5]].");
    if (!table.rows.empty() && columns != table.coordinates + 1)
      point.fail(fmt::format("has a point of {} numbers after one of {}. Give all the same.",
                             columns, table.coordinates + 1));
    table.coordinates = columns - 1;
    const std::vector<Entry> numbers = point.items();
    Row row{{}, numbers.back().number(), point.value().origin.line};
    for (int d = 0; d < table.coordinates; ++d) row.at[d] = numbers[d].number();
    table.rows.push_back(row);
  }
  return table;
}

class Evaluation {
 public:
  explicit Evaluation(Case& input) : input_(input), tables_(std::make_shared<DataTables>()) {
    input.tables = tables_;
  }

  void add_parameter(const Value& parameter) {
    const std::string& name = parameter.key;
    const Origin origin = parameter.about(fmt::format("parameter \"{}\"", name));
    if (is_variable(name) || name == "hold" || name == "free")
      throw InputError(origin,
                       "this name is reserved, as are all of x, y, z, t, step_time, hold and free. "
                       "Choose another.");
    check_spelling(name, origin);
    // With all names known from the start, a misspelt one can be matched with any of them.
    input_.parameters[name] = NAN;
    parameter_places_[name] = count(definitions_);
    definitions_.push_back({name, &parameter, origin, false});
  }

  void add_table(const Value& table) {
    const std::string& name = name_of(table);
    const Origin origin = table.about(subject_of("table", table));
    if (is_variable(name) || is_function(name) || name == "pi")
      throw InputError(origin, "expressions already have this name. Choose another.");
    if (parameter_places_.count(name) > 0)
      throw InputError(origin, "a parameter has this name too. Rename one of them.");
    check_spelling(name, origin);
    tables_->add(name, {});
    table_places_[name] = count(definitions_);
    definitions_.push_back({name, &table, origin, true});
  }

  /// Depth first, with a stack of its own, as a chain may be of any length.
  void run() {
    for (int next = 0; next < count(definitions_); ++next) {
      visit(next);
      while (!waiting_.empty()) {
        Definition& definition = definitions_[waiting_.back()];
        if (definition.needs.empty()) {
          define(definition);
          waiting_.pop_back();
        } else {
          const int needed = definition.needs.back();
          definition.needs.pop_back();
          visit(needed);
        }
      }
    }
  }

 private:
  struct Definition {
    enum class State { unseen, waiting, done };
    std::string name;
    const Value* value;
    Origin origin;
    bool is_table;
    State state = State::unseen;
    std::vector<int> needs{};
  };

  void visit(int place) {
    Definition& definition = definitions_[place];
    if (definition.state == Definition::State::done) return;
    if (definition.state == Definition::State::waiting) refuse_cycle(place);
    definition.state = Definition::State::waiting;
    waiting_.push_back(place);
    const Value* formulas =
        definition.is_table ? definition.value->find("points") : definition.value;
    if (formulas != nullptr) add_needs(*formulas, definition);
  }

  void add_needs(const Value& value, Definition& definition) const {
    for (const Value& item : value.items) {
      if (definition.is_table) add_needs(item, definition);
    }
    if (!value.is(Kind::text)) return;
    const Names names = names_in(value.text, value.about(definition.origin.subject));
    for (const std::string& name : names.values) {
      if (is_variable(name) && !definition.is_table)
        throw InputError(definition.origin, fmt::format("a parameter cannot depend on {}. Write "
                                                        "the expression where it is used.",
                                                        name));
      if (parameter_places_.count(name) > 0) definition.needs.push_back(parameter_places_.at(name));
    }
    for (const std::string& name : names.functions) {
      if (table_places_.count(name) > 0) definition.needs.push_back(table_places_.at(name));
    }
  }

  [[noreturn]] void refuse_cycle(int place) const {
    constexpr int shown = 10;
    std::vector<std::string> names;
    for (auto link = std::find(waiting_.begin(), waiting_.end(), place);
         link != waiting_.end() && count(names) <= shown; ++link)
      names.push_back(count(names) < shown ? definitions_[*link].name : "...");
    throw InputError(definitions_[place].origin,
                     fmt::format("it depends on itself: {} -> {}. Give one of these a number.",
                                 fmt::join(names, " -> "), definitions_[place].name));
  }

  void define(Definition& definition) {
    if (definition.is_table) {
      tables_->add(definition.name, table_of(definition));
    } else {
      input_.parameters[definition.name] = value_of(*definition.value, definition.origin);
    }
    definition.state = Definition::State::done;
  }

  double value_of(const Value& parameter, const Origin& origin) const {
    if (parameter.is(Kind::number) && std::isfinite(parameter.number)) return parameter.number;
    if (!parameter.is(Kind::text))
      throw InputError(origin, fmt::format("it must be a finite number or an expression, not {}.",
                                           parameter.describe()));
    return Field(parameter.text, input_.parameters, origin, tables_)();
  }

  DataTable table_of(const Definition& definition) const {
    const std::string& subject = definition.origin.subject;
    const Table table(*definition.value, schema_of("table"), input_, subject);
    if (table.has("file")) {
      table.refuse("points", "and \"file\" are both given. Remove one of them.");
      const Entry file = table["file"];
      return read_data_table(input_.file.parent_path() / file.text(), file.value().about(subject));
    }
    if (!table.has("points")) table.fail("give \"points\", or a CSV \"file\".");
    const Entry points = table["points"];
    return data_table(rows_of(points, points.value().about(subject)));
  }

  Case& input_;
  std::shared_ptr<DataTables> tables_;
  std::vector<Definition> definitions_;
  std::map<std::string, int> parameter_places_;
  std::map<std::string, int> table_places_;
  std::vector<int> waiting_;
};

}  // namespace

void evaluate_definitions(const Value* parameters, const Value* tables, Case& input) {
  Evaluation evaluation(input);
  for (int i = 0; parameters != nullptr && i < count(parameters->items); ++i)
    evaluation.add_parameter(parameters->items[i]);
  for (int i = 0; tables != nullptr && i < count(tables->items); ++i)
    evaluation.add_table(tables->items[i]);
  evaluation.run();
}

}  // namespace stickslip::input
