#include "client/picture/palette.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace pathfinder::picture {

Palette PaletteFor(const formats::GridMap& map) {
  using formats::kTerrainCount;
  constexpr Colour kCheapest = {232, 226, 190};
  constexpr Colour kDearest = {176, 122, 62};
  constexpr std::array<Colour, 4> kBlockedHues = {
      {{58, 96, 66}, {104, 78, 98}, {112, 84, 62}, {62, 104, 152}}};
  const formats::TerrainCosts costs = formats::CostsOf(map.movement);
  std::array<bool, kTerrainCount> present = {};
  for (const char terrain : map.cells) present[static_cast<uint8_t>(terrain)] = true;
  double least = INFINITY;
  double most = 0;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    if (!present[terrain] || !costs[terrain]) continue;
    least = std::min(least, *costs[terrain]);
    most = std::max(most, *costs[terrain]);
  }
  Palette palette;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    const std::optional<double> cost = costs[terrain];
    if (!cost) {
      palette[terrain] = terrain == kTerrainCount - 1 ? Colour{150, 156, 164}  // A robot's unknown.
                         : terrain <= formats::kWall  ? kWallColour
                                                      : kBlockedHues[terrain % kBlockedHues.size()];
    } else if (present[terrain] && *cost > least) {
      palette[terrain] = Mix(kCheapest, kDearest, std::log(*cost / least) / std::log(most / least));
    } else {
      palette[terrain] = terrain == formats::kOpen ? kGroundColour : kCheapest;
    }
  }
  return palette;
}

}  // namespace pathfinder::picture
