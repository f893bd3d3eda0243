// The cheapest path from a start to a goal.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_PATH_H_
#define PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_PATH_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/engine/core/questions/query.h"

namespace pathfinder {

enum class PathForm { kCells, kTurns, kSmooth, kCostOnly };
enum class Algorithm { kAuto, kAStar };
enum class Outcome { kFound, kNoPath, kStartBlocked, kGoalBlocked, kLimitReached };

struct PathRequest {
  Traveller traveller;
  Location start;
  std::vector<Location> goals;  // At least one.
  PathForm form = PathForm::kCells;
  Algorithm algorithm = Algorithm::kAuto;
  double goal_radius = 0;
  std::optional<double> snap_radius;
  std::optional<double> max_cost;
  bool allow_partial = false;
  uint64_t max_expansions = 0;  // 0: no limit.
  bool goal_sight = false;
  Movement sight;
  double goal_min_radius = 0;
  double flee_radius = 0;  // If not 0, the goals are threats.
  bool snap_reachable = false;
  bool explain = false;
  bool snap_to_edges = false;
};

struct Path {
  std::vector<int32_t> x;
  std::vector<int32_t> y;
  std::vector<NodeId> nodes;
  std::vector<double> world_x;
  std::vector<double> world_y;
  double cost = 0;
  double length = 0;
  std::vector<uint32_t> levels;  // Empty on a map of one level.
  std::vector<uint32_t> link_ids;
  std::vector<uint32_t> link_steps;
  std::vector<double> world_z;
  std::vector<uint32_t> polygons;
};

struct PathAnswer {
  Outcome outcome = Outcome::kNoPath;
  std::optional<Path> path = std::nullopt;
  uint32_t goal_index = 0;
  uint64_t expanded = 0;
  std::string_view method = "none";  // A literal, one of a few.
  std::string explanation{};
};

absl::StatusOr<PathAnswer> FindPath(const QueryContext& context, const PathRequest& request);

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_QUESTIONS_PATH_H_
