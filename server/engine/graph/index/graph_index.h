// All that is derived from a graph.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_

#include <memory>
#include <optional>

#include "server/engine/core/map.h"
#include "server/engine/core/search/disjoint_sets.h"
#include "server/engine/core/search/landmarks.h"
#include "server/engine/core/search/point_index.h"
#include "server/engine/graph/graph.h"
#include "server/engine/graph/hierarchy/hierarchy.h"
#include "server/engine/graph/index/arcs.h"

namespace pathfinder {

// The slow part of a graph's index: a hierarchy, or else landmarks.
struct GraphTables {
  size_t bytes() const { return charge.bytes() + (hierarchy ? hierarchy->bytes() : 0); }

  std::optional<Hierarchy> hierarchy;

  // Their places are the graph's nodes. They ignore forbidden turns, which can only make a route
  // dearer.
  std::optional<Landmarks> landmarks;
  MemoryCharge charge;
};

// Immutable.
class GraphIndex final : public MapIndex {
 public:
  // Builds all but the tables.
  explicit GraphIndex(const Graph& graph);

  static size_t MaxTableBytes(const Graph& graph);
  static size_t MaxWorkingBytes(const Graph& graph);  // What Completed needs besides.

  // Null if `work` is interrupted.
  std::shared_ptr<const GraphIndex> Completed(const Graph& graph, InterruptibleWork& work) const;

  std::shared_ptr<const GraphIndex> WithoutTables() const;

  const Arcs& arcs() const { return quick_->arcs; }

  // False proves that there is no path; with one-way edges, true proves nothing.
  bool MayConnect(NodeId a, NodeId b) const {
    return quick_->regions.of_item[a] == quick_->regions.of_item[b];
  }

  // Each node's Graph::Embed. Null if the graph has no positions.
  const PointIndex* positions() const { return quick_->positions.get(); }

  // No edge costs less than this times the straight line between its ends, whatever the costs'
  // unit.
  double cost_per_distance() const { return quick_->cost_per_distance; }

  const GraphTables* tables() const { return tables_.get(); }  // May be null.
  const Hierarchy* hierarchy() const {
    return tables_ && tables_->hierarchy ? &*tables_->hierarchy : nullptr;
  }

  size_t memory_bytes() const { return quick_->charge.bytes() + (tables_ ? tables_->bytes() : 0); }

 private:
  struct Quick {
    Arcs arcs;
    Labels regions;
    std::unique_ptr<const PointIndex> positions;
    double cost_per_distance;
    MemoryCharge charge;
  };

  std::shared_ptr<const Quick> quick_;
  std::shared_ptr<const GraphTables> tables_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_
