#ifndef PATHFINDER_CLIENT_CLI_MAPS_GRID_UPLOAD_H_
#define PATHFINDER_CLIENT_CLI_MAPS_GRID_UPLOAD_H_

#include <optional>
#include <string>
#include <vector>

#include "client/cli/core/command.h"
#include "client/cli/maps/upload.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::cli {

// The flags of `upload` for grids, and the reading that they steer.
class GridUpload {
 public:
  static constexpr char kGroup[] = "Grid files";
  static constexpr char kLinkGroup[] = "Links, on grids";

  explicit GridUpload(CLI::App& command);

  // `movement` is laid over that of the files.
  absl::StatusOr<Upload> Read(const std::vector<std::string>& files,
                              const v1::Movement& movement) const;

 private:
  absl::StatusOr<formats::ReadOptions> Options() const;

  const CLI::App& command_;
  formats::ReadOptions grid_;
  int layout_ = 0;
  int empty_cells_ = 0;
  int bridges_ = 0;
  std::vector<std::string> link_tables_;
  std::optional<double> link_cost_;
  std::optional<std::string> warp_properties_;
  int warp_units_ = 0;
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_GRID_UPLOAD_H_
