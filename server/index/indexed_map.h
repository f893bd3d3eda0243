// A map together with the tables that have been derived from it so far.

#ifndef PATHFINDER_SERVER_INDEX_INDEXED_MAP_H_
#define PATHFINDER_SERVER_INDEX_INDEXED_MAP_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "server/map/graph.h"
#include "server/map/grid.h"
#include "server/search/interrupt.h"

namespace pathfinder {

class GraphIndex;
class GridIndex;

// How much a movement would gain from BuildIndex. Answers are exact in every state.
enum class IndexState {
  kMissing,   // It has no landmarks of its own, or edits have outdated them.
  kBorrowed,  // The map is lightly edited, and an earlier version's landmarks still serve it.
  kComplete,
};

struct IndexStatus {
  IndexState state = IndexState::kMissing;
  uint64_t key = 0;  // Equal for movements that can share an index on this map.
  size_t bytes = 0;  // An upper bound on what BuildIndex would add to the memory meter.
};

// The result of BuildIndex, to be passed to WithIndex.
struct BuiltIndex {
  std::shared_ptr<const GridIndex> grid;
  std::shared_ptr<const GraphIndex> graph;
};

// Immutable, thread-safe and cheap to copy; a copy is a fork, sharing everything.
class IndexedMap {
 public:
  // Besides the map's own movement. WithIndex drops the oldest to make room.
  static constexpr size_t kMaxOtherMovements = 4;

  // Builds the quick tables, bitmaps and regions, for the map's own movement.
  explicit IndexedMap(std::shared_ptr<const Grid> grid);

  // Builds the quick tables: edge lists, regions and the spatial index.
  explicit IndexedMap(std::shared_ptr<const Graph> graph);

  // One of the two is null.
  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  const std::shared_ptr<const Graph>& graph() const { return graph_; }

  // The grid after `edits`, with every table that survives them. INVALID_ARGUMENT on a graph.
  absl::StatusOr<IndexedMap> Edited(std::span<const Edit> edits) const;

  // `movement` is a request's, and valid on this map; an empty one means the map's own.
  IndexStatus StatusOf(const Movement& movement) const;

  // Slow: about a second for a million cells.
  absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement, Interrupt interrupt) const;

  // `index` may come from any version or fork of the same upload; what is still valid is used.
  IndexedMap WithIndex(const BuiltIndex& index) const;

  // Keeps the quick tables alone.
  IndexedMap WithoutIndexes() const;

  // The map's own movement first.
  std::span<const std::shared_ptr<const GridIndex>> grid_indexes() const { return grid_indexes_; }
  const GraphIndex& graph_index() const { return *graph_index_; }

  // Counts shared parts in full.
  size_t memory_bytes() const;

 private:
  std::shared_ptr<const Grid> grid_;
  std::vector<std::shared_ptr<const GridIndex>> grid_indexes_;
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const GraphIndex> graph_index_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_INDEX_INDEXED_MAP_H_
