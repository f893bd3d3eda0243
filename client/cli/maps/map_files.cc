#include "client/cli/maps/map_files.h"

#include "absl/algorithm/container.h"

namespace pathfinder::cli {

MapFileFlags::MapFileFlags(CLI::App& command)
    : command_(command), movement_(command), grid_(command), graph_(command), mesh_(command) {
  AddRepeated(command, "--prepare", prepared_,
              "Index ahead for requests with these movement flags, as '--agent-size 2'")
      ->type_name("FLAGS")
      ->group(GridUpload::kGroup);
}

absl::StatusOr<Upload> MapFileFlags::Read(const std::vector<std::string>& files,
                                          const std::function<void(double)>& progress) const {
  const std::string& file = files[0];
  ASSIGN_OR_RETURN(const v1::Movement movement, movement_.Movement());
  if (mesh_.Claims(file)) {
    RETURN_IF_ERROR(RefuseFlags({GridUpload::kLinkGroup, GridUpload::kGroup, GraphUpload::kGroup},
                                file, "a mesh"));
    return mesh_.Read(files, movement, progress);
  }
  if (graph_.Claims(file)) {
    if (files.size() > 1) {
      return Invalid(file, " is read as a graph, and only grids can be levels of one map");
    }
    RETURN_IF_ERROR(RefuseFlags(
        {GridUpload::kLinkGroup, GridUpload::kGroup, MovementFlags::kGroup, MeshUpload::kGroup},
        file, "a graph"));
    return graph_.Read(file, progress);
  }
  ASSIGN_OR_RETURN(Upload upload, grid_.Read(files, movement));
  RETURN_IF_ERROR(RefuseFlags({GraphUpload::kGroup, MeshUpload::kGroup}, file, "a grid"));
  v1::Grid& grid = *upload.request.mutable_grid();
  if (!prepared_.empty()) grid.clear_prepared_movements();
  for (const std::string& flags : prepared_) {
    ASSIGN_OR_RETURN(*grid.add_prepared_movements(),
                     formats::At("--prepare", ParseMovement(flags)));
  }
  return upload;
}

absl::Status MapFileFlags::RefuseFlags(std::initializer_list<absl::string_view> groups,
                                       const std::string& file, absl::string_view kind) const {
  for (const CLI::Option* option : command_.get_options()) {
    if (option->count() > 0 && absl::c_linear_search(groups, option->get_group())) {
      return Invalid(option->get_name(), " does not apply to ", file, ", which is read as ", kind);
    }
  }
  return absl::OkStatus();
}

}  // namespace pathfinder::cli
