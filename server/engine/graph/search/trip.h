// Where a request's path starts and may end, and the cheapest way between them.

#ifndef PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TRIP_H_
#define PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TRIP_H_

#include <optional>
#include <vector>

#include "server/engine/core/questions/path.h"
#include "server/engine/graph/search/graph_search.h"

namespace pathfinder {

// A place that is blocked is unset.
struct Trip {
  std::optional<Spot> start;
  std::vector<std::optional<Spot>> goals;  // As in the request.
};

// Snaps points within the request's radius.
absl::StatusOr<Trip> LocateTrip(GraphQuery& query, const PathRequest& request);

// For `snap_reachable`. Moves a start that leads nowhere to the nearest place that leads on, and
// each goal out of reach to the nearest place in reach. Only points move, and within the radius.
// The trip has a start and a goal.
void SnapWithinReach(GraphQuery& query, const PathRequest& request, Trip& trip);

// `search` gives the limits. The trip has a start.
PathAnswer SearchTrip(GraphQuery& query, const Trip& trip, GraphSearch&& search = {});

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRAPH_SEARCH_TRIP_H_
