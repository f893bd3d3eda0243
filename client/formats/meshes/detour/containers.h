// The files that hold Detour's tiles.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_CONTAINERS_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_CONTAINERS_H_

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/meshes/detour/tiles.h"

namespace pathfinder::meshes {

// RecastDemo's MSET.
absl::Status ReadTileSet(absl::string_view bytes, TileReader& reader);

// One .mmtile of MaNGOS or TrinityCore.
absl::Status ReadMmtile(absl::string_view bytes, TileReader& reader);

// The .mmtile files that lie beside a .mmap and are named after it.
absl::Status ReadMmap(const std::filesystem::path& path, TileReader& reader);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_DETOUR_CONTAINERS_H_
