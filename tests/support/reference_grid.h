// The API's rules for grids, written the slow and obvious way. Shares only plain structs with the
// engine.

#ifndef PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_
#define PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_

#include <optional>
#include <vector>

#include "server/engine/core/questions/query.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

class ReferenceGrid {
 public:
  // `avoid` spares the cells under an agent at `start`. Borrows `grid`.
  ReferenceGrid(const PlainGrid& grid, const Traveller& traveller, std::optional<Cell> start);

  std::vector<Cell> AllCells() const;
  size_t IndexOf(Cell cell) const { return cell.y * grid_.width() + cell.x; }
  bool IsOpen(Cell cell) const { return IsInside(cell) && open_[IndexOf(cell)]; }

  // Infinity unless the step is allowed.
  double StepCost(Cell from, Cell to) const;

  // By IndexOf: the least cost from a seed or, if `to_seeds`, to one.
  std::vector<double> Dijkstra(const std::vector<Cell>& seeds, bool to_seeds = false) const;

  bool IsSegmentClear(Cell from, Cell to) const;
  double PriceOfSegment(Cell from, Cell to) const;

 private:
  bool IsInside(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid_.width() && cell.y < grid_.height();
  }
  bool MayCutCorner(Cell from, Cell to) const;
  void Inherit(const Movement& movement);

  const PlainGrid& grid_;
  Diagonals diagonals_ = Diagonals::kBothSidesOpen;
  double straight_ = 1;
  double diagonal_;
  std::vector<double> terrain_costs_;  // Infinity for a wall.
  std::vector<Cell> footprint_ = {{0, 0}};
  std::vector<bool> open_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_
