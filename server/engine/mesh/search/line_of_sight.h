// Whether one spot sees another, decided exactly.

#ifndef PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LINE_OF_SIGHT_H_
#define PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LINE_OF_SIGHT_H_

#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

// It spoils the marks of a search or a walk.
bool Sees(const View& view, const Spot& from, const Spot& to);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_SEARCH_LINE_OF_SIGHT_H_
