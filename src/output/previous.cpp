#include "stickslip/output/previous.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <map>

#include "manifest.h"
#include "stickslip/output/checkpoint_file.h"
#include "stickslip/output/folder_lock.h"
#include "stickslip/output/json.h"
#include "stickslip/output/summary.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

constexpr int kept_results = 3;

enum class Standing {
  complete,
  unfinished,  ///< it was stopped or killed, and can be resumed
  failed,      ///< it ended short of its last step
  empty,       ///< it was cut off before its first checkpoint
};

Standing standing_of(const Manifest& manifest, Product product) {
  if (product == Product::sweep)
    return manifest.has_file("sweep.json") ? Standing::complete : Standing::unfinished;
  const Json summary = Json::parse(std::ifstream(manifest.folder() / summary_name), nullptr, false);
  const Json status = summary.contains("status") ? summary["status"] : Json();
  if (status == status_name(Status::converged)) return Standing::complete;
  if (!status.is_null() && status != status_name(Status::interrupted)) return Standing::failed;
  return manifest.has_file(checkpoint_name) ? Standing::unfinished : Standing::empty;
}

/// The newest first.
std::map<long, fs::path, std::greater<>> numbered_in(const fs::path& folder) {
  std::map<long, fs::path, std::greater<>> found;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / previous_name, absent)) {
    const std::string name = entry.path().filename();
    const long number = std::strtol(name.substr(0, 15).c_str(), nullptr, 10);
    if (number > 0 && name == std::to_string(number)) found[number] = entry.path();
  }
  return found;
}

std::string as_shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '/' || letter == '.' || letter == '_' ||
           letter == '-';
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + '\'';
}

}  // namespace

fs::path next_previous(const fs::path& folder) {
  const auto numbered = numbered_in(folder);
  return folder / previous_name /
         std::to_string(numbered.empty() ? 1 : numbered.begin()->first + 1);
}

std::string resuming_advice(const fs::path& results, Product product) {
  if (standing_of(Manifest(results, product), product) != Standing::unfinished) return "";
  return fmt::format(" {} has {}: to go on with it, repeat its command with --resume -o {}",
                     results.string(),
                     product == Product::run ? "the checkpoint of an unfinished run"
                                             : "the journal of an unfinished sweep",
                     as_shell_word(results.string()));
}

std::string advice_on_previous(const fs::path& folder) {
  for (const auto& [number, results] : numbered_in(folder)) {
    if (std::string advice = resuming_advice(results, Product::run); !advice.empty()) return advice;
  }
  return "";
}

std::vector<fs::path> prune_previous(const fs::path& folder, Product product, bool has_completed) {
  std::vector<fs::path> dropped;
  std::vector<fs::path> failures;
  int complete = 0;
  int kept = 0;
  for (const auto& [number, results] : numbered_in(folder)) {
    std::error_code error;
    const Manifest manifest(results, product);
    if (manifest.names().empty() || fs::is_symlink(results, error) || FolderLock::is_taken(results))
      continue;
    const Standing standing = standing_of(manifest, product);
    // The failure that has just made way stays, to be compared with the run that follows it.
    const bool is_newest = kept == 0 && failures.empty();
    if (has_completed && complete >= kept_results) {
      dropped.push_back(results);
    } else if (standing == Standing::empty || (standing == Standing::failed && !is_newest)) {
      failures.push_back(results);
    } else {
      ++kept;
      complete += standing == Standing::complete ? 1 : 0;
    }
  }
  for (const fs::path& results : failures) {
    if (++kept > kept_results) dropped.push_back(results);
  }
  for (const fs::path& results : dropped) {
    Manifest(results, product).remove_all();
    rmdir(results.c_str());  // only if nothing of the user's is left
  }
  return dropped;
}

}  // namespace stickslip
