// Reads the grid files that users have, and writes one that restores a map exactly.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_GRID_FILE_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_GRID_FILE_H_

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_map.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

// The grids in a file, not yet joined: one, unless it is an LDtk project. Picks the reader by the
// file's extension, and for JSON and unknown extensions by its content. An error is one line that
// names the file and the place.
absl::StatusOr<std::vector<GridFile>> ReadGrids(const std::filesystem::path& path,
                                                const ReadOptions& options);

// The first of them.
absl::StatusOr<GridFile> ReadGridFile(const std::filesystem::path& path,
                                      const ReadOptions& options = {});

// Writes the API's Grid message in protobuf's JSON form, which ReadGridFile restores exactly.
// `path` must end in .json.
absl::Status WriteGridFile(const GridMap& map, const std::filesystem::path& path);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_GRID_FILE_H_
