// Finds a cheapest route on a grid by the fastest exact method at hand.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_SEARCH_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/search/route.h"
#include "server/engine/core/questions/path.h"

namespace pathfinder {

struct GridSearch {
  Cell start;                   // Open.
  double max_cost = kInfinity;  // In the rules' units.

  // Plain A*, whose route does not depend on what the map's indexes know.
  bool plain = false;

  // Needs `plain`; 0 for no limit.
  uint64_t max_expansions = 0;

  // Needs `max_expansions`. If no goal is reached, end at the expanded cell nearest to one.
  bool end_at_nearest = false;

  // Among cheapest routes, one of the shortest. The rules have tied steps, there is one goal, and
  // the route's cost is not reported.
  bool shortest_line = false;

  // Takes no link, which lets the distance to the goal guide it. For SearchByTiles alone.
  bool on_foot = false;
};

// The way on foot to a link's start.
struct Stretch {
  Turns turns;
  uint32_t link_id = 0;
};

struct GridRoute {
  Outcome outcome = Outcome::kNoPath;
  std::optional<Goal> end = std::nullopt;
  double cost = 0;
  std::string_view method = "none";

  // The way to `end`, if that is set: to each link in turn, and from the last.
  Turns turns{};
  std::vector<Stretch> before_links{};
};

GridRoute SearchGrid(GridQuery& query, const GridSearch& search, const GoalSet& goals);

// The route to the reachable cell nearest to a goal, when SearchGrid has reached none.
GridRoute SearchGridForNearest(GridQuery& query, const GridSearch& search, const GoalSet& goals);

// Makes `route`, a cheapest one, one of the shortest of its cost. The rules have tied steps.
void ShortenLine(GridQuery& query, Cell start, GridRoute& route);

// Keeps the best end for a partial path: the nearest to a goal, then the cheapest.
class NearestEnd {
 public:
  explicit NearestEnd(const GoalSet& goals) : goals_(goals) {}

  void Offer(Cell cell, double cost) {
    const auto [distance, index] = goals_.Nearest(cell);
    if (start_distance_ && distance >= *start_distance_) return;  // Even by a free link.
    start_distance_ = start_distance_.value_or(distance);
    best_ = std::min(best_, {distance, cost, Goal{cell, index}});
  }

  // The start has been offered, before any other cell.
  Goal end() const { return std::get<Goal>(best_); }
  double cost() const { return std::get<double>(best_); }

 private:
  const GoalSet& goals_;
  std::optional<int64_t> start_distance_;
  std::tuple<int64_t, double, Goal> best_ = {GoalSet::kFar, kInfinity, {}};
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GRID_SEARCH_H_
