#include "server/engine/graph/graph_map.h"

#include "server/base/status_macros.h"
#include "server/engine/graph/index/graph_index.h"

namespace pathfinder {

absl::StatusOr<MapHandle> GraphMap::Create(GraphData data, std::shared_ptr<MemoryMeter> meter) {
  ASSIGN_OR_RETURN(const auto graph, Graph::Create(std::move(data), std::move(meter)));
  return std::make_shared<const GraphMap>(graph, std::make_shared<const GraphIndex>(*graph));
}

MapShape GraphMap::shape() const {
  return {.kind = kGraphKind.stored_as,
          .node_count = graph_->node_count(),
          .edge_count = graph_->edge_count()};
}

IndexStatus GraphMap::StatusOf(const Movement& /*movement*/) const {
  return {index_->tables() ? IndexState::kComplete : IndexState::kMissing, 0,
          GraphIndex::MaxTableBytes(*graph_), GraphIndex::MaxWorkingBytes(*graph_)};
}

absl::StatusOr<BuiltIndex> GraphMap::BuildIndex(const Movement& /*movement*/,
                                                Interrupt interrupt) const {
  Scratch scratch;
  InterruptibleWork work(scratch, interrupt);
  return work.Finish<BuiltIndex>(index_->Completed(*graph_, work));
}

MapHandle GraphMap::WithIndex(const BuiltIndex& index) const {
  return std::make_shared<const GraphMap>(graph_,
                                          std::static_pointer_cast<const GraphIndex>(index));
}

MapHandle GraphMap::WithoutIndexes() const {
  return std::make_shared<const GraphMap>(graph_, index_->WithoutTables());
}

size_t GraphMap::memory_bytes() const { return graph_->memory_bytes() + index_->memory_bytes(); }

size_t GraphMap::BytesSharedWith(const Map& relative) const {
  const auto& other = static_cast<const GraphMap&>(relative);
  if (graph_ != other.graph_) return 0;
  return index_->tables() == other.index_->tables() ? memory_bytes()
                                                    : WithoutIndexes()->memory_bytes();
}

// A search's states, and as many for a hierarchy's potentials.
size_t GraphMap::scratch_bytes() const {
  const bool has_hierarchy = index_->hierarchy() != nullptr;
  return (has_hierarchy ? 2 : 1) * index_->arcs().slots() * sizeof(NodeState);
}

}  // namespace pathfinder
