// Requests as the engine's plain types. What only the message shows is checked here: a missing
// field, an unknown enum value. The engine checks the rest against the map.

#ifndef PATHFINDER_SERVER_RPC_FROM_PROTO_H_
#define PATHFINDER_SERVER_RPC_FROM_PROTO_H_

#include <chrono>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "pathfinder/v1/map_service.pb.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/map/graph.h"
#include "server/map/grid.h"
#include "server/query/flow_field.h"
#include "server/query/matrix.h"
#include "server/query/path.h"
#include "server/query/reachable.h"
#include "server/query/sight.h"

namespace pathfinder::rpc {

Rect FromProto(const v1::Rect& rect);
absl::StatusOr<Location> FromProto(const v1::Location& location, absl::string_view field);

// Not negative, and at most a hundred years.
absl::StatusOr<std::chrono::nanoseconds> FromProto(const google::protobuf::Duration& duration,
                                                   absl::string_view field);

absl::StatusOr<GridHeader> HeaderFromProto(const v1::Grid& grid);
GraphData FromProto(const v1::Graph& graph);

// Moves the cells out of `request`.
absl::StatusOr<std::vector<Edit>> TakeEdits(v1::EditMapRequest& request);

absl::StatusOr<PathRequest> FromProto(const v1::FindPathRequest& request);
absl::StatusOr<SightRequest> FromProto(const v1::CheckPathRequest& request);
absl::StatusOr<MatrixRequest> FromProto(const v1::GetCostMatrixRequest& request);
absl::StatusOr<ReachableRequest> FromProto(const v1::GetReachableRequest& request);
absl::StatusOr<FlowFieldRequest> FromProto(const v1::GetFlowFieldRequest& request);

// INVALID_ARGUMENT for a field that is required but not set.
absl::Status Missing(absl::string_view field, absl::string_view allowed);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_FROM_PROTO_H_
