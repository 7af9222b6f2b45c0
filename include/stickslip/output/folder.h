#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "stickslip/core/comm.h"

namespace stickslip {

/// A text file that is flushed line by line. Failures are SystemErrors, on this rank alone.
class LineFile {
 public:
  LineFile() = default;
  explicit LineFile(const std::filesystem::path& file);

  void add(const std::string& line);

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
};

/// The folder of one run's results. It lists the files that the run writes in a manifest, so that
/// the next run can remove them and no others. Names are relative to the folder.
class ResultFolder {
 public:
  /// Throws an InputError unless results could be written there. Collective; leaves no trace.
  static void probe(const Comm& comm, const std::filesystem::path& path);

  /// Creates the folder and removes the results of an earlier run. Collective. Results with
  /// another manifest stay.
  ResultFolder(const Comm& comm, std::filesystem::path path,
               const std::string& manifest = ".stickslip-files");

  const std::filesystem::path& path() const { return path_; }

  // The rest do not communicate, and throw SystemErrors. Only `fill` is for ranks other than root.

  /// Enters a file in the manifest and creates its subfolder.
  void claim(const std::string& name);
  /// Writes a file that has been claimed.
  void fill(const std::string& name, const std::string& content) const;
  /// Claims a file and writes it in one move: a reader never sees a part of it.
  void write(const std::string& name, const std::string& content);
  /// Claims a file and opens it.
  LineFile open(const std::string& name);

 private:
  std::filesystem::path path_;
  LineFile manifest_;
  std::set<std::string> claimed_;
};

}  // namespace stickslip
