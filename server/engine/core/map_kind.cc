#include "server/engine/core/map_kind.h"

#include <bit>

#include "absl/strings/str_format.h"

namespace pathfinder {
namespace {

// As a caller would write it.
const char* NameOf(Option option) {
  switch (option) {
    case Option::kDiagonals:
      return "movement.diagonals";
    case Option::kStraightCost:
      return "movement.straight_cost";
    case Option::kDiagonalCost:
      return "movement.diagonal_cost";
    case Option::kTerrainRules:
      return "movement.terrain";
    case Option::kAgentSize:
      return "movement.agent_size";
    case Option::kAgentRadius:
      return "movement.agent_radius";
    case Option::kAvoid:
      return "avoid";
    case Option::kManyGoals:
      return "goals";
    case Option::kTurnsForm:
      return "form PATH_FORM_TURNS";
    case Option::kSmoothForm:
      return "form PATH_FORM_SMOOTH";
    case Option::kPlainAStar:
      return "algorithm ALGORITHM_ASTAR";
    case Option::kGoalRadius:
      return "goal_radius";
    case Option::kSnapRadius:
      return "snap_radius";
    case Option::kMaxCost:
      return "max_cost";
    case Option::kAllowPartial:
      return "allow_partial";
    case Option::kMaxExpansions:
      return "max_expansions";
    case Option::kPenalties:
      return "penalties";
    case Option::kGoalSight:
      return "goal_sight";
    case Option::kGoalMinRadius:
      return "goal_min_radius";
    case Option::kFleeRadius:
      return "flee_radius";
    case Option::kSnapReachable:
      return "snap_reachable";
    case Option::kStepByStep:
      return "step_by_step";
    case Option::kAvoidEdges:
      return "avoid_edges";
    case Option::kSnapToEdges:
      return "snap_to_edges";
  }
  return "an option";
}

}  // namespace

absl::Status OptionSet::CheckSupportedBy(const MapKind& kind) const {
  const uint64_t unsupported = bits_ & ~kind.options.bits_;
  if (unsupported == 0) return absl::OkStatus();
  return Unsupported(NameOf(static_cast<Option>(std::countr_zero(unsupported))), kind);
}

absl::Status Unsupported(absl::string_view what, const MapKind& kind) {
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is not supported on this map, which is a %s", what, kind.name));
}

}  // namespace pathfinder
