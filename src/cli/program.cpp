#include "stickslip/cli/program.h"

#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "arguments.h"
#include "stickslip/algebra/runtime.h"
#include "stickslip/core/errors.h"
#include "stopping.h"

namespace stickslip {
namespace {

ExitCode carry_out(const Comm& comm, const Request& request) {
  if (const auto* run = std::get_if<RunRequest>(&request)) return run_command(comm, *run);
  if (const auto* check = std::get_if<CheckOptions>(&request)) return check_command(comm, *check);
  if (const auto* cut = std::get_if<PartitionOptions>(&request))
    return partition_command(comm, *cut);
  if (const auto* init = std::get_if<InitOptions>(&request)) return init_command(comm, *init);
  if (const auto* deck = std::get_if<ImportOptions>(&request)) return import_command(comm, *deck);
  if (const auto* hold = std::get_if<HoldOptions>(&request)) return hold_command(comm, *hold);
  if (const auto* sweep = std::get_if<SweepRequest>(&request)) return sweep_command(comm, *sweep);
  if (const auto* verify = std::get_if<VerifyRequest>(&request))
    return verify_command(comm, *verify);
  if (comm.root()) std::cout << std::get<Answer>(request).text;
  return ExitCode::done;
}

/// For an error that all ranks have.
ExitCode report(const Comm& comm, const std::string& message, ExitCode code) {
  if (comm.root()) std::cerr << message + '\n';
  return code;
}

/// For an error that this rank may be alone with, while the others wait for it.
ExitCode abort_all(const Comm& comm, const std::string& message) {
  const std::string place = comm.size() > 1 ? fmt::format(" on rank {}", comm.rank()) : "";
  std::cerr << fmt::format("stickslip failed{}: {}\n", place, message);
  if (comm.size() > 1) MPI_Abort(comm.handle(), static_cast<int>(ExitCode::system_failed));
  return ExitCode::system_failed;
}

ExitCode attempt(const Runtime& runtime, const Comm& comm,
                 const std::vector<std::string>& arguments) {
  try {
    runtime.check_options();
    return carry_out(comm, parse_arguments(arguments));
  } catch (const InputError& error) {
    return report(comm, error.what(), ExitCode::bad_input);
  } catch (const SystemError& error) {
    return report(comm, error.what(), ExitCode::system_failed);
  } catch (const std::bad_alloc&) {
    return abort_all(comm, "out of memory. Use a coarser mesh or more machines.");
  } catch (const std::exception& error) {
    return abort_all(comm, error.what());
  } catch (...) {
    return abort_all(comm, "a library threw an error of an unknown kind.");
  }
}

}  // namespace

int run_program(const std::vector<std::string>& arguments) {
  // A limit on file sizes then fails the write, like a full disk, and does not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  if (!arguments.empty() && arguments.front() == "run") catch_stop_signals();
  try {
    const Runtime runtime(petsc_options(arguments));
    const Comm comm = Comm::world();
    const ExitCode code = attempt(runtime, comm, arguments);
    // mpirun kills all ranks once one exits with an error, so none leaves before the root is done.
    std::cout.flush();
    MPI_Barrier(comm.handle());
    return static_cast<int>(code);
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(ExitCode::bad_input);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(ExitCode::system_failed);
  }
}

}  // namespace stickslip
