// Jump point search among hexagons of one cost.

#ifndef PATHFINDER_SERVER_ENGINE_HEX_JUMP_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_HEX_JUMP_SEARCH_H_

#include <array>
#include <cstdint>
#include <span>

#include "server/engine/cells/search/grid_search.h"
#include "server/engine/hex/axial.h"

namespace pathfinder::hexagons {

// The six sides of a cell, numbered as kSteps is. They depend on whether its line is odd.
class Sides {
 public:
  explicit Sides(const Lattice& lattice);

  const Lattice& lattice() const { return lattice_; }
  Cell Beyond(Cell cell, int side) const { return cell + steps_[ParityOf(cell)][side]; }

  // A bit for each side with an open cell beyond it. `around` is from OpenCells::Around.
  uint32_t OpenAt(Cell cell, uint32_t around) const { return open_[ParityOf(cell)][around]; }

 private:
  size_t ParityOf(Cell cell) const { return lattice_.InRows(cell).y & 1; }

  Lattice lattice_;
  std::array<std::array<Cell, 6>, 2> steps_;
  std::array<std::array<uint8_t, 512>, 2> open_{};
};

// As Tiling::SearchQuickly.
bool SearchByJumps(const Sides& sides, GridQuery& query, const GridSearch& search,
                   std::span<const Goal> rim, GridRoute& route);

}  // namespace pathfinder::hexagons

#endif  // PATHFINDER_SERVER_ENGINE_HEX_JUMP_SEARCH_H_
