// The straight lines and passages between corners that a cheapest route can take.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_
#define PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/mesh/index/corners.h"

namespace pathfinder::mesh {

// For one build. Costs are in lengths of the cheapest ground. Not thread-safe.
class CornerGraph {
 public:
  struct Arrival {
    double cost = kInfinity;
    Pass pass = 0;
    uint32_t from = kNone;  // The corner before.
    bool by_passage = false;
    bool is_taut = true;  // Round every corner so far. No other route is part of a cheapest one.
  };

  // Nothing if there would be more lines than that.
  static std::optional<CornerGraph> Create(const View& view, const Corners& corners,
                                           size_t max_lines);

  // Dijkstra's algorithm. It goes on from a corner if `visit` returns true.
  void Explore(uint32_t source, bool backward, absl::FunctionRef<bool(const Arrival&)> visit);

  static constexpr size_t kBytesPerLine = 2 * 12;  // A vector's spare room included.

 private:
  CornerGraph(const View& view, const Corners& corners) : view_(view), corners_(corners) {}

  bool IsTaut(const Arrival& here, uint32_t line) const;

  const View& view_;
  const Corners& corners_;
  std::vector<uint32_t> first_line_ = {0};  // By the pass that it leaves.
  std::vector<Pass> lines_;
  std::vector<double> lengths_;
  double typical_length_ = 0;
  std::vector<Arrival> arrivals_;  // By corner.
  std::vector<double> costs_;      // Those of the arrivals again, closer together.
  std::vector<uint32_t> reached_;
};

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_INDEX_CORNER_GRAPH_H_
