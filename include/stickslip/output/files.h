#pragma once

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

// Writing to the disk. Nothing here communicates, and failures are SystemErrors.

namespace stickslip {

[[noreturn]] void fail_to_write(const std::filesystem::path& file,
                                const std::string& cause = std::strerror(errno));

/// Where `replace_file` puts a file together.
constexpr const char* draft_name = ".stickslip-draft";

void write_file(const std::filesystem::path& file, const std::string& content);

/// Writes `folder / name` in one move: a reader never sees a part of it.
void replace_file(const std::filesystem::path& folder, const std::string& name,
                  const std::string& content);

struct FilePiece {
  std::size_t offset;
  std::string_view bytes;
};
/// Writes into the draft in `folder`, which is to become the file `name`, and waits for the disk.
void write_into_draft(const std::filesystem::path& folder, const std::string& name,
                      const std::vector<FilePiece>& pieces);

/// Waits until the disk has the file, where the file system can tell.
void force_to_disk(const std::filesystem::path& file);

/// Also to another disk, as a subfolder may be a link. It makes the folders that `to` needs.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// A text file that is flushed line by line.
class LineFile {
 public:
  LineFile() = default;
  /// Adds to the file, which it makes if there is none.
  explicit LineFile(const std::filesystem::path& file);

  void add(const std::string& line);

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
};

}  // namespace stickslip
