// Calls a server with no retries and no SDK in between:
//
//   ServerProcess server;
//   ServiceClient client(server.address());
//   absl::StatusOr<v1::GetMapResponse> map = client.Call(GetRequest("arena"));

#ifndef PATHFINDER_TESTS_E2E_SERVICE_CLIENT_H_
#define PATHFINDER_TESTS_E2E_SERVICE_CLIENT_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "pathfinder/v1/map_service.pb.h"
#include "pathfinder/v1/path_service.pb.h"

namespace grpc {
class Channel;
}

namespace pathfinder::test {

// Only their types are used.
v1::UploadMapResponse ResponseTo(const v1::UploadMapRequest&);
v1::GetMapResponse ResponseTo(const v1::GetMapRequest&);
v1::ListMapsResponse ResponseTo(const v1::ListMapsRequest&);
v1::DeleteMapResponse ResponseTo(const v1::DeleteMapRequest&);
v1::EditMapResponse ResponseTo(const v1::EditMapRequest&);
v1::ForkMapResponse ResponseTo(const v1::ForkMapRequest&);
v1::FindPathResponse ResponseTo(const v1::FindPathRequest&);
v1::FindPathsResponse ResponseTo(const v1::FindPathsRequest&);
v1::CheckPathResponse ResponseTo(const v1::CheckPathRequest&);
v1::GetCostMatrixResponse ResponseTo(const v1::GetCostMatrixRequest&);
v1::GetReachableResponse ResponseTo(const v1::GetReachableRequest&);
v1::GetFlowFieldResponse ResponseTo(const v1::GetFlowFieldRequest&);
v1::GetRandomPlacesResponse ResponseTo(const v1::GetRandomPlacesRequest&);
v1::PlanFleetResponse ResponseTo(const v1::PlanFleetRequest&);
v1::FindGroupPathsResponse ResponseTo(const v1::FindGroupPathsRequest&);
v1::BatchResponse ResponseTo(const v1::BatchRequest&);

// "/pathfinder.v1.Service/Name" of the RPC that takes `request`.
std::string RpcPathOf(const google::protobuf::Message& request);

inline constexpr absl::Duration kPatience = absl::Seconds(120);

// A call in progress, which is cancelled if it is dropped.
class PendingCall {
 public:
  struct State;

  explicit PendingCall(std::shared_ptr<State> state) : state_(std::move(state)) {}

  void Cancel();
  std::string Next();                  // The next message of a stream, or empty if there is none.
  absl::StatusOr<std::string> Wait();  // The reply's bytes.

 private:
  friend class ServiceClient;
  std::shared_ptr<State> state_;
};

struct Credentials {
  std::string token{};
  std::string ca_pem{};  // If set, the connection uses TLS.
  std::string certificate_pem{};
  std::string key_pem{};
};

enum class Compression { kNone, kDeflate, kGzip };  // In gRPC's order.

// One connection, so the server sees each client as a caller of its own. Thread-safe.
class ServiceClient {
 public:
  explicit ServiceClient(const std::string& address, const Credentials& credentials = {},
                         Compression compression = Compression::kNone);

  template <typename Request>
  auto Call(const Request& request, absl::Duration timeout = kPatience) const
      -> absl::StatusOr<decltype(ResponseTo(request))> {
    const absl::StatusOr<std::string> reply = Start(request, timeout).Wait();
    if (!reply.ok()) return reply.status();
    decltype(ResponseTo(request)) response;
    if (!response.ParseFromString(*reply)) return absl::DataLossError("the reply does not parse");
    return response;
  }

  // Both return once the request is on its way.
  PendingCall Start(const google::protobuf::Message& request,
                    absl::Duration timeout = kPatience) const;
  PendingCall StartRaw(const std::string& path, const std::string& request,
                       absl::Duration timeout = kPatience) const;

  // Begins a call and never sends its request.
  PendingCall Open(const std::string& path, absl::Duration timeout = kPatience) const;

  // The standard health check: whether the server says SERVING.
  absl::StatusOr<bool> Serving(const std::string& service = "") const;

  // Waits until the map has no index work left.
  absl::Status AwaitIndexed(const std::string& map_id) const;

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

 private:
  std::shared_ptr<grpc::Channel> channel_;
  std::string token_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_E2E_SERVICE_CLIENT_H_
