// A fleet's starts and goals, from a Moving AI scenario or a table.

#ifndef PATHFINDER_CLIENT_FORMATS_FLEETS_AGENTS_H_
#define PATHFINDER_CLIENT_FORMATS_FLEETS_AGENTS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace pathfinder::formats {

// Each place is as the command takes it: "3,4", "3.5,4.25@1" or "17". A whole number has no point.
struct AgentRow {
  int line = 0;  // In the file, from 1.
  std::string start;
  std::string goal;
  int level = 0;                   // The higher of those that have columns of their own.
  std::string level_heading = {};  // Of that column.
};

struct AgentList {
  std::vector<AgentRow> rows;  // Never empty.
  int map_width = 0;           // If the file says.
  int map_height = 0;
};

absl::StatusOr<AgentList> ReadAgents(const std::filesystem::path& path);

// Names the line and the column of the first level that a map of so many lacks.
absl::Status CheckLevels(const AgentList& list, int levels);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_FLEETS_AGENTS_H_
