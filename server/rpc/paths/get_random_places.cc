#include "server/rpc/paths/answering.h"
#include "server/rpc/values/from_proto.h"
#include "server/rpc/values/to_proto.h"

namespace pathfinder::rpc {
namespace {

struct GetRandomPlacesRpc {
  using Request = v1::GetRandomPlacesRequest;
  using Response = v1::GetRandomPlacesResponse;
  static constexpr char kName[] = "GetRandomPlaces";

  static ListLimits Limits() { return TravellerLimits<Request>(); }

  static absl::StatusOr<RandomPlacesRequest> Decode(const Request& request) {
    RandomPlacesRequest plain;
    ASSIGN_OR_RETURN(plain.traveller, TravellerOf(request));
    ASSIGN_OR_RETURN(plain.start, FromProto(request.start(), "start"));
    plain.max_cost = IfSet(request.has_max_cost(), request.max_cost());
    plain.count = request.count();
    plain.seed = request.seed();
    return plain;
  }

  static absl::StatusOr<std::vector<Location>> Ask(const QuestionContext& /*question*/,
                                                   const QueryContext& query,
                                                   const RandomPlacesRequest& request) {
    return GetRandomPlaces(query, request);
  }

  static void Encode(const std::vector<Location>& answer, Response& proto) {
    for (const Location& place : answer) ToProto(place, *proto.add_places());
  }
};

}  // namespace

constinit const Question kGetRandomPlaces = QuestionOf<GetRandomPlacesRpc>();

}  // namespace pathfinder::rpc
