#ifndef PATHFINDER_SERVER_RPC_PATH_SERVICE_H_
#define PATHFINDER_SERVER_RPC_PATH_SERVICE_H_

#include <vector>

#include "server/rpc/backend.h"
#include "server/rpc/call.h"

namespace pathfinder::rpc {

std::vector<Method> PathServiceMethods(Backend& backend);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_PATH_SERVICE_H_
