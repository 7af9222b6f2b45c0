#include "stickslip/core/control_groups.h"

#include <boost/test/unit_test.hpp>
#include <map>
#include <string>

#include "support/files.h"

using namespace stickslip;

namespace {

constexpr double no_limit = -1;

double bytes_left(const std::map<std::string, std::string>& files) {
  const testing::Scratch root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    root.write(name, text + "\n");
  }
  return bytes_left_in_control_groups(root.path()).value_or(no_limit);
}

const char* const unified = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";
const char* const never_reached = "9223372036854771712";

}  // namespace

BOOST_AUTO_TEST_SUITE(control_groups)

BOOST_AUTO_TEST_CASE(a_slurm_task_of_version_1_has_the_limit_of_its_job) {
  const std::string job = "sys/fs/cgroup/memory/slurm/job_42/";
  BOOST_TEST(bytes_left({{"proc/self/cgroup",
                          "9:cpu,cpuacct:/other\n7:memory:/slurm/job_42/step_0\n0::/user.slice"},
                         {"proc/self/mountinfo",
                          "27 25 0:23 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
                          "30 25 0:26 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                          "31 25 0:27 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory"},
                         {"sys/fs/cgroup/memory/memory.limit_in_bytes", never_reached},
                         {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "10"},
                         {job + "memory.limit_in_bytes", "8000"},
                         {job + "memory.stat", "rss 0\ntotal_cache 4000\ntotal_rss 3000"},
                         {job + "step_0/memory.limit_in_bytes", never_reached},
                         {job + "step_0/memory.stat", "rss 1000\ntotal_rss 1000"}}) == 5000);
}

BOOST_AUTO_TEST_CASE(a_container_of_version_1_mounts_only_its_own_part) {
  std::map<std::string, std::string> files{
      {"proc/self/cgroup", "4:cpuset,memory:/docker/f00/inner"},
      {"proc/self/mountinfo", "31 25 0:27 /docker/f00 /cg ro - cgroup cgroup rw,cpuset,memory"},
      {"cg/memory.limit_in_bytes", "8000"},
      {"cg/inner/memory.limit_in_bytes", "6000"}};
  BOOST_TEST(bytes_left(files) == 6000);
  files["cg/memory.stat"] = "hierarchical_memory_limit 4000\ntotal_rss 500";
  BOOST_TEST(bytes_left(files) == 3500);
}

BOOST_AUTO_TEST_CASE(the_fullest_group_of_version_2_counts) {
  std::map<std::string, std::string> files{
      {"proc/self/cgroup", "0::/job_42/step_0/task_0"},
      {"proc/self/mountinfo", unified},
      {"sys/fs/cgroup/job_42/memory.max", "8000"},
      {"sys/fs/cgroup/job_42/memory.stat", "anon 6000\nfile 1500"},
      {"sys/fs/cgroup/job_42/step_0/memory.max", "4000"},
      {"sys/fs/cgroup/job_42/step_0/memory.stat", "anon 1000"},
      {"sys/fs/cgroup/job_42/step_0/task_0/memory.max", "max"}};
  BOOST_TEST(bytes_left(files) == 2000);
  files["sys/fs/cgroup/job_42/memory.stat"] = "anon 8100";
  BOOST_TEST(bytes_left(files) == 0);
}

BOOST_AUTO_TEST_CASE(a_container_of_version_2_is_its_own_root) {
  std::map<std::string, std::string> files{{"proc/self/cgroup", "0::/"},
                                           {"proc/self/mountinfo", unified},
                                           {"sys/fs/cgroup/memory.max", "max"}};
  BOOST_TEST(bytes_left(files) == no_limit);
  files["sys/fs/cgroup/memory.max"] = "7000";
  BOOST_TEST(bytes_left(files) == 7000);
}

BOOST_AUTO_TEST_CASE(without_the_files_there_is_no_limit) {
  BOOST_TEST(bytes_left({}) == no_limit);
}

BOOST_AUTO_TEST_SUITE_END()
