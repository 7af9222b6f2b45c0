#include "relay.h"

#include "stickslip/core/archive.h"
#include "stickslip/solve/simulation.h"

namespace stickslip::testing {
namespace {

constexpr double tolerance = 1e-7;
constexpr double rounding = 1e-12;

struct Baton {
  SavedState state;
  std::string mesh;
  Record record;
  int legs = 0;
  std::function<bool(const HistoryRow&)> stops{};  ///< in place of the short legs
};

class Leg : public Observer {
 public:
  Leg(const Comm& comm, Simulation& simulation, Baton& baton)
      : comm_(comm), simulation_(simulation), baton_(baton), left_(baton.legs % 3 == 2 ? 2 : 1) {}

  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override {
    baton_.record.rows.push_back(row);
    if (progress.ends_step) baton_.record.stages.push_back({row, state.contacts(true), {}});
  }
  bool goes_on(bool is_last) override {
    const bool stops =
        baton_.stops ? baton_.legs == 0 && baton_.stops(baton_.record.rows.back()) : --left_ == 0;
    if (!stops && !is_last) return true;
    baton_.state = {};
    simulation_.serialize(Archive(comm_, baton_.state, Archive::Way::save));
    // The next leg may be the root's alone.
    for (auto& [name, run] : baton_.state.runs) run = comm_.gather(run);
    return false;
  }

 private:
  Comm comm_;
  Simulation& simulation_;
  Baton& baton_;
  int left_;
};

void run_leg(const Comm& comm, const Specimen& model, const std::string& text, Baton& baton) {
  Simulation simulation(comm, model.input(text), comm.root() ? model.mesh : Mesh{});
  if (baton.legs == 0) baton.mesh = simulation.mesh_fingerprint();
  BOOST_CHECK_EQUAL(simulation.mesh_fingerprint(), baton.mesh);
  if (baton.legs > 0) simulation.serialize(Archive(comm, baton.state, Archive::Way::restore));
  Leg leg(comm, simulation, baton);
  baton.record.outcome = simulation.run(leg);
}

/// Columns of one family share a scale: all energies, all forces, and so on.
std::string family_of(const std::string& column) {
  if (column.rfind("energy.", 0) == 0) return "energy";
  const std::string key = column.substr(column.rfind('.'));
  return key.substr(0, key.find_last_not_of("xyz") + 1);
}

void compare_rows(std::vector<HistoryRow> rows, const std::vector<HistoryRow>& expected) {
  BOOST_CHECK_EQUAL(rows.size(), expected.size());
  if (rows.size() != expected.size()) return;
  std::map<std::string, double> scales;
  for (const HistoryRow& row : expected) {
    for (const auto& [column, value] : row.values)
      scales[family_of(column)] = std::max(scales[family_of(column)], std::abs(value));
  }
  // The moment is the slip times a modulus and an area, and so is its rounding where all sticks.
  if (const double slip = scales[".max_slip"]; slip > 0)
    scales[".seismic_moment"] *= 1 + rounding / tolerance / slip;
  double worst = 0;
  std::string where;
  for (int r = 0; r < count(rows); ++r) {
    BOOST_CHECK(std::tie(rows[r].step, rows[r].cycle, rows[r].increment) ==
                std::tie(expected[r].step, expected[r].cycle, expected[r].increment));
    BOOST_CHECK(is_close(rows[r].time, expected[r].time, tolerance));
    rows[r].take_columns(expected[r].values);
    for (const auto& [column, value] : expected[r].values) {
      const double miss =
          std::abs(rows[r][column] - value) / (scales[family_of(column)] + rounding / tolerance);
      if (miss <= worst) continue;
      worst = std::isnan(miss) ? HUGE_VAL : miss;
      where = fmt::format("{} in row {}", column, r + 1);
    }
  }
  BOOST_CHECK_MESSAGE(worst <= tolerance, where << " is off by " << worst);
}

void compare_points(const std::vector<PointResult>& points,
                    const std::vector<PointResult>& expected) {
  for (const auto member : {&PointResult::shear, &PointResult::slip, &PointResult::displacement}) {
    double scale = 0;
    double miss = 0;
    for (int p = 0; p < count(expected); ++p) {
      scale = std::max(scale, norm(expected[p].*member));
      miss = std::max(miss, norm(points.at(p).*member - expected[p].*member));
    }
    BOOST_CHECK(is_near(miss, 0, tolerance * scale + rounding));
  }
}

}  // namespace

Record resumed_at(const Specimen& model, const std::string& text,
                  const std::function<bool(const HistoryRow&)>& condition) {
  Baton baton;
  baton.stops = condition;
  run_leg(Comm::world(), model, text, baton);
  BOOST_CHECK(baton.record.outcome.status == Status::interrupted);
  ++baton.legs;
  if (Comm::world().root()) run_leg(Comm::self(), model, text, baton);
  return baton.record;
}

Record check_relay(const Specimen& model, const std::vector<std::string>& texts) {
  const Comm world = Comm::world();
  Record whole = model.run(texts.back());
  BOOST_REQUIRE_MESSAGE(whole.outcome.status == Status::converged, whole.outcome.message);
  Baton baton;
  for (const std::string& text : texts) {
    for (bool goes_on = true; goes_on; ++baton.legs) {
      const bool is_shared = baton.legs % 2 == 0;
      if (!world.root()) baton.state = {};
      if (is_shared || world.root()) run_leg(is_shared ? world : Comm::self(), model, text, baton);
      goes_on = world.max(world.root() && baton.record.outcome.status == Status::interrupted) > 0;
    }
  }
  if (!world.root()) return whole;

  const Record& pieced = baton.record;
  BOOST_CHECK_GT(baton.legs, 2);
  BOOST_CHECK_MESSAGE(pieced.outcome.status == Status::converged, pieced.outcome.message);
  BOOST_CHECK_EQUAL(pieced.outcome.increments, whole.outcome.increments);
  BOOST_CHECK_EQUAL(pieced.warnings(), whole.warnings());
  compare_rows(pieced.rows, whole.rows);
  BOOST_CHECK_EQUAL(pieced.outcome.computed_cycles, whole.outcome.computed_cycles);
  for (int table = 0; table < count(whole.outcome.fatigue); ++table) {
    const FatigueSummary& expected = whole.outcome.fatigue[table];
    BOOST_CHECK(is_close(pieced.outcome.fatigue.at(table).value, expected.value, tolerance));
    BOOST_CHECK(is_close(1 / pieced.outcome.fatigue.at(table).cycles, 1 / expected.cycles, 1e-6));
  }
  for (int contact = 0; !pieced.stages.empty() && contact < count(whole.last().contacts); ++contact)
    compare_points(pieced.last().points(contact), whole.last().points(contact));
  return whole;
}

}  // namespace stickslip::testing
