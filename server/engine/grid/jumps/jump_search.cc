#include "server/engine/grid/jumps/jump_search.h"

#include "server/engine/cells/search/grid_estimate.h"
#include "server/engine/cells/search/route.h"
#include "server/engine/core/search/a_star.h"
#include "server/engine/grid/jumps/jumps.h"
#include "server/engine/grid/jumps/tabled_jumps.h"
#include "server/engine/grid/straightening.h"

namespace pathfinder {
namespace {

// Each expanded node tests a route to each rim cell.
constexpr size_t kMaxRimToJumpTo = 256;

// On a large map, a search this short is over before the tables would reach the cache.
constexpr double kShortSearchSteps = 32;
constexpr int64_t kLargeMapCells = 128 * 128;

// With more dear cells than this, most routes meet one.
constexpr size_t kCheapCellsPerDearOne = 512;

// Going round avoided cells seldom adds more.
constexpr double kDetourSteps = 32;

// Goals are not nodes, since jumps do not stop for them. Instead, each expanded node tries the
// two legs to each goal, as the last jump of a path would go.
class LastJump {
 public:
  LastJump(const JumpScanner& scanner, std::span<const Goal> rim, Metric metric, double max_cost)
      : scanner_(scanner), rim_(rim), metric_(metric), cost_(max_cost) {}

  Verdict TryFrom(Cell cell, const Visit& visit) {
    if (visit.estimate > cost_) return Verdict::kStop;
    for (const Goal& goal : rim_) {
      const double cost = visit.cost + metric_.Between(cell, goal.cell);
      // Below the estimate, the landmarks have shown that a wall is in the way.
      if (cost < visit.estimate * (1 - 1e-9)) continue;
      too_dear_ |= cost > cost_;
      if (cost > cost_ || (cost == cost_ && goal_ != nullptr && goal_ <= &goal)) continue;
      if (!scanner_.HasTwoLegRoute(cell, goal.cell)) continue;
      goal_ = &goal;
      via_ = visit.node;
      cost_ = cost;
    }
    return goal_ == rim_.data() && cost_ <= visit.estimate ? Verdict::kStop : Verdict::kExpand;
  }

  const Goal* goal() const { return goal_; }  // Null until one is reached.
  Node via() const { return via_; }           // kNoNode for the start.
  double cost() const { return cost_; }
  bool skipped_any() const { return too_dear_; }

 private:
  const JumpScanner& scanner_;
  const std::span<const Goal> rim_;
  const Metric metric_;
  const Goal* goal_ = nullptr;
  Node via_ = kNoNode;
  double cost_;
  bool too_dear_ = false;
};

// A scan runs on until it meets a wall, which on open ground may be the far side of the map. So
// without a table, the search first assumes a bound on the cost, and scans only the window that
// such a path can use.
class JumpSearch {
 public:
  JumpSearch(GridView& view, const UsableIndexes& usable, const GridSearch& search,
             std::span<const Goal> rim)
      : view_(view),
        usable_(usable),
        search_(search),
        rim_(rim),
        metric_(view.cheapest()),
        estimate_(view, rim, usable) {}

  // With `slack` times the estimate, plus some steps, as the bound.
  GridRoute TryOnce(double slack, double steps) {
    const double bound = std::min(search_.max_cost, FirstBound(slack, steps));
    return Attempt(bound, WindowFor(bound));
  }

  GridRoute Run() { return RunFrom(FirstBound(1.5, 64)); }

  GridRoute RunFrom(double first_bound) {
    const Box map = view_.grid().bounds();
    if (usable_.shortcuts != nullptr) return Attempt(search_.max_cost, map);
    for (double bound = first_bound;; bound *= 3) {
      if (bound > search_.max_cost || WindowFor(bound).area() > map.area() / 2) {
        return Attempt(search_.max_cost, WindowFor(search_.max_cost));
      }
      GridRoute route = Attempt(bound, WindowFor(bound));
      if (route.end || view_.work().interrupted()) return route;
    }
  }

