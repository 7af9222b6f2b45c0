#include "stickslip/sweep/variation.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "stickslip/core/span.h"
#include "stickslip/input/input_file.h"
#include "stickslip/sweep/plan.h"

namespace stickslip {
namespace {

using Kind = Variation::Kind;
using Words = std::vector<std::string>;

constexpr const char* forms =
    "Write NAME=a,b,c or NAME=FROM:TO:COUNT, or for NAME one of normal(MEAN,DEVIATION), "
    "lognormal(MEAN,DEVIATION), uniform(LOW,HIGH) and @FILE.";

Words split(const std::string& text, char divider) {
  Words words(1);
  for (const char letter : text) {
    if (letter == divider) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  for (std::string& word : words) boost::trim(word);
  return words;
}

std::optional<double> as_number(const std::string& word) {
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  if (word.empty() || end != word.c_str() + word.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

Vector numbers(const std::string& text, char divider, const Origin& origin) {
  Vector values;
  for (const std::string& word : split(text, divider)) {
    const std::optional<double> value = as_number(word);
    if (!value) throw InputError(origin, fmt::format("\"{}\" is not a number. {}", word, forms));
    values.push_back(*value);
  }
  return values;
}

Vector range(const std::string& spec, const Origin& origin) {
  const Vector given = numbers(spec, ':', origin);
  if (given.size() != 3 || given[2] != std::round(given[2]) || given[2] < 2 ||
      given[2] > most_members)
    throw InputError(
        origin,
        fmt::format("a range is FROM:TO:COUNT, with a whole COUNT from 2 to {}.", most_members));
  Vector values(static_cast<int>(given[2]));
  for (int k = 0; k < count(values); ++k) {
    const double part = k / (given[2] - 1);
    // Without the last digits, 0.1:0.5:5 has 0.3 in it, and not 0.30000000000000004.
    values[k] = std::stod(fmt::format("{:.14g}", (1 - part) * given[0] + part * given[1]));
  }
  return values;
}

void read_distribution(const std::string& spec, Variation& variation) {
  const Origin& origin = variation.origin;
  const Words names{"uniform", "normal", "lognormal"};
  const std::size_t open = spec.find('(');
  const std::string name = boost::trim_copy(spec.substr(0, open));
  const auto known = std::find(names.begin(), names.end(), name);
  if (known == names.end())
    throw InputError(origin, fmt::format("there is no distribution \"{}\".{} There are {}.", name,
                                         did_you_mean(name, names), quoted_list(names)));
  variation.kind = static_cast<Kind>(1 + (known - names.begin()));
  if (spec.back() == ')')
    variation.values = numbers(spec.substr(open + 1, spec.size() - open - 2), ',', origin);
  const Vector& given = variation.values;
  if (given.size() != 2)
    throw InputError(origin,
                     fmt::format("a distribution takes two numbers in brackets. {}", forms));
  if (variation.kind == Kind::uniform && given[0] > given[1])
    throw InputError(origin, "the bounds are the wrong way round. Write uniform(LOW,HIGH).");
  if (variation.kind != Kind::uniform && given[1] < 0)
    throw InputError(origin, "the deviation, which is the second number, cannot be negative.");
  if (variation.kind == Kind::lognormal && given[0] <= 0)
    throw InputError(origin,
                     "the mean must be positive. It is that of the value, not of its logarithm.");
}

/// One number a line, under a heading if there is one. A comment needs a space after its #, so that
/// a spreadsheet's #DIV/0! is not taken for one.
Vector measured(const Comm& comm, const std::string& file) {
  std::string text = read_text_file(comm, file, "file of measured values");
  if (boost::starts_with(text, "\xEF\xBB\xBF")) text.erase(0, 3);
  Origin origin{file, 0, ""};
  Vector values;
  bool may_be_heading = true;
  for (const std::string& line : split(text, text.find('\n') == std::string::npos ? '\r' : '\n')) {
    ++origin.line;
    const std::string word =
        boost::trim_copy_if(line.substr(0, (line + ' ').find("# ")), boost::is_any_of(" \t\",;"));
    if (word.empty()) continue;
    if (const std::optional<double> value = as_number(word)) {
      values.push_back(*value);
    } else if (!may_be_heading || word.find_first_of("+-.0123456789") == 0) {
      throw InputError(
          origin,
          fmt::format("\"{:.40}\" is not a number. Write one a line, with a decimal point.", word));
    }
    may_be_heading = false;
  }
  if (values.size() < 2)
    throw InputError({file, 0, ""},
                     "it takes at least two measured values, one a line, to tell their scatter.");
  return values;
}

}  // namespace

Variation parse_variation(const Comm& comm, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  Variation variation{boost::trim_copy(assignment.substr(0, equals)),
                      {"--vary " + assignment, 0, ""}};
  const std::string spec =
      equals == std::string::npos ? "" : boost::trim_copy(assignment.substr(equals + 1));
  if (variation.name.empty() || spec.empty())
    throw InputError(variation.origin, fmt::format("a name or its values are missing. {}", forms));
  if (spec[0] == '@') {
    variation.kind = Kind::measured;
    variation.values = measured(comm, spec.substr(1));
  } else if (spec.find('(') != std::string::npos) {
    read_distribution(spec, variation);
  } else if (spec.find(':') != std::string::npos) {
    variation.values = range(spec, variation.origin);
  } else {
    variation.values = numbers(spec, ',', variation.origin);
  }
  return variation;
}

}  // namespace stickslip
