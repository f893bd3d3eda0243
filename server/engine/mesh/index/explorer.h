// Dijkstra's algorithm on the graph of corners and passages.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_EXPLORER_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_EXPLORER_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/mesh/index/corner_graph.h"

namespace pathfinder::mesh {

// For one build. Costs are in lengths of the cheapest ground. Not thread-safe.
class Explorer {
 public:
  struct Arrival {
    double cost = kInfinity;
    Pass pass = 0;
    uint32_t from = kNone;  // The corner before.
    bool by_passage = false;
    bool is_taut = true;  // Round every corner so far. No other route is part of a cheapest one.
  };

  Explorer(const View& view, const Corners& corners, const CornerGraph& graph);

  // It goes on from a corner if `visit` returns true.
  void Explore(uint32_t source, bool backward, absl::FunctionRef<bool(const Arrival&)> visit);

 private:
  bool StaysTaut(const Arrival& here, Pass leaving, Pass next) const;

  const View& view_;
  const Corners& corners_;
  const CornerGraph& graph_;
  std::vector<std::vector<double>> lengths_;  // Of the lines from each pass.
  std::vector<Arrival> arrivals_;             // By corner.
  std::vector<double> costs_;                 // Those of the arrivals again, closer together.
  std::vector<uint32_t> reached_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_EXPLORER_H_
