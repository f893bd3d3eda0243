// Between the API's messages and the plain values of the file readers.

#ifndef PATHFINDER_CLIENT_CLI_MAPS_CONVERT_H_
#define PATHFINDER_CLIENT_CLI_MAPS_CONVERT_H_

#include "client/formats/grid_map.h"
#include "client/formats/meshes/surface/mesh.h"
#include "client/formats/roads/network/network.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

v1::Grid ToMessage(formats::GridMap map);
v1::Graph ToMessage(const roads::Network& network);
v1::Mesh ToMessage(const meshes::Mesh& mesh);
v1::Movement ToMessage(const formats::Movement& movement);
formats::GridMap FromMessage(const v1::Grid& grid);

// Without the obstacles. Indexes are not checked.
meshes::Mesh FromMessage(const v1::Mesh& message);

// Lays `overrides` over `movement` part by part, as the server does with a request's.
void Override(const v1::Movement& overrides, formats::Movement& movement);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_CONVERT_H_
