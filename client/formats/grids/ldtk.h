// LDtk projects and separate level files.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_LDTK_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_LDTK_H_

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/json.h"

namespace pathfinder::formats {

bool IsLdtk(const Json& document);

// Reads the IntGrid of the chosen level, or of each. A value is a terrain, blocked unless options
// name the walls.
absl::StatusOr<std::vector<GridFile>> ReadLdtk(const Json& document,
                                               const std::filesystem::path& path,
                                               const ReadOptions& options);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_LDTK_H_
