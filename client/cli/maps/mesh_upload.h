#ifndef PATHFINDER_CLIENT_CLI_MAPS_MESH_UPLOAD_H_
#define PATHFINDER_CLIENT_CLI_MAPS_MESH_UPLOAD_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/core/command.h"
#include "client/cli/maps/upload.h"
#include "client/formats/meshes/mesh_file.h"

namespace pathfinder::cli {

// The flags of `upload` for navigation meshes, and the reading that they steer.
class MeshUpload {
 public:
  static constexpr char kGroup[] = "Mesh files";

  explicit MeshUpload(CLI::App& command);

  // Whether the flags or the file say that it holds a mesh, or geometry to make one of.
  bool Claims(const std::string& file) const;

  // `movement` has the radius to bake for, and terrain rules to lay over those of the files.
  absl::StatusOr<Upload> Read(const std::vector<std::string>& files, v1::Movement movement,
                              const std::function<void(double)>& progress) const;

 private:
  absl::StatusOr<meshes::MeshFile> ReadSaved(const std::vector<std::string>& files,
                                             v1::Mesh& mesh) const;

  const CLI::App& command_;
  meshes::ReadOptions options_;
  bool bake_ = false;
  bool detail_ = false;
  meshes::BakeOptions agent_;
  int up_ = v1::UP_Y;
  std::optional<double> snap_height_;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_MESH_UPLOAD_H_
