// Deals out the cells that a benchmark edits, at random and each once.

#ifndef PATHFINDER_TESTS_BENCH_SERVICE_CELL_DECK_H_
#define PATHFINDER_TESTS_BENCH_SERVICE_CELL_DECK_H_

#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/e2e/messages.h"

namespace pathfinder::test {

class CellDeck {
 public:
  static constexpr uint32_t kOpen = 0;
  static constexpr uint32_t kWall = 1;

  explicit CellDeck(const v1::Grid& grid) {
    const int width = static_cast<int>(grid.width());
    const int height = static_cast<int>(grid.height());
    const auto is_passable = [&](int x, int y) {
      return x >= 0 && x < width && y >= 0 && y < height && grid.cells()[y * width + x] != kWall;
    };
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (grid.cells()[y * width + x] == kOpen) {
          open_.push_back({x, y});
        } else if (is_passable(x - 1, y) || is_passable(x + 1, y) || is_passable(x, y - 1) ||
                   is_passable(x, y + 1)) {
          others_.push_back({x, y});  // One deep inside a wall would be no use to any path.
        }
      }
    }
  }

  // For kOpen, a wall or a dear cell that the map began with. Otherwise a cell of terrain 0.
  Xy NextToBecome(uint32_t terrain) {
    std::vector<Xy>& cells = terrain == kOpen ? others_ : open_;
    if (cells.empty()) throw std::runtime_error("the map has too few cells to edit");
    std::swap(cells[random_() % cells.size()], cells.back());
    const Xy cell = cells.back();
    cells.pop_back();
    return cell;
  }

  void Seed(uint32_t seed) { random_.seed(seed); }

 private:
  std::mt19937 random_{1};
  std::vector<Xy> open_;
  std::vector<Xy> others_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_BENCH_SERVICE_CELL_DECK_H_
