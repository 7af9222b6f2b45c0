#include "cli/workspace.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <stdexcept>

namespace stickslip::testing {
namespace {

/// Taken before this process starts MPI, whose variables would confuse a second mpiexec.
const std::vector<std::string> environment = [] {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
  // Open MPI 4 would add notices of its own to a non-zero exit, and wait a second.
  variables.emplace_back("OMPI_MCA_orte_execute_quiet=1");
  variables.emplace_back("OMPI_MCA_odls_base_sigkill_timeout=0");
  variables.emplace_back("OMPI_MCA_pml=ob1");  // spares each start the search for fast networks
  return variables;
}();

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Open MPI 5 adds a notice between two rules to a non-zero exit, even when told to be quiet.
std::string without_notices(std::string errors) {
  const std::string rule = std::string(74, '-') + "\n";
  for (;;) {
    const std::size_t first = errors.find(rule);
    const std::size_t second = first == std::string::npos ? first : errors.find(rule, first + 1);
    if (second == std::string::npos) return errors;
    errors.erase(first, second + rule.size() - first);
  }
}

int node(int i, int j, int k) {
  return 1 + i + 5 * j + 15 * k;
}

std::string layer(int i, int j, int k) {
  return fmt::format("{} {} {} {}", node(i, j, k), node(i + 1, j, k), node(i + 1, j + 1, k),
                     node(i, j + 1, k));
}

}  // namespace

Reply invoke(const std::vector<std::string>& arguments, int ranks) {
  std::vector<std::string> words;
  if (ranks > 1)
    words.insert(words.end(), {STICKSLIP_MPIEXEC, STICKSLIP_RANKS_FLAG, std::to_string(ranks)});
  words.emplace_back(STICKSLIP_PROGRAM);
  words.insert(words.end(), arguments.begin(), arguments.end());
  return execute(std::move(words));
}

Reply execute(std::vector<std::string> words) {
  words.insert(words.begin(), {"timeout", "--kill-after=10", "120"});
  std::vector<std::string> variables = environment;

  const Scratch scratch;
  const std::filesystem::path out = scratch.write("out", "");
  const std::filesystem::path errors = scratch.write("errors", "");
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, errors.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int failed = posix_spawnp(&child, words[0].c_str(), &streams, nullptr,
                                  pointers_to(words).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&streams);
  int status = 0;
  if (failed != 0 || waitpid(child, &status, 0) < 0)
    throw std::runtime_error("cannot run the program");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out),
          without_notices(read_file(errors))};
}

void expect_refusal(const Reply& reply, const std::string& phrase) {
  BOOST_TEST_INFO_SCOPE("expected " << phrase << " in: " << reply.errors);
  BOOST_TEST(reply.code == 2);
  BOOST_TEST(reply.out.empty());
  BOOST_TEST(reply.errors.find(phrase) != std::string::npos);
  BOOST_TEST(std::count(reply.errors.begin(), reply.errors.end(), '\n') == 1);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

Contents contents(const std::filesystem::path& folder) {
  Contents files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    files[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
  }
  return files;
}

std::string block_mesh(bool with_tangled_cell) {
  std::string text =
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
      "$PhysicalNames\n2\n2 2 \"top\"\n3 1 \"block\"\n$EndPhysicalNames\n$Nodes\n45\n";
  for (int n = 0; n < 45; ++n) {
    const int i = n % 5, j = n / 5 % 3, k = n / 15;
    const double z = with_tangled_cell && n == 0 ? 1 : 0.25 * k;
    text += fmt::format("{} {} {} {}\n", node(i, j, k), 0.5 * i, 0.5 * j, z);
  }
  text += "$EndNodes\n$Elements\n24\n";
  for (int c = 0; c < 16; ++c) {
    const int i = c % 4, j = c / 4 % 2, k = c / 8;
    text += fmt::format("{} 5 2 1 1 {} {}\n", c + 1, layer(i, j, k), layer(i, j, k + 1));
  }
  for (int f = 0; f < 8; ++f)
    text += fmt::format("{} 3 2 2 2 {}\n", f + 17, layer(f % 4, f / 4, 2));
  return text + "$EndElements\n";
}

std::string block_case() {
  return R"(
[parameters]
p = 2
mu = 0

[model]
kind = "3d"

[mesh]
file = "block.msh"

[[group]]
name = "bottom"
where = "z < 1e-6"

[[material]]
on = "block"
young = 1000
poisson = 0.25

[[rigid]]
name = "floor"
shape = "plane"
normal = [0, 0, 1]
at = [0, 0, 0]

[[contact]]
name = "seat"
between = ["bottom", "floor"]
friction = "mu"

[[load]]
name = "weight"
on = "top"
pressure = "p"
)";
}

}  // namespace stickslip::testing
