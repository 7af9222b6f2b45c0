#include "data_tables.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "case_limits.h"
#include "csv_rows.h"
#include "stickslip/core/checksum.h"

namespace stickslip {
namespace input {
namespace {

std::string text_of(const std::filesystem::path& file, const Origin& asked_at) {
  const auto refuse = [&](const std::string& reason) {
    throw InputError(asked_at, fmt::format("cannot read \"{}\": {}", file.string(), reason));
  };
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(file, error);
  if (error) refuse(error.message() + ". Name a CSV file, relative to the case file.");
  if (bytes > limits::table_bytes)
    refuse(fmt::format("its {} bytes are more than the limit of {}. Thin out its rows.", bytes,
                       limits::table_bytes));
  std::string text(bytes, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), static_cast<long>(bytes)))
    refuse(std::string(std::strerror(errno)) + '.');
  return text;
}

}  // namespace

std::string checksum_of(const Rows& table) {
  std::vector<double> numbers;
  numbers.reserve(table.rows.size() * (table.coordinates + 1));
  for (const Row& row : table.rows) {
    for (int d = 0; d < table.coordinates; ++d) numbers.push_back(row.at[d] + 0.0);
    numbers.push_back(row.value + 0.0);
  }
  return checksum_text(checksum(numbers));
}

Rows read_rows(const std::filesystem::path& file, const Origin& asked_at) {
  return csv_rows(text_of(file, asked_at), {file.string(), 0, asked_at.subject});
}

DataTable data_table(const Rows& table) {
  std::unique_ptr<Interpolant> grid = grid_interpolant(table);
  return {table.coordinates, grid ? std::move(grid) : scattered_interpolant(table),
          checksum_of(table), table.headings};
}

DataTable read_data_table(const std::filesystem::path& file, const Origin& asked_at) {
  // A sweep reads its case for every member. A table that is still in use is not built again.
  struct Known {
    DataTable rest;
    std::weak_ptr<const Interpolant> interpolant;
  };
  thread_local std::map<std::size_t, Known> by_text;
  const std::string text = text_of(file, asked_at);
  Known& known = by_text[std::hash<std::string>()(text)];
  DataTable table = known.rest;
  table.interpolant = known.interpolant.lock();
  if (table.interpolant) return table;
  table = data_table(csv_rows(text, {file.string(), 0, asked_at.subject}));
  known = {table, table.interpolant};
  known.rest.interpolant.reset();
  return table;
}

}  // namespace input

const input::DataTable* DataTables::find(const std::string& name) const {
  const auto found = tables_.find(name);
  return found == tables_.end() ? nullptr : &found->second;
}

std::vector<std::string> DataTables::names() const {
  std::vector<std::string> all;
  all.reserve(tables_.size());
  for (const auto& table : tables_) all.push_back(table.first);
  return all;
}

}  // namespace stickslip
