// Every place within a cost of a start.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_REACHABLE_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_REACHABLE_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

struct ReachableRequest {
  Traveller traveller;
  Location start;
  double max_cost = 0;
  size_t max_reply_bytes = kMaxReplyBytes;  // Past this the search stops with OUT_OF_RANGE.
};

// Cheapest first. Empty if the start is blocked.
struct Reachable {
  std::vector<int32_t> x;
  std::vector<int32_t> y;
  std::vector<NodeId> nodes;
  std::vector<double> costs;
  std::vector<uint32_t> levels;  // Empty on a map of one level.
};

absl::StatusOr<Reachable> GetReachable(const QueryContext& context,
                                       const ReachableRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_REACHABLE_H_
