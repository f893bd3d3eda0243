#include "server/engine/core/questions/sight.h"

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<SightAnswer> CheckPath(const QueryContext& context, const SightRequest& request) {
  const auto& [traveller, waypoints, step_by_step] = request;
  OptionSet options;
  options.AddIf(step_by_step, Option::kStepByStep);
  RETURN_IF_ERROR(CheckOptions(context.map, traveller, options));
  RETURN_IF_ERROR(CheckCount("waypoints", waypoints.size(), 1, kMaxListLength));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

}  // namespace pathfinder
