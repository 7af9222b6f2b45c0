#include "stickslip/solve/results.h"

#include <map>
#include <stdexcept>

namespace stickslip {

double HistoryRow::operator[](const std::string& column) const {
  for (const auto& [name, value] : values) {
    if (name == column) return value;
  }
  throw std::out_of_range("the history has no column " + column);
}

void HistoryRow::take_columns(NamedValues others) {
  std::map<std::string, double> own(values.begin(), values.end());
  for (auto& [name, value] : others) value = own[name];
  values = std::move(others);
}

}  // namespace stickslip
