#include "stickslip/linear/ordering.h"

#include <metis.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

struct Edge {
  int from;
  int to;
};

Graph graph_of(int blocks, const std::vector<Edge>& edges) {
  std::vector<int> ends(blocks + 1);
  for (const Edge& edge : edges) ++ends[edge.from + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<int> sorted(edges.size());
  for (const Edge& edge : edges) sorted[ends[edge.from]++] = edge.to;
  Graph graph;
  auto first = sorted.begin();
  for (int block = 0; block < blocks; ++block) {
    const auto last = sorted.begin() + ends[block];
    std::sort(first, last);
    std::unique_copy(std::exchange(first, last), last, std::back_inserter(graph.neighbours));
    graph.starts.push_back(count(graph.neighbours));
  }
  return graph;
}

/// The nodes of each rank. A body goes whole to the one that has fewest, the largest first.
std::vector<std::vector<int>> deal_out_bodies(const Graph& graph, int nodes, int ranks) {
  DisjointSets bodies(nodes);
  for (int node = 0; node < nodes; ++node) {
    for (const int other : graph[node]) {
      if (other < node) bodies.join(node, other);
    }
  }
  std::vector<std::vector<int>> members(nodes);
  for (int node = 0; node < nodes; ++node) members[bodies.find(node)].push_back(node);
  members.erase(std::remove(members.begin(), members.end(), std::vector<int>()), members.end());
  const auto is_smaller = [](const auto& a, const auto& b) { return a.size() < b.size(); };
  std::stable_sort(members.rbegin(), members.rend(), is_smaller);
  std::vector<std::vector<int>> shares(ranks);
  for (const std::vector<int>& body : members) {
    std::vector<int>& share = *std::min_element(shares.begin(), shares.end(), is_smaller);
    share.insert(share.end(), body.begin(), body.end());
  }
  for (std::vector<int>& share : shares) std::sort(share.begin(), share.end());
  return shares;
}

/// Gives each rank the root's graph among the nodes of its share.
Graph scatter_graph(const Comm& comm, const Graph& graph,
                    const std::vector<std::vector<int>>& shares) {
  std::vector<int> sizes;
  std::vector<int> ends;
  std::vector<int> neighbours;
  std::vector<int> places(graph.size(), -1);
  for (const std::vector<int>& share : shares) {
    sizes.push_back(count(share));
    for (int place = 0; place < count(share); ++place) places[share[place]] = place;
    const int first = count(neighbours);
    for (const int node : share) {
      for (const int other : graph[node]) {
        if (places[other] >= 0) neighbours.push_back(places[other]);
      }
      ends.push_back(count(neighbours) - first);
    }
  }
  Graph own{comm.scatter(ends, comm.scatter(sizes, 1)[0]), {}};
  own.starts.insert(own.starts.begin(), 0);
  own.neighbours = comm.scatter(neighbours, own.starts.back());
  return own;
}

std::vector<int> nested_dissection(const Graph& graph) {
  idx_t nodes = graph.size();
  std::vector<idx_t> starts(graph.starts.begin(), graph.starts.end());
  std::vector<idx_t> neighbours(graph.neighbours.begin(), graph.neighbours.end());
  std::vector<idx_t> order(nodes);
  std::iota(order.begin(), order.end(), 0);
  std::vector<idx_t> places(nodes);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_CCORDER] = 1;  // body by body
  if (!neighbours.empty() && METIS_NodeND(&nodes, starts.data(), neighbours.data(), nullptr,
                                          options.data(), order.data(), places.data()) != METIS_OK)
    throw std::bad_alloc();
  return {order.begin(), order.end()};
}

std::vector<int> dissect_bodies(const Comm& comm, const Graph& graph, int nodes) {
  std::vector<std::vector<int>> shares;
  comm.on_root([&] { shares = deal_out_bodies(graph, nodes, comm.size()); });
  const Graph own = scatter_graph(comm, graph, shares);
  std::vector<int> order;
  comm.agree([&] { order = nested_dissection(own); });
  order = comm.gather(order);
  auto next = order.begin();
  for (const std::vector<int>& share : shares)
    next = std::transform(next, next + count(share), next, [&](int place) { return share[place]; });
  while (count(order) < graph.size()) order.push_back(count(order));
  return order;
}

/// By place in the order: the first later place that its elimination changes, or one past the last
/// (Liu 1986).
std::vector<int> elimination_tree(const Graph& graph, const std::vector<int>& order) {
  const int size = graph.size();
  std::vector<int> places(size);
  for (int place = 0; place < size; ++place) places[order[place]] = place;
  std::vector<int> parents(size, size);
  std::vector<int> ancestors(size, size);
  for (int place = 0; place < size; ++place) {
    for (const int other : graph[order[place]]) {
      for (int at = places[other]; at < place; at = std::exchange(ancestors[at], place)) {
        if (ancestors[at] == size) parents[at] = place;
      }
    }
  }
  return parents;
}

}  // namespace

Graph block_graph(const Matrix& matrix, int dimension, bool mirrored) {
  std::vector<Edge> edges;
  std::vector<int> last_seen_by(blocks_of(matrix.columns(), dimension), -1);
  matrix.for_each([&](const Entry& entry) {
    const Edge edge{entry.row / dimension, entry.column / dimension};
    if (entry.value == 0 || (mirrored && edge.from == edge.to)) return;
    if (std::exchange(last_seen_by[edge.to], edge.from) != edge.from) edges.push_back(edge);
  });
  edges = matrix.comm().gather(edges);
  for (int k = 0, given = count(edges); mirrored && k < given; ++k)
    edges.push_back({edges[k].to, edges[k].from});
  return graph_of(matrix.comm().root() ? blocks_of(matrix.rows(), dimension) : 0, edges);
}

// Each branch of the tree is brought together, which fills in the same and gives wider panels.
std::vector<int> elimination_order(const Comm& comm, const Graph& graph, int nodes) {
  const std::vector<int> dissected = dissect_bodies(comm, graph, nodes);
  const std::vector<int> parents = elimination_tree(graph, dissected);
  const int size = graph.size();
  std::vector<int> branch_sizes(size + 1, 1);
  for (int place = 0; place < size; ++place) branch_sizes[parents[place]] += branch_sizes[place];
  std::vector<int> ends(size + 1, size);
  std::vector<int> order(size);
  for (int place = size - 1; place >= 0; --place) {
    ends[place] = ends[parents[place]] - 1;
    ends[parents[place]] -= branch_sizes[place];
    order[ends[place]] = dissected[place];
  }
  return order;
}

}  // namespace stickslip
