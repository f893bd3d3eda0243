// The Pathfinder SDK.
//
//   pathfinder::Client client("127.0.0.1:50051");
//   pathfinder::v1::FindPathRequest request;
//   request.set_map_id("castle");
//   *request.mutable_start() = pathfinder::AtCell(1, 1);
//   *request.mutable_goal() = pathfinder::AtCell(58, 18);
//   absl::StatusOr<pathfinder::v1::FindPathResponse> response = client.FindPath(request);

#ifndef PATHFINDER_CLIENT_H_
#define PATHFINDER_CLIENT_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "pathfinder/v1/map_service.pb.h"
#include "pathfinder/v1/path_service.pb.h"

namespace pathfinder {

v1::Location AtCell(int32_t x, int32_t y);
v1::Location AtPoint(double x, double y);            // Longitude, latitude on a geographic graph.
v1::Location AtPoint(double x, double y, double z);  // On a mesh.
v1::Location AtNode(uint32_t node);
v1::Rect CellRect(int32_t x, int32_t y, uint32_t width = 1, uint32_t height = 1);

// OnLevel(2, AtCell(3, 4)).
v1::Location OnLevel(uint32_t level, v1::Location place);
v1::Rect OnLevel(uint32_t level, v1::Rect region);

// A movement that blocks `terrain` closes the link.
v1::Link OneWayLink(uint32_t id, v1::Location start, v1::Location end, double cost,
                    uint32_t terrain = 0);
v1::Link TwoWayLink(uint32_t id, v1::Location start, v1::Location end, double cost,
                    uint32_t terrain = 0);

v1::Penalty PenaltyOn(v1::Rect region, double cost);

// Edits of a graph's edge, by its index. A cost also opens it.
v1::Edit EdgeCost(uint32_t edge, double cost);
v1::Edit EdgeClosed(uint32_t edge, bool closed = true);

// Edits of a mesh. The box spans two opposite corners, in the mesh's own coordinates.
v1::Edit PolygonTerrain(uint32_t polygon, uint32_t terrain);
v1::Edit BoxObstacle(uint32_t id, const v1::Location& corner, const v1::Location& opposite,
                     v1::Up up = v1::UP_Y);

// PEM text, not file names.
struct TlsOptions {
  std::string ca_pem;  // Empty: trust the system's roots.
  // Both or neither, for mutual TLS.
  std::string client_cert_pem;
  std::string client_key_pem;
};

struct ClientOptions {
  std::optional<TlsOptions> tls;  // Unset: plain text.
  std::string token;              // Sent as a bearer token unless empty.
  // For a whole call, retries included.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Tries for a call that finds the server unavailable; 1 turns retries off. A write applies once.
  int max_attempts = 6;
  // The pause before a retry starts here and doubles, with jitter.
  std::chrono::milliseconds initial_backoff = std::chrono::milliseconds(50);
  std::chrono::milliseconds max_backoff = std::chrono::seconds(2);
};

struct CallOptions {
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;  // Unset: the client's.
  std::stop_token stop = {};  // A stop request cancels the call, and the server's search with it.
};

namespace internal {

class Connection;

// Never defined: they pair each request with its response.
v1::UploadMapResponse Answer(const v1::UploadMapRequest&);
v1::GetMapResponse Answer(const v1::GetMapRequest&);
v1::ListMapsResponse Answer(const v1::ListMapsRequest&);
v1::DeleteMapResponse Answer(const v1::DeleteMapRequest&);
v1::EditMapResponse Answer(const v1::EditMapRequest&);
v1::ForkMapResponse Answer(const v1::ForkMapRequest&);
v1::FindPathResponse Answer(const v1::FindPathRequest&);
v1::FindPathsResponse Answer(const v1::FindPathsRequest&);
v1::CheckPathResponse Answer(const v1::CheckPathRequest&);
v1::GetCostMatrixResponse Answer(const v1::GetCostMatrixRequest&);
v1::GetReachableResponse Answer(const v1::GetReachableRequest&);
v1::GetFlowFieldResponse Answer(const v1::GetFlowFieldRequest&);
v1::GetRandomPlacesResponse Answer(const v1::GetRandomPlacesRequest&);
v1::PlanFleetResponse Answer(const v1::PlanFleetRequest&);
v1::FindGroupPathsResponse Answer(const v1::FindGroupPathsRequest&);
v1::BatchResponse Answer(const v1::BatchRequest&);

}  // namespace internal

// What a call with `Request` gives: ResultOf<v1::GetMapRequest> is StatusOr<v1::GetMapResponse>.
template <typename Request>
using ResultOf = absl::StatusOr<decltype(internal::Answer(std::declval<Request>()))>;

// Thread-safe: make one and share it. It connects at the first call, and reconnects by itself.
class Client {
 public:
  // `address` is HOST:PORT or any gRPC target. Calls take turns among the addresses it resolves to.
  explicit Client(const std::string& address, const ClientOptions& options = {});
  // Waits for asynchronous calls, so it must not run inside one's callback.
  ~Client();
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;

