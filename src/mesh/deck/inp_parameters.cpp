#include "inp_parameters.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <regex>
#include <utility>

#include "stickslip/core/small.h"
#include "stickslip/mesh/formats/input_limits.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {

DeckParameters::DeckParameters(const Deck& deck) {
  static const std::regex assignment(R"(\s*([A-Za-z_]\w*)\s*=(.*))");
  for (const Card& card : deck.cards()) {
    for (DataLines data(deck, card); card.keyword == "PARAMETER" && data.next();) {
      const auto where = [&] { return deck.origin(data.line()); };
      const std::string line(data.text().substr(0, data.text().find('#')));
      limits::parameter_line.check(count(line), where);
      std::vector<std::string> statements;
      for (const std::string& statement : boost::split(statements, line, boost::is_any_of(";"))) {
        if (trimmed(statement).empty()) continue;
        std::smatch parts;
        if (!std::regex_match(statement, parts, assignment))
          data.fail("a line of *PARAMETER must read name = value. Correct it.");
        values_[parts[1]] = evaluate(std::string(trimmed(parts[2].str())), data);
      }
    }
  }
}

/// Older versions of Abaqus round the quotient of two integers down, and newer ones do not.
bool DeckParameters::is_whole(const std::string& expression, const DataLines& data) const {
  static const std::regex tokens(R"([A-Za-z_]\w*|[\d.]+([eE][-+]?\d+)?|[-+/,])");
  bool all = true;
  bool term = true;  // the factors of this term are integers so far
  double value = 1;
  bool divides = false;
  for (std::sregex_iterator token(expression.begin(), expression.end(), tokens), end; token != end;
       ++token) {
    const std::string word = token->str();
    if (word.size() == 1 && boost::is_any_of("-+/,")(word[0])) {
      divides = word == "/";
      if (!divides) term = true;
      continue;
    }
    const auto known = values_.find(word);
    const std::optional<long> digits = number_in<long>(word);
    const bool whole = digits || (known != values_.end() && known->second.is_whole);
    const double own = digits  ? static_cast<double>(*digits)
                       : whole ? known->second.number.value_or(1)
                               : 1;
    if (std::exchange(divides, false) && term && whole && std::fmod(value, own) != 0)
      data.fail(
          "this divides two integers, which some versions of Abaqus round. Write one of them with "
          "a decimal point.");
    value = own;
    term = term && whole;
    all = all && whole;
  }
  return all;
}

DeckParameters::Value DeckParameters::evaluate(std::string expression,
                                               const DataLines& data) const {
  if (expression.size() > 1 && expression.front() == expression.back() &&
      boost::is_any_of("'\"")(expression.front()))
    return {expression.substr(1, expression.size() - 2), std::nullopt};
  if (const auto known = values_.find(expression); known != values_.end()) return known->second;
  boost::replace_all(expression, "**", "^");
  double number = 0;
  try {
    mu::Parser parser;
    parser.DefineConst("pi", pi);
    parser.DefineFun("log", [](double x) { return std::log(x); });
    parser.DefineFun("pow", [](double x, double y) { return std::pow(x, y); });
    parser.DefineFun("int", [](double x) { return std::trunc(x); });
    parser.DefineFun("float", [](double x) { return x; });
    parser.SetExpr(expression);
    for (const auto& [name, place] : mu::varmap_type(parser.GetUsedVar())) {
      const auto known = values_.find(name);
      if (known != values_.end())
        parser.DefineConst(name, known->second.number.value_or(std::nan("")));
    }
    number = parser.Eval();
  } catch (const mu::ParserError& error) {
    data.fail(fmt::format("this parameter cannot be evaluated ({}). Write its value.",
                          printable(error.GetMsg())));
  }
  if (!std::isfinite(number)) data.fail("this parameter is not a finite number. Correct it.");
  return {fmt::format("{}", number), number, is_whole(expression, data)};
}

std::string DeckParameters::filled(std::string_view text) const {
  std::string result;
  for (std::size_t close = text.find('>'); close != std::string_view::npos;
       close = text.find('>')) {
    const std::size_t open = text.rfind('<', close);
    const auto known = open == std::string_view::npos
                           ? values_.end()
                           : values_.find(trimmed(text.substr(open + 1, close - open - 1)));
    result += text.substr(0, known == values_.end() ? close + 1 : open);
    if (known != values_.end()) result += known->second.text;
    text.remove_prefix(close + 1);
  }
  return result += text;
}

}  // namespace stickslip
