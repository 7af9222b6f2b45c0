#include "stickslip/linear/ordering.h"

#include <algorithm>

#include "support/near.h"

namespace stickslip::testing {

// Node i is joined to i ± 4, so four chains interleave. The last block is the border's.
BOOST_AUTO_TEST_CASE(the_ranks_order_each_body_in_one_run, *boost::unit_test::label("parallel")) {
  constexpr int bodies = 4;
  constexpr int nodes = 1002;
  const Comm comm = Comm::world();
  Graph graph;
  for (int node = 0; comm.root() && node <= nodes; ++node) {
    for (const int other : {node - bodies, node + bodies}) {
      if (node < nodes && other >= 0 && other < nodes) graph.neighbours.push_back(other);
    }
    if (node == 0 || node == nodes) graph.neighbours.push_back(nodes - node);
    graph.starts.push_back(count(graph.neighbours));
  }
  std::vector<int> order = elimination_order(comm, graph, nodes);
  comm.broadcast(order);
  BOOST_TEST_REQUIRE(count(order) == nodes + 1);
  BOOST_TEST(order.back() == nodes);
  int changes = 0;
  for (int place = 1; place < nodes; ++place)
    changes += order[place] % bodies != order[place - 1] % bodies ? 1 : 0;
  BOOST_TEST(changes == bodies - 1);
  std::sort(order.begin(), order.end());
  BOOST_TEST((std::adjacent_find(order.begin(), order.end()) == order.end()));
}

}  // namespace stickslip::testing
