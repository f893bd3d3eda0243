#include "server/engine/core/questions/query.h"

#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/map.h"

namespace pathfinder {

absl::Status CheckOptions(const Map& map, const Traveller& traveller, OptionSet others) {
  const auto& [movement, avoid] = traveller;
  const auto& [diagonals, straight_cost, diagonal_cost, terrain, agent] = movement;
  others.AddIf(diagonals.has_value(), Option::kDiagonals);
  others.AddIf(straight_cost.has_value(), Option::kStraightCost);
  others.AddIf(diagonal_cost.has_value(), Option::kDiagonalCost);
  others.AddIf(!terrain.empty(), Option::kTerrainRules);
  others.AddIf(std::holds_alternative<AgentSize>(agent), Option::kAgentSize);
  others.AddIf(std::holds_alternative<AgentRadius>(agent), Option::kAgentRadius);
  others.AddIf(!avoid.empty(), Option::kAvoid);
  RETURN_IF_ERROR(others.CheckSupportedBy(map.kind()));
  return CheckCount("avoid", avoid.size(), 0, kMaxListLength);
}

}  // namespace pathfinder
