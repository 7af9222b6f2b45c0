// Decks of a unit cube with E = 1000, Poisson's ratio 0 and a density of 1, which stands on BOT.
#pragma once

#include "run_deck.h"

namespace stickslip::testing {

constexpr const char* abaqus = "** Program: Abaqus\n";
constexpr const char* calculix = "** Program: CalculiX\n";

inline std::string cube_and(const std::string& cards) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/dsload_replaces_dload.inp");
  return deck.substr(0, deck.find("*STEP")) + cards;
}

inline std::string step(const std::string& cards,
                        const std::string& procedure = "*STATIC, DIRECT\n1, 1") {
  return fmt::format("*STEP\n{}\n{}*END STEP\n", procedure, cards);
}

inline void check_left_out(const std::string& deck, const std::string& expected) {
  const std::string list = left_out_of(deck);
  BOOST_TEST(boost::contains(list, expected), "expected '" << expected << "', got: " << list);
}

/// With these cards in place of its elasticity. It is free to widen.
inline std::string cube_of(const std::string& law, const std::string& cards) {
  std::string deck = boost::replace_first_copy(cube_and(cards), "*ELASTIC\n1000., 0.\n", law);
  boost::replace_first(deck, "BOT, 1, 3\n", "BOT, 3, 3\n1, 1, 2\n2, 2, 2\n");
  return deck;
}

/// Two such cubes, lo on N_lo_z0 and up, with these cards in place of the contact and the steps.
/// They meet at lo_z1 and up_z0, and N_up_z1 is held sideways.
inline std::string two_cubes_and(const std::string& cards) {
  const std::string deck = read_file(source_dir() / "tests/import/decks/soft_tie.inp");
  return deck.substr(0, deck.find("*SURFACE INTERACTION")) +
         "*BOUNDARY\nN_lo_z0, 1, 3\nN_up_z1, 1, 2\n" + cards;
}

inline HistoryRow end_of(const std::string& deck, const std::string& probe = "0, 0, 1") {
  return run_deck(deck, probe).back();
}

}  // namespace stickslip::testing
