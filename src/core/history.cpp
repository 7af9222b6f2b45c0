#include "stickslip/core/history.h"

#include <algorithm>

#include "stickslip/core/archive.h"
#include "stickslip/core/span.h"

namespace stickslip {

int width_of(const std::vector<StateVariable>& variables) {
  int width = 0;
  for (const StateVariable& variable : variables) width += variable.size;
  return width;
}

History::History(std::vector<StateVariable> variables, int points)
    : variables_(std::move(variables)), points_(points), width_(width_of(variables_)) {
  values_.reserve(static_cast<std::size_t>(points) * width_);
  for (int point = 0; point < points; ++point) {
    for (const StateVariable& variable : variables_)
      values_.insert(values_.end(), variable.size, variable.initial);
  }
}

int History::offset(const std::string& name) const {
  int first = 0;
  for (const StateVariable& variable : variables_) {
    if (variable.name == name) return first;
    first += variable.size;
  }
  return -1;
}

History History::gathered(const std::vector<int>& sources) const {
  History result(variables_, count(sources));
  for (int point = 0; point < count(sources); ++point) {
    if (sources[point] >= 0) std::copy_n(at(sources[point]), width_, result.at(point));
  }
  return result;
}

void History::serialize(const Archive& archive) {
  int first = 0;
  for (const StateVariable& variable : variables_) {
    Vector column;
    for (int point = 0; point < points_; ++point)
      column.insert(column.end(), at(point) + first, at(point) + first + variable.size);
    archive.serialize_list(variable.name, column, variable.size);
    for (int point = 0; point < std::min(points_, count(column) / variable.size); ++point)
      std::copy_n(column.begin() + variable.size * point, variable.size, at(point) + first);
    first += variable.size;
  }
}

}  // namespace stickslip
