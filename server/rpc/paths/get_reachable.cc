#include "server/rpc/paths/answering.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

struct GetReachableRpc {
  using Request = v1::GetReachableRequest;
  using Response = v1::GetReachableResponse;
  static constexpr char kName[] = "GetReachable";

  static ListLimits Limits() { return TravellerLimits<Request>(); }

  static absl::StatusOr<ReachableRequest> Decode(const Request& request) {
    ReachableRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.start, FromProto(request.start(), "start"));
    if (!request.has_max_cost()) return Missing("max_cost", "a finite number, 0 or more");
    plain.max_cost = request.max_cost();
    return plain;
  }

  static absl::StatusOr<Reachable> Ask(const QuestionContext& /*question*/,
                                       const QueryContext& query, const ReachableRequest& request) {
    return GetReachable(query, request);
  }

  static void Encode(Reachable answer, Response& proto) {
    Fill(proto.mutable_x(), std::move(answer.x));
    Fill(proto.mutable_y(), std::move(answer.y));
    Fill(proto.mutable_nodes(), std::move(answer.nodes));
    Fill(proto.mutable_costs(), std::move(answer.costs));
    Fill(proto.mutable_levels(), std::move(answer.levels));
  }
};

}  // namespace

constinit const Question kGetReachable = QuestionOf<GetReachableRpc>();

}  // namespace pathfinder::rpc
