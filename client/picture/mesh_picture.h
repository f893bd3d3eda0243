#ifndef PATHFINDER_CLIENT_PICTURE_MESH_PICTURE_H_
#define PATHFINDER_CLIENT_PICTURE_MESH_PICTURE_H_

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "client/picture/mesh_scene.h"
#include "client/picture/terminal.h"

namespace pathfinder::picture {

// Lower floors are bluer.
absl::Status WritePng(const MeshScene& scene, const std::filesystem::path& path);

// In a grid's signs, with a wall where there is no floor and an obstacle as what is avoided. A last
// line gives the range of coordinates.
std::string DrawText(const MeshScene& scene, const Terminal& terminal);

}  // namespace pathfinder::picture

#endif  // PATHFINDER_CLIENT_PICTURE_MESH_PICTURE_H_
