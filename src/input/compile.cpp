// muParser reads an expression, and its bytecode becomes a Program. Its own evaluation is not used:
// its optimiser casts the operands of && and || to whole numbers, and it knows no intervals.
#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <set>
#include <string_view>

#include "case_limits.h"
#include "data_tables.h"
#include "expression.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Op = Operation;

constexpr std::array<std::string_view, 5> variable_names{"x", "y", "z", "t", "step_time"};

struct Function {
  Operation operation;
  int arguments = 1;  ///< 0: any number, of which the operation takes two at a time
};

const std::map<std::string, Function>& functions() {
  static const std::map<std::string, Function> all{
      {"abs", {Op::abs}},     {"sign", {Op::sign}},   {"rint", {Op::rint}},
      {"sqrt", {Op::sqrt}},   {"exp", {Op::exp}},     {"ln", {Op::ln}},
      {"log", {Op::ln}},      {"log2", {Op::log2}},   {"log10", {Op::log10}},
      {"sin", {Op::sin}},     {"cos", {Op::cos}},     {"tan", {Op::tan}},
      {"asin", {Op::asin}},   {"acos", {Op::acos}},   {"atan", {Op::atan}},
      {"sinh", {Op::sinh}},   {"cosh", {Op::cosh}},   {"tanh", {Op::tanh}},
      {"asinh", {Op::asinh}}, {"acosh", {Op::acosh}}, {"atanh", {Op::atanh}},
      {"min", {Op::min, 0}},  {"max", {Op::max, 0}},  {"atan2", {Op::atan2, 2}},
      {"sum", {Op::add, 0}},  {"avg", {Op::add, 0}},  {"erf", {Op::erf}},
      {"erfc", {Op::erfc}}};
  return all;
}

Operation operation_of(mu::ECmdCode code) {
  static const std::map<mu::ECmdCode, Operation> all{
      {mu::cmADD, Op::add},          {mu::cmSUB, Op::subtract}, {mu::cmMUL, Op::multiply},
      {mu::cmDIV, Op::divide},       {mu::cmPOW, Op::power},    {mu::cmLT, Op::less},
      {mu::cmLE, Op::less_equal},    {mu::cmGT, Op::greater},   {mu::cmEQ, Op::equal},
      {mu::cmGE, Op::greater_equal}, {mu::cmNEQ, Op::unequal},  {mu::cmLAND, Op::both},
      {mu::cmLOR, Op::either}};
  return all.at(code);
}

/// An instruction, which lacks its meaning if it has a name: that of a value, or with operands that
/// of a function.
struct Token {
  Instruction instruction;
  std::string name{};
};

/// The names that muParser has met. Its bytecode has their addresses.
struct Symbols {
  std::deque<std::string> functions;
  std::deque<double> slots;
  std::map<const double*, std::string> values;
};

double* add_value(const char* name, void* data) {
  Symbols& symbols = *static_cast<Symbols*>(data);
  double* slot = &symbols.slots.emplace_back();
  symbols.values[slot] = name;
  return slot;
}

double placeholder(void* /*name*/, const double* /*arguments*/, int /*count*/) {
  return 0;
}

bool is_name_part(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_';
}

class Compiler {
 public:
  Compiler(const std::string& expression, const Origin& origin)
      : expression_(expression), origin_(origin) {
    if (expression.find_first_not_of(" \t\r\n") == std::string::npos) refuse("it is empty.");
    if (expression.size() > limits::expression_length)
      refuse(
          fmt::format("its {} characters are more than the limit of {}. Put measured values "
                      "in a [[table]].",
                      expression.size(), limits::expression_length));
    refuse_misleading_operators();
    try {
      parse();
    } catch (const mu::ParserError& error) {
      const std::string& text = error.GetMsg();
      refuse(text.substr(0, std::min<std::size_t>(text.find_last_not_of('.') + 1, 200)) + '.');
    }
  }

  const std::vector<Token>& tokens() const { return tokens_; }

  Program link(const Parameters& parameters, const DataTables* tables) const {
    Program program;
    program.reserve(tokens_.size());
    for (const Token& token : tokens_) {
      if (token.name.empty()) {
        program.push_back(token.instruction);
      } else if (token.instruction.operands == 0) {
        program.push_back(value(token.name, parameters, tables));
      } else if (is_function(token.name)) {
        add_function(token.name, token.instruction.operands, program);
      } else {
        program.push_back(table(token.name, token.instruction.operands, tables));
        check_columns(token.name, tables->find(token.name)->headings, program);
      }
    }
    return program;
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw InputError(origin_, fmt::format("cannot read the expression {}: {}",
                                          quoted_expression(expression_), reason));
  }

