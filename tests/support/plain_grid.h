// A grid as one string of bytes, which tests draw, generate and edit without the engine's help.

#ifndef PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_
#define PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_

#include <random>
#include <string>

#include "absl/strings/string_view.h"
#include "server/engine/cells/values/grid.h"

namespace pathfinder::test {

struct PlainGrid {
  int width() const { return static_cast<int>(header.width); }
  int height() const { return static_cast<int>(header.height); }
  uint8_t At(Cell cell) const { return cells[cell.y * width() + cell.x]; }
  void Set(Cell cell, uint8_t terrain) { cells[cell.y * width() + cell.x] = terrain; }
  void Apply(const Edit& edit);

  GridHeader header;
  std::string cells;
};

// Rows are split by '/'. '.' is terrain 0, '#' a wall, and a digit that terrain.
PlainGrid Draw(absl::string_view drawing);
std::string DrawingOf(const PlainGrid& grid);

PlainGrid FilledGrid(int width, int height, uint8_t terrain = 0);

// From `low` to `high` inclusive, alike under every standard library.
inline int Between(std::mt19937& random, int low, int high) {
  return low + static_cast<int>(random() % (high - low + 1));
}
inline bool OneIn(std::mt19937& random, int odds) { return random() % odds == 0; }

// Specks, blocks and long walls in random amounts. If `weighted`, some are terrains 2 to 5.
PlainGrid RandomGrid(std::mt19937& random, int max_side, bool weighted);
Cell RandomCell(std::mt19937& random, const PlainGrid& grid);

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_PLAIN_GRID_H_
