#include "server/engine/cells/search/hop_search.h"

#include <algorithm>
#include <vector>

#include "server/engine/cells/search/tile_search.h"
#include "server/engine/core/search/a_star.h"

namespace pathfinder {
namespace {

struct Itinerary {
  double cost = kInfinity;
  std::vector<Node> nodes;  // Of the LinkHops.
};

Itinerary ChooseLinks(GridQuery& query, Cell start, Cell goal) {
  const LinkHops& hops = *query.usable().link_hops;
  std::vector<double> to_goal(hops.slots(), kInfinity);
  for (const auto [node, cost] : hops.WalksAt(query.view(), goal, Way::kBackward))
    to_goal[node] = cost;
  const std::vector<Step> seeds = hops.WalksAt(query.view(), start, Way::kForward);
  Itinerary best;
  Node last = kNoNode;
  const SearchPlan plan = {.bucket_width = query.view().cheapest().straight};
  AStar(hops, kNoHeuristic, seeds, plan, query.work(), [&](const Visit& visit) {
    if (visit.cost >= best.cost) return Verdict::kStop;
    if (visit.cost + to_goal[visit.node] < best.cost) {
      best.cost = visit.cost + to_goal[visit.node];
      last = visit.node;
    }
    return Verdict::kExpand;
  });
  TraceBack(hops, query.work().scratch(), last, [&](Node node) { best.nodes.push_back(node); });
  std::ranges::reverse(best.nodes);
  return best;
}

// There is a way on foot.
Turns WalkBetween(GridQuery& query, Cell from, Cell to) {
  if (from == to) return {from};
  const Goals goal = {Goal{to}};
  return SearchByTiles(query, {.start = from, .on_foot = true}, GoalSet(query.grid(), goal), goal)
      .turns;
}

}  // namespace

bool CanHop(GridQuery& query, Cell start, Cell goal) {
  const LinkHops* const hops = query.usable().link_hops;
  const Levels& levels = query.grid().levels();
  return hops != nullptr && !query.view().avoids() && query.view().penalties() == nullptr &&
         hops->Serves(levels.LevelOf(start), levels.LevelOf(goal));
}

GridRoute SearchByHops(GridQuery& query, const GridSearch& search, const GoalSet& goals,
                       Goal goal) {
  // A goal just through a door is found sooner than two levels are flooded.
  const Box& level = query.grid().levels().size();
  GridSearch nearby = search;
  nearby.max_cost = std::min(
      search.max_cost, query.view().cheapest().straight * (level.width() + level.height()) / 4);
  GridRoute route = SearchByTiles(query, nearby, goals, {goal});
  if (route.outcome != Outcome::kLimitReached || nearby.max_cost == search.max_cost) return route;

  route.method = "links+tiles";
  const Itinerary itinerary = ChooseLinks(query, search.start, goal.cell);
  if (itinerary.cost == kInfinity) route.outcome = Outcome::kNoPath;
  if (itinerary.cost == kInfinity || itinerary.cost > search.max_cost) return route;
  const LinkHops& hops = *query.usable().link_hops;
  Cell here = search.start;
  for (size_t i = 1; i < itinerary.nodes.size(); ++i) {
    const auto link = hops.LinkBetween(itinerary.nodes[i - 1], itinerary.nodes[i]);
    if (!link) continue;
    route.before_links.push_back(
        {WalkBetween(query, here, hops.CellAt(itinerary.nodes[i - 1])), *link});
    here = hops.CellAt(itinerary.nodes[i]);
  }
  route.turns = WalkBetween(query, here, goal.cell);
  if (query.work().interrupted()) return route;
  route.outcome = Outcome::kFound;
  route.end = goal;
  route.cost = itinerary.cost;
  return route;
}

}  // namespace pathfinder