 private:
  double FirstBound(double slack, double steps) const {
    return slack * estimate_(search_.start) + steps * metric_.straight;
  }

  // To pass a column or row, a path must go there from the start and on to a goal.
  Box WindowFor(double bound) const {
    const auto steps = static_cast<int32_t>(std::min(bound / metric_.straight + 1, 1e6));
    const Box goals = estimate_.hull();
    const Cell start = search_.start;
    return Box{(start.x + goals.left - steps) / 2, (start.y + goals.top - steps) / 2,
               (start.x + goals.right + steps) / 2 + 1, (start.y + goals.bottom + steps) / 2 + 1}
        .Union(Box::Around(start, 0))
        .Intersect(Box::Around(start, steps))
        .Intersect(view_.grid().bounds());
  }

  GridRoute Attempt(double bound, const Box& window) {
    const JumpScanner scanner(view_.OpenIn(window), view_.rules().diagonals(), window);
    GridRoute route;
    if (usable_.shortcuts != nullptr) {
      const TabledJumps space(usable_, scanner, search_.start, metric_, view_.work());
      route = Search(space, scanner, bound,
                     [&](Node node) { return estimate_(space.CellAt(node), space.RowAt(node)); });
      route.method = "jps+table+landmarks";
    } else {
      ScannedJumps space(scanner, window, metric_, view_.work());
      route = Search(space, scanner, bound,
                     [&](Node node) { return estimate_(ScannedJumps::CellAt(node)); });
      route.method = estimate_.has_landmarks() ? "jps+landmarks" : "jps";
    }
    if (!route.end && window != view_.grid().bounds()) route.outcome = Outcome::kLimitReached;
    return route;
  }

  template <Space SpaceType, typename Heuristic>
  GridRoute Search(SpaceType& space, const JumpScanner& scanner, double bound,
                   const Heuristic& heuristic) {
    Scratch& scratch = view_.work().scratch();
    const Cell start = search_.start;
    const SearchPlan plan = {
        .bucket_width = metric_.straight, .min_estimate = estimate_(start), .max_estimate = bound};
    LastJump last(scanner, rim_, metric_, bound);
    SearchEnd end = SearchEnd::kStopped;
    if (last.TryFrom(start, {kNoNode, kNoNode, 0, plan.min_estimate}) == Verdict::kExpand) {
      view_.work().CountExpansion();
      scratch.seeds.clear();
      space.ForEachFirstJump(
          start, [&](Node node, double cost) { scratch.seeds.push_back({node, cost}); });
      end = AStar(space, heuristic, scratch.seeds, plan, view_.work(), [&](const Visit& visit) {
        return last.TryFrom(space.CellAt(visit.node), visit);
      });
    }
    if (last.goal() == nullptr) {
      const bool proven = end == SearchEnd::kExhausted && !last.skipped_any();
      return {proven ? Outcome::kNoPath : Outcome::kLimitReached};
    }

    GridRoute route = {Outcome::kFound, *last.goal(), last.cost()};
    route.turns.push_back(last.goal()->cell);
    const auto go_back_to = [&](Cell cell) {
      ExtendRoute(route.turns, scanner.TurnBetween(cell, route.turns.back()));
      ExtendRoute(route.turns, cell);
    };
    TraceBack(space, scratch, last.via(), [&](Node node) { go_back_to(space.CellAt(node)); });
    go_back_to(start);
    std::ranges::reverse(route.turns);
    return route;
  }

