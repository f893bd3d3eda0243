#include "server/engine/cells/search/step_search.h"

#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/cells/search/route.h"
#include "server/engine/cells/spaces/neighbours.h"

namespace pathfinder {
namespace {

// Watches the search for goals and limits.
class StepVisitor {
 public:
  StepVisitor(GridQuery& query, const GridSearch& search, const GoalSet& goals, const Goals& rim)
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
  if (route.end) TraceRoute(space, query.work().scratch(), route);
  return route;
}

GridRoute SearchForShortestLine(GridQuery& query, Cell start, const GoalSet& goal) {
  const GridEstimate estimate(query.view(), goal.centres(), query.usable());
  Neighbours space(query.view(), start, Way::kForward, Neighbours::Moves::kAll);
  const Metric lengths = space.PreferShorterLines().Times(query.grid().links().empty() ? 1 : 0);
  const Goal end = goal.centres().front();
  const auto heuristic = [&](Node node) {
    return estimate(CellOf(node)) + lengths.Between(CellOf(node), end.cell);
  };
  const Step seed = {NodeAt(start), 0};
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight / 16,
                           .min_estimate = heuristic(seed.node)};
  GridRoute route;
  AStar(space, heuristic, {&seed, 1}, plan, query.work(), [&](const Visit& visit) {
    if (visit.node != NodeAt(end.cell)) return Verdict::kExpand;
    route.end = end;
    return Verdict::kStop;
  });
  if (route.end) TraceRoute(space, query.work().scratch(), route);
  return route;
}

void TraceRoute(const Neighbours& space, const Scratch& scratch, GridRoute& route) {
  Turns* turns = &route.turns;
  Node later = kNoNode;
  TraceBack(space, scratch, NodeAt(route.end->cell), [&](Node node) {
    if (const auto link = later == kNoNode ? std::nullopt : space.LinkBetween(node, later)) {
      Stretch& stretch = route.before_links.emplace_back();
      stretch.link_id = *link;
      turns = &stretch.turns;
    }
    ExtendRoute(*turns, CellOf(node));
    later = node;
  });
  std::ranges::reverse(route.turns);
  std::ranges::reverse(route.before_links);
  for (Stretch& stretch : route.before_links) std::ranges::reverse(stretch.turns);
}

}  // namespace pathfinder
