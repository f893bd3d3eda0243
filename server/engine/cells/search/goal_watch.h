// Watches a search of cells for goals and limits.

#ifndef PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_WATCH_H_
#define PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_WATCH_H_

#include <cstdint>
#include <optional>

#include "server/engine/cells/search/goal_set.h"
#include "server/engine/cells/search/grid_query.h"
#include "server/engine/cells/search/grid_search.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {

// The cells that it is shown come in order of their estimates. Borrows its arguments.
class GoalWatch {
 public:
  GoalWatch(GridQuery& query, const GridSearch& search, const GoalSet& goals, const Goals& rim)
      : work_(query.work()),
        search_(search),
        goals_(goals),
        rim_(rim),
        cheapest_(query.view().cheapest()),
        has_links_(!query.grid().links().empty()),
        nearest_(goals) {}

  Verdict Judge(const Visit& visit) {
    if (visit.estimate > cost_) return Verdict::kStop;
    if (visit.cost > search_.max_cost) {
      limited_ = true;
      return Verdict::kSkip;
    }
    // The heuristic is zero at a goal.
    if (visit.estimate == visit.cost && Arrive(visit)) {
      if (!MayTieBetter()) return Verdict::kStop;
      if (!has_links_) return Verdict::kSkip;  // Only a free link leads on at the same cost.
    }
    if (search_.max_expansions == 0) return Verdict::kExpand;
    if (expanded_++ == search_.max_expansions) {
      limited_ = true;
      return Verdict::kStop;
    }
    if (search_.end_at_nearest) nearest_.Offer(CellOf(visit.node), visit.cost);
    return Verdict::kExpand;
  }

  // Of the best goal so far.
  double cost() const { return cost_; }

  GridRoute Result(SearchEnd end) const {
    if (reached_) return {Outcome::kFound, reached_, cost_};
    const Outcome outcome =
        limited_ || end == SearchEnd::kCutOff ? Outcome::kLimitReached : Outcome::kNoPath;
    if (search_.end_at_nearest && expanded_ > 0) return {outcome, nearest_.end(), nearest_.cost()};
    return {outcome};
  }

 private:
  [[gnu::noinline]] bool Arrive(const Visit& visit) {
    work_.Spend(std::ssize(goals_.centres()) / 16);
    const std::optional<uint32_t> index = goals_.IndexAt(CellOf(visit.node));
    if (!index) return false;
    const Goal goal = {CellOf(visit.node), *index};
    if (!reached_ || goal < *reached_) reached_ = goal;
    cost_ = visit.cost;
    return true;
  }

  // Whether a goal that wins ties might cost no more than the one reached.
  [[gnu::noinline]] bool MayTieBetter() const {
    for (const Goal& goal : rim_) {
      if (goal >= *reached_) return false;
      if (has_links_ || cheapest_.Between(search_.start, goal.cell) <= cost_) return true;
    }
    return true;
  }

  InterruptibleWork& work_;
  const GridSearch search_;
  const GoalSet& goals_;
  const Goals& rim_;
  const Metric cheapest_;
  const bool has_links_;
  NearestEnd nearest_;
  std::optional<Goal> reached_;
  double cost_ = kInfinity;
  uint64_t expanded_ = 0;
  bool limited_ = false;
};

}  // namespace pathfinder

#endif  // PATHFINDER_SERVER_ENGINE_CELLS_SEARCH_GOAL_WATCH_H_
