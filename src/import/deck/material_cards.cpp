#include "material_cards.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace stickslip {
namespace {

using Values = MaterialCards::Values;

/// Constants that change by less over the temperatures of a run count as constant.
constexpr double allowed_change = 0.01;

/// `210000, 0,3` is more likely a decimal comma than a temperature.
void check_decimal_comma(const DataLines& data, int constants) {
  const auto is_digits = [&](int field) {
    return !data[field].empty() && data[field].find_first_not_of("0123456789") == std::string::npos;
  };
  if (data[constants - 1] == "0" && is_digits(constants) && data.real(constants) != 0)
    data.fail("this looks like a decimal comma. Write numbers with a decimal point.");
}

/// Each has the constants, a temperature and the field variables, eight to a line.
std::vector<Values> read_records(const Deck& deck, const Card& card, int constants) {
  constexpr int per_line = 8;
  constexpr double most_fields = 1000;
  const double fields =
      card.has("DEPENDENCIES") ? real_in(card.option("DEPENDENCIES")).value_or(-1) : 0;
  if (!(fields >= 0 && fields <= most_fields))
    deck.fail(card.line, "DEPENDENCIES must be the number of field variables. Correct it.");
  const int length = constants + 1 + static_cast<int>(fields);
  std::vector<Values> records;
  for (DataLines data(deck, card); data.next();) {
    if (records.empty() || count(records.back()) == length) records.emplace_back();
    Values& record = records.back();
    const int expected = std::min(per_line, length - count(record));
    // Abaqus/CAE leaves the zeros of a law with more constants.
    for (int field = expected; field < data.size(); ++field) {
      if (data[field] != "0.")
        data.fail("the line has too many values. Write numbers with a decimal point.");
    }
    if (constants < per_line) check_decimal_comma(data, constants);
    for (int field = 0; field < expected; ++field) record.push_back(data.real(field));
  }
  if (records.empty() || count(records.back()) < constants)
    deck.fail(card.line, fmt::format("*{} needs {} constants. Add them.", card.keyword, constants));
  records.back().resize(length);
  return records;
}

/// Linear between its entries, and level beyond them.
Values interpolated(const MaterialCards::ByTemperature& table, double at) {
  const auto above = table.lower_bound(at);
  if (above == table.begin()) return above->second;
  auto [below, values] = *std::prev(above);
  for (int i = 0; i < count(values) && above != table.end(); ++i)
    values[i] += (above->second[i] - values[i]) * (at - below) / (above->first - below);
  return above != table.end() && above->first == at ? above->second : values;
}

}  // namespace

bool MaterialCards::has_keyword(const std::string& keyword) {
  static const std::regex keywords(
      "(HYPER|HYPO|VISCO)?ELASTIC|PLASTIC|DENSITY|EXPANSION|DAMPING|CREEP|DEPVAR|HYPERFOAM|"
      "USERMATERIAL|RATEDEPENDENT|(DRUCKER|MOHR|CONCRETE|DAMAGE).*|.*(HARDENING|TESTDATA|"
      "PLASTICITY)");
  constexpr std::size_t longest = 40;
  return keyword.size() < longest && std::regex_match(keyword, keywords);
}

const Card* MaterialCards::take(const std::string& keyword) const {
  return importer.take_first(cards, keyword);
}

/// Field variables are zero, since no card that sets them is imported.
std::vector<Values> MaterialCards::records(const Card& card, int constants) const {
  const std::vector<Values> all = read_records(importer.deck, card, constants);
  std::vector<Values> kept;
  std::copy_if(all.begin(), all.end(), std::back_inserter(kept), [&](const Values& record) {
    return all.size() == 1 || std::all_of(record.begin() + constants + 1, record.end(),
                                          [](double field) { return field == 0; });
  });
  if (!kept.empty()) return kept;
  importer.leave_out(card, "DEPENDENCIES", "no line has all field variables at zero");
  return {all.front()};
}

Values MaterialCards::at_temperatures(const Card& card, const ByTemperature& table) const {
  Values middle = interpolated(table, (coldest + hottest) / 2);
  std::vector<Values> others{interpolated(table, coldest), interpolated(table, hottest)};
  for (auto entry = table.lower_bound(coldest); entry != table.end() && entry->first < hottest;
       ++entry)
    others.push_back(entry->second);
  for (const Values& other : others) {
    for (int i = 0; i < count(middle); ++i) {
      if (std::abs(other[i] - middle[i]) > allowed_change / 2 * std::abs(middle[i]))
        importer.leave_out(card, "constants that change with the temperature",
                           fmt::format("the case has those at {:g}", (coldest + hottest) / 2));
    }
  }
  return middle;
}

Values MaterialCards::constants(const Card& card, int constants) const {
  ByTemperature table;
  for (const Values& record : records(card, constants)) {
    const Values values(record.begin(), record.begin() + constants);
    if (table.try_emplace(record[constants], values).first->second != values)
      importer.leave_out(card, "two lines for one temperature");
  }
  return at_temperatures(card, table);
}

std::vector<std::pair<double, double>> MaterialCards::curve(const Card& card) const {
  std::map<double, ByTemperature> curves;  // each by the strain
  for (const Values& record : records(card, 2)) {
    if (curves[record[2]].try_emplace(record[1], Values{record[0]}).first->second[0] != record[0])
      importer.leave_out(card, "two stresses at one strain");
  }
  std::set<double> strains;
  for (const auto& [temperature, own] : curves) {
    for (const auto& [strain, stress] : own) strains.insert(strain);
  }
  std::vector<std::pair<double, double>> points;
  for (const double strain : strains) {
    ByTemperature table;
    for (const auto& [temperature, own] : curves) table[temperature] = interpolated(own, strain);
    points.emplace_back(at_temperatures(card, table)[0], strain);
  }
  return points;
}

}  // namespace stickslip
