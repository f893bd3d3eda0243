#include "client/cli/maps/mesh_upload.h"

#include <utility>

#include "absl/strings/match.h"
#include "client/cli/arguments/flags.h"
#include "client/cli/maps/convert.h"
#include "client/formats/json.h"
#include "client/formats/meshes/recognise.h"
#include "client/formats/meshes/summary.h"
#include "google/protobuf/util/json_util.h"

namespace pathfinder::cli {
namespace {

// As `download` writes one. A file that does not parse is taken for one by its keys alone, so that
// the error is about a mesh.
bool IsSavedMesh(const std::string& file) {
  std::error_code error;
  if (formats::ExtensionOf(file) != ".json" || !std::filesystem::is_regular_file(file, error))
    return false;
  const std::string text = formats::ReadText(file).value_or("");
  if (!absl::StrContains(text, R"("corners")") || !absl::StrContains(text, R"("z")")) return false;
  const absl::StatusOr<formats::Json> document = formats::ParseJson(text);
  return !document.ok() || formats::Member(*document, "corners").is_array();
}

}  // namespace

MeshUpload::MeshUpload(CLI::App& command) : command_(command) {
  CLI::Option* bake = command.add_flag(
      "--bake", bake_,
      "Make the mesh from level geometry, for an --agent-radius of 0.6 by default");
  for (CLI::Option* option :
       {bake,
        command.add_option("--agent-height", agent_.height, "The headroom that the agent needs")
            ->capture_default_str(),
        command.add_option("--agent-climb", options_.climb,
                           "The highest step; 0.9 when baking, and 0.5 between a mesh's faces"),
        command.add_option("--agent-slope", agent_.slope, "The steepest floor, in degrees")
            ->capture_default_str(),
        command.add_option("--cell-size", agent_.cell_size,
                           "Of the bake; at most half the radius by default"),
        command.add_flag("--no-bake", options_.no_bake, "Take the faces as they are, walls or not")
            ->excludes(bake),
        command.add_flag(
            "--detail,!--no-detail", detail_,
            "Follow the ground with Detour's height detail, as a bake does by default"),
        AddChoice(command, "--up", up_, {{"y", v1::UP_Y}, {"z", v1::UP_Z}},
                  "The file's vertical axis; y by default"),
        AddRepeated(command, "--object", options_.objects, "Read only this object, group or node")
            ->type_name("NAME"),
        command.add_option("--weld", options_.weld, "Vertices and edges this close are one")
            ->type_name("DISTANCE"),
        command.add_option("--snap-height", snap_height_,
                           "A point this far above or below the surface means the spot there")}) {
    option->group(kGroup);
  }
}

bool MeshUpload::Claims(const std::string& file) const {
  return bake_ || meshes::IsMeshFile(file) || IsSavedMesh(file);
}

absl::StatusOr<meshes::MeshFile> MeshUpload::ReadSaved(const std::vector<std::string>& files,
                                                       v1::Mesh& mesh) const {
  if (files.size() > 1) return Invalid("is a downloaded mesh, and cannot be joined to other files");
  for (const CLI::Option* option : command_.get_options()) {
    if (option->count() > 0 && option->get_group() == kGroup && !option->check_lname("snap-height"))
      return Invalid(option->get_name(), " does not apply to a downloaded mesh");
  }
  ASSIGN_OR_RETURN(const std::string text, formats::ReadText(files[0]));
  const auto status = google::protobuf::util::JsonStringToMessage(text, &mesh);
  if (!status.ok()) {
    return Invalid("not a Mesh in JSON: ",
                   formats::Printable(std::string(status.message()).substr(0, 200)));
  }
  return meshes::MeshFile{FromMessage(mesh), "Saved mesh", {}, {}};
}

absl::StatusOr<Upload> MeshUpload::Read(const std::vector<std::string>& files,
                                        v1::Movement movement,
                                        const std::function<void(double)>& progress) const {
  meshes::ReadOptions options = options_;
  if (command_.count("--detail") > 0) options.detail = detail_;
  options.z_up = up_ == v1::UP_Z;
  if (bake_) {
    options.bake = agent_;
    options.bake->climb = std::exchange(options.climb, std::nullopt).value_or(agent_.climb);
    options.bake->progress = progress;
    if (movement.has_agent_radius()) options.bake->radius = movement.agent_radius();
  } else if (movement.has_agent_radius()) {
    return Invalid("--agent-radius needs --bake here: a navigation mesh has its radius baked in");
  }
  // Not left to the parser, which would ask for --bake even with a grid.
  for (const char* flag : {"--agent-height", "--agent-slope", "--cell-size"}) {
    if (!bake_ && command_.count(flag) > 0) return Invalid(flag, " needs --bake");
  }
  for (const char* flag : {"--diagonals", "--straight-cost", "--diagonal-cost", "--agent-size"}) {
    if (command_.count(flag) > 0)
      return Invalid(flag, " does not apply to ", files[0], ", which is read as a mesh");
  }

  Upload upload;
  v1::Mesh& mesh = *upload.request.mutable_mesh();
  meshes::MeshFile file;
  if (IsSavedMesh(files[0])) {
    ASSIGN_OR_RETURN(file, formats::At(files[0], ReadSaved(files, mesh)));
  } else {
    ASSIGN_OR_RETURN(file, meshes::ReadMeshFiles({files.begin(), files.end()}, options));
    mesh = ToMessage(file.mesh);
  }
  if (snap_height_) mesh.set_snap_height(*snap_height_);
  if (!movement.terrain().empty()) {
    formats::Movement merged;
    Override(mesh.movement(), merged);
    Override(movement, merged);
    merged.agent_radius.reset();
    *mesh.mutable_movement() = ToMessage(merged);
    file.mesh.rules = merged.terrain;
  }
  upload.summary = meshes::Summarize(file);
  upload.warnings = std::move(file.warnings);
  return upload;
}

}  // namespace pathfinder::cli
