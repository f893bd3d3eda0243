#include "server/engine/fleet/group.h"
#include "server/rpc/paths/answering.h"
#include "server/rpc/paths/path_values.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

struct FindGroupPathsRpc {
  using Request = v1::FindGroupPathsRequest;
  using Response = v1::FindGroupPathsResponse;
  static constexpr char kName[] = "FindGroupPaths";

  static ListLimits Limits() {
    return TravellerLimits<Request>() +
           ListLimits{Limit<Request>(Request::kStartsFieldNumber, kMaxGroupUnits)};
  }

  static absl::StatusOr<GroupRequest> Decode(const Request& request) {
    GroupRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.starts, FromProto(request.starts(), "starts"));
    ASSIGN_OR_RETURN(plain.goal, FromProto(request.goal(), "goal"));
    ASSIGN_OR_RETURN(plain.form, FormFromProto(request.form()));
    return plain;
  }

  static absl::StatusOr<std::vector<PathAnswer>> Ask(const QuestionContext& question,
                                                     const QueryContext& query,
                                                     const GroupRequest& request) {
    ASSIGN_OR_RETURN(std::vector<PathAnswer> members, FindGroupPaths(query, request));
    for (const PathAnswer& member : members)
      question.backend.metrics.CountSearch(member.method, member.expanded);
    return members;
  }

  static void Encode(std::vector<PathAnswer> members, Response& proto) {
    for (PathAnswer& member : members) {
      v1::FindPathResponse& response = *proto.add_members();
      response.set_map_version(proto.map_version());
      ToProto(std::move(member), response);
    }
  }
};

}  // namespace

constinit const Question kFindGroupPaths = QuestionOf<FindGroupPathsRpc>();

}  // namespace pathfinder::rpc
