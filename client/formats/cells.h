// What the readers share in filling a grid.

#ifndef PATHFINDER_CLIENT_FORMATS_CELLS_H_
#define PATHFINDER_CLIENT_FORMATS_CELLS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/grid_map.h"

namespace pathfinder::formats {

absl::Status CheckGridSize(int64_t width, int64_t height, int64_t levels = 1);

absl::Status CheckLinkCount(size_t count);
absl::Status CheckLinkCost(double cost);
absl::StatusOr<uint32_t> AsLinkId(double number);
absl::Status CheckOnMap(const Place& place, const GridMap& map);

// An open grid. Checks the size before it allocates.
absl::StatusOr<GridMap> BlankGrid(int64_t width, int64_t height);

// Adds a row to a grid that takes its width from the first.
absl::Status AppendRow(absl::string_view row, GridMap& map);

// The terrain that a file's number stands for. With `wall_values`, those alone are walls, so
// that an unlisted 1 is open.
absl::StatusOr<uint8_t> TerrainOfNumber(int number, const std::vector<int>& wall_values);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_CELLS_H_
