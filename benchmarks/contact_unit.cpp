// Weighs what a rank holds of a case's contacts in a Newton iteration: what it has for its own
// points, and what all ranks have alike. Each part is weighed by the heap that a copy of it takes.

#include <fmt/format.h>
#include <malloc.h>

#include "stickslip/algebra/runtime.h"
#include "stickslip/core/errors.h"
#include "stickslip/input/read_case.h"
#include "stickslip/stepping/committed_state.h"

using namespace stickslip;

namespace {

double heap_mb() {
  const struct mallinfo2 heap = mallinfo2();
  return 1e-6 * static_cast<double>(heap.uordblks + heap.hblkhd);
}

template <class... Parts>
double megabytes_of(const Parts&... parts) {
  const double before = heap_mb();
  const std::tuple<Parts...> copies{parts...};
  return heap_mb() - before;
}

void measure(const char* case_file) {
  const Comm comm = Comm::world();
  Setup setup(comm, read_case(comm, case_file), [&](const Case& input, Timings& timings) {
    return build_model(comm, input, timings);
  });
  LoadBuilder builder(setup);
  CommittedState committed(setup, builder, nullptr);
  const System& system = committed.system();
  const State& state = committed.state();
  Increment increment = committed.increment_to(*state.loads);
  const Evaluation evaluation = increment.evaluate(state.iterate);

  std::vector<Entry> force_map;
  for (const Entry& entry : system.problem().columns.own_column_entries()) {
    if (entry.column < system.problem().jumps()) force_map.push_back(entry);
  }
  double own =
      megabytes_of(system.points(), force_map, state.iterate, state.interface, committed.balance(),
                   evaluation, increment.linearise(state.iterate, evaluation));
  double alike = megabytes_of(setup.model.contacts);
  for (const Interface& interface : setup.interfaces) {
    own += megabytes_of(interface.points, interface.owned);
    alike += megabytes_of(interface.faces, interface.vertex_nodes, interface.vertex_points);
  }
  comm.max_each(own, alike);
  if (comm.root())
    fmt::print("{{\"points\": {}, \"own_mb\": {}, \"alike_mb\": {}}}\n", setup.owned_points.total(),
               own, alike);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const Runtime runtime;
    if (argc != 2) throw InputError("usage: contact_unit CASE");
    measure(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}
