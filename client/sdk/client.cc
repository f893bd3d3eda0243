#include "pathfinder/client.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/sdk/connection.h"
#include "client/sdk/outgoing.h"
#include "google/protobuf/wrappers.pb.h"

namespace pathfinder {
namespace {

template <typename Request>
ResultOf<Request> CallAndWait(internal::Connection& connection, const Request& request,
                              const CallOptions& options) {
  typename ResultOf<Request>::value_type response;
  absl::Status status = connection.Run(internal::Prepare(request), &response, options);
  if (!status.ok()) return status;
  return response;
}

}  // namespace

v1::Location AtCell(int32_t x, int32_t y) {
  v1::Location location;
  location.mutable_cell()->set_x(x);
  location.mutable_cell()->set_y(y);
  return location;
}

v1::Location AtPoint(double x, double y) {
  v1::Location location;
  location.mutable_point()->set_x(x);
  location.mutable_point()->set_y(y);
  return location;
}

v1::Location AtPoint(double x, double y, double z) {
  v1::Location location = AtPoint(x, y);
  location.mutable_point()->set_z(z);
  return location;
}

v1::Location AtNode(uint32_t node) {
  v1::Location location;
  location.set_node(node);
  return location;
}

v1::Rect CellRect(int32_t x, int32_t y, uint32_t width, uint32_t height) {
  v1::Rect region;
  region.set_x(x);
  region.set_y(y);
  region.set_width(width);
  region.set_height(height);
  return region;
}

v1::Location OnLevel(uint32_t level, v1::Location place) {
  place.set_level(level);
  return place;
}

v1::Rect OnLevel(uint32_t level, v1::Rect region) {
  region.set_level(level);
  return region;
}

v1::Link OneWayLink(uint32_t id, v1::Location start, v1::Location end, double cost,
                    uint32_t terrain) {
  v1::Link link;
  link.set_id(id);
  *link.mutable_start() = std::move(start);
  *link.mutable_end() = std::move(end);
  link.set_cost(cost);
  link.set_terrain(terrain);
  return link;
}

v1::Link TwoWayLink(uint32_t id, v1::Location start, v1::Location end, double cost,
                    uint32_t terrain) {
  v1::Link link = OneWayLink(id, std::move(start), std::move(end), cost, terrain);
  link.set_two_way(true);
  return link;
}

v1::Edit EdgeCost(uint32_t edge, double cost) {
  v1::Edit edit;
  edit.mutable_edge()->set_edge(edge);
  edit.mutable_edge()->set_cost(cost);
  return edit;
}

v1::Edit EdgeClosed(uint32_t edge, bool closed) {
  v1::Edit edit;
  edit.mutable_edge()->set_edge(edge);
  edit.mutable_edge()->set_closed(closed);
  return edit;
}

v1::Penalty PenaltyOn(v1::Rect region, double cost) {
  v1::Penalty penalty;
  *penalty.mutable_region() = std::move(region);
  penalty.set_cost(cost);
  return penalty;
}

v1::Edit PolygonTerrain(uint32_t polygon, uint32_t terrain) {
  v1::Edit edit;
  edit.mutable_polygon()->set_polygon(polygon);
  edit.mutable_polygon()->set_terrain(terrain);
  return edit;
}

v1::Edit BoxObstacle(uint32_t id, const v1::Location& corner, const v1::Location& opposite,
                     v1::Up up) {
  const v1::Point& a = corner.point();
  const v1::Point& b = opposite.point();
  const bool z_up = up == v1::UP_Z;
  v1::Edit edit;
  v1::Obstacle& box = *edit.mutable_put_obstacle();
  box.set_id(id);
  box.set_bottom(z_up ? std::min(a.z(), b.z()) : std::min(a.y(), b.y()));
  box.set_top(z_up ? std::max(a.z(), b.z()) : std::max(a.y(), b.y()));
  for (const auto& [across, along] : {std::pair(&a, &a), {&b, &a}, {&b, &b}, {&a, &b}}) {
    v1::Point& point = *box.add_outline();
    point = *along;
    point.set_x(across->x());
  }
  return edit;
}

Client::Client(const std::string& address, const ClientOptions& options)
    : connection_(std::make_unique<internal::Connection>(address, options)) {}

Client::~Client() = default;
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

absl::StatusOr<v1::UploadMapResponse> Client::UploadMap(const v1::UploadMapRequest& request,
                                                        const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::GetMapResponse> Client::GetMap(const v1::GetMapRequest& request,
                                                  const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::ListMapsResponse> Client::ListMaps(const v1::ListMapsRequest& request,
                                                      const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::DeleteMapResponse> Client::DeleteMap(const v1::DeleteMapRequest& request,
                                                        const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::EditMapResponse> Client::EditMap(const v1::EditMapRequest& request,
                                                    const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::ForkMapResponse> Client::ForkMap(const v1::ForkMapRequest& request,
                                                    const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::FindPathResponse> Client::FindPath(const v1::FindPathRequest& request,
                                                      const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::FindPathsResponse> Client::FindPaths(const v1::FindPathsRequest& request,
                                                        const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::CheckPathResponse> Client::CheckPath(const v1::CheckPathRequest& request,
                                                        const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::GetCostMatrixResponse> Client::GetCostMatrix(
    const v1::GetCostMatrixRequest& request, const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::GetReachableResponse> Client::GetReachable(
    const v1::GetReachableRequest& request, const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::GetFlowFieldResponse> Client::GetFlowField(
    const v1::GetFlowFieldRequest& request, const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::GetRandomPlacesResponse> Client::GetRandomPlaces(
    const v1::GetRandomPlacesRequest& request, const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::PlanFleetResponse> Client::PlanFleet(const v1::PlanFleetRequest& request,
                                                        const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::FindGroupPathsResponse> Client::FindGroupPaths(
    const v1::FindGroupPathsRequest& request, const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<v1::BatchResponse> Client::Batch(const v1::BatchRequest& request,
                                                const CallOptions& options) const {
  return CallAndWait(*connection_, request, options);
}

absl::StatusOr<std::string> Client::Forward(const google::protobuf::MethodDescriptor& method,
                                            std::string request, const std::string& authorization,
                                            const CallOptions& options) const {
  // gRPC aborts the program on metadata that is not printable.
  if (!std::ranges::all_of(authorization, absl::ascii_isprint)) {
    return absl::UnauthenticatedError("the authorization may hold only printable ASCII");
  }
  internal::Outgoing outgoing = internal::Prepare(method, std::move(request));
  outgoing.authorization = authorization;
  std::string response;
  absl::Status status = connection_->Run(std::move(outgoing), &response, options);
  if (!status.ok()) return status;
  return response;
}

absl::Status Client::CheckHealth(const CallOptions& options) const {
  // Generated health messages would clash with a program's own copy. These have the same bytes.
  constexpr int kServing = 1;
  google::protobuf::Int32Value state;
  absl::Status status = connection_->Run({"/grpc.health.v1.Health/Check", ""}, &state, options);
  if (!status.ok() || state.value() == kServing) return status;
  return absl::UnavailableError(
      absl::StrCat("the server at ", connection_->address(), " is not serving"));
}

void Client::Start(const google::protobuf::Message& request, google::protobuf::Message& response,
                   const CallOptions& options, std::function<void(absl::Status)> done) const {
  connection_->Start(internal::Prepare(request), &response, options, std::move(done));
}

}  // namespace pathfinder
