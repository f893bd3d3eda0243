#ifndef PATHFINDER_CLIENT_FORMATS_TILED_TILE_DATA_H_
#define PATHFINDER_CLIENT_FORMATS_TILED_TILE_DATA_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/json.h"

namespace pathfinder::formats::tiled {

// The top bits of a global tile ID.
inline constexpr uint32_t kFlippedHorizontally = 1U << 31;
inline constexpr uint32_t kFlippedVertically = 1U << 30;
inline constexpr uint32_t kFlippedDiagonally = 1U << 29;
inline constexpr uint32_t kTileIdMask = (1U << 28) - 1;

// Decodes the `data` of `layer` or of one of its chunks into exactly `count` global tile IDs.
// Nothing is inflated past that size.
absl::StatusOr<std::vector<uint32_t>> DecodeTiles(const Json& layer, const Json& data,
                                                  size_t count);

}  // namespace pathfinder::formats::tiled

#endif  // PATHFINDER_CLIENT_FORMATS_TILED_TILE_DATA_H_
