#pragma once

#include <boost/test/unit_test.hpp>

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"

namespace stickslip::testing {

/// The last row of each step. The case's paths are relative to the root's `folder`.
inline std::vector<HistoryRow> run_case(const std::string& text,
                                        const std::filesystem::path& folder) {
  struct StepEnds : Observer {
    void increment(const HistoryRow& row, const Progress& progress, Snapshot&) override {
      if (progress.ends_step) rows.push_back(row);
    }
    std::vector<HistoryRow> rows;
  };
  Simulation simulation(Comm::world(), parse_case(text, folder / "case.toml"));
  StepEnds ends;
  const Outcome outcome = simulation.run(ends);
  BOOST_REQUIRE_MESSAGE(outcome.status == Status::converged, outcome.message);
  return ends.rows;
}

}  // namespace stickslip::testing
