#include "manifest.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <set>
#include <utility>

#include "stickslip/core/checksum.h"
#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// How long after its line in the manifest a file may still have been written by us.
constexpr std::chrono::seconds writing_time{1};

/// No file has this checksum.
constexpr const char* no_sum = "-";

bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

std::string sum_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<char> buffer(1 << 16);
  std::uint64_t sum = 0;
  while (stream.read(buffer.data(), static_cast<std::streamsize>(buffer.size())).gcount() > 0)
    sum = checksum({buffer.data(), static_cast<std::size_t>(stream.gcount())}, sum);
  return stream.eof() ? checksum_text(sum) : "unreadable";
}

}  // namespace

Manifest::Manifest(fs::path folder, Product product)
    : folder_(std::move(folder)),
      name_(product == Product::run ? ".stickslip-files" : ".stickslip-sweep-files") {
  std::error_code absent;
  written_ = fs::last_write_time(file(), absent);
  std::ifstream stream(file(), std::ios::binary);
  for (std::string line; std::getline(stream, line) && !stream.eof();) {
    const std::size_t space = line.find(' ');
    if (stays_inside(line)) {
      add(line);
    } else if (space != std::string::npos && lists(line.substr(space + 1))) {
      sums_[line.substr(space + 1)] = line.substr(1, space - 1);
      has_sums_ = true;
    }
  }
}

std::string Manifest::seal_line(const std::string& name, std::uint64_t sum) {
  return fmt::format("/{} {}", checksum_text(sum), name);
}

void Manifest::add(const std::string& name) {
  if (sums_.emplace(name, "").second) names_.push_back(name);
}

bool Manifest::has_file(const std::string& name) const {
  std::error_code error;
  return lists(name) && fs::is_regular_file(folder_ / name, error);
}

bool Manifest::has_files() const {
  return std::any_of(names_.begin(), names_.end(),
                     [&](const std::string& name) { return has_file(name); });
}

// A file has no checksum if version 0.1 wrote it, or if the run was killed over it. Its age tells.
bool Manifest::is_intact(const std::string& name) const {
  std::error_code error;
  const fs::path path = folder_ / name;
  if (!has_file(name) || fs::is_symlink(path, error)) return false;
  if (name == draft_name) return true;
  if (!sums_.at(name).empty()) return sums_.at(name) == sum_of(path);
  const bool may_be_later = has_sums_ || name == names_.back() || path.extension() == ".pvd";
  return fs::last_write_time(path, error) <= (may_be_later ? written_ + writing_time : written_);
}

void Manifest::adopt(const std::string& name) {
  add(name);
  sums_[name] = sum_of(folder_ / name);
  has_adopted_ = true;
}

void Manifest::store(const fs::path& target, std::size_t entries) const {
  std::string text;
  for (std::size_t i = 0; i < std::min(entries, names_.size()); ++i) {
    const std::string& name = names_[i];
    std::string sum = sums_.at(name);
    if (sum.empty()) sum = is_intact(name) ? sum_of(folder_ / name) : no_sum;
    text += fmt::format("{0}\n/{1} {0}\n", name, sum);
  }
  replace_file(target, name_, text);
}

void Manifest::remove(const std::vector<std::string>& files) const {
  for (const std::string& name : files) {
    std::error_code error;
    if (is_intact(name)) fs::remove(folder_ / name, error);
    if (error) {
      throw SystemError(fmt::format("{}: cannot remove the file: {}.", (folder_ / name).string(),
                                    error.message()));
    }
  }
  remove_empty_subfolders(files);
}

void Manifest::remove_all() const {
  remove(names_);
  unlink(file().c_str());
}

// Both folders have the manifest until the last file has moved, so a kill leaves no file unlisted.
void Manifest::move_all(const fs::path& target) const {
  std::error_code error;
  fs::create_directories(target, error);
  if (has_adopted_) {
    store(target, names_.size());
  } else {
    if (fs::copy_file(file(), target / name_, fs::copy_options::overwrite_existing, error))
      fs::last_write_time(target / name_, written_, error);
    if (error) fail_to_write(target / name_, error.message());
  }
  for (auto name = names_.rbegin(); name != names_.rend(); ++name) {
    if (has_file(*name) && !fs::exists(target / *name, error))
      move_file(folder_ / *name, target / *name);
  }
  remove_empty_subfolders(names_);
  unlink(file().c_str());
}

void Manifest::remove_empty_subfolders(const std::vector<std::string>& files) const {
  std::set<fs::path> subfolders;
  for (const fs::path name : files) {
    if (name.has_parent_path()) subfolders.insert(folder_ / name.parent_path());
  }
  for (const fs::path& subfolder : subfolders) rmdir(subfolder.c_str());
}

}  // namespace stickslip
