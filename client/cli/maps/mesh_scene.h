// From the API's messages to a picture of a mesh.

#ifndef PATHFINDER_CLIENT_CLI_MAPS_MESH_SCENE_H_
#define PATHFINDER_CLIENT_CLI_MAPS_MESH_SCENE_H_

#include "client/picture/mesh_scene.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

// `movement` is laid over the mesh's own, and decides which terrains are drawn as blocked.
picture::MeshScene SceneOf(const v1::Mesh& mesh, const v1::Movement& movement);

picture::MeshPoint SeenFromAbove(const v1::Point& point, v1::Up up);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_MESH_SCENE_H_