  GridView& view_;
  const UsableIndexes usable_;
  const GridSearch& search_;
  const std::span<const Goal> rim_;
  const Metric metric_;
  const GridEstimate estimate_;
};

bool IsShortSearch(const GridView& view, Cell start, std::span<const Goal> rim) {
  const Metric metric = view.cheapest();
  return view.grid().bounds().area() > kLargeMapCells &&
         std::ranges::any_of(rim, [&](const Goal& goal) {
           return metric.Between(start, goal.cell) < kShortSearchSteps * metric.straight;
         });
}

// `route` would be passable if the view avoided nothing.
bool MissesAvoidedCells(GridView& view, std::span<const Cell> route) {
  for (size_t i = 1; i < route.size(); ++i) {
    if (!view.MayAvoidAnyOf(Box::Spanning(route[i - 1], route[i]))) continue;
    if (squares::LegCost(view, route[i - 1], route[i]) == kInfinity) return false;
  }
  return true;
}

// Whether each step of `route` costs in `view` what it would on the cheapest ground.
bool StaysOnCheapestGround(const GridView& view, std::span<const Cell> route) {
  for (size_t i = 1; i < route.size(); ++i) {
    for (Cell cell = route[i - 1]; cell != route[i];) {
      cell = cell + StepToward(cell, route[i]);
      if (view.PenaltyAt(cell) > 0 || view.WeightAt(cell) != view.weights().least) return false;
    }
  }
  return true;
}

bool HasFewDearCells(const GridView& view) {
  size_t cheapest = 0;
  size_t dearer = 0;
  for (const uint8_t terrain : view.grid().terrains()) {
    if (!view.rules().IsOpen(terrain)) continue;
    (view.rules().WeightOf(terrain) == view.weights().least ? cheapest : dearer) +=
        view.grid().CountOf(terrain);
  }
  return dearer * kCheapCellsPerDearOne <= cheapest;
}

GridRoute Jump(GridView& view, UsableIndexes usable, const GridSearch& search,
               std::span<const Goal> rim) {
  if (IsShortSearch(view, search.start, rim)) {
    GridRoute route = JumpSearch(view, {}, search, rim).TryOnce(1.25, 12);
    if (route.end) return route;
  }

  if (view.avoids() && usable.shortcuts != nullptr) {
    // The table knows nothing of avoided cells, but its route may well miss them.
    GridView unavoided(view.grid(), view.rules(), usable.open, view.work());
    GridRoute route = JumpSearch(unavoided, usable, search, rim).Run();
    if (!route.end || MissesAvoidedCells(view, route.turns)) return route;
    usable.shortcuts = nullptr;
    const double likely_most = route.cost + kDetourSteps * view.cheapest().straight;
    return JumpSearch(view, usable, search, rim).RunFrom(likely_most);
  }
  return JumpSearch(view, usable, search, rim).Run();
}

}  // namespace

bool SearchByJumps(GridQuery& query, const GridSearch& search, std::span<const Goal> rim,
                   GridRoute& route) {
  GridView& view = query.view();
  if (rim.size() > kMaxRimToJumpTo) return false;
  if (search.shortest_line) {
    const Rules rules = query.rules().Untied();
    GridView untied(view, rules);
    if (view.penalties() != nullptr || !CanJump(untied)) return false;
    route = Jump(untied, GridIndex::FindUsable(query.map().indexes(), rules), search, rim);
    return true;
  }
  if (CanJump(view)) {
    route = Jump(view, query.usable(), search, rim);
    return true;
  }

  // Jumps know nothing of penalties or dear cells, but their route may well miss a few. Landmarks
  // hold for even ground only if the map was even when they were built, as a table shows.
  const bool is_even = view.weights().uniform();
  if (!is_even && (query.usable().shortcuts == nullptr || !HasFewDearCells(view))) return false;
  const Rules rules = query.rules().WithOneWeight(view.weights().least);
  GridView even(view, rules);
  if (!CanJump(even)) return false;
  route = Jump(even, query.usable(), search, rim);
  // Only the search that the landmarks were made for can prove that there is no path.
  return route.end ? StaysOnCheapestGround(view, route.turns)
                   : is_even && route.outcome == Outcome::kNoPath;
}

}  // namespace pathfinder
