#pragma once

#include <string>
#include <vector>

#include "stickslip/solve/results.h"

// The contents of VTK's XML files. Nothing here touches the disk or communicates.

namespace stickslip {

/// Both come from one grid, so the second declares just the arrays that the first has.
struct BulkFiles {
  std::string vtu;   ///< one rank's piece of the bodies
  std::string pvtu;  ///< the file that joins such pieces
};

/// `pieces` are named relative to the file that joins them.
BulkFiles bulk_files(const BulkFields& fields, const std::vector<std::string>& pieces = {});

/// Cells with only their state fields.
std::string map_vtu(const BulkFields& fields);

/// The surfaces of all contacts in one grid.
std::string contact_vtu(const std::vector<ContactResult>& contacts);

}  // namespace stickslip
