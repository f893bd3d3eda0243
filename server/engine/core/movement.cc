#include "server/engine/core/movement.h"

#include <bitset>

#include "absl/strings/str_cat.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"

namespace pathfinder {
namespace {

absl::Status ValidateStepCosts(const Movement& movement) {
  const double straight = movement.straight_cost.value_or(1);
  RETURN_IF_ERROR(CheckRange("movement.straight_cost", straight, kMinCost, kMaxStepCost));
  if (!movement.diagonal_cost) return absl::OkStatus();
  RETURN_IF_ERROR(
      CheckRange("movement.diagonal_cost", *movement.diagonal_cost, kMinCost, kMaxStepCost));
  return CheckRange("movement.diagonal_cost, from straight_cost to twice that,",
                    *movement.diagonal_cost, straight, 2 * straight);
}

absl::Status ValidateTerrainRules(const std::vector<TerrainRule>& rules) {
  std::bitset<256> listed;
  for (size_t i = 0; i < rules.size(); ++i) {
    const TerrainRule& rule = rules[i];
    const std::string field = absl::StrCat("movement.terrain[", i, "]");
    RETURN_IF_ERROR(CheckRange(field + ".terrain", rule.terrain, 0, 255));
    if (listed[rule.terrain]) {
      return absl::InvalidArgumentError(absl::StrCat(field, " lists terrain ", rule.terrain,
                                                     " twice; allowed: one rule for each terrain"));
    }
    listed.set(rule.terrain);
    if (rule.cost) RETURN_IF_ERROR(CheckRange(field + ".cost", *rule.cost, kMinCost, kMaxStepCost));
  }
  return absl::OkStatus();
}

}  // namespace

OptionSet OptionsOf(const Movement& movement) {
  const auto& [diagonals, straight_cost, diagonal_cost, terrain, agent] = movement;
  OptionSet options;
  options.AddIf(diagonals.has_value(), Option::kDiagonals);
  options.AddIf(straight_cost.has_value(), Option::kStraightCost);
  options.AddIf(diagonal_cost.has_value(), Option::kDiagonalCost);
  options.AddIf(!terrain.empty(), Option::kTerrainRules);
  options.AddIf(std::holds_alternative<AgentSize>(agent), Option::kAgentSize);
  options.AddIf(std::holds_alternative<AgentRadius>(agent), Option::kAgentRadius);
  return options;
}

absl::Status ValidateMovement(const Movement& movement, double cell_size) {
  RETURN_IF_ERROR(ValidateStepCosts(movement));
  RETURN_IF_ERROR(ValidateTerrainRules(movement.terrain));
  if (const auto* size = std::get_if<AgentSize>(&movement.agent)) {
    return CheckRange("movement.agent_size", size->cells, 1, kMaxAgentCells);
  }
  if (const auto* radius = std::get_if<AgentRadius>(&movement.agent)) {
    return CheckRange("movement.agent_radius", radius->world_units, 0, kMaxAgentCells * cell_size);
  }
  return absl::OkStatus();
}

}  // namespace pathfinder
