// Tells the formats of meshes apart, and names those that are not read.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_RECOGNISE_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_RECOGNISE_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace pathfinder::meshes {

enum class Format { kTile, kTileSet, kTileCache, kMmtile, kMmap, kObj, kGltf, kGodot, kPolyanya };

absl::string_view NameOf(Format format);

// By its first bytes, or else by its name. NOT_FOUND if nothing suggests a mesh; any other error
// names a format that is not read, and what to export instead.
absl::StatusOr<Format> Recognise(const std::filesystem::path& path);

inline bool IsMeshFile(const std::filesystem::path& path) {
  return !absl::IsNotFound(Recognise(path).status());
}

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_RECOGNISE_H_
