// What can be said of a map without loading it.

#ifndef PATHFINDER_SERVER_ENGINE_CORE_MAP_SHAPE_H_
#define PATHFINDER_SERVER_ENGINE_CORE_MAP_SHAPE_H_

#include <cstdint>

namespace pathfinder {

// A kind fills in the sizes that it has.
struct MapShape {
  // Whether edits that were validated on one suit the other. It ignores counts that edits change.
  bool SameGround(MapShape other) const {
    other.link_count = link_count;
    return *this == other;
  }

  uint32_t kind = 0;  // MapKind::stored_as.
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t node_count = 0;
  uint32_t edge_count = 0;
  uint32_t extra_levels = 0;  // Beyond the first.
  uint32_t link_count = 0;
  uint32_t polygon_count = 0;

  friend bool operator==(const MapShape&, const MapShape&) = default;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CORE_MAP_SHAPE_H_
