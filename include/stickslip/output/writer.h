#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stickslip/input/case.h"
#include "stickslip/output/folder.h"
#include "stickslip/output/series.h"
#include "stickslip/solve/results.h"

namespace stickslip {

/// Writes the history, the contact tables and the ParaView files as a run goes. A write that fails
/// is a SystemError on all ranks.
class ResultWriter : public Observer {
 public:
  /// In a run that is resumed, the root has the `history` so far.
  ResultWriter(const Comm& comm, ResultFolder& folder, const Case& input, Timings& timings,
               const std::string& history = "");

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override;
  void failure(Snapshot& iterate) override;
  void finish(Snapshot& state, const BulkFields& fatigue) override;

  /// Restoring also takes the frames that came later out of the series. Collective.
  void serialize(const Archive& archive);

 private:
  bool selects(const Pass& pass) const;
  void write_history(const HistoryRow& row);
  void write_bulk(const std::string& stem, const BulkFields& fields);
  void write_tables(const std::vector<ContactResult>& contacts, const std::string& label);
  void write_table(const std::string& stem, const std::string& text);

  Comm comm_;
  ResultFolder& folder_;
  Timings& timings_;
  OutputInput options_;
  std::vector<Pass> passes_;
  std::vector<int> last_cycles_;  ///< by step
  bool has_contacts_;
  std::optional<double> last_time_;  ///< of the history
  Series bulk_series_{"solution"};
  Series contact_series_{"contact"};
};

}  // namespace stickslip
