#include "client/formats/grids/worlds/warps.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "client/formats/cells.h"
#include "client/formats/grids/worlds/level_names.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// A warp whose map is among the levels.
struct AimedWarp {
  const Warp* warp;
  int from;
  int to;
};

// Warps that share a fault, for one warning.
struct FaultyWarps {
  void Add(const std::string& example) {
    ++count;
    if (seen.insert(example).second) examples.push_back(example);
  }

  void Warn(absl::string_view verb, absl::string_view fault, FoundLinks& found) const {
    if (count == 0) return;
    found.warnings.push_back(
        absl::StrCat(verb, " ", Count(count, "warp"), " ", fault, ": ", ListSome(examples)));
  }

  size_t count = 0;
  std::set<std::string> seen;
  std::vector<std::string> examples;
};

std::vector<AimedWarp> AimWarps(const std::vector<GridFile>& levels, FoundLinks& found) {
  std::vector<LevelSource> sources;
  sources.reserve(levels.size());
  for (const GridFile& level : levels) sources.push_back(level.sources[0]);
  const LevelNames names(sources);
  std::vector<AimedWarp> aimed;
  FaultyWarps absent;
  FaultyWarps ambiguous;
  for (int from = 0; from < std::ssize(levels); ++from) {
    for (const Warp& warp : levels[from].warps) {
      const std::vector<int> targets =
          warp.map.empty() ? std::vector{from} : names.Find(warp.map, sources[from].file);
      if (targets.size() == 1) {
        aimed.push_back({&warp, from, targets[0]});
      } else {
        (targets.empty() ? absent : ambiguous).Add(Quote(warp.map));
      }
    }
  }
  absent.Warn("left out", "to maps that are not in this upload", found);
  ambiguous.Warn("left out", "to a name that several maps have", found);
  return aimed;
}

// Unset if it is off the map.
std::optional<Place> TargetOf(const AimedWarp& aimed, WarpUnits units,
                              const std::vector<GridFile>& levels) {
  const GridFile& level = levels[aimed.to];
  const Lattice tiles = Lattice().From(level.editor.left, level.editor.top);
  Place cell =
      (units == WarpUnits::kTiles ? tiles : level.editor.pixels).CellAt(aimed.warp->target);
  cell.level = aimed.to;
  return level.map.Contains(cell.x, cell.y) ? std::optional(cell) : std::nullopt;
}

WarpUnits GuessUnits(const std::vector<AimedWarp>& warps, const std::vector<GridFile>& levels) {
  const auto only_as_pixels = std::ranges::count_if(warps, [&](const AimedWarp& warp) {
    return !TargetOf(warp, WarpUnits::kTiles, levels) && TargetOf(warp, WarpUnits::kPixels, levels);
  });
  return 2 * only_as_pixels > std::ssize(warps) ? WarpUnits::kPixels : WarpUnits::kTiles;
}

}  // namespace

absl::StatusOr<FoundLinks> FollowWarps(const std::vector<GridFile>& levels,
                                       std::optional<WarpUnits> units, double cost) {
  FoundLinks found;
  const std::vector<AimedWarp> warps = AimWarps(levels, found);
  if (!units) units = GuessUnits(warps, levels);
  FaultyWarps off_map;
  FaultyWarps walled;
  for (const AimedWarp& aimed : warps) {
    const GridFile& level = levels[aimed.from];
    const std::string label = absl::StrCat(LabelOf(level.sources[0]), " ", aimed.warp->label);
    const std::optional<Place> end = TargetOf(aimed, *units, levels);
    std::vector<Place> starts = aimed.warp->starts;
    if (!end || starts.empty()) {
      off_map.Add(label);
      continue;
    }
    // A door that is all wall keeps its links, which work once an edit opens it.
    const auto is_wall = [&](const Place& cell) { return level.map.At(cell.x, cell.y) == kWall; };
    const bool all_wall = std::ranges::all_of(starts, is_wall);
    if (!all_wall) std::erase_if(starts, is_wall);
    if (all_wall || levels[aimed.to].map.At(end->x, end->y) == kWall) walled.Add(label);
    for (Place& start : starts) {
      start.level = aimed.from;
      if (start != *end) found.links.push_back({0, start, *end, cost});
    }
    RETURN_IF_ERROR(At("warps", CheckLinkCount(found.links.size())));
  }
  const absl::string_view unit_name = *units == WarpUnits::kTiles ? "tiles" : "pixels";
  off_map.Warn("left out", absl::StrCat("with an end off its map, reading targets as ", unit_name),
               found);
  walled.Warn("no path can take", "with an end on a wall", found);
  if (!found.links.empty()) {
    found.notes.push_back(absl::StrCat(Count(found.links.size(), "link"), " from ",
                                       Count(warps.size() - off_map.count, "warp"),
                                       ", with targets in ", unit_name));
  }
  return found;
}

}  // namespace pathfinder::formats
