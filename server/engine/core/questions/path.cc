#include "server/engine/core/questions/path.h"

#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::StatusOr<PathAnswer> FindPath(const QueryContext& context, const PathRequest& request) {
  const auto& [traveller, start, goals, form, algorithm, goal_radius, snap_radius, max_cost,
               allow_partial, max_expansions] = request;
  RETURN_IF_ERROR(CheckCount("goals", goals.size(), 1, kMaxListLength));
  RETURN_IF_ERROR(CheckNotNegative("max_cost", max_cost.value_or(0)));
  OptionSet options;
  options.AddIf(goals.size() > 1, Option::kManyGoals);
  options.AddIf(form == PathForm::kTurns, Option::kTurnsForm);
  options.AddIf(form == PathForm::kSmooth, Option::kSmoothForm);
  options.AddIf(algorithm == Algorithm::kAStar, Option::kPlainAStar);
  options.AddIf(goal_radius != 0, Option::kGoalRadius);
  options.AddIf(snap_radius.has_value(), Option::kSnapRadius);
  options.AddIf(max_cost.has_value(), Option::kMaxCost);
  options.AddIf(allow_partial, Option::kAllowPartial);
  options.AddIf(max_expansions > 0, Option::kMaxExpansions);
  RETURN_IF_ERROR(CheckOptions(context.map, traveller, options));
  return WithinMemory([&] { return context.map.Answer(context, request); });
}

}  // namespace pathfinder
