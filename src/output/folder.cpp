#include "stickslip/output/folder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "manifest.h"
#include "stickslip/core/checksum.h"
#include "stickslip/core/errors.h"
#include "stickslip/output/checkpoint_file.h"
#include "stickslip/output/history_file.h"
#include "stickslip/output/previous.h"
#include "stickslip/output/summary.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& folder, const std::string& cause) {
  throw InputError(fmt::format("{}: cannot write results there: {}. Choose another folder with -o.",
                               folder.string(), cause));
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
  if (descriptor < 0 && errno == ENOSPC) fail_to_write(folder);
  if (descriptor < 0) refuse(folder, std::strerror(errno));
  close(descriptor);
  fs::remove(trial, error);
}

std::vector<const char*> main_results(Product product) {
  if (product == Product::sweep) return {"sweep.csv", "sweep.html", "sweep.json"};
  return {history_name,   "view.py",     "report.html",       summary_name,  checkpoint_name,
          "solution.pvd", "contact.pvd", "limit_surface.csv", "fatigue.vtu", "events.csv"};
}

}  // namespace

void ResultFolder::probe(const Comm& comm, const fs::path& path) {
  comm.on_root([&] {
    try_writing(path);
    for (const char* subfolder : {"contact", "frames", "paths", previous_name})
      try_writing(path / subfolder);
  });
}

void ResultFolder::refuse_foreign(const Comm& comm, const fs::path& path, Product product) {
  comm.on_root([&] {
    const Manifest manifest(path, product);
    for (const char* name : main_results(product)) {
      std::error_code error;
      if (manifest.lists(name) || !fs::is_regular_file(path / name, error)) continue;
      throw InputError({(path / name).string(), 0, ""},
                       "stickslip has no record of writing this file, and a result would take its "
                       "place. Move or rename it, or choose another folder with -o.");
    }
  });
}

ResultFolder::ResultFolder(const Comm& comm, fs::path path, const Succession& succession)
    : path_(std::move(path)), product_(succession.product) {
  comm.on_root([&] {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) refuse(path_, error.message());
    take_over(succession);
    claim(draft_name);
  });
}

void ResultFolder::take_over(const Succession& succession) {
  Manifest earlier(path_, product_);
  for (const std::string& name : succession.vouched) earlier.adopt(name);
  const std::vector<std::string>& names = earlier.names();
  const std::size_t kept = std::min<std::size_t>(succession.kept.value_or(0), names.size());
  if (succession.kept || succession.overwrites) {
    // A resumed run writes the files outside the subfolders again, and has no summary until it
    // ends.
    std::vector<std::string> stale;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool is_needed =
          succession.kept && (names[i] == checkpoint_name || names[i] == history_name);
      const bool is_stale = !is_needed && (i >= kept || names[i] == summary_name);
      if (is_stale) stale.push_back(names[i]);
      if (i < kept) claimed_.insert(names[i]);
      if (!is_stale && !fs::path(names[i]).has_parent_path() && !earlier.is_intact(names[i]))
        rescue(names[i]);
    }
    earlier.remove(stale);
    for (const std::string& name : stale) rescue(name);
  } else if (earlier.has_files()) {
    set_aside_ = next_previous(path_);
    earlier.move_all(set_aside_);
    notes_ += fmt::format("The earlier results moved to {}.{}\n", set_aside_.string(),
                          resuming_advice(set_aside_, product_));
  }
  earlier.store(path_, kept);
  manifest_ = LineFile(earlier.file());
  for (const std::string& name : succession.vouched) {
    if (succession.kept && claimed_.insert(name).second) manifest_.add(name);
  }
}

void ResultFolder::rescue(const std::string& name) {
  if (std::error_code error; !fs::is_regular_file(path_ / name, error)) return;
  if (rescued_.empty()) rescued_ = next_previous(path_);
  move_file(path_ / name, rescued_ / name);
  notes_ += fmt::format("{} may hold work of yours, so it moved to {}.\n", (path_ / name).string(),
                        rescued_.string());
}

void ResultFolder::claim(const std::string& name) {
  const auto lock = pause();
  if (!claimed_.insert(name).second) return;
  if (name != draft_name) rescue(name);
  manifest_.add(name);
  std::error_code error;
  fs::create_directories((path_ / name).parent_path(), error);
  if (error) fail_to_write(path_ / name, error.message());
}

