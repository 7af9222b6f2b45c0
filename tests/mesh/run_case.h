#pragma once

#include <boost/test/unit_test.hpp>

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"

namespace stickslip::testing {

enum class Rows { step_ends, all };

/// The case's paths are relative to the root's `folder`.
inline std::vector<HistoryRow> run_case(const std::string& text,
                                        const std::filesystem::path& folder,
                                        Rows wanted = Rows::step_ends) {
  struct Recorder : Observer {
    void increment(const HistoryRow& row, const Progress& progress, Snapshot&) override {
      if (keeps_all || progress.ends_step) rows.push_back(row);
    }
    bool keeps_all = false;
    std::vector<HistoryRow> rows;
  };
  Simulation simulation(Comm::world(), parse_case(text, folder / "case.toml"));
  Recorder recorder;
  recorder.keeps_all = wanted == Rows::all;
  const Outcome outcome = simulation.run(recorder);
  BOOST_REQUIRE_MESSAGE(outcome.status == Status::converged, outcome.message);
  return recorder.rows;
}

}  // namespace stickslip::testing
