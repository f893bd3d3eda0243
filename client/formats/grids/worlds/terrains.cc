#include "client/formats/grids/worlds/terrains.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// What each terrain that is in use costs.
using Meanings = std::map<uint8_t, std::optional<double>>;

Meanings MeaningsIn(const GridMap& map) {
  std::array<bool, kTerrainCount> used = {};
  for (const uint8_t terrain : map.cells) used[terrain] = true;
  for (const Link& link : map.links) used[link.terrain] = true;
  const TerrainCosts costs = CostsOf(map.movement);
  Meanings meanings;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    if (used[terrain]) meanings[terrain] = costs[terrain];
  }
  return meanings;
}

// A number that has this cost already, or else a free one.
std::optional<uint8_t> OtherNumberFor(std::optional<double> cost, Meanings& shared) {
  for (const auto& [terrain, known] : shared) {
    if (terrain > kWall && known == cost) return terrain;
  }
  for (int terrain = kTerrainCount - 1; terrain > kWall; --terrain) {
    if (shared.emplace(terrain, cost).second) return terrain;
  }
  return std::nullopt;
}

void Renumber(const std::array<uint8_t, kTerrainCount>& numbers, GridFile& level) {
  for (char& cell : level.map.cells) cell = static_cast<char>(numbers[static_cast<uint8_t>(cell)]);
  for (Link& link : level.map.links) link.terrain = numbers[link.terrain];
  for (auto& [terrain, name] : std::exchange(level.terrain_names, {})) {
    level.terrain_names[numbers[terrain]] = std::move(name);
  }
}

}  // namespace

absl::StatusOr<std::vector<TerrainRule>> UnifyTerrains(std::vector<GridFile>& levels) {
  std::vector<Meanings> own;
  Meanings shared = {{kWall, std::nullopt}};  // The padding.
  for (const GridFile& level : levels) {
    own.push_back(MeaningsIn(level.map));
    shared.insert(own.back().begin(), own.back().end());
  }
  for (size_t i = 0; i < levels.size(); ++i) {
    std::array<uint8_t, kTerrainCount> numbers;
    std::iota(numbers.begin(), numbers.end(), 0);
    bool changed = false;
    for (const auto& [terrain, cost] : own[i]) {
      if (shared[terrain] == cost) continue;
      const std::optional<uint8_t> number = OtherNumberFor(cost, shared);
      if (!number) return Invalid("the levels need more than ", kTerrainCount, " terrains in all");
      numbers[terrain] = *number;
      changed = true;
      levels[i].notes.push_back(absl::StrCat("terrain ", terrain, " became ", *number,
                                             ", as it costs otherwise on another level"));
    }
    if (changed) Renumber(numbers, levels[i]);
  }
  // A rule for a terrain that no cell has yet still holds after an edit.
  for (const GridFile& level : levels) {
    const TerrainCosts costs = CostsOf(level.map.movement);
    for (const TerrainRule& rule : level.map.movement.terrain) {
      shared.emplace(rule.terrain, costs[rule.terrain]);
    }
  }
  const TerrainCosts usual = CostsOf(Movement());
  std::vector<TerrainRule> rules;
  for (const auto& [terrain, cost] : shared) {
    if (cost != usual[terrain]) rules.push_back({terrain, cost});
  }
  return rules;
}

}  // namespace pathfinder::formats
