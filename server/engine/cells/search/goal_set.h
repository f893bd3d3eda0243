// The cells that would do as the end of a path: those in range of any goal.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_SET_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_SET_H_

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "server/engine/cells/spaces/grid_view.h"
#include "server/engine/core/search/point_index.h"

namespace pathfinder {

struct Goal {
  Cell cell;
  uint32_t index = 0;  // In the request.

  // The order that settles ties.
  friend auto operator<=>(const Goal& a, const Goal& b) {
    return std::tuple(a.index, a.cell.y, a.cell.x) <=> std::tuple(b.index, b.cell.y, b.cell.x);
  }
  friend bool operator==(const Goal&, const Goal&) = default;
};

using Goals = absl::InlinedVector<Goal, 4>;

// Which cells around a goal will do for it.
struct GoalRange {
  int64_t squared_radius = 0;
  int64_t squared_min_radius = 0;
  GridView* sight = nullptr;  // If set, the cell must see the goal in this view.

  bool is_whole_disc() const { return squared_min_radius == 0 && sight == nullptr; }
};

// The most that x or y can differ between cells within a radius.
int32_t ReachOf(const Tiling& tiling, int64_t squared_radius);

class GoalSet {
 public:
  struct Nearness {
    int64_t squared_distance;
    uint32_t index;
  };

  // The distance between levels.
  static constexpr int64_t kFar = std::numeric_limits<int64_t>::max();

  // `centres` is sorted and not empty. Borrows `grid`.
  GoalSet(const Grid& grid, Goals centres, GoalRange range = {});

  const Goals& centres() const { return centres_; }
  const GoalRange& range() const { return range_; }
  int32_t reach() const { return reach_; }

  // The nearest centre, with the lowest index among equals.
  Nearness Nearest(Cell cell) const;

  // The lowest index of a goal that `cell` would do for.
  std::optional<uint32_t> IndexAt(Cell cell) const;

  // Whether the agent can stand at any cell of the set.
  bool HasOpenCell(GridView& view) const;

  // The open cells through which a path from outside can enter the set, sorted. Unset if there
  // might be too many to be worth listing.
  std::optional<Goals> Rim(GridView& view) const;

 private:
  int64_t SquaredDistanceTo(const Goal& centre, Cell cell) const;
  bool Serves(const Goal& centre, Cell cell) const;
  Vector3 InSpace(Cell cell) const;

  // Calls `visit` with the open cells that serve `centre`, until it returns false.
  template <typename Visitor>
  bool ForEachCell(GridView& view, const Goal& centre, bool rim_only, Visitor visit) const;

  const Grid& grid_;
  Goals centres_;
  GoalRange range_;
  int32_t reach_;
  std::unique_ptr<const PointIndex> tree_;  // For many centres.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_SET_H_
