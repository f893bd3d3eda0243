#ifndef PATHFINDER_SERVER_ENGINE_KINDS_H_
#define PATHFINDER_SERVER_ENGINE_KINDS_H_

#include "server/engine/core/map_kind.h"

namespace pathfinder {

// Every kind of map that this release serves.
MapKinds AllMapKinds();

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_KINDS_H_
