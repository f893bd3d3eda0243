#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_LIBRARY_LOGS_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_LIBRARY_LOGS_H_

namespace pathfinder::rpc {

// Sends what gRPC and protobuf log through spdlog, so that every line has the chosen format.
void CaptureLibraryLogs();

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_LIBRARY_LOGS_H_
