// Reads any number of grid files as the levels of one map, with its links.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WORLD_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WORLD_H_

#include <filesystem>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

struct LinkOptions {
  // --links: CSV files.
  std::vector<std::filesystem::path> tables;
  // --link-cost: of a warp, and of a row that gives none. Unset: a straight step's.
  std::optional<double> cost;
  // --straight-cost, which a step from one level to the next costs too. Unset: the map's own.
  std::optional<double> straight_cost;
};

bool HoldsTiledMaps(const std::filesystem::path& folder);

// Each path is a grid file, a folder of Tiled maps or a Tiled .world file. An error is one line.
absl::StatusOr<GridFile> ReadWorld(const std::vector<std::filesystem::path>& paths,
                                   const ReadOptions& options = {},
                                   const LinkOptions& link_options = {});

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_WORLDS_WORLD_H_
