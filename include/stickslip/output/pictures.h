#pragma once

#include "stickslip/solve/simulation.h"

namespace stickslip {

/// Draws the report's figures of the bodies at the end of a run. Each is HTML, on the root.
class Pictures : public Observer {
 public:
  explicit Pictures(const Simulation& simulation) : simulation_(simulation) {}

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override;
  void finish(Snapshot& state, const BulkFields& fatigue) override;

  /// The materials, with the supports, loads, grips and contacts.
  const std::string& model() const { return model_; }
  const std::string& stress() const { return stress_; }
  const std::string& fatigue() const { return fatigue_; }

 private:
  /// The state at the end of a step, by the points of the bulk's fields.
  struct Strained {
    double energy = 0;
    std::string when;
    std::vector<Vec3> displacements;
    Vector stresses;
  };
  static Strained strained(const BulkFields& fields, double energy, std::string when);

  const Simulation& simulation_;
  Strained most_strained_;  ///< is drawn if the run ends unloaded
  double last_energy_ = 0;
  std::string model_;
  std::string stress_;
  std::string fatigue_;
};

}  // namespace stickslip
