// The engine's plain types as replies.

#ifndef PATHFINDER_SERVER_RPC_TO_PROTO_H_
#define PATHFINDER_SERVER_RPC_TO_PROTO_H_

#include <vector>

#include "pathfinder/v1/map.pb.h"
#include "pathfinder/v1/path_service.pb.h"
#include "server/catalog/requests.h"
#include "server/map/graph.h"
#include "server/map/grid.h"
#include "server/query/flow_field.h"
#include "server/query/path.h"
#include "server/query/reachable.h"
#include "server/query/sight.h"

namespace pathfinder::rpc {

// Each fills a message that is empty.
void ToProto(const MapInfo& info, v1::MapInfo& proto);
void ToProto(const Grid& grid, v1::Grid& proto);
void ToProto(const GraphData& graph, v1::Graph& proto);
void ToProto(const PathAnswer& answer, v1::FindPathResponse& proto);
void ToProto(const SightAnswer& answer, v1::CheckPathResponse& proto);
void ToProto(const std::vector<double>& costs, v1::GetCostMatrixResponse& proto);
void ToProto(const Reachable& reachable, v1::GetReachableResponse& proto);
void ToProto(FlowField field, v1::GetFlowFieldResponse& proto);

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_TO_PROTO_H_
