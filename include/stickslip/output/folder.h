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
  /// Adds to the first `kept` bytes of the file.
  explicit LineFile(const std::filesystem::path& file, std::uintmax_t kept = 0);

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
  /// another manifest stay, and so do the first `kept` files of a run that is resumed.
  ResultFolder(const Comm& comm, std::filesystem::path path, int kept = 0,
               const std::string& manifest = ".stickslip-files");

  const std::filesystem::path& path() const { return path_; }

  // The rest do not communicate, and throw SystemErrors. Only `fill` is for ranks other than root.

  /// Enters a file in the manifest and creates its subfolder.
  void claim(const std::string& name);
  bool has_claimed(const std::string& name) const { return claimed_.count(name) > 0; }
  int claims() const { return static_cast<int>(claimed_.size()); }
  /// Writes a file that has been claimed.
  void fill(const std::string& name, const std::string& content) const;
  /// Claims a file and writes it in one move: a reader never sees a part of it.
  void write(const std::string& name, const std::string& content);
  /// The same, but a crash of the machine too leaves either the old file or the new one, and with
  /// the new one the file that it `follows`.
  void write_durably(const std::string& name, const std::string& content,
                     const std::string& follows);
  /// Claims a file and opens it, to add to `start`.
  LineFile open(const std::string& name, const std::string& start = "");

 private:
  void draft(const std::string& name, const std::string& content);
  void publish(const std::string& name, const std::string& content);

  std::filesystem::path path_;
  LineFile manifest_;
  std::set<std::string> claimed_;
};

}  // namespace stickslip
