#include "server/engine/grid/search/step_search.h"

#include "server/engine/grid/search/grid_estimate.h"
#include "server/engine/grid/search/route.h"
#include "server/engine/grid/spaces/neighbours.h"

namespace pathfinder {
namespace {

// Watches the search for goals and limits.
class StepVisitor {
 public:
  StepVisitor(GridQuery& query, const GridSearch& search, const GoalSet& goals, const Goals& rim)
      : search_(search),
        goals_(goals),
        rim_(rim),
        cheapest_(query.view().cheapest()),
        nearest_(goals) {}

  Verdict Judge(const Visit& visit) {
    if (visit.estimate > cost_) return Verdict::kStop;
    if (visit.cost > search_.max_cost) {
      limited_ = true;
      return Verdict::kSkip;
    }
    // The heuristic is zero at a goal.
    if (visit.estimate == visit.cost && Arrive(visit)) {
      return MayTieBetter() ? Verdict::kSkip : Verdict::kStop;
    }
    if (search_.max_expansions == 0) return Verdict::kExpand;
    if (expanded_++ == search_.max_expansions) {
      limited_ = true;
      return Verdict::kStop;
    }
    if (search_.end_at_nearest) nearest_.Offer(CellOf(visit.node), visit.cost);
    return Verdict::kExpand;
  }

  GridRoute Result(SearchEnd end) const {
    if (reached_) return {Outcome::kFound, reached_, cost_};
    const Outcome outcome =
        limited_ || end == SearchEnd::kCutOff ? Outcome::kLimitReached : Outcome::kNoPath;
    if (search_.end_at_nearest && expanded_ > 0) return {outcome, nearest_.end(), nearest_.cost()};
    return {outcome};
  }

 private:
  [[gnu::noinline]] bool Arrive(const Visit& visit) {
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
      if (cheapest_.Between(search_.start, goal.cell) <= cost_) return true;
    }
    return true;
  }

  const GridSearch search_;
  const GoalSet& goals_;
  const Goals& rim_;
  const Metric cheapest_;
  NearestEnd nearest_;
  std::optional<Goal> reached_;
  double cost_ = kInfinity;
  uint64_t expanded_ = 0;
  bool limited_ = false;
};

}  // namespace

GridRoute SearchBySteps(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                        const Goals& rim) {
  const GridEstimate estimate =
      rim.empty()
          ? GridEstimate(query.view(), goals)
          : GridEstimate(query.view(), rim, search.plain ? UsableIndexes() : query.usable());
  SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                     .min_estimate = estimate(search.start)};
  // A partial path may end at any cell within the cost, even one that leads to no goal within it.
  if (!search.end_at_nearest) plan.max_estimate = search.max_cost;

  Neighbours space(query.view(), search.start, Way::kForward,
                   search.plain ? Neighbours::Moves::kAll : Neighbours::Moves::kCanonical);
  space.StrideExceptIn(estimate.hull());
  StepVisitor visitor(query, search, goals, rim);
  const Step seed = {NodeAt(search.start), 0};
  GridRoute route = visitor.Result(AStar(
      space, [&](Node node) { return estimate.WithPrefetch(CellOf(node)); }, {&seed, 1}, plan,
      query.work(), [&](const Visit& visit) { return visitor.Judge(visit); }));
  route.method = estimate.has_landmarks() ? "astar+landmarks" : "astar";
  if (!route.end) return route;

  TraceBack(space, query.work().scratch(), NodeAt(route.end->cell),
            [&](Node node) { ExtendRoute(route.turns, CellOf(node)); });
  std::ranges::reverse(route.turns);
  return route;
}

}  // namespace pathfinder
