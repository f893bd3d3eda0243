// The shape of a grid's cells. A kind of map made of cells implements this, and gets the rest from
// GridMap.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_TILING_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_TILING_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "server/engine/cells/search/route.h"
#include "server/engine/cells/values/metric.h"
#include "server/engine/core/geometry.h"
#include "server/engine/core/map_kind.h"
#include "server/engine/core/search/open_list.h"

namespace pathfinder {

class CellLandmarks;
class GridQuery;
class GridView;
struct Goal;
struct GridRoute;
struct GridSearch;

// A table that one tiling adds to a grid's index. Only that tiling looks inside.
class ShortcutTable {
 public:
  virtual ~ShortcutTable() = default;
  virtual size_t bytes() const = 0;
};

// Whatever its shape, a cell has an x and a y, and its neighbours are among the eight around it.
// Distances are in units of that between two neighbours' centres. Cells given together are on one
// level. Each tiling is one immutable object.
class Tiling {
 public:
  // Of the cells in one row that lie within a radius of a centre, by their distance from it along
  // x. -1 means none.
  struct RowReach {
    int32_t all_up_to;
    int32_t none_beyond;
  };

  enum class LastCell { kMustBeOpen, kMayBeAWall };

  const MapKind& kind() const { return kind_; }

  // Tells one kind's tilings apart in a stored record.
  uint32_t stored_as() const { return stored_as_; }

  // If not, all steps are straight ones and pass between no cells.
  bool has_diagonals() const { return neighbours_[0] == 0xFF; }

  // A bit for each direction.
  uint32_t NeighboursOf(Cell cell) const { return neighbours_[ParityOf(cell)]; }

  // The same and `cell` itself, as bits of OpenCells::Around.
  uint32_t NeighbourhoodOf(Cell cell) const { return neighbourhoods_[ParityOf(cell)]; }

  // `point` is within a million of the origin.
  virtual Cell CellAt(Point point) const = 0;
  virtual Point CentreOf(Cell cell) const = 0;
  virtual int64_t SquaredDistance(Cell a, Cell b) const = 0;
  virtual RowReach ReachInRow(int64_t squared_radius, int32_t dy) const = 0;

  // In whole numbers, with distances that are one to two times the cells'. `height` is at right
  // angles to the cells' plane.
  virtual Vector3 Embed(Cell cell, double height) const = 0;

  // A consistent lower bound on the cost from `cell` to any cell of `box`, without links.
  virtual double CostAcross(const Metric& steps, Cell cell, const Box& box) const = 0;

  // The first step, if steps in one direction lead from `from` to `to`, which is another cell.
  virtual std::optional<uint8_t> DirectionInLine(Cell from, Cell to) const = 0;

  // The first cell that blocks the segment between two centres, or that it may not enter.
  virtual std::optional<Cell> FirstWallOn(GridView& view, Cell from, Cell to,
                                          LastCell last) const = 0;

  // Whether FirstWallOn would find none. Both ends are open.
  virtual bool IsSegmentClear(GridView& view, Cell from, Cell to) const {
    return !FirstWallOn(view, from, to, LastCell::kMustBeOpen);
  }

  // A segment's length in each cell times the cost of a straight step there, plus its penalties.
  virtual double PriceOf(GridView& view, Cell from, Cell to) const = 0;

  // `route`, a cheapest one, with fewer zigzags at the same cost.
  virtual Turns Straightened(GridView& /*view*/, Turns route) const { return route; }

  // The ends of `route`, and each cell where the line through its centres bends.
  virtual Turns Bends(Turns route) const { return route; }

  // A tiling may have a faster search than step by step, and a table for it.

  // Null if it would take more than `max_bytes`. It charges the grid's meter.
  virtual std::unique_ptr<const ShortcutTable> BuildShortcuts(GridView& /*view*/,
                                                              const CellLandmarks& /*landmarks*/,
                                                              size_t /*max_bytes*/) const {
    return nullptr;
  }

  // False if the request is beyond it. The start is no goal, and `rim` is sorted and not empty.
  virtual bool SearchQuickly(GridQuery& /*query*/, const GridSearch& /*search*/,
                             std::span<const Goal> /*rim*/, GridRoute& /*route*/) const {
    return false;
  }

 protected:
  // `neighbours` is for cells whose x and y are even; x odd; y odd; and both odd.
  Tiling(const MapKind& kind, uint32_t stored_as, std::array<uint8_t, 4> neighbours)
      : kind_(kind), stored_as_(stored_as), neighbours_(neighbours) {
    for (int32_t i = 0; i < 4 * 9; ++i) {
      const uint8_t direction = DirectionOf({i % 3 - 1, i % 9 / 3 - 1});
      if (direction == kNoDirection || (neighbours[i / 9] >> direction & 1) != 0) {
        neighbourhoods_[i / 9] |= 1 << i % 9;
      }
    }
  }
  virtual ~Tiling() = default;

 private:
  static size_t ParityOf(Cell cell) { return (cell.x & 1) | (cell.y & 1) << 1; }

  const MapKind& kind_;
  const uint32_t stored_as_;
  const std::array<uint8_t, 4> neighbours_;
  std::array<uint16_t, 4> neighbourhoods_{};
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_TILING_H_
