#include "server/rpc/maps/map_job.h"
#include "server/rpc/methods.h"
#include "server/rpc/values/from_proto.h"

namespace pathfinder::rpc {
namespace {

constexpr size_t kMaxEditBytes = size_t{144} << 20;  // Room for twice the largest grid.

// Moves the cells out of `request`.
absl::StatusOr<std::vector<Edit>> TakeEdits(v1::EditMapRequest& request) {
  std::vector<Edit> edits;
  for (v1::Edit& edit : *request.mutable_edits()) {
    if (!edit.has_region()) {
      return Missing(absl::StrFormat("edits[%d].region", edits.size()), "a rectangle of the map");
    }
    if (edit.has_terrain()) {
      edits.push_back({FromProto(edit.region()), edit.terrain()});
    } else if (edit.has_cells()) {
      edits.push_back({FromProto(edit.region()), std::move(*edit.mutable_cells())});
    } else {
      return Missing(absl::StrFormat("the content of edits[%d]", edits.size()), "terrain or cells");
    }
  }
  return edits;
}

struct EditMapRpc {
  using Request = v1::EditMapRequest;
  static constexpr char kName[] = "EditMap";
  static constexpr Permission kNeeds = Permission::kWrite;

  static ListLimits Limits() {
    return {Limit<Request>(Request::kEditsFieldNumber, kMaxListLength),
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
    ASSIGN_OR_RETURN(edit.edits, TakeEdits(request));
    for (const v1::Route& route : request.keep_connected()) {
      const std::string field = absl::StrCat("keep_connected[", edit.keep_connected.size(), "]");
      ASSIGN_OR_RETURN(const Location start, FromProto(route.start(), field + ".start"));
      ASSIGN_OR_RETURN(const Location goal, FromProto(route.goal(), field + ".goal"));
      edit.keep_connected.push_back({start, goal});
    }

    size_t scratch_bytes = 0;
    if (!edit.keep_connected.empty()) {
      const auto snapshot = call.catalog.Get(edit.map_id);
      if (snapshot.ok()) scratch_bytes = (*snapshot)->map->scratch_bytes();
    }
    Backend& backend = call.job.backend();
    ASSIGN_OR_RETURN(const ScratchPool::Loan scratch,
                     backend.scratch.Borrow(backend.searches.threads() + call.worker, scratch_bytes,
                                            call.interrupt));
    return Described<v1::EditMapResponse>(call.catalog.Edit(edit, *scratch, call.interrupt));
  }
};

}  // namespace

Method EditMapMethod(Backend& backend) { return MapMethod<EditMapRpc>(backend, kMaxEditBytes); }

}  // namespace pathfinder::rpc
