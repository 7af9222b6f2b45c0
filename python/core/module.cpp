// The commands, for the package in python/stickslip. They take and give the program's own texts.

#include <pybind11/stl.h>

#include "cli/hold.h"
#include "cli/import.h"
#include "cli/run.h"
#include "grids.h"
#include "guest.h"
#include "stickslip/core/paths.h"
#include "stickslip/core/version.h"
#include "stickslip/output/summary.h"
#include "stickslip/output/tables.h"
#include "stickslip/output/vtk.h"
#include "stickslip/sweep/sweep.h"

namespace stickslip::python {
namespace {

namespace py = pybind11;
using Words = std::vector<std::string>;

/// A file's path, its text unless that is to be read, and its overrides.
using Source = std::tuple<std::string, std::optional<std::string>, Words>;

InputFile file_of(const Comm& comm, const Source& source, const std::string& what) {
  const auto& [path, text, overrides] = source;
  return {path, text ? *text : read_text_file(comm, path, what), overrides};
}

/// A deck is imported into the folder.
InputFile case_of(const Comm& comm, const Source& source, const std::string& folder) {
  auto [path, text, overrides] = source;
  if (!text && extension_of(path) == ".inp") path = import_for_run(comm, path, folder);
  return {path, text ? *text : read_case_text(comm, path), overrides};
}

/// Interrupts a run on all ranks if a signal's handler raises on one, and keeps its rows.
class Follower : public Observer {
 public:
  Follower(const Comm& comm, bool stops_at_rows) : comm_(comm), stops_at_rows_(stops_at_rows) {}

  void increment(const HistoryRow& row, const Progress& /*progress*/,
                 Snapshot& /*state*/) override {
    if (stops_at_rows_) rows.push_back(row);
  }
  bool goes_on(bool /*is_last*/) override {
    if (!raised_ && PyErr_CheckSignals() != 0) raised_.emplace();
    is_interrupted_ = comm_.any(raised_.has_value());
    return !is_interrupted_ && rows.empty();
  }
  void raise_if_interrupted() {
    if (!is_interrupted_) return;
    raised_ ? raised_->restore() : PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw py::error_already_set();
  }

  std::vector<HistoryRow> rows;

 private:
  Comm comm_;
  bool stops_at_rows_;
  bool is_interrupted_ = false;
  std::optional<py::error_already_set> raised_;
};

void run(int handle, const Source& source, const std::string& folder, bool overwrite) {
  const Comm comm = comm_of(handle);
  const Stopwatch watch;
  Simulation simulation(comm, case_in(comm, case_of(comm, source, folder)));
  Follower follower(comm, false);
  solve_into(comm, simulation, folder, watch, follower, overwrite);
  follower.raise_if_interrupted();
}

std::string hold_text_of(int handle, const Source& source) {
  const Comm comm = comm_of(handle);
  const InputFile file = file_of(comm, source, "hold file or case");
  std::string text;
  comm.on_root([&] { text = hold_json(answer_for(file)); });
  comm.broadcast(text);
  return text;
}

// The ranks finish their members at different times, so one of several cannot stop the others.
void sweep(int handle, const Source& source, const std::string& folder,
           const SweepOptions& options) {
  const Comm comm = comm_of(handle);
  std::optional<py::error_already_set> raised;
  try {
    run_sweep(comm, file_of(comm, source, "case or hold file"), options, folder,
              [&](int /*done*/, int /*all*/) {
                if (comm.size() > 1 || PyErr_CheckSignals() == 0) return;
                raised.emplace();
                throw SystemError("interrupted");
              });
  } catch (const SystemError&) {
    if (!raised) throw;
    raised->restore();
    throw py::error_already_set();
  }
}

std::string from_root(int handle, std::string text) {
  comm_of(handle).broadcast(text);
  return text;
}

void require_same(int handle, const std::string& text) {
  if (comm_of(handle).any(text != from_root(handle, text)))
    throw InputError(
        "the ranks were given different input. Give all the same, or each a communicator of its "
        "own.");
}

/// A simulation that keeps no files.
class Stepped {
 public:
  Stepped(int handle, const Source& source, const std::string& folder)
      : comm_(comm_of(handle)), folder_(folder) {
    reset(source);
  }
  // Its matrices cannot be freed without MPI.
  ~Stepped() {
    if (has_mpi_ended())
      static_cast<void>(simulation_.release());  // NOLINT(bugprone-unused-return-value)
  }
  Stepped(const Stepped&) = delete;
  Stepped& operator=(const Stepped&) = delete;