bool ResultFolder::has_claimed(const std::string& name) const {
  const auto lock = pause();
  return claimed_.count(name) > 0;
}

int ResultFolder::claims() const {
  const auto lock = pause();
  return static_cast<int>(claimed_.size());
}

std::uint64_t ResultFolder::fill(const std::string& name, const std::string& content) const {
  write_file(path_ / name, content);
  return checksum(content);
}

void ResultFolder::seal(const std::string& name, std::uint64_t sum) {
  const auto lock = pause();
  manifest_.add(Manifest::seal_line(name, sum));
}

void ResultFolder::write(const std::string& name, const std::string& content) {
  const std::uint64_t sum = checksum(content);
  const auto lock = pause();
  claim(name);
  replace_file(path_, name, content);
  seal(name, sum);
}

void ResultFolder::write_together(const Comm& comm, const std::string& name,
                                  const std::vector<FilePiece>& pieces, std::uint64_t sum,
                                  const std::string& follows) {
  const auto lock = pause();
  try {
    comm.on_root([&] {
      force_to_disk(path_ / follows);
      claim(name);
      write_file(path_ / draft_name, "");
    });
    comm.agree([&] { write_into_draft(path_, name, pieces); });
  } catch (const SystemError&) {
    if (std::error_code ignored; comm.root()) fs::remove(path_ / draft_name, ignored);
    throw;
  }
  comm.on_root([&] {
    move_file(path_ / draft_name, path_ / name);
    seal(name, sum);
  });
}

void ResultFolder::open(const std::string& name, const std::string& start, const std::string& end) {
  const auto lock = pause();
  claim(name);
  const bool is_empty = start.empty() && end.empty();
  if (!is_empty) write(name, start + end);
  GrowingFile& file = growing_[name] = {
      std::ofstream(path_ / name, std::ios::binary | (is_empty ? std::ios::trunc : std::ios::in)),
      end, static_cast<std::streamoff>(start.size()), checksum(start)};
  if (!file.stream) fail_to_write(path_ / name);
  if (is_empty) seal(name, file.sum);
}

void ResultFolder::extend(const std::string& name, const std::string& text) {
  const auto lock = pause();
  GrowingFile& file = growing_.at(name);
  if (!(file.stream.seekp(file.size) << text + file.end << std::flush)) fail_to_write(path_ / name);
  file.size += static_cast<std::streamoff>(text.size());
  file.sum = checksum(text, file.sum);
  seal(name, checksum(file.end, file.sum));
}

void ResultFolder::prune(bool has_completed) {
  try {
    for (const fs::path& results : prune_previous(path_, product_, has_completed))
      notes_ += fmt::format("The old results in {} are removed.\n", results.string());
  } catch (const SystemError& error) {  // the user may have made them read-only, to keep them
    notes_ += fmt::format("Some old results stay. {}\n", error.what());
  }
}

void ResultFolder::withdraw(bool worth_keeping) {
  const auto lock = pause();
  if (set_aside_.empty()) return;
  notes_ += fmt::format("The earlier results are back in {}.", path_.string());
  if (worth_keeping) {
    const fs::path target = next_previous(path_);
    Manifest(path_, product_).move_all(target);
    notes_ += fmt::format(" What this run wrote is in {}.", target.string());
  } else {
    Manifest(path_, product_).remove_all();
  }
  notes_ += '\n';
  Manifest(set_aside_, product_).move_all(path_);
  rmdir(set_aside_.c_str());  // only if it is empty, like the next
  rmdir(set_aside_.parent_path().c_str());
}

std::string ResultFolder::take_notes() {
  const auto lock = pause();
  return std::exchange(notes_, "");
}

bool ResultFolder::leave_summary(const fs::path& path, const std::string& text, bool resumes) {
  Manifest manifest(path, Product::run);
  std::error_code error;
  if (fs::exists(path / summary_name, error) || (!resumes && manifest.has_files())) return false;
  replace_file(path, summary_name, text);
  manifest.adopt(summary_name);
  manifest.store(path, manifest.names().size());
  return true;
}

}  // namespace stickslip
