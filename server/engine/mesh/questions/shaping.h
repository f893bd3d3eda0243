#ifndef PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_SHAPING_H_
#define PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_SHAPING_H_

#include "server/engine/core/questions/path.h"
#include "server/engine/mesh/search/route.h"
#include "server/engine/mesh/search/view.h"

namespace pathfinder::mesh {

Path ShapePath(const View& view, const Route& route, PathForm form);

}  // namespace pathfinder::mesh

#endif  // PATHFINDER_SERVER_ENGINE_MESH_QUESTIONS_SHAPING_H_
