// Whether straight segments between waypoints are clear.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_SIGHT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_SIGHT_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

struct SightRequest {
  Traveller traveller;
  std::vector<Location> waypoints;
  bool step_by_step = false;  // Judges and prices a walk instead.
};

struct SightAnswer {
  bool clear = true;
  uint32_t blocked_segment = 0;
  Cell blocked_cell{};
  uint32_t blocked_level = 0;
  double cost = 0;
  std::optional<Point> blocked_point{};  // On a mesh, in place of the cell.
};

absl::StatusOr<SightAnswer> CheckPath(const QueryContext& context, const SightRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_SIGHT_H_
