#include "server/rpc/paths/answering.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

absl::StatusOr<std::vector<Location>> PointsOf(const v1::Path& path) {
  const int count = path.world_z_size();
  RETURN_IF_ERROR(CheckCount("path.world_x", path.world_x_size(), count, count));
  RETURN_IF_ERROR(CheckCount("path.world_y", path.world_y_size(), count, count));
  std::vector<Location> waypoints;
  waypoints.reserve(count);
  for (int i = 0; i < count; ++i)
    waypoints.emplace_back(Point{path.world_x(i), path.world_y(i), path.world_z(i)});
  return waypoints;
}

absl::StatusOr<std::vector<Location>> WaypointsOf(const v1::CheckPathRequest& request) {
  if (!request.has_path()) return FromProto(request.waypoints(), "waypoints");
  if (!request.waypoints().empty()) {
    return absl::InvalidArgumentError("waypoints and path are both set; allowed: one of the two");
  }
  const v1::Path& path = request.path();
  if (!path.world_z().empty()) return PointsOf(path);
  RETURN_IF_ERROR(CheckCount("path.x", path.x_size(), 1, kMaxListLength));
  RETURN_IF_ERROR(CheckCount("path.y", path.y_size(), path.x_size(), path.x_size()));
  const bool has_levels = !path.levels().empty();
  if (has_levels)
    RETURN_IF_ERROR(CheckCount("path.levels", path.levels_size(), path.x_size(), path.x_size()));
  std::vector<Location> waypoints;
  waypoints.reserve(path.x_size());
  for (int i = 0; i < path.x_size(); ++i)
    waypoints.emplace_back(Cell{path.x(i), path.y(i)}, has_levels ? path.levels(i) : 0);
  return waypoints;
}

struct CheckPathRpc {
  using Request = v1::CheckPathRequest;
  using Response = v1::CheckPathResponse;
  static constexpr char kName[] = "CheckPath";

  static ListLimits Limits() {
    using Line = v1::Path;
    ListLimits limits = {Limit<Request>(Request::kWaypointsFieldNumber, kMaxListLength)};
    for (const int list :
         {Line::kXFieldNumber, Line::kYFieldNumber, Line::kNodesFieldNumber,
          Line::kWorldXFieldNumber, Line::kWorldYFieldNumber, Line::kLevelsFieldNumber,
          Line::kLinkIdsFieldNumber, Line::kLinkStepsFieldNumber, Line::kWorldZFieldNumber,
          Line::kPolygonsFieldNumber}) {
      limits.push_back(Limit<Line>(list, kMaxListLength));
    }
    return TravellerLimits<Request>() + limits;
  }

  static absl::StatusOr<SightRequest> Decode(const Request& request) {
    SightRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.waypoints, WaypointsOf(request));
    plain.step_by_step = request.step_by_step();
    return plain;
  }

  static absl::StatusOr<SightAnswer> Ask(const QuestionContext& /*question*/,
                                         const QueryContext& query, const SightRequest& request) {
    return CheckPath(query, request);
  }

  static void Encode(const SightAnswer& answer, Response& proto) {
    proto.set_clear(answer.clear);
    proto.set_cost(answer.cost);
    if (answer.clear) return;
    proto.set_blocked_level(answer.blocked_level);
    proto.set_blocked_segment(answer.blocked_segment);
    if (answer.blocked_point) return ToProto(*answer.blocked_point, *proto.mutable_blocked_point());
    proto.mutable_blocked_cell()->set_x(answer.blocked_cell.x);
    proto.mutable_blocked_cell()->set_y(answer.blocked_cell.y);
  }
};

}  // namespace

constinit const Question kCheckPath = QuestionOf<CheckPathRpc>();

}  // namespace pathfinder::rpc
