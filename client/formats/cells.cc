#include "client/formats/cells.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {

absl::Status CheckGridSize(int64_t width, int64_t height, int64_t levels) {
  constexpr int64_t kMaxCells = int64_t{kMaxGridSide} * kMaxGridSide;
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxGridSide) {
    return Invalid("the map is ", width, " x ", height, " cells; each side must be 1 to ",
                   kMaxGridSide);
  }
  if (levels < 1 || levels > kMaxLevels) {
    return Invalid("the map has ", levels, " levels; it may have 1 to ", kMaxLevels);
  }
  if (width * height * levels > kMaxCells) {
    return Invalid(levels, " levels, each padded to ", width, " x ", height,
                   ", are over the limit of ", kMaxCells, " cells in all");
  }
  return absl::OkStatus();
}

absl::Status CheckLinkCount(size_t count) {
  return count <= kMaxLinks ? absl::OkStatus() : Invalid("more than ", kMaxLinks, " links");
}

absl::Status CheckLinkCost(double cost) {
  if (cost == 0 || (cost >= 0.001 && cost <= 1e12)) return absl::OkStatus();
  return Invalid(cost, " is neither 0 nor from 0.001 to 1e12");
}

absl::StatusOr<uint32_t> AsLinkId(double number) {
  if (number >= 0 && number <= UINT32_MAX && number == std::floor(number)) {
    return static_cast<uint32_t>(number);
  }
  return Invalid(number, " is not an ID, 0 to ", UINT32_MAX);
}

absl::Status CheckOnMap(const Place& place, const GridMap& map) {
  if (place.level < 0 || place.level >= map.levels) {
    return Invalid("no level ", place.level, "; the map has ", Count(map.levels, "level"),
                   ", from 0");
  }
  if (map.Contains(place.x, place.y)) return absl::OkStatus();
  return Invalid("cell ", place.x, ",", place.y, " is off the map, which runs from 0,0 to ",
                 map.width - 1, ",", map.height - 1);
}

absl::StatusOr<GridMap> BlankGrid(int64_t width, int64_t height) {
  RETURN_IF_ERROR(CheckGridSize(width, height));
  GridMap map;
  map.width = static_cast<int>(width);
  map.height = static_cast<int>(height);
  map.cells.assign(width * height, kOpen);
  return map;
}

absl::Status AppendRow(absl::string_view row, GridMap& map) {
  if (map.height > 0 && row.size() != static_cast<size_t>(map.width)) {
    return Invalid("has ", Count(row.size(), "cell"), ", but the rows above have ", map.width);
  }
  RETURN_IF_ERROR(CheckGridSize(static_cast<int64_t>(row.size()), map.height + 1));
  map.width = static_cast<int>(row.size());
  map.cells.append(row.data(), row.size());
  ++map.height;
  return absl::OkStatus();
}

absl::StatusOr<uint8_t> TerrainOfNumber(int number, const std::vector<int>& wall_values) {
  if (std::ranges::find(wall_values, number) != wall_values.end()) return kWall;
  if (number == kWall && !wall_values.empty()) return kOpen;
  if (number >= 0 && number < kTerrainCount) return static_cast<uint8_t>(number);
  return Invalid(number,
                 " is not a terrain, 0 to 255; if it marks walls, pass --wall-value=", number);
}

}  // namespace pathfinder::formats
