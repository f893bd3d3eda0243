#ifndef PATHFINDER_TESTS_BENCH_ROAD_LIKE_GRAPH_H_
#define PATHFINDER_TESTS_BENCH_ROAD_LIKE_GRAPH_H_

#include <cmath>
#include <random>

#include "server/engine/graph/graph.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// A jittered lattice of two-way streets with a third of them missing, and a fast road in every 32.
inline GraphData RoadLikeGraph(uint32_t side) {
  std::mt19937 random(1);
  GraphData graph;
  graph.node_count = side * side;
  for (uint32_t node = 0; node < graph.node_count; ++node) {
    const uint32_t row = node / side;
    graph.x.push_back(node % side * 100.0 + Between(random, -40, 40));
    graph.y.push_back(row * 100.0 + Between(random, -40, 40));
  }
  const auto join = [&](NodeId a, NodeId b, bool fast) {
    if (!fast && OneIn(random, 3)) return;
    const double metres = std::hypot(graph.x[a] - graph.x[b], graph.y[a] - graph.y[b]);
    graph.tails.insert(graph.tails.end(), {a, b});
    graph.heads.insert(graph.heads.end(), {b, a});
    graph.costs.insert(graph.costs.end(), 2, metres / (fast ? 25 : 10));
  };
  for (NodeId node = 0; node < graph.node_count; ++node) {
    if (node % side > 0) join(node - 1, node, node / side % 32 == 0);
    if (node >= side) join(node - side, node, node % side % 32 == 0);
  }
  return graph;
}

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_ROAD_LIKE_GRAPH_H_
