#include "server/rpc/paths/answering.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

struct GetCostMatrixRpc {
  using Request = v1::GetCostMatrixRequest;
  using Response = v1::GetCostMatrixResponse;
  static constexpr char kName[] = "GetCostMatrix";

  static ListLimits Limits() {
    return TravellerLimits<Request>() +
           ListLimits{Limit<Request>(Request::kSourcesFieldNumber, kMaxMatrixEntries),
                      Limit<Request>(Request::kTargetsFieldNumber, kMaxMatrixEntries)};
  }

  static absl::StatusOr<MatrixRequest> Decode(const Request& request) {
    MatrixRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.sources, FromProto(request.sources(), "sources"));
    ASSIGN_OR_RETURN(plain.targets, FromProto(request.targets(), "targets"));
    plain.snap_to_edges = request.snap_to_edges();
    return plain;
  }

  static absl::StatusOr<std::vector<double>> Ask(const QuestionContext& /*question*/,
                                                 const QueryContext& query,
                                                 const MatrixRequest& request) {
    if (const size_t entries = request.sources.size() * request.targets.size();
        entries <= kMaxMatrixEntries) {
      RETURN_IF_ERROR(query.reserve_reply(entries * sizeof(double)));
    }
    return GetCostMatrix(query, request);
  }

  static void Encode(const std::vector<double>& answer, Response& proto) {
    Fill(proto.mutable_costs(), answer);
  }
};

}  // namespace

constinit const Question kGetCostMatrix = QuestionOf<GetCostMatrixRpc>();

}  // namespace pathfinder::rpc
