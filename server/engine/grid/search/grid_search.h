// Finds a cheapest route on a grid by the fastest exact method at hand.

#ifndef PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GRID_SEARCH_H_
#define PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GRID_SEARCH_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/engine/core/questions/path.h"
#include "server/engine/grid/search/goal_set.h"
#include "server/engine/grid/search/grid_query.h"
#include "server/engine/grid/search/route.h"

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
};

struct GridRoute {
  Outcome outcome = Outcome::kNoPath;
  std::optional<Goal> end = std::nullopt;
  double cost = 0;
  std::string_view method = "none";
  Turns turns{};  // The way to `end`, if that is set.
};

GridRoute SearchGrid(GridQuery& query, const GridSearch& search, const GoalSet& goals);

// The route to the reachable cell nearest to a goal, when SearchGrid has reached none.
GridRoute SearchGridForNearest(GridQuery& query, const GridSearch& search, const GoalSet& goals);

// Keeps the best end for a partial path: the nearest to a goal, then the cheapest.
class NearestEnd {
 public:
  explicit NearestEnd(const GoalSet& goals) : goals_(goals) {}

  void Offer(Cell cell, double cost) {
    const auto [distance, index] = goals_.Nearest(cell);
    best_ = std::min(best_, {distance, cost, Goal{cell, index}});
  }

  // Something has been offered.
  Goal end() const { return std::get<Goal>(best_); }
  double cost() const { return std::get<double>(best_); }

 private:
  const GoalSet& goals_;
  std::tuple<int64_t, double, Goal> best_ = {std::numeric_limits<int64_t>::max(), 0, {}};
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_GRID_SEARCH_GRID_SEARCH_H_
