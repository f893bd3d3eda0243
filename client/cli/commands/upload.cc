// pathfinder upload

#include <iostream>
#include <optional>
#include <vector>

#include "client/cli/arguments/flags.h"
#include "client/cli/arguments/parse.h"
#include "client/cli/commands/commands.h"
#include "client/cli/core/output.h"
#include "client/cli/maps/map_files.h"
#include "client/formats/json.h"

namespace pathfinder::cli {
namespace {

std::string UploadAsJson(const v1::UploadMapResponse& response,
                         const std::vector<formats::LevelSource>& levels) {
  if (levels.empty()) return ToJson(response);
  formats::Json json = formats::Json::parse(ToJson(response));
  for (size_t level = 0; level < levels.size(); ++level) {
    const auto& [file, name, width, height] = levels[level];
    json["levels"].push_back({{"level", level},
                              {"file", file.string()},
                              {"name", name},
                              {"width", width},
                              {"height", height}});
  }
  return json.dump(-1, ' ', false, formats::Json::error_handler_t::replace) + '\n';
}

class UploadCommand {
 public:
  explicit UploadCommand(CLI::App& command) : reader_(command) {
    command
        .add_option("FILE", files_,
                    "Moving AI, Tiled, LDtk, ROS, PNG, PGM, CSV, JSON, a drawing, DIMACS or "
                    "OpenStreetMap; for a mesh, Detour, OBJ, glTF, Godot or Polyanya. "
                    "Several grids, a folder of Tiled maps or a .world file become levels")
        ->required()
        ->type_name("");
    command.add_option("--id", map_id_, "The map's ID; derived from its content if left out");
    AddTtlFlag(command, ttl_);
    AddExpectedVersionFlag(command, expected_version_);
    AddRequestIdFlag(command, request_id_);
  }

  Result Run(const Session& session) const {
    std::optional<google::protobuf::Duration> ttl;
    if (!ttl_.empty()) {
      ASSIGN_OR_RETURN(ttl, ParseTtl(ttl_));
    }
    ASSIGN_OR_RETURN(Upload upload, Read());
    for (const std::string& warning : upload.warnings) PrintWarning(warning);
    v1::UploadMapRequest& request = upload.request;
    request.set_map_id(map_id_);
    request.set_request_id(request_id_);
    if (expected_version_) request.set_expected_version(*expected_version_);
    if (ttl) *request.mutable_ttl() = *ttl;
    ASSIGN_OR_RETURN(const auto response, session.client.UploadMap(request));
    (session.json ? std::cerr : std::cout) << upload.summary;
    std::cout << (session.json ? UploadAsJson(response, upload.levels)
                               : "uploaded " + Describe(response.map()) + '\n');
    return Exit::kYes;
  }

 private:
  absl::StatusOr<Upload> Read() const {
    ProgressBar bar("reading");
    return reader_.Read(files_, [&](double share) { bar.Show(share); });
  }

  MapFileFlags reader_;
  std::vector<std::string> files_;
  std::string map_id_;
  std::string ttl_;
  std::string request_id_;
  std::optional<uint64_t> expected_version_;
};

}  // namespace

Action DefineUpload(CLI::App& command) { return ActionOf<UploadCommand>(command); }

}  // namespace pathfinder::cli
