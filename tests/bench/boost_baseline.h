// Boost.Graph's searches, the yardstick that every speed target is a multiple of.

#ifndef PATHFINDER_TESTS_BENCH_BOOST_BASELINE_H_
#define PATHFINDER_TESTS_BENCH_BOOST_BASELINE_H_

#include <memory>

#include "server/engine/graph/graph.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

// A compressed sparse row graph, built beforehand.
class BoostBaseline {
 public:
  // Under the grid's own movement, with the default step costs.
  explicit BoostBaseline(const PlainGrid& grid);

  // Takes no forbidden turn. Only a node that has one is split, so Boost does no needless work.
  explicit BoostBaseline(const GraphData& graph);
  ~BoostBaseline();

  // Each stops at the goal, traces the path and returns its cost: infinity if there is none.
  double AStar(Cell start, Cell goal);  // With the cost over open ground, so without links.
  double Dijkstra(Site start, Site goal);
  double Dijkstra(NodeId start, NodeId goal);

  // Returns how many cells it reached.
  size_t Flood(Cell start);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_BOOST_BASELINE_H_
