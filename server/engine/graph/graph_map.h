// The kind of map whose places are the nodes of a directed graph.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_MAP_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_MAP_H_

#include <memory>
#include <vector>

#include "server/engine/core/map.h"
#include "server/engine/graph/graph.h"

namespace pathfinder {

class EdgeCosts;
class GraphIndex;

extern const MapKind kGraphKind;

class GraphMap final : public Map {
 public:
  // Validates its input, and builds the quick tables: edge lists, regions and the spatial index.
  // The map, and all that is derived from it, charges `meter`.
  static absl::StatusOr<MapHandle> Create(GraphData data,
                                          std::shared_ptr<MemoryMeter> meter = nullptr);

  GraphMap(std::shared_ptr<const Graph> graph, std::shared_ptr<const GraphIndex> index)
      : graph_(std::move(graph)), index_(std::move(index)) {}

  const Graph& graph() const { return *graph_; }
  const EdgeCosts& costs() const;
  const GraphIndex& index() const { return *index_; }

  const MapKind& kind() const override { return kGraphKind; }
  MapShape shape() const override;

  // Each is in questions/.
  using Map::Answer;
  absl::StatusOr<PathAnswer> Answer(const QueryContext& context,
                                    const PathRequest& request) const override;
  absl::StatusOr<std::vector<double>> Answer(const QueryContext& context,
                                             const MatrixRequest& request) const override;
  absl::StatusOr<Reachable> Answer(const QueryContext& context,
                                   const ReachableRequest& request) const override;
  absl::StatusOr<std::vector<Location>> Answer(const QueryContext& context,
                                               const RandomPlacesRequest& request) const override;
  absl::StatusOr<std::unique_ptr<Places>> PlacesFor(const QueryContext& context,
                                                    const Traveller& traveller) const override;
  absl::StatusOr<std::vector<std::string>> Remarks(const QueryContext& context,
                                                   const PathRequest& request,
                                                   Outcome outcome) const override;

  absl::StatusOr<MapHandle> Edited(std::span<const Edit> edits) const override;
  std::optional<std::vector<Edit>> EditsFrom(const Map& other) const override;

  IndexStatus StatusOf(const Movement& movement) const override;
  absl::StatusOr<BuiltIndex> BuildIndex(const Movement& movement,
                                        Interrupt interrupt) const override;
  MapHandle WithIndex(const BuiltIndex& index) const override;
  MapHandle WithoutIndexes() const override;

  size_t memory_bytes() const override;
  size_t BytesSharedWith(const Map& relative) const override;

  EncodedMap Encode() const override;
  uint64_t weight() const override { return graph_->memory_bytes(); }

 private:
  const std::shared_ptr<const Graph> graph_;
  const std::shared_ptr<const GraphIndex> index_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_GRAPH_MAP_H_
