// How an agent moves, as a map or a request states it. Unset parts are inherited.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_MOVEMENT_H_
#define PATHFINDER_SERVER_ENGINE_CORE_MOVEMENT_H_

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "server/engine/core/map_kind.h"

namespace pathfinder {

// Each allows every step that those before it do.
enum class Diagonals { kNever, kBothSidesOpen, kOneSideOpen, kAlways };

struct TerrainRule {
  uint32_t terrain = 0;
  std::optional<double> cost;  // Unset: blocked.

  friend bool operator==(const TerrainRule&, const TerrainRule&) = default;
};

struct AgentSize {
  uint32_t cells = 1;

  friend bool operator==(AgentSize, AgentSize) = default;
};

struct AgentRadius {
  double world_units = 0;

  friend bool operator==(AgentRadius, AgentRadius) = default;
};

struct Movement {
  std::optional<Diagonals> diagonals;
  std::optional<double> straight_cost;
  std::optional<double> diagonal_cost;
  std::vector<TerrainRule> terrain;
  std::variant<std::monostate, AgentSize, AgentRadius> agent;

  bool empty() const { return *this == Movement(); }

  friend bool operator==(const Movement&, const Movement&) = default;
};

OptionSet OptionsOf(const Movement& movement);

// `cell_size` is that of the map, which bounds the agent's radius.
absl::Status ValidateMovement(const Movement& movement, double cell_size);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_MOVEMENT_H_
