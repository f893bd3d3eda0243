// The cells that would do as the end of a path: those within a radius of any goal.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GOAL_SET_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GOAL_SET_H_

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "server/engine/core/search/point_index.h"
#include "server/engine/grid/spaces/grid_view.h"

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

// The cells of row `dy` within a squared radius are those with |dx| up to this; -1 for none.
int32_t HalfWidth(int64_t squared_radius, int32_t dy);

class GoalSet {
 public:
  struct Nearness {
    int64_t squared_distance;
    uint32_t index;
  };

  // `centres` is sorted and not empty.
  explicit GoalSet(Goals centres, int64_t squared_radius = 0);

  const Goals& centres() const { return centres_; }
  int64_t squared_radius() const { return squared_radius_; }
  int32_t reach() const { return reach_; }

  // The nearest centre, with the lowest index among equals.
  Nearness Nearest(Cell cell) const;

  // The lowest index of a goal that `cell` would do for.
  std::optional<uint32_t> IndexAt(Cell cell) const;

  // The open cells through which a path from outside can enter the set, sorted. Unset if there
  // might be too many to be worth listing.
  std::optional<Goals> Rim(GridView& view) const;

 private:
  Goals centres_;
  int64_t squared_radius_;
  int32_t reach_;
  std::unique_ptr<const PointIndex> tree_;  // For many centres.
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GOAL_SET_H_
