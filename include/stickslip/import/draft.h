#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>
#include "stickslip/core/small.h"

namespace stickslip {

/// A case file in the making. All values are TOML.
class Draft {
 public:
  using Keys = std::vector<std::pair<std::string, std::string>>;
  struct Table {
    std::string kind;
    std::string name;
    Keys fixed;
    /// For each key, its value in each step, or an empty one. The steps get what changes.
    std::map<std::string, std::vector<std::string>> changing;
    std::set<std::string> restated{};  ///< keys that lapse in a step which does not set them
  };

  /// The names of its files start with `stem`.
  explicit Draft(std::string stem) : stem_(std::move(stem)) {}

  /// The name is made of the wish, so that it is a bare key and no other table has it.
  Table& add(const std::string& kind, const std::string& wish);
  /// Gives the table the key `file`, for data that are to be saved beside the case.
  void attach(Table& table, std::string csv);

  /// The tables kind by kind, and then in the order of their adding.
  std::string text() const;
  /// By name.
  const std::map<std::string, std::string>& files() const { return files_; }

 private:
  std::string changes(int step) const;

  std::string stem_;
  std::map<std::string, std::string> files_;
  std::deque<Table> tables_;
  std::map<std::string, int> names_;  ///< each with the last number that was put after it
};

std::string toml_string(const std::string& text);
std::string toml_number(double value);
/// A long one takes several lines.
std::string toml_list(const std::vector<std::string>& values);
std::string toml_vector(const Vec3& vector, int dimension);
/// One string, or a list of them.
std::string toml_groups(std::vector<std::string> names);

}  // namespace stickslip
