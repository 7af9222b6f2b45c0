#include "isolated.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "stickslip/core/errors.h"
#include "stickslip/mesh/formats.h"

namespace stickslip {
namespace {

namespace fs = std::filesystem;

/// One end of a pipe. The same calls send at one end and receive at the other.
class Channel {
 public:
  Channel(int descriptor, bool sends) : descriptor_(descriptor), sends_(sends) {}
  ~Channel() { close(descriptor_); }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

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
      const ssize_t done = sends_ ? write(descriptor_, next, size) : read(descriptor_, next, size);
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
      channel.lists(group.name, group.members);
    }
  }
};

/// Makes the child silent, and lets it die without the handlers of MPI and PETSc.
void detach(rlim_t cpu_seconds) {
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGPIPE, SIGXCPU})
    std::signal(signal, SIG_DFL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  const rlimit time{cpu_seconds, cpu_seconds + 1};
  setrlimit(RLIMIT_CPU, &time);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
}

/// Any other exception aborts the child, which counts as damage.
[[noreturn]] void serve(Mesh (*read)(const fs::path&), const fs::path& file, int pipe) noexcept {
  Result result;
  try {
    result.mesh = read(file);
  } catch (const InputError& error) {
    result.refusal = error.what();
  } catch (const std::bad_alloc&) {
    result.out_of_memory = true;
  }
  Channel channel(pipe, true);
  result.pass(channel);
  _exit(0);
}

}  // namespace

void refuse_damaged(const fs::path& file) {
  throw InputError(
      {file.string(), 0, ""},
      fmt::format("this is not {}, or it is cut off or damaged. Copy or export it again.",
                  format_of(file) == MeshFormat::vtu ? "an unstructured grid in VTK's XML format"
                                                     : "an Exodus II file"));
}

Mesh read_isolated(Mesh (*read)(const fs::path&), const fs::path& file) {
  // Far more than even a tightly compressed mesh needs.
  const rlim_t cpu_seconds = 10 + fs::file_size(file) / 10'000;
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) {
    throw SystemError(
        fmt::format("{}: cannot start the reader: {}.", file.string(), std::strerror(errno)));
  }
  if (child == 0) {
    close(ends[0]);
    detach(cpu_seconds);
    serve(read, file, ends[1]);
  }
  close(ends[1]);
  Channel channel(ends[0], false);
  Result result;
  result.pass(channel);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;

  // The kernel kills a process when memory runs out.
  if (result.out_of_memory || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL))
    throw std::bad_alloc();
  if (channel.is_broken()) refuse_damaged(file);
  if (!result.refusal.empty()) throw InputError(result.refusal);
  return std::move(result.mesh);
}

}  // namespace stickslip
