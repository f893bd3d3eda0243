#ifndef PATHFINDER_CLIENT_CLI_MAPS_DROPPED_MAP_H_
#define PATHFINDER_CLIENT_CLI_MAPS_DROPPED_MAP_H_

#include "absl/status/statusor.h"
#include "client/web/dropped_files.h"

namespace pathfinder::cli {

// Reads files dropped on the console as `upload` does with no flags, and warns of those that the
// map does not use. Prints nothing, and is thread-safe.
absl::StatusOr<web::ReadMap> ReadDroppedMap(const web::Drop& drop);

}  // namespace pathfinder::cli

#endif  // PATHFINDER_CLIENT_CLI_MAPS_DROPPED_MAP_H_
