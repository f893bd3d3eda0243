// ROS map_server maps: a YAML file that describes an image.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_ROS_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_ROS_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

inline constexpr uint8_t kUnknownSpace = 255;  // Blocked.

// Reads as Nav2 does. An occupancy of 1 to 99 per cent becomes terrain 2 to 100.
absl::StatusOr<GridFile> ReadRosMap(const std::string& yaml, const std::filesystem::path& path);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_ROS_H_
