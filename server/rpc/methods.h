// The RPCs. Each is in the file named after it, under maps/ or paths/.

#ifndef PATHFINDER_SERVER_RPC_METHODS_H_
#define PATHFINDER_SERVER_RPC_METHODS_H_

#include <array>

#include "server/rpc/jobs/backend.h"
#include "server/rpc/transport/call.h"

namespace pathfinder::rpc {

Method UploadMapMethod(Backend& backend);
Method GetMapMethod(Backend& backend);
Method ListMapsMethod(Backend& backend);
Method DeleteMapMethod(Backend& backend);
Method EditMapMethod(Backend& backend);
Method ForkMapMethod(Backend& backend);

Method FindPathMethod(Backend& backend);
Method FindPathsMethod(Backend& backend);
Method CheckPathMethod(Backend& backend);
Method GetCostMatrixMethod(Backend& backend);
Method GetReachableMethod(Backend& backend);
Method GetFlowFieldMethod(Backend& backend);

inline constexpr std::array kMethods = {
    UploadMapMethod, GetMapMethod,        ListMapsMethod,     DeleteMapMethod,
    EditMapMethod,   ForkMapMethod,       FindPathMethod,     FindPathsMethod,
    CheckPathMethod, GetCostMatrixMethod, GetReachableMethod, GetFlowFieldMethod};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_METHODS_H_
