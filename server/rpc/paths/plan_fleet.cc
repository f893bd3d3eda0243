#include "server/engine/fleet/fleet.h"
#include "server/rpc/paths/answering.h"
#include "server/rpc/paths/path_values.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

struct PlanFleetRpc {
  using Request = v1::PlanFleetRequest;
  using Response = v1::PlanFleetResponse;
  static constexpr char kName[] = "PlanFleet";
  static constexpr bool kTakesTurns = true;

  static ListLimits Limits() {
    ListLimits limits = {Limit<Request>(Request::kAgentsFieldNumber, kMaxFleetAgents),
                         Limit<Request>(Request::kReservedFieldNumber, kMaxFleetAgents)};
    const google::protobuf::Descriptor& path = *v1::Path::descriptor();
    for (int i = 0; i < path.field_count(); ++i) {
      if (path.field(i)->is_repeated()) limits.push_back({path.field(i), kMaxReservedPlaces});
    }
    return TravellerLimits<Request>() + limits;
  }

  static absl::StatusOr<FleetRequest> Decode(const Request& request) {
    FleetRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    for (const v1::FleetAgent& agent : request.agents()) {
      const std::string name = FieldName{"agents", plain.agents.size()}.ToString();
      ASSIGN_OR_RETURN(const Location start, FromProto(agent.start(), name + ".start"));
      ASSIGN_OR_RETURN(const Location goal, FromProto(agent.goal(), name + ".goal"));
      plain.agents.push_back({start, goal});
    }
    if (request.has_time_limit()) {
      ASSIGN_OR_RETURN(plain.time_limit, FromProto(request.time_limit(), "time_limit"));
    }
    plain.seed = request.seed();
    plain.any_goal = request.any_goal();
    for (const v1::Path& proto : request.reserved()) {
      Path& path = plain.reserved.emplace_back();
      path.x = ToVector(proto.x());
      path.y = ToVector(proto.y());
      path.levels = ToVector(proto.levels());
      path.nodes = ToVector(proto.nodes());
    }
    return plain;
  }

  static absl::StatusOr<FleetAnswer> Ask(const QuestionContext& question, const QueryContext& query,
                                         const FleetRequest& request) {
    std::optional<std::chrono::nanoseconds> time = question.job.TimeLeft();
    if (const SteadyClock::time_point deadline = question.job.call().ticket().deadline;
        request.time_limit && deadline != SteadyClock::time_point::max()) {
      time =
          std::min(time.value_or(std::chrono::nanoseconds::max()), deadline - SteadyClock::now());
    }
    // The plan ends before the call would, with time left to send it.
    if (time) *time -= *time / 16;
    return PlanFleet(query, request, {time, question.backend.options.scratch_bytes});
  }

  static void Encode(FleetAnswer answer, Response& proto) {
    proto.set_outcome(OutcomeToProto(answer.outcome));
    for (Path& path : answer.paths) ToProto(std::move(path), *proto.add_paths());
    proto.set_sum_of_costs(answer.sum_of_costs);
    proto.set_lower_bound(answer.lower_bound);
    proto.set_makespan(answer.makespan);
    proto.set_explanation(std::move(answer.explanation));
  }
};

}  // namespace

constinit const Question kPlanFleet = QuestionOf<PlanFleetRpc>();

}  // namespace pathfinder::rpc
