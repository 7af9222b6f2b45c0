#pragma once

#include "series.h"

namespace stickslip {

/// Series at nodes that lie in different places, or one series without a node.
struct NodalSeries {
  std::vector<int> nodes;
  std::vector<const Series*> series;
  std::string wish{};  ///< for the names of its tables
};

/// Writes series as numbers or expressions, one for each step. Amplitudes, and values that differ
/// from node to node, become tables.
class Formulas {
 public:
  /// With an initial stress, a case has its first loads in full from the start unless they are
  /// spelt out.
  Formulas(Importer& importer, bool has_initial_stress)
      : importer_(importer), has_initial_stress_(has_initial_stress) {}

  /// "free" or "hold" in steps that give none.
  std::vector<std::string> of_motion(const NodalSeries& field);
  std::vector<std::string> of_load(const NodalSeries& field);
  std::vector<std::string> of_motion(const Series& series) { return of_motion({{}, {&series}}); }
  std::vector<std::string> of_load(const Series& series) { return of_load({{}, {&series}}); }
  /// A change of the plain part is left to the step's `ramp`, unless it is to be `spelt_out`.
  std::string in_step(const NodalSeries& field, int step, bool spelt_out);
  /// A number if they are all the same.
  std::string of_values(const std::vector<int>& nodes, const std::vector<double>& values,
                        const std::string& wish);

 private:
  std::string call(const Amplitude& amplitude);
  std::string call_table(const Amplitude& amplitude, const std::string& time);

  Importer& importer_;
  bool has_initial_stress_;
  std::map<const Amplitude*, std::string> calls_;
  std::map<std::pair<std::vector<int>, std::vector<double>>, std::string> fields_;
};

/// A number as it is, and an expression in quotes.
std::string toml_value(const std::string& formula);
std::vector<std::string> toml_values(std::vector<std::string> formulas);
/// From the formulas of each component, a list for each step.
std::vector<std::string> toml_vectors(const std::vector<std::vector<std::string>>& components);
/// `slopes` times the place, plus `constant`.
std::string linear_formula(const Vec3& slopes, double constant, int dimension);

/// These nodes, in sets of which none has two in one place, where a table could not tell them
/// apart.
std::vector<std::vector<int>> apart_in_place(const Importer& importer,
                                             const std::vector<int>& nodes);

}  // namespace stickslip
