#include "server/rpc/methods.h"
#include "server/rpc/paths/question.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

struct CheckPathRpc {
  using Request = v1::CheckPathRequest;
  using Response = v1::CheckPathResponse;
  static constexpr char kName[] = "CheckPath";

  static ListLimits Limits() {
    return TravellerLimits<Request>() +
           ListLimits{Limit<Request>(Request::kWaypointsFieldNumber, kMaxListLength)};
  }

  static absl::StatusOr<SightRequest> Decode(const Request& request) {
    SightRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.waypoints, FromProto(request.waypoints(), "waypoints"));
    return plain;
  }

  static absl::StatusOr<SightAnswer> Ask(const QuestionContext& /*question*/,
                                         const QueryContext& query, const SightRequest& request) {
    return CheckPath(query, request);
  }

  static void Encode(const SightAnswer& answer, Response& proto) {
    proto.set_clear(answer.clear);
    if (answer.clear) return;
    proto.set_blocked_segment(answer.blocked_segment);
    proto.mutable_blocked_cell()->set_x(answer.blocked_cell.x);
    proto.mutable_blocked_cell()->set_y(answer.blocked_cell.y);
  }
};

}  // namespace

Method CheckPathMethod(Backend& backend) { return PathMethod<CheckPathRpc>(backend); }

}  // namespace pathfinder::rpc