  /// muParser accepts `x = 0` and `0 < x < 1`, but neither means what its writer thinks.
  void refuse_misleading_operators() const {
    const auto among = [](char c, std::string_view set) {
      return set.find(c) != std::string_view::npos;
    };
    std::vector<int> comparisons{0};  // in the present operand of each open bracket
    for (std::size_t i = 0; i < expression_.size(); ++i) {
      const char c = expression_[i];
      const char next = expression_[i + 1];
      if (c == '(') comparisons.push_back(0);
      if (c == ')' && comparisons.size() > 1) comparisons.pop_back();
      if (among(c, "&|?:,")) comparisons.back() = 0;
      if (c == '\0' || c == '"') refuse("it holds a quote or a null character. Remove that.");
      if (c == '*' && next == '*') refuse("write a power with ^.");
      if (c == '=' && next != '=') refuse("= would assign. Compare with ==.");
      if (!among(c, "<>=!")) continue;
      if (next == '=') ++i;
      if (++comparisons.back() > 1)
        refuse("join comparisons with && or ||, as in \"0 < x && x < 1\".");
    }
  }

  /// Declares each name before a bracket as a function, and moves the bracket up to it.
  std::string declare_functions(mu::Parser& parser, Symbols& symbols) const {
    std::string text = expression_;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      for (end = start; is_name_part(text[end]);) ++end;
      if (end == start || std::isdigit(static_cast<unsigned char>(text[start])) != 0) continue;
      const std::size_t next = text.find_first_not_of(" \t\r\n", end);
      if (next == std::string::npos || text[next] != '(') continue;
      std::swap(text[end], text[next]);
      const std::string name = text.substr(start, end - start);
      if (parser.GetFunDef().count(name) == 0)
        parser.DefineFunUserData(name, placeholder, &symbols.functions.emplace_back(name));
    }
    return text;
  }

  void parse() {
    thread_local mu::Parser parser;  // to make one takes longer than to parse
    Symbols symbols;
    parser.EnableOptimizer(false);
    parser.ClearConst();
    parser.ClearFun();
    parser.ClearVar();
    parser.SetVarFactory(add_value, &symbols);
    parser.SetExpr(declare_functions(parser, symbols));
    parser.Eval();
    for (const mu::SToken* code = parser.GetByteCode().GetBase(); code->Cmd != mu::cmEND; ++code)
      add_token(*code, symbols);
    int results = 0;
    for (const Token& token : tokens_) {
      if (results < token.instruction.operands) refuse("a value is missing.");
      results += 1 - token.instruction.operands;
    }
    if (results != 1) refuse("it is a list. Give one value, and write decimals with a point.");
  }

  void add_token(const mu::SToken& code, const Symbols& symbols) {
    // Both branches of a condition are evaluated, and one is selected at its end.
    if (code.Cmd == mu::cmIF || code.Cmd == mu::cmELSE) return;
    Token token;
    if (code.Cmd == mu::cmENDIF) {
      token.instruction = {Op::select, 3};
    } else if (code.Cmd == mu::cmVAL) {
      token.instruction.constant = code.Val.data2;
    } else if (code.Cmd == mu::cmVAR) {
      token.name = symbols.values.at(code.Val.ptr);
    } else if (code.Cmd != mu::cmFUNC) {
      token.instruction = {operation_of(code.Cmd), 2};
    } else if (const void* name = code.Fun.cb._pUserData) {
      token.instruction = {Op::table, std::abs(code.Fun.argc)};
      token.name = *static_cast<const std::string*>(name);
    } else if (code.Fun.cb.call_fun<1>(1.0) < 0) {  // a leading + or -
      token.instruction = {Op::negate, 1};
    } else {
      return;
    }
    tokens_.push_back(std::move(token));
  }

  Instruction value(const std::string& name, const Parameters& parameters,
                    const DataTables* tables) const {
    for (int i = 0; i < count(variable_names); ++i)
      if (name == variable_names[i]) return {Op::variable, 0, 0, i};
    if (const auto found = parameters.find(name); found != parameters.end())
      return {Op::constant, 0, found->second};
    if (name == "pi") return {Op::constant, 0, pi};
    if (is_function(name) || (tables != nullptr && tables->find(name) != nullptr))
      refuse(fmt::format("\"{0}\" is a function. Give it its arguments, as in {0}(t).", name));
    std::vector<std::string> known{"pi", "step_time"};
    for (const auto& parameter : parameters) known.push_back(parameter.first);
    const std::string hint = did_you_mean(name, known);
    refuse(fmt::format("there is no parameter \"{}\".{}", name,
                       hint.empty() ? " Define it in [parameters]." : hint));
  }

  void add_function(const std::string& name, int arguments, Program& program) const {
    const Function& function = functions().at(name);
    if (function.arguments == 0) {
      program.insert(program.end(), arguments - 1, {function.operation, 2});
      if (name == "avg")
        program.insert(program.end(), {{Op::constant, 0, 1.0 * arguments}, {Op::divide, 2}});
    } else if (arguments == function.arguments) {
      program.push_back({function.operation, arguments});
    } else {
      refuse(fmt::format("{} takes {}, not {}. Write decimals with a point.", name,
                         function.arguments == 1 ? "one argument" : "two arguments", arguments));
    }
  }

  Instruction table(const std::string& name, int arguments, const DataTables* tables) const {
    const DataTable* found = tables != nullptr ? tables->find(name) : nullptr;
    if (found == nullptr) {
      std::vector<std::string> known;
      if (tables != nullptr) known = tables->names();
      for (const auto& function : functions()) known.push_back(function.first);
      const std::string hint = did_you_mean(name, known);
      refuse(fmt::format("there is no function or [[table]] \"{}\".{}", name,
                         hint.empty() ? " Write a product with *." : hint));
    }
    if (arguments != found->coordinates)
      refuse(fmt::format(
          "the table \"{}\" has {} columns, of which the last is the value, so it takes {} "
          "argument{}, not {}. Give it one column for each argument, and then the value.",
          name, found->coordinates + 1, found->coordinates, found->coordinates == 1 ? "" : "s",
          arguments));
    return {Op::table, arguments, 0, 0, found->interpolant};
  }

  /// Arguments go by position. Refuses the last call in a program if the names of the table's
  /// columns say otherwise, as "y,x,height" does for f(x, y), or "force,time" for f(t).
  void check_columns(const std::string& name, const std::string& headings,
                     const Program& program) const {
    auto instruction = program.rbegin();
    for (int column = count(headings) - 2; column >= 0; --column) {
      std::set<char> used;
      for (int missing = 1; missing > 0; missing += instruction->operands - 1) {
        if ((++instruction)->operation == Op::variable) used.insert("xyztt"[instruction->variable]);
      }
      if (used.size() != 1 || headings[column] == *used.begin()) continue;
      const std::size_t named = headings.find(*used.begin());
      // In "x,y" and "t,x" the last name is that of the value.
      if (named == std::string::npos || (named + 1 == headings.size() && headings[0] != ' '))
        continue;
      refuse(
          fmt::format("argument {0} of the table \"{1}\" depends on {2}, but its file has {2} as "
                      "the name of column {3}. Put the columns in the order of the arguments, "
                      "with the value last, or rename them if they are in it.",
                      column + 1, name, *used.begin(), named + 1));
    }
  }

  const std::string& expression_;
  const Origin& origin_;
  std::vector<Token> tokens_;
};

}  // namespace

bool is_variable(const std::string& name) {
  return std::count(variable_names.begin(), variable_names.end(), name) > 0;
}

bool is_function(const std::string& name) {
  return functions().count(name) > 0;
}

Program compile(const std::string& expression, const Parameters& parameters,
                const DataTables* tables, const Origin& origin) {
  return Compiler(expression, origin).link(parameters, tables);
}

Names names_in(const std::string& expression, const Origin& origin) {
  const Compiler compiler(expression, origin);
  Names names;
  for (const Token& token : compiler.tokens()) {
    if (token.name.empty()) continue;
    (token.instruction.operands == 0 ? names.values : names.functions).push_back(token.name);
  }
  return names;
}

std::string quoted_expression(const std::string& expression) {
  constexpr std::size_t shown = 200;
  return '"' + expression.substr(0, shown) + (expression.size() > shown ? " ...\"" : "\"");
}

}  // namespace stickslip::input
