// Maps of the Tiled editor.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_TILED_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_TILED_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/json.h"

namespace pathfinder::formats::tiled {

bool IsMap(const Json& document);

// Decides which of the map's tiles and shapes are walls, what the rest cost, and which warp.
absl::StatusOr<GridFile> ReadGrid(const Json& map, const std::filesystem::path& path,
                                  const ReadOptions& options);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_TILED_H_
