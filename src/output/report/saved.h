#pragma once

#include <filesystem>
#include <map>

#include "stickslip/core/dense.h"
#include "stickslip/input/case.h"
#include "stickslip/solve/results.h"

namespace stickslip::report {

/// Of a table that the run wrote. Empty if there is none.
std::map<std::string, Vector> read_columns(const std::filesystem::path& file);

/// history.csv, by columns.
struct History {
  /// The rows of one pass through a step.
  struct Leg {
    int pass = 0;  ///< index into Case::passes
    std::string label;
    int first_row = 0;
    int last_row = 0;
  };

  History(const Case& input, const std::filesystem::path& folder);

  int rows() const { return legs.empty() ? 0 : legs.back().last_row + 1; }
  /// Empty if there is no such column.
  const Vector& operator[](const std::string& name) const;
  /// The columns `NAME`x, `NAME`y and `NAME`z.
  Vec3 vector(const std::string& name, int row) const;

  std::map<std::string, Vector> columns;
  std::vector<Leg> legs;
  /// Then time stands all but still for some rows, in which the load goes back along its ramp.
  bool has_snap_back = false;
  bool has_jumps = false;  ///< over cycles
};

/// The table of a contact at the end of a leg, as far as the report uses it.
struct ContactState {
  History::Leg leg;
  std::vector<PointResult> points;  ///< their `state` is the depth of wear
  bool has_slip =
      true;  ///< their `slip` is that of the leg, for which the table before it is needed
};

/// Up to `most` of the tables that were written, spread over the run, with the last among them.
std::vector<ContactState> saved_states(const Case& input, int contact, const History& history,
                                       const std::filesystem::path& folder, int most);

}  // namespace stickslip::report
