#include "server/engine/core/questions/reachable.h"

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<Reachable> GetReachable(const QueryContext& context,
                                       const ReachableRequest& request) {
  const auto& [traveller, start, max_cost, max_reply_bytes] = request;
  RETURN_IF_ERROR(CheckNotNegative("max_cost", max_cost));
  RETURN_IF_ERROR(CheckOptions(context.map, traveller));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

}  // namespace pathfinder
