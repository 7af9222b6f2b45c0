#include "stickslip/output/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

constexpr const char* draft_name = ".stickslip-draft";

[[noreturn]] void fail(const fs::path& file, const std::string& cause = std::strerror(errno)) {
  throw SystemError(fmt::format("{}: cannot write the file: {}.", file.string(), cause));
}

[[noreturn]] void refuse(const fs::path& folder, const std::string& cause) {
  throw InputError(fmt::format("{}: cannot write results there: {}. Choose another folder with -o.",
                               folder.string(), cause));
}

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

/// The path itself if it exists, else the nearest thing above it that does.
fs::path nearest_existing(const fs::path& folder) {
  for (fs::path path = folder; !path.empty(); path = path.parent_path()) {
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found) continue;
    if (error) refuse(folder, error.message());
    return path;
  }
  return ".";
}

/// Only an attempt tells: permissions say nothing of quotas, read-only mounts or the superuser.
void try_writing(const fs::path& folder) {
  const fs::path existing = nearest_existing(folder);
  std::error_code error;
  if (!fs::is_directory(existing, error)) {
    refuse(folder, fmt::format("\"{}\" is not a folder", existing.string()));
  }
  std::string trial = existing / ".stickslip-XXXXXX";
  const int descriptor = mkstemp(trial.data());
  if (descriptor < 0 && errno == ENOSPC) fail(folder);
  if (descriptor < 0) refuse(folder, std::strerror(errno));
  close(descriptor);
  fs::remove(trial, error);
}

bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

/// Those that the rest of the manifest lists.
void remove_earlier_results(const fs::path& folder, std::istream& manifest) {
  std::set<fs::path> subfolders;
  std::error_code error;
  for (std::string line; std::getline(manifest, line);) {
    const fs::path name = line;
    if (!stays_inside(name) || !fs::is_regular_file(folder / name, error)) continue;
    fs::remove(folder / name, error);
    if (error) refuse(folder, fmt::format("cannot remove \"{}\": {}", line, error.message()));
    if (name.has_parent_path()) subfolders.insert(folder / name.parent_path());
  }
  for (const fs::path& subfolder : subfolders) rmdir(subfolder.c_str());  // only if it is empty
}

}  // namespace

LineFile::LineFile(const fs::path& file, std::uintmax_t kept) : file_(file) {
  std::error_code error;
  if (kept > 0) fs::resize_file(file, kept, error);
  if (error) fail(file_, error.message());
  stream_.open(file, std::ios::binary | (kept > 0 ? std::ios::app : std::ios::trunc));
  if (!stream_) fail(file_);
}

void LineFile::add(const std::string& line) {
  if (!(stream_ << line + '\n' << std::flush)) fail(file_);
}

void ResultFolder::probe(const Comm& comm, const fs::path& path) {
  comm.on_root([&] {
    try_writing(path);
    for (const char* subfolder : {"contact", "frames"}) try_writing(path / subfolder);
  });
}

ResultFolder::ResultFolder(const Comm& comm, fs::path path, int kept, const std::string& manifest)
    : path_(std::move(path)) {
  comm.on_root([&] {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) refuse(path_, error.message());
    std::ifstream earlier(path_ / manifest);
    std::uintmax_t bytes = 0;
    for (std::string line; claims() < kept && std::getline(earlier, line) && !earlier.eof();) {
      claimed_.insert(line);
      bytes += line.size() + 1;
    }
    remove_earlier_results(path_, earlier);
    manifest_ = LineFile(path_ / manifest, bytes);
    claim(draft_name);
  });
}

void ResultFolder::claim(const std::string& name) {
  if (!claimed_.insert(name).second) return;
  manifest_.add(name);
  std::error_code error;
  fs::create_directories((path_ / name).parent_path(), error);
  if (error) fail(path_ / name, error.message());
}

void ResultFolder::fill(const std::string& name, const std::string& content) const {
  if (!store(path_ / name, content)) fail(path_ / name);
}

void ResultFolder::write(const std::string& name, const std::string& content) {
  draft(name, content);
  publish(name, content);
}

void ResultFolder::write_durably(const std::string& name, const std::string& content,
                                 const std::string& follows) {
  if (!reaches_disk(path_ / follows)) fail(path_ / follows);
  draft(name, content);
  if (!reaches_disk(path_ / draft_name)) fail(path_ / name);
  publish(name, content);
}

void ResultFolder::draft(const std::string& name, const std::string& content) {
  claim(name);
  if (store(path_ / draft_name, content)) return;
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  fs::remove(path_ / draft_name, ignored);
  fail(path_ / name, cause);
}

void ResultFolder::publish(const std::string& name, const std::string& content) {
  std::error_code error;
  fs::rename(path_ / draft_name, path_ / name, error);
  // A subfolder may be a link to another disk.
  if (error == std::errc::cross_device_link) return fill(name, content);
  if (error) fail(path_ / name, error.message());
}

LineFile ResultFolder::open(const std::string& name, const std::string& start) {
  claim(name);
  if (!start.empty()) write(name, start);
  return LineFile(path_ / name, start.size());
}

}  // namespace stickslip
