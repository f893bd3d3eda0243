#include "client/formats/grid_map.h"

namespace pathfinder::formats {

TerrainCosts CostsOf(const Movement& movement) {
  TerrainCosts costs;
  costs[kOpen] = 1;
  for (int terrain = kWall + 1; terrain < kTerrainCount; ++terrain) costs[terrain] = terrain;
  for (const TerrainRule& rule : movement.terrain) costs[rule.terrain] = rule.cost;
  return costs;
}

}  // namespace pathfinder::formats
