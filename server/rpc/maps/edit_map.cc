#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr size_t kMaxEditBytes = size_t{144} << 20;  // Room for twice the largest grid.

absl::StatusOr<Edit> EdgeEditOf(const v1::EdgeChange& change, size_t index) {
  if (!change.has_cost() && !change.has_closed())
    return Missing(absl::StrFormat("the change of edits[%d].edge", index), "cost or closed");
  return Edit{{},
              EdgeChange{change.edge(), IfSet(change.has_cost(), change.cost()), change.closed()}};
}

// What an edit changes, if that is something other than the cells of a region.
const char* SubjectOf(const v1::Edit& edit) {
  if (edit.has_edge()) return "an edge";
  if (edit.has_put_link() || edit.has_remove_link()) return "a link";
  if (edit.has_put_obstacle() || edit.has_remove_obstacle()) return "an obstacle";
  return edit.has_polygon() ? "a polygon" : nullptr;
}

// Moves the bytes out of `edit`, the one at `index`.
absl::StatusOr<Edit> TakeEdit(v1::Edit& edit, size_t index) {
  if (const char* subject = SubjectOf(edit); subject != nullptr && edit.has_region()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("edits[%d].region is set; allowed: none for %s", index, subject));
  }
  if (edit.has_edge()) return EdgeEditOf(edit.edge(), index);
  if (edit.has_polygon())
    return Edit{{}, PolygonChange{edit.polygon().polygon(), edit.polygon().terrain()}};
  if (edit.has_put_obstacle()) return Edit{{}, FromProto(edit.put_obstacle())};
  if (edit.has_remove_obstacle()) return Edit{{}, ObstacleRemoval{edit.remove_obstacle()}};
  if (edit.has_remove_link()) return Edit{{}, LinkRemoval{edit.remove_link()}};
  if (edit.has_put_link()) {
    ASSIGN_OR_RETURN(const Link link, FromProto(edit.put_link(), {"edits", index, ".put_link"}));
    return Edit{{}, link};
  }
  if (!edit.has_region())
    return Missing(absl::StrFormat("edits[%d].region", index), "a rectangle of the map");
  const Rect region = FromProto(edit.region());
  if (edit.has_terrain()) return Edit{region, edit.terrain()};
  if (edit.has_cells()) return Edit{region, std::move(*edit.mutable_cells())};
  if (edit.has_barred()) return Edit{region, BarredSteps{std::move(*edit.mutable_barred())}};
  return Missing(absl::StrFormat("the content of edits[%d]", index),
                 "terrain or cells, barred, put_link, remove_link, edge, polygon, "
                 "put_obstacle or remove_obstacle");
}

struct EditMapRpc {
  using Request = v1::EditMapRequest;
  static constexpr char kName[] = "EditMap";
  static constexpr Permission kNeeds = Permission::kWrite;

  static ListLimits Limits() {
    return MovementLimits(kMaxRoutes) + ObstacleLimits(kMaxListLength) +
           ListLimits{Limit<Request>(Request::kEditsFieldNumber, kMaxListLength),
                      Limit<Request>(Request::kKeepConnectedFieldNumber, kMaxRoutes)};
  }

  static uint64_t LaneOf(const Request& request) {
    return std::hash<std::string>()(request.map_id()) | 1;
  }

  static absl::StatusOr<v1::EditMapResponse> Handle(const MapCall& call, Request& request) {
    EditRequest edit;
    edit.map_id = request.map_id();
    edit.expected_version = IfSet(request.has_expected_version(), request.expected_version());
    edit.request_id = request.request_id();
    for (v1::Edit& one : *request.mutable_edits()) {
      ASSIGN_OR_RETURN(Edit taken, TakeEdit(one, edit.edits.size()));
      edit.edits.push_back(std::move(taken));
    }
    for (const v1::Route& route : request.keep_connected()) {
      const std::string field = absl::StrCat("keep_connected[", edit.keep_connected.size(), "]");
      ASSIGN_OR_RETURN(const Location start, FromProto(route.start(), field + ".start"));
      ASSIGN_OR_RETURN(const Location goal, FromProto(route.goal(), field + ".goal"));
      ASSIGN_OR_RETURN(Movement movement, FromProto(route.movement()));
      edit.keep_connected.push_back({start, goal, std::move(movement)});
    }

    Backend& backend = call.job.backend();
    const ScratchPool::Loan loan(backend.scratch, backend.searches.threads() + call.worker,
                                 call.interrupt);
    return Described<v1::EditMapResponse>(call.catalog.Edit(edit, loan.scratch(), loan));
  }
};

}  // namespace

Method EditMapMethod(Backend& backend) { return MapMethod<EditMapRpc>(backend, kMaxEditBytes); }

}  // namespace pathfinder::rpc
