#include <boost/test/unit_test.hpp>

#include "stickslip/input/read_case.h"
#include "stickslip/solve/simulation.h"
#include "support/files.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

/// A thin layer on 300 points, whose pressure goes away from one end while it is sheared.
const std::string layer = R"toml(
model.kind = "plane_strain"
mesh.file = "blocks_2d.geo"
mesh.order = 1
mesh.parameters = { height = 0.1, lower_height = 0.1, upper_cells = 299, lower_cells = 150 }
material = [{ young = 1000, poisson = 0 }]
contact = [{ name = "seat", between = ["upper_face", "lower_face"], friction = 0.4 }]
support = [{ on = "bottom", x = 0, y = 0 }]
load = [{ name = "top", on = "top", traction = [0, -1] }]
step = [
  { name = "press", increments = 1 },
  { name = "peel", increments = 6, set.top.traction = [0.1, "x > 4 ? 0.01 : -1 + 0.19 * x"] },
  { name = "back", increments = 3, set.top.traction = [-0.1, -1] },
]
)toml";

struct Rows : Observer {
  void increment(const HistoryRow& row, const Progress& progress, Snapshot& /*state*/) override {
    rows.push_back(row);
    most_open = std::max(most_open, progress.open);
  }
  std::vector<HistoryRow> rows;
  int most_open = 0;
};

Rows rows_by(const std::string& path) {
  Simulation simulation(Comm::world(), parse_case(layer, source_dir() / "meshes/layer.toml",
                                                  {"solver.linear=" + path}));
  Rows rows;
  BOOST_TEST((simulation.run(rows).status == Status::converged));
  return rows;
}

}  // namespace

BOOST_AUTO_TEST_CASE(eliminated_points_that_slip_open_and_stick_again_follow_the_direct_path,
                     *boost::unit_test::label("parallel")) {
  const Rows direct = rows_by("direct");
  const Rows condensed = rows_by("condensed");
  BOOST_TEST(condensed.most_open > 10);
  BOOST_TEST(condensed.rows.back()["seat.dissipation"] > 0);
  for (std::size_t k = 1; k < direct.rows.size(); ++k) {
    for (const char* column :
         {"seat.area", "seat.max_pressure", "seat.dissipation", "energy.elastic"})
      BOOST_TEST(is_near(condensed.rows.at(k)[column], direct.rows[k][column],
                         1e-7 * direct.rows.back()[column]));
  }
}
