// Tells what kind of map a file holds, and reads it.

#ifndef PATHFINDER_CLIENT_CLI_MAPS_MAP_FILES_H_
#define PATHFINDER_CLIENT_CLI_MAPS_MAP_FILES_H_

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "client/cli/arguments/flags.h"
#include "client/cli/maps/graph_upload.h"
#include "client/cli/maps/grid_upload.h"
#include "client/cli/maps/mesh_upload.h"
#include "client/cli/maps/upload.h"

namespace pathfinder::cli {

// The flags of `upload` that say how files are read.
class MapFileFlags {
 public:
  explicit MapFileFlags(CLI::App& command);

  // Prints nothing. `progress` is told the share of a long read that is done.
  absl::StatusOr<Upload> Read(const std::vector<std::string>& files,
                              const std::function<void(double)>& progress) const;

 private:
  absl::Status RefuseFlags(std::initializer_list<absl::string_view> groups, const std::string& file,
                           absl::string_view kind) const;

  const CLI::App& command_;
  MovementFlags movement_;
  GridUpload grid_;
  GraphUpload graph_;
  MeshUpload mesh_;
  std::vector<std::string> prepared_;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_MAP_FILES_H_
