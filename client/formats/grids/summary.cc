#include "client/formats/grids/summary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/formats/grids/regions.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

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

// A heading, and lines beside it.
std::string Entry(absl::string_view heading, const std::vector<std::string>& lines) {
  return absl::StrFormat("  %-10s%s\n", heading, absl::StrJoin(lines, "\n            "));
}

std::string ShapeEntries(const GridMap& map) {
  constexpr std::array<const char*, 4> kShifted = {"odd rows", "even rows", "odd columns",
                                                   "even columns"};
  std::string text;
  if (IsHexagonal(map.layout)) {
    const int index = static_cast<int>(map.layout) - static_cast<int>(Layout::kHexOddRows);
    text += Entry("layout", {absl::StrCat("hexagons, with ", kShifted.at(index), " shifted")});
  }
  if (const Frame& frame = map.frame; frame != Frame()) {
    text +=
        Entry("frame",
              {absl::StrFormat(
                  "cell size %g, origin %g,%g, yaw %g%s",
                  frame.cell_size == 0 ? 1 : frame.cell_size, frame.origin_x, frame.origin_y,
                  frame.yaw, frame.y_scale == 0 ? "" : absl::StrCat(", y scale ", frame.y_scale))});
  }
  return text;
}

std::string WayEntries(const GridMap& map) {
  std::string text;
  if (map.levels > 1 || !map.links.empty()) {
    const auto two_way = std::ranges::count(map.links, true, &Link::two_way);
    text +=
        Entry("links", {absl::StrCat(map.links.size(),
                                     two_way > 0 ? absl::StrCat("; ", two_way, " two-way") : "")});
  }
  size_t steps = 0;
  for (const uint8_t bits : map.barred) steps += std::popcount(bits);
  if (steps > 0) {
    const size_t cells = map.barred.size() - std::ranges::count(map.barred, 0);
    text += Entry("barred", {absl::StrCat(Count(steps, "step"), " out of ", Count(cells, "cell"))});
  }
  return text;
}

std::string LevelEntries(const std::vector<LevelSource>& sources) {
  if (sources.size() < 2) return "";
  std::vector<std::string> lines;
  for (const LevelSource& source : sources) {
    const bool own_name = source.name != source.file.stem();
    lines.push_back(absl::StrCat(lines.size(), " ", Printable(source.file.string()),
                                 own_name ? " " + Quote(source.name) : "", ": ", source.width,
                                 " x ", source.height));
  }
  return Entry("levels", lines);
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

  const Regions regions = FindRegions(map);
  std::string region_line = absl::StrCat(regions.count);
  if (regions.count > 1) {
    absl::StrAppend(&region_line, "; the largest has ",
                    Share(regions.largest, map.cells.size() - walls), " of the open cells");
  }
  std::string text = absl::StrCat(
      "Read ", file.format, ": ", map.width, " x ", map.height, " cells, ",
      map.levels > 1 ? Count(map.levels, "level") + ", " : "", Share(walls, map.cells.size()),
      " walls\n", LevelEntries(file.sources), ShapeEntries(map), Entry("terrains", terrains),
      WayEntries(map), Entry("regions", {region_line}));
  if (const EditorView& editor = file.editor; editor.left != 0 || editor.top != 0) {
    text +=
        Entry("note", {absl::StrCat("cell 0,0 is Tiled's tile ", editor.left, ",", editor.top)});
  }
  for (const std::string& note : file.notes) text += Entry("note", {note});
  return text;
}

}  // namespace pathfinder::formats
