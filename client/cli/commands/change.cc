// pathfinder edit, fork and delete

#include <optional>
#include <utility>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/canvas.h"
#include "client/formats/grids/grid_file.h"

namespace pathfinder::cli {
namespace {

// "RECT=TERRAIN" fills, and "X,Y=@FILE" pastes a grid file.
absl::StatusOr<v1::Edit> ParseEdit(const std::string& text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
  if (parts.size() != 2) {
    return Invalid("'", text,
                   "' is not an edit; write X,Y=TERRAIN, X,Y,WIDTH,HEIGHT=TERRAIN or X,Y=@FILE");
  }
  v1::Edit edit;
  ASSIGN_OR_RETURN(*edit.mutable_region(), ParseRect("edit", parts[0]));
  if (absl::string_view file = parts[1]; absl::ConsumePrefix(&file, "@")) {
    if (std::ranges::count(parts[0], ',') != 1)
      return Invalid("'", text, "': the file gives the size; write X,Y=@FILE");
    ASSIGN_OR_RETURN(formats::GridFile patch, formats::ReadGridFile(std::string(file)));
    edit.mutable_region()->set_width(patch.map.width);
    edit.mutable_region()->set_height(patch.map.height);
    edit.set_cells(std::move(patch.map.cells));
  } else {
    ASSIGN_OR_RETURN(const uint32_t terrain, ParseTerrain("edit", parts[1]));
    edit.set_terrain(terrain);
  }
  return edit;
}

class EditCommand {
 public:
  explicit EditCommand(CLI::App& command) {
    AddMapId(command, map_id_);
    command
        .add_option("EDIT", edits_,
                    "X,Y=TERRAIN, X,Y,W,H=TERRAIN or X,Y=@FILE, where a terrain is 0 to 255, open "
                    "or wall; none renews the ttl")
        ->type_name("");
    AddRepeated(command, "--keep-connected", routes_, "Refuse edits that cut this route")
        ->type_name("X,Y:X,Y");
    AddWorldFlag(command, world_);
    AddExpectedVersionFlag(command, expected_version_);
    AddRequestIdFlag(command, request_id_);
  }

  Result Run(const Session& session) const {
    v1::EditMapRequest request;
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    if (expected_version_) request.set_expected_version(*expected_version_);
    for (const std::string& edit : edits_) {
      ASSIGN_OR_RETURN(*request.add_edits(), ParseEdit(edit));
    }
    if (!routes_.empty()) RETURN_IF_ERROR(AddRoutes(session, request));
    ASSIGN_OR_RETURN(const auto response, session.client.EditMap(request));
    Print(session, response, "edited " + Describe(response.map()));
    return Exit::kYes;
  }

 private:
  absl::Status AddRoutes(const Session& session, v1::EditMapRequest& request) const {
    std::vector<std::string> ends;
    for (const std::string& route : routes_) {
      const std::vector<std::string> parts = absl::StrSplit(route, ':');
      if (parts.size() != 2)
        return Invalid("--keep-connected: '", route, "' is not a route; write X,Y:X,Y");
      ends.insert(ends.end(), parts.begin(), parts.end());
    }
    ASSIGN_OR_RETURN(const v1::MapInfo map, FetchInfo(session, map_id_));
    ASSIGN_OR_RETURN(const auto places, ParsePlaces(ends, map, world_));
    for (size_t i = 0; i < places.size(); i += 2) {
      v1::Route& route = *request.add_keep_connected();
      *route.mutable_start() = places[i];
      *route.mutable_goal() = places[i + 1];
    }
    return absl::OkStatus();
  }

  std::string map_id_;
  std::vector<std::string> edits_;
  std::vector<std::string> routes_;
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
