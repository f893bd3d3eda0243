#include "server/engine/graph/graph_map.h"

#include <tuple>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/graph/index/graph_index.h"

namespace pathfinder {

absl::StatusOr<MapHandle> GraphMap::Create(GraphData data, std::shared_ptr<MemoryMeter> meter) {
  ASSIGN_OR_RETURN(const auto graph, Graph::Create(std::move(data), std::move(meter)));
  return std::make_shared<const GraphMap>(graph, std::make_shared<const GraphIndex>(graph));
}

const EdgeCosts& GraphMap::costs() const { return index_->costs(); }

MapShape GraphMap::shape() const {
  return {.kind = kGraphKind.stored_as,
          .node_count = graph_->node_count(),
          .edge_count = graph_->edge_count()};
}

absl::StatusOr<MapHandle> GraphMap::Edited(std::span<const Edit> edits) const {
  std::vector<EdgeChange> changes;
  changes.reserve(edits.size());
  for (size_t i = 0; i < edits.size(); ++i) {
    const auto* change = std::get_if<EdgeChange>(&edits[i].content);
    if (change == nullptr)
      return Unsupported(absl::StrCat("edits[", i, "]", edits[i].field()), kGraphKind);
    RETURN_IF_ERROR(CheckEdge({"edits", i, ".edge.edge"}, change->edge, *graph_));
    RETURN_IF_ERROR(CheckEdgeCost({"edits", i, ".edge.cost"}, change->cost.value_or(0)));
    changes.push_back(*change);
  }
  return std::make_shared<const GraphMap>(graph_, index_->Edited(changes));
}

std::optional<std::vector<Edit>> GraphMap::EditsFrom(const Map& other) const {
  const auto fixed_parts = [](const GraphData& graph) {
    return std::tie(graph.node_count, graph.x, graph.y, graph.tails, graph.heads, graph.geographic,
                    graph.no_turn_from, graph.no_turn_to);
  };
  const auto* from = dynamic_cast<const GraphMap*>(&other);
  if (from == nullptr || fixed_parts(graph_->data()) != fixed_parts(from->graph_->data()))
    return std::nullopt;
  std::vector<Edit> edits;
  for (const EdgeChange& change : costs().ChangesFrom(from->costs())) edits.push_back({{}, change});
  return edits;
}

IndexStatus GraphMap::StatusOf(const Movement& /*movement*/) const { return index_->status(); }

absl::StatusOr<BuiltIndex> GraphMap::BuildIndex(const Movement& /*movement*/,
                                                Interrupt interrupt) const {
  Scratch scratch;
  InterruptibleWork work(scratch, interrupt);
  return work.Finish<BuiltIndex>(index_->Completed(work));
}

MapHandle GraphMap::WithIndex(const BuiltIndex& index) const {
  return std::make_shared<const GraphMap>(
      graph_, index_->WithTablesOf(static_cast<const GraphIndex&>(*index)));
}

MapHandle GraphMap::WithoutIndexes() const {
  return std::make_shared<const GraphMap>(graph_, index_->WithoutTables());
}

size_t GraphMap::memory_bytes() const { return graph_->memory_bytes() + index_->memory_bytes(); }

size_t GraphMap::BytesSharedWith(const Map& relative) const {
  const auto& other = static_cast<const GraphMap&>(relative);
  if (graph_ != other.graph_) return 0;
  return graph_->memory_bytes() + index_->BytesSharedWith(*other.index_);
}

}  // namespace pathfinder
