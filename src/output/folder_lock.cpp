#include "stickslip/output/folder_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".stickslip-lock";

/// Record locks, unlike flock's, work over NFS and are not passed on to the mesh readers.
struct flock whole_file() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return lock;
}

[[noreturn]] void refuse(const fs::path& folder) {
  throw InputError({folder.string(), 0, ""},
                   "another run of stickslip is using this folder. Wait for it to end, or choose "
                   "another folder with -o.");
}

}  // namespace

FolderLock::FolderLock(const Comm& comm, const fs::path& folder) : file_(folder / lock_name) {
  comm.on_root([&] {
    std::error_code reported_by_take;
    for (fs::path path = folder; path.has_relative_path() && !fs::exists(path, reported_by_take);
         path = path.parent_path())
      made_folders_.push_back(path);
    do {
      fs::create_directories(folder, reported_by_take);
    } while (!take());
  });
}

// A file system without locks fails in other ways, and then the run goes on without one.
bool FolderLock::take() {
  const int descriptor = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    throw SystemError(
        fmt::format("{}: cannot write the file: {}.", file_.string(), std::strerror(errno)));
  }
  struct flock lock = whole_file();
  if (fcntl(descriptor, F_SETLK, &lock) != 0 && (errno == EACCES || errno == EAGAIN)) {
    close(descriptor);
    refuse(file_.parent_path());
  }
  struct stat held {};
  struct stat named {};
  if (fstat(descriptor, &held) == 0 &&
      (stat(file_.c_str(), &named) != 0 || named.st_ino != held.st_ino)) {
    close(descriptor);
    return false;
  }
  descriptor_ = descriptor;
  pass_signal(0);  // a run that was killed may have left one
  return true;
}

FolderLock::~FolderLock() {
  release();
}

void FolderLock::release() {
  if (descriptor_ < 0) return;
  unlink(file_.c_str());
  close(std::exchange(descriptor_, -1));
  for (const fs::path& folder : made_folders_) rmdir(folder.c_str());  // only if it is empty
}

bool FolderLock::is_taken(const fs::path& folder) {
  const int descriptor = open((folder / lock_name).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  struct flock lock = whole_file();
  const bool has_holder = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  close(descriptor);
  return has_holder;
}

bool FolderLock::pass_signal(int number) const {
  return truncate(file_.c_str(), number) == 0;
}

int FolderLock::passed_signal() const {
  struct stat status {};
  return fstat(descriptor_, &status) == 0 ? static_cast<int>(status.st_size) : 0;
}

}  // namespace stickslip
