// A grid as plain bytes and lists, which tests draw, generate and edit without the engine's help.

#ifndef PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_
#define PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "server/engine/cells/values/grid.h"
#include "server/engine/hex/hex_tiling.h"

namespace pathfinder::test {

// A cell and its level.
struct Site {
  // NOLINTNEXTLINE(google-explicit-constructor): a bare cell is on level 0, as in the API.
  Site(Cell at = {}, uint32_t on_level = 0) : cell(at), level(on_level) {}

  Location location() const { return {cell, level}; }

  friend bool operator==(Site, Site) = default;
  friend Site operator+(Site site, Cell offset) { return {site.cell + offset, site.level}; }

  Cell cell;
  uint32_t level;
};

// The locations are cells.
inline Site SiteOf(const Location& location) { return {std::get<Cell>(location), location.level}; }
std::vector<Site> SitesOf(const std::vector<Location>& locations);
std::string NameOf(Site site);

struct PlainGrid {
  int width() const { return static_cast<int>(header.width); }
  int height() const { return static_cast<int>(header.height); }
  size_t IndexOf(Site site) const {
    return (size_t{site.level} * height() + site.cell.y) * width() + site.cell.x;
  }
  uint8_t At(Cell cell, uint32_t level = 0) const { return cells[IndexOf({cell, level})]; }
  void Set(Cell cell, uint8_t terrain) { cells[IndexOf(cell)] = terrain; }
  void Bar(Site site, int direction);
  void Apply(const Edit& edit);

  GridHeader header;
  std::string cells;
  std::string barred{};  // May be empty.
  std::vector<Link> links{};
  std::optional<Stagger> hexagons{};
};

// Levels are split by '|' and rows by '/'. '.' is terrain 0, '#' a wall, and a digit that terrain.
PlainGrid Draw(absl::string_view drawing);
std::string DrawingOf(const PlainGrid& grid);

PlainGrid FilledGrid(int width, int height, uint8_t terrain = 0, uint32_t levels = 1);

// From `low` to `high` inclusive, alike under every standard library.
inline int Between(std::mt19937& random, int low, int high) {
  return low + static_cast<int>(random() % (high - low + 1));
}
inline bool OneIn(std::mt19937& random, int odds) { return random() % odds == 0; }

template <typename T, size_t kSize>
T AnyOf(std::mt19937& random, const T (&choices)[kSize]) {
  return choices[Between(random, 0, kSize - 1)];
}

// Specks, blocks and long walls in random amounts. If `weighted`, some are terrains 2 to 5.
PlainGrid RandomGrid(std::mt19937& random, int max_side, bool weighted, uint32_t levels = 1);
Cell RandomCell(std::mt19937& random, const PlainGrid& grid);
Cell CellNear(std::mt19937& random, const PlainGrid& grid, Cell cell, int reach);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_
