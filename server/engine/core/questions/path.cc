#include "server/engine/core/questions/path.h"

#include "absl/strings/str_format.h"
#include "server/base/memory_account.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"
#include "server/engine/core/questions/explanation.h"

namespace pathfinder {
namespace {

OptionSet PathOptions(const PathRequest& request) {
  const auto& [traveller, start, goals, form, algorithm, goal_radius, snap_radius, max_cost,
               allow_partial, max_expansions, goal_sight, sight, goal_min_radius, flee_radius,
               snap_reachable, explain, snap_to_edges] = request;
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
  options.AddIf(goal_sight, Option::kGoalSight);
  options.AddIf(goal_min_radius != 0, Option::kGoalMinRadius);
  options.AddIf(flee_radius != 0, Option::kFleeRadius);
  options.AddIf(snap_reachable, Option::kSnapReachable);
  options.AddIf(snap_to_edges, Option::kSnapToEdges);
  return options;
}

absl::Status CheckCombination(const PathRequest& request) {
  if (!request.goal_sight && !request.sight.empty()) {
    return absl::InvalidArgumentError("sight is set; allowed: only with goal_sight");
  }
  const char* other = request.goal_radius != 0       ? "goal_radius"
                      : request.goal_min_radius != 0 ? "goal_min_radius"
                      : request.goal_sight           ? "goal_sight"
                      : request.snap_reachable       ? "snap_reachable"
                                                     : nullptr;
  if (request.flee_radius != 0 && other != nullptr) {
    return absl::InvalidArgumentError(
        absl::StrFormat("flee_radius and %s are both set; allowed: one of the two", other));
  }
  if (request.goal_min_radius == 0) return absl::OkStatus();
  return CheckRange("goal_min_radius, up to goal_radius,", request.goal_min_radius, 0,
                    request.goal_radius);
}

}  // namespace

absl::StatusOr<PathAnswer> FindPath(const QueryContext& context, const PathRequest& request) {
  RETURN_IF_ERROR(CheckCount("goals", request.goals.size(), 1, kMaxListLength));
  RETURN_IF_ERROR(CheckNotNegative("max_cost", request.max_cost.value_or(0)));
  RETURN_IF_ERROR(CheckOptions(context.map, request.traveller, PathOptions(request)));
  RETURN_IF_ERROR(CheckCombination(request));
  return WithinMemory([&] {
    absl::StatusOr<PathAnswer> answer = context.map.Answer(context, request);
    if (!answer.ok() || !request.explain) return answer;
    absl::StatusOr<std::string> explanation = Explain(context, request, answer->outcome);
    if (explanation.ok()) {
      answer->explanation = *std::move(explanation);
    } else {
      answer = explanation.status();
    }
    return answer;
  });
}

}  // namespace pathfinder
