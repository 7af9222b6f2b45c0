// A process that has started MPI must not fork: some networks abort it. So the program is spawned a
// second time, once, as a helper that never reaches `main`, and that forks a reader for each file.
#include "stickslip/mesh/formats/isolated.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>

#include "stickslip/core/errors.h"
#include "stickslip/mesh/formats.h"
#include "stickslip/mesh/formats/readers.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

constexpr const char* helper_variable = "STICKSLIP_MESH_READER";
constexpr int helper_socket = 3;

/// One way through a socket. The same calls send at one end and receive at the other.
class Channel {
 public:
  Channel(int descriptor, bool sends) : descriptor_(descriptor), sends_(sends) {}

  bool is_broken() const { return broken_; }

  template <class T>
  void value(T& item) {
    bytes(&item, sizeof item);
  }

  template <class List>
  void size_of(List& items) {
    std::size_t size = items.size();
    value(size);
    items.resize(broken_ ? 0 : size);
  }

  template <class... Lists>
  void lists(Lists&... all) {
    ((size_of(all), bytes(all.data(), all.size() * sizeof(typename Lists::value_type))), ...);
  }

 private:
  void bytes(void* first, std::size_t size) {
    for (char* next = static_cast<char*>(first); size > 0 && !broken_;) {
      const ssize_t done =
          sends_ ? send(descriptor_, next, size, MSG_NOSIGNAL) : read(descriptor_, next, size);
      if (done < 0 && errno == EINTR) continue;
      broken_ = done <= 0;
      if (broken_) return;
      next += done;
      size -= done;
    }
  }

  int descriptor_;
  bool sends_;
  bool broken_ = false;
};

struct Result {
  Mesh mesh;
  std::string refusal;
  bool out_of_memory = false;

  void pass(Channel& channel) {
    channel.value(out_of_memory);
    channel.value(mesh.dimension);
    channel.lists(refusal, mesh.file, mesh.points, mesh.node_numbers, mesh.cell_numbers);
    for (Elements* elements : {&mesh.cells, &mesh.facets})
      channel.lists(elements->shapes, elements->starts, elements->connectivity);
    channel.size_of(mesh.groups);
    for (Group& group : mesh.groups) {
      channel.value(group.number);
      channel.value(group.dimension);
      channel.value(group.lost);
      channel.lists(group.name, group.members);
      LooseSurface loose = std::exchange(group.loose, {}).value_or(LooseSurface());
      channel.lists(loose.points, loose.faces.shapes, loose.faces.starts, loose.faces.connectivity);
      if (!loose.faces.empty()) group.loose = std::move(loose);
    }
  }
};

/// Any other exception aborts the reader, which counts as damage.
[[noreturn]] void read_and_answer(const fs::path& folder, const fs::path& file) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (file.is_relative()) fs::current_path(folder);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // Far more than even a tightly compressed mesh needs.
  const rlim_t cpu_seconds = 10 + fs::file_size(file) / 10'000;
  const rlimit time{cpu_seconds, cpu_seconds + 1};
  setrlimit(RLIMIT_CPU, &time);
  Result result;
  try {
    result.mesh = format_of(file) == MeshFormat::vtu ? read_vtu(file) : read_exodus(file);
  } catch (const InputError& error) {
    result.refusal = error.what();
  } catch (const std::bad_alloc&) {
    result.out_of_memory = true;
  }
  Channel answer(helper_socket, true);
  result.pass(answer);
  _exit(0);
}

/// The status of a child, once it has ended.
int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

/// The kernel kills a process when memory runs out.
bool was_killed(int status) {
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

/// Runs before `main` and the program's own static objects, in whatever program links this file. So
/// the readers may use no object at namespace scope that needs a constructor.
[[gnu::constructor(101)]] void become_helper_if_asked() {
  if (secure_getenv(helper_variable) == nullptr) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGCHLD, SIG_DFL);
  closefrom(helper_socket + 1);
  bool has_started = true;
  Channel(helper_socket, true).value(has_started);
  for (Channel requests(helper_socket, false);;) {
    std::string folder;
    std::string file;
    requests.lists(folder, file);
    if (requests.is_broken()) _exit(0);
    const pid_t reader = fork();
    if (reader == 0) read_and_answer(folder, file);
    // It shares the fate of a reader, whose answer may be cut short.
    const int status = reader < 0 ? 0 : wait_for(reader);
    if (reader < 0 || was_killed(status)) std::raise(SIGKILL);
    if (status != 0) _exit(1);
  }
}

