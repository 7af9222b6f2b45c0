#pragma once

#include <filesystem>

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

  /// Throws the same error, but takes nothing and leaves no trace. Collective.
  static void probe(const Comm& comm, const std::filesystem::path& folder);

 private:
  /// False if the file was removed in the meantime, by a run that ended.
  bool take();

  std::filesystem::path file_;
  int descriptor_ = -1;
  bool made_folder_ = false;
};

}  // namespace stickslip
