// A grid as plain values, field for field the API's Grid message.

#ifndef PATHFINDER_CLIENT_FORMATS_GRID_MAP_H_
#define PATHFINDER_CLIENT_FORMATS_GRID_MAP_H_

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pathfinder::formats {

inline constexpr uint8_t kOpen = 0;
inline constexpr uint8_t kWall = 1;
inline constexpr int kTerrainCount = 256;
inline constexpr int kMaxGridSide = 8192;
inline constexpr int kMaxLevels = 4096;
inline constexpr size_t kMaxLinks = 100'000;

struct Frame {
  double cell_size = 0;  // 0 means 1.
  double origin_x = 0;
  double origin_y = 0;
  double yaw = 0;
  double y_scale = 0;  // 0 means 1.

  friend bool operator==(const Frame&, const Frame&) = default;
};

// Numbered as in the API.
enum class Diagonals { kUnspecified, kNever, kBothSidesOpen, kOneSideOpen, kAlways };

struct TerrainRule {
  uint8_t terrain = 0;
  std::optional<double> cost;  // Unset: blocked.

  friend bool operator==(const TerrainRule&, const TerrainRule&) = default;
};

struct Movement {
  Diagonals diagonals = Diagonals::kUnspecified;
  std::optional<double> straight_cost;
  std::optional<double> diagonal_cost;
  std::vector<TerrainRule> terrain;  // Of two rules for one terrain, the later holds.
  std::optional<uint32_t> agent_size;
  std::optional<double> agent_radius;

  friend bool operator==(const Movement&, const Movement&) = default;
};

// Numbered as in the API.
enum class Layout {
  kUnspecified,
  kSquare,
  kHexOddRows,
  kHexEvenRows,
  kHexOddColumns,
  kHexEvenColumns,
};

inline bool IsHexagonal(Layout layout) { return layout > Layout::kSquare; }

// A cell of one level.
struct Place {
  int x = 0;
  int y = 0;
  int level = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

struct Link {
  uint32_t id = 0;
  Place start = {};
  Place end = {};
  double cost = 0;
  uint8_t terrain = 0;
  bool two_way = false;

  friend bool operator==(const Link&, const Link&) = default;
};

struct GridMap {
  int width = 0;
  int height = 0;
  std::string cells;  // One terrain byte a cell, row by row, level after level.
  Frame frame;
  Movement movement;
  int levels = 1;
  std::vector<Link> links = {};
  std::string barred = {};  // Empty, or like `cells`: bit d bars the step out in direction d.
  Layout layout = Layout::kUnspecified;
  std::vector<Movement> prepared_movements = {};

  size_t Index(int x, int y, int level = 0) const {
    return (static_cast<size_t>(level) * height + y) * width + x;
  }
  uint8_t At(int x, int y, int level = 0) const {
    return static_cast<uint8_t>(cells[Index(x, y, level)]);
  }
  void Set(int x, int y, uint8_t terrain) { cells[Index(x, y)] = static_cast<char>(terrain); }
  bool Contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  friend bool operator==(const GridMap&, const GridMap&) = default;
};

// The cost of entering each terrain; unset where it is blocked.
using TerrainCosts = std::array<std::optional<double>, kTerrainCount>;
TerrainCosts CostsOf(const Movement& movement);

}  // namespace pathfinder::formats

#endif  // PATHFINDER_CLIENT_FORMATS_GRID_MAP_H_
