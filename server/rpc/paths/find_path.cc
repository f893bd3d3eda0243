#include "server/rpc/paths/answering.h"
#include "server/rpc/paths/path_values.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

absl::StatusOr<std::vector<Location>> GoalsOf(const v1::FindPathRequest& request) {
  if (request.goals().empty()) {
    ASSIGN_OR_RETURN(const Location goal, FromProto(request.goal(), "goal"));
    return std::vector{goal};
  }
  if (request.has_goal()) {
    return absl::InvalidArgumentError("goal and goals are both set; allowed: one of the two");
  }
  return FromProto(request.goals(), "goals");
}

struct FindPathRpc {
  using Request = v1::FindPathRequest;
  using Response = v1::FindPathResponse;
  static constexpr char kName[] = "FindPath";

  static ListLimits Limits() {
    return TravellerLimits<Request>() + MovementLimits(2) +
           ListLimits{Limit<Request>(Request::kGoalsFieldNumber, kMaxListLength)};
  }

  static absl::StatusOr<PathRequest> Decode(const Request& request) {
    static constexpr std::array<Algorithm, v1::Algorithm_ARRAYSIZE> kAlgorithms = {
        Algorithm::kAuto, Algorithm::kAuto, Algorithm::kAStar};
    PathRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.start, FromProto(request.start(), "start"));
    ASSIGN_OR_RETURN(plain.goals, GoalsOf(request));
    ASSIGN_OR_RETURN(plain.form, FormFromProto(request.form()));
    ASSIGN_OR_RETURN(plain.algorithm, EnumFromProto("algorithm", request.algorithm(), kAlgorithms,
                                                    v1::Algorithm_descriptor));
    plain.goal_radius = request.goal_radius();
    plain.snap_radius = IfSet(request.has_snap_radius(), request.snap_radius());
    plain.max_cost = IfSet(request.has_max_cost(), request.max_cost());
    plain.allow_partial = request.allow_partial();
    plain.max_expansions = request.max_expansions();
    plain.goal_sight = request.goal_sight();
    if (request.has_sight()) {
      ASSIGN_OR_RETURN(plain.sight, FromProto(request.sight()));
    }
    plain.goal_min_radius = request.goal_min_radius();
    plain.flee_radius = request.flee_radius();
    plain.snap_reachable = request.snap_reachable();
    plain.explain = request.explain();
    plain.snap_to_edges = request.snap_to_edges();
    return plain;
  }

  static absl::StatusOr<PathAnswer> Ask(const QuestionContext& question, const QueryContext& query,
                                        const PathRequest& request) {
    absl::StatusOr<PathAnswer> answer = FindPath(query, request);
    if (answer.ok()) question.backend.metrics.CountSearch(answer->method, answer->expanded);
    return answer;
  }

  static void Encode(PathAnswer answer, Response& proto) { ToProto(std::move(answer), proto); }
};

}  // namespace

constinit const Question kFindPath = QuestionOf<FindPathRpc>();

}  // namespace pathfinder::rpc
