#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "interpolant.h"

namespace stickslip {
namespace input {

struct DataTable {
  int coordinates = 0;
  std::shared_ptr<const Interpolant> interpolant;
  std::string checksum;  ///< of the numbers, however the file spells them
  std::string headings;  ///< as in Rows
};

DataTable data_table(const Rows& table);

/// Every rank reads the file for itself. `asked_at` is the key that names it.
DataTable read_data_table(const std::filesystem::path& file, const Origin& asked_at);
/// The same for its rows alone.
Rows read_rows(const std::filesystem::path& file, const Origin& asked_at);

std::string checksum_of(const Rows& table);

}  // namespace input

class DataTables {
 public:
  void add(const std::string& name, input::DataTable table) { tables_[name] = std::move(table); }
  /// Null if there is none.
  const input::DataTable* find(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::map<std::string, input::DataTable> tables_;
};

}  // namespace stickslip
