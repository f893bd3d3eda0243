#include "client/formats/grids/summary.h"

#include <algorithm>
#include <array>
#include <queue>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

struct Regions {
  size_t count = 0;
  size_t largest = 0;
};

// Diagonal steps join nothing new unless they may pass between two walls.
Regions FindRegions(const GridMap& map, const TerrainCosts& costs) {
  constexpr std::array<std::pair<int, int>, 8> kSteps = {
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const size_t step_count = map.movement.diagonals == Diagonals::kAlways ? 8 : 4;
  std::vector<bool> seen(map.cells.size());
  std::queue<std::pair<int, int>> frontier;
  const auto visit = [&](int x, int y) {
    if (!map.Contains(x, y) || seen[map.Index(x, y)] || !costs[map.At(x, y)]) return;
    seen[map.Index(x, y)] = true;
    frontier.emplace(x, y);
  };
  Regions regions;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      size_t size = 0;
      for (visit(x, y); !frontier.empty(); frontier.pop(), ++size) {
        const auto [from_x, from_y] = frontier.front();
        for (size_t i = 0; i < step_count; ++i)
          visit(from_x + kSteps[i].first, from_y + kSteps[i].second);
      }
      regions.count += size > 0 ? 1 : 0;
      regions.largest = std::max(regions.largest, size);
    }
  }
  return regions;
}

// Never rounds some to none, or most to all.
std::string Share(size_t part, size_t whole) {
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  if (part > 0 && percent < 0.1) return "<0.1%";
  if (part < whole && percent > 99.9) return ">99.9%";
  return absl::StrFormat("%.1f%%", percent);
}

std::string TerrainName(const GridFile& file, int terrain) {
  const auto named = file.terrain_names.find(terrain);
  if (named != file.terrain_names.end()) return " " + named->second;
  return terrain == kOpen ? " open" : terrain == kWall ? " wall" : "";
}

}  // namespace

std::string Summarize(const GridFile& file) {
  constexpr size_t kListedTerrains = 8;
  const GridMap& map = file.map;
  const TerrainCosts costs = CostsOf(map.movement);
  std::array<size_t, kTerrainCount> counts = {};
  for (const char terrain : map.cells) ++counts[static_cast<uint8_t>(terrain)];

  size_t walls = 0;
  std::vector<std::string> terrains;
  for (int terrain = 0; terrain < kTerrainCount; ++terrain) {
    if (counts[terrain] == 0) continue;
    if (!costs[terrain]) walls += counts[terrain];
    terrains.push_back(absl::StrCat(
        terrain, TerrainName(file, terrain), ": ", Share(counts[terrain], map.cells.size()), ", ",
        costs[terrain] ? absl::StrCat("cost ", *costs[terrain]) : "blocked"));
  }
  if (terrains.size() > kListedTerrains + 1) {
    const size_t more = terrains.size() - kListedTerrains;
    terrains.resize(kListedTerrains);
    terrains.push_back(absl::StrCat("and ", more, " more"));
  }

  std::string text = absl::StrFormat("Read %s: %d x %d cells, %s walls\n", file.format, map.width,
                                     map.height, Share(walls, map.cells.size()));
  if (const Frame& frame = map.frame; frame != Frame()) {
    absl::StrAppendFormat(&text, "  frame     cell size %g, origin %g,%g, yaw %g\n",
                          frame.cell_size == 0 ? 1 : frame.cell_size, frame.origin_x,
                          frame.origin_y, frame.yaw);
  }
  absl::StrAppend(&text, "  terrains  ", absl::StrJoin(terrains, "\n            "), "\n");
  const Regions regions = FindRegions(map, costs);
  absl::StrAppend(&text, "  regions   ", regions.count);
  if (regions.count > 1) {
    absl::StrAppend(&text, "; the largest has ", Share(regions.largest, map.cells.size() - walls),
                    " of the open cells");
  }
  absl::StrAppend(&text, "\n");
  for (const std::string& note : file.notes) absl::StrAppend(&text, "  note      ", note, "\n");
  return text;
}

}  // namespace pathfinder::formats
