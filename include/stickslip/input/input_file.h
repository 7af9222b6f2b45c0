#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stickslip/core/comm.h"
#include "stickslip/core/errors.h"

namespace stickslip {

/// One value of a case, however the file spells it.
struct Statement {
  std::string key;    ///< such as "contact[2].friction.static"
  std::string value;  ///< with those of the parameters that it uses
  Origin origin;
  int step = 0;  ///< the number of its `[[step]]` table from 1, if it is in one
};

/// A case file or a hold file, with the overrides that go with it.
struct InputFile {
  std::filesystem::path path;
  std::string text;
  std::vector<std::string> overrides{};

  /// Whether it has a key or a table of this name at its top level.
  bool has(const std::string& key) const;
  bool is_case() const { return has("mesh") || has("material"); }

  /// The values of a valid case that no step could change, as text. Two cases with the same text
  /// differ in friction, loads and motions alone, so they have the same stiffness matrix.
  std::string structure() const;

  /// All the values of a valid case, apart from the parameters as such.
  std::vector<Statement> statements() const;

  /// Text that changes with the numbers of its `[[table]]`s and its files of equations.
  std::string table_data() const;
};

/// The root reads the file, and all ranks get its text. `what` names its kind in messages.
std::string read_text_file(const Comm& comm, const std::filesystem::path& file,
                           const std::string& what);

/// The same for a case, with advice for someone who names a folder or a mesh.
std::string read_case_text(const Comm& comm, const std::filesystem::path& file);

}  // namespace stickslip
