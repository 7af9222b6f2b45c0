#include "stickslip/output/history_file.h"

#include <boost/tokenizer.hpp>
#include <cstdlib>
#include <fstream>

#include "stickslip/core/errors.h"
#include "stickslip/output/tables.h"

namespace stickslip {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t leading_columns = 5;

/// Names have no commas or quotes. A line without its end has no cells.
Cells next_cells(std::istream& stream) {
  std::string line;
  if (!std::getline(stream, line) || stream.eof()) return {};
  const boost::tokenizer<boost::char_separator<char>> cells(line, boost::char_separator(",\r"));
  return {cells.begin(), cells.end()};
}

std::optional<HistoryRow> row_of(const Cells& header, const Cells& cells) {
  if (cells.size() != header.size() || cells.size() < leading_columns) return std::nullopt;
  std::vector<double> numbers(cells.size());
  for (std::size_t i = 1; i < cells.size(); ++i) {
    char* end = nullptr;
    numbers[i] = std::strtod(cells[i].c_str(), &end);
    if (*end != '\0') return std::nullopt;
  }
  const auto whole = [&](int i) { return static_cast<int>(numbers[i]); };
  HistoryRow row{cells[0], whole(1), whole(2), numbers[3], whole(4), {}};
  for (std::size_t i = leading_columns; i < cells.size(); ++i)
    row.values.emplace_back(header[i], numbers[i]);
  return row;
}

}  // namespace

std::string recall_history(const std::filesystem::path& file, const Outcome& so_far) {
  if (so_far.increments == 0) return "";
  std::ifstream stream(file, std::ios::binary);
  const Cells header = next_cells(stream);
  const NamedValues& columns = so_far.final.values;
  std::string text = history_header(so_far.final) + '\n';
  for (int number = 1; number <= so_far.increments; ++number) {
    std::optional<HistoryRow> row = row_of(header, next_cells(stream));
    if (row) row->take_columns(columns);
    const std::string line = row ? history_line(*row) : "";
    if (!row || (number == so_far.increments && line != history_line(so_far.final))) {
      throw InputError({file.string(), number + 1, ""},
                       "this row is missing or changed, and the checkpoint goes on from it. Put "
                       "back the file as the run left it, or start afresh without --resume.");
    }
    text.append(line).append("\n");
  }
  return text;
}

bool only_adds_rows(const std::filesystem::path& file, const std::string& text) {
  std::ifstream stream(file, std::ios::binary);
  const Cells header = next_cells(stream);
  std::string start(text.size(), ' ');
  stream.seekg(0).read(start.data(), static_cast<std::streamsize>(start.size()));
  if (text.empty() || start != text) return false;
  for (Cells cells = next_cells(stream); stream.good(); cells = next_cells(stream)) {
    if (!row_of(header, cells)) return false;
  }
  return true;
}

}  // namespace stickslip
