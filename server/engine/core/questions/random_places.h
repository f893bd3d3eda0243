// Places drawn evenly from all that a start can reach.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_RANDOM_PLACES_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_RANDOM_PLACES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

struct RandomPlacesRequest {
  Traveller traveller;
  Location start;
  std::optional<double> max_cost;
  uint32_t count = 0;
  uint64_t seed = 0;
};

// Empty if the start is blocked.
absl::StatusOr<std::vector<Location>> GetRandomPlaces(const QueryContext& context,
                                                      const RandomPlacesRequest& request);

// For the kinds: the request's draws from `places`, which is not empty and in an order that depends
// on the map's content alone.
std::vector<Node> DrawPlaces(const std::vector<Node>& places, const RandomPlacesRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_RANDOM_PLACES_H_