std::vector<std::string> helper_environment() {
  std::vector<std::string> variables{fmt::format("{}=1", helper_variable)};
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  // If this is part of a plug-in, the program would not load it before its `main`.
  Dl_info own{};
  Dl_info program{};
  const auto* entry = reinterpret_cast<void*>(getauxval(AT_ENTRY));  // NOLINT(*-int-to-ptr)
  if (dladdr(reinterpret_cast<void*>(&become_helper_if_asked), &own) != 0 &&
      dladdr(entry, &program) != 0 && own.dli_fbase != program.dli_fbase)
    variables.push_back(fmt::format("LD_PRELOAD={}", own.dli_fname));
  return variables;
}

/// Starts this program again, silent. Gives an error number.
int spawn_helper(int socket, pid_t& child) {
  std::vector<std::string> variables = helper_environment();
  std::vector<char*> environment;
  environment.reserve(variables.size() + 1);
  for (std::string& variable : variables) environment.push_back(variable.data());
  environment.push_back(nullptr);
  std::string name = "stickslip-reader";
  const std::array<char*, 2> arguments{name.data(), nullptr};
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, socket, helper_socket);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  // In a group of its own, the signals that ask a run to save and stop do not end it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&child, "/proc/self/exe", &streams, &attributes, arguments.data(),
                                environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

/// The helper stays, as loading its libraries takes longer than reading most meshes.
class Helper {
 public:
  Mesh read(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    if (socket_ >= 0 && waitpid(process_, nullptr, WNOHANG) != 0) close(std::exchange(socket_, -1));
    // It is killed when the thread that started it ends, so each thread starts its own.
    if (std::exchange(thread_, gettid()) != gettid() && socket_ >= 0) stop();
    if (socket_ < 0) start(file);
    std::string folder = file.is_relative() ? fs::current_path().string() : "";
    std::string name = file.string();
    Channel(socket_, true).lists(folder, name);
    Channel answer(socket_, false);
    Result result;
    try {
      result.pass(answer);
    } catch (...) {
      stop();
      throw;
    }
    if (result.out_of_memory || (answer.is_broken() && was_killed(stop()))) throw std::bad_alloc();
    if (answer.is_broken()) refuse_damaged(file);
    if (!result.refusal.empty()) throw InputError(result.refusal);
    return std::move(result.mesh);
  }

 private:
  void start(const fs::path& file) {
    const auto fail = [&](const char* reason) {
      throw SystemError(fmt::format("{}: cannot start the reader: {}.", file.string(), reason));
    };
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      fail(std::strerror(errno));
    const int error = spawn_helper(ends[1], process_);
    close(ends[1]);
    if (error != 0) {
      close(ends[0]);
      fail(std::strerror(error));
    }
    socket_ = ends[0];
    bool has_started = false;
    Channel(socket_, false).value(has_started);
    if (has_started) return;
    stop();
    fail("this program does not run a second time");
  }

  int stop() {
    close(std::exchange(socket_, -1));
    return wait_for(process_);
  }

  std::mutex mutex_;
  int socket_ = -1;
  pid_t process_ = 0;
  pid_t thread_ = 0;
};

}  // namespace

void refuse_damaged(const fs::path& file) {
  throw InputError(
      {file.string(), 0, ""},
      fmt::format("this is not {}, or it is cut off or damaged. Copy or export it again.",
                  format_of(file) == MeshFormat::vtu ? "an unstructured grid in VTK's XML format"
                                                     : "an Exodus II file"));
}

Mesh read_isolated(const fs::path& file) {
  static Helper helper;
  return helper.read(file);
}

}  // namespace stickslip
