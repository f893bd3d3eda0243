// The only use of gRPC's internal namespace. Its public way to serve raw bytes, the generic
// service, registers no methods, and reflection lists only services that have.

#ifndef PATHFINDER_SERVER_RPC_TRANSPORT_RAW_SERVICE_H_
#define PATHFINDER_SERVER_RPC_TRANSPORT_RAW_SERVICE_H_

#include <string>

#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/impl/service_type.h"

namespace pathfinder::rpc {

// Declares methods as raw streams, the way generated code does. Reflection lists a service by the
// path of its first method, so there is one of these for each service.
class RawService : public grpc::Service {
 public:
  // Returns the method's index. `path` outlives the service.
  int Add(const std::string& path) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRaw(count_);
    return count_++;
  }

  using grpc::Service::RequestAsyncBidiStreaming;

 private:
  int count_ = 0;
};

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TRANSPORT_RAW_SERVICE_H_
