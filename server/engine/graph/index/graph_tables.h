// The slow part of a graph's index: a hierarchy, or else landmarks.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_TABLES_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_TABLES_H_

#include <memory>
#include <optional>
#include <span>

#include "server/engine/core/search/disjoint_sets.h"
#include "server/engine/core/search/landmarks.h"
#include "server/engine/graph/hierarchy/hierarchy.h"

namespace pathfinder {

// Immutable.
class GraphTables {
 public:
  // With landmarks if `contraction` is null or cannot be pruned. Meaningless if `work` is
  // interrupted.
  GraphTables(const Arcs& arcs, const Labels& regions, std::shared_ptr<const EdgeCosts> costs,
              std::shared_ptr<const Contraction> contraction, InterruptibleWork& work);

  // Null for landmarks, which do not survive that.
  std::shared_ptr<const GraphTables> Lowered(const Arcs& arcs,
                                             std::span<const EdgeChange> cheaper) const;

  // Those that the tables describe. For a version with dearer edges, they give lower bounds.
  const EdgeCosts& costs() const { return *costs_; }

  // One is null. Landmarks ignore forbidden turns, which can only make a route dearer.
  const Hierarchy* hierarchy() const { return hierarchy_ ? &*hierarchy_ : nullptr; }
  const Landmarks* landmarks() const { return landmarks_ ? &*landmarks_ : nullptr; }

  // All its bytes if `other` is itself, but for those of costs().
  size_t BytesSharedWith(const GraphTables& other) const;

 private:
  GraphTables(std::shared_ptr<const EdgeCosts> costs, Hierarchy hierarchy)
      : costs_(std::move(costs)), hierarchy_(std::move(hierarchy)) {}

  std::shared_ptr<const EdgeCosts> costs_;
  std::optional<Hierarchy> hierarchy_;
  std::optional<Landmarks> landmarks_;
  MemoryCharge charge_;  // For the landmarks.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_INDEX_GRAPH_TABLES_H_
