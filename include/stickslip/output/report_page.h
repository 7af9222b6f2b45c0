#pragma once

#include "stickslip/input/case.h"
#include "stickslip/output/chart.h"
#include "stickslip/solve/results.h"

namespace stickslip {

/// Collects what `report.html` shows: how the run ended, its energy accounts, and each bond's crack
/// and toughness.
class ReportPage : public Observer {
 public:
  explicit ReportPage(const Case& input);

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override;

  /// One page that needs no other file, with `more` after its own charts.
  std::string html(const Outcome& outcome, const std::vector<Chart>& more = {}) const;

 private:
  std::string title_;
  Chart energies_;
  struct BondCharts {
    std::string name;
    Chart growth;
    Chart toughness;
  };
  std::vector<BondCharts> bonds_;
};

}  // namespace stickslip
