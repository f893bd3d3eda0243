// One version of a graph's costs, with all that is derived from them.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_

#include <memory>
#include <span>

#include "server/engine/core/map.h"
#include "server/engine/core/search/point_index.h"
#include "server/engine/graph/index/edge_index.h"
#include "server/engine/graph/index/graph_tables.h"
#include "server/engine/graph/index/straight_line_bound.h"

namespace pathfinder {

// Immutable.
class GraphIndex final : public MapIndex {
 public:
  // Builds all but the tables.
  explicit GraphIndex(std::shared_ptr<const Graph> graph);

  IndexStatus status() const;

  // Null if `work` is interrupted. A hierarchy keeps its contraction, so only the first is slow.
  std::shared_ptr<const GraphIndex> Completed(InterruptibleWork& work) const;

  // `changes` are valid.
  std::shared_ptr<const GraphIndex> Edited(std::span<const EdgeChange> changes) const;

  // `other` is of any version of the same graph.
  std::shared_ptr<const GraphIndex> WithTablesOf(const GraphIndex& other) const;
  std::shared_ptr<const GraphIndex> WithoutTables() const;

  const EdgeCosts& costs() const { return *costs_; }
  const Arcs& arcs() const { return quick_->arcs; }

  // False proves that there is no path; with one-way or closed edges, true proves nothing.
  bool MayConnect(NodeId a, NodeId b) const { return RegionOf(a) == RegionOf(b); }
  uint32_t RegionOf(NodeId node) const { return quick_->regions.of_item[node]; }

  // Each node's Graph::Embed. Both are null if the graph has no positions.
  const PointIndex* positions() const { return quick_->positions.get(); }
  const EdgeIndex* edges() const { return quick_->edges.get(); }
  double cost_per_distance() const { return straight_line_.cost_per_distance(); }

  // Each may be null. They give lower bounds, and true costs unless has_dearer_edges().
  const Hierarchy* hierarchy() const { return tables_ ? tables_->hierarchy() : nullptr; }
  const Landmarks* landmarks() const { return tables_ ? tables_->landmarks() : nullptr; }
  bool has_dearer_edges() const { return dearer_edges_ > 0; }

  size_t memory_bytes() const { return BytesSharedWith(*this); }
  size_t BytesSharedWith(const GraphIndex& other) const;

 private:
  struct Quick {
    Arcs arcs;
    Labels regions;
    std::unique_ptr<const PointIndex> positions;
    std::unique_ptr<const EdgeIndex> edges;
    MemoryCharge charge;
  };

  // Takes as much of `tables` as holds for costs_.
  void Adopt(std::shared_ptr<const GraphTables> tables);

  std::shared_ptr<const EdgeCosts> costs_;
  std::shared_ptr<const Quick> quick_;
  StraightLineBound straight_line_;
  std::shared_ptr<const GraphTables> tables_;
  size_t dearer_edges_ = 0;    // Than in the tables.
  size_t old_cost_bytes_ = 0;  // Of the costs that only the tables still have.
  bool lacks_separators_ = false;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_INDEX_H_
