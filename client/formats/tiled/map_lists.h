// The Tiled maps that a folder or a .world file stands for.

#ifndef PATHFINDER_CLIENT_FORMATS_TILED_MAP_LISTS_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_MAP_LISTS_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats::tiled {

struct ListedMap {
  std::filesystem::path file;
  std::optional<WorldPosition> position;
};

// By name. Subfolders are left out.
absl::StatusOr<std::vector<ListedMap>> ListFolder(const std::filesystem::path& folder);

// The maps that it names, in order, and then those that its patterns match. Like the editor, passes
// over a map that is gone.
absl::StatusOr<std::vector<ListedMap>> ListWorld(const std::filesystem::path& path,
                                                 std::vector<std::string>& warnings);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_MAP_LISTS_H_
