#include "meshed_cases.h"

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"
#include "support/files.h"

namespace stickslip::testing {
namespace {

struct LastRow : Observer {
  void increment(const HistoryRow& next, const Progress& /*progress*/,
                 Snapshot& /*state*/) override {
    row = next;
  }
  HistoryRow row;
};

}  // namespace

HistoryRow solve_meshed(const std::string& name, const std::string& mesh, const std::string& tables,
                        const std::vector<std::string>& overrides, Revision revision) {
  const Scratch scratch;
  scratch.write(name, mesh);
  Case input =
      parse_case("mesh.file = '" + name + "'\n" + tables, scratch.path() / "case.toml", overrides);
  input.revision = revision;
  Simulation simulation(Comm::world(), input);
  LastRow last;
  Record record;
  record.outcome = simulation.run(last);
  BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::converged, record.outcome.message);
  BOOST_CHECK_EQUAL(record.warnings(), "");
  return last.row;
}

}  // namespace stickslip::testing
