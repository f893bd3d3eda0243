// The standard reflection service, v1 and v1alpha. gRPC's own holds a thread for each stream, and
// its requests would pass none of Call's limits.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_REFLECTION_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_REFLECTION_H_

#include <vector>

#include "server/rpc/transport/call.h"

namespace pathfinder::rpc {

// Adds methods that describe themselves and the others.
void AddReflection(std::vector<Method>& methods);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_REFLECTION_H_
