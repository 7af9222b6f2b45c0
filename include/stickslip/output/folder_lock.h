#pragma once

#include <filesystem>
#include <vector>

#include "stickslip/core/comm.h"

namespace stickslip {

/// Keeps other runs and sweeps out of a folder. The kernel holds the lock, so it ends with the
/// process however that ends.
class FolderLock {
 public:
  /// Creates the folder. Throws an InputError if another process has it. Collective.
  FolderLock(const Comm& comm, const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  // The rest do not communicate.

  /// Whether another process has the folder. This one must not.
  static bool is_taken(const std::filesystem::path& folder);
  /// Does what the destructor would.
  void release();

  /// Passes a signal to the root, which has the lock, as the length of the lock's file: a message
  /// would not arrive while the ranks are busy. False if the lock is gone.
  bool pass_signal(int number) const;
  /// Zero if no rank has passed one.
  int passed_signal() const;

 private:
  /// False if the file was removed in the meantime, by a run that ended.
  bool take();

  std::filesystem::path file_;
  int descriptor_ = -1;
  std::vector<std::filesystem::path> made_folders_;  ///< the innermost first
};

}  // namespace stickslip
