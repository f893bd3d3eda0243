// What the name of an editor's layer suggests about its walls.

#ifndef PATHFINDER_CLIENT_FORMATS_LAYER_NAMES_H_
#define PATHFINDER_CLIENT_FORMATS_LAYER_NAMES_H_

#include "absl/strings/string_view.h"

namespace pathfinder::formats {

enum class LayerHint {
  kNone,               // "Ground", "Wallpaper"
  kCollision,          // "Collision", "colliders"
  kDoubtfulCollision,  // With a denial that may be of something else: "No-go collision"
  kWalls,              // By its first word: "Walls_2", "SolidRock"
  kObstacles,          // "Obstacles", "Inner walls"
  kNoWalls,            // "Flowers (no collision)", "Collision: off", "Walkable"
};

inline bool IsCollision(LayerHint hint) {
  return hint == LayerHint::kCollision || hint == LayerHint::kDoubtfulCollision;
}

LayerHint HintOfName(absl::string_view name);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_LAYER_NAMES_H_
