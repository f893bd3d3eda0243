#include "server/rpc/paths/answering.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

struct GetFlowFieldRpc {
  using Request = v1::GetFlowFieldRequest;
  using Response = v1::GetFlowFieldResponse;
  static constexpr char kName[] = "GetFlowField";

  static ListLimits Limits() {
    return TravellerLimits<Request>() +
           ListLimits{Limit<Request>(Request::kGoalsFieldNumber, kMaxListLength)};
  }

  static absl::StatusOr<FlowFieldRequest> Decode(const Request& request) {
    FlowFieldRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.goals, FromProto(request.goals(), "goals"));
    plain.region = IfSet(request.has_region(), FromProto(request.region()));
    return plain;
  }

  static absl::StatusOr<FlowField> Ask(const QuestionContext& question, const QueryContext& query,
                                       const FlowFieldRequest& request) {
    const MapShape shape = query.map.shape();
    const Box whole = {0, 0, static_cast<int32_t>(shape.width), static_cast<int32_t>(shape.height)};
    RETURN_IF_ERROR(
        query.reserve_reply((request.region ? whole.Clip(*request.region) : whole).area()));
    ASSIGN_OR_RETURN(const auto field,
                     question.backend.catalog.FlowFieldOf(question.snapshot, request, query.scratch,
                                                          query.interrupt));
    return WithinMemory([&] { return Crop(*field, request.region.value_or(field->region)); });
  }

  static void Encode(FlowField answer, Response& proto) {
    ToProto(answer.region, *proto.mutable_region());
    proto.set_directions(std::move(answer.directions));
    for (const FlowField::LinkAt& link : answer.links) proto.add_link_ids(link.id);
  }
};

}  // namespace

constinit const Question kGetFlowField = QuestionOf<GetFlowFieldRpc>();

}  // namespace pathfinder::rpc
