#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_H_

#include <filesystem>

#include "absl/status/status.h"
#include "client/formats/meshes/exports/scene.h"

namespace pathfinder::meshes {

// Adds the triangles of a glTF or GLB file's scene, where its nodes put them. A node that
// `objects` wants brings its children.
absl::Status ReadGltf(absl::string_view bytes, const std::filesystem::path& path,
                      ObjectFilter& objects, Draft& draft);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GLTF_H_
