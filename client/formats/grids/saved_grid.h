// The API's Grid message in protobuf's JSON form: the file that `download` writes.

#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_SAVED_GRID_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_SAVED_GRID_H_

#include <string>

#include "absl/status/statusor.h"
#include "client/formats/grid_reader.h"
#include "client/formats/json.h"

namespace pathfinder::formats {

bool IsSavedGrid(const Json& document);

absl::StatusOr<GridFile> ReadSavedGrid(const Json& document);

std::string SaveGrid(const GridMap& map);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_SAVED_GRID_H_
