// pathfinder edit, fork and delete

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_split.h"
#include "client/cli/arguments/edits.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"

namespace pathfinder::cli {
namespace {

class EditCommand {
 public:
  explicit EditCommand(CLI::App& command) {
    AddMapId(command, map_id_);
    command
        .add_option("EDIT", edits_,
                    absl::StrCat(kEditForms,
                                 "; a terrain is 0 to 255, open or wall; no edit renews the ttl"))
        ->type_name("");
    CLI::Option* keep_connected =
        AddRepeated(command, "--keep-connected", routes_, "Refuse edits that cut this route")
            ->type_name("START:GOAL");
    route_movement_.emplace(command,
                            MovementFlags::Use{.prefix = "--route-", .owner = keep_connected});
    AddWorldFlag(command, world_);
    AddExpectedVersionFlag(command, expected_version_);
    AddRequestIdFlag(command, request_id_);
  }

  Result Run(const Session& session) const {
    v1::EditMapRequest request;
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    if (expected_version_) request.set_expected_version(*expected_version_);
    std::vector<std::string> ends;
    for (const std::string& text : edits_) {
      ASSIGN_OR_RETURN(TypedEdit typed, ParseEdit(text));
      *request.add_edits() = std::move(typed.edit);
      ends.insert(ends.end(), typed.ends.begin(), typed.ends.end());
    }
    if (std::ranges::any_of(request.edits(), NeedsMesh)) {
      ASSIGN_OR_RETURN(const v1::GetMapResponse map, FetchMap(session, map_id_));
      for (v1::Edit& edit : *request.mutable_edits())
        RETURN_IF_ERROR(CompleteMeshEdit(map.mesh(), edit));
    }
    RETURN_IF_ERROR(AddRoutes(request, ends));
    if (!ends.empty()) RETURN_IF_ERROR(SetEnds(session, ends, request));
    ASSIGN_OR_RETURN(const auto response, session.client.EditMap(request));
    Print(session, response, "edited " + Describe(response.map()));
    return Exit::kYes;
  }

 private:
  absl::Status AddRoutes(v1::EditMapRequest& request, std::vector<std::string>& ends) const {
    ASSIGN_OR_RETURN(const v1::Movement movement, route_movement_->Movement());
    for (const std::string& route : routes_) {
      const std::vector<std::string> parts = absl::StrSplit(route, ':');
      if (parts.size() != 2)
        return Invalid("--keep-connected: '", route,
                       "' is not a route; write X,Y:X,Y, or on a mesh X,Y,Z:X,Y,Z");
      ends.insert(ends.end(), parts.begin(), parts.end());
      v1::Route& added = *request.add_keep_connected();
      if (movement.ByteSizeLong() > 0) *added.mutable_movement() = movement;
    }
    return absl::OkStatus();
  }

  // `ends` has two for each link, and then two for each route.
  absl::Status SetEnds(const Session& session, const std::vector<std::string>& ends,
                       v1::EditMapRequest& request) const {
    ASSIGN_OR_RETURN(const v1::MapInfo map, FetchInfo(session, map_id_));
    ASSIGN_OR_RETURN(const auto places, ParsePlaces(ends, map, world_));
    auto next = places.begin();
    for (v1::Edit& edit : *request.mutable_edits()) {
      if (!edit.has_put_link()) continue;
      *edit.mutable_put_link()->mutable_start() = *next++;
      *edit.mutable_put_link()->mutable_end() = *next++;
    }
    for (v1::Route& route : *request.mutable_keep_connected()) {
      *route.mutable_start() = *next++;
      *route.mutable_goal() = *next++;
    }
    return absl::OkStatus();
  }

  std::string map_id_;
  std::vector<std::string> edits_;
  std::vector<std::string> routes_;
  std::optional<MovementFlags> route_movement_;
  bool world_ = false;
  std::optional<uint64_t> expected_version_;
  std::string request_id_;
};

class ForkCommand {
 public:
  explicit ForkCommand(CLI::App& command) {
    AddMapId(command, source_id_);
    command.add_option("NEW_ID", map_id_, "The copy's ID, which must be free")
        ->required()
        ->type_name("");
    AddTtlFlag(command, ttl_);
    AddRequestIdFlag(command, request_id_);
  }

  Result Run(const Session& session) const {
    v1::ForkMapRequest request;
    request.set_source_map_id(source_id_);
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    if (!ttl_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_ttl(), ParseTtl(ttl_));
    }
    ASSIGN_OR_RETURN(const auto response, session.client.ForkMap(request));
    Print(session, response, "forked " + Describe(response.map()));
    return Exit::kYes;
  }

 private:
  std::string source_id_;
  std::string map_id_;
  std::string ttl_;
  std::string request_id_;
};

class DeleteCommand {
 public:
  explicit DeleteCommand(CLI::App& command) {
    AddMapId(command, map_id_);
    AddRequestIdFlag(command, request_id_);
  }

  Result Run(const Session& session) const {
    v1::DeleteMapRequest request;
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    ASSIGN_OR_RETURN(const auto response, session.client.DeleteMap(request));
    Print(session, response, "deleted " + map_id_);
    return Exit::kYes;
  }

 private:
  std::string map_id_;
  std::string request_id_;
};

}  // namespace

Action DefineEdit(CLI::App& command) { return ActionOf<EditCommand>(command); }
Action DefineFork(CLI::App& command) { return ActionOf<ForkCommand>(command); }
Action DefineDelete(CLI::App& command) { return ActionOf<DeleteCommand>(command); }

}  // namespace pathfinder::cli
