#include "stickslip/core/control_groups.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "kernel_files.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// How a version of control groups names things.
struct Version {
  std::string file_system;
  std::string controller;  ///< empty in version 2, which has one hierarchy for all
  std::string limit_file;
  std::string used_key;  ///< in memory.stat, without cached files, which the kernel gives back
};

bool lists(const std::string& list, const std::string& item) {
  return ("," + list + ",").find("," + item + ",") != std::string::npos;
}

/// From lines such as "7:memory:/slurm/uid_1000/job_42/step_0".
std::optional<fs::path> own_group(const fs::path& root, const Version& version) {
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(file, id, ':') &&
                                           std::getline(file, controllers, ':') &&
                                           std::getline(file, group);) {
    if (lists(controllers, version.controller)) return group;
  }
  return std::nullopt;
}

/// The folders of this process's group and of those above it. A container mounts only its own part
/// of the hierarchy, as in "31 25 0:27 /docker/f00 /sys/fs/cgroup/memory ro - cgroup none
/// rw,memory".
std::vector<fs::path> group_folders(const fs::path& root, const Version& version) {
  constexpr int mounted_group = 3, mount_point = 4, fewest_fields = 10;
  const std::optional<fs::path> group = own_group(root, version);
  std::vector<fs::path> folders;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; group && std::getline(mounts, line);) {
    std::istringstream words(line);
    const std::vector<std::string> fields(std::istream_iterator<std::string>(words), {});
    if (fields.size() < fewest_fields || fields[fields.size() - 3] != version.file_system) continue;
    if (!version.controller.empty() && !lists(fields.back(), version.controller)) continue;
    const fs::path below = group->lexically_relative(fields[mounted_group]);
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(root / fs::path(fields[mount_point]).relative_path());
    for (const fs::path& name : below) folders.push_back(folders.back() / name);
  }
  return folders;
}

}  // namespace

std::optional<double> bytes_left_in_control_groups(const fs::path& root) {
  std::optional<double> least;
  for (const Version& version : {Version{"cgroup", "memory", "memory.limit_in_bytes", "total_rss"},
                                 Version{"cgroup2", "", "memory.max", "anon"}}) {
    for (const fs::path& folder : group_folders(root, version)) {
      const double used = read_number(folder / "memory.stat", version.used_key).value_or(0);
      // Version 1 also reports the limit of groups above the mounted part.
      for (const std::optional<double>& limit :
           {read_number(folder / version.limit_file, ""),
            read_number(folder / "memory.stat", "hierarchical_memory_limit")}) {
        if (limit) least = std::min(least.value_or(*limit), std::max(0.0, *limit - used));
      }
    }
  }
  return least;
}

}  // namespace stickslip
