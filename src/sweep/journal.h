#pragma once

#include <map>

#include "stickslip/core/dense.h"
#include "stickslip/output/folder.h"
#include "stickslip/sweep/member.h"

namespace stickslip::sweep {

/// Members by the values that they were run with.
using Records = std::map<Vector, Member>;

/// One line of JSON.
std::string record_line(const Vector& values, const Member& member);

/// A line that was cut off is passed over.
Records parse_records(const std::string& lines);

/// What a sweep resumes from: a folder with a file for each rank of each sweep. A file's first line
/// gives its format and the input that its members belong to.
class Journal {
 public:
  /// `input`, on the root, is all that a member depends on besides its values. Nothing is written
  /// yet. Collective.
  Journal(const Comm& comm, const std::filesystem::path& results, const std::string& input);

  /// The members that ended without an error. Throws an InputError if there are files, but none of
  /// this input. Collective.
  Records earlier() const;

  /// On this rank alone.
  void add(const std::string& line);

  /// On the root: the files of other sweeps, relative to the results. If this one `resumes`, those
  /// of its input are its own.
  std::vector<std::string> files_of_others(bool resumes) const;

  /// On the root, once all ranks are done: puts one file with these lines in place of all others.
  void replace_all(const std::string& lines);

 private:
  /// With their first lines.
  std::map<std::filesystem::path, std::string> files() const;
  LineFile start(const std::filesystem::path& file) const;

  Comm comm_;
  std::filesystem::path folder_;
  std::string header_;
  std::string stamp_;  ///< of this sweep
  std::optional<LineFile> own_;
};

}  // namespace stickslip::sweep
