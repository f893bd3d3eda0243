#include "server/engine/core/map.h"

#include "server/engine/core/places.h"

namespace pathfinder {

absl::StatusOr<SightAnswer> Map::Answer(const QueryContext& /*context*/,
                                        const SightRequest& /*request*/) const {
  return Unsupported("CheckPath", kind());
}

absl::StatusOr<std::vector<double>> Map::Answer(const QueryContext& /*context*/,
                                                const MatrixRequest& /*request*/) const {
  return Unsupported("GetCostMatrix", kind());
}

absl::StatusOr<Reachable> Map::Answer(const QueryContext& /*context*/,
                                      const ReachableRequest& /*request*/) const {
  return Unsupported("GetReachable", kind());
}

absl::StatusOr<FlowField> Map::Answer(const QueryContext& /*context*/,
                                      const FlowFieldRequest& /*request*/) const {
  return Unsupported("GetFlowField", kind());
}

absl::StatusOr<std::vector<Location>> Map::Answer(const QueryContext& /*context*/,
                                                  const RandomPlacesRequest& /*request*/) const {
  return Unsupported("GetRandomPlaces", kind());
}

absl::StatusOr<std::unique_ptr<Places>> Map::PlacesFor(const QueryContext& /*context*/,
                                                       const Traveller& /*traveller*/) const {
  return nullptr;
}

absl::StatusOr<MapHandle> Map::Edited(std::span<const Edit> /*edits*/) const {
  return Unsupported("EditMap", kind());
}

std::optional<std::vector<Edit>> Map::EditsFrom(const Map& /*other*/) const { return std::nullopt; }

}  // namespace pathfinder
