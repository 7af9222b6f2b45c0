#pragma once

#include "importer.h"

namespace stickslip {

/// A *MATERIAL and its cards, whose constants are read for the temperatures that its cells have.
class MaterialCards {
 public:
  using Values = std::vector<double>;
  using ByTemperature = std::map<double, Values>;

  MaterialCards(Importer& whole, const Card& card) : importer(whole), opening(card) {}

  /// Whether a card with this keyword belongs to the *MATERIAL before it.
  static bool has_keyword(const std::string& keyword);

  /// Takes the first card with the keyword. Null if there is none that is understood.
  const Card* take(const std::string& keyword) const;
  /// Each has the constants and then a temperature.
  std::vector<Values> records(const Card& card, int constants) const;
  Values constants(const Card& card, int constants) const;
  /// Pairs of a stress and a plastic strain.
  std::vector<std::pair<double, double>> curve(const Card& card) const;

  Importer& importer;
  const Card& opening;
  Importer::Cards cards;
  double coldest = HUGE_VAL;
  double hottest = -HUGE_VAL;

 private:
  Values at_temperatures(const Card& card, const ByTemperature& table) const;
};

/// What a case needs to know of a material's law.
struct ImportedLaw {
  Draft::Keys keys;
  double young = 0;
  std::optional<double> density;
  bool has_axes = false;
  bool expands = false;
  bool is_rubber = false;
};

/// `is_oriented` tells that a section gives the material axes.
ImportedLaw import_law(const MaterialCards& material, bool is_oriented);

}  // namespace stickslip
