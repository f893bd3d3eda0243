// Reads navigation meshes as their tools save them.

#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_MESH_FILE_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_MESH_FILE_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/meshes/detour/bake.h"
#include "client/formats/meshes/surface/mesh.h"

namespace pathfinder::meshes {

// Each is a flag of `upload`. One that the format would ignore is refused.
struct ReadOptions {
  std::optional<BakeOptions> bake = std::nullopt;
  bool no_bake = false;  // Takes the faces as they are, even if they look like level geometry.
  std::optional<bool> detail = std::nullopt;  // Unset: only when baking.
  bool z_up = false;
  std::vector<std::string> objects = {};
  std::optional<double> weld = std::nullopt;   // Unset: by the size of the coordinates.
  std::optional<double> climb = std::nullopt;  // The highest step that is stitched, without `bake`.
};

// Several files make one mesh if all are Detour's, or all are OBJ, glTF or Godot's.
absl::StatusOr<MeshFile> ReadMeshFiles(const std::vector<std::filesystem::path>& paths,
                                       const ReadOptions& options = {});

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_MESH_FILE_H_
