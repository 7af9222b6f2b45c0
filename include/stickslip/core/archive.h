#pragma once

#include <map>
#include <sstream>
#include <tuple>

#include "stickslip/core/comm.h"
#include "stickslip/core/dense.h"
#include "stickslip/core/small.h"
#include "stickslip/core/span.h"

namespace stickslip {

/// What a checkpoint holds, by name.
struct SavedState {
  // Only the root has these two.
  std::map<std::string, Vector> numbers;
  std::map<std::string, std::vector<std::string>> texts;
  /// Lists of the size of the bulk. Each rank has a run of each, in the order of the ranks.
  std::map<std::string, Vector> runs;
};

class Archive;

/// How the items of a list are spread over the ranks. Calls are collective.
class ListOrder {
 public:
  virtual ~ListOrder() = default;

  /// `own` is this rank's part, with `width` values for each item, or empty on all ranks.
  virtual void serialize(const Archive& archive, const std::string& name, Vector& own,
                         int width) const = 0;
  /// This rank's part of so many.
  virtual int own_items(int total) const = 0;
};

/// Copies values into a SavedState or back, so that one function lists them for both ways. A value
/// whose name is not there stays as it is: that is how a later release reads an earlier one's
/// checkpoint. Calls are collective, and the values are the same on all ranks.
class Archive {
 public:
  enum class Way { save, restore };
  Archive(const Comm& comm, SavedState& state, Way way) : comm_(comm), state_(&state), way_(way) {}

  const Comm& comm() const { return comm_; }
  bool restores() const { return way_ == Way::restore; }
  /// Its names start with `part/`.
  Archive operator[](const std::string& part) const;
  /// Its vectors are this rank's parts of lists in that order, which must outlive it.
  Archive spread(const ListOrder& order) const;

  /// Numbers, Vec3, Mat3, text, and arrays or vectors of those. `names` has a word for each.
  template <class... Values>
  void serialize(const std::string& names, Values&... values) const {
    std::istringstream words(names);
    (serialize_one(next_word(words), values), ...);
  }

  /// For a list with `width` numbers in each item.
  void serialize_list(const std::string& name, Vector& numbers, int width) const;

  /// For this rank's run of a list. It gets back a run of any length. False if the list is not
  /// there.
  bool serialize_run(const std::string& name, Vector& run) const;

  /// A list of structs, column by column. `members` ties those of one item.
  template <class Item, class Members>
  void serialize_columns(const std::string& names, std::vector<Item>& items,
                         Members members) const {
    int size = count(items);
    if (order_ != nullptr) comm_.sum_each(size);
    serialize("count", size);
    items.resize(order_ != nullptr ? order_->own_items(size) : size);
    std::istringstream words(names);
    serialize_columns_from<0>(words, items, members);
  }

 private:
  static std::string next_word(std::istream& words);

  template <class Value, class Visit>
  static void for_each_number(Value& value, const Visit& visit) {
    if constexpr (std::is_same_v<Value, Vec3>) {
      for_each_number(value.entries, visit);
    } else if constexpr (std::is_same_v<Value, Mat3>) {
      for_each_number(value.rows, visit);
    } else if constexpr (std::is_class_v<Value>) {
      for (auto& entry : value) for_each_number(entry, visit);
    } else {
      visit(value);
    }
  }

  void serialize_one(const std::string& name, Vector& values) const {
    serialize_list(name, values, 1);
  }
  void serialize_one(const std::string& name, std::vector<std::string>& texts) const;
  void serialize_one(const std::string& name, std::string& text) const;

  template <class Value>
  void serialize_one(const std::string& name, std::vector<Value>& values) const {
    Vector numbers;
    for (Value value : values)
      for_each_number(value, [&](auto number) { numbers.push_back(static_cast<double>(number)); });
    int width = 0;
    Value sample{};
    for_each_number(sample, [&](auto /*number*/) { ++width; });
    serialize_list(name, numbers, width);
    if (!restores()) return;
    values.clear();
    for (std::size_t next = 0; next < numbers.size();) {
      Value value{};
      for_each_number(value, [&](auto& number) {
        number = static_cast<std::remove_reference_t<decltype(number)>>(numbers.at(next++));
      });
      values.push_back(value);
    }
  }

  template <class Value>
  void serialize_one(const std::string& name, Value& value) const {
    std::vector<Value> values{value};
    Archive whole = *this;
    whole.order_ = nullptr;
    whole.serialize_one(name, values);
    value = values.at(0);
  }

  template <std::size_t member, class Item, class Members>
  void serialize_columns_from(std::istream& words, std::vector<Item>& items,
                              Members members) const {
    using Tie = decltype(members(items.front()));
    if constexpr (member < std::tuple_size_v<Tie>) {
      std::vector<std::decay_t<std::tuple_element_t<member, Tie>>> column;
      column.reserve(items.size());
      for (Item& item : items) column.push_back(std::get<member>(members(item)));
      serialize_one(next_word(words), column);
      for (std::size_t i = 0; i < items.size(); ++i)
        std::get<member>(members(items[i])) = column.at(i);
      serialize_columns_from<member + 1>(words, items, members);
    }
  }

  Comm comm_;
  SavedState* state_;
  Way way_;
  std::string prefix_;
  const ListOrder* order_ = nullptr;
};

}  // namespace stickslip
