#ifndef PATHFINDER_CLIENT_CLI_MAPS_UPLOAD_H_
#define PATHFINDER_CLIENT_CLI_MAPS_UPLOAD_H_

#include <string>
#include <vector>

#include "client/formats/grid_reader.h"
#include "pathfinder/client.h"

namespace pathfinder::cli {

// A map read from files, and what was understood of them.
struct Upload {
  v1::UploadMapRequest request;  // Only its map is set.
  std::string summary;           // Whole lines.
  std::vector<std::string> warnings;
  std::vector<formats::LevelSource> levels;  // Empty if the map is simply the file named.
};

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_UPLOAD_H_
