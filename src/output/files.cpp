#include "stickslip/output/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

bool store(const fs::path& file, const std::string& content) {
  std::ofstream stream(file, std::ios::binary);
  stream << content;
  stream.close();
  return !stream.fail();
}

/// False only if the disk reports an error: not every file system can do this.
bool reaches_disk(const fs::path& file) {
  const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return true;
  const int error = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  errno = error;
  return error != EIO && error != ENOSPC && error != EDQUOT;
}

}  // namespace

void fail_to_write(const fs::path& file, const std::string& cause) {
  throw SystemError(fmt::format("{}: cannot write the file: {}.", file.string(), cause));
}

void write_file(const fs::path& file, const std::string& content) {
  if (!store(file, content)) fail_to_write(file);
}

void replace_file(const fs::path& folder, const std::string& name, const std::string& content) {
  const fs::path draft = folder / draft_name;
  if (!store(draft, content)) {
    const std::string cause = std::strerror(errno);
    std::error_code ignored;
    fs::remove(draft, ignored);
    fail_to_write(folder / name, cause);
  }
  move_file(draft, folder / name);
}

void write_into_draft(const fs::path& folder, const std::string& name,
                      const std::vector<FilePiece>& pieces) {
  std::ofstream stream(folder / draft_name, std::ios::binary | std::ios::in);
  for (const auto& [offset, bytes] : pieces)
    stream.seekp(static_cast<std::streamoff>(offset)) << bytes;
  stream.close();
  if (stream.fail() || !reaches_disk(folder / draft_name)) fail_to_write(folder / name);
}

void force_to_disk(const fs::path& file) {
  if (!reaches_disk(file)) fail_to_write(file);
}

void move_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to.parent_path(), error);
  fs::rename(from, to, error);
  if (error == std::errc::cross_device_link &&
      fs::copy_file(from, to, fs::copy_options::overwrite_existing, error))
    fs::remove(from, error);
  if (error) fail_to_write(to, error.message());
}

LineFile::LineFile(const fs::path& file)
    : file_(file), stream_(file, std::ios::binary | std::ios::app) {
  if (!stream_) fail_to_write(file_);
}

void LineFile::add(const std::string& line) {
  if (!(stream_ << line + '\n' << std::flush)) fail_to_write(file_);
}

}  // namespace stickslip
