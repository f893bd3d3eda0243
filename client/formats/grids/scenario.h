// Moving AI scenario files: queries on one map, each with its optimal cost.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_SCENARIO_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_SCENARIO_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace pathfinder::formats {

// Published costs are rounded, some to two decimals.
inline constexpr double kScenarioTolerance = 0.01;

// Its cost holds for eight neighbours at 1 and sqrt(2), with no corner cutting.
struct ScenarioRow {
  int line = 0;  // In the file, from 1.
  int start_x = 0;
  int start_y = 0;
  int goal_x = 0;
  int goal_y = 0;
  double cost = 0;
};

struct Scenario {
  std::string map_name;  // As the file gives it.
  int map_width = 0;
  int map_height = 0;
  std::vector<ScenarioRow> rows;  // Never empty.
};

absl::StatusOr<Scenario> ReadScenario(const std::filesystem::path& path);

// Finds the map of the scenario read from `path`: beside it under the same name, else where the
// rows say.
absl::StatusOr<std::filesystem::path> FindScenarioMap(const std::filesystem::path& path,
                                                      const Scenario& scenario);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_SCENARIO_H_