  // The blocking calls. The .proto files say what each does.
  absl::StatusOr<v1::UploadMapResponse> UploadMap(const v1::UploadMapRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetMapResponse> GetMap(const v1::GetMapRequest& request,
                                            const CallOptions& options = {}) const;
  absl::StatusOr<v1::ListMapsResponse> ListMaps(const v1::ListMapsRequest& request,
                                                const CallOptions& options = {}) const;
  absl::StatusOr<v1::DeleteMapResponse> DeleteMap(const v1::DeleteMapRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::EditMapResponse> EditMap(const v1::EditMapRequest& request,
                                              const CallOptions& options = {}) const;
  absl::StatusOr<v1::ForkMapResponse> ForkMap(const v1::ForkMapRequest& request,
                                              const CallOptions& options = {}) const;
  absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest& request,
                                                const CallOptions& options = {}) const;
  absl::StatusOr<v1::FindPathsResponse> FindPaths(const v1::FindPathsRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::CheckPathResponse> CheckPath(const v1::CheckPathRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetCostMatrixResponse> GetCostMatrix(const v1::GetCostMatrixRequest& request,
                                                          const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetReachableResponse> GetReachable(const v1::GetReachableRequest& request,
                                                        const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetFlowFieldResponse> GetFlowField(const v1::GetFlowFieldRequest& request,
                                                        const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetRandomPlacesResponse> GetRandomPlaces(
      const v1::GetRandomPlacesRequest& request, const CallOptions& options = {}) const;
  absl::StatusOr<v1::PlanFleetResponse> PlanFleet(const v1::PlanFleetRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::FindGroupPathsResponse> FindGroupPaths(
      const v1::FindGroupPathsRequest& request, const CallOptions& options = {}) const;
  absl::StatusOr<v1::BatchResponse> Batch(const v1::BatchRequest& request,
                                          const CallOptions& options = {}) const;

  // For proxies: makes any call of the API from its serialized request, and gives the serialized
  // response. `authorization` is the whole header, or empty for none. The client's token is not
  // sent.
  absl::StatusOr<std::string> Forward(const google::protobuf::MethodDescriptor& method,
                                      std::string request, const std::string& authorization,
                                      const CallOptions& options = {}) const;

  // OK if the server is serving.
  absl::Status CheckHealth(const CallOptions& options = {}) const;

  // Starts the call that takes `request`, which need not outlive this function.
  template <typename Request>
  std::future<ResultOf<Request>> CallAsync(const Request& request,
                                           const CallOptions& options = {}) const {
    auto promise = std::make_shared<std::promise<ResultOf<Request>>>();
    CallAsync(
        request, [promise](ResultOf<Request> result) { promise->set_value(std::move(result)); },
        options);
    return promise->get_future();
  }

  // `done` runs once, on the client's one background thread. It may start calls, but should not
  // block, and must not throw.
  template <typename Request>
  void CallAsync(const Request& request, std::function<void(ResultOf<Request>)> done,
                 const CallOptions& options = {}) const {
    auto response = std::make_shared<typename ResultOf<Request>::value_type>();
    Start(request, *response, options, [response, done = std::move(done)](absl::Status status) {
      done(status.ok() ? ResultOf<Request>(std::move(*response)) : std::move(status));
    });
  }

 private:
  void Start(const google::protobuf::Message& request, google::protobuf::Message& response,
             const CallOptions& options, std::function<void(absl::Status)> done) const;

  std::unique_ptr<internal::Connection> connection_;
};

}  // namespace pathfinder

#endif  // PATHFINDER_CLIENT_H_
