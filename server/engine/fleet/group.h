// Paths that take each unit of a group to a place of its own, round one goal.

#ifndef PATHFINDER_SERVER_ENGINE_FLEET_GROUP_H_
#define PATHFINDER_SERVER_ENGINE_FLEET_GROUP_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder {

inline constexpr size_t kMaxGroupUnits = 1000;

struct GroupRequest {
  Traveller traveller;
  std::vector<Location> starts;
  Location goal;
  PathForm form = PathForm::kCells;
};

// One answer for each start. Its `goal_index` is the rank of its place, by cost from the goal.
absl::StatusOr<std::vector<PathAnswer>> FindGroupPaths(const QueryContext& context,
                                                       const GroupRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_FLEET_GROUP_H_
