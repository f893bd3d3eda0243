#ifndef PATHFINDER_CLIENT_FORMATS_GRIDS_MOVING_AI_H_
#define PATHFINDER_CLIENT_FORMATS_GRIDS_MOVING_AI_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/grid_reader.h"

namespace pathfinder::formats {

inline constexpr uint8_t kSwamp = 2;  // Open, at cost 1.
inline constexpr uint8_t kWater = 3;  // Blocked.
inline constexpr uint8_t kTrees = 4;  // Blocked.

bool IsMovingAiMap(absl::string_view text);

absl::StatusOr<GridFile> ReadMovingAiMap(absl::string_view text);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRIDS_MOVING_AI_H_
