// The RPCs besides those in paths/questions.h. Each is under maps/ or in paths/batch.cc.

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

Method BatchMethod(Backend& backend);
Method FindPathsMethod(Backend& backend);

inline constexpr std::array kMethods = {UploadMapMethod, GetMapMethod,   ListMapsMethod,
                                        DeleteMapMethod, EditMapMethod,  ForkMapMethod,
                                        BatchMethod,     FindPathsMethod};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_METHODS_H_
