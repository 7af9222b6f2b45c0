#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "stickslip/core/comm.h"
#include "stickslip/output/files.h"

namespace stickslip {

/// A run and a sweep can share a folder, and each leaves the other's files alone.
enum class Product { run, sweep };

/// What becomes of the results that a folder has. By default they move to previous/N.
struct Succession {
  Product product = Product::run;
  bool overwrites = false;  ///< they are removed
  /// In a run that is resumed: how many of its first files stay. The others are removed.
  std::optional<int> kept{};
  std::vector<std::string> vouched{};  ///< files that are known to be ours, listed or not
};

/// The folder of one run's results. A manifest lists the files that the run writes, with their
/// checksums. No other file is ever overwritten or removed: one that is in the way moves to
/// previous/N. Names are relative to the folder.
class ResultFolder {
 public:
  /// Throws an InputError unless results could be written there. Collective; leaves no trace.
  static void probe(const Comm& comm, const std::filesystem::path& path);
  /// The same if a file of the user's has the name of a main result.
  static void refuse_foreign(const Comm& comm, const std::filesystem::path& path, Product product);

  /// Creates the folder and clears it of earlier results. Collective.
  ResultFolder(const Comm& comm, std::filesystem::path path, const Succession& succession = {});

  const std::filesystem::path& path() const { return path_; }

  /// Like `write`, for a file with the checksum `sum` of which each rank has some pieces. A crash
  /// of the machine too leaves either the old file or the new one, and with the new one the file
  /// that it `follows`. Collective.
  void write_together(const Comm& comm, const std::string& name,
                      const std::vector<FilePiece>& pieces, std::uint64_t sum,
                      const std::string& follows);

  // The rest do not communicate, and throw SystemErrors. Only `fill` is for ranks other than root.

  /// Enters a file in the manifest and creates its subfolder.
  void claim(const std::string& name);
  bool has_claimed(const std::string& name) const;
  int claims() const;
  /// Writes a file that has been claimed. Returns the checksum with which the root is to `seal` it.
  std::uint64_t fill(const std::string& name, const std::string& content) const;
  void seal(const std::string& name, std::uint64_t sum);
  /// Claims a file and writes it in one move: a reader never sees a part of it.
  void write(const std::string& name, const std::string& content);
  /// Writes a file that is to grow between its `start` and its `end`.
  void open(const std::string& name, const std::string& start, const std::string& end = "");
  /// In one write, whose cost does not grow with the file.
  void extend(const std::string& name, const std::string& text);

  /// At the end of the run: removes the oldest results in previous/.
  void prune(bool has_completed);
  /// After a failure: puts back the results that made way, if any did. This run's are removed, or
  /// if they are `worth_keeping` take the others' place.
  void withdraw(bool worth_keeping);
  /// What the user should hear of files that were moved or removed, since the last call.
  std::string take_notes();

  /// Keeps the other threads from writing.
  std::unique_lock<std::recursive_mutex> pause() const { return std::unique_lock(guard_); }

  /// For a run that is stopped before it has the folder: adds a summary, unless it would stand
  /// among another run's results. False if it does not.
  static bool leave_summary(const std::filesystem::path& path, const std::string& text,
                            bool resumes);

 private:
  struct GrowingFile {
    std::ofstream stream;
    std::string end;
    std::streamoff size = 0;  ///< like the checksum, without the end
    std::uint64_t sum = 0;
  };

  void take_over(const Succession& succession);
  void rescue(const std::string& name);

  std::filesystem::path path_;
  Product product_;
  LineFile manifest_;
  std::set<std::string> claimed_;
  std::map<std::string, GrowingFile> growing_;
  std::filesystem::path set_aside_;  ///< where the earlier results went
  std::filesystem::path rescued_;    ///< where the user's files go
  std::string notes_;
  mutable std::recursive_mutex guard_;
};

}  // namespace stickslip
