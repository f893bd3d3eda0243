#ifndef PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GODOT_H_
#define PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GODOT_H_

#include <filesystem>

#include "absl/status/status.h"
#include "client/formats/meshes/exports/scene.h"

namespace pathfinder::meshes {

// Adds a NavigationMesh resource of Godot 3 or 4, or the regions and links of a scene, where its
// nodes put them. A node that `objects` wants brings its children.
absl::Status ReadGodot(absl::string_view text, const std::filesystem::path& path,
                       ObjectFilter& objects, Draft& draft);

}  // namespace pathfinder::meshes

#endif  // PATHFINDER_CLIENT_FORMATS_MESHES_EXPORTS_GODOT_H_
