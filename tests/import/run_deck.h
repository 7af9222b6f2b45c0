#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string.hpp>

#include "mesh/checks.h"
#include "mesh/run_case.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip::testing {

inline ImportedDeck imported(const std::string& deck) {
  const Scratch scratch;
  return import_deck(scratch.write("a.inp", deck), scratch.path() / "a.toml");
}

inline std::string left_out_of(const std::string& deck) {
  return fmt::format("{}", fmt::join(imported(deck).left_out, "\n"));
}

/// Imports into another folder, and adds a probe "p" at these coordinates.
inline std::vector<HistoryRow> run_deck(const std::string& deck,
                                        const std::string& probe = "0, 0, 1",
                                        Rows rows = Rows::all) {
  const Scratch scratch;
  const auto folder = scratch.path() / "cases";
  std::filesystem::create_directory(folder);
  const ImportedDeck result = import_deck(scratch.write("a deck.inp", deck), folder / "case.toml");
  BOOST_REQUIRE_MESSAGE(result.left_out.empty(),
                        fmt::format("{}", fmt::join(result.left_out, "\n")));
  if (!result.sets_file.empty()) scratch.write(result.sets_file, result.sets_text);
  for (const auto& [file, text] : result.data_files) scratch.write(file, text);
  return run_case(fmt::format("{}[[probe]]\nname = 'p'\nat = [{}]\n", result.case_text, probe),
                  folder, rows);
}

}  // namespace stickslip::testing
