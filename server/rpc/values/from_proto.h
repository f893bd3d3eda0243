// The values that many requests have, as the engine's plain types. What only the message shows is
// checked here: a missing field, an unknown enum value. The engine checks the rest against the map.

#ifndef PATHFINDER_SERVER_RPC_VALUES_FROM_PROTO_H_
#define PATHFINDER_SERVER_RPC_VALUES_FROM_PROTO_H_

#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "google/protobuf/duration.pb.h"
#include "pathfinder/v1/map.pb.h"
#include "server/base/status_macros.h"
#include "server/engine/core/limits.h"
#include "server/engine/core/link.h"
#include "server/engine/core/obstacle.h"
#include "server/engine/core/questions/query.h"
#include "server/rpc/transport/request_parser.h"

namespace pathfinder::rpc {

// INVALID_ARGUMENT for a field that is required but not set.
absl::Status Missing(absl::string_view field, absl::string_view allowed);

Rect FromProto(const v1::Rect& rect);
absl::StatusOr<Location> FromProto(const v1::Location& location, absl::string_view field);
absl::StatusOr<std::vector<Location>> FromProto(
    const google::protobuf::RepeatedPtrField<v1::Location>& list, absl::string_view field);
absl::StatusOr<Link> FromProto(const v1::Link& link, const FieldName& field);
Obstacle FromProto(const v1::Obstacle& proto);
ListLimits ObstacleLimits(size_t obstacles);
absl::StatusOr<Movement> FromProto(const v1::Movement& proto);
ListLimits MovementLimits(size_t movements = 1);

// Not negative, and at most a hundred years.
absl::StatusOr<std::chrono::nanoseconds> FromProto(const google::protobuf::Duration& duration,
                                                   absl::string_view field);

template <typename T>
std::optional<T> IfSet(bool is_set, T value) {
  return is_set ? std::optional(value) : std::nullopt;
}

// `meanings` is indexed by the enum's number.
template <typename Plain, size_t kCount>
absl::StatusOr<Plain> EnumFromProto(absl::string_view field, int number,
                                    const std::array<Plain, kCount>& meanings,
                                    const google::protobuf::EnumDescriptor* (*type)()) {
  if (number >= 0 && static_cast<size_t>(number) < kCount) return meanings[number];
  return absl::InvalidArgumentError(absl::StrFormat("%s is %d; allowed: 0 (%s) to %d (%s)", field,
                                                    number, type()->value(0)->name(), kCount - 1,
                                                    type()->value(kCount - 1)->name()));
}

template <typename T>
std::vector<T> ToVector(const google::protobuf::RepeatedField<T>& list) {
  return {list.begin(), list.end()};
}

template <typename Request>
absl::StatusOr<Traveller> TravellerOf(const Request& request) {
  Traveller traveller;
  if (request.has_movement()) {
    ASSIGN_OR_RETURN(traveller.movement, FromProto(request.movement()));
  }
  traveller.avoid.reserve(request.avoid_size());
  for (const v1::Rect& rect : request.avoid()) traveller.avoid.push_back(FromProto(rect));
  traveller.penalties.reserve(request.penalties_size());
  for (const auto& penalty : request.penalties()) {
    if (!penalty.has_region()) {
      return Missing(absl::StrFormat("penalties[%d].region", traveller.penalties.size()),
                     "a rectangle");
    }
    traveller.penalties.push_back({FromProto(penalty.region()), penalty.cost()});
  }
  traveller.avoid_edges = ToVector(request.avoid_edges());
  return traveller;
}

template <typename Request>
ListLimits TravellerLimits() {
  return MovementLimits() +
         ListLimits{Limit<Request>(Request::kAvoidFieldNumber, kMaxListLength),
                    Limit<Request>(Request::kPenaltiesFieldNumber, kMaxListLength),
                    Limit<Request>(Request::kAvoidEdgesFieldNumber, kMaxListLength)};
}

template <typename Request>
absl::StatusOr<std::optional<absl::Duration>> TtlOf(const Request& request) {
  if (!request.has_ttl()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::chrono::nanoseconds ttl, FromProto(request.ttl(), "ttl"));
  return absl::FromChrono(ttl);
}

}  // namespace pathfinder::rpc

#endif  // PATHFINDER_SERVER_RPC_VALUES_FROM_PROTO_H_
