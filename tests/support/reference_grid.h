// The API's rules for grids, written the slow and obvious way. Shares only plain structs with the
// engine.

#ifndef PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_
#define PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/engine/core/questions/query.h"
#include "tests/support/plain_grid.h"

namespace pathfinder::test {

class ReferenceGrid {
 public:
  // `avoid` spares the cells under an agent at `start`. Borrows `grid`.
  ReferenceGrid(const PlainGrid& grid, const Traveller& traveller, std::optional<Site> start);

  // By level, then y, then x.
  std::vector<Site> AllSites() const;
  size_t IndexOf(Site site) const { return grid_.IndexOf(site); }
  bool IsOpen(Site site) const { return IsInside(site) && open_[IndexOf(site)]; }

  // Each is infinity unless the move is allowed.
  double StepCost(Site from, Site to) const;
  double LinkCost(const Link& link, Site from, Site to) const;
  double LinkCost(uint32_t id, Site from, Site to) const;

  // By IndexOf: the least cost from a seed or, if `to_seeds`, to one.
  std::vector<double> Dijkstra(const std::vector<Site>& seeds, bool to_seeds = false) const;

  // Likewise, the least length in cells among the cheapest paths.
  std::vector<double> ShortestLines(const std::vector<Site>& seeds, bool to_seeds = false) const;

  // Whether paths of equal cost are equal to the engine too, which rounds links and penalties.
  bool HasExactTies() const;

  // Whether the API promises one of the shortest lines among the cheapest.
  bool PromisesShortestLine() const;

  // The cells of which one is the first to block a segment within a level. Empty if it is clear.
  std::vector<Site> FirstBlockers(Site from, Site to, bool last_cell_aside = false) const;
  bool IsSegmentClear(Site from, Site to) const {
    return from.level == to.level && FirstBlockers(from, to).empty();
  }
  double PriceOfSegment(Site from, Site to) const;

 private:
  struct Move {
    Site from;
    Site to;
    double cost;
    double length;
  };

  bool IsInside(Site site) const {
    return site.cell.x >= 0 && site.cell.y >= 0 && site.cell.x < grid_.width() &&
           site.cell.y < grid_.height() && site.level < grid_.header.levels;
  }
  double TerrainCostAt(Site site) const { return terrain_costs_[grid_.At(site.cell, site.level)]; }
  double PenaltyAt(Site site) const;
  bool IsBarred(Site from, Site to) const;
  bool MayCutCorner(Site from, Site to) const;
  void Inherit(const Movement& movement);

  // The least sums of `measure`, which is infinity for a move to leave out.
  std::vector<double> Flood(const std::vector<Site>& seeds, bool to_seeds,
                            absl::FunctionRef<double(const Move&)> measure) const;

  const PlainGrid& grid_;
  const std::vector<Penalty> penalties_;
  Diagonals diagonals_ = Diagonals::kBothSidesOpen;
  double straight_ = 1;
  double diagonal_;
  std::vector<double> terrain_costs_;  // Infinity for a wall.
  std::vector<Cell> footprint_ = {{0, 0}};
  std::vector<bool> open_;
};

}  // namespace pathfinder::test

#endif  // PATHFINDER_TESTS_SUPPORT_REFERENCE_GRID_H_