  void reset(const Source& source) {
    const InputFile file = case_of(comm_of(MPI_Comm_c2f(comm_.handle())), source, folder_);
    Case input = case_in(comm_, file);
    std::unique_ptr<Simulation> simulation = std::move(simulation_);  // so that an error drops it
    std::error_code ignored;
    const auto written = std::filesystem::last_write_time(input.mesh.file, ignored);
    const std::string structure =
        file.structure() +
        std::to_string(comm_.max(
            comm_.root() ? std::chrono::duration<double>(written.time_since_epoch()).count()
                         : -HUGE_VAL));
    if (std::exchange(structure_, structure) == structure && simulation) {
      simulation->reload(input);
    } else {
      simulation.reset();
      simulation = std::make_unique<Simulation>(comm_, std::move(input));
    }
    simulation_ = std::move(simulation);
    outcome_ = {};
    outcome_.status = Status::interrupted;
    rows_.clear();
    watch_ = {};
  }

  void advance() {
    if (outcome_.status != Status::interrupted) return;
    Follower follower(comm_, true);
    Simulation& running = simulation();
    try {
      outcome_ = running.run(follower);
    } catch (...) {
      simulation_.reset();
      throw;
    }
    rows_.insert(rows_.end(), follower.rows.begin(), follower.rows.end());
    follower.raise_if_interrupted();
  }
  /// Those since the last call, as history.csv has them.
  std::string take_rows() {
    std::string text = rows_.empty() ? "" : history_header(rows_.front()) + '\n';
    for (const HistoryRow& row : std::exchange(rows_, {})) text += history_line(row) + '\n';
    return text;
  }

  bool has_ended() const { return outcome_.status != Status::interrupted; }
  std::string summary() {
    const double memory = peak_memory_mb();
    return summary_json(simulation().overview(), outcome_,
                        {comm_.size(), watch_.seconds(), comm_.sum(memory), simulation().timings(),
                         comm_.max(memory)});
  }
  std::map<std::string, std::string> contacts() {
    std::map<std::string, std::string> tables;
    for (const ContactResult& contact : simulation().snapshot().contacts(true))
      tables[contact.name] = contact_table(contact);
    return tables;
  }
  /// One grid for each rank.
  py::list fields() {
    const std::string own = bulk_files(simulation().snapshot().bulk()).vtu;
    py::list grids;
    for (int rank = 0; rank < comm_.size(); ++rank) {
      std::string text = own;
      comm_.broadcast(text, rank);
      grids.append(grid_in_text(text));
    }
    return grids;
  }

 private:
  Simulation& simulation() {
    if (has_mpi_ended()) throw SystemError("MPI has been finalised in this process.");
    if (!simulation_) throw SystemError("this simulation has ended in an error. Reset it.");
    return *simulation_;
  }

  Comm comm_;
  std::string folder_;
  std::unique_ptr<Simulation> simulation_;
  std::string structure_;
  Outcome outcome_;
  std::vector<HistoryRow> rows_;
  Stopwatch watch_;
};

void define(py::module_& module) {
  const py::call_guard<Guest> guest;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError).attr("__doc__") =
      "The input must change. The message is that of the command.";
  py::register_exception<SystemError>(module, "MachineError", PyExc_OSError).attr("__doc__") =
      "The machine failed: its disk or its memory.";
  module.attr("version") = version();
  module.def(
      "rank", [](int handle) { return comm_of(handle).rank(); }, guest);
  module.def("from_root", from_root, guest);
  module.def(
      "wait", [](int handle) { MPI_Barrier(comm_of(handle).handle()); }, guest);
  module.def("require_same", require_same, guest);
  module.def("run", run, guest);
  module.def("hold", hold_text_of, guest);
  module.def("sweep", sweep, guest);
  module.def("grid", grid_in_file, guest);
  py::class_<SweepOptions>(module, "SweepOptions")
      .def(py::init())
      .def_readwrite("variations", &SweepOptions::variations)
      .def_readwrite("samples", &SweepOptions::samples)
      .def_readwrite("seed", &SweepOptions::seed)
      .def_readwrite("confidence", &SweepOptions::confidence)
      .def_readwrite("clamp", &SweepOptions::clamp)
      .def_readwrite("safety_factor", &SweepOptions::safety_factor)
      .def_readwrite("resume", &SweepOptions::resume)
      .def_readwrite("overwrite", &SweepOptions::overwrite);
  py::class_<Stepped>(module, "Stepped")
      .def(py::init<int, const Source&, const std::string&>(), guest)
      .def("reset", &Stepped::reset, guest)
      .def("advance", &Stepped::advance, guest)
      .def("take_rows", &Stepped::take_rows)
      .def("has_ended", &Stepped::has_ended)
      .def("summary", &Stepped::summary, guest)
      .def("contacts", &Stepped::contacts, guest)
      .def("fields", &Stepped::fields, guest);
}

}  // namespace
}  // namespace stickslip::python

PYBIND11_MODULE(_core, module) {
  stickslip::python::define(module);
}
