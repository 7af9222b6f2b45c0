#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "stickslip/output/folder.h"

namespace stickslip {

/// The list of the files that a run or a sweep wrote in a folder, as it stands on the disk. A line
/// is a name, which comes before its file is written, or `/CHECKSUM NAME`, which comes after.
/// Nothing here communicates.
class Manifest {
 public:
  /// It is empty if the folder has none.
  Manifest(std::filesystem::path folder, Product product);

  static std::string seal_line(const std::string& name, std::uint64_t sum);

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path file() const { return folder_ / name_; }
  /// In the order in which they were first written.
  const std::vector<std::string>& names() const { return names_; }
  bool lists(const std::string& name) const { return sums_.count(name) > 0; }
  bool has_file(const std::string& name) const;
  bool has_files() const;
  /// Whether the file is listed, and still what was written.
  bool is_intact(const std::string& name) const;

  /// Lists a file that is known to be ours, as it is now.
  void adopt(const std::string& name);
  /// Writes the first `entries` as the manifest of a folder, with a checksum for each.
  void store(const std::filesystem::path& target, std::size_t entries) const;

  /// Removes those of the files that are intact, and the subfolders that this empties.
  void remove(const std::vector<std::string>& files) const;
  /// Removes the manifest too.
  void remove_all() const;
  /// Moves the files, intact or not, and the manifest. A file whose place is taken stays.
  void move_all(const std::filesystem::path& target) const;

 private:
  void add(const std::string& name);
  void remove_empty_subfolders(const std::vector<std::string>& files) const;

  std::filesystem::path folder_;
  std::string name_;
  std::vector<std::string> names_;
  std::map<std::string, std::string> sums_;  ///< empty where there is none
  bool has_sums_ = false;
  bool has_adopted_ = false;
  std::filesystem::file_time_type written_;
};

}  // namespace stickslip
